//! Boards drawn with characters.
//!
//! A file does not say how wide its author's editor shows tabs and wide characters, so a picture
//! is read under the first layout in which all its strokes meet their points.

mod canvas;
mod strokes;

use canvas::{Canvas, Layout, MAX_EXTENT, Mark, Place};
use strokes::Strokes;

use super::clause::Clause;
use super::draft::Draft;
use super::errors::{self, DANGLING_STROKE, Outcome, Refusal, UNKNOWN_SYMBOL};
use super::names;
use crate::diagnostic::{Diagnostic, Span};
use crate::syntax::FormKind;

/// One misplaced row upsets many strokes; the first few show where.
const MAX_REPORTS: usize = 4;

struct Reading {
    canvas: Canvas,
    points: Vec<Place>,
    strokes: Strokes,
}

pub(super) fn draw(draft: &mut Draft, clause: &Clause, symbols: &[char]) -> Outcome {
    clause.allow(&["at"])?;
    let [block] = clause.exactly("one drawing")?;
    let FormKind::Block(text) = &block.kind else {
        return Err(clause.mistake(
            block.span,
            "needs a drawing",
            "expected text in triple quotes",
        ));
    };
    // A label under the whole drawing would hide it.
    let span = clause.word_span;
    let Reading { canvas, points, strokes } = read(text, block.span, symbols, span)?;
    complain(&canvas, &strokes, symbols)?;

    let corner = clause.corner("at")?;
    let east = axis(points.iter().map(|point| point.1), corner.0);
    let north = axis(points.iter().map(|point| -point.0), corner.1);
    let places: Vec<_> = points.iter().map(|point| (east(point.1), north(-point.0))).collect();
    let names = names::by_columns(&places, corner)
        .ok_or_else(|| clause.mistake(span, "runs out of column letters", "this goes past zz"))?;
    let ids = draft.points(names, &places, span)?;
    let id = |place: Place| ids[points.partition_point(|&point| point < place)];

    for (&(first, way), &second) in &strokes.edges {
        let third = strokes.edges.get(&(second, way)).copied();
        draft.line(&[first, second].into_iter().chain(third).map(id).collect::<Vec<_>>(), span)?;
    }
    for (place, mark, span) in canvas.cells() {
        if let Mark::Piece(symbol) = mark {
            draft.starts.push((symbol, id(place), span));
        }
    }
    Ok(())
}

fn read(text: &str, block: Span, symbols: &[char], span: Span) -> Outcome<Reading> {
    let mut best: Option<Reading> = None;
    for layout in Layout::candidates(text) {
        let Some(canvas) = Canvas::new(text, block, symbols, layout) else { continue };
        let points: Vec<Place> =
            canvas.cells().filter(|cell| cell.1.is_point()).map(|cell| cell.0).collect();
        Draft::expect(points.len() as i32, span)?;
        let strokes = Strokes::trace(&canvas, &points);
        if best.as_ref().is_none_or(|best| strokes.dangling.len() < best.strokes.dangling.len()) {
            best = Some(Reading { canvas, points, strokes });
        }
    }
    best.ok_or_else(|| {
        errors::too_large(span, format!("this is over {MAX_EXTENT} characters wide or tall"))
    })
}

fn complain(canvas: &Canvas, strokes: &Strokes, symbols: &[char]) -> Outcome {
    let mut strangers: Vec<(char, Span)> = Vec::new();
    for (_, mark, span) in canvas.cells() {
        if let Mark::Unknown(character) = mark
            && strangers.iter().all(|known| known.0 != character)
        {
            strangers.push((character, span));
        }
    }
    let unknown =
        strangers.into_iter().map(|(character, span)| unknown_symbol(character, span, symbols));
    let dangling = strokes.dangling.iter().map(|&(stroke, span)| dangling_stroke(stroke, span));
    let found: Vec<_> = unknown.take(MAX_REPORTS).chain(dangling.take(MAX_REPORTS)).collect();
    if found.is_empty() { Ok(()) } else { Err(Refusal(found)) }
}

fn unknown_symbol(character: char, span: Span, symbols: &[char]) -> Diagnostic {
    let shown = character.escape_debug();
    let pieces: Vec<String> = symbols.iter().map(|symbol| format!("`{symbol}`")).collect();
    let pieces = if pieces.is_empty() { "none".to_owned() } else { pieces.join(", ") };
    let alike = symbols.iter().find(|symbol| symbol.to_lowercase().eq(character.to_lowercase()));
    let meant = alike.copied().or(matches!(character, 'O' | '0' | '.' | '*').then_some('o'));
    Diagnostic::new(UNKNOWN_SYMBOL, format!("`{shown}` in this picture stands for nothing"))
        .label(span, "not a point, a stroke or a piece")
        .help(format!("write `o` for an empty point, or a piece's symbol (this game has {pieces})"))
        .suggest(span, meant.map(String::from).as_deref())
}

fn dangling_stroke(stroke: char, span: Span) -> Diagnostic {
    let way = match stroke {
        '-' => "to its left and right",
        '|' => "straight above and below it",
        'X' => "of both its diagonals",
        _ => "of its diagonal",
    };
    Diagnostic::new(DANGLING_STROKE, "a stroke in this picture leads nowhere")
        .label(span, "this does not join two points")
        .help(format!("a run of `{stroke}` needs a point at the ends {way}; check the alignment"))
}

/// Turns characters into units of paper: the lowest point is at `first`, and the closest two are
/// one unit apart, so that the scale of a drawing does not matter.
fn axis<I: Iterator<Item = i32>>(positions: I, first: i32) -> impl Fn(i32) -> f64 + use<I> {
    let mut positions: Vec<i32> = positions.collect();
    positions.sort_unstable();
    positions.dedup();
    let unit = positions.windows(2).map(|pair| pair[1] - pair[0]).min().unwrap_or(1);
    let lowest = positions.first().copied().unwrap_or(0);
    move |position| f64::from(first) + f64::from(position - lowest) / f64::from(unit)
}

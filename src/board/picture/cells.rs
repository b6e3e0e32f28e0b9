//! Reads a ruled board, whose pieces stand in its squares and not on its lines.

use std::collections::{BTreeMap, BTreeSet};

use super::alphabet::Mark;
use super::canvas::Canvas;
use super::sketch::Sketch;
use super::strokes::{Slope, Strokes};
use super::tokens::{self, Token, TokenKind};
use crate::board::MAX_POINTS;

/// `None` unless something stands in a square, and nothing but labels anywhere else.
pub(super) fn read(canvas: &Canvas) -> Option<Sketch> {
    let diagonal = |mark: Mark| matches!(mark, Mark::Stroke('/' | '\\') | Mark::Dots(_));
    let mut squares = squares(canvas);
    if squares.len() > 4 * MAX_POINTS || canvas.glyphs().any(|(_, it)| diagonal(it.mark)) {
        return None;
    }
    let is_shaded = |it: &Token| canvas.mark((it.row, it.column)) == Mark::Shade;
    let chequered = squares.iter().any(is_shaded);
    let (mut filled, mut labels) = (BTreeSet::new(), Vec::new());
    for token in tokens::scan(&mut canvas.clone()) {
        let holds = |it: &Token| it.row == token.row && it.columns.contains(&token.column);
        let ruled = |way| canvas.mark((token.row + way, token.column)).draws('|');
        match squares.iter().position(holds) {
            Some(index) if filled.insert(index) => {
                let Token { columns, column, .. } = squares[index].clone();
                squares[index] = Token { columns, column, ..token };
            }
            None if labels.len() > MAX_POINTS => return None,
            None if token.kind == TokenKind::Corner => {}
            None if (token.kind == TokenKind::Word || token.is_letter())
                && !ruled(-1)
                && !ruled(1) =>
            {
                labels.push(token);
            }
            _ => return None,
        }
    }
    if filled.is_empty() && !chequered {
        return None;
    }
    let edges = edges(&squares, chequered, is_shaded);
    squares.retain(|square| !is_shaded(square));
    let strokes = Strokes { edges, dangling: Vec::new() };
    Some(Sketch { points: squares, strokes, labels, cells: true })
}

/// The spaces that have a stroke on each side, as empty points.
fn squares(canvas: &Canvas) -> Vec<Token> {
    let walls = canvas.glyphs().filter(|(_, glyph)| glyph.mark.draws('|'));
    let walls: Vec<_> = walls.map(|(place, glyph)| (place, glyph.span)).collect();
    let squares = walls.windows(2).filter_map(|pair| {
        let [((row, left), span), ((other_row, right), _)] = [pair[0], pair[1]];
        let (columns, column) = (left + 1..=right - 1, (left + right) / 2);
        let ruled = |way: i32| columns.clone().all(|it| canvas.mark((row + way, it)).draws('-'));
        (row == other_row && !columns.is_empty() && ruled(-1) && ruled(1)).then(|| Token {
            kind: TokenKind::Empty,
            text: String::new(),
            span,
            row,
            columns,
            column,
        })
    });
    squares.collect()
}

/// Joins the unshaded squares: by their corners on a chequered board, and otherwise by their sides.
fn edges(
    squares: &[Token],
    chequered: bool,
    is_shaded: impl Fn(&Token) -> bool,
) -> BTreeMap<(usize, usize), Slope> {
    let open: Vec<_> = squares.iter().filter(|square| !is_shaded(square)).collect();
    let way = |a: &Token, b: &Token| {
        let across = match () {
            () if a.columns == b.columns => 0,
            () if a.columns.end() + 2 == *b.columns.start() => 1,
            () if b.columns.end() + 2 == *a.columns.start() => -1,
            () => return None,
        };
        matches!(b.row - a.row, 0 | 2).then_some(((b.row - a.row) / 2, across))
    };
    let pairs = (0..open.len()).flat_map(|a| (a + 1..open.len()).map(move |b| (a, b)));
    let ways: Vec<_> = pairs.filter_map(|(a, b)| Some(((a, b), way(open[a], open[b])?))).collect();
    let is_diagonal = |(down, across): (i32, i32)| down * across != 0;
    // Shading that leaves squares side by side marks holes, and not a colour.
    let diagonally = chequered && ways.iter().all(|&(_, way)| is_diagonal(way));
    let joined = ways.into_iter().filter(|&(_, way)| is_diagonal(way) == diagonally);
    joined.map(|(ends, way)| (ends, Slope::Exact(way))).collect()
}

//! Reads the clauses of `board`, each of which adds to what came before.

use super::clause::Clause;
use super::draft::Draft;
use super::errors::{self, BOARD_TOO_LARGE, Drawing, EMPTY_BOARD, Refusal};
use super::{Board, Point, PointSet, annex, drawing, explicit, lattice, picture, radial};
use crate::diagnostic::{Diagnostic, Span};
use crate::syntax::{Form, FormKind};

/// More than enough to write every point and edge of the largest board on its own.
const MAX_CLAUSES: usize = 2048;

/// Each clause's word, its shape and its meaning.
pub(crate) const CLAUSES: &[(&str, &str, &str)] = &[
    (
        "picture",
        "(picture \"\"\"…\"\"\")",
        "The board as drawn: `o` is a point, `- | / \\ X` are strokes.",
    ),
    (
        "grid",
        "(grid WIDTH HEIGHT [(cells)] [(diagonals all)])",
        "Points joined by rows and columns.",
    ),
    ("alquerque", "(alquerque WIDTH HEIGHT)", "A grid with diagonals through every other point."),
    ("cross", "(cross SIZE ARM-WIDTH)", "An alquerque without its corners, as in Fox and Geese."),
    (
        "checkers",
        "(checkers WIDTH HEIGHT [(colour b1)])",
        "Cells of one colour, joined diagonally.",
    ),
    ("fan", "(fan RAYS ROWS [(wings N)])", "Rays from an apex, crossed by rows."),
    ("star", "(star TIPS)", "A star of straight lines, with points at its tips and crossings."),
    ("wheel", "(wheel SPOKES RINGS)", "A hub with spokes, crossed by rings."),
    (
        "triangle",
        "(triangle [ZONE] (apex POINT) (towards DIRECTION))",
        "An annex; its name is a zone of its points.",
    ),
    ("point", "(point NAME X Y)", "One more point."),
    (
        "line",
        "(line POINT POINT… [(label NAME)] [(curved)])",
        "Joins points in order; jumps follow it.",
    ),
    (
        "ring",
        "(ring POINT POINT POINT… [(label NAME)] [(curved)])",
        "A line whose last point joins its first.",
    ),
    ("without", "(without POINT… (line POINT POINT…)…)", "Takes points or edges away."),
    ("curve", "(curve POINT POINT… [(bulge N)])", "Draws the edges along these points as a curve."),
    ("drawn-at", "(drawn-at POINT X Y)", "Draws a point elsewhere, and changes no direction."),
];

/// What the clauses of a board describe.
#[derive(Clone, Debug)]
pub(crate) struct Drawn {
    pub(crate) board: Board,
    /// Each annex's name, where it is written, and its points.
    pub(crate) zones: Vec<(String, Span, PointSet)>,
    /// The symbols that pictures show on points.
    pub(crate) starts: Vec<(char, Point, Span)>,
}

/// Draws the board written at `span`, or reports why not. Each clause opens with a word of
/// [`CLAUSES`]: the checker has dealt with any other. Pictures may show `symbols`.
pub(crate) fn read(
    clauses: &[Form],
    span: Span,
    symbols: &[char],
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<Drawn> {
    let drawn = draw_all(clauses, span, symbols).and_then(|draft| draft.finish(diagnostics));
    drawn.map_err(|refusal| diagnostics.extend(refusal.0)).ok()
}

fn draw_all(clauses: &[Form], span: Span, symbols: &[char]) -> Drawing<Draft> {
    if let Some(extra) = clauses.get(MAX_CLAUSES) {
        return Err(errors::too_large(extra.span, format!("only {MAX_CLAUSES} clauses fit")));
    }
    let mut draft = Draft::default();
    let mut failure: Option<Refusal> = None;
    for form in clauses {
        let Err(Refusal(found)) = draw(&mut draft, form, symbols) else { continue };
        draft.incomplete |=
            !matches!(form.clause(), Some(("line" | "ring" | "without" | "curve" | "drawn-at", _)));
        let full = found.iter().any(|diagnostic| diagnostic.code == BOARD_TOO_LARGE);
        failure.get_or_insert_default().0.extend(found);
        if full {
            break;
        }
    }
    match failure {
        Some(refusal) => Err(refusal),
        None if draft.ids().is_empty() => {
            Err(Diagnostic::new(EMPTY_BOARD, "the board has no points")
                .label(span, "nothing is drawn here")
                .help("give it a shape such as `(alquerque 5 5)`, or a `(picture …)`")
                .into())
        }
        None => Ok(draft),
    }
}

fn draw(draft: &mut Draft, form: &Form, symbols: &[char]) -> Drawing {
    if is_broken(form) {
        return Err(Refusal::default());
    }
    let clause = &Clause::new(form).expect("a clause that opens with a word of CLAUSES");
    match clause.word {
        "picture" => picture::draw(draft, clause, symbols),
        "fan" => radial::fan(draft, clause),
        "star" => radial::star(draft, clause),
        "wheel" => radial::wheel(draft, clause),
        "triangle" => annex::triangle(draft, clause),
        "point" => explicit::point(draft, clause),
        "line" | "ring" => explicit::line(draft, clause),
        "without" => explicit::without(draft, clause),
        "curve" => drawing::curve(draft, clause),
        "drawn-at" => drawing::drawn_at(draft, clause),
        "checkers" => lattice::checkers(draft, clause),
        "cross" => lattice::cross(draft, clause),
        _ => lattice::grid(draft, clause),
    }
}

fn is_broken(form: &Form) -> bool {
    match &form.kind {
        FormKind::Broken => true,
        FormKind::List(items) => items.iter().any(is_broken),
        FormKind::Range(low, high) => is_broken(low) || is_broken(high),
        _ => false,
    }
}

//! Lints on the board's graph and on how it is drawn.

use petgraph::unionfind::UnionFind;

use super::warning::{BROKEN_LINE, Basis, DISCONNECTED_BOARD, warning};
use super::{Lints, some_of};
use crate::board::{Board, Line, Point};
use crate::ir::{Action, ActionKind, Analysis, Part, SetExpr};

/// Two edges look straight if they bend by less than this many radians, about three degrees.
const SLIGHT_BEND: f64 = 0.05;

impl Lints<'_> {
    pub(super) fn disconnected_board(&mut self) {
        let (board, actions) = (&self.rules.board, &self.machine.automaton.actions);
        // Parts need no joining if a piece can fly between them, or if none follows a line.
        if actions.iter().any(|action| action.kind == ActionKind::Fly)
            || !actions.iter().any(Action::follows_lines)
        {
            return;
        }
        let mut parts = UnionFind::new(board.size());
        for edge in board.graph.raw_edges() {
            parts.union(edge.source().index(), edge.target().index());
        }
        let parts = parts.into_labeling();
        let size = |part: &&usize| parts.iter().filter(|other| other == part).count();
        let Some(&main) = parts.iter().rev().max_by_key(size) else { return };
        let apart: Vec<_> = board.points().filter(|point| parts[point.index()] != main).collect();
        if !apart.is_empty() {
            let names = some_of(apart.iter().map(|&point| board.name(point)));
            let message = format!("no line joins {names} to the rest of the board");
            let advice =
                "add a `line` between the parts, or take the stray points away with `without`";
            let found = warning(DISCONNECTED_BOARD, Basis::Rules, message, advice);
            self.found.push(found.label(self.rules.board_span, "this board falls apart"));
        }
    }

    pub(super) fn broken_lines(&mut self) {
        let Some(reachable) = &self.reachable else { return };
        let board = &self.rules.board;
        // By point: the lines that end there, each with its last point but one.
        let mut ends: Vec<Vec<(&Line, Point)>> = vec![Vec::new(); board.size()];
        for line in board.lines.iter().filter(|line| !line.ring) {
            if let ([first, second, ..], [.., before, last]) = (&line.points[..], &line.points[..])
            {
                ends[first.index()].push((line, *second));
                ends[last.index()].push((line, *before));
            }
        }
        let mut breaks = Vec::new();
        for (middle, ends) in board.points().zip(&ends) {
            for (index, &(one, a)) in ends.iter().enumerate() {
                for &(other, b) in &ends[index + 1..] {
                    let crossed = |row: [Point; 3]| {
                        reachable.moves().any(|(action, _)| {
                            action.may_follow(&one.labels)
                                && action.may_head(board, row[0], row[2])
                                && would_cross(&reachable.analysis, action, row)
                        })
                    };
                    // Different labels show that the lines are meant to be two.
                    if one.labels == other.labels
                        && looks_straight(board, [a, middle, b])
                        && (crossed([a, middle, b]) || crossed([b, middle, a]))
                    {
                        breaks.push((
                            [a, middle, b].map(|point| board.name(point)),
                            one.span,
                            other.span,
                        ));
                    }
                }
            }
        }
        let Some(&([a, middle, b], one, other)) = breaks.first() else { return };
        let message = format!(
            "{a}, {middle} and {b} look like one straight line but are on two, so no move or \
             capture runs through {middle} there"
        );
        let mut advice = format!("to join them, add `(line {a} {middle} {b})`");
        if breaks.len() > 1 {
            let others = breaks[1..].iter().map(|(row, ..)| format!("`(line {})`", row.join(" ")));
            advice += &format!(", and likewise {}", some_of(others));
        }
        let found = warning(BROKEN_LINE, Basis::Rules, message, &advice);
        let found = found.label(one.max(other), format!("a line of this ends at {middle}"));
        self.found.push(if one == other {
            found
        } else {
            found.label(one.min(other), "and so does one of this")
        });
    }
}

/// Whether a move or its captures could pass the middle one of three points, were they on one line.
fn would_cross(analysis: &Analysis, action: &Action, row: [Point; 3]) -> bool {
    if analysis.is_spent() {
        return false;
    }
    let open = analysis.clearance(action);
    let short = action.may_pass(1) && open.from.contains(row[0]) && open.to.contains(row[2]);
    let flanks = |part| {
        let (ends, middle) = match part {
            Part::Set(SetExpr::Flanking { victims, .. }) => (&**victims, &SetExpr::To),
            Part::Set(SetExpr::Flanked { victims, .. }) => (&SetExpr::To, &**victims),
            Part::Set(
                SetExpr::Ahead(_)
                | SetExpr::Behind(_)
                | SetExpr::InARow { .. }
                | SetExpr::Rays { .. },
            ) => return true,
            _ => return false,
        };
        let ever = |set| analysis.ever(&analysis.bounds(set, &open));
        ever(ends).contains(row[0]) && ever(middle).contains(row[1])
    };
    open.passed().contains(row[1]) && (short || action.may_pass(2))
        || Part::Action(action).contains(flanks)
}

fn looks_straight(board: &Board, row: [Point; 3]) -> bool {
    let [a, middle, b] = row.map(|point| board.site(point));
    let (there, on) = ((middle.x - a.x, middle.y - a.y), (b.x - middle.x, b.y - middle.y));
    (there.0 * on.1 - there.1 * on.0).abs() < SLIGHT_BEND * (there.0 * on.0 + there.1 * on.1)
}

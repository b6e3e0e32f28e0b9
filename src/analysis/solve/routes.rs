//! The routes of a move, spelled out one by one.

use crate::board::{Board, Line, Point, PointSet};
use crate::rules::{MoveKind, MoveRule};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Route {
    /// Where it starts, or the point that it clears.
    pub(super) from: Option<Point>,
    pub(super) over: PointSet,
    pub(super) to: Option<Point>,
}

impl Route {
    /// That of a pass, or of `done`.
    pub(super) const NONE: Self = Self { from: None, over: PointSet::EMPTY, to: None };
}

/// Every route that the rule's kind, directions and labels allow, whatever its sets of points say.
pub(super) fn routes(rule: &MoveRule, board: &Board) -> Vec<Route> {
    let along_lines = || {
        let lines = board.lines.iter().filter(|line| rule.may_follow(&line.labels));
        let mut routes = Vec::new();
        for path in lines.flat_map(Line::paths) {
            for end in (1..path.len()).filter(|end| rule.kind.may_pass(end - 1)) {
                let over = path[1..end].iter().copied().collect();
                routes.push(Route { from: Some(path[0]), over, to: Some(path[end]) });
            }
        }
        routes
    };
    let between = |from, to| Route { from, over: PointSet::EMPTY, to };
    let points = || board.points().map(Some);
    let mut routes = match &rule.kind {
        MoveKind::Slide { .. } | MoveKind::Jump { .. } => along_lines(),
        MoveKind::Fly => points()
            .flat_map(|from| {
                points().filter(move |&to| to != from).map(move |to| between(from, to))
            })
            .collect(),
        MoveKind::Place => points().map(|to| between(None, to)).collect(),
        MoveKind::Remove => points().map(|from| between(from, None)).collect(),
        MoveKind::Pass => vec![Route::NONE],
    };
    routes.retain(|route| {
        route.from.zip(route.to).is_none_or(|(from, to)| rule.may_head(board, from, to))
    });
    routes
}

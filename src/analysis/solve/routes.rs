//! The routes of a move, spelled out one by one.

use crate::board::{Board, Line, Point, PointSet};
use crate::rules::{Along, MoveKind, MoveRule};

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
    let along_lines = |passes: &dyn Fn(usize) -> bool| {
        let keeps_to = |line: &Line, along: &Along| {
            along.labels.iter().any(|label| line.labels.contains(label)) != along.avoid
        };
        let lines =
            board.lines.iter().filter(|line| rule.along.iter().all(|it| keeps_to(line, it)));
        let mut routes = Vec::new();
        for path in lines.flat_map(paths) {
            for end in (1..path.len()).filter(|end| passes(end - 1)) {
                let over = path[1..end].iter().copied().collect();
                routes.push(Route { from: Some(path[0]), over, to: Some(path[end]) });
            }
        }
        routes
    };
    let between = |from, to| Route { from, over: PointSet::EMPTY, to };
    let points = || board.points().map(Some);
    let mut routes = match &rule.kind {
        MoveKind::Slide { shortest, longest } => along_lines(&|passed| {
            (usize::from(*shortest)..=usize::from(*longest)).contains(&(passed + 1))
        }),
        MoveKind::Jump { row, .. } => along_lines(&|passed| passed > 0 && row.allows(passed)),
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
        route.from.zip(route.to).is_none_or(|(from, to)| {
            rule.directions.iter().all(|ways| ways.iter().any(|&way| board.heads(from, to, way)))
        })
    });
    routes
}

/// From each point of a line, each way along it to its end, or once round a ring.
pub(super) fn paths(line: &Line) -> impl Iterator<Item = Vec<Point>> {
    let (length, ring) = (line.points.len(), line.ring);
    let backwards = line.points.iter().rev().copied().collect();
    [line.points.clone(), backwards].into_iter().flat_map(move |points: Vec<Point>| {
        (0..length).map(move |start| {
            let count = if ring { length } else { length - start };
            points.iter().cycle().skip(start).take(count).copied().collect()
        })
    })
}

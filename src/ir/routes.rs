//! The route enumerator: where on the board a kind of move can go, whatever stands there.

use std::iter::once;

use super::{Action, ActionKind, Core};
use crate::board::{Board, Point, PointSet};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Route {
    /// Where it starts, or the point that it clears.
    pub(crate) from: Option<Point>,
    /// For a slide or jump, the neighbour towards which it sets out. That edge fixes its line.
    pub(crate) first: Option<Point>,
    pub(crate) over: PointSet,
    pub(crate) to: Option<Point>,
}

impl Route {
    /// That of a pass, or of `done`.
    pub(crate) const NONE: Self = Self { from: None, first: None, over: PointSet::EMPTY, to: None };

    /// Its image under a mapping of the points.
    pub(crate) fn mapped(&self, map: impl Fn(Point) -> Point) -> Self {
        let [from, first, to] = [self.from, self.first, self.to].map(|point| point.map(&map));
        Self { from, first, over: self.over.iter().map(map).collect(), to }
    }
}

/// Where a route may start, pass and land.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Corridor {
    pub(crate) from: PointSet,
    pub(crate) over: PointSet,
    pub(crate) to: PointSet,
}

/// A point, then the points that follow it one way along a line, short of coming full circle.
#[derive(Clone, Debug)]
pub(super) struct Path {
    pub(super) points: Vec<Point>,
    line: usize,
}

pub(super) fn paths(board: &Board) -> Vec<Path> {
    let lines = board.lines.iter().enumerate();
    lines.flat_map(|(line, it)| it.paths().map(move |points| Path { points, line })).collect()
}

impl Core {
    /// Every route that the action's kind, lengths, directions and labels allow.
    pub(crate) fn routes<'a>(&'a self, action: &'a Action) -> impl Iterator<Item = Route> + 'a {
        self.routes_within(action, Corridor { from: self.all, over: self.all, to: self.all })
    }

    /// Those of its routes that keep to a corridor.
    pub(crate) fn routes_within<'a>(
        &'a self,
        action: &'a Action,
        corridor: Corridor,
    ) -> Box<dyn Iterator<Item = Route> + 'a> {
        let direct = |from, to| Route { from, to, ..Route::NONE };
        match action.kind {
            ActionKind::Slide | ActionKind::Jump => Box::new(self.along_lines(action, corridor)),
            ActionKind::Fly => Box::new(corridor.from.iter().flat_map(move |from| {
                let open = move |&to: &Point| to != from && action.may_head(&self.board, from, to);
                corridor.to.iter().filter(open).map(move |to| direct(Some(from), Some(to)))
            })),
            ActionKind::Place => Box::new(corridor.to.iter().map(move |to| direct(None, Some(to)))),
            ActionKind::Remove => {
                Box::new(corridor.from.iter().map(move |from| direct(Some(from), None)))
            }
            ActionKind::Pass => Box::new(once(Route::NONE)),
        }
    }

    fn along_lines<'a>(
        &'a self,
        action: &'a Action,
        corridor: Corridor,
    ) -> impl Iterator<Item = Route> + 'a {
        let lengths = self.lengths(action);
        let farthest = lengths.iter().rposition(|&allowed| allowed).map_or(0, |passed| passed + 1);
        let open = move |path: &&Path| {
            corridor.from.contains(path.points[0])
                && action.may_follow(&self.board.lines[path.line].labels)
        };
        self.paths.iter().filter(open).flat_map(move |Path { points, .. }| {
            let (from, mut over, mut routes) = (points[0], PointSet::EMPTY, Vec::new());
            for (&to, &allowed) in points[1..].iter().zip(&lengths[..farthest]) {
                if allowed && corridor.to.contains(to) && action.may_head(&self.board, from, to) {
                    let first = Some(points[1]);
                    routes.push(Route { from: Some(from), first, over, to: Some(to) });
                }
                if !corridor.over.contains(to) {
                    break;
                }
                over.insert(to);
            }
            routes
        })
    }

    /// For each number of points that some line leaves room to pass, whether the action may.
    fn lengths(&self, action: &Action) -> Vec<bool> {
        let longest = self.board.lines.iter().map(|line| line.points.len()).max().unwrap_or(0);
        (0..longest.saturating_sub(1)).map(|passed| action.may_pass(passed)).collect()
    }

    /// Each three points in a row along a line, both ways.
    pub(crate) fn triples(&self) -> impl Iterator<Item = [Point; 3]> + '_ {
        self.paths.iter().filter_map(|path| path.points.first_chunk().copied())
    }
}

//! The routes that the board and a rule's fixed limits leave open to a move.

use std::collections::HashMap;

use crate::board::{Point, PointSet};
use crate::ir::{self, Action, ActionKind, Core};
use crate::rules::{MoveKind, MoveRule, Points, Rules};

use super::extent::{Content, Extent};
use super::layout::{Layout, Ray};

/// Where a route may start, pass and land.
#[derive(Clone, Copy)]
pub(super) struct Corridor {
    pub(super) from: PointSet,
    pub(super) over: PointSet,
    pub(super) to: PointSet,
}

/// A rule's limits, as bounds.
pub(super) struct Limits {
    pub(super) from: Extent,
    pub(super) over: Extent,
    pub(super) to: Extent,
}

impl Limits {
    pub(super) fn of(rule: &MoveRule, rules: &Rules) -> Self {
        let over = match &rule.kind {
            MoveKind::Jump { over, .. } => Some(over),
            _ => None,
        };
        let landing = Points::Or([Points::Empty].into_iter().chain(rule.onto.clone()).collect());
        let landing = Points::And([landing].into_iter().chain(rule.to.clone()).collect());
        Self {
            from: Extent::of_limit(rule.from.as_ref(), rules),
            over: Extent::of_limit(over, rules),
            to: Extent::of(&landing, rules),
        }
    }

    /// The corridor that holds every route that `rule` could ever take.
    pub(super) fn widest(&self, rule: &MoveRule, rules: &Rules) -> Corridor {
        let anywhere = |extent: &Extent| {
            Content::all(rules).fold(PointSet::EMPTY, |set, content| set | extent.may(content))
        };
        Corridor {
            from: self.from.may(rule.piece.map_or(Content::Empty, Content::Piece)),
            over: anywhere(&self.over),
            to: anywhere(&self.to),
        }
    }
}

/// Routes as rows of bits. A slide or jump has a row of rays for each length from 1; a flight, a
/// row of landing points for each start; any other move, one row.
#[derive(Clone, Debug, Default)]
pub(super) struct Routes(pub(super) Vec<Vec<u64>>);

impl Routes {
    pub(super) fn of(rule: &MoveRule, corridor: Corridor, rules: &Rules, layout: &Layout) -> Self {
        let board = &rules.board;
        let heads = |from, to| rule.may_head(board, from, to);
        let along_lines = || {
            let mut rows: Vec<Vec<u64>> = Vec::new();
            for (index, ray) in layout.iter() {
                let labels = &board.lines[usize::from(ray.line)].labels;
                if !corridor.from.contains(ray.from) || !rule.may_follow(labels) {
                    continue;
                }
                for (passed, &to) in layout.path(ray).iter().enumerate() {
                    if rule.kind.may_pass(passed) && corridor.to.contains(to) && heads(ray.from, to)
                    {
                        if rows.len() <= passed {
                            rows.resize(passed + 1, vec![0; 2 * layout.words()]);
                        }
                        rows[passed][index / 64] |= 1 << (index % 64);
                    }
                    if !corridor.over.contains(to) {
                        break;
                    }
                }
            }
            rows
        };
        let flights = |from: Point| -> PointSet {
            let open = |&to: &Point| corridor.from.contains(from) && to != from && heads(from, to);
            corridor.to.iter().filter(open).collect()
        };
        Self(match &rule.kind {
            MoveKind::Slide { .. } | MoveKind::Jump { .. } => along_lines(),
            MoveKind::Fly => board.points().map(|from| flights(from).0.to_vec()).collect(),
            MoveKind::Place => vec![corridor.to.0.to_vec()],
            MoveKind::Remove => vec![corridor.from.0.to_vec()],
            MoveKind::Pass => vec![vec![1]],
        })
    }

    /// Those of an action's routes that keep to a corridor.
    pub(super) fn pack(
        action: &Action,
        corridor: ir::Corridor,
        core: &Core,
        layout: &Layout,
    ) -> Self {
        let routes = core.routes_within(action, corridor);
        Self(match action.kind {
            ActionKind::Slide | ActionKind::Jump => {
                let ends = |(index, ray): (usize, Ray)| ((Some(ray.from), Some(ray.to)), index);
                let (rays, mut rows): (HashMap<_, _>, _) =
                    (layout.iter().map(ends).collect(), Vec::new());
                for route in routes {
                    let (ray, passed) = (rays[&(route.from, route.first)], route.over.len());
                    if rows.len() <= passed {
                        rows.resize(passed + 1, vec![0; 2 * layout.words()]);
                    }
                    rows[passed][ray / 64] |= 1 << (ray % 64);
                }
                rows
            }
            ActionKind::Fly => {
                let mut rows = vec![PointSet::EMPTY; core.board.size()];
                for (from, to) in routes.filter_map(|route| route.from.zip(route.to)) {
                    rows[from.index()].insert(to);
                }
                rows.iter().map(|landings| landings.0.to_vec()).collect()
            }
            ActionKind::Place | ActionKind::Remove => {
                let points: PointSet = routes.filter_map(|route| route.from.or(route.to)).collect();
                vec![points.0.to_vec()]
            }
            ActionKind::Pass => vec![vec![1]],
        })
    }

    pub(super) fn is_empty(&self) -> bool {
        !self.meets(self)
    }

    pub(super) fn meets(&self, other: &Self) -> bool {
        let mut rows = self.0.iter().zip(&other.0);
        rows.any(|(ours, theirs)| ours.iter().zip(theirs).any(|(a, b)| a & b != 0))
    }
}

//! An action's routes as rows of bits.

use super::rays::RayTable;
use crate::ir::{Action, ActionKind, Core, Corridor};

/// The words in a row of points.
pub(super) const POINT_WORDS: usize = 4;

/// A slide or jump has a row of first rays for each number of points that it passes, up to the
/// greatest. A flight has a row of landings for each start, and any other move one row of points.
#[derive(Clone, Debug)]
pub(super) struct RouteMask(pub(super) Vec<u64>);

impl RouteMask {
    /// Those of an action's routes that keep to a corridor.
    pub(super) fn new(action: &Action, corridor: Corridor, core: &Core, rays: &RayTable) -> Self {
        let (width, rows) = match action.kind {
            ActionKind::Slide | ActionKind::Jump => (rays.words(), 0),
            ActionKind::Fly => (POINT_WORDS, core.board.size()),
            ActionKind::Place | ActionKind::Remove | ActionKind::Pass => (POINT_WORDS, 1),
        };
        let mut words = vec![0; width * rows];
        for route in core.routes_within(action, corridor) {
            let (row, bit) = match (route.from, route.first, route.to) {
                (Some(from), Some(first), _) => {
                    (route.over.len(), rays.between(from, first).expect("a route follows edges"))
                }
                (Some(from), None, Some(to)) => (from.index(), to.index()),
                (from, _, to) => (0, from.or(to).unwrap_or_default().index()),
            };
            words.resize(words.len().max(width * (row + 1)), 0);
            words[width * row + bit / 64] |= 1 << (bit % 64);
        }
        Self(words)
    }

    pub(super) fn is_empty(&self) -> bool {
        !self.meets(self)
    }

    pub(super) fn meets(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).any(|(a, b)| a & b != 0)
    }
}

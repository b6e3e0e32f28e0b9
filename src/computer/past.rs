//! The positions of a game so far, which the opponent avoids repeating.

use crate::machine::{Machine, Position, with_engine};

/// So many plies are remembered. The rules themselves forget none.
pub(super) const RECENT_PLIES: usize = 256;

#[derive(Clone, Default)]
pub(crate) struct Past {
    /// As `Cursor::repetition_key`. The present position comes last.
    keys: Vec<u64>,
    moves_this_turn: usize,
}

impl Past {
    /// The present position comes last in `positions`.
    pub(crate) fn of<'a>(
        machine: &Machine,
        positions: impl IntoIterator<Item = &'a Position>,
    ) -> Self {
        let mut past = Self::default();
        positions.into_iter().for_each(|position| past.push(machine, position));
        past
    }

    /// Goes on to the next position.
    pub(super) fn push(&mut self, machine: &Machine, position: &Position) {
        self.keys
            .push(with_engine!(machine, |engine| engine.standing_key(&engine.state_of(position))));
        self.moves_this_turn =
            if position.stage.starts_turn() { 0 } else { self.moves_this_turn + 1 };
        self.keep_latest(RECENT_PLIES);
    }

    /// Forgets what came more than so many plies ago.
    pub(super) fn keep_latest(&mut self, plies: usize) {
        self.keys.drain(..self.keys.len().saturating_sub(plies + 1));
        self.moves_this_turn = self.moves_this_turn.min(self.keys.len());
    }

    pub(super) fn moves_this_turn(&self) -> usize {
        self.moves_this_turn
    }

    pub(super) fn times(&self, key: u64) -> usize {
        self.keys.iter().filter(|&&seen| seen == key).count()
    }

    /// Whether the present position has stood before.
    pub(super) fn is_repeating(&self) -> bool {
        self.keys.last().is_some_and(|&now| self.times(now) > 1)
    }

    pub(super) fn has_in_turn(&self, key: u64) -> bool {
        self.keys.iter().rev().take(self.moves_this_turn + 1).any(|&seen| seen == key)
    }
}

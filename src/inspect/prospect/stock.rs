//! Arithmetic on the pieces: how many may be on the board, in reserve and captured.

use super::range::{Range, UNBOUNDED};
use super::{Prospect, content};
use crate::rules::{CounterId, PieceId};

#[derive(Clone, Copy, Debug)]
pub(in crate::inspect) struct Stock {
    pub(in crate::inspect) on_board: Range,
    pub(in crate::inspect) reserve: Range,
    pub(in crate::inspect) left: Range,
    pub(in crate::inspect) captured: Range,
}

impl Prospect<'_> {
    pub(in crate::inspect) fn stock(&self, piece: PieceId) -> Stock {
        let fate = self.facts.fates[piece.index()];
        let points = self.facts.holds[content(piece)].len() as i64;
        let room = if self.piles { UNBOUNDED } else { points };
        if !self.machine.features.conserved[piece.index()] {
            let (on_board, reserve) = (Range::between(0, room), Range::between(0, UNBOUNDED));
            let captured = Range::between(0, if fate.batch > 0 { UNBOUNDED } else { 0 });
            return Stock { on_board, reserve, left: on_board.plus(reserve), captured };
        }
        let total = i64::from(self.machine.features.totals[piece.index()]);
        let waiting = i64::from(self.rules[piece].reserve);
        let start = total - waiting;
        let captured = match self.supposed {
            Some((supposed, captured)) if supposed == piece => Range::exactly(captured),
            _ => Range::stepping(0, if fate.placed { total } else { start }, fate.batch),
        };
        let left = Range::exactly(total).minus(captured);
        let (on_board, reserve) = if !fate.placed {
            (Range::exactly(start).minus(captured), Range::exactly(waiting))
        } else if fate.batch > 0 {
            (Range::between(0, left.high.min(room)), Range::between(0, waiting))
        } else {
            let room = if self.piles { room } else { room.min(self.room_beside(piece)) };
            let on_board = Range::between(start, total.min(room));
            (on_board, Range::exactly(total).minus(on_board))
        };
        Stock { on_board, reserve, left, captured }
    }

    /// The points that are left to `piece` by those that never leave the board.
    fn room_beside(&self, piece: PieceId) -> i64 {
        let stays = |&other: &PieceId| {
            other != piece
                && self.machine.features.conserved[other.index()]
                && self.facts.fates[other.index()].batch == 0
        };
        let taken = self.rules.piece_ids().filter(stays).map(|other| self.rules[other].start.len());
        (self.rules.board.size() - taken.sum::<usize>()) as i64
    }

    /// How many points may be empty.
    pub(super) fn vacancies(&self) -> Range {
        let size = self.rules.board.size() as i64;
        let counts = self.rules.piece_ids().map(|piece| self.stock(piece).on_board);
        let pieces = counts.fold(Range::exactly(0), Range::plus);
        Range::between((size - pieces.high).max(0), size - if self.piles { 0 } else { pieces.low })
    }

    pub(in crate::inspect) fn counter(&self, counter: CounterId) -> Range {
        let (low, high) = self.facts.counters[counter.index()];
        Range::between(low, high)
    }
}

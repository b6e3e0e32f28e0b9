//! Arithmetic on the pieces: how many may be on the board, in reserve and captured.

use super::{Analysis, Interval};
use crate::ir::Content;
use crate::rules::{CounterId, PieceId};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Stock {
    pub(crate) on_board: Interval,
    pub(crate) reserve: Interval,
    pub(crate) left: Interval,
    pub(crate) captured: Interval,
}

impl Analysis<'_> {
    pub(crate) fn stock(&self, piece: PieceId) -> Stock {
        let fate = self.facts.fates[piece.index()];
        let points = self.ground(Content::Piece(piece)).len() as i64;
        let room = if self.core.features.piles { Interval::UNBOUNDED } else { points };
        if !self.core.features.conserved[piece.index()] {
            let (on_board, reserve) = (Interval::between(0, room), Interval::NATURAL);
            let captured =
                Interval::between(0, if fate.batch > 0 { Interval::UNBOUNDED } else { 0 });
            return Stock { on_board, reserve, left: on_board.plus(reserve), captured };
        }
        let total = i64::from(self.core.features.totals[piece.index()]);
        let waiting = i64::from(self.rules[piece].reserve);
        let start = total - waiting;
        let captured = match self.assumed_captures {
            Some((assumed, captured)) if assumed == piece => Interval::exactly(captured),
            _ => Interval::stepping(0, if fate.placed { total } else { start }, fate.batch),
        };
        let left = Interval::exactly(total).minus(captured);
        let (on_board, reserve) = if !fate.placed {
            (Interval::exactly(start).minus(captured), Interval::exactly(waiting))
        } else if fate.batch > 0 {
            (Interval::between(0, left.high.min(room)), Interval::between(0, waiting))
        } else {
            let room =
                if self.core.features.piles { room } else { room.min(self.room_beside(piece)) };
            let on_board = Interval::between(start, total.min(room));
            (on_board, Interval::exactly(total).minus(on_board))
        };
        Stock { on_board, reserve, left, captured }
    }

    /// The points that are left to `piece` by those that never leave the board.
    fn room_beside(&self, piece: PieceId) -> i64 {
        let stays = |&other: &PieceId| {
            other != piece
                && self.core.features.conserved[other.index()]
                && self.facts.fates[other.index()].batch == 0
        };
        let taken = self.rules.piece_ids().filter(stays).map(|other| self.rules[other].start.len());
        (self.rules.board.size() - taken.sum::<usize>()) as i64
    }

    /// How many points may be empty.
    pub(crate) fn vacancies(&self) -> Interval {
        let size = self.rules.board.size() as i64;
        let counts = self.rules.piece_ids().map(|piece| self.stock(piece).on_board);
        let pieces = counts.fold(Interval::exactly(0), Interval::plus);
        Interval::between(
            (size - pieces.high).max(0),
            size - if self.core.features.piles { 0 } else { pieces.low },
        )
    }

    pub(crate) fn counter(&self, counter: CounterId) -> Interval {
        let (low, high) = self.facts.counters[counter.index()];
        Interval::between(low, high)
    }
}

//! Works out which piece a move concerns and what it captures, from the positions on either side.

use crate::board::{Point, PointSet};
use crate::machine::{Act, Machine, Position};
use crate::rules::{MarkRole, PieceId};

impl Machine {
    /// The piece that `act` places, moves or removes.
    pub(crate) fn piece_of(&self, before: &Position, act: &Act) -> Option<PieceId> {
        let standing = act.from.and_then(|from| before.pieces[from.index()]);
        standing.map(|(piece, _)| piece).or_else(|| self.rule_of(act)?.piece)
    }

    /// The pieces that have been captured in this turn, and stay on the board until it ends.
    pub(crate) fn taken(&self, position: &Position) -> PointSet {
        let mark = self.rules.marks.iter().position(|mark| mark.role == MarkRole::Taken);
        mark.map_or(PointSet::EMPTY, |mark| position.marks[mark])
    }

    /// The pieces that `act` captures, each with the point on which it then stood. One that leaves
    /// the board only when the turn ends belongs to the move that took it.
    pub(crate) fn captures(
        &self,
        before: &Position,
        act: &Act,
        after: &Position,
    ) -> Vec<(Point, PieceId)> {
        let (earlier, mut captures) = (self.taken(before), self.removals(before, act, after));
        captures.retain(|&(point, _)| !earlier.contains(point));
        let later = (self.taken(after) - earlier).iter();
        captures.extend(later.filter_map(|at| Some((at, after.pieces[at.index()]?.0))));
        captures
    }

    fn removals(&self, before: &Position, act: &Act, after: &Position) -> Vec<(Point, PieceId)> {
        let mut uncounted: Vec<i64> = (after.captured.iter().zip(&before.captured))
            .map(|(&after, &before)| i64::from(after) - i64::from(before))
            .collect();
        if uncounted.iter().all(|&count| count <= 0) {
            return Vec::new();
        }
        // The moving piece comes last, as it may have changed its kind and not been captured.
        let mut lost = Vec::new();
        let mut mover_lost = None;
        let mover = act.to.and(self.piece_of(before, act));
        for point in self.rules.board.points() {
            let height = |position: &Position, piece| match position.pieces[point.index()] {
                Some((kind, height)) if kind == piece => usize::from(height),
                _ => 0,
            };
            let (left, landed) = (Some(point) == act.from, Some(point) == act.to);
            for piece in self.rules.piece_ids() {
                let moves = Some(piece) == mover;
                let expected = height(before, piece) + usize::from(moves && landed)
                    - usize::from(moves && left);
                let missing = expected.saturating_sub(height(after, piece));
                match moves && landed {
                    true => mover_lost = (missing > 0).then_some((point, piece)),
                    false => lost.extend(std::iter::repeat_n((point, piece), missing)),
                }
            }
        }
        lost.extend(mover_lost);
        lost.retain(|(_, piece)| {
            uncounted[piece.index()] -= 1;
            uncounted[piece.index()] >= 0
        });
        lost
    }
}

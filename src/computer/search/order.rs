//! Which moves to try first: those that refuted something before.

use std::hint::select_unpredictable;

use super::alpha_beta::MAX_PLY;
use crate::machine::Move;
use crate::rules::Side;

const HASH_MOVE: i32 = 1 << 20;
pub(super) const CAPTURE: i32 = 1 << 19;
pub(super) const KILLER: i32 = 1 << 18;
pub(super) const DEFERRED: i32 = i32::MIN + 1;
const NO_MOVE: u32 = u32::MAX;
const MAX_HISTORY: i32 = 1 << 14;
const SLOTS: usize = 1 << 11;

#[derive(Clone, Debug)]
pub(super) struct MoveOrder {
    /// At each ply, the last two quiet moves that caused a cut-off, as bits.
    killers: Vec<[u32; 2]>,
    /// For each player, how well each quiet move has done lately.
    history: Box<[[i16; SLOTS]; 2]>,
}

impl Default for MoveOrder {
    fn default() -> Self {
        Self { killers: vec![[NO_MOVE; 2]; MAX_PLY + 1], history: Box::new([[0; SLOTS]; 2]) }
    }
}

#[inline]
fn slot(bits: u32) -> usize {
    (bits ^ ((bits >> 16) * 0x2c5)) as usize % SLOTS
}

impl MoveOrder {
    /// Ranks each of `moves` as if none were a capture.
    #[inline]
    pub(super) fn rank(
        &self,
        side: Side,
        ply: usize,
        hash_move: Option<Move>,
        moves: &[Move],
        ranks: &mut [i32],
    ) {
        let ([first, second], history) = (self.killers[ply], &self.history[side.index()]);
        let hashed = hash_move.map_or(NO_MOVE, Move::to_bits);
        for (index, rank) in ranks[..moves.len()].iter_mut().enumerate() {
            let bits = moves[index].to_bits();
            let mut best = history[slot(bits)].into();
            for (known, rank) in [(second, KILLER + 1), (first, KILLER + 2), (hashed, HASH_MOVE)] {
                best = select_unpredictable(bits == known, rank, best);
            }
            *rank = best;
        }
    }

    /// Notes that `mv` caused a cut-off after the moves in `tried` had failed to.
    pub(super) fn reward(&mut self, side: Side, ply: usize, depth: i32, mv: Move, tried: &[Move]) {
        let killers = &mut self.killers[ply];
        if killers[0] != mv.to_bits() {
            *killers = [mv.to_bits(), killers[0]];
        }
        let bonus = (depth * depth).min(MAX_HISTORY / 8);
        let mut adjust = |mv: Move, change: i32| {
            let entry = &mut self.history[side.index()][slot(mv.to_bits())];
            *entry += (change - i32::from(*entry) * bonus / MAX_HISTORY) as i16;
        };
        adjust(mv, bonus);
        tried.iter().for_each(|&mv| adjust(mv, -bonus));
    }
}

/// Swaps the move of highest rank to the front of both lists.
#[inline]
pub(super) fn bring_best_forward(moves: &mut [Move], ranks: &mut [i32]) {
    let mut best = (0, i32::MIN);
    for (index, &rank) in ranks.iter().enumerate() {
        if rank > best.1 {
            best = (index, rank);
        }
    }
    moves.swap(0, best.0);
    ranks.swap(0, best.0);
}

//! Counts the sequences of moves of a given length.

use super::Engine;
use super::cpu::on_cpu;
use super::generate::Move;
use super::quick::Options;
use super::shape::{Shape, Words};
use super::state::{State, Trail};

impl<S: Shape> Engine<S> {
    /// Recurses `depth` deep. `moves` is room to work in.
    pub(crate) fn perft(
        &self,
        state: &State<S>,
        depth: u32,
        trail: &mut Trail,
        moves: &mut Vec<Move>,
    ) -> u64 {
        match depth {
            0 => return 1,
            1 => return self.count(state, trail).unwrap_or(0).into(),
            2 => {
                if let Some(leaves) = on_cpu!(self, |_cpu| self.quick_leaves(state, trail)) {
                    return leaves;
                }
            }
            _ => {}
        }
        let (first, mark) = (moves.len(), trail.depth());
        let mut leaves = 0;
        if self.moves(state, trail, moves).is_ok() {
            for index in first..moves.len() {
                let mut next = *state;
                self.play(&mut next, moves[index], trail);
                leaves += self.perft(&next, depth - 1, trail, moves);
                trail.rewind(mark);
            }
        }
        moves.truncate(first);
        leaves
    }

    /// The last two levels without a list of moves, where the node's masks allow it.
    #[inline(always)]
    fn quick_leaves(&self, state: &State<S>, trail: &mut Trail) -> Option<u64> {
        let node = self.node(state);
        self.first_ending(&node.endings, state, trail).ok()?;
        let mark = trail.depth();
        let mut leaves = 0;
        match self.options(node, state) {
            Options::Place(placing, points) if !points.is_zero() => points.for_each_one(
                #[inline(always)]
                |point| {
                    let mut next = *state;
                    self.place(node, placing, point, &mut next, trail);
                    leaves += self.count_and_rewind(&mut next, trail, mark);
                },
            ),
            Options::Walk(walk, rays) if !rays.is_empty() && walk.done().is_none() => rays
                .for_each(
                    #[inline(always)]
                    |ray, jump| {
                        let mut next = *state;
                        self.walk(node, walk, (ray, jump), &mut next, trail);
                        leaves += self.count_and_rewind(&mut next, trail, mark);
                    },
                ),
            _ => return None,
        }
        Some(leaves)
    }

    #[inline(always)]
    fn count_and_rewind(&self, state: &mut State<S>, trail: &mut Trail, mark: usize) -> u64 {
        self.settle(state, trail);
        let count = self.count_inline(state, trail).unwrap_or(0);
        trail.rewind(mark);
        count.into()
    }
}

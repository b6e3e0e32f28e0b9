//! Counts the sequences of moves of a given length.

use super::Engine;
use super::cpu::on_cpu;
use super::generate::Move;
use super::geometry::NOWHERE;
use super::program::{Node, Test};
use super::quick::{Options, Placing, Quick};
use super::set::Set;
use super::shape::{Shape, Words};
use super::state::{Slots, State, Trail, VACANT};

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
            Options::Place(placing, points) => {
                return self.replies_to_placings(node, placing, points, state, trail);
            }
            Options::Walk(walk, rays) if !rays.is_empty() && walk.done().is_none() => rays
                .for_each(
                    #[inline(always)]
                    |ray, jump| {
                        let mut next = *state;
                        self.walk(node, walk, (ray, jump), &mut next, trail);
                        self.settle(&mut next, trail);
                        leaves += u64::from(self.count_inline(&next, trail).unwrap_or(0));
                        trail.rewind(mark);
                    },
                ),
            _ => return None,
        }
        Some(leaves)
    }

    /// Counts the replies to all the placings on `points`, but plays only one of them. That will do
    /// when nothing but the replies looks at where the piece landed.
    #[inline(always)]
    fn replies_to_placings(
        &self,
        node: &Node<S>,
        placing: &Placing<S>,
        points: S::Points,
        state: &State<S>,
        trail: &mut Trail,
    ) -> Option<u64> {
        let blind = |test: &Test<S>| matches!(test, Test::Field(_) | Test::Fixed(_));
        let until_is_blind = node.hand_over.change.iter().all(|(until, _)| blind(until));
        if !placing.is_whole_turn() || !until_is_blind || self.features.history {
            return None;
        }
        let mut next = *state;
        self.place(node, placing, points.first()?, &mut next, trail);
        let reply = self.node(&next);
        let Quick::Walk(walk) = &reply.quick else { return None };
        if self.forbids_awake(reply, &next) || !reply.endings.iter().all(|(test, _)| blind(test)) {
            return None;
        }
        self.first_ending(&reply.endings, &next, trail).ok()?;
        let (mut leaves, mut blocked) = (0, false);
        points.for_each_one(
            #[inline(always)]
            |point| {
                let layer = |layer| {
                    let changes = layer == VACANT || layer == Slots::layer(placing.piece);
                    *state.layer(layer)
                        ^ if changes { self.geometry.single(point) } else { Set::empty() }
                };
                let count = walk.rays(&self.geometry, layer, NOWHERE).count();
                leaves += u64::from(count);
                blocked |= count == 0;
            },
        );
        (!blocked).then_some(leaves)
    }
}

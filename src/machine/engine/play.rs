//! Listing, counting and playing moves: what search is built on.

use super::Engine;
use super::cpu::on_cpu;
use super::eval::Scope;
use super::generate::Move;
use super::geometry::NOWHERE;
use super::program::{END, Node, Stuck, Test};
use super::quick::{Options, Quick};
use super::shape::{Bits, Shape, Words};
use super::state::{State, Trail};
use crate::machine::automaton::Place;
use crate::machine::position::Outcome;
use crate::rules::Side;

impl<S: Shape> Engine<S> {
    /// Appends the legal moves to `moves`, of which there is at least one, or else says how the
    /// game has ended.
    pub(crate) fn moves(
        &self,
        state: &State<S>,
        trail: &mut Trail,
        moves: &mut Vec<Move>,
    ) -> Result<(), Outcome> {
        let node = self.node(state);
        let start = moves.len();
        trail.meter.charge(2);
        match self.options(node, state) {
            Options::Place(placing, points) => {
                points.for_each_one(|point| moves.push(placing.on(point)));
            }
            Options::Walk(walk, rays) => {
                rays.for_each(|ray, jump| moves.push(walk.along(ray, jump)));
                moves.extend(walk.done());
            }
            Options::General => {
                self.gather(node, state, trail);
                for bundle in &trail.bundles {
                    moves.extend(Bits(bundle.bits).map(|bit| bundle.at(bit)));
                }
            }
        }
        if moves.len() == start {
            self.when_blocked(node, state, trail)?;
            moves.push(Move::FORCED_PASS);
        } else if let Err(outcome) = self.first_ending(&node.endings, state, trail) {
            moves.truncate(start);
            return Err(outcome);
        }
        Ok(())
    }

    /// How many legal moves there are, or else how the game has ended.
    pub(crate) fn count(&self, state: &State<S>, trail: &mut Trail) -> Result<u32, Outcome> {
        on_cpu!(self, |_cpu| self.count_inline(state, trail))
    }

    #[inline(always)]
    pub(super) fn count_inline(&self, state: &State<S>, trail: &mut Trail) -> Result<u32, Outcome> {
        let node = self.node(state);
        match self.count_offers(node, state, trail) {
            0 => self.when_blocked(node, state, trail).map(|()| 1),
            count => self.first_ending(&node.endings, state, trail).map(|()| count),
        }
    }

    #[inline(always)]
    fn count_offers(&self, node: &Node<S>, state: &State<S>, trail: &mut Trail) -> u32 {
        match self.options(node, state) {
            Options::Place(_, points) => points.ones(),
            Options::Walk(walk, rays) => rays.count() + u32::from(walk.done().is_some()),
            Options::General => {
                self.gather(node, state, trail);
                trail.bundles.iter().map(|bundle| bundle.bits.count_ones()).sum()
            }
        }
    }

    /// `state`, but with `side` to start a turn.
    pub(crate) fn with_turn(&self, state: &State<S>, side: Side) -> State<S> {
        let node = self.turn_starts[self.stage(state).phase.index()][side.index()];
        State { node, moved: NOWHERE, ..*state }
    }

    /// Plays one of `state`'s legal moves. To take it back, keep a copy of the state and the
    /// trail's depth.
    pub(crate) fn play(&self, state: &mut State<S>, mv: Move, trail: &mut Trail) {
        let node = self.node(state);
        trail.meter.charge(1);
        match &node.quick {
            Quick::Place(placing, _) if mv == placing.on(mv.origin.into()) => {
                self.place(node, placing, mv.origin.into(), state, trail);
            }
            Quick::Walk(walk) | Quick::Place(_, Some(walk)) if walk.offers(mv) => {
                self.walk(node, walk, (mv.origin.into(), mv.reach > 0), state, trail);
            }
            _ => self.apply(node, state, mv, trail),
        }
        self.settle(state, trail);
    }

    /// Ends the turn if nothing but `done` is left in it.
    #[inline(always)]
    pub(crate) fn settle(&self, state: &mut State<S>, trail: &mut Trail) {
        if matches!(self.stage(state).place, Place::Step(_)) {
            self.settle_in_mid_turn(state, trail);
        }
    }

    #[inline(never)]
    fn settle_in_mid_turn(&self, state: &mut State<S>, trail: &mut Trail) {
        let node = self.node(state);
        let can_move = match self.options(node, state) {
            Options::Place(_, points) => !points.is_zero(),
            Options::Walk(_, rays) => !rays.is_empty(),
            Options::General => self.gather(node, state, trail),
        };
        if !can_move {
            self.advance(node, END, NOWHERE, state, trail);
        }
    }

    #[inline(always)]
    pub(super) fn first_ending(
        &self,
        endings: &[(Test<S>, Outcome)],
        state: &State<S>,
        trail: &Trail,
    ) -> Result<(), Outcome> {
        for (test, outcome) in endings {
            let holds = match test {
                Test::Field(test) => test.holds(state),
                Test::Layer(test) => test.holds(state),
                _ => self.ending_holds(test, state, trail),
            };
            if holds {
                return Err(*outcome);
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn ending_holds(&self, test: &Test<S>, state: &State<S>, trail: &Trail) -> bool {
        let scope = Scope { earlier: Some(&trail.history), now: true, ..Scope::BARE };
        self.holds(test, state, &scope)
    }

    /// How the game ends when the player has no move; it goes on only by a forced pass.
    #[cold]
    pub(super) fn when_blocked(
        &self,
        node: &Node<S>,
        state: &State<S>,
        trail: &Trail,
    ) -> Result<(), Outcome> {
        self.first_ending(&node.blocked_endings, state, trail)?;
        match node.stuck {
            Stuck::Ends(outcome) => Err(outcome),
            Stuck::Passes(_) | Stuck::Stops => Ok(()),
        }
    }
}

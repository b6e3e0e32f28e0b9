//! Listing, counting and playing moves: what search is built on.

use super::Engine;
use super::batch::Move;
use super::geometry::NOWHERE;
use super::program::{CompiledEnding, CompiledNode, Stuck};
use super::shape::{Array, Shape};
use super::state::State;
use super::workspace::{Context, Workspace};
use crate::cpu::on_cpu;
use crate::machine::position::{Cause, GameResult};
use crate::rules::Side;

impl<S: Shape> Engine<S> {
    /// Appends the legal moves to `moves`, of which there is at least one, or else says how the
    /// game has ended.
    #[inline]
    pub(crate) fn moves(
        &self,
        state: &State<S>,
        workspace: &mut Workspace<S>,
        moves: &mut Vec<Move>,
    ) -> Result<(), GameResult> {
        on_cpu!(self.native, |_cpu| match self.fused(state, workspace) {
            Some(fused) => {
                let (count, [first, hops, done]) = fused.batches(&self.geometry, state);
                self.begin_list(count, state, &workspace.context, moves)?;
                first.list_unfilled(moves);
                hops.list_unfilled(moves);
                if done.len > 0 {
                    moves.push(done.first);
                }
                Ok(())
            }
            None => {
                let count = self.gather(self.node(state), state, workspace);
                self.begin_list(count, state, &workspace.context, moves)?;
                for batch in workspace.batches.iter().filter(|batch| batch.len > 0 && count > 0) {
                    batch.for_each(
                        state,
                        #[inline(always)]
                        |mv| moves.push(mv),
                    );
                }
                Ok(())
            }
        })
    }

    /// Charges for listing so many moves. Unless the game is over, it lists a forced pass for none.
    #[inline(always)]
    fn begin_list(
        &self,
        count: u32,
        state: &State<S>,
        context: &Context,
        moves: &mut Vec<Move>,
    ) -> Result<(), GameResult> {
        context.meter.charge(2 + count as usize / 8);
        self.goes_on_inline(state, context, count > 0)?;
        if count == 0 {
            moves.push(Move::FORCED_PASS);
        }
        Ok(())
    }

    /// How many legal moves there are, or else how the game has ended.
    #[inline(never)]
    pub(crate) fn count(
        &self,
        state: &State<S>,
        workspace: &mut Workspace<S>,
    ) -> Result<u32, GameResult> {
        let count = self.count_offers(state, workspace);
        self.goes_on(state, workspace, count > 0).map(|()| count.max(1))
    }

    /// As `gather`, but it may leave the batches unfilled.
    #[inline]
    fn count_offers(&self, state: &State<S>, workspace: &mut Workspace<S>) -> u32 {
        workspace.context.meter.charge(1);
        match self.fused(state, workspace) {
            Some(fused) => on_cpu!(self.native, |_cpu| fused.batches(&self.geometry, state).0),
            None => self.gather(self.node(state), state, workspace),
        }
    }

    /// Whether the past ends the game in a state from which, with another past, it went on.
    pub(crate) fn is_ended_by_history(
        &self,
        state: &State<S>,
        workspace: &mut Workspace<S>,
    ) -> bool {
        let node = self.node(state);
        let can_move = !self.are_forbids_awake(node, state, &workspace.context)
            || self.is_first_legal(node, state, workspace)
            || self.gather(node, state, workspace) > 0;
        self.goes_on(state, workspace, can_move).is_err()
    }

    /// How the game has ended, if it has, for a caller who knows whether the player can move.
    #[inline(always)]
    pub(crate) fn goes_on(
        &self,
        state: &State<S>,
        workspace: &Workspace<S>,
        can_move: bool,
    ) -> Result<(), GameResult> {
        self.goes_on_inline(state, &workspace.context, can_move)
    }

    #[inline(always)]
    fn goes_on_inline(
        &self,
        state: &State<S>,
        context: &Context,
        can_move: bool,
    ) -> Result<(), GameResult> {
        let node = self.node(state);
        if can_move {
            self.first_ending(&node.endings, state, context)
        } else {
            self.when_blocked(node, state, context)
        }
    }

    /// `state`, but with `side` to start a turn.
    #[inline]
    pub(crate) fn with_turn(&self, state: &State<S>, side: Side) -> State<S> {
        State { node: self.turn_start(state, side), moved: NOWHERE, ..*state }
    }

    #[inline]
    pub(super) fn turn_start(&self, state: &State<S>, side: Side) -> u16 {
        self.program.turn_starts[self.stage(state).phase.index()][side.index()]
    }

    /// Plays one of `state`'s legal moves. To take it back, keep a copy of the state and the
    /// workspace's depth.
    #[inline(never)]
    pub(crate) fn play(&self, state: &mut State<S>, mv: Move, workspace: &mut Workspace<S>) {
        let node = self.node(state);
        workspace.context.meter.charge(1 + S::Edges::LEN / 2);
        if mv == Move::FORCED_PASS {
            self.end_turn(node, state, workspace);
        } else {
            self.apply(node, state, mv, workspace);
            self.settle(state, workspace);
        }
    }

    /// Ends the turn if nothing but `done` is left in it.
    #[inline(always)]
    pub(crate) fn settle(&self, state: &mut State<S>, workspace: &mut Workspace<S>) {
        if matches!(self.node(state).stuck, Stuck::Stops) {
            self.settle_in_mid_turn(state, workspace);
        }
    }

    #[inline(never)]
    fn settle_in_mid_turn(&self, state: &mut State<S>, workspace: &mut Workspace<S>) {
        let node = self.node(state);
        let count = self.count_offers(state, workspace);
        if count == 0 && !self.is_unjudged(state, &workspace.context) {
            self.end_turn(node, state, workspace);
        }
    }

    #[inline(always)]
    pub(super) fn first_ending(
        &self,
        endings: &[CompiledEnding],
        state: &State<S>,
        context: &Context,
    ) -> Result<(), GameResult> {
        for CompiledEnding { screen, rest, result } in endings {
            if self.holds_in(screen, state, context)
                && rest.as_ref().is_none_or(|rest| self.compound_holds_in(rest, state, context))
            {
                return Err(*result);
            }
        }
        Ok(())
    }

    /// Whether no move was found because the turn is too large to judge.
    fn is_unjudged(&self, state: &State<S>, context: &Context) -> bool {
        context.unjudged.is_some_and(|hash| hash == self.hash(state))
    }

    /// How the game ends when the player has no move; it goes on only by a forced pass.
    #[cold]
    #[inline(never)]
    pub(super) fn when_blocked(
        &self,
        node: &CompiledNode,
        state: &State<S>,
        context: &Context,
    ) -> Result<(), GameResult> {
        if self.is_unjudged(state, context) {
            self.first_ending(&node.endings, state, context)?;
            return Err(GameResult { winner: None, cause: Cause::TurnTooLarge });
        }
        self.first_ending(&node.blocked_endings, state, context)?;
        match node.stuck {
            Stuck::Ends(result) => Err(result),
            Stuck::Passes(_) | Stuck::Stops => Ok(()),
        }
    }
}

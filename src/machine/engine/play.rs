//! Listing, counting and playing moves: what search is built on.

use super::Engine;
use super::batch::Move;
use super::geometry::NOWHERE;
use super::program::{CompiledEnding, CompiledNode, Stuck};
use super::shape::{Array, Shape};
use super::state::State;
use super::workspace::{Context, Workspace};
use crate::machine::position::GameResult;
use crate::rules::Side;

impl<S: Shape> Engine<S> {
    /// Appends the legal moves to `moves`, of which there is at least one, or else says how the
    /// game has ended.
    #[inline(never)]
    pub(crate) fn moves(
        &self,
        state: &State<S>,
        workspace: &mut Workspace<S>,
        moves: &mut Vec<Move>,
    ) -> Result<(), GameResult> {
        let count = self.gather(self.node(state), state, workspace) as usize;
        self.goes_on(state, workspace, count > 0)?;
        if count == 0 {
            moves.push(Move::FORCED_PASS);
            return Ok(());
        }
        workspace.context.meter.charge(1 + count / 8);
        for batch in &workspace.batches {
            batch.for_each(state, |mv| moves.push(mv));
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
        let count = self.gather(self.node(state), state, workspace);
        self.goes_on(state, workspace, count > 0).map(|()| count.max(1))
    }

    /// How the game has ended, if it has, for a caller who knows whether the player can move.
    #[inline]
    pub(crate) fn goes_on(
        &self,
        state: &State<S>,
        workspace: &Workspace<S>,
        can_move: bool,
    ) -> Result<(), GameResult> {
        let (node, context) = (self.node(state), &workspace.context);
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
        if mv.choice == Move::FORCED_PASS.choice {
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
        if self.gather(node, state, workspace) == 0 {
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

    /// How the game ends when the player has no move; it goes on only by a forced pass.
    #[cold]
    #[inline(never)]
    pub(super) fn when_blocked(
        &self,
        node: &CompiledNode,
        state: &State<S>,
        context: &Context,
    ) -> Result<(), GameResult> {
        self.first_ending(&node.blocked_endings, state, context)?;
        match node.stuck {
            Stuck::Ends(result) => Err(result),
            Stuck::Passes(_) | Stuck::Stops => Ok(()),
        }
    }
}

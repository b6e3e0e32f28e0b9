//! Checked rules to a state machine that plays them; positions, moves and their notation.
//!
//! Nothing here sees syntax, and nothing knows a game by name or by shape.

pub(crate) mod automaton;
mod engine;
mod history;
pub(crate) mod notation;
mod position;
mod rays;
mod routes;
#[cfg(test)]
mod tests;

#[cfg(test)]
#[path = "../../tests/oracle/mod.rs"]
pub(crate) mod oracle;

pub(crate) use automaton::{Automaton, Place, Stage};
pub(crate) use engine::*;
pub(crate) use notation::{LegalMove, Misread, points_named};
pub(crate) use position::{Cause, GameResult, Position, Shuttle};

use crate::diagnostic::Diagnostic;
use crate::ir::Core;
use crate::rules::Rules;

/// A compiled game. Its methods take plain positions; `with_engine!` reaches the fast ones.
#[derive(Debug)]
pub(crate) struct Machine {
    /// As written: for declarations, and for putting things into words.
    pub(crate) rules: Rules,
    pub(crate) core: Core,
    pub(crate) automaton: Automaton,
    pub(crate) engine: AnyEngine,
}

impl Machine {
    pub(crate) fn compile(rules: Rules) -> Result<Self, Vec<Diagnostic>> {
        Self::compile_with(rules, Tuning::default())
    }

    pub(crate) fn compile_with(rules: Rules, tuning: Tuning) -> Result<Self, Vec<Diagnostic>> {
        let core = Core::lower(&rules);
        let (automaton, engine) = engine::compile(&rules, &core, tuning)?;
        Ok(Self { rules, core, automaton, engine })
    }

    pub(crate) fn start(&self) -> Position {
        Position::start(&self.rules)
    }

    /// The legal moves, of which there is at least one, or else how the game has ended.
    pub(crate) fn moves(&self, position: &Position) -> Result<Vec<Move>, GameResult> {
        let mut moves = Vec::new();
        with_engine!(self, |engine| {
            let (state, mut workspace) = engine.pack(position);
            engine.moves(&state, &mut workspace, &mut moves)
        })?;
        Ok(moves)
    }

    pub(crate) fn outcome(&self, position: &Position) -> Option<GameResult> {
        self.moves(position).err()
    }

    /// Whether the turn is too large for `must-end` and `most`.
    pub(crate) fn is_unjudged(&self, position: &Position) -> bool {
        self.core.turn_ends[position.side().index()].looks_ahead()
            && self.outcome(position).is_some_and(|it| it.cause == Cause::TurnTooLarge)
    }

    /// The position after one of its legal moves.
    pub(crate) fn after(&self, position: &Position, mv: Move) -> Position {
        with_engine!(self, |engine| {
            let (mut state, mut workspace) = engine.pack(position);
            engine.play(&mut state, mv, &mut workspace);
            engine.unpack(&state, &workspace)
        })
    }

    /// What one of a position's legal moves is.
    pub(crate) fn act(&self, position: &Position, mv: Move) -> Act {
        with_engine!(self, |engine| engine.act(&engine.state_of(position), mv))
    }

    /// The number of sequences of `depth` moves or turns, or `None` once `goes_on` says no or a turn
    /// is too large to judge.
    pub(crate) fn count_sequences(
        &self,
        position: &Position,
        unit: Unit,
        depth: u8,
        goes_on: &dyn Fn() -> bool,
    ) -> Option<u64> {
        with_engine!(self, |engine| {
            let (state, workspace) = engine.pack(position);
            let mut tally = Tally::new(engine, workspace, goes_on);
            let count = match unit {
                Unit::Move => tally.moves(&state, depth),
                Unit::Turn => tally.turns(&state, depth),
            };
            count.filter(|_| tally.is_sound())
        })
    }

    #[cfg(test)]
    pub(crate) fn perft(&self, position: &Position, depth: u8) -> u64 {
        self.count_sequences(position, Unit::Move, depth, &|| true).expect("it is never stopped")
    }

    /// Shows `visit` each position in which this turn can end, without its history, and the moves
    /// that lead there. `None` once `goes_on` says no or the turn is too large to judge.
    pub(crate) fn whole_turns(
        &self,
        position: &Position,
        goes_on: &dyn Fn() -> bool,
        visit: &mut dyn FnMut(&[Move], &Position),
    ) -> Option<()> {
        let mut end = Position { history: Default::default(), ..position.clone() };
        with_engine!(self, |engine| {
            let (state, workspace) = engine.pack(position);
            Tally::new(engine, workspace, goes_on).whole_turns(&state, |moves, state| {
                engine.unpack_into(state, &mut end);
                visit(moves, &end);
            })
        })
    }

    /// The work that it takes to list and play every legal move, unless that is more than `limit`.
    pub(crate) fn cost(&self, position: &Position, limit: u64) -> Option<u64> {
        with_engine!(self, |engine| {
            let (state, mut workspace) = engine.pack(position);
            let (depth, mut moves) = (workspace.depth(), Vec::new());
            workspace.limit_work(limit);
            if engine.moves(&state, &mut workspace, &mut moves).is_ok() {
                for mv in moves {
                    engine.play(&mut state.clone(), mv, &mut workspace);
                    workspace.rewind(depth);
                }
            }
            (!workspace.exhausted()).then(|| workspace.work())
        })
    }

    /// False if no forbid can bar a move here, which is far quicker to tell than the objections.
    pub(crate) fn may_forbid(&self, position: &Position) -> bool {
        with_engine!(self, |engine| {
            let (state, workspace) = engine.pack(position);
            engine.may_forbid(&state, &workspace)
        })
    }

    /// Every move whose route is open, with what would stand in its way if it is not legal.
    pub(crate) fn objections(&self, position: &Position) -> Vec<(Act, Objection)> {
        with_engine!(self, |engine| {
            let (state, workspace) = engine.pack(position);
            engine.objections(self, &state, &workspace)
        })
    }

    /// For one of those that is `Outranked`: what the rules that judge a turn whole say of it, if it
    /// is they that bar it.
    pub(crate) fn turn_objection(&self, position: &Position, act: &Act) -> Option<TurnObjection> {
        with_engine!(self, |engine| {
            let (state, mut workspace) = engine.pack(position);
            engine.turn_objection(&state, act.mv, &mut workspace)
        })
    }

    /// The numbers of turns after which the position that `act` leads to has stood.
    pub(crate) fn stood_after(&self, position: &Position, act: &Act) -> Vec<usize> {
        with_engine!(self, |engine| {
            let (state, workspace) = engine.pack(position);
            let key = engine.key_after(&state, act.mv, &workspace);
            engine.unpack(&state, &workspace).history.turns_of(key)
        })
    }
}

/// What a sequence is counted in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unit {
    Move,
    Turn,
}

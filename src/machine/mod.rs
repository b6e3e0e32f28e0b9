//! Checked rules to a state machine that plays them; positions, moves and their notation.
//!
//! Nothing here sees syntax, and nothing knows a game by name or by shape.

pub(crate) mod automaton;
mod engine;
mod extent;
mod history;
mod layout;
pub(crate) mod notation;
mod position;
mod routes;
mod survey;
#[cfg(test)]
mod tests;

#[cfg(test)]
#[path = "../../tests/oracle/mod.rs"]
pub(crate) mod oracle;

pub(crate) use automaton::{Automaton, Place, Stage};
pub(crate) use engine::*;
pub(crate) use extent::{Content, Extent};
pub(crate) use notation::{LegalMove, Misread, points_named};
pub(crate) use position::{Cause, GameResult, Outcome, Position, Shuttle};
pub(crate) use survey::{Features, Part};

use crate::diagnostic::Diagnostic;
use crate::ir::Core;
use crate::rules::Rules;

/// A compiled game. Its methods take plain positions; `with_engine!` reaches the fast ones.
#[derive(Debug)]
pub(crate) struct Machine {
    /// As written: for declarations, and for putting things into words.
    pub(crate) rules: Rules,
    pub(crate) core: Core,
    pub(crate) features: Features,
    pub(crate) automaton: Automaton,
    pub(crate) engine: AnyEngine,
}

impl Machine {
    pub(crate) fn compile(rules: Rules) -> Result<Self, Vec<Diagnostic>> {
        Self::compile_with(rules, Tuning::default())
    }

    pub(crate) fn compile_with(rules: Rules, tuning: Tuning) -> Result<Self, Vec<Diagnostic>> {
        let (core, features) = (Core::lower(&rules), Features::of(&rules));
        let (automaton, engine) = engine::compile(&rules, &core, &features, tuning)?;
        Ok(Self { rules, core, features, automaton, engine })
    }

    pub(crate) fn start(&self) -> Position {
        Position::start(&self.rules)
    }

    /// The legal moves, of which there is at least one, or else how the game has ended.
    pub(crate) fn moves(&self, position: &Position) -> Result<Vec<Move>, Outcome> {
        let mut moves = Vec::new();
        with_engine!(self, |engine| {
            let (state, mut trail) = engine.pack(position);
            engine.moves(&state, &mut trail, &mut moves)
        })?;
        Ok(moves)
    }

    pub(crate) fn outcome(&self, position: &Position) -> Option<Outcome> {
        self.moves(position).err()
    }

    /// The position after one of its legal moves.
    pub(crate) fn after(&self, position: &Position, mv: Move) -> Position {
        with_engine!(self, |engine| {
            let (mut state, mut trail) = engine.pack(position);
            engine.play(&mut state, mv, &mut trail);
            engine.unpack(&state, &trail)
        })
    }

    /// The number of sequences of `depth` moves from `position`.
    pub(crate) fn perft(&self, position: &Position, depth: u8) -> u64 {
        with_engine!(self, |engine| {
            let (state, mut trail) = engine.pack(position);
            engine.perft(&state, depth.into(), &mut trail, &mut Vec::new())
        })
    }

    /// Every move whose route is open, with what would stand in its way if it is not legal.
    pub(crate) fn objections(&self, position: &Position) -> Vec<(Act, Objection)> {
        with_engine!(self, |engine| {
            let (state, trail) = engine.pack(position);
            engine.objections(&state, &trail)
        })
    }
}

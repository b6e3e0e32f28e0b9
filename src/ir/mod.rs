//! The core language: one small form to which all checked rules are lowered.
//!
//! Constants are folded, sugar is reduced, and numbers are linear sums. The engine, the lints, the
//! opponent and the solver read only this. They share its one visitor (`Part`), its one route
//! enumerator (`Core::routes`) and its one static analysis.
//!
//! Declarations (names, starts, reserves, bounds) hold no expressions, and stay in `Rules`.

mod action;
mod analysis;
mod features;
mod formula;
mod linear;
mod lower;
mod routes;
mod set;
#[cfg(test)]
mod tests;
mod visit;

pub(crate) use action::{Action, ActionKind, Guard, Offer, TurnExpr, Update};
pub(crate) use analysis::*;
pub(crate) use features::Features;
pub(crate) use formula::{Formula, Status};
pub(crate) use linear::{Linear, Term};
pub(crate) use routes::{Corridor, Route};
pub(crate) use set::{Content, Contents, Relation, SetExpr};
pub(crate) use visit::Part;

use crate::board::{Board, PointSet};
use crate::rules::Side;
use routes::Path;

/// A game's rules, lowered. Each list has the order and length of its namesake in `Rules`.
#[derive(Clone, Debug)]
pub(crate) struct Core {
    pub(crate) board: Board,
    /// Every point of the board.
    pub(crate) all: PointSet,
    /// Everything that a point can hold in this game.
    pub(crate) contents: Contents,
    pub(crate) phases: Vec<PhaseRules>,
    /// Each with the player whom it binds.
    pub(crate) forbids: Vec<(Side, Formula)>,
    /// Each with its winner, or `None` for a draw.
    pub(crate) endings: Vec<(Option<Side>, Formula)>,
    /// By player.
    pub(crate) turn_ends: [TurnEnd; 2],
    pub(crate) features: Features,
    adjacency: Relation,
    paths: Vec<Path>,
}

#[derive(Clone, Debug)]
pub(crate) struct PhaseRules {
    /// By player.
    pub(crate) turns: [TurnExpr; 2],
    pub(crate) until: Option<Formula>,
}

/// What happens, and what is required, when one player's turn ends.
#[derive(Clone, Debug, Default)]
pub(crate) struct TurnEnd {
    /// Run first, before the turn is counted and `each-turn` state is reset.
    pub(crate) updates: Vec<Update>,
    /// All must hold after the updates. Each has the index of the clause that it came from.
    pub(crate) requirements: Vec<(usize, Formula)>,
    /// Of the ways to end the turn, only those with the greatest of these, in order, are legal.
    pub(crate) scores: Vec<Linear>,
}

impl TurnEnd {
    /// Whether a move's legality depends on how its turn can go on.
    pub(crate) fn looks_ahead(&self) -> bool {
        !self.requirements.is_empty() || !self.scores.is_empty()
    }
}

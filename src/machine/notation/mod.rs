//! Moves and positions as text. docs/notation.md describes both.

mod moves;
mod positions;
mod typed;

pub(crate) use moves::LegalMove;
pub(crate) use typed::{Misread, points_named};

//! Moves and positions as text. docs/notation.md describes both.

mod captures;
mod moves;
mod names;
mod positions;
mod typed;

pub(crate) use moves::LegalMove;
pub(crate) use names::{find_name, points_named};
pub(crate) use typed::{FalseClaim, Misread};

//! The static analysis: what can be said of the rules when the position is known in part, or not at
//! all.
//!
//! `Valuation` is the one three-valued evaluator of formulas and sums. It runs over two kinds of
//! knowledge. `Analysis` covers many positions at once by abstract interpretation, with sets as
//! may/must `Bounds` and numbers as `Interval`s. A `PartialPosition` is one position with some
//! points hidden, and can name the point that it would need to see.
//!
//! Every answer is sound: it holds in each position that the knowledge allows.

mod bounds;
mod facts;
mod footprint;
mod implication;
mod interval;
mod logic;
mod partial;
mod stock;
mod transfer;

pub(crate) use bounds::Bounds;
pub(crate) use facts::Analysis;
pub(crate) use footprint::Footprint;
pub(crate) use interval::Interval;
pub(crate) use logic::{Doubt, Estimate, Known, Valuation, all, any, both, not};
pub(crate) use partial::PartialPosition;

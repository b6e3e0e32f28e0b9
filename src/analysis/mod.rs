//! What runs on a machine: the opponent and the solver.

pub(crate) mod opponent;
pub(crate) mod solve;

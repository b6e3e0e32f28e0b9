//! What runs on a machine: the opponent, self-play statistics and the solver.

pub(crate) mod balance;
pub(crate) mod bench;
pub(crate) mod opponent;
pub(crate) mod solve;

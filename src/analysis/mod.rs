//! What runs on a machine: the opponent, self-play statistics and the solver.

pub(crate) mod balance;
#[path = "../bench.rs"]
pub(crate) mod bench;
pub(crate) mod opponent;
#[path = "../perft.rs"]
pub(crate) mod perft;
pub(crate) mod solve;

//! What runs on a machine: the opponent and the solver.

#[path = "../bench.rs"]
pub(crate) mod bench;
pub(crate) mod opponent;
#[path = "../perft.rs"]
pub(crate) mod perft;
pub(crate) mod solve;

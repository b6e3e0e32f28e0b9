//! One opponent for every game: alpha-beta search over an evaluation that it learns by self-play.
//!
//! [`search`] looks ahead, and scores positions by the [`network`] or by the [`heuristic`], which
//! is derived from the rules and needs no learning. [`learn`] trains the network, and a game's
//! [`Knowledge`] holds the result. All of them reach the engine through a [`cursor`].

pub(crate) mod cursor;
mod heuristic;
mod knowledge;
mod learn;
mod limits;
mod network;
mod score;
mod search;
mod stored;
#[cfg(test)]
mod tests;

use rand::RngExt;
use rand_pcg::Pcg64Mcg;

use cursor::Quantity;
pub(crate) use heuristic::Heuristic;
pub(crate) use knowledge::{Knowledge, Model};
pub(crate) use limits::Limits;
pub use score::Score;
pub(crate) use search::{Evaluator, Query, SearchResult};
pub(crate) use stored::key;

/// Draws through 32 bits, so that the width of `usize` cannot matter.
fn below(bound: usize, random: &mut Pcg64Mcg) -> usize {
    random.random_range(0..bound as u32) as usize
}

fn pick<'a, T>(items: &'a [T], random: &mut Pcg64Mcg) -> Option<&'a T> {
    (!items.is_empty()).then(|| &items[below(items.len(), random)])
}

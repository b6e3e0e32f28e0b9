//! One opponent for every game: alpha-beta search over an evaluation derived from the rules.
//!
//! `outlook` reads the rules once, to learn what matters in this game; `judge` scores positions by
//! it; `search` and `root` look ahead. Unless it is given a time, the opponent never reads the
//! clock, so the same seed and the same questions get the same answers.

mod atlas;
mod gauge;
mod judge;
mod limits;
mod order;
mod outlook;
mod root;
mod score;
mod search;
mod table;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::sync::LazyLock;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

pub(crate) use limits::Limits;
pub(crate) use score::Score;

use crate::machine::{Machine, Move, Position, with_engine};
use order::Ordering;
use outlook::Outlook;
use table::Table;

/// Tells the time since some fixed moment.
pub(crate) type Clock = fn() -> Duration;

fn real_time() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}

/// A computer player for one game. Every method must be given the machine that `new` was.
#[derive(Debug)]
pub(crate) struct Opponent {
    /// What a limit of time is measured on: real time, unless a benchmark or a test says otherwise.
    pub(crate) clock: Clock,
    outlook: Outlook,
    table: Table,
    ordering: Ordering,
    random: Pcg64Mcg,
    /// How often each position is known to have stood in this game.
    stood: HashMap<u64, u32>,
    /// How many moves in a row it has chosen in the present turn.
    moves_this_turn: u32,
}

/// What a search has found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Thought {
    pub(crate) mv: Move,
    /// For the player to move.
    pub(crate) score: Score,
    /// In turns.
    pub(crate) depth: u32,
    pub(crate) nodes: u64,
    /// The play that it expects, beginning with `mv`.
    pub(crate) line: Vec<Move>,
}

impl Opponent {
    pub(crate) fn new(machine: &Machine, seed: u64) -> Self {
        Self {
            clock: real_time,
            outlook: Outlook::of(machine),
            table: Table::default(),
            ordering: Ordering::default(),
            random: Pcg64Mcg::seed_from_u64(seed),
            stood: HashMap::new(),
            moves_this_turn: 0,
        }
    }

    /// Chooses a move, unless the game is over. `on_depth` hears of each finished depth, and
    /// setting `stop` ends the search at once with the best move so far.
    pub(crate) fn think(
        &mut self,
        machine: &Machine,
        position: &Position,
        limits: &Limits,
        stop: &AtomicBool,
        on_depth: &mut dyn FnMut(&Thought),
    ) -> Option<Thought> {
        with_engine!(machine, |engine| {
            root::think(self, engine, &machine.rules, position, limits, stop, on_depth)
        })
    }

    /// As `think`, with nobody to listen or to interrupt.
    pub(crate) fn choose(
        &mut self,
        machine: &Machine,
        position: &Position,
        limits: &Limits,
    ) -> Option<Thought> {
        self.think(machine, position, limits, &AtomicBool::new(false), &mut |_| {})
    }

    /// Tells it the positions that have stood in this game, in place of those it remembers. One
    /// that has played the whole game knows them already.
    pub(crate) fn recall<'a>(
        &mut self,
        machine: &Machine,
        positions: impl IntoIterator<Item = &'a Position>,
    ) {
        self.stood.clear();
        for position in positions {
            let key = with_engine!(machine, |engine| engine.standing_key(&engine.pack(position).0));
            *self.stood.entry(key).or_default() += 1;
        }
    }
}

//! Seeded self-play, to estimate how fair a game is.
//!
//! Each game draws its randomness from its own number and the seed, and no player reads the clock,
//! so the figures are the same on any number of threads.

pub(crate) mod referee;
mod statistics;
#[cfg(test)]
mod tests;

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use rayon::prelude::*;

pub(crate) use statistics::{Share, Tally, Verdict};

use super::opponent::{Limits, Opponent};
use crate::machine::{Machine, Position};
use crate::rules::Side;
use referee::Played;

/// Enough to take any quiet move in the opening, and too little to give a piece away.
const OPENING: Limits = Limits { depth: 2, nodes: 2_000, error: 45, ..Limits::NONE };

#[derive(Clone, Copy, Debug)]
pub(crate) struct Trial {
    pub(crate) games: u32,
    /// How both players play; `None` for uniformly random moves.
    pub(crate) limits: Option<Limits>,
    pub(crate) seed: u64,
    /// For this many turns the players choose loosely, so that the games differ.
    pub(crate) opening: u32,
    /// A game this long is left unfinished.
    pub(crate) max_turns: u32,
}

impl Trial {
    /// Plays the games on all cores, calling `on_game` as each one ends.
    pub(crate) fn run(
        &self,
        machine: &Machine,
        start: &Position,
        on_game: &(dyn Fn() + Sync),
    ) -> Tally {
        let games = (0..self.games).into_par_iter().with_max_len(1).map(|number| {
            let played = self.play(machine, start, number);
            on_game();
            played
        });
        Tally::of(&games.collect::<Vec<_>>())
    }

    fn play(&self, machine: &Machine, start: &Position, number: u32) -> Played {
        let mut random = Pcg64::seed_from_u64(self.seed);
        random.advance(u128::from(number) * 0x9e37_79b9_7f4a_7c15_f39c_c061);
        let mut players = Side::BOTH.map(|_| Opponent::new(machine, random.next_u64()));
        referee::play(machine, start, self.max_turns, &mut |position, moves, turns| {
            let limits =
                self.limits.map(|limits| if turns < self.opening { OPENING } else { limits });
            let player = &mut players[position.side().index()];
            let thought = limits.and_then(|limits| player.choose(machine, position, &limits));
            let chosen =
                thought.map(|thought| thought.mv).or_else(|| moves.choose(&mut random).copied());
            chosen.expect("a game that goes on has a move")
        })
    }
}

//! The players of a match. They think by their thread's processor time, so a busy machine is fair.

use std::time::Duration;

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64Mcg;

use super::uct;
use crate::analysis::balance::referee;
use crate::analysis::opponent::{Limits, Opponent};
use crate::machine::{Machine, Move, Position, with_engine};

const PACE_POSITIONS: usize = 25;

#[derive(Clone, Copy, Debug)]
pub(super) enum Style {
    Random,
    Search(Limits),
    Uct(Duration),
}

pub(super) struct Player {
    style: Style,
    opponent: Opponent,
    random: Pcg64Mcg,
    /// Nodes searched, or moves simulated.
    work: u64,
}

impl Player {
    pub(super) fn new(machine: &Machine, style: Style, seed: u64) -> Self {
        let mut opponent = Opponent::new(machine, seed);
        opponent.clock = thread_time;
        Self { style, opponent, random: Pcg64Mcg::seed_from_u64(seed), work: 0 }
    }

    pub(super) fn choose(
        &mut self,
        machine: &Machine,
        position: &Position,
        moves: &[Move],
    ) -> Move {
        let (mv, work) = match self.style {
            Style::Random => (*moves.choose(&mut self.random).expect("the game goes on"), 1),
            Style::Search(limits) => {
                let thought = self.opponent.choose(machine, position, &limits);
                thought.map(|thought| (thought.mv, thought.nodes)).expect("the game goes on")
            }
            Style::Uct(time) => {
                with_engine!(machine, |engine| uct::choose(
                    engine,
                    position,
                    &mut self.random,
                    time
                ))
            }
        };
        self.work += work;
        mv
    }
}

pub(super) fn thread_time() -> Duration {
    cpu_time::ThreadTime::now().as_duration()
}

/// The work that `style` does in a second of processor time, over the positions of weak play.
pub(super) fn pace(machine: &Machine, style: Style) -> f64 {
    let mut sample = Vec::new();
    for seed in 0..8 {
        let mut weak = Player::new(machine, Style::Search(Limits::level(2)), seed);
        referee::play(machine, &machine.start(), 80, &mut |position, moves, _| {
            sample.push((position.clone(), moves.to_vec()));
            weak.choose(machine, position, moves)
        });
    }
    let (mut player, start) = (Player::new(machine, style, 0), thread_time());
    for (position, moves) in sample.iter().step_by(sample.len().div_ceil(PACE_POSITIONS)) {
        player.choose(machine, position, moves);
    }
    player.work as f64 / (thread_time() - start).as_secs_f64()
}

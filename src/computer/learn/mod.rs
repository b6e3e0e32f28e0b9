//! Learns a game by self-play, from its rules alone.
//!
//! Learning goes in rounds. In each, a fixed number of actors play with a frozen copy of the
//! network, while one more task trains it on the games of the round before. No task sees another's
//! work until the round is over, so the result is the same on any number of threads. Rounds are
//! measured in the engine's units of work, not in time, so it is the same on any machine too.

mod self_play;
mod starts;
mod trial;

use std::collections::VecDeque;
use std::sync::Arc;

use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;
use rayon::prelude::*;

pub(super) use trial::Trial;

use super::cursor::Cursor;
use super::heuristic::Heuristic;
use super::network::{Architecture, Network, Optimizer};
use super::{below, cursor};
use crate::machine::Machine;
use crate::sort::Order;
use self_play::{Actor, Batch, Round};
use starts::Starts;

/// The work of learning a game of 2^23 arrangements or more.
const FULL_WORK: u64 = 500_000_000;
const ACTORS: u64 = 16;
const ROUNDS: u64 = 1_000;
/// However long the study, a round is short enough to be waited for when it is cancelled.
const MAX_QUOTA: u64 = 100_000;
const MAX_EPISODE_WORK: u64 = 2_000_000;
/// The survey of starting positions takes one part in this many of the work.
const SURVEY_SHARE: u64 = 32;
/// A game whose plies cost more than this each is not worth going on with.
const MAX_PLY_WORK: u64 = 200_000;
/// The learning rate falls in a straight line to a twentieth of this.
const FIRST_RATE: f32 = 10.0;
/// With each new sample, so many older ones are learned from again, out of this many batches.
const REPLAYS: usize = 2;
const REPLAY_BATCHES: usize = 512;
/// The mean length of the games follows about so many of the latest.
const LENGTH_MEMORY: f32 = 200.0;
const SEED: u64 = 0;

/// The work of a game's standard study: less for a small game, and more for a very large one.
pub(super) fn standard_work(machine: &Machine) -> u64 {
    let rules = &machine.rules;
    let (mut free, mut arrangements) = (rules.board.size() as i32, 1.0_f64);
    let mut totals = machine.core.features.totals.clone();
    totals.order();
    let grows = machine.core.features.conserved.contains(&false);
    for total in totals {
        let placed = if grows { free / 3 } else { total.min(free / 2) };
        for index in 0..placed {
            arrangements = arrangements * f64::from(free - index) / f64::from(index + 1);
        }
        free -= placed;
    }
    let counters = rules.counters.iter().map(|it| (it.high.abs_diff(it.low) | 1).ilog2() + 1);
    let marks = rules.marks.iter().filter(|mark| !mark.each_turn).count() * rules.board.size() / 2;
    match (arrangements as u128 | 1).ilog2() + counters.sum::<u32>() + marks as u32 {
        ..11 => FULL_WORK / 256,
        11..15 => FULL_WORK / 32,
        15..19 => FULL_WORK / 8,
        19..23 => FULL_WORK / 3,
        23..46 => FULL_WORK,
        46.. => 2 * FULL_WORK,
    }
}

/// Whether a study can see only a little of the game.
pub(super) fn is_very_large(machine: &Machine) -> bool {
    standard_work(machine) > FULL_WORK
}

/// A study in progress.
pub(super) struct Trainer {
    optimizer: Optimizer,
    actors: Vec<Actor>,
    starts: Starts,
    /// The games of the last round, not yet learned from.
    pending: Vec<Batch>,
    /// Those of the rounds before, oldest first.
    memory: VecDeque<Batch>,
    random: Pcg64Mcg,
    is_affordable: bool,
    /// In plies, of the games from the opening.
    mean_length: f32,
    pub(super) work: u64,
    pub(super) budget: u64,
    pub(super) plies: u64,
}

impl Trainer {
    /// Begins a study of `budget` work, from nothing or from a network that has seen so many plies.
    pub(super) fn new(
        machine: &Machine,
        heuristic: &Heuristic,
        earlier: Option<(&Network, u64)>,
        budget: u64,
    ) -> Self {
        let mut random = Pcg64Mcg::seed_from_u64(earlier.map_or(SEED, |(_, plies)| plies));
        let network = match earlier {
            Some((network, _)) => network.clone(),
            None => Network::random(Arc::new(Architecture::of(machine)), &mut random),
        };
        let mut cursor = cursor::at(machine, heuristic, &machine.start());
        let is_affordable = is_affordable(&mut *cursor);
        let survey = if is_affordable { budget.min(FULL_WORK) / SURVEY_SHARE } else { 0 };
        let starts = Starts::survey(machine, &mut *cursor, &heuristic.aims(), survey, &mut random);
        Self {
            optimizer: Optimizer::new(network),
            actors: (0..ACTORS).map(|_| Actor::new(&mut random)).collect(),
            starts,
            pending: Vec::new(),
            memory: VecDeque::new(),
            random,
            is_affordable,
            mean_length: 100.0,
            work: 0,
            budget,
            plies: 0,
        }
    }

    pub(super) fn network(&self) -> &Network {
        &self.optimizer.network
    }

    pub(super) fn is_finished(&self) -> bool {
        self.work >= self.budget || self.is_too_costly()
    }

    /// Whether the game's moves cost too much for anything to be learned.
    pub(super) fn is_too_costly(&self) -> bool {
        !self.is_affordable || self.work > (self.plies + 100) * MAX_PLY_WORK
    }

    pub(super) fn work_per_ply(&self) -> u64 {
        self.work / self.plies.max(1)
    }

    /// Plays and learns for one round, on the present thread pool if `parallel`.
    pub(super) fn round(&mut self, machine: &Machine, heuristic: &Heuristic, parallel: bool) {
        let quota = (self.budget / (ROUNDS * ACTORS)).clamp(1, MAX_QUOTA);
        let rate = FIRST_RATE * (1.0 - 0.95 * self.work as f32 / self.budget as f32);
        let round = Round { quota, limit: MAX_EPISODE_WORK, discount: discount(self.mean_length) };
        let frozen = self.optimizer.network.clone();
        let Self { optimizer, actors, starts, pending, memory, random, .. } = self;
        let act = |actor: &mut Actor| {
            let mut cursor = cursor::at(machine, heuristic, &starts.opening);
            actor.play(&mut *cursor, &frozen, starts, round)
        };
        let mut train = || train(optimizer, pending, memory, rate, random);
        let (training, batches): (_, Vec<_>) = if parallel {
            rayon::join(train, || actors.par_iter_mut().with_max_len(1).map(act).collect())
        } else {
            (train(), actors.iter_mut().map(act).collect())
        };
        self.work += training;
        let learned = std::mem::replace(&mut self.pending, batches);
        self.memory.extend(learned.into_iter().filter(|batch| !batch.samples.is_empty()));
        self.memory.drain(..self.memory.len().saturating_sub(REPLAY_BATCHES));
        for batch in &mut self.pending {
            self.work += batch.work;
            for &length in &batch.lengths {
                self.mean_length += (length as f32 - self.mean_length) / LENGTH_MEMORY;
            }
            self.plies += batch.samples.len() as u64;
            for position in batch.positions.drain(..) {
                self.starts.add_position(position, &mut self.random);
            }
            for position in batch.played.drain(..) {
                self.starts.add_played(position, &mut self.random);
            }
            for (side, position) in batch.leads.drain(..) {
                self.starts.add_lead(side, position, &mut self.random);
            }
            for (outcome, position) in batch.wins.drain(..) {
                self.starts.add_win(outcome, position, &mut self.random);
            }
        }
    }
}

/// A steep discount teaches the quickest way to a win, but in a long game it hides what a piece is worth.
fn discount(mean_length: f32) -> f32 {
    1.0 - (80.0 / (mean_length * mean_length)).clamp(0.008, 0.025)
}

/// Whether a ply of self-play at the cursor is within `MAX_PLY_WORK`.
fn is_affordable(cursor: &mut dyn Cursor) -> bool {
    let mut moves = Vec::new();
    cursor.limit_work(MAX_PLY_WORK);
    let _ = cursor.moves(&mut moves);
    for mv in moves {
        cursor.play(mv);
        let _ = cursor.heuristic();
        cursor.undo();
    }
    !cursor.is_exhausted()
}

/// Learns from every new sample and some old ones, in a random order, and returns the work done.
fn train(
    optimizer: &mut Optimizer,
    batches: &[Batch],
    memory: &VecDeque<Batch>,
    rate: f32,
    random: &mut Pcg64Mcg,
) -> u64 {
    let words = optimizer.network.architecture.encoding.words();
    let samples =
        batches.iter().flat_map(|batch| batch.samples.iter().zip(batch.inputs.chunks(words)));
    let mut samples: Vec<_> = samples.collect();
    for _ in 0..if memory.is_empty() { 0 } else { REPLAYS * samples.len() } {
        let batch = &memory[below(memory.len(), random)];
        let index = below(batch.samples.len(), random);
        samples.push((&batch.samples[index], &batch.inputs[index * words..][..words]));
    }
    // They lie all over memory, and fetching them together takes less time than one by one.
    let mut shuffled = Batch::default();
    shuffled.inputs.reserve(samples.len() * words);
    while !samples.is_empty() {
        let (sample, input) = samples.swap_remove(below(samples.len(), random));
        shuffled.samples.push(*sample);
        shuffled.inputs.extend_from_slice(input);
    }
    let mut work = 0;
    for (sample, input) in shuffled.samples.iter().zip(shuffled.inputs.chunks(words)) {
        work += optimizer.step(input, sample.side, sample.target, rate);
    }
    optimizer.publish();
    work
}

//! Games of uniformly random moves, picked by counting.

use std::hint::select_unpredictable;

use rand::Rng;
use rand_pcg::Pcg64Mcg;

use super::Engine;
use super::cpu::{Cpu, on_cpu};
use super::generate::Move;
use super::geometry::NOWHERE;
use super::program::{END, Stuck};
use super::quick::Options;
use super::shape::{Shape, Words};
use super::state::{State, Trail};
use crate::machine::position::Outcome;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Playout {
    pub(crate) moves: u32,
    /// `None` if the game was cut short.
    pub(crate) outcome: Option<Outcome>,
}

/// A number below `bound`, by multiplication: the bias is under `bound` in 2^32.
#[inline(always)]
fn below(bound: u32, random: &mut Pcg64Mcg) -> u32 {
    ((u64::from(random.next_u32()) * u64::from(bound)) >> 32) as u32
}

/// The word that holds the `n`th set bit of `words`, and that bit's place in it.
#[inline(always)]
fn nth_among(cpu: impl Cpu, words: impl Iterator<Item = u64>, n: u32) -> (usize, usize) {
    let (mut index, mut word, mut skipped, mut before) = (0, 0, 0, 0);
    for (at, bits) in words.enumerate() {
        index = select_unpredictable(n >= before, at, index);
        word = select_unpredictable(n >= before, bits, word);
        skipped = select_unpredictable(n >= before, before, skipped);
        before += bits.count_ones();
    }
    (index, cpu.nth_one(word, n - skipped) as usize)
}

impl<S: Shape> Engine<S> {
    /// Plays random moves on `state` until the game ends or `limit` have been played.
    pub(crate) fn playout(
        &self,
        state: &mut State<S>,
        trail: &mut Trail,
        random: &mut Pcg64Mcg,
        limit: u32,
    ) -> Playout {
        let mut playout = on_cpu!(self, |cpu| self.play_randomly(cpu, state, trail, random, limit));
        trail.meter.charge(2 * playout.moves as usize);
        if playout.outcome.is_none() {
            self.settle(state, trail);
            playout.outcome = self.count(state, trail).err();
        }
        playout
    }

    #[inline(always)]
    fn play_randomly(
        &self,
        cpu: impl Cpu,
        state: &mut State<S>,
        trail: &mut Trail,
        seed: &mut Pcg64Mcg,
        limit: u32,
    ) -> Playout {
        let mut random = seed.clone();
        let mut moves = 0;
        let outcome = loop {
            if moves == limit {
                break None;
            }
            match self.play_one(cpu, state, trail, &mut random) {
                Ok(moved) => moves += u32::from(moved),
                Err(outcome) => break Some(outcome),
            }
        };
        *seed = random;
        Playout { moves, outcome }
    }

    /// Plays a random move, or else closes a turn that has run out of them and returns `false`.
    /// Closing a turn only here spares generating its moves twice.
    #[inline(always)]
    fn play_one(
        &self,
        cpu: impl Cpu,
        state: &mut State<S>,
        trail: &mut Trail,
        random: &mut Pcg64Mcg,
    ) -> Result<bool, Outcome> {
        let node = self.node(state);
        match self.options(node, state) {
            Options::Walk(walk, rays) if !rays.is_empty() => {
                self.first_ending(&node.endings, state, trail)?;
                let count = rays.count();
                let n = below(count + u32::from(walk.done().is_some()), random);
                if n < count {
                    self.walk(node, walk, rays.nth(cpu, n), state, trail);
                } else {
                    self.advance(node, END, NOWHERE, state, trail);
                }
                return Ok(true);
            }
            Options::Place(placing, points) if !points.is_zero() => {
                self.first_ending(&node.endings, state, trail)?;
                let n = below(points.ones(), random);
                let (word, bit) = nth_among(cpu, points.as_ref().iter().copied(), n);
                self.place(node, placing, 64 * word + bit, state, trail);
                return Ok(true);
            }
            Options::General if self.gather(node, state, trail) => {
                self.first_ending(&node.endings, state, trail)?;
                let words = || trail.bundles.iter().map(|bundle| bundle.bits);
                let n = below(words().map(u64::count_ones).sum(), random);
                let (bundle, bit) = nth_among(cpu, words(), n);
                self.apply(node, state, trail.bundles[bundle].at(bit), trail);
                return Ok(true);
            }
            _ => {}
        }
        if matches!(node.stuck, Stuck::Stops) {
            self.advance(node, END, NOWHERE, state, trail);
            return Ok(false);
        }
        self.when_blocked(node, state, trail)?;
        self.apply(node, state, Move::FORCED_PASS, trail);
        Ok(true)
    }
}

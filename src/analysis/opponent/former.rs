//! The entry points that play, balance and the benchmarks use until they move to `Computer`.

use std::sync::atomic::AtomicBool;

use super::{Heuristic, Limits, Query};
use crate::host::Job;
use crate::machine::{Machine, Move, Position};

pub(crate) struct Opponent {
    heuristic: Heuristic,
    seed: u64,
    earlier: Vec<Position>,
}

pub(crate) struct Thought {
    pub(crate) mv: Move,
    pub(crate) nodes: u64,
}

impl Opponent {
    pub(crate) fn new(machine: &Machine, seed: u64) -> Self {
        Self { heuristic: Heuristic::of(machine), seed, earlier: Vec::new() }
    }

    pub(crate) fn think(
        &mut self,
        machine: &Machine,
        position: &Position,
        limits: &Limits,
        stop: &AtomicBool,
        _: &mut dyn FnMut(&Thought),
    ) -> Option<Thought> {
        let query = Query {
            machine,
            heuristic: &self.heuristic,
            evaluator: Default::default(),
            table: None,
            position,
            recent: self.earlier[self.earlier.len().saturating_sub(256)..].iter().collect(),
            limits: *limits,
            seed: self.seed.rotate_left(32) ^ self.earlier.len() as u64,
        };
        let job = Job::new();
        let result = query.best(&job, &mut |_| {
            if stop.load(std::sync::atomic::Ordering::Relaxed) {
                job.cancel();
            }
        })?;
        self.earlier.extend([position.clone(), machine.after(position, result.line[0])]);
        Some(Thought { mv: result.line[0], nodes: result.nodes })
    }

    pub(crate) fn choose(
        &mut self,
        machine: &Machine,
        position: &Position,
        limits: &Limits,
    ) -> Option<Thought> {
        self.think(machine, position, limits, &AtomicBool::new(false), &mut |_| {})
    }

    pub(crate) fn recall<'a>(
        &mut self,
        _: &Machine,
        positions: impl IntoIterator<Item = &'a Position>,
    ) {
        self.earlier = positions.into_iter().cloned().collect();
    }
}

//! What a line of play needs beside its state.

use std::cell::Cell;

use super::batch::Batches;
use super::lookahead::Lookahead;
use super::meter::Meter;
use super::repetition::Repetitions;
use super::shape::Shape;
use crate::board::PointSet;
use crate::machine::history::History;

/// What an expression may use beside the state.
#[derive(Clone, Debug)]
pub(super) struct Context {
    pub(super) repetitions: Repetitions,
    pub(super) meter: Meter,
    /// Rules cannot recurse, so each local has one cell to itself.
    pub(super) locals: Vec<Cell<PointSet>>,
    /// The latest flood: its seeds, what it went through, and what it reached.
    pub(super) flood: Cell<[PointSet; 3]>,
    /// The hash of the latest state whose turn was too large for `must-end` and `most` to judge.
    pub(super) unjudged: Option<u64>,
}

impl Context {
    /// Allocates only for locals.
    pub(super) fn new(history: History, locals: usize) -> Self {
        let locals = vec![Cell::default(); locals];
        Self {
            repetitions: Repetitions::after(history),
            meter: Meter::unlimited(),
            locals,
            flood: Cell::default(),
            unjudged: None,
        }
    }
}

/// The positions that `repeated` remembers, the count of work, and room for working out moves, so
/// that play allocates nothing.
#[derive(Clone, Debug)]
pub(crate) struct Workspace<S: Shape> {
    pub(super) context: Context,
    pub(super) batches: Batches<S>,
    pub(super) lookahead: Lookahead<S>,
}

impl<S: Shape> Workspace<S> {
    pub(super) fn new(history: History, locals: usize) -> Self {
        let context = Context::new(history, locals);
        Self { context, batches: Batches::default(), lookahead: Lookahead::new() }
    }

    /// A mark to `rewind` to when a move is taken back.
    #[inline]
    pub(crate) fn depth(&self) -> usize {
        self.context.repetitions.len()
    }

    #[inline]
    pub(crate) fn rewind(&mut self, depth: usize) {
        self.context.repetitions.truncate(depth);
    }

    /// The units of work spent so far. A unit takes 5 to 10 nanoseconds.
    #[inline]
    pub(crate) fn work(&self) -> u64 {
        self.context.meter.spent()
    }

    /// Allows so many more units of work.
    pub(crate) fn limit_work(&mut self, units: u64) {
        self.context.meter.allow(units);
    }

    /// Whether the limit has been passed. From then on the engine cuts all costly work short, and its
    /// answers are safe to act on but meaningless.
    #[inline]
    pub(crate) fn exhausted(&self) -> bool {
        self.context.meter.exhausted()
    }

    /// From now on, `must-end` and `most` bar no move.
    pub(crate) fn waive_whole_turn_rules(&mut self) {
        self.lookahead.is_off = true;
    }
}

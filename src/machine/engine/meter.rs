//! A deterministic measure of work, on which long jobs can stop.

use std::cell::Cell;

/// Counts units of work, each some nanoseconds' worth: one generation of moves, one part of an
/// expression, one move tried. The count is the same on every processor.
#[derive(Clone, Debug)]
pub(super) struct Meter {
    spent: Cell<u64>,
    limit: u64,
}

impl Meter {
    pub(super) fn unlimited() -> Self {
        Self { spent: Cell::new(0), limit: u64::MAX }
    }

    #[inline]
    pub(super) fn charge(&self, units: usize) {
        self.spent.set(self.spent.get() + units as u64);
    }

    #[inline]
    pub(super) fn spent(&self) -> u64 {
        self.spent.get()
    }

    pub(super) fn allow(&mut self, units: u64) {
        self.limit = self.spent().saturating_add(units);
    }

    #[inline]
    pub(super) fn exhausted(&self) -> bool {
        self.spent() > self.limit
    }
}

//! Ends a search at its limits, however much a single node costs.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use crate::computer::Limits;
use crate::computer::cursor::Cursor;
use crate::host::Job;

/// About 0.1 ms.
const WORK_BETWEEN_CHECKS: u64 = 16_000;
/// More than the engine does in that time, so that this limit only cuts a call that runs late.
const WORK_PER_MICROSECOND: u128 = 250;

#[derive(Clone)]
pub(super) struct Budget<'a> {
    job: &'a Job,
    limits: Limits,
    deadline: Option<Duration>,
    /// Set when the search that this one helps is over.
    pub(super) recall: Option<&'a AtomicBool>,
    next_check: u64,
    pub(super) nodes: u64,
    /// Once set, every value that the search returns is meaningless.
    pub(super) is_spent: bool,
}

impl<'a> Budget<'a> {
    pub(super) fn start(job: &'a Job, limits: Limits) -> Self {
        let deadline = limits.time.and_then(|time| job.now().checked_add(time));
        Self { job, limits, deadline, recall: None, next_check: 0, nodes: 0, is_spent: false }
    }

    /// Limits the engine, whose answers must from now on be followed by a call of `count_node`.
    pub(super) fn arm(&mut self, cursor: &mut dyn Cursor, work: u64) {
        let time = self.deadline.map(|deadline| deadline.saturating_sub(self.job.now()));
        let in_time = time.map_or(u128::MAX, |time| time.as_micros() * WORK_PER_MICROSECOND);
        let left = in_time.min(self.limits.work.0.saturating_sub(work).into()) as u64;
        // An engine that reaches its limit has then always passed the next check.
        cursor.limit_work(left.saturating_add(2 * WORK_BETWEEN_CHECKS));
        self.next_check = work + WORK_BETWEEN_CHECKS.min(left.max(1_000));
        self.is_spent |= left == 0 && self.nodes > 0;
    }

    /// Counts a node that has been searched. `work` is the total so far.
    #[inline]
    pub(super) fn count_node(&mut self, cursor: &mut dyn Cursor, work: u64) {
        self.nodes += 1;
        self.is_spent |= self.nodes > self.limits.nodes;
        if work >= self.next_check && !self.is_spent {
            self.check(cursor, work);
        }
    }

    #[cold]
    fn check(&mut self, cursor: &mut dyn Cursor, work: u64) {
        self.is_spent = cursor.is_exhausted()
            || self.job.is_cancelled()
            || self.recall.is_some_and(|recall| recall.load(Relaxed));
        self.arm(cursor, work);
    }
}

//! Effort that is counted and not timed, so that a budget gives one result on every machine.

use std::ops::{Add, AddAssign, Div, Mul};
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// An amount of the engine's units. Its arithmetic saturates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Work(pub(crate) u64);

impl Work {
    pub(crate) const MAX: Self = Self(u64::MAX);
    /// What one ordinary core does in a second.
    pub(crate) const SECOND: Self = Self(100_000_000);
    /// What searching a position usually takes.
    pub(crate) const NODE: Self = Self(25);

    /// Roughly how long it takes on one core.
    pub(crate) fn time(self) -> Duration {
        Duration::from_secs_f64(self.0 as f64 / Self::SECOND.0 as f64)
    }
}

impl Add for Work {
    type Output = Self;

    fn add(self, more: Self) -> Self {
        Self(self.0.saturating_add(more.0))
    }
}

impl AddAssign for Work {
    fn add_assign(&mut self, more: Self) {
        *self = *self + more;
    }
}

impl Mul<u64> for Work {
    type Output = Self;

    fn mul(self, times: u64) -> Self {
        Self(self.0.saturating_mul(times))
    }
}

impl Div<u64> for Work {
    type Output = Self;

    fn div(self, parts: u64) -> Self {
        Self(self.0 / parts)
    }
}

//! The values that a number may take.

use crate::rules::Comparison;

/// Stands for any number that has no known bound.
pub(in crate::inspect) const UNBOUNDED: i64 = 1 << 40;

/// `low`, `low + stride` and so on, up to `high`. A single value has the stride 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::inspect) struct Range {
    pub(in crate::inspect) low: i64,
    pub(in crate::inspect) high: i64,
    pub(in crate::inspect) stride: i64,
}

pub(super) fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

impl Range {
    pub(super) fn exactly(value: i64) -> Self {
        Self { low: value, high: value, stride: 0 }
    }

    pub(super) fn between(low: i64, high: i64) -> Self {
        Self::stepping(low, high, 1)
    }

    pub(super) fn stepping(low: i64, high: i64, stride: i64) -> Self {
        if stride == 0 || high - low < stride {
            return Self::exactly(low);
        }
        Self { low, high: high - (high - low) % stride, stride }
    }

    pub(super) fn plus(self, other: Self) -> Self {
        Self::stepping(self.low + other.low, self.high + other.high, gcd(self.stride, other.stride))
    }

    pub(super) fn minus(self, other: Self) -> Self {
        self.plus(Self { low: -other.high, high: -other.low, ..other })
    }

    pub(in crate::inspect) fn values(self) -> impl Iterator<Item = i64> {
        (self.low..=self.high).step_by(self.stride.max(1) as usize)
    }

    /// Whether the comparison comes out the same for all values, and if so how.
    pub(super) fn compare(self, comparison: Comparison, other: Self) -> Option<bool> {
        let Self { low, high, stride } = self.minus(other);
        let zero = low <= 0 && high >= 0 && low % stride.max(1) == 0;
        let signs = [(-1, low < 0), (0, zero), (1, high > 0)];
        let mut results =
            signs.iter().filter(|sign| sign.1).map(|sign| comparison.holds(sign.0, 0));
        let first = results.next()?;
        results.all(|result| result == first).then_some(first)
    }
}

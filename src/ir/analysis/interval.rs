//! Strided intervals: the values that a number may take.

/// `low`, `low + stride` and so on, up to `high`. A single value has the stride 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Interval {
    pub(crate) low: i64,
    pub(crate) high: i64,
    pub(crate) stride: i64,
}

pub(super) fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

impl Interval {
    /// Lies past any value that play can give.
    pub(crate) const UNBOUNDED: i64 = 1 << 40;
    /// Any count.
    pub(crate) const NATURAL: Self = Self { low: 0, high: Self::UNBOUNDED, stride: 1 };

    pub(crate) fn exactly(value: i64) -> Self {
        Self { low: value, high: value, stride: 0 }
    }

    pub(crate) fn between(low: i64, high: i64) -> Self {
        Self::stepping(low, high, 1)
    }

    pub(super) fn stepping(low: i64, high: i64, stride: i64) -> Self {
        if stride == 0 || high - low < stride {
            return Self::exactly(low);
        }
        Self { low, high: high - (high - low) % stride, stride }
    }

    /// Its value, if it has only one.
    pub(crate) fn value(self) -> Option<i64> {
        (self.stride == 0).then_some(self.low)
    }

    pub(crate) fn values(self) -> impl Iterator<Item = i64> {
        (self.low..=self.high).step_by(self.stride.clamp(1, i32::MAX.into()) as usize)
    }

    pub(crate) fn contains(self, value: i64) -> bool {
        (self.low..=self.high).contains(&value) && (value - self.low) % self.stride.max(1) == 0
    }

    pub(super) fn plus(self, other: Self) -> Self {
        Self::stepping(self.low + other.low, self.high + other.high, gcd(self.stride, other.stride))
    }

    pub(super) fn minus(self, other: Self) -> Self {
        self.plus(Self { low: -other.high, high: -other.low, ..other })
    }

    pub(super) fn times(self, other: Self) -> Self {
        let products = |end: i64| [other.low, other.high].map(|by| end.saturating_mul(by));
        let ([a, b], [c, d]) = (products(self.low), products(self.high));
        let (low, high) = (a.min(b).min(c).min(d), a.max(b).max(c).max(d));
        let limit = Self::UNBOUNDED;
        if low < -limit || high > limit {
            return Self::between(low.clamp(-limit, limit), high.clamp(-limit, limit));
        }
        let stride = match (self.value(), other.value()) {
            (Some(by), _) => other.stride * by.abs(),
            (_, Some(by)) => self.stride * by.abs(),
            (None, None) => 1,
        };
        Self::stepping(low, high, stride)
    }
}

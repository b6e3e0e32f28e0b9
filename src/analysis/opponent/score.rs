//! The scale on which positions are scored.

use std::fmt;

/// The value of a game that is already won. A win `n` moves away is worth `n` less.
pub(super) const WON: i32 = 30_000;
/// Values this large are proven wins; estimates stay well below.
pub(super) const PROVEN: i32 = WON - 1_000;
pub(super) const MAX_ESTIMATE: i32 = 20_000;
pub(super) const INFINITE: i32 = WON + 1;

pub(super) fn is_proven(value: i32) -> bool {
    value.abs() >= PROVEN
}

/// How a position looks to the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Score {
    /// One of the commonest kind of piece is worth about 100.
    Estimate(i32),
    /// A forced win within this many moves, counting both players'.
    Win(u32),
    Loss(u32),
}

impl Score {
    pub(super) fn of(value: i32) -> Self {
        match value {
            PROVEN.. => Self::Win(WON.abs_diff(value)),
            _ if is_proven(value) => Self::Loss(WON.abs_diff(-value)),
            _ => Self::Estimate(value),
        }
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Estimate(value) => write!(f, "{:+.2}", f64::from(value) / 100.0),
            Self::Win(moves) => write!(f, "wins in {moves}"),
            Self::Loss(moves) => write!(f, "loses in {moves}"),
        }
    }
}

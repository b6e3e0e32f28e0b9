//! The scale on which positions are scored.

use std::cmp::Ordering;
use std::fmt;
use std::ops::Neg;

use super::network::logistic;
use crate::rules::Side;
use crate::solve::retrograde::Value;

/// The value of a game that is already won. A win `n` plies away is worth `n` less.
pub(super) const WON: i32 = 30_000;
/// Values this large are proven wins; estimates stay well below.
pub(super) const PROVEN: i32 = WON - 1_000;
/// A win in a solution table that the search cannot take as a proof.
pub(super) const TABLE_WIN: i32 = 25_000;
pub(super) const MAX_ESTIMATE: i32 = 20_000;
/// An estimate this large stands for a win that is expected, but not proved.
const LIKELY_WIN: i32 = MAX_ESTIMATE - 1_000;
pub(super) const INFINITE: i32 = WON + 1;
/// The estimate at which the odds of winning are e to 1.
pub(super) const LOGIT: i32 = 200;

#[inline]
pub(super) fn is_proven(value: i32) -> bool {
    value.abs() >= PROVEN
}

/// How good a move or a position is for the player to move. Better scores compare greater.
///
/// Every case but `Estimate` is a proof, and holds under the game's repetition rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Score {
    /// 0 is as good as a draw, and 100 is about one of the commonest kind of piece.
    Estimate(i32),
    /// A forced win in at most this many plies, which count both players' moves. A solution table
    /// may know the winner and not the distance.
    Win(Option<u32>),
    /// A forced loss in at most this many plies.
    Loss(Option<u32>),
    /// A draw under perfect play.
    Draw,
}

impl Score {
    pub(super) fn of(value: i32) -> Self {
        match value {
            PROVEN.. => Self::Win(Some(WON.abs_diff(value))),
            _ if is_proven(value) => Self::Loss(Some(WON.abs_diff(-value))),
            _ => Self::Estimate(value.clamp(-MAX_ESTIMATE, MAX_ESTIMATE)),
        }
    }

    /// What `value` is worth to `side`.
    pub(crate) fn of_value(value: Value, side: Side) -> Self {
        match value.winner {
            Some(winner) if winner == side => Self::Win(value.plies),
            Some(_) => Self::Loss(value.plies),
            None => Self::Draw,
        }
    }

    /// Undoes `of_value`, unless it is an estimate.
    pub(crate) fn to_value(self, side: Side) -> Option<Value> {
        match self {
            Self::Win(plies) => Some(Value { winner: Some(side), plies }),
            Self::Loss(plies) => Some(Value { winner: Some(side.other()), plies }),
            Self::Draw => Some(Value { winner: None, plies: None }),
            Self::Estimate(_) => None,
        }
    }

    /// The estimate for a result that a repetition rule could overturn.
    pub(crate) fn unproved(self) -> Self {
        match self {
            Self::Win(plies) => {
                let delay = plies.unwrap_or(u32::MAX).min(MAX_ESTIMATE.abs_diff(LIKELY_WIN));
                Self::Estimate(MAX_ESTIMATE - delay as i32)
            }
            Self::Loss(plies) => -Self::Win(plies).unproved(),
            Self::Estimate(_) | Self::Draw => Self::Estimate(self.value()),
        }
    }

    /// Whether it is an estimate that expects no certain result.
    pub(crate) fn is_open(self) -> bool {
        matches!(self, Self::Estimate(value) if value.unsigned_abs() < LIKELY_WIN as u32)
    }

    /// As it displays, but without "at most" if the caller knows that the length `is_exact`.
    pub(crate) fn words(self, is_exact: bool) -> String {
        let ending = |verb: &str, plies| match plies {
            Some(1) => format!("{verb} in 1 ply"),
            Some(plies @ 3..) if !is_exact => format!("{verb} in at most {plies} plies"),
            Some(plies) => format!("{verb} in {plies} plies"),
            None => verb.to_owned(),
        };
        match self {
            Self::Estimate(value) if self.is_open() => format!("{:+.2}", f64::from(value) / 100.0),
            Self::Estimate(0..) => "should win".to_owned(),
            Self::Estimate(_) => "should lose".to_owned(),
            Self::Win(plies) => ending("wins", plies),
            Self::Loss(plies) => ending("loses", plies),
            Self::Draw => "draws".to_owned(),
        }
    }

    /// One number for every case. Estimates lie within ±20,000, and a win in `n` plies is
    /// 30,000 − `n`, but at least 29,000.
    pub fn value(self) -> i32 {
        match self {
            Self::Estimate(value) => value,
            Self::Win(plies) => WON - plies.unwrap_or(u32::MAX).min(WON.abs_diff(PROVEN)) as i32,
            Self::Loss(plies) => -Self::Win(plies).value(),
            Self::Draw => 0,
        }
    }

    /// The result to expect, from 0 for a loss through 0.5 to 1 for a win.
    pub fn expectation(self) -> f32 {
        match self {
            Self::Win(_) => 1.0,
            Self::Loss(_) => 0.0,
            Self::Estimate(_) | Self::Draw => logistic(self.value() as f32 / LOGIT as f32),
        }
    }
}

impl Ord for Score {
    fn cmp(&self, other: &Self) -> Ordering {
        let distance = |plies: Option<u32>| plies.map_or(i64::MAX, i64::from);
        let key = |score: &Self| match *score {
            Self::Loss(plies) => (0, distance(plies), 0),
            Self::Estimate(value) => (1, value.into(), 0),
            Self::Draw => (1, 0, 1),
            Self::Win(plies) => (2, -distance(plies), 0),
        };
        key(self).cmp(&key(other))
    }
}

impl PartialOrd for Score {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// The same score for the other player.
impl Neg for Score {
    type Output = Self;

    fn neg(self) -> Self {
        match self {
            Self::Estimate(value) => Self::Estimate(value.saturating_neg()),
            Self::Win(plies) => Self::Loss(plies),
            Self::Loss(plies) => Self::Win(plies),
            Self::Draw => Self::Draw,
        }
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.words(false))
    }
}

//! The three-valued evaluator of formulas and sums, in Kleene's logic.

use super::Interval;
use crate::board::{Point, PointSet};
use crate::ir::{Formula, Linear, SetExpr, Status, Term};
use crate::rules::PieceId;

/// Why there is no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Doubt {
    /// It depends on what stands here.
    Point(Point),
    /// Learning more of the board would not help.
    Hopeless,
}

pub(crate) type Known<T> = Result<T, Doubt>;

/// True if one is, whatever the doubts about the others. Otherwise the first doubt is kept.
pub(crate) fn any(parts: impl IntoIterator<Item = Known<bool>>) -> Known<bool> {
    let mut answer = Ok(false);
    for part in parts {
        match part {
            Ok(true) => return part,
            Err(_) if answer.is_ok() => answer = part,
            _ => {}
        }
    }
    answer
}

pub(crate) fn all(parts: impl IntoIterator<Item = Known<bool>>) -> Known<bool> {
    not(any(parts.into_iter().map(not)))
}

pub(crate) fn not(known: Known<bool>) -> Known<bool> {
    known.map(|value| !value)
}

/// Both, without asking the second when the first fails.
pub(crate) fn both(first: Known<bool>, second: impl FnOnce() -> Known<bool>) -> Known<bool> {
    if first == Ok(false) { first } else { all([first, second()]) }
}

/// The values that a number may take and, if there are several, why.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Estimate {
    pub(crate) values: Interval,
    pub(crate) doubt: Doubt,
}

impl From<Interval> for Estimate {
    fn from(values: Interval) -> Self {
        Self { values, doubt: Doubt::Hopeless }
    }
}

impl Estimate {
    fn with(self, other: Self, operation: fn(Interval, Interval) -> Interval) -> Self {
        let doubt = if self.values.value().is_some() { other.doubt } else { self.doubt };
        Self { values: operation(self.values, other.values), doubt }
    }

    /// The answer to a question that some of its values may pass, and some fail.
    pub(super) fn decide(self, may_pass: bool, may_fail: bool) -> Known<bool> {
        if may_pass && may_fail { Err(self.doubt) } else { Ok(may_pass) }
    }
}

/// Knowledge of a position. It answers for the atoms, and gets the rest.
pub(crate) trait Valuation {
    /// Any term but a `Product`.
    fn term(&self, term: &Term) -> Estimate;
    fn is_occupied(&self, set: &SetExpr) -> Known<bool>;
    fn is_covered(&self, set: &SetExpr, family: &[PointSet]) -> Known<bool>;
    fn answer(&self, status: Status) -> Known<bool>;

    /// The pieces on the board and in reserve together, where more is known of them than of each.
    fn left(&self, _piece: PieceId) -> Option<Interval> {
        None
    }

    fn estimate(&self, sum: &Linear) -> Estimate {
        let constant = |value: i32| Estimate::from(Interval::exactly(value.into()));
        let left = |piece| {
            let factor = |term: fn(PieceId) -> Term| sum.factor(&term(piece));
            self.left(piece).filter(|_| factor(Term::OnBoard) == factor(Term::Reserve))
        };
        sum.terms.iter().fold(constant(sum.constant), |total, (factor, term)| {
            let value = match term {
                Term::OnBoard(piece) if let Some(left) = left(*piece) => left.into(),
                Term::Reserve(piece) if left(*piece).is_some() => return total,
                Term::Product(factors) => {
                    self.estimate(&factors[0]).with(self.estimate(&factors[1]), Interval::times)
                }
                term => self.term(term),
            };
            total.with(value.with(constant(*factor), Interval::times), Interval::plus)
        })
    }

    fn number(&self, sum: &Linear) -> Known<i32> {
        let Estimate { values, doubt } = self.estimate(sum);
        Ok(values.value().ok_or(doubt)?.clamp(i32::MIN.into(), i32::MAX.into()) as i32)
    }

    fn holds(&self, formula: &Formula) -> Known<bool> {
        match formula {
            Formula::Fixed(value) => Ok(*value),
            Formula::And(parts) => all(parts.iter().map(|part| self.holds(part))),
            Formula::Or(parts) => any(parts.iter().map(|part| self.holds(part))),
            Formula::Not(inner) => not(self.holds(inner)),
            Formula::Zero(sum) => {
                let it = self.estimate(sum);
                it.decide(it.values.contains(0), it.values.value() != Some(0))
            }
            Formula::NonNegative(sum) => {
                let it = self.estimate(sum);
                it.decide(it.values.high >= 0, it.values.low < 0)
            }
            Formula::Any(set) => self.is_occupied(set),
            Formula::Covered(set, family) => self.is_covered(set, family),
            Formula::Status(status) => self.answer(*status),
        }
    }
}

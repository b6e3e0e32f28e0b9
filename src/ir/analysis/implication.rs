//! Whether one rule allows all that another does. `false` means only that no proof was found.

use super::{Analysis, Footprint};
use crate::ir::{Action, Formula, Linear, SetExpr, Status};

/// Bounds the search through the parts of two formulas.
const MOST_STEPS: u32 = 64;

impl Formula {
    /// Whether it can hold only when `other` does, as far as their forms show.
    pub(crate) fn implies(&self, other: &Self) -> bool {
        implies(self, other, &mut { MOST_STEPS })
    }
}

fn implies(given: &Formula, goal: &Formula, steps: &mut u32) -> bool {
    use Formula::{And, NonNegative, Not, Or, Zero};
    // By how much `sum`, and its negative, exceed `base`, where that is constant.
    let excesses = |sum: &Linear, base: &Linear| {
        [1, -1].map(|sign| sum.clone().scaled(sign).minus(base.clone()).as_constant())
    };
    *steps = steps.saturating_sub(1);
    match (given, goal) {
        _ if *steps == 0 => false,
        _ if given == goal => true,
        (Or(parts), _) => parts.iter().all(|part| implies(part, goal, steps)),
        (_, And(parts)) => parts.iter().all(|part| implies(given, part, steps)),
        (And(parts), _) => parts.iter().any(|part| implies(part, goal, steps)),
        (_, Or(parts)) => parts.iter().any(|part| implies(given, part, steps)),
        (NonNegative(base), NonNegative(sum)) => excesses(sum, base)[0] >= Some(0),
        (Zero(base), NonNegative(sum)) => {
            let [plain, negative] = excesses(sum, base);
            plain >= Some(0) || negative.is_some_and(|excess| excess <= 0)
        }
        (Zero(base), Zero(sum)) => excesses(sum, base).contains(&Some(0)),
        (Zero(base), Not(goal)) if let Zero(sum) = &**goal => {
            excesses(sum, base).into_iter().flatten().any(|excess| excess != 0)
        }
        (NonNegative(base), Not(goal)) if let Zero(sum) = &**goal => {
            excesses(sum, base).into_iter().flatten().any(|excess| excess > 0)
        }
        (Formula::Status(Status::Repeated(more)), Formula::Status(Status::Repeated(fewer))) => {
            more >= fewer
        }
        _ => false,
    }
}

impl Analysis<'_> {
    /// Whether `wide` allows every move that `narrow` does, whatever their updates.
    pub(crate) fn covers(&self, wide: &Action, narrow: &Action) -> bool {
        let includes = |outer: &SetExpr, inner: &SetExpr| {
            let [a, b] = [outer, inner].map(|set| self.bounds(set, &Footprint::default()));
            outer == inner
                || matches!(inner, SetExpr::And(parts) if parts.contains(outer))
                || self.ever(&b.and(a.outside(self.core.all))).is_empty()
        };
        let follows = |goal: &Formula| {
            *goal == Formula::Fixed(true) || narrow.when.iter().any(|given| given.implies(goal))
        };
        let size = self.core.board.size();
        (wide.kind, wide.piece, wide.run_up, wide.run_on)
            == (narrow.kind, narrow.piece, narrow.run_up, narrow.run_on)
            && self.spend(8)
            && (0..size).all(|length| wide.row.allows(length) || !narrow.row.allows(length))
            && wide.directions.iter().all(|ways| narrow.directions.contains(ways))
            && wide.along.iter().all(|along| narrow.along.contains(along))
            && wide.when.iter().all(follows)
            && includes(&wide.from, &narrow.from)
            && includes(&wide.over, &narrow.over)
            && includes(&wide.to, &narrow.to)
            && includes(&wide.onto, &narrow.onto)
    }
}

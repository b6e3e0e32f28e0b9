//! Measures how near a goal is in a position.

use super::distance::REACH;
use super::evaluate::HeuristicEvaluator;
use super::goal::{Goal, Shortfall};
use crate::machine::{SetQuery, Shape, State, Words, narrow};

/// The progress of a goal that is reached. One that is far off has 0.
pub(super) const FULL: i32 = 1 << 10;

/// The progress of a goal that is `steps` away: half of `FULL` at `half` steps.
#[inline(always)]
fn nearness(steps: i32, half: i32) -> i32 {
    FULL * half / (half + steps)
}

impl<S: Shape> HeuristicEvaluator<'_, S> {
    #[inline(always)]
    fn set(&self, set: &SetQuery, state: &State<S>) -> S::Points {
        self.engine.query_set(set, state)
    }

    #[inline(always)]
    pub(super) fn shortfall(&self, sum: &Shortfall, state: &State<S>) -> i32 {
        let mut total = sum.constant;
        for &(factor, quantity) in &sum.quantities {
            total = total.saturating_add(factor.saturating_mul(quantity.read(self.engine, state)));
        }
        for (factor, set) in &sum.sets {
            let size = self.engine.headcount(state, self.set(set, state));
            total = total.saturating_add(factor.saturating_mul(size));
        }
        if sum.exact { total.saturating_abs() } else { total.max(0) }
    }

    #[inline(always)]
    pub(super) fn count_progress(&self, sum: &Shortfall, state: &State<S>) -> i32 {
        let left = self.shortfall(sum, state).min(2 * sum.span);
        let done = FULL - left * FULL / sum.span;
        // The last captures count for more than the first.
        (3 * done + done * done.abs() / FULL) / 4
    }

    /// How near `goal`'s condition is, up to `FULL`.
    #[inline(never)]
    pub(super) fn progress(&self, goal: &Goal, state: &State<S>) -> i32 {
        let distances = &self.heuristic.distances;
        match goal {
            Goal::Count(sum) => self.count_progress(sum, state),
            Goal::Arrive { movers, zone } => {
                let (movers, zone) = (self.set(movers, state), self.set(zone, state));
                if !movers.and(zone).is_zero() {
                    return FULL;
                }
                let direct = distances.distance::<S>(zone, movers);
                let clear = distances.path::<S>(zone.and(state.vacant()), movers, state.vacant());
                let clear = clear.map_or(0, |steps| nearness(steps as i32, 1));
                (nearness(direct as i32, 1) + clear) / 2
            }
            Goal::Fill { movers, zone } => {
                let (movers, zone) = (self.set(movers, state), self.set(zone, state));
                let (gaps, spare) = (zone.without(movers), movers.without(zone));
                // Each gap draws a piece from outside, and the deeper it lies the more it costs.
                let (near, reach) =
                    (distances.surroundings::<S>(zone), distances.surroundings::<S>(spare));
                let mut steps = gaps.ones();
                for ring in 0..REACH {
                    steps += gaps.ones().saturating_sub(spare.and(near[ring]).ones());
                    steps += gaps.without(reach[ring]).ones();
                }
                nearness(steps as i32, 2 * zone.ones().max(1) as i32)
            }
            Goal::Gather { movers, zone } => {
                let (movers, zone) = (self.set(movers, state), self.set(zone, state));
                let rings = distances.surroundings::<S>(zone);
                let outside = |ring| movers.without(ring).ones();
                let steps = rings.iter().fold(outside(zone), |sum, &ring| sum + outside(ring));
                nearness(steps as i32, 2 * movers.ones().max(1) as i32)
            }
            Goal::Align(points, family) => {
                let points = self.set(points, state);
                let strays = |line: &_| points.without(narrow::<S>(*line)).ones();
                nearness(family.iter().map(strays).min().unwrap_or(0) as i32, 1)
            }
            Goal::Holds(test) => FULL * i32::from(self.engine.query_test(test, state)),
            Goal::All(parts) => {
                let progress = parts.iter().map(|part| self.progress(part, state));
                let (sum, least) =
                    progress.fold((0, FULL), |(sum, least), one| (sum + one, least.min(one)));
                (sum / parts.len() as i32 + least) / 2
            }
            Goal::Any(parts) => {
                parts.iter().map(|part| self.progress(part, state)).max().unwrap_or(0)
            }
        }
    }
}

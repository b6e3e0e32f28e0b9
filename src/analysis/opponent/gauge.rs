//! Turns an ending's condition, which holds or does not, into a measure of how near it is.

use super::atlas::{REACH, without};
use super::judge::Judge;
use crate::machine::{Part, Shape, State, Words, narrow};
use crate::rules::{Comparison, Condition, CounterId, Number, PieceId, Points, Side};

/// The reading of a gauge whose condition holds. One that is far off reads 0.
pub(super) const FULL: i32 = 1 << 10;

/// The sets and tests that gauges refer to by index, to be compiled for the engine.
#[derive(Debug, Default)]
pub(super) struct Probes {
    pub(super) sets: Vec<Points>,
    pub(super) tests: Vec<Condition>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Quantity {
    Count(usize),
    OnBoard(PieceId),
    Reserve(PieceId),
    Captured(PieceId),
    Counter(CounterId),
    Turns(Side),
}

/// A sum that must come down to 0.
#[derive(Debug, Default)]
pub(super) struct Shortfall {
    constant: i32,
    pub(super) terms: Vec<(i32, Quantity)>,
    /// Whether it must not go below 0 either.
    exact: bool,
    /// Its size at the start of the game, or 1 if that is less.
    pub(super) span: i32,
}

#[derive(Debug)]
pub(super) enum Gauge {
    Tally(Shortfall),
    /// Some of `movers` must come to some of `goal`.
    Arrive {
        movers: usize,
        goal: usize,
    },
    /// `movers` must cover all of `zone`.
    Fill {
        movers: usize,
        zone: usize,
    },
    /// All of `movers` must come into `zone`.
    Gather {
        movers: usize,
        zone: usize,
    },
    Align(usize),
    /// A condition that gives no hint of its approach.
    Holds(usize),
    All(Vec<Gauge>),
    Any(Vec<Gauge>),
}

impl Probes {
    fn set(&mut self, points: &Points) -> usize {
        self.sets.push(points.clone());
        self.sets.len() - 1
    }

    /// The gauge for `condition` having the value `wanted`. There is none for conditions that only
    /// time or mobility brings about, which are judged elsewhere.
    pub(super) fn gauge(&mut self, condition: &Condition, wanted: bool) -> Option<Gauge> {
        let is_place = |points: &Points| {
            !Part::Points(points)
                .contains(|part| matches!(part, Part::Points(Points::Piece(_) | Points::Player(_))))
        };
        Some(match (condition, wanted) {
            (Condition::Not(inner), _) => return self.gauge(inner, !wanted),
            (Condition::And(parts) | Condition::Or(parts), _) => {
                let mut gauges: Vec<_> =
                    parts.iter().filter_map(|part| self.gauge(part, wanted)).collect();
                match gauges.len() {
                    0 | 1 => return gauges.pop(),
                    _ if matches!(condition, Condition::And(_)) == wanted => Gauge::All(gauges),
                    _ => Gauge::Any(gauges),
                }
            }
            (Condition::Compare(comparison, left, right), _) => {
                use Comparison::*;
                match (comparison, wanted) {
                    (AtMost, true) | (Greater, false) => self.tally(left, right, 0, false),
                    (Less, true) | (AtLeast, false) => self.tally(left, right, 1, false),
                    (AtLeast, true) | (Less, false) => self.tally(right, left, 0, false),
                    (Greater, true) | (AtMost, false) => self.tally(right, left, 1, false),
                    (Equal, true) | (Unequal, false) => self.tally(left, right, 0, true),
                    (Equal, false) | (Unequal, true) => self.holds(condition, wanted),
                }
            }
            // Pieces in reserve will have to be captured too.
            (Condition::Any(Points::Piece(piece)), false) => self.none(Number::Left(*piece)),
            (Condition::Any(points), false) => self.none(Number::Count(points.clone())),
            (Condition::At(a, b), false) => {
                self.none(Number::Count(Points::And(vec![a.clone(), b.clone()])))
            }
            (Condition::Any(Points::And(parts)), true) if parts.len() == 2 => {
                return self.gauge(&Condition::At(parts[0].clone(), parts[1].clone()), true);
            }
            (Condition::At(a, b), true) => {
                let (movers, goal) = if is_place(a) { (b, a) } else { (a, b) };
                Gauge::Arrive { movers: self.set(movers), goal: self.set(goal) }
            }
            (Condition::Within(inner, outer), true) => match inner {
                Points::Piece(_) | Points::Player(_) => {
                    Gauge::Gather { movers: self.set(inner), zone: self.set(outer) }
                }
                _ => Gauge::Fill { movers: self.set(outer), zone: self.set(inner) },
            },
            (Condition::InLine(points), true) => Gauge::Align(self.set(points)),
            (Condition::Any(_) | Condition::Within(..) | Condition::InLine(_), _) => {
                self.holds(condition, wanted)
            }
            _ => return None,
        })
    }

    fn holds(&mut self, condition: &Condition, wanted: bool) -> Gauge {
        let test = condition.clone();
        self.tests.push(if wanted { test } else { Condition::Not(Box::new(test)) });
        Gauge::Holds(self.tests.len() - 1)
    }

    fn none(&mut self, number: Number) -> Gauge {
        self.tally(&number, &Number::Fixed(0), 0, false)
    }

    /// The gauge for `small + margin <= large`.
    fn tally(&mut self, small: &Number, large: &Number, margin: i32, exact: bool) -> Gauge {
        let mut shortfall = Shortfall { constant: margin, exact, span: 1, terms: Vec::new() };
        self.add(&mut shortfall, 1, small);
        self.add(&mut shortfall, -1, large);
        Gauge::Tally(shortfall)
    }

    fn add(&mut self, sum: &mut Shortfall, sign: i32, number: &Number) {
        let quantity = match *number {
            Number::Fixed(value) => {
                return sum.constant = sum.constant.saturating_add(sign * value);
            }
            Number::Sum(ref terms) => {
                return terms.iter().for_each(|term| self.add(sum, sign, term));
            }
            Number::Difference(ref left, ref right) => {
                self.add(sum, sign, left);
                return self.add(sum, -sign, right);
            }
            Number::Left(piece) => {
                sum.terms.push((sign, Quantity::Reserve(piece)));
                Quantity::OnBoard(piece)
            }
            Number::Count(Points::Piece(piece)) => Quantity::OnBoard(piece),
            Number::Count(ref points) => Quantity::Count(self.set(points)),
            Number::Reserve(piece) => Quantity::Reserve(piece),
            Number::Captured(piece) => Quantity::Captured(piece),
            Number::Counter(counter) => Quantity::Counter(counter),
            Number::Turns(side) => Quantity::Turns(side),
        };
        sum.terms.push((sign, quantity));
    }
}

impl Gauge {
    pub(super) fn for_each_tally(&mut self, visit: &mut dyn FnMut(&mut Shortfall)) {
        match self {
            Self::Tally(shortfall) => visit(shortfall),
            Self::All(parts) | Self::Any(parts) => {
                parts.iter_mut().for_each(|part| part.for_each_tally(visit));
            }
            _ => {}
        }
    }
}

/// The reading for a journey of `steps`, which is half full at `half`.
#[inline(always)]
fn nearness(steps: i32, half: i32) -> i32 {
    FULL * half / (half + steps)
}

impl<S: Shape> Judge<'_, S> {
    #[inline(always)]
    fn set(&self, index: usize, state: &State<S>) -> S::Points {
        self.engine.probe_set(&self.sets[index], state)
    }

    #[inline(always)]
    pub(super) fn shortfall(&self, sum: &Shortfall, state: &State<S>) -> i32 {
        let engine = self.engine;
        let mut total = sum.constant;
        for &(sign, quantity) in &sum.terms {
            let amount = match quantity {
                Quantity::Count(set) => engine.headcount(state, self.set(set, state)),
                Quantity::OnBoard(piece) => engine.headcount(state, state.points(piece)),
                Quantity::Reserve(piece) => state.reserve(piece).into(),
                Quantity::Captured(piece) => state.captured(piece).into(),
                Quantity::Counter(counter) => engine.counter_value(state, counter).into(),
                Quantity::Turns(side) => engine.turns_taken(state, side).into(),
            };
            total = total.saturating_add(sign * amount);
        }
        if sum.exact { total.saturating_abs() } else { total.max(0) }
    }

    #[inline(always)]
    pub(super) fn read_tally(&self, sum: &Shortfall, state: &State<S>) -> i32 {
        let left = self.shortfall(sum, state).min(2 * sum.span);
        let done = FULL - left * FULL / sum.span;
        // The last captures count for more than the first.
        (3 * done + done * done.abs() / FULL) / 4
    }

    /// How near `gauge`'s condition is, up to `FULL`.
    #[inline(never)]
    pub(super) fn read(&self, gauge: &Gauge, state: &State<S>) -> i32 {
        self.engine.natively(
            #[inline(always)]
            || self.read_inline(gauge, state),
        )
    }

    #[inline(always)]
    fn read_inline(&self, gauge: &Gauge, state: &State<S>) -> i32 {
        let atlas = &self.outlook.atlas;
        match *gauge {
            Gauge::Tally(ref sum) => self.read_tally(sum, state),
            Gauge::Arrive { movers, goal } => {
                let (movers, goal) = (self.set(movers, state), self.set(goal, state));
                if !movers.and(goal).is_zero() {
                    return FULL;
                }
                let direct = atlas.distance::<S>(goal, movers);
                let clear = atlas.path::<S>(goal.and(state.vacant()), movers, state.vacant());
                let clear = clear.map_or(0, |steps| nearness(steps as i32, 1));
                (nearness(direct as i32, 1) + clear) / 2
            }
            Gauge::Fill { movers, zone } => {
                let (movers, zone) = (self.set(movers, state), self.set(zone, state));
                let (gaps, spare) = (without(zone, movers), without(movers, zone));
                // Each gap draws a piece from outside, and the deeper it lies the more it costs.
                let (near, reach) = (atlas.surroundings::<S>(zone), atlas.surroundings::<S>(spare));
                let mut steps = gaps.ones();
                for ring in 0..REACH {
                    steps += gaps.ones().saturating_sub(spare.and(near[ring]).ones());
                    steps += without(gaps, reach[ring]).ones();
                }
                nearness(steps as i32, 2 * zone.ones().max(1) as i32)
            }
            Gauge::Gather { movers, zone } => {
                let (movers, zone) = (self.set(movers, state), self.set(zone, state));
                let rings = atlas.surroundings::<S>(zone).into_iter().chain([zone]);
                let steps: u32 = rings.map(|ring| without(movers, ring).ones()).sum();
                nearness(steps as i32, 2 * movers.ones().max(1) as i32)
            }
            Gauge::Align(points) => {
                let points = self.set(points, state);
                let strays = |line: &_| without(points, narrow::<S>(*line)).ones();
                nearness(atlas.lines.iter().map(strays).min().unwrap_or(0) as i32, 1)
            }
            Gauge::Holds(test) => {
                FULL * i32::from(self.engine.probe_test(&self.tests[test], state))
            }
            Gauge::All(ref parts) => {
                let readings = parts.iter().map(|part| self.read(part, state));
                let (sum, least) =
                    readings.fold((0, FULL), |(sum, least), one| (sum + one, least.min(one)));
                (sum / parts.len() as i32 + least) / 2
            }
            Gauge::Any(ref parts) => {
                parts.iter().map(|part| self.read(part, state)).max().unwrap_or(0)
            }
        }
    }
}

//! Works out sets, numbers and tests in a state.

use super::Engine;
use super::geometry::NOWHERE;
use super::program::{Expr, FieldTest, LayerTest, Sum, Test, Travel};
use super::repetition::Repetitions;
use super::set::Set;
use super::shape::{Array, Bits, Shape, Words};
use super::state::State;

/// Where a move starts and lands, each a point or `NOWHERE`, and how it gets there.
#[derive(Clone, Copy, Debug)]
pub(super) struct Route {
    pub(super) from: u16,
    pub(super) to: u16,
    pub(super) ray: u16,
    /// How many points it passes along `ray`.
    pub(super) passed: u16,
}

impl Route {
    pub(super) const NONE: Self = Self { from: NOWHERE, to: NOWHERE, ray: 0, passed: 0 };
}

/// What a rule may refer to beside the state.
#[derive(Clone, Copy)]
pub(super) struct Scope<'a, S: Shape> {
    pub(super) route: Route,
    pub(super) before: Option<&'a State<S>>,
    /// The positions that have stood before the one being judged.
    pub(super) earlier: Option<&'a Repetitions>,
    /// Whether the one being judged is the latest of those.
    pub(super) now: bool,
}

impl<S: Shape> Scope<'_, S> {
    pub(super) const BARE: Self = Self::along(Route::NONE);

    pub(super) const fn along(route: Route) -> Self {
        Self { route, before: None, earlier: None, now: false }
    }
}

impl FieldTest {
    #[inline]
    pub(super) fn holds<S: Shape>(self, state: &State<S>) -> bool {
        state.fields.at(self.field.into()).wrapping_sub(self.low).cast_unsigned() <= self.span
    }
}

impl<S: Shape> LayerTest<S> {
    #[inline]
    pub(super) fn holds(&self, state: &State<S>) -> bool {
        state.layer(self.layer.into()).points.and(self.mask).xor(self.value).is_zero() == self.equal
    }
}

impl<S: Shape> Engine<S> {
    #[inline(always)]
    pub(super) fn holds(&self, test: &Test<S>, state: &State<S>, scope: &Scope<S>) -> bool {
        match test {
            Test::Field(test) => test.holds(state),
            Test::Layer(test) => test.holds(state),
            _ => self.compound_holds(test, state, scope),
        }
    }

    #[inline(never)]
    fn compound_holds(&self, test: &Test<S>, state: &State<S>, scope: &Scope<S>) -> bool {
        match test {
            Test::Field(test) => test.holds(state),
            Test::Layer(test) => test.holds(state),
            Test::Fixed(value) => *value,
            Test::Between(sum, low, high) => {
                (*low..=*high).contains(&self.total(sum, state, scope))
            }
            Test::All(parts) => parts.iter().all(|part| self.holds(part, state, scope)),
            Test::Any(parts) => parts.iter().any(|part| self.holds(part, state, scope)),
            Test::Not(inner) => !self.holds(inner, state, scope),
            Test::Occupies(points) => !self.points(points, state, scope).is_zero(),
            Test::InLine(points) => {
                let points = self.points(points, state, scope);
                let covers = |line: &S::Points| points.and(*line) == points;
                !points.is_zero() && self.geometry.lines.iter().any(covers)
            }
            Test::ToMove(side) => self.stage(state).side == *side,
            Test::InPhase(phase) => self.stage(state).phase == *phase,
            Test::Repeated(times) => {
                let stood = match scope.earlier {
                    Some(earlier) if scope.now => earlier.latest().times,
                    Some(earlier) => earlier.times(self.seen(state).0) + 1,
                    None => 1,
                };
                stood >= u32::from(*times)
            }
            Test::Shuttled(side, run) => state.shuttles[side.index()].run > *run,
        }
    }

    pub(super) fn total(&self, sum: &Sum<S>, state: &State<S>, scope: &Scope<S>) -> i32 {
        let fields =
            sum.fields.iter().map(|&(sign, field)| sign * i32::from(*state.fields.at(field)));
        let counts = sum.counts.iter().map(|(sign, points)| {
            let points = self.points(points, state, scope);
            let mut count = points.ones() as i32;
            if S::PILES && self.features.piles {
                points.for_each_one(|point| count += i32::from(*state.buried.at(point)));
            }
            sign * count
        });
        fields.chain(counts).fold(sum.constant, i32::saturating_add)
    }

    /// As `set`, for those that ask nothing of edges: on a large board most of a set is edges.
    fn points(&self, points: &Expr<S>, state: &State<S>, scope: &Scope<S>) -> S::Points {
        let of = |part: &Expr<S>| match part {
            Expr::Layer(layer) => state.layer(*layer).points,
            Expr::Fixed(set) => set.points,
            Expr::Masked(layer, mask) => state.layer(*layer).points.and(mask.points),
            _ => self.points(part, state, scope),
        };
        let all = self.geometry.all.points;
        match points {
            Expr::And(parts) => parts.iter().fold(all, |found, part| found.and(of(part))),
            Expr::Or(parts) => parts.iter().fold(Words::zero(), |found, part| found.or(of(part))),
            Expr::Not(inner) => all.xor(of(inner)),
            Expr::Beyond(inner, beyond) => {
                let mut found = all;
                of(inner).for_each_one(|point| found = found.and(beyond[point]));
                found
            }
            _ => self.set(points, state, scope).points,
        }
    }

    #[inline(always)]
    pub(super) fn set(&self, points: &Expr<S>, state: &State<S>, scope: &Scope<S>) -> Set<S> {
        match points {
            Expr::Layer(layer) => *state.layer(*layer),
            Expr::Fixed(set) => *set,
            Expr::Masked(layer, mask) => *state.layer(*layer) & *mask,
            Expr::To => self.geometry.single(scope.route.to.into()),
            _ => self.compound_set(points, state, scope),
        }
    }

    #[inline(never)]
    fn compound_set(&self, points: &Expr<S>, state: &State<S>, scope: &Scope<S>) -> Set<S> {
        let geometry = &self.geometry;
        let single = |point: u16| geometry.single(point.into());
        let mut found = Set::empty();
        match points {
            Expr::Fixed(set) => found = *set,
            Expr::Layer(layer) => found = *state.layer(*layer),
            Expr::Masked(layer, mask) => found = *state.layer(*layer) & *mask,
            Expr::From => found = single(scope.route.from),
            Expr::To => found = single(scope.route.to),
            Expr::Moved => found = single(state.moved),
            Expr::Over => match scope.route.passed {
                0 => {}
                1 => found = geometry.jump(scope.route.ray.into()).passed,
                passed => found = geometry.passed(scope.route.ray, passed.into()),
            },
            Expr::And(parts) => {
                found = geometry.all;
                for part in parts {
                    found = found & self.set(part, state, scope);
                    if found.points.is_zero() {
                        break;
                    }
                }
            }
            Expr::Or(parts) => parts.iter().for_each(|part| found |= self.set(part, state, scope)),
            Expr::Not(inner) => found = geometry.all ^ self.set(inner, state, scope),
            Expr::Adjacent(inner) => found = geometry.adjacent(&self.set(inner, state, scope)),
            Expr::Beyond(..) => {
                self.points(points, state, scope)
                    .for_each_one(|point| found |= geometry.single(point));
            }
            Expr::Flanking(sets) => {
                let (middle, victims) =
                    (self.set(&sets[0], state, scope), self.set(&sets[1], state, scope));
                geometry.rows_of_three([&victims, &middle, &victims], 0, |hop| found |= hop.ends);
            }
            Expr::Flanked(sets) => found = self.flanked(sets, state, scope),
            Expr::Can(generators) => {
                for generator in generators {
                    self.generate(generator, state, &mut |bits, base, reach| {
                        for origin in Bits(bits).map(|bit| usize::from(base) + bit) {
                            found |= match generator.travel {
                                Travel::Line { .. } => {
                                    geometry.single(geometry.step(origin).from.index())
                                }
                                Travel::Fly(_) => geometry.single(reach.into()),
                                Travel::Place(_) | Travel::Remove(_) => geometry.single(origin),
                                Travel::Pass => Set::empty(),
                            };
                        }
                    });
                }
            }
            Expr::Before(inner) => {
                found = self.set(inner, scope.before.unwrap_or(state), scope);
                let Route { from, to, .. } = scope.route;
                if from != NOWHERE && to != NOWHERE && found.points.has(from.into()) {
                    found = (found ^ single(from)) | single(to);
                }
            }
        }
        found
    }

    /// Most moves land beside no victim, and are then done after one look.
    #[inline(always)]
    pub(super) fn flanked(
        &self,
        [hammers, victims, anvils]: &[Expr<S>; 3],
        state: &State<S>,
        scope: &Scope<S>,
    ) -> Set<S> {
        let (hammers, victims) = (self.set(hammers, state, scope), self.set(victims, state, scope));
        let touching = |way: usize| hammers.leaving[way].and(victims.entering(way));
        let mut found = Set::empty();
        if !touching(0).or(touching(1)).is_zero() {
            let anvils = self.set(anvils, state, scope);
            for way in 0..2 {
                self.geometry
                    .rows_of_three([&hammers, &victims, &anvils], way, |hop| found |= hop.passed);
            }
        }
        found
    }
}

//! Works out sets, numbers and tests in a state.

use std::ops::ControlFlow::{Break, Continue};

use super::Engine;
use super::geometry::{Geometry, NOWHERE};
use super::kernels::Emit;
use super::program::{Expr, FieldTest, Generator, LayerTest, Screen, Selection, Sum, Test, Travel};
use super::set::{Rays, narrow, widen};
use super::shape::{Array, Shape, Words};
use super::state::State;
use super::workspace::Context;
use crate::board::{Point, PointSet};

/// Where a move starts and lands, each a point or `NOWHERE`, and how it gets there.
#[derive(Clone, Copy, Debug)]
pub(super) struct Trajectory {
    pub(super) from: u16,
    pub(super) to: u16,
    /// Its first ray, or `NO_RAY` if it follows no line.
    pub(super) ray: u16,
    /// How many points it passes along `ray`.
    pub(super) passed: u16,
}

const NO_RAY: u16 = u16::MAX;

impl Trajectory {
    pub(super) const NONE: Self = Self { from: NOWHERE, to: NOWHERE, ray: NO_RAY, passed: 0 };

    #[inline]
    pub(super) fn follows_line(self) -> bool {
        self.ray != NO_RAY
    }
}

/// All that an expression may refer to.
#[derive(Clone, Copy)]
pub(super) struct Env<'a, S: Shape> {
    pub(super) state: &'a State<S>,
    pub(super) context: &'a Context,
    pub(super) trajectory: Trajectory,
    pub(super) before: Option<&'a State<S>>,
    /// Whether `state` is the latest of the positions that have stood, and not just a trial.
    pub(super) is_remembered: bool,
}

impl<'a, S: Shape> Env<'a, S> {
    #[inline]
    pub(super) fn new(state: &'a State<S>, context: &'a Context) -> Self {
        Self { state, context, trajectory: Trajectory::NONE, before: None, is_remembered: true }
    }
}

impl FieldTest {
    #[inline(always)]
    pub(super) fn holds<S: Shape>(&self, state: &State<S>) -> bool {
        self.passes(state.field(self.field.into()))
    }

    #[inline(always)]
    pub(super) fn passes(&self, value: i32) -> bool {
        value.wrapping_sub(self.low).cast_unsigned() <= self.span
    }
}

impl LayerTest {
    #[inline(always)]
    pub(super) fn holds<S: Shape>(&self, state: &State<S>) -> bool {
        self.mismatches(state).is_zero() == self.equal
    }

    #[inline(always)]
    pub(super) fn mismatches<S: Shape>(&self, state: &State<S>) -> S::Points {
        state.layer(self.layer.into()).and(narrow::<S>(self.mask)).xor(narrow::<S>(self.value))
    }
}

impl Selection {
    #[inline(always)]
    pub(super) fn points<S: Shape>(&self, state: &State<S>) -> S::Points {
        let flip = |points: S::Points, &(layer, mask): &(u8, PointSet)| {
            points.xor(state.layer(layer.into()).and(narrow::<S>(mask)))
        };
        let points = flip(flip(narrow::<S>(self.base), &self.flips[0]), &self.flips[1]);
        if self.more_flips.is_empty() {
            return points;
        }
        std::hint::cold_path();
        self.more_flips.iter().fold(points, flip)
    }
}

impl Screen {
    /// Whether a move that lands on `to` passes. The anvils are looked at only where that is cheap.
    #[inline(always)]
    pub(super) fn passes<S: Shape>(
        &self,
        geometry: &Geometry<S>,
        state: &State<S>,
        to: u16,
    ) -> bool {
        let (neighbours, mut hits) = (geometry.neighbours(to), S::Points::zero());
        if let Some(near) = &self.near {
            hits = neighbours.and(near.points(state));
        }
        if let Some([victims, anvils]) = &self.custody {
            let reached = match geometry.straight_lattice() {
                Some(lattice) => lattice.between::<S>(Words::only(to.into()), anvils.points(state)),
                None => neighbours,
            };
            hits = hits.or(reached.and(victims.points(state)));
        }
        !hits.is_zero()
    }
}

impl<S: Shape> Engine<S> {
    /// As `holds`, outside any move.
    #[inline(always)]
    pub(super) fn holds_in(&self, test: &Test, state: &State<S>, context: &Context) -> bool {
        match test {
            Test::Field(test) => test.holds(state),
            Test::Layer(test) => test.holds(state),
            _ => self.compound_holds_in(test, state, context),
        }
    }

    #[inline(never)]
    pub(super) fn compound_holds_in(
        &self,
        test: &Test,
        state: &State<S>,
        context: &Context,
    ) -> bool {
        let latest = &context.repetitions.latest;
        match *test {
            Test::Repeated(times) => latest.times >= times,
            Test::AnyRepeated(side, times) => latest.most_times[side.index()] >= times,
            _ => self.compound_holds(test, &Env::new(state, context)),
        }
    }

    #[inline]
    pub(super) fn holds(&self, test: &Test, env: &Env<S>) -> bool {
        match test {
            Test::Field(test) => test.holds(env.state),
            Test::Layer(test) => test.holds(env.state),
            _ => self.compound_holds(test, env),
        }
    }

    #[inline(never)]
    fn compound_holds(&self, test: &Test, env: &Env<S>) -> bool {
        let Env { state, context, .. } = *env;
        context.meter.charge(1);
        match test {
            Test::Field(test) => test.holds(state),
            Test::Layer(test) => test.holds(state),
            Test::Fixed(value) => *value,
            Test::Between(sum, low, high) => (*low..=*high).contains(&self.total(sum, env)),
            Test::All(parts) => parts.iter().all(|part| self.holds(part, env)),
            Test::Any(parts) => parts.iter().any(|part| self.holds(part, env)),
            Test::Not(inner) => !self.compound_holds(inner, env),
            Test::Occupies(set) => !self.points(set, env).is_zero(),
            Test::AtMost(set, most) => self.points(set, env).ones() <= *most,
            Test::Covered(set, covers) => {
                let points = self.points(set, env);
                context.meter.charge(covers.len() / 8);
                !points.is_zero()
                    && covers.iter().any(|&it| points.without(narrow::<S>(it)).is_zero())
            }
            Test::Reaches(sets) => {
                let [seeds, through, goals] = self.each(sets, env);
                context.meter.charge(self.size / 16);
                !self.geometry.region(seeds, through, goals).and(goals).is_zero()
            }
            Test::CanMove(generators) => {
                generators.iter().any(|generator| self.can(generator, env, &mut |_| Break(())))
            }
            Test::ToMove(side) => self.stage(state).side == *side,
            Test::InPhase(phase) => self.stage(state).phase == *phase,
            Test::Repeated(times) if !env.is_remembered => {
                context.repetitions.times(self.repetition_key(state)) + 1 >= *times
            }
            Test::Repeated(_) | Test::AnyRepeated(..) => {
                self.compound_holds_in(test, state, context)
            }
        }
    }

    /// No sum in a game that can be played comes near the limits at which this saturates.
    #[inline(never)]
    pub(super) fn total(&self, sum: &Sum, env: &Env<S>) -> i64 {
        let mut total = sum.constant;
        let mut add =
            |factor: i64, term: i64| total = total.saturating_add(factor.saturating_mul(term));
        env.context.meter.charge(1 + sum.fields.len() / 4 + sum.counts.len());
        for &(factor, field) in &sum.fields {
            add(factor, env.state.field(field).into());
        }
        for (factor, set) in &sum.counts {
            add(*factor, self.headcount(env.state, self.points(set, env)).into());
        }
        for (factor, [left, right]) in &sum.products {
            add(*factor, self.total(left, env).saturating_mul(self.total(right, env)));
        }
        total
    }

    #[inline(always)]
    pub(super) fn points(&self, set: &Expr, env: &Env<S>) -> S::Points {
        match set {
            Expr::Select(selection) => selection.points(env.state),
            Expr::To => Words::only(env.trajectory.to.into()),
            _ => self.compound_points(set, env),
        }
    }

    #[inline(always)]
    pub(super) fn each<const N: usize>(&self, sets: &[Expr; N], env: &Env<S>) -> [S::Points; N] {
        let mut points = [S::Points::zero(); N];
        for index in 0..N {
            points[index] = self.points(&sets[index], env);
        }
        points
    }

    #[inline(never)]
    fn compound_points(&self, set: &Expr, env: &Env<S>) -> S::Points {
        let (Env { state, context, trajectory, .. }, geometry) = (*env, &self.geometry);
        let single = |point: u16| S::Points::only(point.into());
        context.meter.charge(1);
        match set {
            Expr::Select(selection) => selection.points(state),
            Expr::To => single(trajectory.to),
            Expr::From => single(trajectory.from),
            Expr::Moved => single(state.moved),
            Expr::Local(local) => narrow::<S>(context.locals[*local].get()),
            Expr::And(parts) => {
                let mut found = geometry.all;
                for part in parts {
                    found = found.and(self.points(part, env));
                    if found.is_zero() {
                        break;
                    }
                }
                found
            }
            Expr::Or(parts) => parts
                .iter()
                .fold(Words::zero(), |found: S::Points, it| found.or(self.points(it, env))),
            Expr::Not(inner) => geometry.all.xor(self.points(inner, env)),
            Expr::Adjacent(inner) => geometry.adjacent(self.points(inner, env)),
            Expr::Image(_, table, inner) if Geometry::<S>::HAS_TABLES => {
                Array::from_fn(|_| table.image(*self.points(inner, env).at(0)))
            }
            Expr::Flanking(sets) => {
                let [middle, victims] = self.each(sets, env);
                geometry.flanking(middle, victims)
            }
            Expr::Flanked(sets, row) => geometry.flanked(self.each(sets, env), *row),
            _ => self.costly_points(set, env),
        }
    }

    /// The sets that take a loop, kept apart so that the others need a small frame.
    #[inline(never)]
    fn costly_points(&self, set: &Expr, env: &Env<S>) -> S::Points {
        let (Env { state, context, trajectory, .. }, geometry) = (*env, &self.geometry);
        let (ray, passed) = (trajectory.ray.into(), trajectory.passed.into());
        let of = |set| self.points(set, env);
        context.meter.charge(if Geometry::<S>::HAS_TABLES { 2 } else { self.size / 8 });
        match set {
            _ if context.meter.exhausted() => Words::zero(),
            Expr::Over | Expr::Ahead(_) | Expr::Behind(_) if !trajectory.follows_line() => {
                Words::zero()
            }
            Expr::Over => self.passed(trajectory),
            Expr::Ahead(set) => geometry.ahead(ray, passed, of(set)),
            Expr::Behind(set) => geometry.behind(ray, passed, of(set)),
            Expr::Image(relation, _, set) => {
                let mut image = S::Points::zero();
                let add =
                    |point| image = image.or(narrow::<S>(relation.targets(Point::new(point))));
                of(set).for_each_one(add);
                image
            }
            Expr::InARow(set, shortest, longest) => geometry.in_a_row(of(set), *shortest, *longest),
            Expr::InSight(sets, backing, ways) => {
                let ([origins, through], ways) = (self.each(sets, env), Rays::from_words(&**ways));
                let mut firsts = geometry.leaving(origins) & ways;
                if let Some(backing) = backing {
                    firsts = firsts & geometry.backed_by(geometry.entering(of(backing)));
                }
                geometry.in_sight(firsts, through, ways)
            }
            Expr::Region(sets) => {
                let [seeds, through] = self.each(sets, env);
                context.meter.charge(self.size / 8);
                // A define is written out wherever it is used, so one flood is often asked for twice.
                let [known_seeds, known_through, known] = context.flood.get();
                if (narrow::<S>(known_seeds), narrow::<S>(known_through)) == (seeds, through) {
                    return narrow::<S>(known);
                }
                let region = geometry.region(seeds, through, Words::zero());
                context.flood.set([widen(seeds), widen(through), widen(region)]);
                region
            }
            Expr::Keep { sets, kept, hoisted } => {
                let mut left = of(&sets[0]);
                self.hoist(hoisted, env);
                loop {
                    context.locals[*kept].set(widen(left));
                    let fewer = left.and(of(&sets[1]));
                    if std::mem::replace(&mut left, fewer) == fewer || context.meter.exhausted() {
                        break left;
                    }
                }
            }
            Expr::Can(generators) => generators
                .iter()
                .fold(Words::zero(), |found: S::Points, it| found.or(self.origins(it, env))),
            Expr::Before(inner) => {
                let then = &Env { state: env.before.unwrap_or(state), ..*env };
                let (found, Trajectory { from, to, .. }) =
                    (self.compound_points(inner, then), trajectory);
                let single = |point: u16| S::Points::only(point.into());
                let follows = from != NOWHERE && to != NOWHERE && found.has(from.into());
                if follows { found.xor(single(from)).or(single(to)) } else { found }
            }
            Expr::Select(_)
            | Expr::To
            | Expr::From
            | Expr::Moved
            | Expr::Local(_)
            | Expr::And(_)
            | Expr::Or(_)
            | Expr::Not(_)
            | Expr::Adjacent(_)
            | Expr::Flanking(_)
            | Expr::Flanked(..) => self.compound_points(set, env),
        }
    }

    #[inline]
    pub(super) fn hoist(&self, hoisted: &[(usize, Expr)], env: &Env<S>) {
        for (local, set) in hoisted {
            env.context.locals[*local].set(widen(self.compound_points(set, env)));
        }
    }

    /// Emits a generator's moves, `forbid` aside, and says whether `emit` stopped it.
    fn can(&self, generator: &Generator, env: &Env<S>, emit: Emit<S>) -> bool {
        !env.context.meter.exhausted()
            && generator.guard.as_ref().is_none_or(|guard| self.compound_holds(guard, env))
            && self.generate_meeting_conditions(generator, env, emit).is_break()
    }

    /// Where a generator's moves start, or for placements, land. It must not fill.
    fn origins(&self, generator: &Generator, env: &Env<S>) -> S::Points {
        let (mut found, mut firsts) = (S::Points::zero(), Rays::empty());
        self.can(generator, env, &mut |batch| {
            match generator.travel {
                Travel::Line | Travel::Gapped(_) => firsts = firsts | batch.bits,
                Travel::Fly => found.insert(batch.first.reach().into()),
                Travel::Place | Travel::Remove => {
                    found = S::Points::from_fn(|i| batch.bits.word(i))
                }
                Travel::Pass => {}
            }
            env.context.meter.charge(2);
            Continue(())
        });
        found.or(self.geometry.heads(firsts.reversed()))
    }
}

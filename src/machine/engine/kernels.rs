//! Finds the moves of one action, a set of rays at a time.
//!
//! A step is a ray that leaves a piece and enters an empty point, so one AND finds them all. A jump
//! adds a shift. The general generator does the same for each length in turn, under any limits.

use std::ops::ControlFlow::{self, Continue};

use super::Engine;
use super::batch::{Batch, FILLED, Move};
use super::eval::{Env, Trajectory};
use super::geometry::{Geometry, NOWHERE};
use super::program::{CompiledChoice, Expr, GappedRow, Generator, Kernel, Operand, Travel};
use super::set::{Rays, Set, widen};
use super::shape::{Array, Shape, Words};
use super::state::{Slots, State, VACANT};
use super::workspace::Context;
use crate::machine::routes::POINT_WORDS;

/// Takes each batch that has a move, and may stop the generator.
pub(super) type Emit<'a, S> = &'a mut dyn FnMut(Batch<S>) -> ControlFlow<()>;

/// Jumps that are under way, by their first rays, and what each would meet next.
#[derive(Clone, Copy)]
struct Front<S: Shape> {
    going: Rays<S>,
    empty: Rays<S>,
    over: Rays<S>,
    lands: Rays<S>,
    passed: usize,
}

impl<S: Shape> Front<S> {
    /// Those among `passing`, one point further on.
    #[inline(always)]
    fn past(&self, passing: Rays<S>, geometry: &Geometry<S>) -> Self {
        Self {
            going: self.going & passing,
            empty: geometry.preceding(self.empty),
            over: geometry.preceding(self.over),
            lands: geometry.preceding(self.lands),
            passed: self.passed + 1,
        }
    }
}

impl<S: Shape> Engine<S> {
    /// The moves that a choice's kernel finds, before any limit that can change. A choice without a
    /// kernel has no first rays, and gets none.
    #[inline(always)]
    pub(super) fn run_kernel(&self, choice: &CompiledChoice, state: &State<S>) -> Rays<S> {
        let generator = &choice.action.generator;
        let firsts = state.leaving(choice.mover.into()) & Rays::from_words(&choice.firsts);
        match choice.kernel {
            Kernel::Step | Kernel::General => firsts & state.entering(VACANT),
            Kernel::Fill if firsts.is_empty() => firsts,
            Kernel::Fill => self.fill(generator, firsts, state.entering(VACANT), state),
            Kernel::Hop => {
                let [one, other] = choice.over;
                let over = state.entering(one.into()) | state.entering(other.into());
                firsts & over & state.entering(VACANT).shifted_back()
            }
            Kernel::Place => {
                let open =
                    if state.reserve(generator.piece) > 0 { state.vacant() } else { Words::zero() };
                Rays::from_points(open.and(S::Points::from_fn(|i| choice.firsts[i])))
            }
        }
    }

    /// Keeps those of a kernel's moves that its generator's limits allow.
    #[inline(never)]
    pub(super) fn apply_limits(
        &self,
        choice: &CompiledChoice,
        moves: &mut Rays<S>,
        state: &State<S>,
        context: &Context,
    ) {
        let mut bits = *moves;
        let (generator, env) = (&choice.action.generator, &Env::new(state, context));
        let Generator { movers, over, landings, .. } = generator;
        context.meter.charge(1);
        if choice.kernel == Kernel::Place {
            *moves = bits & Rays::from_points(self.operand(landings, env));
            return;
        }
        if movers.limit.is_some() {
            bits = bits & self.leaving(movers, env);
        }
        if over.limit.is_some() && choice.kernel == Kernel::Hop {
            bits = bits & self.leaving(over, env).reversed();
        }
        if landings.limit.is_some() {
            let lands = self.leaving(landings, env).reversed();
            bits = bits & if choice.kernel == Kernel::Hop { lands.shifted_back() } else { lands };
        }
        *moves = self.facing(generator, bits, env);
    }

    /// Those of `steps` that have what the generator asks for ahead of them and behind.
    #[inline(always)]
    fn facing(&self, generator: &Generator, mut steps: Rays<S>, env: &Env<S>) -> Rays<S> {
        if let Some(ahead) = &generator.beyond[0] {
            steps = steps & self.geometry.preceding(self.leaving(ahead, env).reversed());
        }
        if let Some(behind) = &generator.beyond[1] {
            steps = steps & self.geometry.backed_by(self.leaving(behind, env).reversed());
        }
        steps
    }

    /// The last rays of the slides that begin with one of `firsts` and end with one of `landings`.
    #[inline(always)]
    fn fill(
        &self,
        generator: &Generator,
        firsts: Rays<S>,
        landings: Rays<S>,
        state: &State<S>,
    ) -> Rays<S> {
        let slides = self.geometry.filled(firsts, state.leaving(VACANT));
        slides & landings & Rays::from_words(&generator.lasts)
    }

    /// Emits the moves of any generator, heedless of its conditions.
    #[inline(never)]
    pub(super) fn generate(
        &self,
        generator: &Generator,
        env: &Env<S>,
        emit: Emit<S>,
    ) -> ControlFlow<()> {
        let Generator { rows, piece, .. } = generator;
        let env = &Env { trajectory: Trajectory::NONE, ..*env };
        env.context.meter.charge(1 + S::Edges::LEN);
        let mut emit_points = |points: S::Points, row: usize| {
            let points = points.and(S::Points::from_fn(|i| rows[POINT_WORDS * row + i]));
            if points.is_zero() {
                Continue(())
            } else {
                emit(Batch::new(Rays::from_points(points), row))
            }
        };
        match generator.travel {
            Travel::Line => self.along_lines(generator, env, emit),
            Travel::Gapped(row) => self.across_gaps(generator, row, env, emit),
            Travel::Place if env.state.reserve(*piece) > 0 => {
                emit_points(self.landings(generator, env), 0)
            }
            Travel::Place => Continue(()),
            Travel::Fly => {
                let landings = self.landings(generator, env);
                let movers = widen(self.operand(&generator.movers, env));
                env.context.meter.charge(movers.len());
                movers.iter().try_for_each(|from| emit_points(landings, from.index()))
            }
            Travel::Remove => emit_points(self.operand(&generator.movers, env), 0),
            Travel::Pass => emit_points(self.geometry.single(0).points, 0),
        }
    }

    #[inline(always)]
    pub(super) fn along_lines(
        &self,
        generator: &Generator,
        env: &Env<S>,
        mut emit: impl FnMut(Batch<S>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let mut going = self.facing(generator, self.leaving(&generator.movers, env), env);
        if going.is_empty() {
            return Continue(());
        }
        let mut lands = self.landing_rays(generator, env);
        if generator.fills {
            let firsts = going & Rays::from_words(&generator.firsts);
            let bits = self.fill(generator, firsts, lands, env.state);
            let slides = Batch { bits, len: 0, first: Move::new(0, 0, FILLED) };
            return if bits.is_empty() { Continue(()) } else { emit(slides) };
        }
        let mut passes = Rays::empty();
        for (passed, routes) in generator.rows.chunks_exact(Rays::<S>::WORDS).enumerate() {
            if passed > 0 {
                passes = match passed {
                    1 => self.leaving(&generator.over, env).reversed(),
                    _ => self.geometry.preceding(passes),
                };
                going = going & passes;
                if going.is_empty() {
                    break;
                }
                lands = self.geometry.preceding(lands);
                env.context.meter.charge(1);
            }
            let bits = going & lands & Rays::from_words(routes);
            if !bits.is_empty() {
                emit(Batch::new(bits, passed))?;
            }
        }
        Continue(())
    }

    /// Follows all the jumps at once, through the run-up, the row and the run-on.
    #[inline(never)]
    fn across_gaps(
        &self,
        generator: &Generator,
        GappedRow { run_up, row, run_on }: GappedRow,
        env: &Env<S>,
        emit: Emit<S>,
    ) -> ControlFlow<()> {
        let going = self.leaving(&generator.movers, env);
        if going.is_empty() {
            return Continue(());
        }
        let (empty, over) =
            (env.state.entering(VACANT), self.leaving(&generator.over, env).reversed());
        let lands = self.landing_rays(generator, env);
        if self.geometry.table.seams.is_empty() {
            let met = self.geometry.filled(going, empty.reversed()) & over;
            if (met & (empty | over | lands).shifted_back()).is_empty() {
                return Continue(());
            }
        }
        // A row that may hold empty points can make one jump in several ways.
        let (is_ambiguous, mut emitted) = (!(empty & over).is_empty(), Vec::new());
        // A ring has no end, so a jump is followed only as far as the longest route.
        let lengths = generator.rows.len() / Rays::<S>::WORDS;
        let goes_on = |front: &Front<S>| !front.going.is_empty() && front.passed < lengths;
        let mut up = Front { going, empty, over, lands, passed: 0 };
        while goes_on(&up) && up.passed <= run_up.1.into() {
            let mut across = up;
            while up.passed >= run_up.0.into() && !(across.going & across.over).is_empty() {
                across = across.past(across.over, &self.geometry);
                if !goes_on(&across) {
                    break;
                }
                let mut on = across;
                while goes_on(&on)
                    && row.allows(across.passed - up.passed)
                    && on.passed - across.passed <= run_on.1.into()
                    && !env.context.meter.exhausted()
                {
                    let routes = &generator.rows[on.passed * Rays::<S>::WORDS..];
                    let mut bits = on.going & on.lands & Rays::from_words(routes);
                    if on.passed - across.passed >= run_on.0.into() && !bits.is_empty() {
                        if is_ambiguous {
                            emitted.resize(emitted.len().max(on.passed + 1), Rays::empty());
                            let earlier = emitted[on.passed];
                            (emitted[on.passed], bits) = (earlier | bits, bits ^ (bits & earlier));
                        }
                        if !bits.is_empty() {
                            emit(Batch::new(bits, on.passed))?;
                        }
                    }
                    on = on.past(on.empty, &self.geometry);
                    env.context.meter.charge(1);
                }
                env.context.meter.charge(1);
            }
            up = up.past(up.empty, &self.geometry);
        }
        Continue(())
    }

    #[inline]
    fn operand(&self, operand: &Operand, env: &Env<S>) -> S::Points {
        let add = |points: S::Points, &layer: &u8| points.or(env.state.layer(layer.into()));
        let points = operand.layers.iter().fold(Words::zero(), add);
        match &operand.limit {
            Some(limit) if !points.is_zero() => points.and(self.points(limit, env)),
            _ => points,
        }
    }

    fn landings(&self, generator: &Generator, env: &Env<S>) -> S::Points {
        let (state, mut landings) = (env.state, self.operand(&generator.landings, env));
        if S::PILES && self.features.piles {
            // No piece may take the top of a pile and stand on the rest, nor overfill its own.
            let own = state.layer(Slots::layer(generator.piece));
            landings.without(state.vacant()).for_each_one(|point| {
                let room = if own.has(point) { u8::MAX - 1 } else { 1 };
                if *state.buried.at(point) >= room {
                    landings = landings.xor(self.geometry.single(point).points);
                }
            });
        }
        landings
    }

    #[inline(always)]
    fn landing_rays(&self, generator: &Generator, env: &Env<S>) -> Rays<S> {
        if S::PILES && self.features.piles {
            return self.geometry.entering(self.landings(generator, env));
        }
        self.leaving(&generator.landings, env).reversed()
    }

    /// The rays that leave an operand's points.
    #[inline(always)]
    fn leaving(&self, operand: &Operand, env: &Env<S>) -> Rays<S> {
        let mut whole = Set::empty();
        for &layer in &operand.layers {
            whole = whole | env.state.set(layer.into());
        }
        match &operand.limit {
            Some(limit) if !whole.points.is_zero() => self.leaving_within(whole, limit, env),
            _ => whole.leaving,
        }
    }

    #[inline(always)]
    fn leaving_within(&self, whole: Set<S>, limit: &Expr, env: &Env<S>) -> Rays<S> {
        let points = whole.points.and(self.points(limit, env));
        let others = whole.points.xor(points);
        if others.is_zero() {
            return whole.leaving;
        }
        // Each point takes time where there is no table, or it is too large for the fastest cache.
        if S::Edges::LEN > 1 && others.ones() < points.ones() {
            whole.leaving ^ self.geometry.leaving(others)
        } else {
            self.geometry.leaving(points)
        }
    }

    #[inline]
    pub(super) fn trajectory(&self, generator: &Generator, mv: Move) -> Trajectory {
        let between = |from, to| Trajectory { from, to, ..Trajectory::NONE };
        match generator.travel {
            Travel::Line | Travel::Gapped(_) => {
                let table = &self.geometry.table;
                let from = table.rays[usize::from(mv.origin())].from.0.into();
                let to = table.path(mv.origin().into())[usize::from(mv.reach())].0.into();
                Trajectory { from, to, ray: mv.origin(), passed: mv.reach().into() }
            }
            Travel::Place => between(NOWHERE, mv.origin()),
            Travel::Fly => between(mv.reach().into(), mv.origin()),
            Travel::Remove => between(mv.origin(), NOWHERE),
            Travel::Pass => Trajectory::NONE,
        }
    }
}

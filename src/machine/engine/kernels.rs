//! Finds the moves of one action, a set of rays at a time.
//!
//! A step is a ray that leaves a piece and enters an empty point, so one AND finds them all. A jump
//! adds a shift. The general generator does the same for each length in turn, under any limits.

use std::ops::ControlFlow::{self, Continue};

use super::Engine;
use super::batch::{Batch, FILLED, Move};
use super::eval::{Env, Trajectory};
use super::geometry::{GappedRow, NOWHERE};
use super::program::{CompiledChoice, Generator, Kernel, Operand, Travel};
use super::set::{Rays, Set, widen};
use super::shape::{Array, Shape, Words};
use super::state::{Slots, State, VACANT};
use crate::board::PointSet;
use crate::machine::routes::POINT_WORDS;

/// Takes each batch that has a move, and may stop the generator.
pub(super) type Emit<'a, S> = &'a mut dyn FnMut(Batch<S>) -> ControlFlow<()>;

/// One round of a scan downwards: the rays reached, and those that are open for `2 * by` in a row.
#[inline(always)]
fn doubled<W: Words>([reached, open]: [W; 2], by: u32) -> [W; 2] {
    let reached = W::from_fn(|i| reached.at(i) | reached.at(i) >> by & open.at(i));
    [reached, W::from_fn(|i| open.at(i) & open.at(i) >> by)]
}

impl<S: Shape> Engine<S> {
    /// The moves of a choice that has a kernel of its own.
    #[inline(always)]
    pub(super) fn run_kernel(&self, choice: &CompiledChoice, state: &State<S>) -> Option<Batch<S>> {
        let generator = &choice.action.generator;
        let firsts = state.leaving(choice.mover.into()) & Rays::from_words(&generator.firsts);
        let bits = match choice.kernel {
            Kernel::Step => firsts & state.entering(VACANT),
            Kernel::Fill => self.fill(generator, firsts, state.entering(VACANT), state),
            Kernel::Hop => {
                firsts & state.entering(choice.over.into()) & state.entering(VACANT).shifted_back()
            }
            Kernel::Place => {
                let open =
                    if state.reserve(generator.piece) > 0 { state.vacant() } else { Words::zero() };
                Rays::from_points(open.and(S::Points::from_fn(|i| generator.firsts[i])))
            }
            Kernel::General => return None,
        };
        Some(Batch { bits, len: bits.len(), first: choice.first })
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
        // A ray carries a slide on if it leaves an empty point, and continues another ray.
        let Rays([open_up, open_down]) = state.leaving(VACANT) & self.geometry.continued.reversed();
        let Rays([up, down]) = firsts;
        // Upwards, the carry of an addition runs to the end of each run of open rays.
        let up = S::Edges::from_fn(|i| {
            let (first, open) = (*up.at(i), *open_up.at(i));
            first | open & !open.wrapping_add(first << 1 & open)
        });
        // Downwards, each round doubles the distance covered (Kogge and Stone's scan).
        let mut scan = doubled(doubled(doubled([down, open_down], 1), 2), 4);
        if generator.longest_fill > 8 {
            scan = doubled(scan, 8);
            if generator.longest_fill > 16 {
                scan = doubled(doubled(scan, 16), 32);
            }
        }
        let [down, _] = scan;
        Rays([up, down]) & landings & Rays::from_words(&generator.lasts)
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

    fn along_lines(&self, generator: &Generator, env: &Env<S>, emit: Emit<S>) -> ControlFlow<()> {
        let rays = |operand, points| self.leaving(operand, points, env.state);
        let mut going = rays(&generator.movers, self.operand(&generator.movers, env));
        for (side, operand) in generator.beyond.iter().enumerate() {
            if let Some(operand) = operand {
                let facing =
                    self.geometry.preceding(rays(operand, self.operand(operand, env)).reversed());
                going = going & if side == 0 { facing } else { facing.reversed() };
            }
        }
        if going.is_empty() {
            return Continue(());
        }
        let mut lands = rays(&generator.landings, self.landings(generator, env)).reversed();
        if generator.longest_fill > 0 {
            let firsts = going & Rays::from_words(&generator.firsts);
            let bits = self.fill(generator, firsts, lands, env.state);
            let slides = Batch { bits, len: 0, first: Move::new(0, 0, FILLED) };
            return if bits.is_empty() { Continue(()) } else { emit(slides) };
        }
        let mut passes = Rays::empty();
        for (passed, routes) in generator.rows.chunks_exact(Rays::<S>::WORDS).enumerate() {
            if passed > 0 {
                passes = match passed {
                    1 => rays(&generator.over, self.operand(&generator.over, env)).reversed(),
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

    #[inline(never)]
    fn across_gaps(
        &self,
        generator: &Generator,
        row: GappedRow,
        env: &Env<S>,
        emit: Emit<S>,
    ) -> ControlFlow<()> {
        let movers = widen(self.operand(&generator.movers, env));
        if movers.is_empty() {
            return Continue(());
        }
        let (table, landings) = (&self.geometry.table, self.landings(generator, env));
        let (empty, over) = (widen(env.state.vacant()), widen(self.operand(&generator.over, env)));
        for ray in movers.iter().flat_map(|point| table.leaving(point)) {
            let path = table.path(ray);
            // The row begins with the first piece on the way, or before it.
            let first = path.iter().find(|&&point| over.contains(point) || !empty.contains(point));
            if !first.is_some_and(|&point| over.contains(point)) {
                continue;
            }
            env.context.meter.charge(1 + path.len() / 4);
            for passed in PointSet(row.lengths(path, empty, over)).iter() {
                let passed = passed.index();
                let routes = generator.rows.get(passed * Rays::<S>::WORDS + ray / 64);
                if routes.is_some_and(|word| word >> (ray % 64) & 1 == 1)
                    && landings.has(path[passed].index())
                {
                    let mut bits = Rays::empty();
                    bits.flip(ray);
                    emit(Batch::new(bits, passed))?;
                }
            }
        }
        Continue(())
    }

    #[inline]
    fn operand(&self, operand: &Operand, env: &Env<S>) -> S::Points {
        let layers = operand.layers.iter().map(|&layer| env.state.layer(layer.into()));
        let points = layers.fold(Words::zero(), S::Points::or);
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

    /// The rays that leave `points`, which lie in the operand's layers.
    fn leaving(&self, operand: &Operand, points: S::Points, state: &State<S>) -> Rays<S> {
        let layers = operand.layers.iter().map(|&layer| state.set(layer.into()));
        let whole = layers.fold(Set::empty(), |whole, layer| whole | layer);
        let others = whole.points.xor(points);
        if others.is_zero() {
            whole.leaving
        } else if others.ones() < points.ones() {
            whole.leaving ^ self.geometry.expand(others).leaving
        } else {
            self.geometry.expand(points).leaving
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

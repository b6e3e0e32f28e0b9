//! Finds the moves of any node, a word of them at a time.

use std::hint::select_unpredictable;

use super::Engine;
use super::eval::{Route, Scope};
use super::geometry::{NOWHERE, edge_of, ray_of};
use super::program::{Choice, Generator, Node, Travel};
use super::repetition::Repetitions;
use super::set::Set;
use super::shape::{Array, Bits, Shape, Words};
use super::state::{Slots, State, Trail, VACANT};

/// A move in the state for which it was generated. Equal moves in states at the same place of the
/// same turn are the same act.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Move {
    /// An index into the node's choices, or past them all for a forced pass.
    pub(super) choice: u8,
    /// The points that a slide or jump passes, or the start of a flight.
    pub(super) reach: u8,
    /// The first ray of a slide or jump, or the point that any other move lands on or clears.
    pub(super) origin: u16,
}

impl Move {
    pub(super) const FORCED_PASS: Self = Self { choice: u8::MAX, reach: 0, origin: 0 };

    pub(crate) fn to_bits(self) -> u32 {
        u32::from(self.choice) << 24 | u32::from(self.reach) << 16 | u32::from(self.origin)
    }
}

/// Up to 64 moves that differ only in their origins, which count from that of `first`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bundle {
    pub(super) bits: u64,
    /// Unless this is 0, `bits` are the last rays of slides, and these are their first rays.
    starts: u64,
    pub(super) first: Move,
}

impl Bundle {
    #[inline]
    pub(super) fn at(self, bit: usize) -> Move {
        let ray = self.first.origin + bit as u16;
        if self.starts == 0 {
            return Move { origin: ray, ..self.first };
        }
        let below = (self.starts << (63 - bit)).leading_zeros() as u16;
        let above = (self.starts >> bit).trailing_zeros() as u16;
        let upwards = edge_of(ray.into()).1 == 0;
        let (reach, origin) =
            select_unpredictable(upwards, (below, ray.wrapping_sub(below)), (above, ray + above));
        Move { choice: self.first.choice, reach: reach as u8, origin }
    }
}

#[inline(always)]
fn retain(bits: u64, mut keep: impl FnMut(usize) -> bool) -> u64 {
    Bits(bits).fold(0, |kept, bit| kept | u64::from(keep(bit)) << bit)
}

impl<S: Shape> Engine<S> {
    /// Fills the trail's bundles with every legal move, heedless of endings, and says whether
    /// there is any but `done`.
    #[inline(never)]
    pub(super) fn gather(&self, node: &Node<S>, state: &State<S>, trail: &mut Trail) -> bool {
        let Trail { history, bundles, meter } = trail;
        meter.charge(node.choices.len());
        bundles.clear();
        let forbids_awake = self.forbids_awake(node, state);
        let (mut possible, mut can_move) = (0, false);
        for (index, choice) in node.choices.iter().enumerate() {
            if choice.unless & possible != 0 || self.failed_guard(choice, state).is_some() {
                continue;
            }
            let start = bundles.len();
            match choice.generator {
                Some(generator) => {
                    self.bundle(&self.generators[generator], state, index as u8, bundles);
                    if forbids_awake && !meter.exhausted() {
                        meter.charge(
                            bundles[start..]
                                .iter()
                                .map(|it| 4 * it.bits.count_ones() as usize)
                                .sum(),
                        );
                        self.drop_forbidden(state, history, bundles, start);
                    }
                    can_move |= bundles.len() > start;
                }
                None => {
                    let first = Move { choice: index as u8, reach: 0, origin: 0 };
                    bundles.push(Bundle { bits: 1, starts: 0, first });
                }
            }
            possible |= u64::from(bundles.len() > start) << index;
            if choice.shadowed_by & possible != 0 {
                drop_shadowed(bundles, start, choice.shadowed_by);
            }
        }
        can_move
    }

    /// Appends the moves of the node's `choice`th choice, which `generator` makes.
    #[inline(always)]
    fn bundle(
        &self,
        generator: &Generator<S>,
        state: &State<S>,
        choice: u8,
        bundles: &mut Vec<Bundle>,
    ) {
        let mut add = |bits, starts, origin, reach| {
            // Whether a word is empty is hard to predict, so it is dropped without a branch.
            bundles.push(Bundle { bits, starts, first: Move { choice, reach, origin } });
            bundles.truncate(bundles.len() - usize::from(bits == 0));
        };
        let Some(fill) = &generator.fill else {
            return self.generate(generator, state, &mut |bits, origin, reach| {
                add(bits, 0, origin, reach)
            });
        };
        let (movers, landings) = (self.movers(generator, state), self.landings(generator, state));
        for way in 0..2 {
            let [firsts, lasts] = fill.slides([&movers, state.layer(VACANT), &landings], way);
            for word in 0..S::Edges::LEN {
                add(*lasts.at(word), *firsts.at(word), ray_of(64 * word, way) as u16, 0);
            }
        }
    }

    #[inline]
    pub(super) fn forbids_awake(&self, node: &Node<S>, state: &State<S>) -> bool {
        state.shuttles[node.stage.side.index()].run >= node.forbids_wake_at
    }

    #[inline]
    pub(super) fn failed_guard(&self, choice: &Choice, state: &State<S>) -> Option<(usize, bool)> {
        let fails = |&(guard, value): &(usize, bool)| {
            self.holds(&self.guards[guard], state, &Scope::BARE) != value
        };
        choice.guards.iter().copied().find(fails)
    }

    fn drop_forbidden(
        &self,
        state: &State<S>,
        history: &Repetitions,
        bundles: &mut Vec<Bundle>,
        start: usize,
    ) {
        let emptied = bundles.extract_if(start.., |bundle| {
            let allowed = |bit| self.forbidden_by(state, bundle.at(bit), history).is_none();
            bundle.bits = retain(bundle.bits, allowed);
            bundle.bits == 0
        });
        emptied.for_each(drop);
    }

    /// The index in the rules of the first forbid that would hold if the turn ended with `mv`.
    pub(super) fn forbidden_by(
        &self,
        state: &State<S>,
        mv: Move,
        history: &Repetitions,
    ) -> Option<usize> {
        let node = self.node(state);
        let mut after = *state;
        self.perform(node, &mut after, mv);
        self.hand_over(node, &node.hand_over, &mut after);
        let scope = Scope { earlier: Some(history), ..Scope::BARE };
        let mut forbids = self.forbids[node.stage.side.index()].iter();
        forbids.find(|(test, _)| self.holds(test, &after, &scope)).map(|&(_, index)| index)
    }

    /// Calls `emit` with each word of `generator`'s moves, the origin of its bit 0, and their reach.
    #[inline(always)]
    pub(super) fn generate(
        &self,
        generator: &Generator<S>,
        state: &State<S>,
        emit: &mut impl FnMut(u64, u16, u8),
    ) {
        self.generate_routes(generator, state, &mut |mut bits, origin, reach| {
            if !generator.when.is_empty() {
                bits = self.meeting_conditions(generator, state, bits, origin, reach);
            }
            emit(bits, origin, reach);
        });
    }

    #[inline(never)]
    fn meeting_conditions(
        &self,
        generator: &Generator<S>,
        state: &State<S>,
        bits: u64,
        origin: u16,
        reach: u8,
    ) -> u64 {
        retain(bits, |bit| {
            let scope = Scope::along(self.route(generator, origin + bit as u16, reach));
            generator.when.iter().all(|test| self.holds(test, state, &scope))
        })
    }

    /// As `generate`, but before `when` is asked.
    #[inline(always)]
    pub(super) fn generate_routes(
        &self,
        generator: &Generator<S>,
        state: &State<S>,
        emit: &mut impl FnMut(u64, u16, u8),
    ) {
        let movers = self.movers(generator, state);
        let mut emit_points = |points: S::Points, reach| {
            for word in 0..S::Points::LEN {
                emit(*points.at(word), 64 * word as u16, reach);
            }
        };
        match &generator.travel {
            Travel::Line { lengths, over } => {
                let landings = self.landings(generator, state);
                let over = self.set(over, state, &Scope::BARE);
                let mut going = movers.leaving;
                let mut passes = [over.entering(0), over.entering(1)];
                let mut lands = [landings.entering(0), landings.entering(1)];
                for (passed, rays) in lengths.iter().enumerate() {
                    if passed > 0 {
                        for way in 0..2 {
                            going[way] = going[way].and(passes[way]);
                            passes[way] = self.geometry.preceding(passes[way], way);
                            lands[way] = self.geometry.preceding(lands[way], way);
                        }
                        if passed > 1 && going[0].or(going[1]).is_zero() {
                            break;
                        }
                    }
                    let Some(rays) = rays else { continue };
                    for way in 0..2 {
                        let rays = going[way].and(lands[way]).and(rays[way]);
                        for word in 0..S::Edges::LEN {
                            emit(*rays.at(word), ray_of(64 * word, way) as u16, passed as u8);
                        }
                    }
                }
            }
            Travel::Place(points) if state.reserve(generator.piece) > 0 => {
                emit_points(points.and(self.landings(generator, state).points), 0);
            }
            Travel::Place(_) => {}
            Travel::Fly(flights) => {
                let landings = self.landings(generator, state).points;
                movers
                    .points
                    .for_each_one(|from| emit_points(flights[from].and(landings), from as u8));
            }
            Travel::Remove(points) => emit_points(points.and(movers.points), 0),
            Travel::Pass => emit(1, 0, 0),
        }
    }

    #[inline(always)]
    fn movers(&self, generator: &Generator<S>, state: &State<S>) -> Set<S> {
        let pieces = *state.layer(Slots::layer(generator.piece));
        match &generator.from {
            Some(from) => pieces & self.set(from, state, &Scope::BARE),
            None => pieces,
        }
    }

    #[inline(always)]
    fn landings(&self, generator: &Generator<S>, state: &State<S>) -> Set<S> {
        let mut landings = *state.layer(VACANT);
        if let Some(onto) = &generator.onto {
            let onto = self.set(onto, state, &Scope::BARE);
            landings |= onto;
            if S::PILES && self.features.piles {
                // No piece may take the top of a pile and stand on the rest, nor overfill its own.
                let own = state.points(generator.piece);
                onto.points.for_each_one(|point| {
                    let room = if own.has(point) { u8::MAX - 1 } else { 1 };
                    if *state.buried.at(point) >= room {
                        landings ^= self.geometry.single(point);
                    }
                });
            }
        }
        match &generator.to {
            Some(to) => landings & self.set(to, state, &Scope::BARE),
            None => landings,
        }
    }

    #[inline]
    pub(super) fn route(&self, generator: &Generator<S>, origin: u16, reach: u8) -> Route {
        let between = |from, to| Route { from, to, ..Route::NONE };
        match generator.travel {
            Travel::Line { .. } => {
                let from = self.geometry.step(origin.into()).from.0.into();
                let to = self.geometry.path(origin)[usize::from(reach)].0.into();
                Route { from, to, ray: origin, passed: reach.into() }
            }
            Travel::Place(_) => between(NOWHERE, origin),
            Travel::Fly(_) => between(reach.into(), origin),
            Travel::Remove(_) => between(origin, NOWHERE),
            Travel::Pass => Route::NONE,
        }
    }
}

/// Clears from the bundles from `start` on the moves that the choices in `shadows` already offer.
fn drop_shadowed(bundles: &mut [Bundle], start: usize, shadows: u64) {
    let (earlier, later) = bundles.split_at_mut(start);
    for shadow in earlier.iter().filter(|bundle| shadows >> bundle.first.choice & 1 == 1) {
        let alike = |bundle: &&mut Bundle| {
            Move { choice: shadow.first.choice, ..bundle.first } == shadow.first
        };
        later.iter_mut().filter(alike).for_each(|bundle| bundle.bits &= !shadow.bits);
    }
}

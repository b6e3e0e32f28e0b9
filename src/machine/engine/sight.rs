//! What an evaluation may ask of a state: sets and tests of its own, captures, and shapes on lines.

use super::Engine;
use super::cpu::on_cpu;
use super::eval::Scope;
use super::generate::Move;
use super::lower::Lowering;
use super::program::{Expr, Generator, Node, Op, Test, Travel};
use super::quick::Options;
use super::shape::{Array, Bits, Shape, Words};
use super::state::{Slots, State, Trail, VACANT};
use crate::machine::position::{Outcome, Shuttle};
use crate::rules::{Condition, CounterId, PieceId, Points, Rules, Side};

/// A set of points, compiled to be worked out in any state.
pub(crate) struct SetProbe<S: Shape>(Expr<S>);

/// A condition, compiled to be tried in any state.
pub(crate) struct TestProbe<S: Shape>(Test<S>);

enum Threat<'a, S: Shape> {
    Never,
    Always,
    Maybe(&'a Generator<S>),
}

/// A run of back-and-forth moves this far below its cap hardly bears on a search.
const SHUTTLE_HORIZON: u16 = 4;

impl<S: Shape> State<S> {
    #[inline(always)]
    pub(crate) fn vacant(&self) -> S::Points {
        self.layer(VACANT).points
    }
}

impl<S: Shape> Engine<S> {
    fn lowering<'a>(&'a self, rules: &'a Rules) -> Lowering<'a, S> {
        Lowering { rules, features: &self.features, geometry: &self.geometry, slots: self.slots }
    }

    pub(crate) fn set_probe(&self, rules: &Rules, points: &Points) -> SetProbe<S> {
        SetProbe(self.lowering(rules).points(points))
    }

    /// `condition` must not ask whether a player is blocked.
    pub(crate) fn test_probe(&self, rules: &Rules, condition: &Condition) -> TestProbe<S> {
        TestProbe(self.lowering(rules).test(condition))
    }

    #[inline(always)]
    pub(crate) fn probe_set(&self, probe: &SetProbe<S>, state: &State<S>) -> S::Points {
        match &probe.0 {
            Expr::Fixed(set) => set.points,
            points => self.set(points, state, &Scope::BARE).points,
        }
    }

    pub(crate) fn probe_test(&self, probe: &TestProbe<S>, state: &State<S>) -> bool {
        self.holds(&probe.0, state, &Scope::BARE)
    }

    pub(crate) fn counter_value(&self, state: &State<S>, counter: CounterId) -> i16 {
        *state.fields.at(self.slots.counter(counter))
    }

    pub(crate) fn marked(&self, state: &State<S>, mark: crate::rules::MarkId) -> S::Points {
        state.layer(self.slots.mark(mark)).points
    }

    /// Where the previous move of this turn landed, if the rules here ask.
    pub(crate) fn moved(&self, state: &State<S>) -> Option<crate::board::Point> {
        u8::try_from(state.moved).ok().map(crate::board::Point)
    }

    pub(crate) fn turns_taken(&self, state: &State<S>, side: Side) -> i16 {
        *state.fields.at(self.slots.turns(side))
    }

    /// How many of `points` there are, a pile counting its height.
    #[inline(always)]
    pub(crate) fn headcount(&self, state: &State<S>, points: S::Points) -> i32 {
        let mut count = points.ones() as i32;
        if S::PILES && self.features.piles {
            points.for_each_one(|point| count += i32::from(*state.buried.at(point)));
        }
        count
    }

    /// As `hash`, but blind to the latest moves until a rule against shuttling comes near, so that
    /// transpositions meet.
    #[inline(always)]
    pub(crate) fn search_key(&self, state: &State<S>) -> u64 {
        let shuttle = |side: usize| {
            let shuttle = state.shuttles[side];
            let near = shuttle.run + SHUTTLE_HORIZON >= self.features.shuttle_caps[side];
            if near { shuttle } else { Shuttle::default() }
        };
        self.hash(&State { shuttles: [shuttle(0), shuttle(1)], ..*state })
    }

    /// A hash of what `repeated` compares, and of the place in the turn.
    pub(crate) fn standing_key(&self, state: &State<S>) -> u64 {
        let place = if self.stage(state).starts_turn() { 0 } else { 1 + u64::from(state.node) };
        self.seen(state).0 ^ place
    }

    /// Runs `work` with the processor's bit-counting instructions, as far as it is inlined.
    #[inline(always)]
    pub(crate) fn natively<T>(&self, work: impl FnOnce() -> T) -> T {
        on_cpu!(self, |_cpu| work())
    }

    /// How the game has ended, if it has, for a caller who knows whether the player can move.
    #[inline(always)]
    pub(crate) fn goes_on(
        &self,
        state: &State<S>,
        trail: &Trail,
        can_move: bool,
    ) -> Result<(), Outcome> {
        let node = self.node(state);
        if can_move {
            self.first_ending(&node.endings, state, trail)
        } else {
            self.when_blocked(node, state, trail)
        }
    }

    /// Whether `mv` looks set to capture on one of `prey`. Its effects are judged before it lands,
    /// and those under a condition not at all: good enough to order moves by, and no more.
    #[inline(always)]
    pub(crate) fn takes(&self, state: &State<S>, mv: Move, prey: S::Points) -> bool {
        match self.threat(self.node(state), mv) {
            Threat::Never => false,
            Threat::Always => true,
            Threat::Maybe(rule) => self.route_takes(rule, state, mv, prey),
        }
    }

    /// What the rule behind `mv` says of its captures, wherever it is played.
    #[inline(always)]
    fn threat(&self, node: &Node<S>, mv: Move) -> Threat<'_, S> {
        let choice = node.choices.get(usize::from(mv.choice));
        let Some(rule) = choice.and_then(|choice| choice.generator) else { return Threat::Never };
        let rule = &self.generators[rule];
        match rule.effects[..] {
            [] if rule.onto.is_none() && !matches!(rule.travel, Travel::Remove(_)) => Threat::Never,
            [Op::Capture(Expr::Over), ..] if mv.reach > 0 => Threat::Always,
            _ => Threat::Maybe(rule),
        }
    }

    fn route_takes(
        &self,
        rule: &Generator<S>,
        state: &State<S>,
        mv: Move,
        prey: S::Points,
    ) -> bool {
        let route = self.route(rule, mv.origin, mv.reach);
        let cleared = if matches!(rule.travel, Travel::Remove(_)) { route.from } else { route.to };
        let mut taken = self.geometry.single(cleared.into()).points;
        for effect in &rule.effects {
            if let Op::Capture(points) = effect {
                taken = taken.or(self.set(points, state, &Scope::along(route)).points);
            }
        }
        !taken.and(prey).is_zero()
    }

    /// How many moves `side` would have if it were to start a turn now, and how many of them
    /// would take some of `prey`.
    #[inline(always)]
    pub(crate) fn prospects(
        &self,
        state: &State<S>,
        side: Side,
        prey: S::Points,
        trail: &mut Trail,
    ) -> (u32, u32) {
        let state = &self.with_turn(state, side);
        let node = self.node(state);
        let (mut moves, mut captures) = (0, 0);
        match self.options(node, state) {
            Options::Place(_, points) => moves = points.ones(),
            Options::Walk(walk, rays) => {
                moves = rays.count();
                let step = self.threat(node, walk.along(0, false));
                match (step, self.threat(node, walk.along(0, true))) {
                    _ if prey.is_zero() => {}
                    (Threat::Never, Threat::Always) => captures = rays.count_jumps(),
                    _ => rays.for_each(|ray, jump| {
                        captures += u32::from(self.takes(state, walk.along(ray, jump), prey));
                    }),
                }
            }
            Options::General => {
                self.gather(node, state, trail);
                for bundle in &trail.bundles {
                    moves += bundle.bits.count_ones();
                    captures += match self.threat(node, bundle.first) {
                        Threat::Never => 0,
                        Threat::Always => bundle.bits.count_ones(),
                        Threat::Maybe(rule) => {
                            let takes =
                                |&bit: &_| self.route_takes(rule, state, bundle.at(bit), prey);
                            Bits(bundle.bits).filter(takes).count() as u32
                        }
                    };
                }
            }
        }
        (moves, captures)
    }

    /// How many rows of three points hold `middle` between two of `ends`; `None` is an empty point.
    #[inline(always)]
    pub(crate) fn rows(
        &self,
        state: &State<S>,
        ends: Option<PieceId>,
        middle: Option<PieceId>,
    ) -> u32 {
        let layer = |piece: Option<PieceId>| state.layer(piece.map_or(VACANT, Slots::layer));
        let (ends, middle) = (layer(ends), layer(middle));
        let rays = ends.leaving[0].and(middle.entering(0));
        rays.and(self.geometry.preceding(ends.entering(0), 0)).ones()
    }
}

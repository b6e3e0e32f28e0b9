//! What an evaluation may ask of a state: sets and tests of its own, captures, and rows of three.

use std::hint::select_unpredictable;

use super::batch::Move;
use super::compile::Compiler;
use super::eval::Env;
use super::program::{Captures, CompiledAction, CompiledChoice, Expr, Op, Test, Travel};
use super::shape::{Array, Shape, Words};
use super::state::{Slots, State, VACANT};
use super::workspace::{Context, Workspace};
use super::{Engine, Tuning, with_engine};
use crate::board::Point;
use crate::cpu::on_cpu;
use crate::ir::{Formula, SetExpr};
use crate::machine::Machine;
use crate::machine::Shuttle;
use crate::machine::history::History;
use crate::rules::{CounterId, MarkId, PieceId, Side};

/// A set of points, compiled to be worked out in any state.
#[derive(Debug)]
pub(crate) struct SetQuery {
    set: Expr,
    locals: usize,
}

/// A condition, compiled to be tried in any state.
#[derive(Debug)]
pub(crate) struct TestQuery {
    test: Test,
    locals: usize,
}

impl Machine {
    fn compiler(&self) -> Compiler<'_> {
        let rays = with_engine!(self, |engine| &engine.geometry.table);
        Compiler::new(&self.rules, &self.core, rays, Tuning::default())
    }

    pub(crate) fn set_query(&self, set: &SetExpr) -> SetQuery {
        let mut compiler = self.compiler();
        SetQuery { set: compiler.set(set), locals: compiler.locals }
    }

    /// `formula` must not ask whether a player is blocked. No position counts as repeated in it.
    pub(crate) fn test_query(&self, formula: &Formula) -> TestQuery {
        let mut compiler = self.compiler();
        TestQuery { test: compiler.test(formula), locals: compiler.locals }
    }
}

impl<S: Shape> Engine<S> {
    #[inline]
    pub(crate) fn query_set(&self, query: &SetQuery, state: &State<S>) -> S::Points {
        match &query.set {
            Expr::Select(selection) => selection.points(state),
            _ => self.query_compound_set(query, state),
        }
    }

    #[inline(never)]
    fn query_compound_set(&self, query: &SetQuery, state: &State<S>) -> S::Points {
        self.points(&query.set, &Env::new(state, &Context::new(History::default(), query.locals)))
    }

    #[inline(never)]
    pub(crate) fn query_test(&self, query: &TestQuery, state: &State<S>) -> bool {
        self.holds_in(&query.test, state, &Context::new(History::default(), query.locals))
    }

    #[inline]
    pub(crate) fn counter_value(&self, state: &State<S>, counter: CounterId) -> i32 {
        state.field(self.slots.counter(counter))
    }

    #[inline]
    pub(crate) fn turns_taken(&self, state: &State<S>, side: Side) -> i32 {
        state.field(self.slots.turns(side))
    }

    #[inline]
    pub(crate) fn marked(&self, state: &State<S>, mark: MarkId) -> S::Points {
        state.layer(self.slots.mark(mark))
    }

    /// A player's latest move and its run. The game must keep them.
    #[inline]
    pub(crate) fn shuttle(&self, state: &State<S>, side: Side) -> Shuttle {
        self.slots.read_shuttle(state.fields.as_ref(), side)
    }

    /// Where the previous move of this turn landed, if the rules here ask.
    #[inline]
    pub(crate) fn moved(&self, state: &State<S>) -> Option<Point> {
        u8::try_from(state.moved).ok().map(Point)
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

    /// Runs `work` with the processor's bit-counting instructions, as far as it is inlined.
    #[inline(always)]
    pub(crate) fn natively<T>(&self, work: impl FnOnce() -> T) -> T {
        on_cpu!(self.native, |_cpu| work())
    }

    /// Raises to `rank` each of `moves` that looks set to capture on one of `prey`. Its effects are judged
    /// before it lands, and those under a condition not at all: good enough to order moves by, and no more.
    #[inline]
    pub(crate) fn rank_captures(
        &self,
        state: &State<S>,
        prey: S::Points,
        workspace: &Workspace<S>,
        moves: &[Move],
        ranks: &mut [i32],
        rank: i32,
    ) {
        let (choices, ranks) = (&self.node(state).choices[..], &mut ranks[..moves.len()]);
        for (index, &mv) in moves.iter().enumerate() {
            let Some(CompiledChoice { action, .. }) = choices.get(mv.choice()) else {
                continue;
            };
            let takes = match action.captures {
                Captures::Maybe => self.move_takes(action, state, mv, prey, &workspace.context),
                captures => captures == Captures::Always,
            };
            ranks[index] = ranks[index].max(select_unpredictable(takes, rank, i32::MIN));
        }
    }

    #[inline(never)]
    fn move_takes(
        &self,
        action: &CompiledAction,
        state: &State<S>,
        mv: Move,
        prey: S::Points,
        context: &Context,
    ) -> bool {
        let trajectory = self.trajectory(&action.generator, mv);
        let removes = matches!(action.generator.travel, Travel::Remove);
        let cleared = if removes { trajectory.from } else { trajectory.to };
        let mut taken = S::Points::only(cleared.into());

        for effect in &action.effects {
            match effect {
                Op::Screen(screen) if !screen.passes(&self.geometry, state, trajectory.to) => break,
                Op::Capture(set) => {
                    taken =
                        taken.or(self.points(set, &Env { trajectory, ..Env::new(state, context) }));
                }
                _ => {}
            }
        }
        !taken.and(prey).is_zero()
    }

    /// How many moves `side` would have if it were to start a turn now, and how many of them
    /// would take some of `prey`. It is meant to be called `natively`.
    #[inline(always)]
    pub(crate) fn prospects(
        &self,
        state: &State<S>,
        side: Side,
        prey: S::Points,
        workspace: &mut Workspace<S>,
    ) -> (u32, u32) {
        match &self.program.fused[usize::from(self.turn_start(state, side))] {
            Some(fused) if fused.is_transparent && !fused.awake.holds(state) => {
                workspace.context.meter.charge(1);
                let (moves, [_, hops, _]) = fused.batches(&self.geometry, state);
                (moves, if prey.is_zero() { 0 } else { hops.len })
            }
            _ => self.gather_prospects(state, side, prey, workspace),
        }
    }

    #[inline(never)]
    fn gather_prospects(
        &self,
        state: &State<S>,
        side: Side,
        prey: S::Points,
        workspace: &mut Workspace<S>,
    ) -> (u32, u32) {
        let state = &self.with_turn(state, side);
        let node = self.node(state);
        let (moves, mut captures) = (self.gather(node, state, workspace), 0);
        for batch in workspace.batches.iter().filter(|batch| batch.len > 0 && !prey.is_zero()) {
            let action = &node.choices[batch.first.choice()].action;
            match action.captures {
                Captures::Never => {}
                Captures::Always => captures += batch.len,
                Captures::Maybe => {
                    workspace.context.meter.charge(batch.len as usize);
                    batch.for_each(state, |mv| {
                        captures +=
                            u32::from(self.move_takes(action, state, mv, prey, &workspace.context))
                    });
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
        let layer = |piece: Option<PieceId>| piece.map_or(VACANT, Slots::layer);
        let (ends, middle) = (layer(ends), layer(middle));
        let rows = state.leaving(ends)
            & state.entering(middle)
            & self.geometry.preceding(state.entering(ends));
        rows.0[0].ones()
    }
}

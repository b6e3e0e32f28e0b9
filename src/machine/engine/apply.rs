//! Carries out a move: its motion, its effects, and the end of its turn.

use std::hint::select_unpredictable;

use super::Engine;
use super::batch::Move;
use super::eval::{Env, Trajectory};
use super::geometry::NOWHERE;
use super::program::{
    Assignment, CompiledAction, CompiledChoice, CompiledNode, END, Expr, HandOver, Motion, Op,
    Stuck, Trace, Travel,
};
use super::set::Rays;
use super::shape::{Array, Shape, Words};
use super::state::{Slots, State, shuttle_route};
use super::workspace::{Context, Workspace};
use crate::rules::PieceId;

impl Assignment {
    #[inline(always)]
    fn run<S: Shape>(&self, state: &mut State<S>) {
        let value = i64::from(state.field(self.source.into())) * self.factor + self.constant;
        *state.fields.at_mut(self.field.into()) = bounded(value, self.bounds);
    }
}

impl Trace {
    #[inline(always)]
    fn run<S: Shape>(&self, state: &mut State<S>, from: u16, to: u16, passed: S::Points) {
        let end =
            |is_wanted, point| S::Points::only(if is_wanted { point } else { NOWHERE }.into());
        let traced = end(self.from, from).or(end(self.to, to)).or(passed);
        *state.layers.at_mut(self.layer.into()) = self.points.points(state).or(traced);
    }
}

#[inline(always)]
fn bounded(value: i64, (low, high): (i32, i32)) -> i32 {
    value.max(low.into()).min(high.into()) as i32
}

impl<S: Shape> Engine<S> {
    /// Plays a move of one of the node's choices, leaving the turn open even if nothing more is
    /// possible in it.
    #[inline(always)]
    pub(super) fn apply(
        &self,
        node: &CompiledNode,
        state: &mut State<S>,
        mv: Move,
        workspace: &mut Workspace<S>,
    ) {
        let choice = &node.choices[mv.choice()];
        let landing = self.perform_inline(choice, state, mv, &workspace.context);
        if choice.next == END {
            self.hand_over(node, &node.hand_over, state, &workspace.context);
            self.remember(state, workspace);
        } else {
            self.go_on(choice, state, landing);
        }
    }

    /// Goes on to the place in the same turn that follows a move.
    #[inline(always)]
    pub(super) fn go_on(&self, choice: &CompiledChoice, state: &mut State<S>, landing: u16) {
        state.node = choice.next;
        state.moved = if self.node(state).asks_moved { landing } else { NOWHERE };
    }

    /// Ends a turn that has no move left, in mid-turn or by a forced pass.
    #[inline(never)]
    pub(super) fn end_turn(
        &self,
        node: &CompiledNode,
        state: &mut State<S>,
        workspace: &mut Workspace<S>,
    ) {
        let mut hand_over = &node.hand_over;
        if let Stuck::Passes(after_pass) = &node.stuck {
            hand_over = after_pass;
            if self.slots.has_shuttles {
                let shuttle = self.slots.shuttle(node.stage.side);
                (*state.fields.at_mut(shuttle), *state.fields.at_mut(shuttle + 1)) = (0, 0);
            }
        }
        self.hand_over(node, hand_over, state, &workspace.context);
        self.remember(state, workspace);
    }

    /// Plays `mv` as if it ended the turn.
    #[inline(never)]
    pub(super) fn end_turn_with(
        &self,
        node: &CompiledNode,
        state: &mut State<S>,
        mv: Move,
        context: &Context,
    ) {
        self.perform_inline(&node.choices[mv.choice()], state, mv, context);
        self.hand_over(node, &node.hand_over, state, context);
    }

    #[inline(always)]
    fn hand_over(
        &self,
        node: &CompiledNode,
        hand_over: &HandOver,
        state: &mut State<S>,
        context: &Context,
    ) {
        if node.has_upkeep {
            match &self.turn_rules(node).upkeep[..] {
                [Op::Assign(only)] => only.run(state),
                effects => self.run_at_turn_end(effects, state, context),
            }
        }
        state.node = hand_over.stay;
        state.moved = NOWHERE;
        if let Some((until, next)) = &hand_over.change
            && self.holds_in(until, state, context)
        {
            std::hint::cold_path();
            state.node = *next;
        }
    }

    /// Most such effects only reset something, or find nothing to do.
    #[inline(never)]
    pub(super) fn run_at_turn_end(
        &self,
        mut effects: &[Op],
        state: &mut State<S>,
        context: &Context,
    ) {
        while let [effect, rest @ ..] = effects {
            match effect {
                Op::Assign(assignment) => assignment.run(state),
                Op::Trace(trace) => trace.run(state, NOWHERE, NOWHERE, Words::zero()),
                Op::Capture(Expr::Select(set)) | Op::Convert(_, Expr::Select(set))
                    if set.points(state).is_zero() => {}
                _ => return self.run(effects, state, Trajectory::NONE, None, context),
            }
            effects = rest;
        }
    }

    /// Moves the piece and runs the effects. Returns where it landed.
    #[inline(never)]
    pub(super) fn perform(
        &self,
        choice: &CompiledChoice,
        state: &mut State<S>,
        mv: Move,
        context: &Context,
    ) -> u16 {
        context.meter.charge(1 + S::Edges::LEN / 2);
        self.perform_inline(choice, state, mv, context)
    }

    #[inline(always)]
    fn perform_inline(
        &self,
        choice: &CompiledChoice,
        state: &mut State<S>,
        mv: Move,
        context: &Context,
    ) -> u16 {
        let (action, geometry) = (&*choice.action, &self.geometry);
        let (origin, mover) = (usize::from(mv.origin()), choice.mover.into());
        let (from, to) = if choice.motion == Motion::General
            || S::PILES && choice.heeds_piles && self.meets_pile(state, origin)
        {
            return self.perform_generally(action, state, mv, context);
        } else if choice.motion == Motion::Place {
            state.toggle(mover, geometry.single(origin));
            *state.fields.at_mut(Slots::reserve(action.generator.piece)) -= 1;
            (NOWHERE, mv.origin())
        } else {
            let last = Rays::<S>::onward(origin, mv.reach().into());
            state.toggle(mover, &(*geometry.start_of(origin) ^ *geometry.end_of(last)));
            (geometry.tail(origin), geometry.head(last))
        };
        if choice.is_bare {
            return to;
        }
        let mut effects = &action.effects[..];
        while let [effect, rest @ ..] = effects {
            match *effect {
                Op::CaptureHopped(piece) => {
                    state.toggle(Slots::layer(piece), geometry.end_of(origin));
                    state.count_capture(piece);
                }
                Op::Assign(ref assignment) => assignment.run(state),
                Op::Trace(ref trace) if trace.over.is_none() => {
                    trace.run(state, from, to, Words::zero())
                }
                Op::NoteShuttle { field, cap } => note_shuttle(state, field.into(), cap, from, to),
                Op::Screen(ref screen) if screen.passes(geometry, state, to) => {}
                Op::Screen(_) => break,
                _ => {
                    self.run_after(action, effects, state, mv, context);
                    break;
                }
            }
            effects = rest;
        }
        to
    }

    /// Whether a pile stands at either end of `ray`.
    #[inline(always)]
    pub(super) fn meets_pile(&self, state: &State<S>, ray: usize) -> bool {
        let buried = |point: u16| *state.buried.at(point.into());
        buried(self.geometry.tail(ray)) | buried(self.geometry.head(ray)) != 0
    }

    #[inline(never)]
    fn run_after(
        &self,
        action: &CompiledAction,
        effects: &[Op],
        state: &mut State<S>,
        mv: Move,
        context: &Context,
    ) {
        self.run(effects, state, self.trajectory(&action.generator, mv), None, context);
    }

    #[inline(never)]
    fn perform_generally(
        &self,
        action: &CompiledAction,
        state: &mut State<S>,
        mv: Move,
        context: &Context,
    ) -> u16 {
        let generator = &action.generator;
        let (trajectory, piece) = (self.trajectory(generator, mv), generator.piece);
        let (from, to) = (trajectory.from.into(), trajectory.to.into());
        let kept;
        let before = if action.looks_back {
            kept = *state;
            Some(&kept)
        } else {
            None
        };
        match generator.travel {
            Travel::Line | Travel::Gapped(_) | Travel::Fly => {
                self.lift(state, piece, from);
                self.land(state, piece, to);
            }
            Travel::Place => {
                *state.fields.at_mut(Slots::reserve(piece)) -= 1;
                self.land(state, piece, to);
            }
            Travel::Remove => self.capture(state, self.geometry.single(from).points),
            Travel::Pass => {}
        }
        if !action.effects.is_empty() {
            self.run(&action.effects, state, trajectory, before, context);
        }
        trajectory.to
    }

    #[inline]
    pub(super) fn passed(&self, trajectory: Trajectory) -> S::Points {
        self.geometry.passed(trajectory.ray.into(), trajectory.passed.into())
    }

    #[inline]
    fn lift(&self, state: &mut State<S>, piece: PieceId, point: usize) {
        if S::PILES && *state.buried.at(point) > 0 {
            *state.buried.at_mut(point) -= 1;
        } else {
            state.toggle(Slots::layer(piece), self.geometry.single(point));
        }
    }

    #[inline]
    fn land(&self, state: &mut State<S>, piece: PieceId, point: usize) {
        if S::PILES && state.points(piece).has(point) {
            *state.buried.at_mut(point) += 1;
            return;
        }
        if !state.vacant().has(point) {
            self.capture(state, self.geometry.single(point).points);
        }
        state.toggle(Slots::layer(piece), self.geometry.single(point));
    }

    #[inline(never)]
    fn capture(&self, state: &mut State<S>, points: S::Points) {
        for piece in self.slots.piece_ids() {
            points.and(state.points(piece)).for_each_one(|point| {
                self.lift(state, piece, point);
                state.count_capture(piece);
            });
        }
    }

    #[inline(never)]
    fn convert(&self, state: &mut State<S>, piece: PieceId, points: S::Points) {
        for old in self.slots.piece_ids() {
            let set = self.geometry.expand(points.and(state.points(old)));
            state.toggle(Slots::layer(old), &set);
            state.toggle(Slots::layer(piece), &set);
        }
    }

    #[inline(never)]
    fn run(
        &self,
        effects: &[Op],
        state: &mut State<S>,
        trajectory: Trajectory,
        before: Option<&State<S>>,
        context: &Context,
    ) {
        context.meter.charge(effects.len());
        for effect in effects {
            let env = &Env { trajectory, before, ..Env::new(state, context) };
            match effect {
                Op::CaptureHopped(piece) => {
                    let point = self.geometry.table.rays[usize::from(trajectory.ray)].to;
                    self.lift(state, *piece, point.index());
                    state.count_capture(*piece);
                }
                Op::Assign(assignment) => assignment.run(state),
                Op::Trace(trace) => {
                    let over = trace.over.as_ref().filter(|_| trajectory.follows_line());
                    let passed = over.map_or(Words::zero(), |over| {
                        over.points(state).and(self.passed(trajectory))
                    });
                    trace.run(state, trajectory.from, trajectory.to, passed);
                }
                Op::NoteShuttle { field, cap } => {
                    note_shuttle(state, (*field).into(), *cap, trajectory.from, trajectory.to)
                }
                Op::Screen(screen) if screen.passes(&self.geometry, state, trajectory.to) => {}
                Op::Screen(_) => return,
                Op::Capture(set) => {
                    let points = match set {
                        Expr::Flanked(sets, row) => {
                            self.geometry.flanked(self.each(sets, env), *row)
                        }
                        Expr::Over if trajectory.follows_line() => self.passed(trajectory),
                        _ => self.points(set, env),
                    };
                    if !points.is_zero() {
                        self.capture(state, points);
                    }
                }
                Op::Put(piece, set) => {
                    let set = self.geometry.expand(self.points(set, env).and(state.vacant()));
                    state.toggle(Slots::layer(*piece), &set);
                }
                Op::Convert(piece, set) => {
                    let points = self.points(set, env);
                    if !points.is_zero() {
                        self.convert(state, *piece, points);
                    }
                }
                Op::SetField { field, value, bounds } => {
                    *state.fields.at_mut(*field) = bounded(self.total(value, env), *bounds);
                }
                Op::SetLayer(layer, set) => *state.layers.at_mut(*layer) = self.points(set, env),
                Op::If(test, yes, no) => {
                    let effects = if self.holds(test, env) { yes } else { no };
                    if !effects.is_empty() {
                        self.run(effects, state, trajectory, before, context);
                    }
                }
            }
        }
    }
}

#[inline(always)]
fn note_shuttle<S: Shape>(state: &mut State<S>, field: usize, cap: i32, from: u16, to: u16) {
    let goes_back = state.field(field + 1) == shuttle_route(to, from);
    *state.fields.at_mut(field) =
        select_unpredictable(goes_back, state.field(field) + 1, 1).min(cap);
    *state.fields.at_mut(field + 1) = shuttle_route(from, to);
}

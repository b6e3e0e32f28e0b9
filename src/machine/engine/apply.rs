//! Carries out a move: its motion, its effects, and the end of its turn.

use std::hint::select_unpredictable;

use super::Engine;
use super::batch::Move;
use super::eval::{Env, Trajectory};
use super::geometry::NOWHERE;
use super::program::{
    Assignment, CompiledAction, CompiledChoice, CompiledNode, END, Expr, HandOver, Motion, Op,
    Stuck, Travel,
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
        let choice = &node.choices[usize::from(mv.choice)];
        self.perform_inline(choice, state, mv, &workspace.context);
        if choice.next == END {
            self.hand_over(node, &node.hand_over, state, &workspace.context);
            self.remember(state, workspace);
        } else {
            self.go_on(choice, state, mv);
        }
    }

    /// Goes on to the place in the same turn that follows a move.
    #[inline(never)]
    pub(super) fn go_on(&self, choice: &CompiledChoice, state: &mut State<S>, mv: Move) {
        state.node = choice.next;
        state.moved = NOWHERE;
        if self.node(state).asks_moved {
            state.moved = self.trajectory(&choice.action.generator, mv).to;
        }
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
    pub(super) fn end_turn_with(
        &self,
        node: &CompiledNode,
        state: &mut State<S>,
        mv: Move,
        context: &Context,
    ) {
        self.perform(&node.choices[usize::from(mv.choice)], state, mv, context);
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
            self.run_at_turn_end(&self.turn_rules(node).upkeep, state, context);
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

    #[inline(never)]
    pub(super) fn run_at_turn_end(&self, effects: &[Op], state: &mut State<S>, context: &Context) {
        for effect in effects {
            match effect {
                Op::Assign(assignment) => assignment.run(state),
                _ => self.run(std::slice::from_ref(effect), state, Trajectory::NONE, None, context),
            }
        }
    }

    /// Moves the piece and runs the effects.
    #[inline(never)]
    pub(super) fn perform(
        &self,
        choice: &CompiledChoice,
        state: &mut State<S>,
        mv: Move,
        context: &Context,
    ) {
        context.meter.charge(1 + S::Edges::LEN / 2);
        self.perform_inline(choice, state, mv, context);
    }

    #[inline(always)]
    fn perform_inline(
        &self,
        choice: &CompiledChoice,
        state: &mut State<S>,
        mv: Move,
        context: &Context,
    ) {
        let (action, geometry) = (&*choice.action, &self.geometry);
        let (origin, reach, mover) =
            (usize::from(mv.origin), usize::from(mv.reach), choice.mover.into());
        match choice.motion {
            Motion::Step => {
                state.toggle(mover, &(*geometry.start_of(origin) ^ *geometry.end_of(origin)))
            }
            Motion::Line => {
                let upwards = origin < Rays::<S>::REVERSE;
                let last =
                    select_unpredictable(upwards, origin + reach, origin.wrapping_sub(reach));
                state.toggle(mover, &(*geometry.start_of(origin) ^ *geometry.end_of(last)));
            }
            Motion::Place => {
                state.toggle(mover, geometry.single(origin));
                *state.fields.at_mut(Slots::reserve(action.generator.piece)) -= 1;
            }
            Motion::General => return self.perform_generally(action, state, mv, context),
        }
        for (index, effect) in action.effects.iter().enumerate() {
            match *effect {
                Op::CaptureHopped(piece) => {
                    state.toggle(Slots::layer(piece), geometry.end_of(origin));
                    count_capture(state, piece);
                }
                Op::Assign(ref assignment) => assignment.run(state),
                Op::NoteShuttle { field, cap } => {
                    note_shuttle(state, field.into(), cap, self.trajectory(&action.generator, mv));
                }
                _ => {
                    let trajectory = self.trajectory(&action.generator, mv);
                    return self.run(&action.effects[index..], state, trajectory, None, context);
                }
            }
        }
    }

    #[inline(never)]
    fn perform_generally(
        &self,
        action: &CompiledAction,
        state: &mut State<S>,
        mv: Move,
        context: &Context,
    ) {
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
                count_capture(state, piece);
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
                    count_capture(state, *piece);
                }
                Op::Assign(assignment) => assignment.run(state),
                Op::NoteShuttle { field, cap } => {
                    note_shuttle(state, (*field).into(), *cap, trajectory)
                }
                Op::Capture(set) => {
                    let points = match set {
                        Expr::Flanked(sets, row) => {
                            self.geometry.flanked(self.each(sets, env), *row)
                        }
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
fn count_capture<S: Shape>(state: &mut State<S>, piece: PieceId) {
    let captured = state.fields.at_mut(Slots::captured(piece));
    *captured = captured.saturating_add(1);
}

#[inline(always)]
fn note_shuttle<S: Shape>(
    state: &mut State<S>,
    field: usize,
    cap: i32,
    Trajectory { from, to, .. }: Trajectory,
) {
    let goes_back = state.field(field + 1) == shuttle_route(to, from);
    *state.fields.at_mut(field) =
        select_unpredictable(goes_back, state.field(field) + 1, 1).min(cap);
    *state.fields.at_mut(field + 1) = shuttle_route(from, to);
}

//! Finds the moves of a node.
//!
//! Each choice's kernel proposes *candidates*. In most states they are the legal moves. Where a
//! `when` or a `forbid` could bar one, or the turn is judged whole, they are tried one by one.

use std::ops::ControlFlow::{self, Break, Continue};

use super::Engine;
use super::batch::{Batch, Batches, Move};
use super::eval::Env;
use super::kernels::Emit;
use super::program::{CompiledChoice, CompiledNode, Generator, Kernel, Test, Travel, Trials};
use super::shape::{Array, Shape, Words};
use super::state::State;
use super::workspace::{Context, Workspace};
use crate::cpu::{Portable, on_cpu};

/// Strikes from a batch the moves that prove illegal.
type Trial<'a, S> = &'a dyn Fn(&CompiledChoice, &mut Batch<S>, &Context);

impl<S: Shape> Engine<S> {
    /// Fills the workspace's batches with the legal moves, heedless of endings, and counts them. If
    /// there is none but `done`, the count is 0.
    #[inline(always)]
    pub(super) fn gather(
        &self,
        node: &CompiledNode,
        state: &State<S>,
        workspace: &mut Workspace<S>,
    ) -> u32 {
        match self.trials(node, state, &workspace.context) {
            None => self.candidates(node, state, workspace),
            Some(trials) => self.gather_by_trial(node, trials, state, workspace),
        }
    }

    /// The node's trials, if they are needed in this state.
    #[inline(always)]
    pub(super) fn trials<'a>(
        &self,
        node: &'a CompiledNode,
        state: &State<S>,
        context: &Context,
    ) -> Option<&'a Trials> {
        let trials = node.trials.as_ref()?;
        (trials.always || self.holds_in(&trials.forbids_awake, state, context)).then_some(trials)
    }

    /// As `gather`, but with no move tried.
    #[inline]
    pub(super) fn candidates(
        &self,
        node: &CompiledNode,
        state: &State<S>,
        workspace: &mut Workspace<S>,
    ) -> u32 {
        workspace.context.meter.charge(1 + node.choices.len() * S::Edges::LEN / 4);
        on_cpu!(self.native, |_cpu| self.candidates_inline(node, state, workspace))
    }

    #[inline(always)]
    pub(super) fn candidates_inline(
        &self,
        node: &CompiledNode,
        state: &State<S>,
        workspace: &mut Workspace<S>,
    ) -> u32 {
        let count = self.run_kernels(node, state, &mut workspace.batches);
        if node.is_plain { count } else { self.refine(node, state, workspace, None) }
    }

    /// Gives each choice the batch that its kernel finds, whether or not it is open.
    #[inline(always)]
    fn run_kernels(&self, node: &CompiledNode, state: &State<S>, batches: &mut Batches<S>) -> u32 {
        let (choices, mut count) = (&node.choices[..], 0);
        let mut slots = batches.with_len(choices.len()).iter_mut();
        for choice in choices {
            let (bits, Some(slot)) = (self.run_kernel(choice, state), slots.next()) else { break };
            *slot = Batch { bits, len: bits.scalar().len(), first: choice.first };
            count += slot.len;
        }
        count
    }

    /// Goes on from `run_kernels`: closes choices, applies limits, adds the moves that no kernel finds,
    /// and lets any `trial` strike moves from each batch. Gives the count.
    #[inline(always)]
    fn refine(
        &self,
        node: &CompiledNode,
        state: &State<S>,
        Workspace { context, batches, .. }: &mut Workspace<S>,
        trial: Option<Trial<S>>,
    ) -> u32 {
        let (mut count, mut offering, mut known) = (0, 0, None);
        for (index, choice) in node.choices.iter().enumerate() {
            let (before, batch) = (count, &mut batches[index]);
            let may_travel = || !choice.travels || !state.layer(choice.mover.into()).is_zero();
            if batch.len == 0 && !(choice.kernel == Kernel::General && may_travel()) {
                continue;
            } else if choice.gated && !self.is_open(choice, state, context, offering, &mut known) {
                batch.clear();
            } else if choice.kernel == Kernel::General {
                let start = batches.len();
                self.push_general(choice, &Env::new(state, context), batches);
                for batch in &mut batches[start..] {
                    batch.len = batch.bits.len();
                    trial.inspect(|trial| trial(choice, batch, context));
                    count += batch.len;
                }
            } else {
                if choice.is_limited {
                    self.apply_limits(choice, &mut batch.bits, state, context);
                    batch.len = batch.bits.len();
                }
                trial.inspect(|trial| trial(choice, batch, context));
                count += batch.len;
            }
            offering |= u64::from(count > before) << (index % 64);
        }
        if node.has_shadows {
            count -= drop_shadowed(&node.choices, batches);
        }
        if offering & !node.stops == 0 { 0 } else { count }
    }

    /// Whether a choice's guards hold, and none that is preferred to it is `offering` a move.
    /// The choices under one `if` share its guard, so the latest answer is `known`.
    #[inline(always)]
    fn is_open<'a>(
        &self,
        choice: &'a CompiledChoice,
        state: &State<S>,
        context: &Context,
        offering: u64,
        known: &mut Option<(&'a Test, bool)>,
    ) -> bool {
        if choice.unless & offering != 0 {
            return false;
        }
        for (test, value) in &choice.guards {
            let holds = match *known {
                Some((latest, holds)) if std::ptr::eq(latest, &**test) => holds,
                _ => known.insert((test, self.holds_in(test, state, context))).1,
            };
            if holds != *value {
                return false;
            }
        }
        true
    }

    /// Appends the batches of any choice, uncounted.
    #[inline(never)]
    fn push_general(&self, choice: &CompiledChoice, env: &Env<S>, batches: &mut Batches<S>) {
        let generator = &choice.action.generator;
        env.context.meter.charge(1 + S::Edges::LEN);
        let mut push = |batch: Batch<S>| {
            batches.push(batch.of_choice(choice.index));
            Continue(())
        };
        // The commonest kind is spared two calls.
        let _ = match generator.travel {
            Travel::Line => self.along_lines(generator, env, push),
            _ => self.generate(generator, env, &mut push),
        };
    }

    /// Emits the moves that pass the generator's `when`. Its guard is left to the caller.
    pub(super) fn generate_meeting_conditions(
        &self,
        generator: &Generator,
        env: &Env<S>,
        emit: Emit<S>,
    ) -> ControlFlow<()> {
        if generator.when.is_empty() {
            return self.generate(generator, env, emit);
        }
        let mut hoisted = &generator.hoisted[..];
        self.generate(generator, env, &mut |mut batch| {
            if env.context.meter.exhausted() {
                return Break(());
            }
            self.hoist(std::mem::take(&mut hoisted), env);
            batch.retain(env.state, &mut |mv| self.meets_conditions(generator, mv, env));
            if batch.len > 0 { emit(batch) } else { Continue(()) }
        })
    }

    /// The generator's hoisted sets must have been worked out.
    pub(super) fn meets_conditions(&self, generator: &Generator, mv: Move, env: &Env<S>) -> bool {
        let env = &Env { trajectory: self.trajectory(generator, mv), ..*env };
        env.context.meter.charge(1);
        env.context.meter.exhausted() || generator.when.iter().all(|test| self.holds(test, env))
    }

    #[inline(never)]
    pub(super) fn gather_by_trial(
        &self,
        node: &CompiledNode,
        trials: &Trials,
        state: &State<S>,
        workspace: &mut Workspace<S>,
    ) -> u32 {
        let offered = self.offers(node, trials, state, workspace);
        if offered > 0 && self.turn_rules(node).looks_ahead() {
            return self.keep_best_turns(node, state, offered, workspace);
        }
        offered
    }

    /// As `gather`, but heedless of how the turn can go on.
    pub(super) fn offers(
        &self,
        node: &CompiledNode,
        trials: &Trials,
        state: &State<S>,
        workspace: &mut Workspace<S>,
    ) -> u32 {
        let forbids_awake = self.are_forbids_awake(node, state, &workspace.context);
        if !forbids_awake && !trials.has_conditions {
            return self.candidates(node, state, workspace);
        }
        workspace.context.meter.charge(node.choices.len());
        self.run_kernels(node, state, &mut workspace.batches);
        let trial = |choice: &CompiledChoice, batch: &mut Batch<S>, context: &Context| {
            let (generator, env) = (&choice.action.generator, &Env::new(state, context));
            if batch.len > 0 && !generator.when.is_empty() {
                self.hoist(&generator.hoisted, env);
                batch.retain(state, &mut |mv| self.meets_conditions(generator, mv, env));
            }
            if batch.len > 0 && forbids_awake && choice.action.index.is_some() {
                batch
                    .retain(state, &mut |mv| self.forbidden_by(node, state, mv, context).is_none());
            }
        };
        self.refine(node, state, workspace, Some(&trial))
    }

    #[inline]
    pub(super) fn are_forbids_awake(
        &self,
        node: &CompiledNode,
        state: &State<S>,
        context: &Context,
    ) -> bool {
        let is_awake = |trials: &Trials| self.holds_in(&trials.forbids_awake, state, context);
        !self.turn_rules(node).forbids.is_empty() && node.trials.as_ref().is_some_and(is_awake)
    }

    /// Whether only a forbid could bar the first candidate, and none does.
    pub(super) fn is_first_legal(
        &self,
        node: &CompiledNode,
        state: &State<S>,
        workspace: &mut Workspace<S>,
    ) -> bool {
        let has_conditions = node.trials.as_ref().is_some_and(|trials| trials.has_conditions);
        if has_conditions
            || self.turn_rules(node).looks_ahead()
            || self.candidates(node, state, workspace) == 0
        {
            return false;
        }
        let (batch, bit) = workspace.batches.nth(Portable, 0);
        let first = batch.decode(bit, state);
        self.forbidden_by(node, state, first, &workspace.context).is_none()
    }

    /// The index in the rules of the first forbid that would hold if the turn ended with `mv`.
    pub(super) fn forbidden_by(
        &self,
        node: &CompiledNode,
        state: &State<S>,
        mv: Move,
        context: &Context,
    ) -> Option<usize> {
        if context.meter.exhausted() {
            return None;
        }
        let mut after = *state;
        self.end_turn_with(node, &mut after, mv, context);
        self.forbid_holding(node, &after, context)
    }

    /// The same, given the state in which the turn would end.
    #[inline]
    pub(super) fn forbid_holding(
        &self,
        node: &CompiledNode,
        after: &State<S>,
        context: &Context,
    ) -> Option<usize> {
        let env = &Env { is_remembered: false, ..Env::new(after, context) };
        let mut forbids = self.turn_rules(node).forbids.iter();
        forbids.find(|(_, test)| self.holds(test, env)).map(|&(index, _)| index)
    }
}

/// Clears from each batch the moves that an earlier choice offers too, and counts them. None of
/// these is filled.
#[inline(always)]
fn drop_shadowed<S: Shape>(choices: &[CompiledChoice], batches: &mut [Batch<S>]) -> u32 {
    let mut dropped = 0;
    for index in 0..batches.len() {
        let mut batch = batches[index];
        let shadows = choices[batch.first.choice()].shadowed_by;
        if shadows == 0 || batch.len == 0 {
            continue;
        }
        for shadow in batches.iter() {
            if shadows >> shadow.first.choice() & 1 == 1
                && shadow.first.reach() == batch.first.reach()
            {
                batch.bits = batch.bits ^ (batch.bits & shadow.bits);
            }
        }
        batches[index] = Batch { len: batch.bits.len(), ..batch };
        dropped += batch.len - batches[index].len;
    }
    dropped
}

//! Games of uniformly random moves, picked by counting.

use rand::Rng;
use rand_pcg::Pcg64Mcg;

use super::Engine;
use super::batch::Move;
use super::eval::Env;
use super::program::{CompiledNode, END, Stuck};
use super::shape::{Array, Shape};
use super::state::State;
use super::workspace::Workspace;
use crate::cpu::{Cpu, on_cpu};
use crate::machine::position::GameResult;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Playout {
    pub(crate) moves: u32,
    /// `None` if the game was cut short.
    pub(crate) outcome: Option<GameResult>,
}

/// A linear congruential generator (Knuth's MMIX), which takes two instructions a number.
#[derive(Clone, Copy)]
pub(super) struct Dice(u64);

impl Dice {
    /// A number below `bound`, by multiplication: the bias is under `bound` in 2^32.
    #[inline(always)]
    pub(super) fn below(&mut self, bound: u32) -> u32 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (((self.0 >> 32) * u64::from(bound)) >> 32) as u32
    }
}

impl<S: Shape> Engine<S> {
    /// Plays random moves on `state` until the game ends or `limit` have been played.
    pub(crate) fn playout(
        &self,
        state: &mut State<S>,
        workspace: &mut Workspace<S>,
        random: &mut Pcg64Mcg,
        limit: u32,
    ) -> Playout {
        let dice = Dice(random.next_u64());
        let mut playout =
            on_cpu!(self.native, |cpu| self.play_randomly(cpu, state, workspace, dice, limit));
        workspace.context.meter.charge(playout.moves as usize * (2 + S::Edges::LEN / 2));
        if playout.outcome.is_none() {
            self.settle(state, workspace);
            playout.outcome = self.count(state, workspace).err();
        }
        playout
    }

    /// A turn that has run out of moves is closed only when that is found, which spares generating
    /// them twice.
    #[inline(always)]
    fn play_randomly(
        &self,
        cpu: impl Cpu,
        state: &mut State<S>,
        workspace: &mut Workspace<S>,
        mut dice: Dice,
        limit: u32,
    ) -> Playout {
        let mut left = limit;
        let outcome = loop {
            let mut node = self.node(state);
            if node.is_fused {
                (dice, left) = self.play_fused(cpu, state, workspace, dice, left);
                node = self.node(state);
            }
            if left == 0 {
                break None;
            }
            let trials = self.trials(node, state, &workspace.context);
            let mut count = match trials {
                Some(trials) if !trials.can_sample => 0,
                _ => self.candidates_inline(node, state, workspace),
            };
            if let Some(trials) = trials {
                if count > 0 && self.first_ending(&node.endings, state, &workspace.context).is_ok()
                {
                    let (state, workspace) = (&mut *state, &mut *workspace);
                    let own = Dice(dice.below(u32::MAX).into());
                    if cpu.run(
                        #[inline(always)]
                        move || self.play_sample(cpu, node, state, workspace, count, own),
                    ) {
                        left -= 1;
                        continue;
                    }
                }
                count = self.gather_by_trial(node, trials, state, workspace);
            }
            if count == 0 {
                if !matches!(node.stuck, Stuck::Stops) {
                    if let Err(result) = self.when_blocked(node, state, &workspace.context) {
                        break Some(result);
                    }
                    left -= 1;
                }
                self.end_turn(node, state, workspace);
                continue;
            }
            if let Err(result) = self.first_ending(&node.endings, state, &workspace.context) {
                break Some(result);
            }
            let (batch, bit) = workspace.batches.nth(cpu, dice.below(count));
            let mv = batch.decode(bit, state);
            self.apply(node, state, mv, workspace);
            left -= 1;
        };

        Playout { moves: limit - left, outcome }
    }

    /// Draws among the `count` candidates until one is legal, and plays it, which is fair to all the
    /// legal ones. False if none is.
    #[inline(always)]
    fn play_sample(
        &self,
        cpu: impl Cpu,
        node: &CompiledNode,
        state: &mut State<S>,
        workspace: &mut Workspace<S>,
        count: u32,
        mut dice: Dice,
    ) -> bool {
        let mut hoisted = 0_u64;
        for left in (1..=count).rev() {
            let (batch, bit) = workspace.batches.nth(cpu, dice.below(left));
            let mv = batch.decode(bit, state);
            batch.bits.flip(bit);
            batch.len -= 1;
            let generator = &node.choices[mv.choice()].action.generator;
            if !generator.when.is_empty() {
                let env = &Env::new(state, &workspace.context);
                if hoisted >> mv.choice() & 1 == 0 {
                    hoisted |= 1 << mv.choice();
                    self.hoist(&generator.hoisted, env);
                }
                if !self.meets_conditions(generator, mv, env) {
                    continue;
                }
            }
            if self.play_if_allowed(node, state, mv, workspace) {
                return true;
            }
        }
        false
    }

    /// Plays a move that meets its conditions, unless a forbid or a `must-end` bars it.
    #[inline(never)]
    fn play_if_allowed(
        &self,
        node: &CompiledNode,
        state: &mut State<S>,
        mv: Move,
        workspace: &mut Workspace<S>,
    ) -> bool {
        let rules = self.turn_rules(node);
        if rules.looks_ahead() && !self.can_end_validly(node, state, mv, workspace) {
            return false;
        }
        if !rules.forbids.is_empty() {
            let mut after = *state;
            self.end_turn_with(node, &mut after, mv, &workspace.context);
            if self.forbid_holding(node, &after, &workspace.context).is_some() {
                return false;
            } else if node.choices[mv.choice()].next == END {
                *state = after;
                self.remember(state, workspace);
                return true;
            }
        }
        self.apply(node, state, mv, workspace);
        true
    }
}

//! Games of uniformly random moves, picked by counting.

use rand::Rng;
use rand_pcg::Pcg64Mcg;

use super::Engine;
use super::batch::{Batch, Move, nth_move};
use super::eval::Env;
use super::program::{CompiledNode, Stuck, Trials};
use super::set::Rays;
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
            if let Some(Some(_)) = self.program.fused.get(usize::from(state.node)) {
                let (state, workspace) = (&mut *state, &mut *workspace);
                (dice, left) = cpu.run(
                    #[inline(always)]
                    move || self.play_fused(cpu, state, workspace, dice, left),
                );
            }
            if left == 0 {
                break None;
            }
            let node = self.node(state);
            let count = match self.trials(node, state, &workspace.context) {
                None => self.candidates_inline(node, state, workspace),
                Some(trials) => {
                    let own = Dice(dice.below(u32::MAX).into());
                    self.sample(node, trials, state, workspace, own)
                }
            };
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
            let mv = nth_move(cpu, &workspace.batches, dice.below(count), state);
            self.apply(node, state, mv, workspace);
            left -= 1;
        };

        Playout { moves: limit - left, outcome }
    }

    /// As `gather`, but it may offer just one legal move, drawn fairly.
    ///
    /// It tries one candidate, and only if that fails tries them all. Each legal move is as likely
    /// as any other both times.
    #[inline(never)]
    fn sample(
        &self,
        node: &CompiledNode,
        trials: &Trials,
        state: &State<S>,
        workspace: &mut Workspace<S>,
        mut dice: Dice,
    ) -> u32 {
        if trials.can_sample {
            let count = self.candidates(node, state, workspace);
            if count == 0 {
                return 0;
            }
            let mv = on_cpu!(self.native, |cpu| nth_move(
                cpu,
                &workspace.batches,
                dice.below(count),
                state
            ));
            let generator = &node.choices[mv.choice()].action.generator;
            let env = &Env::new(state, &workspace.context);
            self.hoist(&generator.hoisted, env);
            if (generator.when.is_empty() || self.meets_conditions(generator, mv, env))
                && (self.turn_rules(node).forbids.is_empty()
                    || self.forbidden_by(node, state, mv, env.context).is_none())
            {
                let mut bits = Rays::empty();
                bits.flip(mv.origin().into());
                let first = Move::new(mv.choice() as u8, mv.reach(), 0);
                workspace.batches[0] = Batch { bits, len: 1, first };
                return 1;
            }
        }
        self.gather_by_trial(node, trials, state, workspace)
    }
}

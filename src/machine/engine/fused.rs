//! Runs the nodes whose kernels `compile::fusion` has made one.

use std::hint::{cold_path, select_unpredictable};

use super::Engine;
use super::batch::{Batch, Move};
use super::geometry::{Geometry, NOWHERE};
use super::playout::Dice;
use super::program::{FieldTest, LayerTest, Stuck};
use super::set::{RAY_WORDS, Rays, narrow};
use super::shape::{Array, Shape, Words};
use super::state::{Slots, State, VACANT};
use super::workspace::{Context, Workspace};
use crate::board::PointSet;
use crate::cpu::{Cpu, nth_bit};
use crate::rules::{PieceId, Side};

/// One of the choices in a fused kernel.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lane {
    /// Its move with origin 0.
    pub(super) first: Move,
    /// Whether it only moves the piece, takes what it hops, and hands the turn over.
    pub(super) is_plain: bool,
}

#[derive(Debug)]
pub(super) struct Placing {
    pub(super) piece: PieceId,
    /// Whether the player may walk when pieces are left but none can be placed.
    pub(super) yields: bool,
    pub(super) lane: Lane,
    pub(super) points: [u64; 4],
}

/// A test that holds whenever some ending does, or some forbid is awake. Each is its namesake among
/// the `Test`s, but the last, which asks them all.
#[derive(Clone, Copy, Debug)]
pub(super) enum Alarm {
    Field(FieldTest),
    Layer(LayerTest),
    AtMost(LayerTest, u32),
    Repeated(u32),
    AnyRepeated(Side, u32),
    Compound,
}

/// A node's kernels as one, with copies of all that a plain move needs.
#[derive(Debug)]
pub(super) struct Fused {
    pub(super) alarm: FieldTest,
    pub(super) more_alarms: Vec<Alarm>,
    pub(super) placing: Option<Placing>,
    /// Layers.
    pub(super) mover: u8,
    pub(super) victim: u8,
    /// Whether it is linked or has gates.
    pub(super) is_narrowed: bool,
    /// Whether only the piece that has just moved may move.
    pub(super) is_linked: bool,
    /// What must hold for the steps, and for the hops.
    pub(super) gates: [FieldTest; 2],
    pub(super) heeds_piles: bool,
    pub(super) has_hops: bool,
    /// Whether a hop rules out the steps.
    pub(super) must_hop: bool,
    /// Whether no move is tried unless `awake` holds, every hop captures, and nothing else does.
    pub(super) is_transparent: bool,
    pub(super) awake: FieldTest,
    pub(super) step: Lane,
    pub(super) hop: Lane,
    pub(super) done: Option<Lane>,
    pub(super) stay: u16,
    pub(super) until: Option<(FieldTest, u16)>,
    /// First rays.
    pub(super) steps: [u64; RAY_WORDS],
    pub(super) hops: [u64; RAY_WORDS],
}

impl Fused {
    /// The placements, unless the player must walk instead.
    #[inline(always)]
    fn placements<S: Shape>(&self, state: &State<S>) -> Option<(&Placing, S::Points)> {
        let placing = self.placing.as_ref().filter(|placing| state.reserve(placing.piece) > 0)?;
        let points = state.vacant().and(narrow::<S>(PointSet(placing.points)));
        (!points.is_zero() || !placing.yields).then_some((placing, points))
    }

    /// The steps and the hops. Steps that hops rule out have the `len` 0.
    #[inline(always)]
    fn walks<S: Shape>(&self, geometry: &Geometry<S>, state: &State<S>) -> [Batch<S>; 2] {
        let (movers, open) =
            (state.leaving(self.mover.into()).scalar(), state.entering(VACANT).scalar());
        let steps = movers & Rays::from_words(&self.steps) & open;
        let steps = self.batch(geometry, state, self.step, &self.gates[0], steps);
        if !self.has_hops {
            return [steps, Batch { bits: Rays::empty(), len: 0, first: self.hop.first }];
        }
        let over =
            movers & Rays::from_words(&self.hops) & state.entering(self.victim.into()).scalar();
        let hops =
            self.batch(geometry, state, self.hop, &self.gates[1], over & open.shifted_back());
        if self.must_hop {
            cold_path();
            return [
                Batch { len: select_unpredictable(hops.len > 0, 0, steps.len), ..steps },
                hops,
            ];
        }
        [steps, hops]
    }

    /// Those of a lane's moves that pass its gate and, in a linked node, go on with the same piece.
    #[inline(always)]
    fn batch<S: Shape>(
        &self,
        geometry: &Geometry<S>,
        state: &State<S>,
        lane: Lane,
        gate: &FieldTest,
        mut bits: Rays<S>,
    ) -> Batch<S> {
        if self.is_narrowed {
            cold_path();
            bits = match state.moved {
                _ if !gate.holds(state) => Rays::empty(),
                _ if !self.is_linked => bits,
                NOWHERE => Rays::empty(),
                moved => bits & geometry.single(moved.into()).leaving,
            };
        }
        Batch { bits, len: bits.len(), first: lane.first }
    }

    /// What `gather` would return, with the placements or steps, the hops, and `done`.
    #[inline(always)]
    pub(super) fn batches<S: Shape>(
        &self,
        geometry: &Geometry<S>,
        state: &State<S>,
    ) -> (u32, [Batch<S>; 3]) {
        let mut done = Batch::new(Rays::empty(), 0);
        if let Some((placing, points)) = self.placements(state) {
            let (bits, len) = (Rays::from_points(points), points.ones());
            return (len, [Batch { bits, len, first: placing.lane.first }, done, done]);
        }
        let [steps, hops] = self.walks(geometry, state);
        if let Some(Lane { first, .. }) = self.done.filter(|_| steps.len + hops.len > 0) {
            done = Batch { bits: Rays::from_points(Words::only(0)), len: 1, first };
        }
        (steps.len + hops.len + done.len, [steps, hops, done])
    }
}

impl<S: Shape> Engine<S> {
    /// The node's fused kernel, if it has one and no move needs trying in this state.
    #[inline(always)]
    pub(super) fn fused(&self, state: &State<S>, workspace: &Workspace<S>) -> Option<&Fused> {
        let fused = self.program.fused[usize::from(state.node)].as_ref()?;
        self.trials(self.node(state), state, &workspace.context).is_none().then_some(fused)
    }

    /// Plays random moves until `left` is 0 or a state needs more than a fused kernel can tell.
    ///
    /// What is marked as cold need not be rare. The mark keeps the registers for the plain moves.
    #[inline(always)]
    pub(super) fn play_fused(
        &self,
        cpu: impl Cpu,
        state: &mut State<S>,
        workspace: &mut Workspace<S>,
        mut dice: Dice,
        mut left: u32,
    ) -> (Dice, u32) {
        let (geometry, table) = (&self.geometry, &self.program.fused[..]);
        while left > 0
            && let Some(Some(fused)) = table.get(usize::from(state.node))
            && !fused.alarm.holds(state)
        {
            if !fused.more_alarms.is_empty() {
                cold_path();
                if self.is_alarmed(&fused.more_alarms, state, &workspace.context) {
                    break;
                }
            }
            let is_plain = |lane: Lane, state: &State<S>, ray| {
                lane.is_plain && !(S::PILES && fused.heeds_piles && self.meets_pile(state, ray))
            };
            // The move, unless it was plain and has been made.
            let mv = if let Some((placing, points)) = fused.placements(state) {
                if points.is_zero() {
                    break;
                }
                let n = dice.below(points.ones());
                let point = nth_bit(cpu, S::Points::LEN, |word| *points.at(word), n);
                if placing.lane.is_plain {
                    state.toggle_scalar(Slots::layer(placing.piece), geometry.single(point));
                    *state.fields.at_mut(Slots::reserve(placing.piece)) -= 1;
                    fused.hand_over(state);
                    left -= 1;
                    continue;
                }
                placing.lane.first.plus(point)
            } else {
                let [steps, hops] = fused.walks(geometry, state);
                if steps.len + hops.len == 0 {
                    cold_path();
                    let node = self.node(state);
                    let Stuck::Stops = node.stuck else { break };
                    self.end_turn(node, state, workspace);
                    continue;
                }
                let n = dice.below(steps.len + hops.len + u32::from(fused.done.is_some()));
                if n < steps.len {
                    let ray = steps.bits.nth(cpu, n);
                    if is_plain(fused.step, state, ray) {
                        state.toggle_scalar(fused.mover.into(), &geometry.both_ends_of(ray));
                        fused.hand_over(state);
                        left -= 1;
                        continue;
                    }
                    fused.step.first.plus(ray)
                } else if n - steps.len < hops.len {
                    let ray = hops.bits.nth(cpu, n - steps.len);
                    if is_plain(fused.hop, state, ray) {
                        fused.play_hop(geometry, state, ray);
                        left -= 1;
                        continue;
                    }
                    fused.hop.first.plus(ray)
                } else {
                    fused.done.map_or(Move::FORCED_PASS, |done| done.first)
                }
            };
            cold_path();
            self.apply(self.node(state), state, mv, workspace);
            left -= 1;
        }
        (dice, left)
    }

    #[inline(always)]
    fn is_alarmed(&self, alarms: &[Alarm], state: &State<S>, context: &Context) -> bool {
        let latest = &context.repetitions.latest;
        for alarm in alarms {
            let holds = match alarm {
                Alarm::Field(test) => test.holds(state),
                Alarm::Layer(test) => test.holds(state),
                Alarm::AtMost(test, most) => test.mismatches(state).ones() <= *most,
                Alarm::Repeated(times) => latest.times >= *times,
                Alarm::AnyRepeated(side, times) => latest.most_times[side.index()] >= *times,
                Alarm::Compound => self.ends_or_has_trials(state, context),
            };
            if holds {
                return true;
            }
        }
        false
    }

    #[inline(never)]
    fn ends_or_has_trials(&self, state: &State<S>, context: &Context) -> bool {
        let node = self.node(state);
        self.first_ending(&node.endings, state, context).is_err()
            || self.trials(node, state, context).is_some()
    }
}

impl Fused {
    #[inline(always)]
    fn play_hop<S: Shape>(&self, geometry: &Geometry<S>, state: &mut State<S>, ray: usize) {
        let ends = *geometry.start_of(ray) ^ *geometry.end_of(Rays::<S>::onward(ray, 1));
        state.toggle_scalar(self.mover.into(), &ends);
        state.toggle_scalar(self.victim.into(), geometry.end_of(ray));
        state.count_capture(PieceId(self.victim - 1));
        self.hand_over(state);
    }

    #[inline(always)]
    fn hand_over<S: Shape>(&self, state: &mut State<S>) {
        (state.node, state.moved) = (self.stay, NOWHERE);
        if let Some((until, next)) = &self.until
            && until.holds(state)
        {
            cold_path();
            state.node = *next;
        }
    }
}

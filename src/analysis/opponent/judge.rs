//! Scores a position without looking ahead: material, nearness to each ending, freedom and threats.

use super::atlas::without;
use super::gauge::{FULL, Gauge};
use super::outlook::{Camp, Outlook};
use super::score::MAX_ESTIMATE;
use crate::machine::{Engine, SetProbe, Shape, State, TestProbe, Trail, Words};
use crate::rules::{Rules, Side};

/// An outlook, made ready for one engine.
pub(super) struct Judge<'a, S: Shape> {
    pub(super) engine: &'a Engine<S>,
    pub(super) outlook: &'a Outlook,
    pub(super) sets: Vec<SetProbe<S>>,
    pub(super) tests: Vec<TestProbe<S>>,
}

/// Rises from 0 towards `most` ever more slowly, and is half way at `half`.
#[inline(always)]
fn saturating(most: i32, amount: u32, half: i32) -> i32 {
    most * amount as i32 / (amount as i32 + half)
}

impl<'a, S: Shape> Judge<'a, S> {
    pub(super) fn new(engine: &'a Engine<S>, rules: &Rules, outlook: &'a Outlook) -> Self {
        let sets = outlook.probes.sets.iter().map(|points| engine.set_probe(rules, points));
        let tests = outlook.probes.tests.iter().map(|test| engine.test_probe(rules, test));
        Self { engine, outlook, sets: sets.collect(), tests: tests.collect() }
    }

    #[inline(always)]
    fn held(&self, state: &State<S>, side: Side) -> S::Points {
        let pieces = &self.outlook.camps[side.index()].pieces;
        pieces.iter().fold(Words::zero(), |held, &(piece, _)| state.points(piece).or(held))
    }

    /// The points on which `side` would be glad to capture.
    #[inline(always)]
    pub(super) fn prey(&self, state: &State<S>, side: Side) -> S::Points {
        self.held(state, side.other())
    }

    /// The position's worth to the player to move, and whether that player may have a capture.
    pub(super) fn appraise(&self, state: &State<S>, trail: &mut Trail) -> (i32, bool) {
        let stage = self.engine.stage(state);
        let (worth, can_capture) = self.survey(state, trail);
        let worth = (worth - self.outlook.par).clamp(-MAX_ESTIMATE, MAX_ESTIMATE);
        (sign(stage.side) * worth, can_capture || !stage.starts_turn())
    }

    /// The position's worth to the first player, and whether the player to move has a capture.
    #[inline(always)]
    pub(super) fn survey(&self, state: &State<S>, trail: &mut Trail) -> (i32, bool) {
        let mover = self.engine.stage(state).side;
        let (mut total, mut can_capture) = (0, false);
        for side in Side::BOTH {
            let camp = &self.outlook.camps[side.index()];
            let (own, prey) = (self.held(state, side), self.prey(state, side));
            let (moves, captures) = self.engine.prospects(state, side, prey, trail);
            let mut worth = self.material(state, camp);
            if side == mover {
                can_capture = captures > 0;
            } else {
                worth += [0, 15, 60][captures.min(2) as usize];
            }
            worth += camp.need_to_move
                * if camp.is_hunted {
                    saturating(100, moves, 3 * camp.strength) + self.room(state, camp, own, prey)
                } else {
                    saturating(60, moves, 2)
                };
            total += sign(side) * worth;
        }
        for (winner, gauge) in &self.outlook.goals {
            let weight = if matches!(gauge, Gauge::Tally(_)) { 500 } else { 300 };
            total += sign(*winner) * weight * self.read(gauge, state) / FULL;
        }
        (total, can_capture)
    }

    /// What a player's pieces are worth, less a little for each that stands open to capture.
    #[inline(always)]
    fn material(&self, state: &State<S>, camp: &Camp) -> i32 {
        let engine = self.engine;
        let mut worth = 0;
        for &(piece, each) in &camp.pieces {
            worth += each
                * (engine.headcount(state, state.points(piece)) + i32::from(state.reserve(piece)));
        }
        for &piece in &camp.leapt {
            worth -= 6 * engine.rows(state, None, Some(piece)) as i32;
        }
        for &piece in &camp.split {
            worth -= 3 * engine.rows(state, Some(piece), None) as i32;
        }
        worth
    }

    /// How far a hunted player is from being fenced in: the empty points that its pieces can walk
    /// to, the nearer the better, and how far off the fence still stands.
    #[inline(always)]
    fn room(&self, state: &State<S>, camp: &Camp, own: S::Points, fence: S::Points) -> i32 {
        let atlas = &self.outlook.atlas;
        let rings = atlas.surroundings::<S>(own);
        let stragglers: u32 = rings[1..].iter().map(|&ring| without(fence, ring).ones()).sum();
        let first = rings[0].and(state.vacant());
        let mut open = without(state.vacant(), first);
        let mut front = atlas.spread::<S>(first).and(open);
        let near = first.or(front).ones();
        while !front.is_zero() {
            open = open.xor(front);
            front = atlas.spread::<S>(front).and(open);
        }
        let room = without(state.vacant(), open).ones();
        saturating(50, near, 4 * camp.strength)
            + saturating(100, room, 12)
            + 4 * stragglers as i32 / 8
            - 8 * open.ones().min(2) as i32
    }
}

#[inline(always)]
fn sign(side: Side) -> i32 {
    1 - 2 * side.index() as i32
}

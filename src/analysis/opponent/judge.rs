//! Scores a position without looking ahead: material, nearness to each ending, freedom and threats.

use super::atlas::without;
use super::gauge::{FULL, Gauge};
use super::outlook::{Camp, Outlook};
use super::score::MAX_ESTIMATE;
use crate::machine::{Engine, SetProbe, Shape, State, TestProbe, Words, Workspace};
use crate::rules::{Rules, Side};

// The weights, in hundredths of a piece. They are the same for every game.

/// An ending that is reached by counting, such as captures, from the start to its end.
const TALLY: i32 = 500;
/// Any other ending, from far off to reached.
const GOAL: i32 = 300;
/// Having one capture in view, or two, while the other player is to move.
const THREAT: i32 = 15;
const FORK: i32 = 60;
/// Having plenty of moves, as against none.
const MOVES: i32 = 60;
const HUNTED_MOVES: i32 = 100;
/// Each line on which a piece could be captured if an enemy came up.
const OPEN_TO_JUMP: i32 = 13;
const OPEN_TO_SPLIT: i32 = 3;
/// Having plenty of empty points within two steps, and within any number.
const ELBOW_ROOM: i32 = 50;
const ROOM: i32 = 200;
/// Every eight steps that the hunters have yet to come.
const STRAGGLER: i32 = 12;

/// An outlook, made ready for one engine.
pub(super) struct Judge<'a, S: Shape> {
    pub(super) engine: &'a Engine<S>,
    pub(super) outlook: &'a Outlook,
    pub(super) sets: Vec<SetProbe<S>>,
    pub(super) tests: Vec<TestProbe<S>>,
}

/// A position as the player to move finds it.
#[derive(Clone, Copy)]
pub(super) struct Appraisal {
    pub(super) value: i32,
    pub(super) can_move: bool,
    pub(super) can_capture: bool,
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

    /// The points on which `side` could hope to capture.
    #[inline(always)]
    pub(super) fn prey(&self, state: &State<S>, side: Side) -> S::Points {
        if self.outlook.camps[side.index()].can_capture {
            self.held(state, side.other())
        } else {
            Words::zero()
        }
    }

    #[inline(never)]
    pub(super) fn appraise(&self, state: &State<S>, trail: &mut Workspace<S>) -> Appraisal {
        self.engine.natively(
            #[inline(always)]
            || self.appraise_inline(state, trail),
        )
    }

    #[inline(always)]
    fn appraise_inline(&self, state: &State<S>, trail: &mut Workspace<S>) -> Appraisal {
        let stage = self.engine.stage(state);
        let in_mid_turn = !stage.starts_turn();
        let (mut can_move, mut can_capture) = (in_mid_turn, in_mid_turn);
        let mut total = -self.outlook.par;
        for side in Side::BOTH {
            let camp = &self.outlook.camps[side.index()];
            let (moves, captures) =
                self.engine.prospects(state, side, self.prey(state, side), trail);
            let mut worth = self.material(state, camp);
            if side == stage.side {
                can_move |= moves > 0;
                can_capture |= captures > 0;
            } else {
                worth += [0, THREAT, FORK][captures.min(2) as usize];
            }
            let freedom = if camp.is_hunted {
                saturating(HUNTED_MOVES, moves, 3 * camp.strength) + self.room(state, side)
            } else {
                saturating(MOVES, moves, 2)
            };
            total += sign(side) * (worth + camp.need_to_move * freedom);
        }
        for (winner, gauge) in &self.outlook.goals {
            let progress = match gauge {
                Gauge::Tally(sum) => TALLY * self.read_tally(sum, state),
                _ => GOAL * self.read(gauge, state),
            };
            total += sign(*winner) * progress / FULL;
        }
        let value = sign(stage.side) * total.clamp(-MAX_ESTIMATE, MAX_ESTIMATE);
        Appraisal { value, can_move, can_capture }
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
            worth -= OPEN_TO_JUMP * engine.rows(state, None, Some(piece)) as i32;
        }
        for &piece in &camp.split {
            worth -= OPEN_TO_SPLIT * engine.rows(state, Some(piece), None) as i32;
        }
        worth
    }

    /// How far a hunted player is from being fenced in: the empty points that its pieces can walk
    /// to, the nearer the better, and how far off the fence still stands.
    #[inline(always)]
    fn room(&self, state: &State<S>, side: Side) -> i32 {
        let (atlas, camp) = (&self.outlook.atlas, &self.outlook.camps[side.index()]);
        let (own, fence) = (self.held(state, side), self.held(state, side.other()));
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
        saturating(ELBOW_ROOM, near, 4 * camp.strength)
            + saturating(ROOM, room, 12)
            + STRAGGLER * stragglers as i32 / 8
    }
}

#[inline(always)]
fn sign(side: Side) -> i32 {
    1 - 2 * side.index() as i32
}

//! Scores a position without looking ahead: material, nearness to each ending, freedom and threats.

use super::goal::Goal;
use super::progress::FULL;
use super::{Aim, Army, Heuristic, Target};
use crate::computer::score::MAX_ESTIMATE;
use crate::machine::{Engine, Shape, State, Words, Workspace};
use crate::rules::Side;

// The weights, in hundredths of a piece. They are the same for every game.

/// An ending that is reached by counting, such as captures, from the start to its end.
const COUNT_GOAL: i32 = 500;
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
const OPEN_TO_INTERVENTION: i32 = 3;
/// Having plenty of empty points within two steps, and within any number.
const ELBOW_ROOM: i32 = 50;
const ROOM: i32 = 200;
/// Every eight steps that the hunters have yet to come.
const STRAGGLER: i32 = 12;

/// A heuristic, with the engine whose states it scores.
pub(crate) struct HeuristicEvaluator<'a, S: Shape> {
    pub(crate) engine: &'a Engine<S>,
    pub(crate) heuristic: &'a Heuristic,
}

/// For the player to move.
#[derive(Clone, Copy, Default)]
pub(crate) struct Evaluation {
    pub(crate) value: i32,
    pub(crate) can_move: bool,
    pub(crate) can_capture: bool,
    pub(crate) counts: Counts,
}

/// What the heuristic counts on its way, which the network reads too.
#[derive(Clone, Copy, Default)]
pub(crate) struct Counts {
    /// By player: the moves with which a turn could begin, the captures among them, and the lines on
    /// which a piece stands open to capture.
    pub(crate) moves: [u32; 2],
    pub(crate) captures: [u32; 2],
    pub(crate) open_lines: [u32; 2],
    /// For a hunted player: the empty points within two steps and within any number, and the hunters
    /// beside its pieces.
    pub(crate) elbow_room: u32,
    pub(crate) room: u32,
    pub(crate) pressers: u32,
}

/// Rises from 0 towards `most` ever more slowly, and is half way at `half`.
#[inline(always)]
fn saturating(most: i32, amount: u32, half: i32) -> i32 {
    most * amount as i32 / (amount as i32 + half)
}

impl<S: Shape> HeuristicEvaluator<'_, S> {
    #[inline(always)]
    fn held(&self, state: &State<S>, side: Side) -> S::Points {
        let pieces = &self.heuristic.armies[side.index()].pieces;
        pieces.iter().fold(Words::zero(), |held, &(piece, _)| state.points(piece).or(held))
    }

    /// The points on which `side` could hope to capture.
    #[inline(always)]
    pub(crate) fn targets(&self, state: &State<S>, side: Side) -> S::Points {
        if self.heuristic.armies[side.index()].can_capture {
            self.held(state, side.other())
        } else {
            Words::zero()
        }
    }

    /// How near `aim` is. Only the order of the answers has a meaning.
    pub(crate) fn closeness(
        &self,
        aim: Aim,
        state: &State<S>,
        workspace: &mut Workspace<S>,
    ) -> i32 {
        match aim.target {
            Target::Goal(index) => self.progress(&self.heuristic.goals[index].1, state),
            Target::Blockade(side) => {
                let blocked = self.engine.with_turn(state, side);
                self.engine.count(&blocked, workspace).map_or(0, |moves| -(moves as i32))
            }
        }
    }

    /// Unless it `is_thorough`, it leaves out what is costly: captures that must be tested for, and the
    /// goals that depend on where the pieces stand.
    #[inline(never)]
    pub(crate) fn evaluate(
        &self,
        state: &State<S>,
        is_thorough: bool,
        workspace: &mut Workspace<S>,
    ) -> Evaluation {
        self.engine.natively(
            #[inline(always)]
            || self.evaluate_inline(state, is_thorough, workspace),
        )
    }

    #[inline(always)]
    fn evaluate_inline(
        &self,
        state: &State<S>,
        is_thorough: bool,
        workspace: &mut Workspace<S>,
    ) -> Evaluation {
        let stage = self.engine.stage(state);
        let in_mid_turn = !stage.starts_turn();
        let (mut can_move, mut can_capture) = (in_mid_turn, in_mid_turn);
        let mut counts = Counts::default();
        let mut total = -self.heuristic.offsets[usize::from(is_thorough)];
        for side in Side::BOTH {
            let army = &self.heuristic.armies[side.index()];
            let seeks_captures = is_thorough || army.shows_captures();
            let targets = if seeks_captures { self.targets(state, side) } else { Words::zero() };
            let (moves, captures) = self.engine.prospects(state, side, targets, workspace);
            (counts.moves[side.index()], counts.captures[side.index()]) = (moves, captures);
            let mut worth = self.material(state, army, &mut counts.open_lines[side.index()]);
            if side == stage.side {
                can_move |= moves > 0;
                can_capture |= captures > 0;
            } else {
                worth += [0, THREAT, FORK][captures.min(2) as usize];
            }
            let freedom = if army.is_hunted {
                saturating(HUNTED_MOVES, moves, 3 * army.size) + self.room(state, side, &mut counts)
            } else {
                saturating(MOVES, moves, 2)
            };
            total += sign(side) * (worth + army.mobility_weight * freedom);
        }
        for (winner, goal) in &self.heuristic.goals {
            let progress = match goal {
                Goal::Count(sum) => COUNT_GOAL * self.count_progress(sum, state),
                _ if !is_thorough => continue,
                _ => GOAL * self.progress(goal, state),
            };
            total += sign(*winner) * progress / FULL;
        }
        let value = sign(stage.side) * total.clamp(-MAX_ESTIMATE, MAX_ESTIMATE);
        Evaluation { value, can_move, can_capture, counts }
    }

    /// What a player's pieces are worth, less a little for each that stands open to capture.
    #[inline(always)]
    fn material(&self, state: &State<S>, army: &Army, open_lines: &mut u32) -> i32 {
        let engine = self.engine;
        let mut worth = 0;
        for &(piece, each) in &army.pieces {
            worth += each * (engine.headcount(state, state.points(piece)) + state.reserve(piece));
        }
        for &piece in &army.jumpable {
            let rows = engine.rows(state, None, Some(piece));
            (worth, *open_lines) = (worth - OPEN_TO_JUMP * rows as i32, *open_lines + rows);
        }
        for &piece in &army.interceptable {
            let rows = engine.rows(state, Some(piece), None);
            (worth, *open_lines) = (worth - OPEN_TO_INTERVENTION * rows as i32, *open_lines + rows);
        }
        worth
    }

    /// How far a hunted player is from being fenced in: the empty points that its pieces can walk
    /// to, the nearer the better, and how far off the fence still stands.
    #[inline(always)]
    fn room(&self, state: &State<S>, side: Side, counts: &mut Counts) -> i32 {
        let (distances, army) = (&self.heuristic.distances, &self.heuristic.armies[side.index()]);
        let (own, fence) = (self.held(state, side), self.held(state, side.other()));
        let rings = distances.surroundings::<S>(own);
        let stragglers = rings[1..].iter().fold(0, |sum, &ring| sum + fence.without(ring).ones());
        let first = rings[0].and(state.vacant());
        let mut open = state.vacant().without(first);
        let mut front = distances.spread::<S>(first).and(open);
        let near = first.or(front).ones();
        while !front.is_zero() {
            open = open.xor(front);
            front = distances.spread::<S>(front).and(open);
        }
        let room = state.vacant().without(open).ones();
        (counts.elbow_room, counts.room, counts.pressers) =
            (near, room, rings[0].and(fence).ones());
        saturating(ELBOW_ROOM, near, 4 * army.size)
            + saturating(ROOM, room, 12)
            + STRAGGLER * stragglers as i32 / 8
    }
}

#[inline(always)]
fn sign(side: Side) -> i32 {
    1 - 2 * side.index() as i32
}

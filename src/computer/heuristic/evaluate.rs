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
#[derive(Clone, Copy)]
pub(crate) struct Evaluation {
    pub(crate) value: i32,
    pub(crate) can_move: bool,
    pub(crate) can_capture: bool,
    pub(crate) counts: Counts,
}

/// What the heuristic counts on its way, which the network reads too.
#[derive(Clone, Copy)]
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

impl Counts {
    /// The derived default is not inlined.
    const NONE: Self = Self {
        moves: [0; 2],
        captures: [0; 2],
        open_lines: [0; 2],
        elbow_room: 0,
        room: 0,
        pressers: 0,
    };
}

/// Rises from 0 towards `most` ever more slowly, and is half way at `half`.
#[inline(always)]
fn saturating(most: i32, amount: u32, half: i32) -> i32 {
    (most as u32 * amount / (amount + half as u32)) as i32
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
        let held = [self.held(state, Side::First), self.held(state, Side::Second)];
        let mut counts = Counts::NONE;
        let mut total = -self.heuristic.offsets[usize::from(is_thorough)];
        // The goals come first, so that their divisions are done while the rest is worked out.
        for (winner, goal) in &self.heuristic.goals {
            let progress = match goal {
                Goal::Count(sum) => COUNT_GOAL * self.count_progress(sum, state),
                _ if !is_thorough => continue,
                _ => GOAL * self.progress(goal, state),
            };
            total += sign(*winner) * progress / FULL;
        }
        // Each player has a copy of the code, whose branches then go the same way every time.
        total += self.standing(state, Side::First, held, is_thorough, workspace, &mut counts);
        total -= self.standing(state, Side::Second, held, is_thorough, workspace, &mut counts);
        let [own, waiting] = [stage.side.index(), stage.side.other().index()];
        total -= sign(stage.side) * [0, THREAT, FORK][counts.captures[waiting].min(2) as usize];
        let value = sign(stage.side) * total.clamp(-MAX_ESTIMATE, MAX_ESTIMATE);
        let can_move = in_mid_turn | (counts.moves[own] > 0);
        let can_capture = in_mid_turn | (counts.captures[own] > 0);
        Evaluation { value, can_move, can_capture, counts }
    }

    /// A player's material and freedom. `held` has the points of each player.
    #[inline(always)]
    fn standing(
        &self,
        state: &State<S>,
        side: Side,
        held: [S::Points; 2],
        is_thorough: bool,
        workspace: &mut Workspace<S>,
        counts: &mut Counts,
    ) -> i32 {
        let army = &self.heuristic.armies[side.index()];
        let (own, enemy) = (held[side.index()], held[side.other().index()]);
        let seeks_captures = army.can_capture && (is_thorough || army.shows_captures());
        let targets = if seeks_captures { enemy } else { Words::zero() };
        let (moves, captures) = self.engine.prospects(state, side, targets, workspace);
        (counts.moves[side.index()], counts.captures[side.index()]) = (moves, captures);
        let worth = self.material(state, army, &mut counts.open_lines[side.index()]);
        let freedom = if army.is_hunted {
            saturating(HUNTED_MOVES, moves, 3 * army.size)
                + self.room(state, army, own, enemy, counts)
        } else {
            saturating(MOVES, moves, 2)
        };
        worth + army.mobility_weight * freedom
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
    fn room(
        &self,
        state: &State<S>,
        army: &Army,
        own: S::Points,
        fence: S::Points,
        counts: &mut Counts,
    ) -> i32 {
        let distances = &self.heuristic.distances;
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

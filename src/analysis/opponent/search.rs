//! Principal-variation search with a transposition table, late-move reductions and quiescence.
//!
//! A node is a position, in mid-turn or not, and its value is for the player to move there: the sign
//! flips only where the player changes. Cycles are not scored as draws. The rules' own repetition
//! clauses act through the trail, though the table ignores it; `root` discourages shuffling.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use super::Clock;
use super::judge::{Appraisal, Judge};
use super::order::{self, CAPTURE, KILLER, Ordering, REMEMBERED};
use super::score::{INFINITE, WON, is_proven};
use super::table::{Bound, Entry, Table};
use crate::machine::{Engine, Move, Outcome, Shape, State, Words, Workspace};
use crate::rules::Side;

/// No line is followed further, whatever the rules allow.
pub(super) const MAX_PLY: usize = 120;
/// Depth is counted in parts of a turn.
pub(super) const TURN: i32 = 4;
/// How many captures in a row are followed past the horizon.
const MAX_CAPTURES: i32 = 8;
/// A move in mid-turn costs a whole turn's depth when it has more rivals than this.
const FEW_MOVES: usize = 6;
/// Within this depth of the horizon, a lead of `MARGIN` and a little more is taken to be safe.
const NEAR_HORIZON: i32 = 2 * TURN;
const MARGIN: i32 = 100;
const MARGIN_PER_TURN: i32 = 60;
/// More than a quiet move is expected to gain.
const QUIET_GAIN: i32 = 50;
const NODES_BETWEEN_CHECKS: u64 = 256;

/// When to give up.
pub(super) struct Budget<'a> {
    pub(super) nodes: u64,
    pub(super) deadline: Option<Duration>,
    pub(super) clock: Clock,
    pub(super) stop: &'a AtomicBool,
}

pub(super) struct Search<'a, S: Shape> {
    pub(super) engine: &'a Engine<S>,
    pub(super) judge: Judge<'a, S>,
    pub(super) table: &'a mut Table,
    pub(super) ordering: &'a mut Ordering,
    pub(super) trail: Workspace<S>,
    pub(super) budget: Budget<'a>,
    /// Whether a position's fate can depend on how it was reached.
    pub(super) has_history: bool,
    /// The moves of every node on the current line, and how promising each is.
    pub(super) moves: Vec<Move>,
    pub(super) ranks: Vec<i32>,
    pub(super) nodes: u64,
    /// Once set, every value returned is meaningless.
    pub(super) spent: bool,
}

/// The values between which a node's exact value matters.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub(super) alpha: i32,
    pub(super) beta: i32,
}

impl Window {
    /// Asks only whether the value is above `alpha`.
    pub(super) fn above(alpha: i32) -> Self {
        Self { alpha, beta: alpha + 1 }
    }
}

fn verdict(outcome: Outcome, side: Side, ply: usize) -> i32 {
    match outcome.winner {
        Some(winner) if winner == side => WON - ply as i32,
        Some(_) => ply as i32 - WON,
        None => 0,
    }
}

impl Budget<'_> {
    fn is_spent(&self, nodes: u64) -> bool {
        nodes >= self.nodes
            || self.stop.load(Relaxed)
            || self.deadline.is_some_and(|deadline| (self.clock)() >= deadline)
    }
}

impl<S: Shape> Search<'_, S> {
    /// The value to `side` of `state`, which one of its moves has just made.
    #[inline(always)]
    pub(super) fn value_for(
        &mut self,
        side: Side,
        state: &State<S>,
        depth: i32,
        ply: usize,
        window: Window,
    ) -> i32 {
        self.nodes += 1;
        if self.nodes.is_multiple_of(NODES_BETWEEN_CHECKS) {
            self.spent |= self.budget.is_spent(self.nodes);
        }
        let (sign, window) = if self.engine.stage(state).side == side {
            (1, window)
        } else {
            (-1, Window { alpha: -window.beta, beta: -window.alpha })
        };
        let base = self.moves.len();
        let value = if depth > 0 && ply < MAX_PLY {
            self.search(state, depth, ply, window)
        } else {
            self.quiesce(state, depth.min(0), ply, window)
        };
        self.moves.truncate(base);
        self.ranks.truncate(base);
        sign * value
    }

    /// The depth used up by one of `rivals` moves that leads to `next`.
    #[inline(always)]
    pub(super) fn cost(&self, next: &State<S>, rivals: usize) -> i32 {
        match rivals {
            ..=FEW_MOVES if !self.engine.stage(next).starts_turn() => 1,
            1 => TURN / 2,
            _ => TURN,
        }
    }

    fn search(&mut self, state: &State<S>, depth: i32, ply: usize, window: Window) -> i32 {
        let (engine, side) = (self.engine, self.engine.stage(state).side);
        let Window { mut alpha, beta } = window;
        if alpha >= WON - ply as i32 || beta <= ply as i32 - WON {
            return (ply as i32 - WON).max(alpha.min(WON - ply as i32));
        }
        if self.has_history
            && let Err(outcome) = engine.count(state, &mut self.trail)
        {
            return verdict(outcome, side, ply);
        }
        // The slot is seldom in the cache, so the position is appraised while it is on its way.
        let key = engine.search_key(state);
        let slot = self.table.fetch(key);
        let is_shallow = depth <= NEAR_HORIZON && beta - alpha == 1 && !is_proven(beta);
        let appraisal = is_shallow.then(|| self.judge.appraise(state, &mut self.trail));
        let known = self.table.read(slot, key, ply);
        if let Some(value) = known.and_then(|known| settled(known, depth, window)) {
            return value;
        }
        // The most that a quiet move is likely to make of the position.
        let mut ceiling = INFINITE;
        if let Some(Appraisal { value, can_move, .. }) = appraisal {
            if let Err(outcome) = engine.goes_on(state, &self.trail, can_move) {
                return verdict(outcome, side, ply);
            }
            let floor = value - MARGIN - MARGIN_PER_TURN * depth / TURN;
            if floor >= beta {
                return floor;
            }
            if depth <= TURN && engine.stage(state).starts_turn() {
                ceiling = value + QUIET_GAIN;
            }
        }
        let base = self.moves.len();
        if let Err(outcome) = engine.moves(state, &mut self.trail, &mut self.moves) {
            return verdict(outcome, side, ply);
        }
        let end = self.moves.len();
        self.rank_moves(state, base, ply, known.map(|known| known.mv));

        let mark = self.trail.depth();
        let mut best = Entry { mv: self.moves[base], value: -INFINITE, depth, bound: Bound::Upper };
        for index in base..end {
            order::bring_best_forward(&mut self.moves[index..end], &mut self.ranks[index..end]);
            let (mv, rank, tried) = (self.moves[index], self.ranks[index], index - base);
            if ceiling <= alpha && rank < KILLER && tried > 0 {
                best.value = best.value.max(ceiling);
                break;
            }
            let mut next = *state;
            engine.play(&mut next, mv, &mut self.trail);
            let left = depth - self.cost(&next, end - base);
            let mut value = alpha + 1;
            if tried > 0 {
                // A loss is proven only if every way out has been searched in full.
                let is_late = rank < KILLER && !is_proven(best.value);
                let reduction = if is_late { reduction(depth, tried) } else { 0 };
                if reduction > 0 {
                    let shallow = (left - reduction).max(1);
                    value = self.value_for(side, &next, shallow, ply + 1, Window::above(alpha));
                }
                if value > alpha && beta - alpha > 1 {
                    value = self.value_for(side, &next, left, ply + 1, Window::above(alpha));
                }
            }
            if value > alpha && (value < beta || beta - alpha == 1) {
                value = self.value_for(side, &next, left, ply + 1, Window { alpha, beta });
            }
            self.trail.rewind(mark);
            if self.spent {
                return 0;
            }
            if value > best.value {
                best.value = value;
                if value > alpha || tried == 0 {
                    best.mv = mv;
                }
            }
            if value >= beta {
                best.bound = Bound::Lower;
                if rank != CAPTURE {
                    self.ordering.reward(side, ply, depth, mv, &self.moves[base..index]);
                }
                break;
            }
            if value > alpha {
                (alpha, best.bound) = (value, Bound::Exact);
            }
        }
        self.table.put(key, ply, best);
        best.value
    }

    /// Ranks the moves from `base` on.
    #[inline(always)]
    fn rank_moves(&mut self, state: &State<S>, base: usize, ply: usize, remembered: Option<Move>) {
        let side = self.engine.stage(state).side;
        self.ranks.resize(self.moves.len(), 0);
        let (moves, ranks) = (&self.moves[base..], &mut self.ranks[base..]);
        self.ordering.rank(side, ply, moves, ranks);
        let prey = self.judge.prey(state, side);
        if !prey.is_zero() {
            for (rank, &mv) in ranks.iter_mut().zip(moves) {
                if self.engine.takes(state, mv, prey) {
                    *rank = CAPTURE;
                }
            }
        }
        if let Some(index) = remembered.and_then(|known| moves.iter().position(|&mv| mv == known)) {
            ranks[index] = REMEMBERED;
        }
    }

    /// Past the horizon only captures are played, and a player may settle for the evaluation.
    fn quiesce(&mut self, state: &State<S>, depth: i32, ply: usize, window: Window) -> i32 {
        let (engine, side) = (self.engine, self.engine.stage(state).side);
        let Appraisal { value: mut best, can_move, can_capture } =
            self.judge.appraise(state, &mut self.trail);
        if let Err(outcome) = engine.goes_on(state, &self.trail, can_move) {
            return verdict(outcome, side, ply);
        }
        if best >= window.beta || !can_capture || ply >= MAX_PLY || depth <= -MAX_CAPTURES * TURN {
            return best;
        }
        let base = self.moves.len();
        if engine.moves(state, &mut self.trail, &mut self.moves).is_err() {
            return best;
        }
        let (prey, mark) = (self.judge.prey(state, side), self.trail.depth());
        for index in base..self.moves.len() {
            let mv = self.moves[index];
            if best >= window.beta || self.spent {
                break;
            }
            if engine.takes(state, mv, prey) {
                let mut next = *state;
                engine.play(&mut next, mv, &mut self.trail);
                let window = Window { alpha: window.alpha.max(best), ..window };
                best = best.max(self.value_for(side, &next, depth - TURN, ply + 1, window));
                self.trail.rewind(mark);
            }
        }
        best
    }
}

/// The value that an entry gives a node, if it leaves nothing to search for.
#[inline(always)]
fn settled(known: Entry, depth: i32, Window { alpha, beta }: Window) -> Option<i32> {
    let Entry { value, bound, .. } = known;
    let is_at_least = matches!(bound, Bound::Lower | Bound::Exact);
    let is_at_most = matches!(bound, Bound::Upper | Bound::Exact);
    let is_deep = known.depth >= depth;
    let settled = (is_at_least && value >= beta && (is_deep || (value > 0 && is_proven(value))))
        || (is_at_most && value <= alpha && (is_deep || (value < 0 && is_proven(value))))
        || (bound == Bound::Exact && is_deep);
    settled.then_some(value)
}

/// How much less deeply to look at a quiet move after `tried` others have failed.
#[inline(always)]
fn reduction(depth: i32, tried: usize) -> i32 {
    if depth < 3 * TURN || tried < 2 {
        return 0;
    }
    (depth / TURN).ilog2() as i32 * tried.ilog2() as i32 * 4 / 3 + 2
}

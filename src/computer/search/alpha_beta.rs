//! Principal-variation search with a transposition table, late-move reductions and quiescence.
//!
//! A node is a position, in mid-turn or not, and its value is for the player to move there: the sign
//! flips only where the player changes. Cycles are not scored as draws. The rules' own repetition
//! clauses act through the engine's history, which the transposition table ignores.

use super::Tables;
use super::budget::Budget;
use super::evaluations::Estimate;
use super::order::{self, CAPTURE, DEFERRED, KILLER};
use super::transposition::{Bound, Entry};
use crate::computer::cursor::{Cursor, Line};
use crate::computer::network::{Inference, LOGIT_ONE};
use crate::computer::score::{INFINITE, LOGIT, MAX_ESTIMATE, PROVEN, TABLE_WIN, WON, is_proven};
use crate::machine::{GameResult, Machine, Move, Shape, Stage};
use crate::rules::Side;
use crate::solve::retrograde::Tablebase;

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
/// From this depth, the network's opinion of each move is worth its cost in ordering them.
const INFORMED_DEPTH: i32 = 12;
/// How much that opinion counts against the history of a move.
const OPINION_WEIGHT: i32 = 64;
/// From this depth, a thread puts off a move that another is searching.
const SHARED_DEPTH: i32 = 3 * TURN;
/// Under a repetition rule an earlier search had another past, so this near the root its values are
/// found again.
const NEAR_ROOT: usize = 4;
const NODE_WORK: u64 = 6;

pub(super) struct Search<'a, S: Shape> {
    pub(super) machine: &'a Machine,
    pub(super) cursor: Line<'a, S>,
    /// Without it, the heuristic evaluates.
    pub(super) network: Option<Inference<'a>>,
    pub(super) tablebase: Option<&'a Tablebase>,
    pub(super) tables: Tables,
    /// Whether other threads search the same position with the same transposition table.
    pub(super) is_shared: bool,
    pub(super) budget: Budget<'a>,
    /// Whether a position's fate can depend on how it was reached.
    pub(super) is_path_dependent: bool,
    /// Whether every proof must be played out, as one in the table may hold only on another path.
    pub(super) is_verifying: bool,
    /// The moves of every node on the current line, and how promising each is. Ranks past the
    /// last move are stale.
    pub(super) moves: Vec<Move>,
    pub(super) ranks: Vec<i32>,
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

    /// Asks for any value, or only for a quicker end if `known` is a proof.
    pub(super) fn improving_on(known: i32) -> Self {
        let bound = |sign: i32| {
            if is_proven(known) && known.signum() == -sign { known } else { sign * INFINITE }
        };
        Self { alpha: bound(-1), beta: bound(1) }
    }
}

fn terminal_value(result: GameResult, side: Side, ply: usize) -> i32 {
    match result.winner {
        Some(winner) if winner == side => WON - ply as i32,
        Some(_) => ply as i32 - WON,
        None => 0,
    }
}

/// The depth used up by one of `rivals` moves that leads to `next`.
pub(super) fn move_cost(next: Stage, rivals: usize) -> i32 {
    match rivals {
        ..=FEW_MOVES if !next.starts_turn() => 1,
        1 => TURN / 2,
        _ => TURN,
    }
}

impl<S: Shape> Search<'_, S> {
    #[inline]
    pub(super) fn work(&self) -> u64 {
        let network = self.network.as_ref().map_or(0, Inference::work);
        self.cursor.work() + network + NODE_WORK * self.budget.nodes
    }

    /// The value to `side` of the position at the cursor, which one of its moves has just made.
    pub(super) fn value_for(
        &mut self,
        side: Side,
        stage: Stage,
        depth: i32,
        ply: usize,
        window: Window,
    ) -> i32 {
        let (sign, window) = if stage.side == side {
            (1, window)
        } else {
            (-1, Window { alpha: -window.beta, beta: -window.alpha })
        };
        let (base, is_leaf) = (self.moves.len(), depth <= 0 || ply >= MAX_PLY);
        let may_probe = self.tablebase.is_some() && (is_leaf || !self.is_path_dependent);
        let value = match may_probe.then(|| self.probe(stage.side, ply)).flatten() {
            Some(value) => value,
            None if is_leaf => self.quiesce(stage.side, depth.min(0), ply, window),
            None => self.search(stage, depth, ply, window),
        };
        self.moves.truncate(base);
        let work = self.work();
        self.budget.count_node(&mut self.cursor, work);
        sign * value
    }

    /// The static value of the position at the cursor, where `side` is to move.
    #[inline]
    pub(super) fn evaluate(&mut self, side: Side) -> Result<Estimate, GameResult> {
        self.evaluate_keyed(side, self.cursor.search_key())
    }

    #[inline(always)]
    fn evaluate_keyed(&mut self, side: Side, key: u64) -> Result<Estimate, GameResult> {
        match self.tables.evaluations.get(key) {
            // On this path the position may have stood too often, or every move from it be forbidden.
            Some(known) if !(self.is_path_dependent && self.cursor.is_ended_by_history()) => {
                Ok(known)
            }
            _ => self.evaluate_anew(side, key),
        }
    }

    fn evaluate_anew(&mut self, side: Side, key: u64) -> Result<Estimate, GameResult> {
        let (can_capture, value) = match &mut self.network {
            None => self.cursor.heuristic().map(|it| (it.can_capture, it.value))?,
            Some(network) => (
                network.read(&mut self.cursor)?.can_capture,
                (network.logit(side) / (LOGIT_ONE / LOGIT)).clamp(-MAX_ESTIMATE, MAX_ESTIMATE),
            ),
        };
        let estimate = Estimate { value, can_capture };
        if !self.cursor.is_exhausted() {
            self.tables.evaluations.put(key, estimate);
        }
        Ok(estimate)
    }

    /// What the solution table says of the position. It knows nothing of repetition, so under such
    /// a rule its wins are only very good estimates.
    #[cold]
    fn probe(&mut self, side: Side, ply: usize) -> Option<i32> {
        if let Some(result) = self.cursor.outcome() {
            return Some(terminal_value(result, side, ply));
        }
        let value = self.tablebase?.value(self.machine, &self.cursor.position())?;
        let Some(winner) = value.winner else { return Some(0) };
        let sign = if winner == side { 1 } else { -1 };
        let distance = value.plies.map(|plies| plies.min(4_000) as i32 + ply as i32);
        Some(match distance {
            Some(plies) if !self.is_path_dependent && WON - plies >= PROVEN + MAX_PLY as i32 => {
                sign * (WON - plies)
            }
            Some(plies) => sign * (TABLE_WIN - plies),
            None => {
                sign * TABLE_WIN + self.evaluate(side).map_or(0, |it| it.value.clamp(-3_000, 3_000))
            }
        })
    }

    fn search(&mut self, stage: Stage, depth: i32, ply: usize, window: Window) -> i32 {
        let (side, Window { mut alpha, beta }) = (stage.side, window);
        if alpha >= WON - ply as i32 || beta <= ply as i32 - WON {
            return (ply as i32 - WON).max(alpha.min(WON - ply as i32));
        }
        // The slot is seldom in the cache, so the position is evaluated while it is on its way.
        let key = self.cursor.search_key();
        let slot = self.tables.transpositions.fetch(key);
        let is_shallow = depth <= NEAR_HORIZON && beta - alpha == 1 && !is_proven(beta);
        let estimate = match is_shallow.then(|| self.evaluate_keyed(side, key)).transpose() {
            Ok(evaluation) => evaluation.map(|it| it.value),
            Err(result) => return terminal_value(result, side, ply),
        };
        if self.is_path_dependent
            && !is_shallow
            && let Some(result) = self.cursor.outcome()
        {
            return terminal_value(result, side, ply);
        }
        let known = slot.read(key, ply);
        let is_stale = self.is_path_dependent
            && ply <= NEAR_ROOT
            && !self.tables.transpositions.is_recent(slot);
        let trusted =
            known.filter(|known| !(is_stale || self.is_verifying && is_proven(known.value)));
        if let Some(value) = trusted.and_then(|known| cutoff(known, depth, window)) {
            return value;
        }
        // The most that a quiet move is likely to make of the position.
        let mut ceiling = INFINITE;
        if let Some(value) = estimate {
            let floor = value - MARGIN - MARGIN_PER_TURN * depth / TURN;
            if floor >= beta {
                return floor;
            }
            if depth <= TURN && stage.starts_turn() {
                ceiling = value + QUIET_GAIN;
            }
        }
        let base = self.moves.len();
        if let Err(result) = self.cursor.moves(&mut self.moves) {
            return terminal_value(result, side, ply);
        }
        let end = self.moves.len();
        if end == base {
            // Only an engine that has run out of work says so.
            return 0;
        }
        self.rank_moves(side, base, ply, known.map(|known| known.mv));

        let mut best = Entry { mv: self.moves[base], value: -INFINITE, depth, bound: Bound::Upper };
        for index in base..end {
            let tried = index - base;
            if tried == usize::from(known.is_some())
                && depth >= INFORMED_DEPTH
                && self.network.is_some()
            {
                self.rank_by_network(side, index);
            }
            order::bring_best_forward(&mut self.moves[index..end], &mut self.ranks[index..end]);
            let is_shared = self.is_shared && depth >= SHARED_DEPTH && tried > 0;
            while is_shared
                && !self.tables.transpositions.claim(key, self.moves[index])
                && self.ranks[index] > DEFERRED
            {
                self.ranks[index] = DEFERRED;
                order::bring_best_forward(&mut self.moves[index..end], &mut self.ranks[index..end]);
            }
            let (mv, rank) = (self.moves[index], self.ranks[index]);
            if ceiling <= alpha && rank < KILLER && tried > 0 {
                best.value = best.value.max(ceiling);
                break;
            }
            let next = self.cursor.play(mv);
            let left = depth - move_cost(next, end - base);
            let mut value = alpha + 1;
            if tried > 0 {
                // A loss is proven only if every way out has been searched in full.
                let is_late = rank < KILLER && !is_proven(best.value);
                let reduction = if is_late { reduction(depth, tried) } else { 0 };
                if reduction > 0 {
                    let shallow = (left - reduction).max(1);
                    value = self.value_for(side, next, shallow, ply + 1, Window::above(alpha));
                }
                if value > alpha && beta - alpha > 1 {
                    value = self.value_for(side, next, left, ply + 1, Window::above(alpha));
                }
            }
            if value > alpha && (value < beta || beta - alpha == 1) {
                value = self.value_for(side, next, left, ply + 1, Window { alpha, beta });
            }
            self.cursor.undo();
            if is_shared {
                self.tables.transpositions.release(key, mv);
            }
            if self.budget.is_spent {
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
                    self.tables.order.reward(side, ply, depth, mv, &self.moves[base..index]);
                }
                break;
            }
            if value > alpha {
                (alpha, best.bound) = (value, Bound::Exact);
            }
        }
        self.tables.transpositions.put(key, ply, best);
        best.value
    }

    #[inline]
    fn make_room_for_ranks(&mut self) {
        if self.ranks.len() < self.moves.len() {
            self.ranks.resize(self.moves.len(), 0);
        }
    }

    /// Ranks the moves from `base` on.
    fn rank_moves(&mut self, side: Side, base: usize, ply: usize, hash_move: Option<Move>) {
        self.make_room_for_ranks();
        let (moves, ranks) = (&self.moves[base..], &mut self.ranks[base..]);
        self.tables.order.rank(side, ply, hash_move, moves, ranks);
        self.cursor.rank_captures(moves, ranks, CAPTURE);
    }

    /// Adds the network's opinion to the ranks of the quiet moves from `first` on.
    fn rank_by_network(&mut self, side: Side, first: usize) {
        for index in first..self.moves.len() {
            if self.ranks[index] < KILLER {
                let next = self.cursor.play(self.moves[index]).side;
                let value = self
                    .evaluate(next)
                    .map_or_else(|end| terminal_value(end, next, 0), |it| it.value);
                self.cursor.undo();
                let opinion = OPINION_WEIGHT * if next == side { value } else { -value };
                self.ranks[index] = (self.ranks[index] + opinion).min(KILLER - 1);
            }
        }
    }

    /// Past the horizon only captures are played, and a player may settle for the evaluation.
    fn quiesce(&mut self, side: Side, depth: i32, ply: usize, window: Window) -> i32 {
        let Estimate { value: mut best, can_capture } = match self.evaluate(side) {
            Ok(evaluation) => evaluation,
            Err(result) => return terminal_value(result, side, ply),
        };
        if best >= window.beta || !can_capture || ply >= MAX_PLY || depth <= -MAX_CAPTURES * TURN {
            return best;
        }
        let base = self.moves.len();
        if self.cursor.moves(&mut self.moves).is_err() {
            return best;
        }
        self.make_room_for_ranks();
        self.ranks[base..self.moves.len()].fill(0);
        self.cursor.rank_captures(&self.moves[base..], &mut self.ranks[base..], CAPTURE);
        for index in base..self.moves.len() {
            if best >= window.beta || self.budget.is_spent {
                break;
            }
            if self.ranks[index] == CAPTURE {
                let next = self.cursor.play(self.moves[index]);
                let window = Window { alpha: window.alpha.max(best), ..window };
                best = best.max(self.value_for(side, next, depth - TURN, ply + 1, window));
                self.cursor.undo();
            }
        }
        best
    }
}

/// The value that an entry gives a node, if it leaves nothing to search for.
fn cutoff(known: Entry, depth: i32, Window { alpha, beta }: Window) -> Option<i32> {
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
fn reduction(depth: i32, tried: usize) -> i32 {
    if depth < 3 * TURN || tried < 2 {
        return 0;
    }
    (depth / TURN).ilog2() as i32 * tried.ilog2() as i32 * 4 / 3 + 2
}

//! The top of the search: iterative deepening, and the biases that only the move played may have.
//!
//! A move's bias holds its level's deliberate error and a dislike of repetition. Proven values are
//! never biased, so a won game is finished by the shortest way in sight.

use std::sync::Arc;

use rand::RngExt;
use rand_pcg::Pcg64Mcg;

use super::SearchResult;
use super::alpha_beta::{MAX_PLY, Search, TURN, Window, move_cost};
use crate::computer::cursor::Cursor;
use crate::computer::heuristic::PIECE;
use crate::computer::score::{INFINITE, MAX_ESTIMATE, PROVEN, Score, WON, is_proven};
use crate::computer::{Limits, Past, below};
use crate::machine::{Move, Shape};
use crate::rules::Side;

const MAX_DEPTH: u32 = 60;
/// A turn of more moves than this is ended at the first chance.
const LONG_TURN: usize = 64;
/// What a position loses in appeal each time that it has occurred.
const REPETITION_PENALTY: i32 = 25;
/// An iteration is expected to take the nodes of all those before it, times this.
const GROWTH: u64 = 4;

#[derive(Clone, Copy)]
pub(super) struct RootMove {
    pub(super) mv: Move,
    pub(super) bias: i32,
    /// The position that it makes.
    pub(super) key: u64,
    pub(super) ends_turn: bool,
}

impl RootMove {
    fn biased(&self, value: i32) -> i32 {
        if is_proven(value) { value } else { value + self.bias }
    }

    /// The value that it must exceed to beat a biased `rival`.
    fn bar_against(&self, rival: i32) -> i32 {
        if is_proven(rival) { rival } else { rival - self.bias }
    }

    /// As the answer of a search to `depth`. A proof that is yet to be verified has no value.
    fn merit(&self, value: Option<i32>, depth: u32) -> Merit {
        match value {
            None => (depth, -INFINITE),
            Some(value @ PROVEN..) => (u32::MAX, value),
            Some(value) => (depth, self.biased(value)),
        }
    }
}

/// Orders the answers of threads: a proven win first, then by depth, and then by biased value.
pub(super) type Merit = (u32, i32);

/// Shuffles the moves, which settles ties by the seed, and gives each its bias. `estimate` is the
/// static value of the position.
pub(super) fn bias(
    moves: &mut Vec<RootMove>,
    past: &Past,
    estimate: i32,
    limits: &Limits,
    random: &mut Pcg64Mcg,
) {
    let made = past.moves_this_turn();
    // A turn that comes back to a position, or goes on and on, is getting nowhere.
    let is_useful =
        |one: &RootMove| one.ends_turn || (made < LONG_TURN && !past.has_in_turn(one.key));
    if moves.iter().any(is_useful) {
        moves.retain(is_useful);
    }
    for index in 1..moves.len() {
        moves.swap(index, below(index + 1, random));
    }
    if random.random_range(0..100) < limits.lapses {
        moves.truncate(1);
    }
    // A player who is well behind is glad to mark time.
    let penalty = if estimate > -2 * PIECE { REPETITION_PENALTY } else { 0 };
    let error = limits.error;
    // Putting off the end of a turn puts the reply beyond the horizon, which must not look a gain.
    let delay = (made * made / 4 + 2 * made) as i32;
    for one in moves {
        let dislike =
            if one.ends_turn { penalty * past.times(one.key).min(6) as i32 } else { delay };
        one.bias = random.random_range(-error..=error) - dislike;
    }
}

/// Those of `moves` that are `converting`, or else those that have been tried least often.
pub(super) fn advancing(moves: &[RootMove], past: &Past, converting: &[Move]) -> Vec<Move> {
    let rank = |it: &RootMove| (!converting.contains(&it.mv)).then(|| past.times(it.key));
    let best = moves.iter().map(rank).min();
    moves.iter().filter(|it| Some(rank(it)) == best).map(|it| it.mv).collect()
}

impl<S: Shape> Search<'_, S> {
    /// Searches ever deeper, keeping the best move first.
    pub(super) fn deepen(
        &mut self,
        moves: &mut [RootMove],
        limits: &Limits,
        estimate: i32,
        on_depth: &mut dyn FnMut(&SearchResult),
    ) -> (SearchResult, Merit) {
        let mut result = SearchResult::new(vec![moves[0].mv], Score::of(estimate));
        let mut merit = Merit::default();
        // With no choice to make, a glance is enough to give a score.
        let max_depth = limits.depth.clamp(1, if moves.len() == 1 { 2 } else { MAX_DEPTH });
        let mut depth = 1;
        while depth <= max_depth {
            self.grow_tables(limits);
            let Some(value) = self.best_first(moves, depth as i32 * TURN) else { break };
            result = self.result(moves[0].mv, value, depth);
            merit = moves[0].merit((!self.is_unverified(value)).then_some(value), depth);
            if self.budget.is_spent {
                result.depth -= 1;
                // A move that was not reached might not have lost.
                if value < 0 && is_proven(value) && moves.len() > 1 {
                    result.score = Score::Estimate(-MAX_ESTIMATE);
                }
                break;
            }
            if self.is_unverified(value) {
                self.is_verifying = true;
                continue;
            }
            result.nodes = self.budget.nodes;
            on_depth(&result);
            if is_proven(value) && WON - value.abs() <= depth as i32
                || self.budget.nodes > limits.last_start
            {
                break;
            }
            depth += 1;
        }
        (SearchResult { nodes: self.budget.nodes, ..result }, merit)
    }

    /// Gives every move its own value, from the deepest search that reached them all.
    pub(super) fn deepen_all(
        &mut self,
        moves: &[RootMove],
        limits: &Limits,
        estimate: i32,
    ) -> Vec<SearchResult> {
        let unsearched = |one: &RootMove| SearchResult::new(vec![one.mv], Score::of(estimate));
        let mut results: Vec<_> = moves.iter().map(unsearched).collect();
        let side = self.cursor.stage().side;
        self.is_verifying = self.is_path_dependent;
        for depth in 1..=limits.depth.clamp(1, MAX_DEPTH) {
            self.grow_tables(limits);
            let (mut deeper, mut is_settled) = (results.clone(), true);
            for (one, result) in moves.iter().zip(&mut deeper) {
                let value = result.score.value();
                if is_proven(value) && WON - value.abs() < depth as i32 {
                    continue;
                }
                is_settled = false;
                let window = Window::improving_on(value);
                let value =
                    self.search_move(side, one.mv, moves.len(), depth as i32 * TURN, &[window]);
                if self.budget.is_spent {
                    break;
                }
                match window.alpha < value && value < window.beta {
                    true => *result = self.result(one.mv, value, depth),
                    false => result.depth = depth,
                }
            }
            if depth == 1 || !self.budget.is_spent {
                results = deeper;
            }
            if self.budget.is_spent || is_settled {
                break;
            }
        }
        results.iter_mut().for_each(|result| result.nodes = self.budget.nodes);
        results
    }

    /// A table that is shared has its full size from the start.
    fn grow_tables(&mut self, limits: &Limits) {
        let nodes = (GROWTH * self.budget.nodes).min(limits.expected_nodes());
        self.tables.evaluations.grow(nodes);
        if let Some(table) = Arc::get_mut(&mut self.tables.transpositions) {
            table.grow(nodes);
        }
    }

    fn is_unverified(&self, value: i32) -> bool {
        is_proven(value) && self.is_path_dependent && !self.is_verifying
    }

    fn result(&mut self, mv: Move, value: i32, depth: u32) -> SearchResult {
        let told = if self.is_unverified(value) { value.signum() * MAX_ESTIMATE } else { value };
        SearchResult { depth, ..SearchResult::new(self.line(mv, depth), Score::of(told)) }
    }

    /// Moves the best move to the front and returns its value, unless the budget ran out before the
    /// first was searched.
    fn best_first(&mut self, moves: &mut [RootMove], depth: i32) -> Option<i32> {
        let (side, mut best) = (self.cursor.stage().side, None);
        let key = self.cursor.search_key();
        for index in 0..moves.len() {
            let is_free = |one: &RootMove| self.tables.transpositions.claim(key, one.mv);
            if self.is_shared
                && index > 0
                && let Some(free) = moves[index..].iter().position(is_free)
            {
                moves[index..=index + free].rotate_right(1);
            }
            let one = moves[index];
            let alpha = best.map_or(-INFINITE, |best| one.bar_against(moves[0].biased(best)));
            let windows = [Window::above(alpha), Window { alpha, beta: INFINITE }];
            let windows = &windows[usize::from(best.is_none())..];
            let value = self.search_move(side, one.mv, moves.len(), depth, windows);
            if self.is_shared {
                self.tables.transpositions.release(key, one.mv);
            }
            if self.budget.is_spent {
                break;
            }
            if value > alpha {
                best = Some(value);
                moves[..=index].rotate_right(1);
            }
        }
        best
    }

    /// Searches a move in each window in turn, until it fails low.
    fn search_move(
        &mut self,
        side: Side,
        mv: Move,
        rivals: usize,
        depth: i32,
        windows: &[Window],
    ) -> i32 {
        let next = self.cursor.play(mv);
        let (mut value, left) = (INFINITE, depth - move_cost(next, rivals));
        // A narrow window saves next to nothing at the horizon.
        for &window in &windows[if left > 0 { 0 } else { windows.len() - 1 }..] {
            if value > window.alpha && !self.budget.is_spent {
                value = self.value_for(side, next, left, 1, window);
            }
        }
        self.cursor.undo();
        value
    }

    /// The expected play from `first` on, as far as the table remembers it.
    fn line(&mut self, first: Move, depth: u32) -> Vec<Move> {
        let (mut line, mut turns) = (vec![first], 0);
        let mut played = 0;
        while played < line.len() && line.len() < MAX_PLY {
            turns += u32::from(self.cursor.play(line[played]).starts_turn());
            played += 1;
            let key = self.cursor.search_key();
            if let Some(known) = self.tables.transpositions.fetch(key).read(key, 0)
                && turns < depth
                && self.cursor.moves(&mut self.moves).is_ok()
                && !self.cursor.is_exhausted()
                && self.moves.contains(&known.mv)
            {
                line.push(known.mv);
            }
            self.moves.clear();
        }
        (0..played).for_each(|_| self.cursor.undo());
        line
    }
}

#[cfg(test)]
mod tests {
    use super::{Move, RootMove, WON};

    #[test]
    fn among_the_threads_answers_a_proven_win_comes_first_and_then_the_deepest() {
        let merit = |bias, value, depth| {
            RootMove { mv: Move::default(), bias, key: 0, ends_turn: true }.merit(value, depth)
        };
        let worst_first = [
            merit(0, Some(500), 5),
            merit(0, None, 6),
            merit(0, Some(9 - WON), 6),
            merit(-25, Some(20), 6),
            merit(0, Some(10), 6),
            merit(25, Some(WON - 9), 4),
            merit(-25, Some(WON - 3), 3),
        ];
        assert!(worst_first.is_sorted_by(|a, b| a < b), "{worst_first:?}");
    }
}

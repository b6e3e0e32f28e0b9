//! The top of the search: iterative deepening, and the leanings that only the move played may have.
//!
//! Each move's value is shifted by a bias, which holds a level's deliberate error and the dislike
//! of positions that have stood before. Proven values are never shifted, so a won game is finished
//! by the shortest way in sight.

use std::sync::atomic::AtomicBool;

use rand::RngExt;
use rand::seq::SliceRandom;

use super::judge::Judge;
use super::outlook::PIECE;
use super::score::{INFINITE, MAX_ESTIMATE, Score, WON, is_proven};
use super::search::{Budget, MAX_PLY, Search, TURN, Window};
use super::{Limits, Opponent, Thought};
use crate::machine::{Engine, Move, Position, Shape, State};
use crate::rules::Rules;

const MAX_DEPTH: u32 = 60;
/// A turn of more moves than this is ended at the first chance.
const LONG_TURN: u32 = 64;
/// What a position loses in appeal each time that it has stood.
const BOREDOM: i32 = 25;

#[derive(Clone, Copy)]
struct Candidate {
    mv: Move,
    bias: i32,
    /// The position that it makes.
    key: u64,
    ends_turn: bool,
}

impl Candidate {
    fn biased(&self, value: i32) -> i32 {
        if is_proven(value) { value } else { value + self.bias }
    }

    /// The value that it must exceed to beat a biased `rival`.
    fn bar_against(&self, rival: i32) -> i32 {
        if is_proven(rival) { rival } else { rival - self.bias }
    }
}

pub(super) fn think<S: Shape>(
    opponent: &mut Opponent,
    engine: &Engine<S>,
    rules: &Rules,
    position: &Position,
    limits: &Limits,
    stop: &AtomicBool,
    on_depth: &mut dyn FnMut(&Thought),
) -> Option<Thought> {
    let deadline = limits.time.and_then(|time| (opponent.clock)().checked_add(time));
    let (state, mut trail) = engine.pack(position);
    let mut moves = Vec::with_capacity(1 << 10);
    engine.moves(&state, &mut trail, &mut moves).ok()?;
    let mark = trail.depth();
    let candidate = |mv| {
        let mut next = state;
        engine.play(&mut next, mv, &mut trail);
        trail.rewind(mark);
        let ends_turn = engine.stage(&next).starts_turn();
        Candidate { mv, bias: 0, key: engine.standing_key(&next), ends_turn }
    };
    let mut candidates: Vec<_> = moves.drain(..).map(candidate).collect();
    let standing = Judge::new(engine, rules, &opponent.outlook).appraise(&state, &mut trail).value;
    opponent.lean(&mut candidates, position, standing, limits);
    *opponent.stood.entry(engine.standing_key(&state)).or_default() += 1;

    let has_history = opponent.outlook.has_history;
    opponent.table.begin(limits.expected_nodes(), !has_history);
    let mut search = Search {
        engine,
        judge: Judge::new(engine, rules, &opponent.outlook),
        table: &mut opponent.table,
        ordering: &mut opponent.ordering,
        trail,
        budget: Budget { nodes: limits.nodes, deadline, clock: opponent.clock, stop },
        has_history,
        ranks: Vec::with_capacity(moves.capacity()),
        moves,
        nodes: 0,
        spent: false,
    };
    let thought = search.deepen(&state, &mut candidates, limits.depth, standing, on_depth);
    let chosen = candidates[0];
    if chosen.ends_turn {
        *opponent.stood.entry(chosen.key).or_default() += 1;
    }
    Some(thought)
}

impl Opponent {
    /// Shuffles the candidates, which settles ties by the seed, and gives each its bias.
    fn lean(
        &mut self,
        all: &mut Vec<Candidate>,
        position: &Position,
        standing: i32,
        limits: &Limits,
    ) {
        self.moves_this_turn =
            if position.stage.starts_turn() { 0 } else { self.moves_this_turn + 1 };
        if self.moves_this_turn >= LONG_TURN && all.iter().any(|one| one.ends_turn) {
            all.retain(|one| one.ends_turn);
        }
        all.shuffle(&mut self.random);
        if self.random.random_range(0..100) < limits.lapses {
            all.truncate(1);
        }
        // A player who is well behind is glad to mark time.
        let boredom = if standing > -2 * PIECE { BOREDOM } else { 0 };
        let error = limits.error.max(1);
        for one in all {
            let times = self.stood.get(&one.key).map_or(0, |&times| times.min(6) as i32);
            let dislike = if one.ends_turn { boredom } else { MAX_ESTIMATE / 100 };
            one.bias = self.random.random_range(-error..=error) - dislike * times;
        }
    }
}

impl<S: Shape> Search<'_, S> {
    /// Searches ever deeper, keeping the best candidate first.
    fn deepen(
        &mut self,
        state: &State<S>,
        candidates: &mut [Candidate],
        max_depth: u32,
        standing: i32,
        on_depth: &mut dyn FnMut(&Thought),
    ) -> Thought {
        let mv = candidates[0].mv;
        let mut thought =
            Thought { mv, score: Score::of(standing), depth: 0, nodes: 0, line: vec![mv] };
        // With no choice to make, a glance is enough to give a score.
        let max_depth = max_depth.clamp(1, if candidates.len() == 1 { 2 } else { MAX_DEPTH });
        for depth in 1..=max_depth {
            let Some(value) = self.rank(state, candidates, depth as i32 * TURN) else { break };
            let (mv, score) = (candidates[0].mv, Score::of(value));
            thought =
                Thought { mv, score, depth, nodes: self.nodes, line: self.line(state, mv, depth) };
            if self.spent {
                thought.depth -= 1;
                break;
            }
            on_depth(&thought);
            if is_proven(value) && WON - value.abs() <= depth as i32 {
                break;
            }
        }
        Thought { nodes: self.nodes, ..thought }
    }

    /// Moves the best candidate to the front and returns its value, unless the budget ran out
    /// before the first was searched.
    fn rank(&mut self, state: &State<S>, candidates: &mut [Candidate], depth: i32) -> Option<i32> {
        let (side, mark) = (self.engine.stage(state).side, self.trail.depth());
        let mut best = None;
        for index in 0..candidates.len() {
            let candidate = candidates[index];
            let alpha =
                best.map_or(-INFINITE, |best| candidate.bar_against(candidates[0].biased(best)));
            let mut next = *state;
            self.engine.play(&mut next, candidate.mv, &mut self.trail);
            let left = depth - self.cost(&next, candidates.len());
            let mut value = INFINITE;
            for window in [Window::above(alpha), Window { alpha, beta: INFINITE }] {
                if value > alpha && (best.is_some() || window.beta == INFINITE) {
                    value = self.value_for(side, &next, left, 1, window);
                }
            }
            self.trail.rewind(mark);
            if self.spent {
                break;
            }
            if value > alpha {
                best = Some(value);
                candidates[..=index].rotate_right(1);
            }
        }
        best
    }

    /// The expected play from `first` on, as far as the table remembers it.
    fn line(&mut self, state: &State<S>, first: Move, depth: u32) -> Vec<Move> {
        let (mut state, mut line, mark) = (*state, Vec::new(), self.trail.depth());
        let (mut next, mut turns) = (Some(first), 0);
        while let Some(mv) = next.filter(|_| turns < depth && line.len() < MAX_PLY) {
            line.push(mv);
            self.engine.play(&mut state, mv, &mut self.trail);
            turns += u32::from(self.engine.stage(&state).starts_turn());
            let goes_on = self.engine.moves(&state, &mut self.trail, &mut self.moves).is_ok();
            let key = self.engine.search_key(&state);
            let known = self.table.read(self.table.fetch(key), key, 0);
            next = known.map(|known| known.mv).filter(|mv| goes_on && self.moves.contains(mv));
            self.moves.clear();
        }
        self.trail.rewind(mark);
        line
    }
}

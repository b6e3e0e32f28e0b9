//! Chooses a move: from a solution table where that decides, and else by alpha-beta search.

mod alpha_beta;
mod budget;
mod conversion;
mod evaluations;
mod order;
mod parallel;
mod root;
mod transposition;

use std::sync::Arc;

use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use super::cursor::{Cursor, Line};
use super::network::{Inference, Network};
use super::{EVEN, Heuristic, Limits, Past, Score, cursor};
use crate::host::Job;
use crate::machine::{Engine, Machine, Move, Position, Shape, with_engine};
use crate::solve::{Claim, Probe};
use crate::sort::Order;
use alpha_beta::Search;
use budget::Budget;
pub(crate) use conversion::Conversions;
use evaluations::EvaluationCache;
use order::MoveOrder;
use parallel::Root;
use root::RootMove;
use transposition::TranspositionTable;

/// How far a line is read from a solution table.
const TABLE_LINE: usize = 24;

/// All that decides a move. Unless `limits` has a time, the same query gets the same answer.
pub(crate) struct Query<'a> {
    pub(crate) machine: &'a Machine,
    pub(crate) heuristic: &'a Heuristic,
    /// Without it, the heuristic evaluates.
    pub(crate) network: Option<&'a Network>,
    pub(crate) table: Option<Probe<'a>>,
    /// What is known of the way to finish that table's wins.
    pub(crate) conversions: Option<&'a Conversions>,
    pub(crate) position: &'a Position,
    pub(crate) past: Past,
    pub(crate) limits: Limits,
    pub(crate) seed: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SearchResult {
    /// The move, and the play that is expected after it.
    pub(crate) line: Vec<Move>,
    pub(crate) score: Score,
    /// In turns.
    pub(crate) depth: u32,
    pub(crate) nodes: u64,
    /// What a solution table says of the move.
    pub(crate) solved: Option<Claim>,
}

/// What a search leaves that can serve the next, of the same game and with the same evaluation.
#[derive(Clone, Default)]
pub(crate) struct Tables {
    transpositions: Arc<TranspositionTable>,
    order: MoveOrder,
    evaluations: EvaluationCache,
}

impl Tables {
    /// A search that counts its positions keeps only the evaluations, so that it gets no stronger.
    fn handed_on(mut self, limits: &Limits) -> Self {
        match Arc::get_mut(&mut self.transpositions) {
            Some(table) if !limits.is_counted() => table.begin_search(),
            _ => return Self { evaluations: self.evaluations, ..Self::default() },
        }
        self
    }
}

impl SearchResult {
    fn new(line: Vec<Move>, score: Score) -> Self {
        Self { line, score, depth: 0, nodes: 0, solved: None }
    }
}

impl<'a> Query<'a> {
    /// Whether the choice needs no evaluation: there is none, a move wins, or the table decides.
    pub(crate) fn is_obvious(&self) -> bool {
        let mut cursor = cursor::at(self.machine, self.heuristic, self.position);
        let (mut moves, side) = (Vec::new(), self.position.side());
        cursor.limit_work(Limits::level(1).work.0);
        let _ = cursor.moves(&mut moves);
        let wins = |&mv: &Move| {
            cursor.play(mv);
            let winner = cursor.outcome().and_then(|result| result.winner);
            cursor.undo();
            winner == Some(side)
        };
        ((moves.len() <= 1 || moves.iter().any(wins)) && !cursor.is_exhausted())
            || self.decided(&self.solved()).is_some()
    }

    /// The best move, unless the game is over. `on_depth` hears of each finished depth. It begins with
    /// the tables that are `kept`, and leaves its own there.
    pub(crate) fn best(
        &self,
        kept: &mut Option<Tables>,
        job: &Job,
        on_depth: &mut dyn FnMut(&SearchResult),
    ) -> Option<SearchResult> {
        with_engine!(self.machine, |engine| self.best_on(engine, kept, job, on_depth))
    }

    fn best_on<S: Shape>(
        &self,
        engine: &'a Engine<S>,
        kept: &mut Option<Tables>,
        job: &Job,
        on_depth: &mut dyn FnMut(&SearchResult),
    ) -> Option<SearchResult> {
        let (budget, solved) = (Budget::start(job, self.limits), self.solved());
        if let Some((mv, claim)) = self.decided(&solved) {
            return Some(self.read_table(mv, claim));
        }
        let tables = kept.take().map(|it| it.handed_on(&self.limits)).unwrap_or_default();
        let (mut search, mut moves, estimate) = self.begin(engine, budget.clone(), tables)?;
        let claim_of = |mv| solved.iter().find(|known| known.0 == mv).map(|known| known.1);
        let (mut limits, best) = (self.limits, solved.first().map(|best| best.1.value));
        if let Some(best) = best {
            // A repetition rule may still save a game that the table calls lost.
            if best.winner != Some(self.position.side().other()) {
                moves.retain(|one| {
                    claim_of(one.mv).is_some_and(|it| it.value.winner == best.winner)
                });
            }
            // Where the table cannot tell the moves apart, the evaluation finds one that sets problems.
            search.tablebase = search.tablebase.filter(|_| best.plies.is_some());
            (limits.error, limits.lapses) = (0, 0);
        }
        let past = &self.past;
        let has_distance = best.is_some_and(|best| best.plies.is_some());
        let is_won = best.is_some_and(|best| best.winner == Some(self.position.side()));
        let advancing = match is_won && !has_distance && moves.len() > 1 {
            true => root::advancing(&moves, past, &self.converting_moves(job).unwrap_or_default()),
            false => Vec::new(),
        };
        // A little error varies the games. But to a network a ply nearer a win is worth hardly more.
        if self.network.is_none() || estimate <= EVEN {
            limits.error = limits.error.max(1);
        }
        root::bias(&mut moves, past, estimate, &limits, &mut Pcg64Mcg::seed_from_u64(self.seed));
        if has_distance {
            moves.iter_mut().for_each(|one| one.bias = 0);
        }
        let mut result = match limits.helpers() {
            1.. if moves.len() > 1 => {
                let root = Root { moves: &moves, limits: &limits, estimate };
                self.deepen_together(engine, &mut search, budget, root, job, on_depth)
            }
            _ => search.deepen(&mut moves, &limits, estimate, on_depth).0,
        };
        *kept = Some(search.tables);
        // A win that the search sees is often quicker, but it must not lead round in a circle.
        let is_in_sight = matches!(result.score, Score::Win(_)) && !past.is_repeating();
        if !is_in_sight && !advancing.is_empty() && !advancing.contains(&result.line[0]) {
            (result.line, result.score) = (vec![advancing[0]], Score::Estimate(estimate));
        }
        result.solved = claim_of(result.line[0]);
        if let (Some(claim), Score::Estimate(_)) = (result.solved, result.score)
            && claim.is_proved()
        {
            result.score = Score::of_value(claim.value, self.position.side());
        }
        Some(result)
    }

    /// Every move with its own value, best first.
    pub(crate) fn all(&self, job: &Job) -> Vec<SearchResult> {
        with_engine!(self.machine, |engine| self.all_on(engine, job))
    }

    fn all_on<S: Shape>(&self, engine: &'a Engine<S>, job: &Job) -> Vec<SearchResult> {
        let (budget, solved) = (Budget::start(job, self.limits), self.solved());
        if !solved.is_empty() && solved.iter().all(|it| it.1.is_proved()) {
            return solved.into_iter().map(|(mv, claim)| self.read_table(mv, claim)).collect();
        }
        let Some((mut search, moves, estimate)) = self.begin(engine, budget, Tables::default())
        else {
            return Vec::new();
        };
        let mut results = search.deepen_all(&moves, &self.limits, estimate);
        for result in &mut results {
            result.solved = solved.iter().find(|it| it.0 == result.line[0]).map(|it| it.1);
        }
        results.order_by_key(|result| std::cmp::Reverse(result.score));
        results
    }

    /// The search, the legal moves and the static value, unless the game is over.
    fn begin<S: Shape>(
        &self,
        engine: &'a Engine<S>,
        budget: Budget<'a>,
        tables: Tables,
    ) -> Option<(Search<'a, S>, Vec<RootMove>, i32)> {
        let mut cursor = Line::new(engine, self.heuristic, self.position);
        let mut legal = Vec::new();
        cursor.moves(&mut legal).ok()?;
        let mut search = Search {
            machine: self.machine,
            cursor,
            network: self.network.map(Inference::new),
            tablebase: self.table.map(|probe| probe.table),
            tables,
            is_shared: false,
            budget,
            is_path_dependent: self.machine.core.features.has_repetition_rule(),
            is_verifying: false,
            moves: Vec::new(),
            ranks: Vec::new(),
        };
        let work = search.work();
        search.budget.arm(&mut search.cursor, work);
        let mut root_move = |mv| {
            let ends_turn = search.cursor.play(mv).starts_turn();
            let key = search.cursor.repetition_key();
            search.cursor.undo();
            RootMove { mv, bias: 0, key, ends_turn }
        };
        let moves = legal.into_iter().map(&mut root_move).collect();
        let estimate =
            search.evaluate(self.position.side()).ok().filter(|_| !search.cursor.is_exhausted());
        Some((search, moves, estimate.map_or(0, |it| it.value)))
    }

    /// The moves, best first, if the table holds them all.
    fn solved(&self) -> Vec<(Move, Claim)> {
        self.table.and_then(|probe| probe.ranked(self.position)).unwrap_or_default()
    }

    /// The quickest win or the longest defence, if the table proves it.
    fn decided(&self, solved: &[(Move, Claim)]) -> Option<(Move, Claim)> {
        let best = solved.first().filter(|best| best.1.value.plies.is_some())?;
        let rivals =
            if best.1.value.winner == Some(self.position.side()) { 1 } else { solved.len() };
        solved[..rivals].iter().all(|it| it.1.is_proved()).then_some(*best)
    }

    fn read_table(&self, first: Move, claim: Claim) -> SearchResult {
        let (mut line, mut position) = (vec![first], self.machine.after(self.position, first));
        while claim.value.plies.is_some()
            && line.len() < TABLE_LINE
            && let Some(ranked) = self.table.and_then(|it| it.table.ranked(self.machine, &position))
            && let Some(&(mv, _)) = ranked.first()
        {
            line.push(mv);
            position = self.machine.after(&position, mv);
        }
        let score = Score::of_value(claim.value, self.position.side());
        SearchResult { solved: Some(claim), ..SearchResult::new(line, score) }
    }
}

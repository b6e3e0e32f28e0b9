//! The computer opponent: its moves, its opinion of every move, and what it learns of a game.
//!
//! One opponent serves every game. `search` is alpha-beta, and scores positions by the `network` or
//! by the `heuristic`, which is derived from the rules and needs no learning. `learn` trains the
//! network in self-play, and a game's `knowledge` holds the result. All of them reach the engine
//! through a `cursor`.

mod choice;
pub(crate) mod cursor;
mod heuristic;
mod knowledge;
mod learn;
mod learning;
mod limits;
mod memory;
mod network;
mod past;
mod playout;
mod score;
mod search;
mod session;
mod stored;
#[cfg(test)]
mod tests;
mod work;

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

pub use choice::Choice;
use cursor::Quantity;
pub(crate) use heuristic::Heuristic;
pub(crate) use knowledge::{Knowledge, Model};
pub use learning::Learned;
pub(crate) use limits::Limits;
pub(crate) use memory::Memory;
pub(crate) use past::Past;
use past::RECENT_PLIES;
pub(crate) use playout::{End, Playout};
use rand::RngExt;
use rand_pcg::Pcg64Mcg;
pub use score::Score;
pub(crate) use search::{Query, SearchResult};
pub(crate) use work::Work;

use crate::game::{Game, Match, Move, Strength};
use crate::host::Job;
use crate::machine::{self, Position};
use crate::rules::Side;
use crate::solve::{Probe, Table};

const FIRST_LEARNED_LEVEL: u8 = 4;
/// A lead up to this counts as none.
const EVEN: i32 = heuristic::PIECE / 4;
/// No lead is a reason to refuse a draw after so many plies in which no piece was placed or captured.
const STALLED_PLIES: usize = 60;

/// Chooses moves in any game. At a level, the same seed and the same match give the same move.
///
/// From level 4, and when it is given a time, it first [learns](Game::learn) the game. That takes
/// some seconds, once for each [`Game`], and writes no file.
///
/// ```
/// let mut play = hunt::Game::open("bagh-chal")?.start();
/// play.play("b1")?;
///
/// let reply = hunt::Computer::level(3).seed(7).choose(&play).unwrap();
/// assert_eq!(reply.as_str(), "a1xc1");
/// # Ok::<(), hunt::Error>(())
/// ```
#[derive(Clone)]
pub struct Computer {
    limits: Limits,
    learning: Learning,
    seed: u64,
    table: Option<Table>,
    memory: Memory,
}

/// How much of what has been learned it uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Learning {
    None,
    Standard,
    Longest,
}

impl Computer {
    /// The most that [`threads`](Self::threads) takes.
    pub const MAX_THREADS: usize = 256;

    /// Plays at a level from 1, which a child can beat, to 5. Any other number means the nearest.
    pub fn level(level: u8) -> Self {
        let learning =
            if level < FIRST_LEARNED_LEVEL { Learning::None } else { Learning::Standard };
        Self {
            limits: Limits::level(level),
            learning,
            seed: 0,
            table: None,
            memory: Memory::default(),
        }
    }

    /// Plays at full strength, and thinks for this long about each move. It and its clones build on
    /// what they found for the move before.
    pub fn thinking_for(time: Duration) -> Self {
        Self { limits: Limits::time(time), learning: Learning::Longest, ..Self::level(5) }
    }

    /// Plays at full strength until it is cancelled, has a proof, or meets a limit added later.
    pub fn unlimited() -> Self {
        Self { limits: Limits::NONE, ..Self::level(5) }
    }

    /// Never lets the result that `table` gives slip, and finishes every win. It learns nothing.
    ///
    /// ```
    /// use hunt::{Computer, Job, solve::Solver};
    ///
    /// let mut play = hunt::Game::open("len-choa")?.start();
    /// let computer = Computer::perfect(Solver::new(&play).for_play().solve(&Job::new())?);
    /// while let Some(mv) = computer.choose(&play) {
    ///     play.try_play(&mv)?;
    /// }
    /// assert_eq!(play.move_count(), 13);
    /// # Ok::<(), hunt::Error>(())
    /// ```
    pub fn perfect(table: Table) -> Self {
        Self::at(Strength::Perfect).table(table)
    }

    /// Plays at a strength that a saved game can hold. To be perfect it also needs a
    /// [`table`](Self::table), and searches only among the moves that this cannot tell apart.
    pub fn at(strength: Strength) -> Self {
        match strength {
            Strength::Level(level) => Self::level(level),
            Strength::Milliseconds(time) => Self::thinking_for(Duration::from_millis(time.into())),
            Strength::Perfect => Self::level(5).without_learning().nodes(100_000),
        }
    }

    /// Takes any quiet move of an opening, but gives no piece away.
    pub(crate) fn loose_opening() -> Self {
        Self {
            limits: Limits { error: 45, lapses: 0, nodes: 2_000, ..Limits::level(2) },
            ..Self::level(2)
        }
    }

    /// Goes by the rules alone, whatever its level.
    #[must_use]
    pub fn without_learning(self) -> Self {
        Self { learning: Learning::None, ..self }
    }

    /// Misjudges each move by up to `error` at least, so that its games differ more. A piece is
    /// worth about 100.
    #[must_use]
    pub fn varied(mut self, error: i32) -> Self {
        self.limits.error = self.limits.error.max(error);
        self
    }

    /// Varies its choice among moves that look alike. The default is 0.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Looks no more than this many turns ahead.
    #[must_use]
    pub fn depth(mut self, turns: u32) -> Self {
        self.limits.depth = self.limits.depth.min(turns);
        self
    }

    /// Searches no more than this many positions for a move.
    #[must_use]
    pub fn nodes(mut self, nodes: u64) -> Self {
        self.limits.nodes = self.limits.nodes.min(nodes);
        self
    }

    /// Does no more than this much of the engine's work for a move.
    pub(crate) fn work(mut self, work: Work) -> Self {
        self.limits.work = self.limits.work.min(work);
        self
    }

    /// Thinks no longer than this about a move.
    #[must_use]
    pub fn time(mut self, time: Duration) -> Self {
        self.limits.time = Some(self.limits.time.map_or(time, |earlier| earlier.min(time)));
        self
    }

    /// Searches on so many threads when it is limited by nothing but time. A level, a depth
    /// and a number of positions keep to one thread, so that their games can be repeated.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self {
        self.limits.threads = threads.clamp(1, Self::MAX_THREADS);
        self
    }

    /// Plays perfectly where `table` holds the position, and looks for those that it holds elsewhere.
    /// A table of other rules is not used.
    #[must_use]
    pub fn table(self, table: Table) -> Self {
        Self { table: Some(table), ..self }
    }

    /// The same player, with nothing carried over from earlier moves.
    pub(crate) fn afresh(&self) -> Self {
        Self { memory: Memory::default(), ..self.clone() }
    }

    pub(crate) fn limits(&self) -> Limits {
        self.limits
    }

    /// Whether it uses what is learned of a game.
    pub fn learns(&self) -> bool {
        self.learning != Learning::None
    }

    /// A move for the player whose turn it is, or `None` when the game is over.
    pub fn choose(&self, play: &Match) -> Option<Move> {
        self.search(play, &Job::new()).map(|choice| choice.mv())
    }

    /// As [`choose`](Self::choose), with the move's score and the play that it expects.
    ///
    /// Any learning comes first, reports its progress to `job`, and is no part of the move's time.
    /// Cancelling the job gives the best move so far.
    pub fn search(&self, play: &Match, job: &Job) -> Option<Choice> {
        self.search_reporting(play, job, &mut |_| {})
    }

    /// As [`search`](Self::search), and tells `on_depth` the best move at each depth.
    pub fn search_reporting(
        &self,
        play: &Match,
        job: &Job,
        on_depth: &mut dyn FnMut(&Choice),
    ) -> Option<Choice> {
        let is_timed = self.limits.time.is_some() && !self.limits.is_counted();
        let memory = is_timed.then_some(&self.memory);
        self.best(play.game(), self.query_match(play)?, memory, job, on_depth)
    }

    /// Every legal move with its own score and line, best first. The level's limits apply to the
    /// whole search, and its deliberate errors do not.
    pub fn rank(&self, play: &Match, job: &Job) -> Vec<Choice> {
        let Some(query) = self.query_match(play) else { return Vec::new() };
        let model = self.model(play.game(), Some(job));
        let network = model.as_deref().and_then(Model::in_use);
        let choice = |result| Choice::new(play.game(), play.now(), result);
        Query { network, ..query }.all(job).into_iter().map(choice).collect()
    }

    /// Whether, playing `side`, it would take a draw: it sees no win, and it does not stand better or
    /// has long got nowhere. It judges as level 3 or better, and does not stop to learn the game.
    pub fn accepts_draw(&self, play: &Match, side: Side, job: &Job) -> bool {
        let mut judge = self.clone();
        if judge.limits.nodes < Limits::level(3).nodes {
            judge.limits = Limits::level(3);
        }
        if play.game().learned().is_none() {
            judge = judge.without_learning();
        }
        let Some(score) = judge.search(play, job).map(|it| it.score()) else { return false };
        match if play.side() == side { score } else { -score } {
            Score::Win(_) => false,
            Score::Loss(_) | Score::Draw => true,
            Score::Estimate(lead) => lead <= EVEN || has_stalled(play),
        }
    }

    /// The moves of a position, best first, by the rules alone.
    pub(crate) fn rank_moves(&self, game: &Game, position: &Position) -> Vec<machine::Move> {
        let past = Past::of(game.machine(), [position]);
        let results = self.query(game, position, [].iter(), past).all(&Job::new());
        results.into_iter().map(|result| result.line[0]).collect()
    }

    /// As [`search`](Self::search), in a playout. Its `memory` holds no more than a level can use and
    /// still be repeated.
    fn search_playout(
        &self,
        game: &Game,
        Playout { position, earlier, past, .. }: &Playout<'_>,
        memory: &Memory,
        job: &Job,
    ) -> Option<Choice> {
        let query = self.query(game, position, earlier.iter(), past.clone());
        self.best(game, query, Some(memory), job, &mut |_| {})
    }

    fn query_match<'a>(&'a self, play: &'a Match) -> Option<Query<'a>> {
        let (moves, after) = (play.move_count(), |moves| play.position_after(moves));
        let recent = (moves.saturating_sub(RECENT_PLIES)..moves).map(after).chain([play.now()]);
        let (game, earlier) = (play.game(), (0..moves).map(after));
        let query = || self.query(game, play.now(), earlier, Past::of(game.machine(), recent));
        play.outcome().is_none().then(query)
    }

    fn query<'a>(
        &'a self,
        game: &'a Game,
        position: &'a Position,
        earlier: impl ExactSizeIterator<Item = &'a Position> + Clone,
        past: Past,
    ) -> Query<'a> {
        let probe = self.table.as_ref().and_then(|table| table.base_for(game));
        let probe = probe.map(|table| Probe::new(game.machine(), table));
        Query {
            machine: game.machine(),
            heuristic: game.knowledge().heuristic(game.machine()),
            network: None,
            table: probe.map(|it| earlier.clone().chain([position]).fold(it, Probe::after)),
            conversions: self.table.as_ref().map(|table| table.attachment.get_or_default()),
            position,
            past,
            limits: self.limits,
            seed: self.seed.rotate_left(32) ^ earlier.len() as u64,
        }
    }

    fn best(
        &self,
        game: &Game,
        query: Query<'_>,
        memory: Option<&Memory>,
        job: &Job,
        on_depth: &mut dyn FnMut(&Choice),
    ) -> Option<Choice> {
        let must_learn =
            self.learns() && game.knowledge().standard().is_none() && !query.is_obvious();
        let model = self.model(game, must_learn.then_some(job));
        let query = Query { network: model.as_deref().and_then(Model::in_use), ..query };
        let choice = |result| Choice::new(game, query.position, result);
        let mut search = |kept: &mut _| {
            query.best(kept, job, &mut |result| on_depth(&choice(result.clone()))).map(choice)
        };
        // A solution table's values are not to outlast its use.
        match memory.filter(|_| query.table.is_none()) {
            Some(memory) => memory.lend(game, model.clone(), search),
            None => search(&mut None),
        }
    }

    /// The study that it uses, which it first finishes if it is given a job.
    fn model(&self, game: &Game, job: Option<&Job>) -> Option<Arc<Model>> {
        if let Some(job) = job.filter(|_| self.learns()) {
            game.learn(job);
        }
        match self.learning {
            Learning::None => None,
            Learning::Standard => game.knowledge().standard(),
            Learning::Longest => game.knowledge().best(),
        }
    }
}

impl fmt::Debug for Computer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Computer");
        fields.field("limits", &self.limits).field("seed", &self.seed).finish_non_exhaustive()
    }
}

fn has_stalled(play: &Match) -> bool {
    let (now, moves) = (play.now(), play.move_count());
    let then = moves.checked_sub(STALLED_PLIES).map(|moves| play.position_after(moves));
    then.is_some_and(|then| then.reserves == now.reserves && then.captured == now.captured)
}

/// Draws through 32 bits, so that the width of `usize` cannot matter.
fn below(bound: usize, random: &mut Pcg64Mcg) -> usize {
    random.random_range(0..bound as u32) as usize
}

fn pick<'a, T>(items: &'a [T], random: &mut Pcg64Mcg) -> Option<&'a T> {
    (!items.is_empty()).then(|| &items[below(items.len(), random)])
}

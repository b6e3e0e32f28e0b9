//! Whether a game is fair and worth playing, and which of its versions is the fairest.
//!
//! [`Balance`] proves what the solver can in a few seconds, and has the computer play itself.
//!
//! ```
//! use hunt::balance::{Balance, Version};
//!
//! let versions = Version::sweep(&hunt::Game::open("len-choa")?, &[])?;
//! let report = Balance::new().level(1).games(10).run(&versions, &hunt::Job::new())?;
//! assert_eq!(report.versions[0].proof().unwrap().winner.as_deref(), Some("Leopards"));
//! assert!(report.headline().starts_with("A forced win for Leopards in 13 plies"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Each game draws its randomness from its own number and the seed, and all budgets are counted
//! rather than timed, so the figures are the same on any machine and any number of threads.

pub(crate) mod chart;
pub(crate) mod data;
pub(crate) mod design;
mod forecast;
mod report;
mod runoff;
pub(crate) mod self_play;
pub(crate) mod shared;
pub(crate) mod statistics;
#[cfg(test)]
mod tests;
pub(crate) mod text;
mod usage;
pub(crate) mod wording;

pub use report::{Report, VersionReport};
pub use shared::{Games, Order, SharedRun, Step};

use crate::computer::Computer;
use crate::game::{Error, Game, Match, Setup};
use crate::host::{Cancelled, Job};
use crate::rules::{Rulebook, Side};
use crate::solve::{Solution, Solver, Sweep, Table};
use crate::text::one_line;
use design::Design;
use self_play::Series;
use shared::{Helpers, unshared};
use statistics::Tally;
use usage::Usage;

/// The verdict is tested after each batch of this many games.
const BATCH: u32 = 20;
/// A game of costly moves can spend the budget of work in this many.
const FIRST_BATCH: u32 = 4;
/// Fewer games say too little about the design, however clear the verdict.
const LEAST_GAMES: u32 = 40;
/// Bounds the memory that the games of one batch take.
const LARGEST_BATCH: u32 = 1_000;
/// The highest that needs no learning.
const PREVIEW_LEVEL: u8 = 3;

/// One set of rules to judge, and the position from which its games begin.
#[derive(Clone, Debug)]
pub struct Version {
    label: String,
    start: Match,
}

impl Version {
    /// Its games begin from the match's present position. An empty label reads "main version".
    pub fn new(label: &str, start: &Match) -> Self {
        let label = if label.is_empty() { "main version".to_owned() } else { one_line(label) };
        Self { label, start: start.clone() }
    }

    /// The game under each combination of the sweeps' values. Without sweeps, the game itself.
    pub fn sweep(game: &Game, sweeps: &[Sweep]) -> Result<Vec<Self>, Error> {
        if sweeps.is_empty() {
            return Ok(vec![Self::new(&game.choices().variants.join("+"), &game.start())]);
        }
        let book = Rulebook::from_chain(game.files().to_vec());
        let versions = Self::labelled(sweeps, &Setup(game.choices().clone()))?;
        let compile = |(label, setup): (String, Setup)| {
            Ok(Self::new(&label, &Game::compile(&book, &setup.0)?.start()))
        };
        versions.into_iter().map(compile).collect()
    }

    /// `shared` under each combination, labelled with its variants and the swept values.
    pub fn labelled(sweeps: &[Sweep], shared: &Setup) -> Result<Vec<(String, Setup)>, Error> {
        let mut versions = Sweep::expand(sweeps, shared)?;
        for (label, _) in &mut versions {
            *label = format!("{} {label}", shared.0.variants.join("+")).trim().to_owned();
        }
        Ok(versions)
    }

    /// Its rules.
    pub fn game(&self) -> &Game {
        self.start.game()
    }
}

/// How to judge a game.
#[derive(Clone, Debug)]
pub struct Balance {
    games: u32,
    stops_when_clear: bool,
    levels: Vec<u8>,
    seed: u64,
    opening: u32,
    max_turns: u32,
    proof: bool,
    memory: u64,
    tables: Vec<Table>,
    pub(crate) helpers: Option<Helpers>,
}

impl Default for Balance {
    fn default() -> Self {
        Self {
            games: Self::DEFAULT_BUDGET,
            stops_when_clear: true,
            levels: vec![Self::DEFAULT_LEVEL],
            seed: 0,
            opening: Self::DEFAULT_OPENING,
            max_turns: Self::DEFAULT_MAX_TURNS,
            proof: true,
            memory: Solver::DEFAULT_MEMORY,
            tables: Vec::new(),
            helpers: None,
        }
    }
}

impl Balance {
    /// The most games of a version, unless [`budget`](Self::budget) says otherwise.
    pub const DEFAULT_BUDGET: u32 = 200;
    /// The lowest level that learns the game.
    pub const DEFAULT_LEVEL: u8 = 4;
    pub(crate) const DEFAULT_OPENING: u32 = 4;
    /// The turns after which a game is left unfinished.
    pub const DEFAULT_MAX_TURNS: u32 = 200;

    /// Proves what it can, and plays at level 4 until the verdict is clear, or for 200 games.
    pub fn new() -> Self {
        Self::default()
    }

    /// Plays exactly so many games of each version.
    #[must_use]
    pub fn games(self, games: u32) -> Self {
        Self { games: games.max(1), stops_when_clear: false, ..self }
    }

    /// Plays until the verdict is clear, but no more than so many games of each version.
    #[must_use]
    pub fn budget(self, games: u32) -> Self {
        Self { games: games.max(1), stops_when_clear: true, ..self }
    }

    /// How well both sides play, from 1 to 5, or 0 for random moves.
    #[must_use]
    pub fn level(self, level: u8) -> Self {
        self.levels(&[level])
    }

    /// Plays each version at each of these levels. An empty list changes nothing.
    #[must_use]
    pub fn levels(mut self, levels: &[u8]) -> Self {
        if !levels.is_empty() {
            self.levels = levels.iter().map(|&level| level.min(5)).collect();
        }
        self
    }

    /// The same seed gives the same figures. The default is 0.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Plays so many turns at the start loosely, so that the games differ. The default is 4.
    #[must_use]
    pub fn opening(self, turns: u32) -> Self {
        Self { opening: turns, ..self }
    }

    /// Leaves a game unfinished after so many turns, counting both players'. The default is 200.
    #[must_use]
    pub fn max_turns(self, turns: u32) -> Self {
        Self { max_turns: turns, ..self }
    }

    /// Whether to solve each version that takes only a few seconds. By default it does.
    #[must_use]
    pub fn proof(self, proof: bool) -> Self {
        Self { proof, ..self }
    }

    /// Takes the proof of any version whose start this table holds from there. The games never use it.
    #[must_use]
    pub fn table(mut self, table: Table) -> Self {
        self.tables.push(table);
        self
    }

    /// Lets a proof use at most so many bytes. It never uses more than 1 GiB.
    #[must_use]
    pub fn memory(self, bytes: u64) -> Self {
        Self { memory: bytes, ..self }
    }

    /// Judges each version. From level 4, each is first [learned](Game::learn).
    ///
    /// A cancelled job gives the games so far, and is an error only if there are none.
    pub fn run(&self, versions: &[Version], job: &Job) -> Result<Report, Cancelled> {
        unshared(self.judge(versions, job))
    }

    /// As [`run`](Self::run), with its games handed out to be played by so many helpers.
    pub fn shared(
        &self,
        versions: Vec<Version>,
        job: Job,
        helpers: usize,
    ) -> SharedRun<Result<Report, Cancelled>> {
        SharedRun::new(helpers, |helpers| {
            let settings = Self { helpers: Some(helpers), ..self.clone() };
            async move { settings.judge(&versions, &job).await }
        })
    }

    async fn judge(&self, versions: &[Version], job: &Job) -> Result<Report, Cancelled> {
        let series = |version: usize, sample| Series {
            settings: self,
            start: &versions[version].start,
            label: if versions.len() > 1 { &versions[version].label } else { "" },
            sample,
            job,
        };
        let mut report = Report {
            versions: Vec::new(),
            settings: self.clone(),
            fairest: None,
            is_cancelled: false,
            is_comparison: versions.len() * self.levels.len() != 1,
        };
        for (index, version) in versions.iter().enumerate() {
            let (series, game, mut solution) = (series(index, 0), version.game(), None);
            for mut level in self.levels.iter().copied() {
                let mut usage = Usage::new(game);
                // Learning can take a minute, and whoever stops it should still have some games.
                let must_learn = Computer::level(level).learns() && game.learned().is_none();
                let mut preview = None;
                if must_learn && report.versions.is_empty() {
                    let few = self.clone().budget(self.games.min(BATCH));
                    let mut usage = Usage::new(game);
                    preview = Some((few.play(&series, PREVIEW_LEVEL, &mut usage).await.0, usage));
                }
                let (mut tally, stop) = self.play(&series, level, &mut usage).await;
                if let Some((preview, _)) = preview.take_if(|_| tally.games == 0) {
                    (tally, level) = (preview, PREVIEW_LEVEL);
                    report.settings.levels = vec![level];
                }
                if tally.games == 0 {
                    break;
                }
                let solution = solution.get_or_insert_with(|| self.solve(&version.start, job));
                let design = Design::of(&series, level, &tally, solution.as_ref(), usage, preview);
                let design = design.await.ok();
                report.versions.push(VersionReport {
                    label: match (versions.len(), self.levels.len()) {
                        (_, 1) => version.label.clone(),
                        (1, _) => format!("level {level}"),
                        _ => format!("{} level {level}", version.label),
                    },
                    game: game.clone(),
                    order: order_like(game, versions[0].game()),
                    level,
                    seed: self.seed,
                    design,
                    solution: solution.clone(),
                    tally,
                    stop,
                    is_replayed: false,
                });
            }
        }
        // Levels are no choice of the inventor's, so none is picked among them.
        if let ([level], 2..) = (&self.levels[..], versions.len()) {
            let fairest = report.run_off(job, async |index, row, sample| {
                let usage = &mut Usage::new(&row.game);
                (row.tally, row.stop) = self.play(&series(index, sample), *level, usage).await;
            });
            let fairest = fairest.await;
            report.fairest = fairest.ok().flatten();
        } else if let ([_], [only]) = (&self.levels[..], &report.versions[..]) {
            report.fairest = (only.is_contested() || only.is_proven_draw()).then_some(0);
        }
        report.is_cancelled = job.is_cancelled();
        if report.versions.is_empty() {
            job.check()?;
        }
        Ok(report)
    }

    fn solve(&self, start: &Match, job: &Job) -> Option<Solution> {
        let solver = (self.proof && !job.is_cancelled())
            .then(|| Solver::new(start).memory(self.memory).quick())?;
        let given = self.tables.iter().find_map(|table| table.solution(start));
        given.or_else(|| solver.solve(job).ok()?.solution(start))
    }

    /// Plays the games on which the verdict rests.
    async fn play(&self, series: &Series<'_>, level: u8, usage: &mut Usage) -> (Tally, Stop) {
        let mut tally = Tally::default();
        loop {
            let end = match tally.games {
                played if !self.stops_when_clear => played.saturating_add(LARGEST_BATCH),
                0 => FIRST_BATCH,
                played => (played + 1).next_multiple_of(BATCH),
            };
            let numbers = tally.games..end.min(self.games);
            tally.add(&series.play(numbers, self.games, &|_| [level; 2], Some(usage)).await);
            let stop = match self.stops_when_clear {
                _ if series.job.is_cancelled() => Stop::Cancelled,
                true if tally.games >= LEAST_GAMES && tally.is_clear() => Stop::Clear,
                true if tally.work > self_play::work_budget(level, self.games) => Stop::Work,
                _ if tally.games < self.games => continue,
                true => Stop::Budget,
                false => Stop::Games,
            };
            return (tally, stop);
        }
    }
}

/// Why no more games were played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
enum Stop {
    /// Their number was given.
    Games,
    Clear,
    Budget,
    /// The moves cost so much that the budget's work was done in fewer games.
    Work,
    Cancelled,
}

/// The sides of `game`, in the order in which `model` has players of the same names. A variant may
/// reorder the players, and a column of results must stay with one of them.
fn order_like(game: &Game, model: &Game) -> [Side; 2] {
    let ([first, second], model) = (game.players(), model.players());
    if first == model[1] || second == model[0] { [Side::Second, Side::First] } else { Side::BOTH }
}

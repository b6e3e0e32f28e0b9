//! The smallest change that makes a game fair.
//!
//! A [`Tuner`] finds the knobs in a game's rules, searches their settings by self-play, and confirms
//! what it suggests on fresh games.
//!
//! ```
//! use hunt::tune::Tuner;
//!
//! let game = hunt::Game::open("len-choa")?;
//! let tuning = Tuner::new(&game).level(2).quick().run(&hunt::Job::new())?;
//! for suggestion in &tuning.suggestions {
//!     println!("{}\n{}", suggestion.changes.join(". "), suggestion.text);
//! }
//! # Ok::<(), hunt::Error>(())
//! ```
//!
//! All work is counted, so a seed gives one answer on any machine and any number of threads.

mod arena;
mod change;
mod chart;
mod finder;
mod knob;
mod layout;
mod moves;
mod proposal;
mod report;
mod search;
mod space;
mod target;
#[cfg(test)]
mod tests;
mod text;
mod trial;

pub use knob::{Kind, Knob};
pub use report::{Conclusion, Figures, KnobEffect, SettingEffect, Skill, Suggestion, Tuning};

use crate::balance::shared::unshared;
use crate::balance::statistics::Tally;
use crate::balance::{Balance, SharedRun};
use crate::computer::Computer;
use crate::english::list;
use crate::game::{Error, ErrorKind, Game};
use crate::host::{Cancelled, Job};
use crate::solve::Solver;
use arena::{Arena, Sample};
use search::Search;
use space::{Space, Version};

/// The games at the levels beside the one searched.
const GAMES_BELOW: u32 = 60;
const GAMES_ABOVE: u32 = 30;
/// A level that learns is costly, so it stops after any such batch that shows the game to be unfair.
const COSTLY_BATCH: u32 = 10;
/// A proof is tried if it is expected to take one core no longer than this.
const PROOF_SECONDS: f64 = 3.0;

/// What to change in a game, and what to aim for.
#[derive(Clone, Debug)]
pub struct Tuner {
    game: Game,
    level: u8,
    handicap: Option<(String, u8)>,
    only: Vec<String>,
    kept: Vec<String>,
    seed: u64,
    effort: u32,
    is_quick: bool,
    memory: u64,
}

impl Tuner {
    /// The highest that needs no learning.
    pub const DEFAULT_LEVEL: u8 = 3;

    /// May turn any knob of the game, under its variants and options, to make it fair at level 3.
    pub fn new(game: &Game) -> Self {
        Self {
            game: game.clone(),
            level: Self::DEFAULT_LEVEL,
            handicap: None,
            only: Vec::new(),
            kept: Vec::new(),
            seed: 0,
            effort: 1,
            is_quick: false,
            memory: Solver::DEFAULT_MEMORY,
        }
    }

    /// The level at which the game is to be fair, from 1 to 5. From 4, every version is learned.
    #[must_use]
    pub fn level(self, level: u8) -> Self {
        Self { level: level.clamp(1, 5), ..self }
    }

    /// Has one player play at another level, so that the game is made fair between the two.
    #[must_use]
    pub fn handicap(self, player: &str, level: u8) -> Self {
        Self { handicap: Some((player.to_owned(), level.clamp(1, 5))), ..self }
    }

    /// Turns this knob, or those of this [`Kind`], and no others but those named likewise.
    #[must_use]
    pub fn only(mut self, knob: &str) -> Self {
        self.only.push(knob.trim().to_owned());
        self
    }

    /// Leaves alone this knob, or those of this [`Kind`].
    #[must_use]
    pub fn keep(mut self, knob: &str) -> Self {
        self.kept.push(knob.trim().to_owned());
        self
    }

    /// The same seed gives the same answer. The default is 0.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Plays so many times as many games as usual before it gives up.
    #[must_use]
    pub fn effort(self, times: u32) -> Self {
        Self { effort: times.max(1), ..self }
    }

    /// Confirms at the level searched alone, and tries no proof. Nothing is then learned below level 4.
    #[must_use]
    pub fn quick(self) -> Self {
        Self { is_quick: true, ..self }
    }

    /// Lets a proof use at most so many bytes. It never uses more than 1 GiB.
    #[must_use]
    pub fn memory(self, bytes: u64) -> Self {
        Self { memory: bytes, ..self }
    }

    /// The knobs that it would turn.
    pub fn knobs(&self) -> Result<Vec<Knob>, Error> {
        Ok(self.space()?.knobs)
    }

    /// Searches, and confirms what it finds. A cancelled job gives the best so far.
    pub fn run(&self, job: &Job) -> Result<Tuning, Error> {
        unshared(self.tune(Balance::new(), job))
    }

    /// As [`run`](Self::run), with its games handed out to be played by so many helpers.
    pub fn shared(&self, job: Job, helpers: usize) -> SharedRun<Result<Tuning, Error>> {
        let (tuner, mut settings) = (self.clone(), Balance::new());
        SharedRun::new(helpers, |helpers| {
            settings.helpers = Some(helpers);
            async move { tuner.tune(settings, &job).await }
        })
    }

    async fn tune(&self, settings: Balance, job: &Job) -> Result<Tuning, Error> {
        let (levels, space) = (self.levels()?, self.space()?);
        let arena = Arena { game: &self.game, settings: settings.seed(self.seed) };
        let mut search = Search::new(&space, &arena, levels, self.effort);
        // Whatever a cancelled job has not measured is left out.
        let _ = search.run(job).await;
        let nearest = if search.found.is_empty() { search.last_resort(job).await } else { None };
        let conclusion = match search.found[..] {
            [0] => Conclusion::AlreadyFair,
            [] if search.is_too_costly() => Conclusion::TooCostly,
            [] => Conclusion::NothingFound,
            _ => Conclusion::Tuned,
        };
        let mut suggestions = Vec::new();
        for trial in search.found.iter().map(|&index| &search.trials[index]) {
            if let (Some(mut suggestion), Some(version)) =
                (Suggestion::new(&search, trial), &trial.version)
            {
                let _ = self.look_further(&arena, version, levels, &mut suggestion, job).await;
                suggestions.push(suggestion);
            }
        }
        let nearest = nearest.and_then(|index| Suggestion::new(&search, &search.trials[index]));
        Ok(Tuning::new(&search, conclusion, suggestions, nearest, self.seed, job.is_cancelled()))
    }

    /// Adds a proof where that is quick, and the games at the levels on either side.
    async fn look_further(
        &self,
        arena: &Arena<'_>,
        version: &Version,
        levels: [u8; 2],
        suggestion: &mut Suggestion,
        job: &Job,
    ) -> Result<(), Cancelled> {
        if self.is_quick {
            return Ok(());
        }
        job.check()?;
        let start = version.game.start();
        let solver = Solver::new(&start).memory(self.memory).quick();
        let estimate = solver.estimate(job);
        let seconds = estimate.seconds.map(|seconds| seconds * job.thread_count() as f64);
        if estimate.fits && seconds.is_some_and(|seconds| seconds <= PROOF_SECONDS) {
            let solution = solver.solve(job).ok().and_then(|table| table.solution(&start));
            suggestion.proof = solution.filter(|it| it.proven).map(|it| it.verdict);
        }
        for (step, games) in [(-1, GAMES_BELOW), (1, GAMES_ABOVE)] {
            let levels = levels.map(|level| level.saturating_add_signed(step));
            if levels.iter().all(|level| (1..=5).contains(level)) {
                let learns = levels.iter().any(|&level| Computer::level(level).learns());
                let mut tally = Tally::default();
                while tally.games < games && !(learns && tally.is_unfair()) {
                    let numbers =
                        tally.games..if learns { tally.games + COSTLY_BATCH } else { games };
                    tally.add(
                        &arena.play(version, levels, Sample::Confirmation, numbers, job).await?,
                    );
                }
                suggestion.other_levels.push(Figures::new(&self.game, levels, &tally));
            }
        }
        Ok(())
    }

    fn levels(&self) -> Result<[u8; 2], Error> {
        let mut levels = [self.level; 2];
        if let Some((player, level)) = &self.handicap {
            levels[self.game.side(player)?.index()] = *level;
        }
        Ok(levels)
    }

    fn space(&self) -> Result<Space, Error> {
        let faulty = || {
            Error::new(
                ErrorKind::Rules,
                "the file's main version has mistakes, so no variant can be written for it",
            )
        };
        let mut space = Space::new(&self.game).ok_or_else(faulty)?;
        let is = |name: &String, word: &str| name.to_lowercase() == word.to_lowercase();
        let names = || space.knobs.iter().map(Knob::name);
        let is_known = |name| names().chain(Kind::ALL.map(Kind::word)).any(|word| is(name, word));
        if let Some(name) = self.only.iter().chain(&self.kept).find(|name| !is_known(name)) {
            let message = format!(
                "this game has no knob `{}`; it has {}",
                name.escape_debug(),
                list(names(), "and")
            );
            return Err(Error::new(ErrorKind::UnknownName, message));
        }
        let is_among = |knob: &Knob, names: &[String]| {
            names.iter().any(|it| is(it, knob.name()) || is(it, knob.kind.word()))
        };
        space.knobs.retain(|it| {
            (self.only.is_empty() || is_among(it, &self.only)) && !is_among(it, &self.kept)
        });
        Ok(space)
    }
}

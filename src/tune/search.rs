//! Spends games where they are likeliest to end in a small, fair change.
//!
//! Each step either gives a new version its first few games, or gives more to one that may be fair:
//! whichever has more promise for the size of its changes. So a hopeless version costs one batch.

use std::ops::RangeInclusive;

use super::arena::{Arena, Sample};
use super::knob::Kind;
use super::proposal::{Proposal, proposals};
use super::space::{Settings, Space, Version};
use super::target;
use super::trial::{Confirmation, Trial};
use crate::balance::self_play::Played;
use crate::balance::statistics::Tally;
use crate::computer::{Computer, Limits, Work};
use crate::host::{Activity, Cancelled, Job};
use crate::sort::Order;

const FIRST_BATCH: u32 = 8;
/// The games that the unchanged rules get before any knob is turned.
const FIRST_GAMES: u32 = 32;
const LARGEST_BATCH: u32 = 32;
/// A finalist plays batches of fresh games until it is this likely to be fair, or too unlikely.
const CONFIRMING_BATCH: u32 = 100;
const CONFIRMED: f64 = 0.85;
const CONFIRMING_GAMES: RangeInclusive<u32> = 200..=600;
const SKILL_GAMES: u32 = 40;
const MOST_CHANGES: usize = 3;
const MOST_SUGGESTIONS: usize = 3;
const LEAST_CHANCE: f64 = 0.04;
/// A version just beyond a near miss is so many times likelier to be fair than its own games say.
const FAVOUR: f64 = 4.0;

// Effort is counted in searches that use all the level's nodes.
/// The search ends at this once it has a suggestion with no limit of turns.
const BUDGET: u64 = 18_000;
const BUDGET_WITH_LIMITS_ONLY: u64 = 48_000;
const BUDGET_WITH_NOTHING: u64 = 96_000;
/// However late a limit of turns is found, so much is left in which to find another idea.
const BUDGET_AFTER_LIMIT: u64 = 28_000;
/// What it takes to choose and compile a version.
const VERSION_COST: u64 = 50;
/// A game is charged within this range, so that a large board still gets enough games.
const GAME_COST: RangeInclusive<u64> = 2..=24;
/// But it is never charged less than one part in so many of its work.
const MOST_DISCOUNT: u64 = 12;

pub(super) struct Search<'a> {
    pub(super) space: &'a Space,
    arena: &'a Arena<'a>,
    pub(super) levels: [u8; 2],
    effort: u32,
    /// The unchanged game comes first.
    pub(super) trials: Vec<Trial>,
    /// The trials that held, the smallest change first.
    pub(super) found: Vec<usize>,
    spent: u64,
    /// What was spent when the first one held.
    first_found_at: Option<u64>,
}

enum Step {
    Try(Settings),
    PlayOn(usize),
}

impl<'a> Search<'a> {
    pub(super) fn new(space: &'a Space, arena: &'a Arena, levels: [u8; 2], effort: u32) -> Self {
        let trials = vec![Trial::new(space.origin(), Some(Version::unchanged(&space.game)))];
        Self {
            space,
            arena,
            levels,
            effort,
            trials,
            found: Vec::new(),
            spent: 0,
            first_found_at: None,
        }
    }

    /// Whether most games of the unchanged rules could not be played out.
    pub(super) fn is_too_costly(&self) -> bool {
        2 * self.trials[0].tally.too_costly > self.trials[0].tally.games
    }

    pub(super) async fn run(&mut self, job: &Job) -> Result<(), Cancelled> {
        while self.trials[0].tally.games < FIRST_GAMES {
            self.report(job);
            self.play_on(0, job).await?;
            if self.is_too_costly() {
                return Ok(());
            }
        }
        while self.spent < self.budget() && self.found.len() < MOST_SUGGESTIONS && self.found != [0]
        {
            self.report(job);
            match self.next_step() {
                Some(Step::Try(settings)) => {
                    let version = self.space.version(&settings);
                    self.spent += VERSION_COST;
                    self.trials.push(Trial::new(settings, version));
                    self.play_on(self.trials.len() - 1, job).await?;
                }
                Some(Step::PlayOn(index)) => self.play_on(index, job).await?,
                None => break,
            }
        }
        Ok(())
    }

    fn report(&self, job: &Job) {
        let stage = Activity::Tuning { tried: self.trials.len(), found: self.found.len() };
        job.report(stage, self.spent.min(self.budget()), self.budget());
    }

    fn budget(&self) -> u64 {
        let is_limit =
            |&index: &usize| self.space.kind(&self.trials[index].settings) == Some(Kind::TurnLimit);
        let effort = u64::from(self.effort);
        match self.first_found_at {
            None => effort * BUDGET_WITH_NOTHING,
            Some(spent) if self.found.iter().all(is_limit) => {
                (effort * BUDGET_WITH_LIMITS_ONLY).max(spent + effort * BUDGET_AFTER_LIMIT)
            }
            Some(_) => effort * BUDGET,
        }
    }

    fn next_step(&self) -> Option<Step> {
        // With a quarter of the budget gone and nothing to show, a large change is better than none.
        let minds_size = !self.found.is_empty() || 4 * self.spent < self.budget();
        let worth = |settings: &Settings, promise: f64| {
            let size = self.space.size(settings).max(1.0);
            promise / if minds_size { size * size } else { size.sqrt() }
        };
        let (proposals, favoured) = proposals(self.space, &self.trials);
        let mut best = (0.0, None);
        for (index, trial) in self.trials.iter().enumerate() {
            let favour = if favoured.contains(&trial.settings) { FAVOUR } else { 1.0 };
            let promise = (trial.promise() * favour).min(1.0);
            let worth = worth(&trial.settings, promise);
            if promise > LEAST_CHANCE && worth > best.0 && !self.adds_nothing(&trial.settings) {
                best = (worth, Some(Step::PlayOn(index)));
            }
        }
        for Proposal { settings, promise } in proposals {
            let (worth, changes) =
                (worth(&settings, promise), self.space.changed(&settings).count());
            // Single changes are followed up in any case, to show what each knob does.
            let is_wanted =
                || changes == 1 || changes <= MOST_CHANGES && !self.adds_nothing(&settings);
            if worth > best.0 && is_wanted() {
                best = (worth, Some(Step::Try(settings)));
            }
        }
        best.1
    }

    fn adds_nothing(&self, settings: &Settings) -> bool {
        self.found.iter().any(|&index| self.makes_needless(&self.trials[index].settings, settings))
    }

    /// Whether `other` has as many changes as `fair`, and is of its kind or turns all its knobs.
    fn makes_needless(&self, fair: &Settings, other: &Settings) -> bool {
        let names = |settings| self.space.changed(settings).map(|(knob, _)| knob.name());
        names(fair).count() <= names(other).count()
            && (self.space.kind(fair) == self.space.kind(other)
                || names(fair).all(|name| names(other).any(|it| it == name)))
    }

    async fn play_on(&mut self, index: usize, job: &Job) -> Result<(), Cancelled> {
        let Trial { version: Some(version), tally, .. } = &self.trials[index] else {
            return Ok(());
        };
        let numbers = tally.games..tally.games + tally.games.clamp(FIRST_BATCH, LARGEST_BATCH);
        let learns = Computer::level(self.level()).learns();
        let learning = if learns { version.game.learning_left() } else { Work::default() };
        let games =
            self.arena.play(version, self.levels, Sample::Search, numbers, &job.quiet()).await?;
        self.spent += self.searches(learning) + self.cost(&games);
        self.trials[index].add(&games);
        self.mark_redundant(index);
        if self.trials[index].is_finalist() {
            self.confirm(index, Sample::Confirmation, job).await?;
        }
        Ok(())
    }

    /// Compares a trial that has new games with every other.
    fn mark_redundant(&mut self, index: usize) {
        self.trials[index].is_redundant = false;
        for other in 0..self.trials.len() {
            if self.trials[index].plays_like(&self.trials[other]) {
                let [own, its] =
                    [index, other].map(|it| self.space.size(&self.trials[it].settings));
                self.trials[index].is_redundant |= own > its;
                self.trials[other].is_redundant |= its > own;
            }
        }
    }

    fn searches(&self, work: Work) -> u64 {
        work.0 / (Work::NODE * Limits::level(self.level()).nodes).0
    }

    fn cost(&self, games: &[Played]) -> u64 {
        let charge =
            |full: u64| full.clamp(*GAME_COST.start(), *GAME_COST.end()).max(full / MOST_DISCOUNT);
        games.iter().map(|game| charge(self.searches(game.work))).sum()
    }

    fn level(&self) -> u8 {
        self.levels[0].max(self.levels[1])
    }

    /// Plays fresh games, and makes it a suggestion if they bear it out.
    async fn confirm(&mut self, index: usize, sample: Sample, job: &Job) -> Result<(), Cancelled> {
        self.trials[index].version.take_if(|it| index > 0 && !self.space.passes_check(it));
        let Some(version) = &self.trials[index].version else { return Ok(()) };
        let (mut tally, mut all) = (Tally::default(), self.trials[index].tally.clone());
        while !is_settled(&tally) {
            let numbers = tally.games..tally.games + CONFIRMING_BATCH;
            let games =
                self.arena.play(version, self.levels, sample, numbers, &job.quiet()).await?;
            self.spent += self.cost(&games);
            tally.add(&games);
            all.add(&games);
            self.report(job);
        }
        let levels = [self.level(), weaker_level(self.level())];
        let skill = self.arena.skill(version, levels, SKILL_GAMES, &job.quiet()).await?;
        let confirmation = Confirmation { tally, skill };
        if confirmation.holds() {
            let (mut found, settings) = (self.found.clone(), &self.trials[index].settings);
            found.retain(|&other| !self.makes_needless(settings, &self.trials[other].settings));
            found.push(index);
            found.order_by_key(|&index| {
                (1e6 * self.space.size(&self.trials[index].settings)) as u64
            });
            self.found = found;
            self.first_found_at.get_or_insert(self.spent);
        }
        (self.trials[index].tally, self.trials[index].confirmation) = (all, Some(confirmation));
        Ok(())
    }

    /// Gives the nearest version fresh games. Returns it, unless it holds or is the unchanged game.
    pub(super) async fn last_resort(&mut self, job: &Job) -> Option<usize> {
        if self.is_too_costly() {
            return None;
        }
        loop {
            let index = self.nearest();
            self.trials[index].confirmation = None;
            let _ = self.confirm(index, Sample::LastResort, job).await;
            // It is dropped if `hunt check` warns of it.
            if self.trials[index].version.is_some() {
                return (index > 0 && self.found.is_empty()).then_some(index);
            }
        }
    }

    /// The trial that comes nearest to the target. A small sample counts against one.
    fn nearest(&self) -> usize {
        let distance = |trial: &Trial| {
            let tally = &trial.tally;
            let doubt = 1.5 / f64::from(tally.games).sqrt();
            target::distance(tally) + doubt + 0.02 * self.space.size(&trial.settings)
        };
        let played = self.trials.iter().enumerate().filter(|(_, it)| it.version.is_some());
        played.min_by(|a, b| distance(a.1).total_cmp(&distance(b.1))).map_or(0, |(index, _)| index)
    }
}

fn is_settled(fresh: &Tally) -> bool {
    let chance = target::chance(fresh);
    // The fewer games are left, the less can a poor start be made up.
    let refuted = 0.1 + 0.5 * f64::from(fresh.games) / f64::from(*CONFIRMING_GAMES.end());
    fresh.games >= *CONFIRMING_GAMES.end()
        || fresh.games >= *CONFIRMING_GAMES.start() && chance >= CONFIRMED
        || fresh.games > 0 && chance <= refuted
}

/// The level that `level` must beat for skill to pay.
pub(super) fn weaker_level(level: u8) -> u8 {
    if level <= 2 { level - 1 } else { level - 2 }
}

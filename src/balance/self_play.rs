//! Seeded games of the computer against itself.

use std::ops::Range;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::Balance;
use super::usage::Usage;
use crate::computer::{Computer, End, Limits, Playout, Work};
use crate::game::Match;
use crate::host::{Activity, Job};
use crate::machine::GameResult;
use crate::rules::Side;

/// Enough to take any quiet move in the opening, and too little to give a piece away.
const OPENING_ERROR: i32 = 45;
/// A player leads who can expect to score this much.
const LEAD: f32 = 0.6;
/// So many games of a series note which rules they use, which is slower than playing them.
const OBSERVED_GAMES: u32 = 200;

/// The work that a turn may take on average: twenty times the usual, or more.
fn work_per_turn(level: u8) -> Work {
    (Work::NODE * 20 * Limits::level(level).nodes).max(Work::SECOND / 10)
}

/// The work that a budget of so many games allows: as much as long games of usual moves take.
pub(super) fn work_budget(level: u8, games: u32) -> Work {
    work_per_turn(level) * 10 * u64::from(games)
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Played {
    /// `None` if the game was cut short.
    pub(crate) result: Option<GameResult>,
    /// Whether it was cut short because its moves cost too much.
    pub(crate) is_too_costly: bool,
    /// The turns finished, counting both players'.
    pub(crate) turns: u32,
    pub(crate) lead_changes: u32,
    pub(crate) work: Work,
}

/// A game that is to be played.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Fixture {
    number: u32,
    /// By side.
    levels: [u8; 2],
    /// Whether it notes which rules it uses.
    is_observed: bool,
}

impl Fixture {
    pub(super) fn learns(&self) -> bool {
        Computer::level(self.levels[0].max(self.levels[1])).learns()
    }
}

/// The games of one version.
pub(crate) struct Series<'a> {
    pub(crate) settings: &'a Balance,
    pub(crate) start: &'a Match,
    /// For reports of progress; may be empty.
    pub(crate) label: &'a str,
    /// Samples with different numbers have no game in common.
    pub(crate) sample: u32,
    pub(crate) job: &'a Job,
}

impl Series<'_> {
    /// Plays the games with these numbers, out of `total`. `levels` gives each side's level in each.
    /// Once the job is cancelled, it gives only the games that were finished.
    pub(crate) async fn play(
        &self,
        numbers: Range<u32>,
        total: u32,
        levels: &dyn Fn(u32) -> [u8; 2],
        usage: Option<&mut Usage>,
    ) -> Vec<Played> {
        let is_observed = |number| usage.is_some() && number < OBSERVED_GAMES;
        let fixture =
            |number| Fixture { number, levels: levels(number), is_observed: is_observed(number) };
        let fixtures: Vec<_> = numbers.clone().map(fixture).collect();
        if fixtures.iter().any(Fixture::learns) {
            self.start.game().learn(self.job);
        }
        let stage = Activity::Playing { version: self.label, levels: levels(numbers.start) };
        let (done, total) = (AtomicU32::new(numbers.start), total.into());
        self.job.report(stage, numbers.start.into(), total);
        let on_game = || self.job.report(stage, u64::from(done.fetch_add(1, Relaxed)) + 1, total);
        let games = match &self.settings.helpers {
            Some(helpers) => helpers.play(self, &fixtures, &on_game).await,
            None => self.play_here(&fixtures, &on_game),
        };
        if let Some(usage) = usage {
            games.iter().filter_map(|game| game.1.as_ref()).for_each(|seen| usage.add(seen));
        }
        games.into_iter().map(|game| game.0).collect()
    }

    /// On the job's threads.
    pub(super) fn play_here(
        &self,
        fixtures: &[Fixture],
        on_game: &(dyn Fn() + Sync),
    ) -> Vec<(Played, Option<Usage>)> {
        let play = |&Fixture { number, levels, is_observed }: &Fixture| {
            self.job.check().ok()?;
            let mut seen = is_observed.then(|| Usage::new(self.start.game()));
            let played = self.play_one(number, levels, seen.as_mut());
            on_game();
            self.job.check().ok().map(|()| (played, seen))
        };
        self.job.install(|| fixtures.par_iter().with_max_len(1).filter_map(play).collect())
    }

    fn play_one(&self, number: u32, levels: [u8; 2], mut usage: Option<&mut Usage>) -> Played {
        let Balance { seed, opening, max_turns, .. } = *self.settings;
        let (game, job) = (self.start.game(), self.job.quiet());
        let (machine, level) = (game.machine(), levels[0].max(levels[1]));
        let mut random = Pcg64::seed_from_u64(seed);
        let number = u128::from(self.sample) << 32 | u128::from(number);
        random.advance(number.wrapping_mul(0x9e37_79b9_7f4a_7c15_f39c_c061));
        let seeds = Side::BOTH.map(|_| random.next_u64());
        let most_work = work_per_turn(level) * u64::from(max_turns.max(Balance::DEFAULT_MAX_TURNS));
        let mut playout = Playout::new(machine, self.start.now().clone())
            .metered(Limits::level(level).work, most_work)
            .cut_at(max_turns);
        let (mut lead_changes, mut leader) = (0, None);
        let end = playout.run(|playout, moves| {
            job.check().ok()?;
            let (side, is_opening) = (playout.position.side(), playout.turns < opening);
            let choice = player(levels[side.index()], is_opening).and_then(|computer| {
                playout.search(game, &computer.seed(seeds[side.index()]), &job)
            });
            if let Some(expectation) = choice.as_ref().map(|it| it.score().expectation())
                && !is_opening
                && expectation.max(1.0 - expectation) >= LEAD
            {
                let ahead = if expectation > 0.5 { side } else { side.other() };
                lead_changes += u32::from(leader.replace(ahead) == Some(ahead.other()));
            }
            let mv =
                choice.map(|it| it.raw_line()[0]).or_else(|| moves.choose(&mut random).copied())?;
            if let Some(usage) = &mut usage {
                usage.note_position(machine, &playout.position, None);
                usage.note_move(machine, &playout.position, mv);
            }
            Some(mv)
        });
        let (result, is_too_costly) = (end.result(), end == End::TooCostly);
        if let Some(usage) = usage.filter(|_| !is_too_costly) {
            usage.note_position(machine, &playout.position, result);
        }
        let work = if is_too_costly { playout.work.max(most_work / 10) } else { playout.work };
        Played { result, is_too_costly, turns: playout.turns, lead_changes, work }
    }
}

/// `None` moves at random. The higher levels vary an opening by their own judgement, since a weaker
/// player's first moves could throw the game away.
fn player(level: u8, is_opening: bool) -> Option<Computer> {
    match level {
        0 => None,
        1 | 2 if is_opening => Some(Computer::loose_opening()),
        _ if is_opening => Some(Computer::level(level).varied(OPENING_ERROR)),
        _ => Some(Computer::level(level)),
    }
}

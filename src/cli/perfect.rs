//! The table by which the computer plays at `--level perfect`: given, kept, or solved when needed.

use std::sync::{Arc, Mutex, PoisonError};

use hunt::solve::{SolveErrorKind, Solver, Table};
use hunt::words::one_line;
use hunt::{Error, Job, Match};

use super::cache::tables::{self, Tell};
use super::output::{self, note};

/// Clones share the table, so one that is solved on another thread serves them all.
#[derive(Clone)]
pub(super) struct Perfect {
    given: Option<Table>,
    in_use: Arc<Mutex<Option<Table>>>,
}

impl Perfect {
    pub(super) fn new(given: Option<Table>) -> Self {
        Self { given, in_use: Arc::default() }
    }

    pub(super) fn in_use(&self) -> Option<Table> {
        self.in_use.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    fn at_hand(&self, play: &Match, tell: Tell) -> Option<Table> {
        self.given.clone().filter(|it| it.holds(play)).or_else(|| tables::holding(play, tell))
    }

    /// What a solve would cost, if the position needs one. A game out of reach is refused.
    pub(super) fn cost(&self, play: &Match) -> Result<Option<String>, Error> {
        let is_known = |table: Table| table.holds(play);
        if play.outcome().is_some() || self.in_use().is_some_and(is_known) {
            return Ok(None);
        }
        let must_solve = self.at_hand(play, &|_| {}).is_none();
        match must_solve.then(|| notice(play, &Job::new())).flatten() {
            Some(notice) => Ok(Some(notice)),
            None => self.table(play, &Job::new(), &|_| {}).map(|_| None),
        }
    }

    /// A table that holds the present position.
    pub(super) fn table(&self, play: &Match, job: &Job, tell: Tell) -> Result<Table, Error> {
        if let Some(table) = self.in_use().filter(|table| table.holds(play)) {
            return Ok(table);
        }
        let table = match self.at_hand(play, tell) {
            Some(table) => table,
            None => match self.given.as_ref().and_then(Table::damage) {
                Some(damage) => return Err(damage.into()),
                None => solve(play, job, tell)?,
            },
        };
        table.require_perfect(play)?;
        *self.in_use.lock().unwrap_or_else(PoisonError::into_inner) = Some(table.clone());
        Ok(table)
    }

    /// The same, under a progress bar.
    pub(super) fn wait_for(&self, play: &Match) -> Result<Table, Error> {
        let (bar, job) = output::progress_job();
        let table = self.table(play, &job, &|text| bar.suspend(|| note!("{}", one_line(text))));
        bar.finish_and_clear();
        table
    }
}

/// What a solve will cost, if one fits.
fn notice(play: &Match, job: &Job) -> Option<String> {
    let estimate = Solver::new(play).for_play().estimate(job);
    estimate.fits.then(|| format!("For perfect play the game is first solved. {estimate}"))
}

fn solve(play: &Match, job: &Job, tell: Tell) -> Result<Table, Error> {
    notice(play, job).inspect(|notice| tell(notice));
    let solver = Solver::new(play).for_play();
    tables::solve(play.game(), &play.position(), &solver, job, tell).map_err(|error| {
        let advice = match error.kind() {
            SolveErrorKind::TooLarge => {
                "; level 5 is the strongest, and `hunt solve` says what would fit"
            }
            _ => "",
        };
        let error = Error::from(error);
        Error::new(error.kind(), format!("{error}{advice}"))
    })
}

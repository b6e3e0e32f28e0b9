//! Runs whose games are played elsewhere, for a caller with no threads, as in a browser.
//!
//! A run is an `async` function only so that it can stop for its games and go on. Nothing ever wakes
//! it: its caller polls it again once the games are there.

use std::pin::{Pin, pin};
use std::sync::{Arc, Mutex, PoisonError};
use std::task::{Context, Poll, Waker};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};

use super::Balance;
use super::self_play::{Fixture, Played, Series};
use super::usage::Usage;
use crate::game::{Error, Record, Seat, Strength};
use crate::host::Job;

/// A helper is given so many games at once at most, so that none waits long for another.
const GAMES_AN_ORDER: usize = 4;
/// Progress is reported, and the job can be cancelled, after so many orders for each helper.
const ORDERS_A_STEP: usize = 4;

/// A run of [`Balance::shared`] or [`Tuner::shared`](crate::tune::Tuner::shared). Its result is
/// that of `run`, however the games are shared out.
///
/// ```
/// use hunt::balance::{Balance, Step, Version};
///
/// let (job, game) = (hunt::Job::new(), hunt::Game::open("len-choa")?);
/// let balance = Balance::new().level(1).games(10).proof(false);
/// let mut run = balance.shared(Version::sweep(&game, &[])?, job.clone(), 2);
/// let mut games = Vec::new();
/// let report = loop {
///     match run.step(games) {
///         Step::Play(orders) => games = orders.iter().map(|it| it.play(&job)).collect::<Result<_, _>>()?,
///         Step::Done(report) => break report?,
///     }
/// };
/// assert_eq!(report.to_string(), balance.run(&Version::sweep(&game, &[])?, &job)?.to_string());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct SharedRun<T> {
    run: Pin<Box<dyn Future<Output = T>>>,
    helpers: Helpers,
}

/// What a [`SharedRun`] has come to.
#[derive(Debug)]
pub enum Step<T> {
    /// It needs these played.
    Play(Vec<Order>),
    /// It is over, and takes no further step.
    Done(T),
}

/// Some games to play. It holds all that they need, and can be sent to a helper of the same release.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Order {
    /// As a saved game.
    start: String,
    /// In Base64.
    learned: Option<String>,
    seed: u64,
    opening: u32,
    max_turns: u32,
    sample: u32,
    fixtures: Vec<Fixture>,
}

/// What came of an [`Order`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Games(Vec<(Played, Option<Usage>)>);

/// Where a run leaves its orders, and finds their games.
#[derive(Clone, Debug)]
pub(crate) struct Helpers {
    count: usize,
    post: Arc<Mutex<(Vec<Order>, Vec<Games>)>>,
}

impl<T> SharedRun<T> {
    /// `run` is given what its settings must hold.
    pub(crate) fn new<F: Future<Output = T> + 'static>(
        helpers: usize,
        run: impl FnOnce(Helpers) -> F,
    ) -> Self {
        let helpers = Helpers { count: helpers.max(1), post: Arc::default() };
        Self { run: Box::pin(run(helpers.clone())), helpers }
    }

    /// Goes on, given the games of the latest orders, in their order: none at first, and none need be
    /// given once the job is cancelled.
    pub fn step(&mut self, games: Vec<Games>) -> Step<T> {
        self.helpers.swap(Vec::new(), games);
        match self.run.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(result) => Step::Done(result),
            Poll::Pending => Step::Play(self.helpers.swap(Vec::new(), Vec::new()).0),
        }
    }
}

/// The result of a run that has no helpers, and so never stops for them.
pub(crate) fn unshared<T>(run: impl Future<Output = T>) -> T {
    match pin!(run).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => result,
        Poll::Pending => unreachable!("only helpers make a run wait"),
    }
}

impl Order {
    /// Plays its games.
    pub fn play(&self, job: &Job) -> Result<Games, Error> {
        let record = Record::from_text("order", &self.start)?;
        match self.learned.as_ref().and_then(|text| BASE64_STANDARD.decode(text).ok()) {
            Some(bytes) => record.play().game().import_learning(&bytes)?,
            None => record.play().game().skip_learning(),
        }
        let Self { seed, opening, max_turns, sample, .. } = *self;
        let settings = &Balance { seed, opening, max_turns, ..Balance::new() };
        let series = Series { settings, start: record.play(), label: "", sample, job };
        Ok(Games(series.play_here(&self.fixtures, &|| {})))
    }
}

impl Helpers {
    fn swap(&self, orders: Vec<Order>, games: Vec<Games>) -> (Vec<Order>, Vec<Games>) {
        let mut post = self.post.lock().unwrap_or_else(PoisonError::into_inner);
        std::mem::replace(&mut post, (orders, games))
    }

    /// As `Series::play_here`.
    pub(super) async fn play(
        &self,
        series: &Series<'_>,
        fixtures: &[Fixture],
        on_game: &dyn Fn(),
    ) -> Vec<(Played, Option<Usage>)> {
        let Balance { seed, opening, max_turns, .. } = *series.settings;
        let start = Record::new(series.start.clone(), [Seat::Computer; 2], Strength::default());
        let learns = fixtures.iter().any(Fixture::learns);
        let learned = learns.then(|| series.start.game().export_learning()).flatten();
        let learned = learned.map(|it| BASE64_STANDARD.encode(it));
        let (start, sample) = (start.to_string(), series.sample);
        let model =
            Order { start, learned, seed, opening, max_turns, sample, fixtures: Vec::new() };
        let each = fixtures.len().div_ceil(2 * self.count).clamp(1, GAMES_AN_ORDER);
        let mut played = Vec::new();
        for step in fixtures.chunks(each * ORDERS_A_STEP * self.count) {
            if series.job.is_cancelled() {
                break;
            }
            let order =
                |fixtures: &[Fixture]| Order { fixtures: fixtures.to_vec(), ..model.clone() };
            self.swap(step.chunks(each).map(order).collect(), Vec::new());
            let mut has_waited = false;
            std::future::poll_fn(|_| match std::mem::replace(&mut has_waited, true) {
                true => Poll::Ready(()),
                false => Poll::Pending,
            })
            .await;
            let games = self.swap(Vec::new(), Vec::new()).1.into_iter().flat_map(|it| it.0);
            played.extend(games.inspect(|_| on_game()));
        }
        played
    }
}

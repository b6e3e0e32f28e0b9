//! Runs that hand their games out to other workers, and are kept between requests meanwhile.

use hunt::Job;
use hunt::balance::{Order, SharedRun, Step};
use serde::Serialize;
use ts_rs::TS;

use crate::api::{Refusal, Result};
use crate::job::job;

/// What a run has come to. An order and its games are JSON that only the library reads.
#[derive(Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Stepped {
    Orders(Vec<String>),
    Report(crate::study::Report),
    Tuned(crate::tune::Tuned),
}

type Advance = dyn FnMut(Vec<hunt::balance::Games>) -> Result<Stepped>;

pub struct Run {
    job: Job,
    advance: Box<Advance>,
}

impl Run {
    /// `begin` is given the job, and `finish` what the run gives.
    pub fn new<T: 'static>(
        begin: impl FnOnce(Job) -> SharedRun<T>,
        finish: fn(T) -> Result<Stepped>,
    ) -> Self {
        let job = job();
        let mut run = begin(job.clone());
        let advance = move |games| match run.step(games) {
            Step::Play(orders) => {
                let orders = orders.iter().map(serde_json::to_string);
                Ok(Stepped::Orders(orders.collect::<serde_json::Result<_>>()?))
            }
            Step::Done(result) => finish(result),
        };
        Self { job, advance: Box::new(advance) }
    }
}

/// Gives the run its games, or with none has it finish with what it has so far.
pub fn step(slot: &mut Option<Run>, games: Option<&[String]>) -> Result<Stepped> {
    let mut run = slot.take().ok_or_else(|| Refusal::new("no run is under way"))?;
    if games.is_none() {
        run.job.cancel();
    }
    let games = games.unwrap_or_default().iter().map(|it| serde_json::from_str(it));
    let stepped = (run.advance)(games.collect::<serde_json::Result<_>>()?)?;
    *slot = matches!(stepped, Stepped::Orders(_)).then_some(run);
    Ok(stepped)
}

pub fn play(order: &str) -> Result<String> {
    let order: Order = serde_json::from_str(order)?;
    Ok(serde_json::to_string(&order.play(&job())?)?)
}

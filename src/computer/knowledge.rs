//! What the opponent knows of one game, which every player of that game shares.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock, PoisonError, TryLockError};

use super::Heuristic;
use super::learn::{self, Trainer, Trial};
use super::network::Network;
use crate::host::{Activity, Job};
use crate::machine::Machine;

/// The result of a study.
#[derive(Debug, Default)]
pub(crate) struct Model {
    /// `None` if learning was skipped, or given up.
    pub(super) network: Option<Network>,
    pub(crate) is_too_costly: bool,
    /// Of self-play.
    pub(crate) plies: u64,
    /// The games that the network won, drew and lost against the heuristic.
    pub(crate) trial: [u32; 3],
}

impl Model {
    /// The network, unless it played clearly worse than the heuristic.
    pub(crate) fn in_use(&self) -> Option<&Network> {
        let [won, drawn, lost] = self.trial;
        self.network.as_ref().filter(|_| lost <= won + (won + drawn + lost) / 4)
    }
}

#[derive(Default)]
pub(crate) struct Knowledge {
    heuristic: OnceLock<Heuristic>,
    /// The study of a fixed length, which is all that the levels use.
    pub(super) standard: OnceLock<Arc<Model>>,
    /// Any longer one.
    pub(super) extended: Mutex<Option<Arc<Model>>>,
    /// The standard study, from its first round to its last. Whoever holds it carries it on.
    trainer: Mutex<Option<Trainer>>,
    /// In thousandths, for those who wait.
    progress: AtomicU64,
}

impl Knowledge {
    pub(crate) fn heuristic(&self, machine: &Machine) -> &Heuristic {
        self.heuristic.get_or_init(|| Heuristic::of(machine))
    }

    pub(crate) fn standard(&self) -> Option<Arc<Model>> {
        self.standard.get().cloned()
    }

    /// The longest study.
    pub(crate) fn best(&self) -> Option<Arc<Model>> {
        let extended = self.extended.lock().unwrap_or_else(PoisonError::into_inner);
        extended.clone().or_else(|| self.standard())
    }

    pub(crate) fn skip(&self) {
        self.standard.get_or_init(Arc::default);
    }

    pub(crate) fn is_skipped(&self) -> bool {
        self.standard.get().is_some_and(|model| model.network.is_none() && !model.is_too_costly)
    }

    /// Finishes the standard study, or waits for the thread that is doing so. `None` if cancelled.
    pub(crate) fn learn(&self, machine: &Machine, job: &Job) -> Option<Arc<Model>> {
        let mut trainer = loop {
            if self.standard.get().is_some() || job.is_cancelled() {
                return self.standard();
            }
            match self.trainer.try_lock() {
                Ok(trainer) => break trainer,
                Err(TryLockError::Poisoned(poisoned)) => break poisoned.into_inner(),
                Err(TryLockError::WouldBlock) => {
                    job.report(Activity::Learning, self.progress.load(Relaxed), 1_000);
                    job.pause();
                }
            }
        };
        if self.standard.get().is_none() {
            let (heuristic, trainer) = (self.heuristic(machine), &mut *trainer);
            job.apart(&mut |parallel| {
                let budget = learn::standard_work(machine);
                let study =
                    trainer.get_or_insert_with(|| Trainer::new(machine, heuristic, None, budget));
                let is_wanted = || self.standard.get().is_none();
                self.run(study, machine, job, parallel, &is_wanted);
                if study.is_finished() {
                    let model = conclude(study, machine, heuristic, 0, parallel);
                    self.standard.get_or_init(|| Arc::new(model));
                }
            });
        }
        if self.standard.get().is_some() {
            *trainer = None;
        }
        self.standard()
    }

    /// Studies on for `times` the standard study, or until cancelled, and keeps the result unless
    /// it loses to what was known before.
    pub(crate) fn learn_more(
        &self,
        machine: &Machine,
        times: u32,
        job: &Job,
    ) -> Option<Arc<Model>> {
        self.learn(machine, job)?;
        let (earlier, heuristic) = (self.best()?, self.heuristic(machine));
        let Some(network) = earlier.network.as_ref().filter(|_| times > 0) else {
            return Some(earlier);
        };
        job.apart(&mut |parallel| {
            let budget = learn::standard_work(machine) * u64::from(times);
            let mut study =
                Trainer::new(machine, heuristic, Some((network, earlier.plies)), budget);
            self.run(&mut study, machine, job, parallel, &|| true);
            let trial = Trial::new(machine, heuristic, study.work_per_ply(), parallel);
            // A finished study is very likely the better, so it is not dropped for a few lost games.
            let allowance = if study.is_finished() { 4 } else { 0 };
            let is_no_worse = |new: &Network| {
                let [won, _, lost] = trial.record(new, Some(network));
                won + allowance >= lost
            };
            let model = conclude(&study, machine, heuristic, earlier.plies, parallel);
            if model.network.as_ref().is_some_and(is_no_worse) {
                *self.extended.lock().unwrap_or_else(PoisonError::into_inner) =
                    Some(Arc::new(model));
            }
        });
        self.best()
    }

    fn run(
        &self,
        study: &mut Trainer,
        machine: &Machine,
        job: &Job,
        parallel: bool,
        is_wanted: &dyn Fn() -> bool,
    ) {
        while !study.is_finished() && !job.is_cancelled() && is_wanted() {
            study.round(machine, self.heuristic(machine), parallel);
            // The rest is the trial.
            let progress = (study.work / study.budget.div_ceil(940)).min(940);
            self.progress.store(progress, Relaxed);
            job.report(Activity::Learning, progress, 1_000);
        }
    }
}

fn conclude(
    study: &Trainer,
    machine: &Machine,
    heuristic: &Heuristic,
    earlier_plies: u64,
    parallel: bool,
) -> Model {
    let (plies, network) = (earlier_plies + study.plies, study.network());
    if study.is_too_costly() {
        return Model { is_too_costly: true, ..Model::default() };
    }
    let trial =
        Trial::new(machine, heuristic, study.work_per_ply(), parallel).record(network, None);
    // A network that has understood a game wins it from the stronger side, which is half the trial.
    // One that has mostly seen draws, or little of a very large game, is too careless of its pieces.
    let half = trial.iter().sum::<u32>() / 2;
    let least = if learn::is_very_large(machine) { half.div_ceil(2) } else { 0 };
    let network = network.leaning_on_heuristic(half.saturating_sub(trial[0]).max(least), half);
    Model { network: Some(network), is_too_costly: false, plies, trial }
}

//! Takes the first method that fits, and builds its index and its moves.
//!
//! The rules as written come first, so every method is tried with `shuttled` before any is without.
//! Then a method with distances comes first, however slow it is.

use std::cell::OnceCell;

use super::classes::ClassGraph;
use super::file::Journal;
use super::listed::{self, Graph};
use super::sliced::{self, BlockProgram, DenseIndex, Schedule, Slicing};
use super::table::{Index, Tablebase};
use super::{Allowance, Cost, Domain, Method, Plan, Stop};
use crate::host::Job;

/// A game may reach far fewer positions than its estimate, so this much memory is listed on trial.
const TRIAL_BYTES: u64 = 4 << 20;
/// What a table's programs or kept values may take, however little memory is allowed.
pub(super) const MIN_BYTES: u64 = 16 << 20;

/// What a method needs beside its index.
pub(super) enum Work {
    /// With the memory and work that are left for the solve to outgrow its estimate.
    Sliced(Vec<BlockProgram>, Allowance),
    Listed(Graph),
    /// With the programs of the first layer, under a ban.
    Layered(Schedule, Vec<BlockProgram>),
}

/// An interrupted solve goes on by the method of its `journal`.
pub(super) fn prepare(
    plan: &Plan,
    journal: Option<&Journal>,
    job: &Job,
) -> Result<(Tablebase, Work), Stop> {
    let required = plan.method.or(journal.map(|it| it.method));
    let overflows = &OnceCell::new();
    let attempt = |shuttling| {
        let (index, work) = Attempt { plan, shuttling, required, overflows, job }.prepare()?;
        Ok((Tablebase::blank(index, plan.domain.scope(plan.machine), shuttling), work))
    };
    if plan.asks_shuttled && journal.is_none_or(|it| it.shuttling) {
        match attempt(true) {
            Err(Stop::TooLarge(_) | Stop::Full(_)) => {}
            prepared => return prepared,
        }
    }
    attempt(false)
}

struct Attempt<'a> {
    plan: &'a Plan<'a>,
    /// Whether `shuttled` is honoured.
    shuttling: bool,
    required: Option<Method>,
    /// Whether a trial is too large even without the runs, and so with them.
    overflows: &'a OnceCell<bool>,
    job: &'a Job,
}

impl Attempt<'_> {
    fn prepare(&self) -> Result<(Index, Work), Stop> {
        let Self { plan, shuttling, required, overflows, job } = *self;
        let Plan { machine, allowance, .. } = *plan;
        let listing = plan.classes.as_ref().map(|it| plan.cost_of_listing(it, shuttling));
        let mut sliceable = plan.slicing_for(shuttling).zip(plan.classes.as_ref());
        // Under a ban, a journal is one of layers even if there is only one.
        let resumes_under_ban =
            shuttling && plan.method.is_none() && required == Some(Method::Layered);
        let mut has_too_many_cases = false;
        if let Some((slicing, classes)) = sliceable
            && (required.is_none_or(|it| it == Method::Sliced) || resumes_under_ban)
            && let cost = plan.cost_of_slicing(slicing, classes, shuttling)
            && allowance.covers(&cost)
        {
            if let Some(prepared) = self.sliced(slicing, classes, cost) {
                return Ok(prepared);
            }
            job.check()?;
            (has_too_many_cases, sliceable) = (true, None);
        }

        let for_a_phase = matches!(plan.domain, Domain::Phase(_));
        if for_a_phase && machine.core.features.piles {
            return Err(Stop::PhaseWithPiles);
        }
        let is_likely = plan.method.is_some() || listing.is_some_and(|it| allowance.covers(&it));
        let memory = allowance.memory.min(if is_likely { u64::MAX } else { TRIAL_BYTES });
        let list =
            |shuttling| listed::explore(plan, shuttling, Allowance { memory, ..allowance }, job);
        let is_hopeless = || {
            for_a_phase
                || plan.asks_shuttled
                    && *overflows.get_or_init(|| matches!(list(false), Err(Stop::Full(_))))
        };
        if required != Some(Method::Layered) && (is_likely || !is_hopeless()) {
            match list(shuttling) {
                Ok((list, graph)) => return Ok((Index::Listed(list), Work::Listed(graph))),
                Err(Stop::Full(_)) if !is_likely || sliceable.is_some() => {}
                Err(stop) => return Err(stop),
            }
        }

        let refusal = || Stop::TooLarge(if has_too_many_cases { listing } else { plan.cost() });
        let (slicing, classes) = sliceable.ok_or_else(refusal)?;
        let schedule = plan.schedule(slicing, classes, shuttling);
        if plan.method.is_none() && !allowance.covers(&schedule.cost) {
            return Err(refusal());
        }
        let prepared = self.layered(slicing, schedule);
        job.check()?;
        prepared.ok_or_else(refusal)
    }

    /// `None` if the rules split into too many cases.
    fn sliced(&self, slicing: &Slicing, classes: &ClassGraph, cost: Cost) -> Option<(Index, Work)> {
        let Plan { machine, allowance, .. } = *self.plan;
        if self.shuttling {
            let whole = Schedule::whole_under_ban(machine, slicing, classes, allowance);
            return self.layered(slicing, whole);
        }
        let dense = DenseIndex::new(slicing.clone(), vec![classes.materials.clone()]);
        let spare = allowance.memory - cost.bytes as u64;
        let (programs, memory) = sliced::compile_all(machine, &dense, spare, self.job)?;
        Some((Index::Sliced(dense), Work::Sliced(programs, Allowance { memory, ..allowance })))
    }

    /// `None` if the rules split into too many cases under the ban.
    fn layered(&self, slicing: &Slicing, schedule: Schedule) -> Option<(Index, Work)> {
        let Plan { machine, allowance, .. } = *self.plan;
        let mut dense = DenseIndex::new(slicing.clone(), schedule.materials());
        let mut programs = Vec::new();
        if self.shuttling {
            dense.ban = self.plan.ban.clone();
            let spare = allowance.memory.saturating_sub(schedule.cost.bytes as u64);
            programs = sliced::compile_all(machine, &dense, spare.max(MIN_BYTES), self.job)?.0;
        }
        Some((Index::Layered(dense), Work::Layered(schedule, programs)))
    }
}

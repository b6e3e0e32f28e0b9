//! Carries out a plan, keeping its table on disk as it grows.

use std::path::Path;

use super::cells::Gaps;
use super::journal::Journal;
use super::listed::{self, Graph};
use super::sliced::{self, Layout};
use super::table::{Index, Table};
use super::{Estimate, Method, Plan, Ply, Scope};
use crate::rules::Side;

/// A game may reach far fewer positions than its estimate, so this many are tried before refusing.
const TRIAL_BYTES: u64 = 16 << 20;

/// How far a solve has come.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Progress {
    /// A saved table is being taken up where it stopped.
    Resuming,
    Listing {
        positions: u64,
    },
    /// Wins of up to so many plies are known, and are this share of the table.
    Solving {
        winner: Side,
        plies: u32,
        decided: f64,
    },
}

/// Why there is no table.
#[derive(Debug)]
pub(crate) enum Stop {
    /// It is expected to need more than the memory allowed, or is beyond reckoning.
    TooLarge(Option<Estimate>),
    /// The memory allowed was filled by this many positions, with more to come.
    Full(u64),
    Failed(String),
}

impl From<String> for Stop {
    fn from(message: String) -> Self {
        Self::Failed(message)
    }
}

/// Where a method hands in each ply.
pub(super) struct Scribe<'a> {
    journal: Option<Journal>,
    progress: &'a dyn Fn(Progress),
    decided: usize,
    cells: usize,
}

impl Scribe<'_> {
    pub(super) fn is_saving(&self) -> bool {
        self.journal.is_some()
    }

    /// The last ply of an earlier, interrupted solve.
    pub(super) fn resumes_after(&self) -> Option<Ply> {
        self.journal.as_ref()?.last
    }

    pub(super) fn count(&mut self, decided: usize) {
        self.decided += decided;
    }

    /// `gaps` has each block's cells in this ply, if the table is being saved.
    pub(super) fn record(&mut self, ply: Ply, gaps: &[Gaps]) -> Result<(), String> {
        let decided = self.decided as f64 / self.cells.max(1) as f64;
        (self.progress)(Progress::Solving { winner: ply.winner, plies: ply.number, decided });
        self.journal.as_mut().map_or(Ok(()), |journal| journal.write_ply(ply, gaps))
    }
}

enum Work {
    Sliced(Vec<sliced::Program>),
    Listed(Graph),
}

/// Solves what `plan` names. A file at `save` is read if it is finished and continued if it is not,
/// but never replaced.
pub(crate) fn solve(
    plan: &Plan,
    memory: u64,
    save: Option<&Path>,
    progress: &dyn Fn(Progress),
) -> Result<Table, Stop> {
    let machine = plan.machine;
    let scope = plan.scope.words(machine);
    let begun =
        save.filter(|path| path.metadata().is_ok_and(|file| !file.is_file() || file.len() > 0));
    let mut journal = None;
    let mut saved = None;
    if let Some(path) = begun {
        // A finished table need not be writable.
        let claimed = Journal::claim(path, machine, &scope);
        let unclaimed = claimed.as_ref().err().cloned();
        let found = journal.insert(claimed.or_else(|_| Journal::open(path, machine))?);
        saved = found.read_table(machine)?;
        let answers = |table: &mut Table| match &plan.scope {
            Scope::From(position) => table.value(machine, position).is_some(),
            Scope::Phase(_) => found.scope == scope,
        };
        if let Some(table) = saved.take_if(|table| found.finished && answers(table)) {
            return Ok(table);
        }
        if found.finished || found.scope != scope {
            let fact = format!("is this game's table for {}; save under another name", found.scope);
            return Err(found.says(&fact).into());
        }
        unclaimed.map_or(Ok(()), Err)?;
    }

    let (index, work) = prepare(plan, memory, saved.as_ref().map(Table::method), progress)?;
    if let (None, Some(path)) = (&journal, save) {
        journal = Some(Journal::claim(path, machine, &scope)?);
    }
    let mut table = match (saved, &mut journal) {
        (Some(table), Some(journal)) if table.index.to_bytes() != index.to_bytes() => {
            return Err(journal
                .says("was begun by another method; solve with the same flags, or save under another name")
                .into());
        }
        (Some(table), _) => {
            progress(Progress::Resuming);
            table
        }
        (None, journal) => {
            journal.iter_mut().try_for_each(|journal| journal.write_index(&index))?;
            Table::drawn(index)
        }
    };
    let cells = table.blocks.iter().map(|block| block.len()).sum();
    let mut scribe = Scribe { journal, progress, decided: 0, cells };
    match (work, &table.index) {
        (Work::Sliced(programs), Index::Sliced(layout)) => {
            sliced::sweep(machine, layout, &programs, &mut table.blocks, &mut scribe)?;
        }
        (Work::Listed(graph), _) => graph.solve(&mut table.blocks[0], &mut scribe)?,
        (Work::Sliced(_), Index::Listed(_)) => unreachable!("the index is that of the work"),
    }
    scribe.journal.iter_mut().try_for_each(Journal::finish)?;
    Ok(table)
}

/// Builds the index and the moves, by the method with which a table was `begun` if there is one.
fn prepare(
    plan: &Plan,
    memory: u64,
    begun: Option<Method>,
    progress: &dyn Fn(Progress),
) -> Result<(Index, Work), Stop> {
    let fits = |bytes: f64| bytes <= memory as f64;
    let materials = plan.materials.as_deref();
    let mut refusal = plan.estimate(memory);
    let listing = materials.map(|all| plan.price_of_listing(all));
    if let Some((frame, materials)) = plan.frame.as_ref().zip(materials)
        && begun != Some(Method::Listed)
        && fits(sliced::estimate(frame, materials).bytes)
    {
        let layout = Layout::new(plan.machine, frame.clone(), materials);
        if let Some(programs) = sliced::compile(plan.machine, &layout, memory) {
            return Ok((Index::Sliced(layout), Work::Sliced(programs)));
        }
        refusal = listing;
    }
    let for_a_phase = matches!(plan.scope, Scope::Phase(_));
    if for_a_phase && plan.machine.features.piles {
        let message = "a phase of a game with piles cannot be listed; solve it from a position";
        return Err(message.to_owned().into());
    }
    let hopeful = plan.insists || listing.is_some_and(|estimate| fits(estimate.bytes));
    if !hopeful && for_a_phase {
        return Err(Stop::TooLarge(refusal));
    }
    let allowed = if hopeful { memory } else { memory.min(TRIAL_BYTES) };
    let stop = |listed| if hopeful { Stop::Full(listed) } else { Stop::TooLarge(refusal) };
    let (list, graph) = listed::explore(plan, allowed, progress).map_err(stop)?;
    Ok((Index::Listed(list), Work::Listed(graph)))
}

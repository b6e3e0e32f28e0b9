//! Bounds the work on one file by counting it, so that every machine gives the same verdict.
//!
//! The unit is about one move of a plain game, played by the engine.

use crate::ir::{Action, ActionKind};
use crate::machine::Machine;
use crate::rules::Checked;

/// So many units of the engine's own count of work make one of these.
pub(super) const ENGINE_UNITS: u64 = 16;

#[derive(Debug)]
pub(super) struct Budget(u64);

impl Budget {
    pub(super) fn new(work: u64) -> Self {
        Self(work)
    }

    pub(super) fn left(&self) -> u64 {
        self.0
    }

    /// Takes `work` from what is left, and says whether there was enough.
    pub(super) fn spend(&mut self, work: u64) -> bool {
        self.0 = self.0.saturating_sub(work);
        !self.is_spent()
    }

    pub(super) fn is_spent(&self) -> bool {
        self.0 == 0
    }
}

/// An estimate of the work that checking one version took.
pub(super) fn checking(checked: &Checked) -> u64 {
    let bytes: usize = checked.report.files.iter().map(|file| file.text.len()).sum();
    // A version that fails is checked twice, and may have drawn the largest of boards.
    let board = checked.rules.as_ref().map_or(16_000, |rules| 8 * rules.board.graph.edge_count());
    (500 + 4 * checked.forms + bytes / 64 + board + 500 * checked.report.diagnostics.len()) as u64
}

/// An estimate of the work that compiling one version took.
pub(super) fn compiling(machine: &Machine) -> u64 {
    let (board, automaton) = (&machine.rules.board, &machine.automaton);
    let routes = |action: &Action| match action.kind {
        ActionKind::Fly => board.size().pow(2) / 8,
        _ => board.graph.edge_count() * (1 + board.size() / 64),
    };
    let endings = automaton.graph.node_count() * machine.rules.endings.len();
    (automaton.actions.iter().map(routes).sum::<usize>()
        + 32 * automaton.graph.edge_count()
        + endings) as u64
}

//! Bounds the work on one file by counting it, so that every machine gives the same verdict.
//!
//! The unit is about one move of a plain game, played by the engine.

use crate::machine::{Machine, Part};
use crate::rules::{Checked, MoveKind, MoveRule};

#[derive(Debug)]
pub(super) struct Budget(u64);

impl Budget {
    pub(super) fn new(work: u64) -> Self {
        Self(work)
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
    let routes = |rule: &MoveRule| match rule.kind {
        MoveKind::Fly => board.size().pow(2) / 8,
        _ => board.graph.edge_count() * (1 + board.size() / 64),
    };
    let endings = automaton.graph.node_count() * machine.rules.endings.len();
    (automaton.moves.iter().map(routes).sum::<usize>()
        + 32 * automaton.graph.edge_count()
        + endings) as u64
}

/// An estimate of the work of listing one position's moves and playing one.
pub(super) fn pace(machine: &Machine) -> u64 {
    let Machine { rules, automaton, .. } = machine;
    let (points, edges) = (rules.board.size() as u64, rules.board.graph.edge_count() as u64);
    let routes = |rule: &MoveRule| match rule.kind {
        MoveKind::Fly => points * points / 4,
        MoveKind::Slide { longest, .. } => edges * u64::from(longest).min(points / 4 + 1) / 2,
        MoveKind::Jump { .. } => edges / 2,
        MoveKind::Place | MoveKind::Remove => points,
        MoveKind::Pass => 1,
    };
    // A `when` is tried on every route, and may hold moves with a `when` of their own.
    let weight = |root: Part| {
        let (mut parts, mut tries) = (0u64, 1u64);
        root.walk(&mut |part| {
            parts += 1;
            if let Part::Move(rule) = part
                && !rule.when.is_empty()
            {
                let mut nested = routes(rule) + 1;
                for condition in &rule.when {
                    Part::Condition(condition).walk(&mut |part| match part {
                        Part::Move(inner) if !inner.when.is_empty() => {
                            nested = nested.saturating_mul(routes(inner) + 1);
                        }
                        _ => {}
                    });
                }
                tries = tries.max(nested);
            }
        });
        parts.saturating_mul(tries)
    };
    let widest = automaton.moves.iter().map(routes).max().unwrap_or(0);
    let forbids = rules.forbids.iter().map(|forbid| weight(Part::Condition(&forbid.condition)));
    let forbids = forbids.map(|weight| weight.saturating_add(4).saturating_mul(widest / 4));
    let parts = Part::roots(rules).map(weight).chain(forbids).fold(widest / 4, u64::saturating_add);
    (1 + parts / 64).saturating_mul(1 + edges / 128).min(u64::from(u32::MAX))
}

//! Warnings about a game that is well formed, but is probably not what its author meant.
//!
//! A false alarm is worse than a miss. A lint speaks on a proof, from the `Prospect` or from a visit
//! to every position, and on random play alone only where chance would soon have shown the thing.
//! Causes are looked for before their consequences, which are then left unsaid.

mod board;
mod endings;
mod names;
mod pieces;
mod reasons;
mod turns;
mod warning;

pub(super) use names::Usage;
pub(super) use warning::PARTLY_CHECKED;
use warning::{Basis, DEAD_RULES};

use super::budget::{Budget, pace};
use super::explore::Sightings;
use super::ledger::{MOST_NAMED, some_of};
use super::prospect::Prospect;
use crate::diagnostic::{Code, Diagnostic};
use crate::machine::{Machine, Part};
use crate::rules::{Condition, Number, PieceId, Rules};

/// So many steps of a proof take about as long as one move.
const STEPS_PER_MOVE: u64 = 8;

struct Lints<'a> {
    machine: &'a Machine,
    rules: &'a Rules,
    /// `None` for rules that are too intricate for the budget.
    prospect: Option<Prospect<'a>>,
    seen: Sightings,
    found: Vec<Diagnostic>,
    unplaced: Vec<PieceId>,
    /// Whether some part of the game never comes into play, so that endings may well be missed.
    stalled: bool,
}

/// One version's warnings. `work` bounds the proofs, and again the play.
pub(super) fn run(machine: &Machine, work: u64) -> Vec<Diagnostic> {
    let rules = &machine.rules;
    let prospect = Prospect::of(machine, Budget::new(work * STEPS_PER_MOVE));
    let allowance = work / pace(machine);
    let small = prospect.as_ref().is_some_and(|it| arrangements(it, rules) < allowance as f64);
    let seen = Sightings::of(machine, allowance, small);
    let found = rules.allowed.iter().filter_map(|(word, span)| warning::unknown(word, *span));
    let found = found.take(MOST_NAMED).collect();
    let mut lints =
        Lints { machine, rules, prospect, seen, found, unplaced: Vec::new(), stalled: false };
    lints.disconnected_board();
    if !lints.over_at_start() {
        lints.endless_turn();
        lints.unplaced_reserves();
        lints.unreachable_phases();
        lints.idle_pieces();
        lints.endings();
        lints.broken_lines();
    }
    lints.found
}

pub(super) fn allows(rules: &Rules, code: Code) -> bool {
    rules.allowed.iter().any(|(name, _)| name == code.name)
}

pub(super) fn is_dead_rule(found: &Diagnostic) -> bool {
    DEAD_RULES.contains(&found.code)
}

/// Roughly in how many ways the pieces can stand, when all are on the board.
fn arrangements(prospect: &Prospect, rules: &Rules) -> f64 {
    let ways = |piece| {
        let points = prospect.ground(piece).len() as i64;
        let chosen = prospect.stock(piece).on_board.high.min(points / 2);
        (0..chosen).map(|taken| (points - taken) as f64 / (taken + 1) as f64).product::<f64>()
    };
    rules.piece_ids().map(ways).product()
}

/// Whether a condition holds a constant, as it does where an option turns a rule on or off.
fn is_switched(condition: &Condition) -> bool {
    Part::Condition(condition).contains(|part| {
        matches!(
            part,
            Part::Condition(
                Condition::Fixed(false) | Condition::Compare(_, Number::Fixed(_), Number::Fixed(_))
            )
        )
    })
}

impl Lints<'_> {
    /// The proof that something never happens, if there is one.
    fn proof(&self, rules_it_out: impl FnOnce(&Prospect) -> bool, seen: bool) -> Option<Basis> {
        let ruled_out = self.prospect.as_ref().is_some_and(rules_it_out);
        debug_assert!(!(ruled_out && seen), "what was proved impossible has been seen");
        match self.seen.positions {
            _ if seen => None,
            _ if ruled_out => Some(Basis::Rules),
            positions => positions.map(Basis::EveryPosition),
        }
    }

    fn never_seen(&self) -> Basis {
        Basis::NeverSeen { games: self.seen.games }
    }
}

//! Warnings about a game that is well formed, but is probably not what its author meant.
//!
//! A false alarm is worse than a miss. A lint speaks on a proof, from the static analysis or from a
//! visit to every position, and on random play alone only where chance would soon have shown the
//! thing. Causes are looked for before their consequences, which are then left unsaid.

mod board;
mod cost;
mod effects;
mod endings;
mod moves;
mod names;
mod pieces;
mod reasons;
mod turns;
mod warning;

use std::collections::HashSet;

pub(super) use names::Usage;
use reasons::is_switched;
use warning::{Basis, DEAD_RULES};
pub(super) use warning::{IDLE_TEXT, PARTLY_CHECKED};

use super::dedup::{MOST_NAMED, some_of};
use super::explore::{Effort, Observations};
use super::reachable::Reachable;
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::ir::{Analysis, Content, Part, TurnExpr};
use crate::machine::Machine;
use crate::rules::{Name, PieceId, Rules, written};

/// So many steps of a proof take about as long as one move.
const STEPS_PER_MOVE: u64 = 8;

struct Lints<'a> {
    machine: &'a Machine,
    rules: &'a Rules,
    /// By piece, its `moves` clause.
    own_moves: Vec<Option<TurnExpr>>,
    /// `None` for rules that are too intricate for the budget.
    reachable: Option<Reachable<'a>>,
    seen: Observations,
    found: Vec<Diagnostic>,
    unplaced: Vec<PieceId>,
    /// Whether some part of the game never comes into play, so that endings may well be missed.
    stalled: bool,
}

/// What the lints make of one version.
pub(super) struct Linted {
    pub(super) warnings: Vec<Diagnostic>,
    /// The text to which a warning of `IDLE_TEXT` could have pointed.
    pub(super) subjects: HashSet<Span>,
    pub(super) work: u64,
}

/// `effort.usual` bounds the proofs, and again the play.
pub(super) fn run(machine: &Machine, names: &[Name], effort: Effort) -> Linted {
    let Machine { rules, core, automaton, .. } = machine;
    let reachable = Reachable::of(machine, effort.usual * STEPS_PER_MOVE);
    let small = reachable
        .as_ref()
        .is_some_and(|it| arrangements(&it.analysis, rules) < effort.usual as f64);
    let turns = reachable
        .as_ref()
        .map_or_else(|| automaton.graph.node_indices().collect(), Reachable::turns);
    let turns = turns.into_iter().map(|node| automaton.graph[node].stage);
    let turns: Vec<_> = turns.filter(|stage| stage.starts_turn()).collect();
    let found = rules.allowed.iter().filter_map(|(word, span)| warning::unknown(word, *span));
    let own_moves =
        rules.pieces.iter().map(|it| Some(core.lower_pattern(rules, it.moves.as_ref()?)));
    let mut lints = Lints {
        machine,
        rules,
        own_moves: own_moves.collect(),
        reachable,
        seen: Observations::of(machine, effort, &turns, small),
        found: found.take(MOST_NAMED).collect(),
        unplaced: Vec::new(),
        stalled: false,
    };
    lints.disconnected_board();
    // After any of these three, the game is not the one that was meant.
    let (lands_nowhere, too_slow) = (lints.missing_onto(), lints.costly_move());
    if !lands_nowhere && !too_slow && !lints.over_at_start() {
        lints.endless_turn();
        lints.unplaced_reserves();
        lints.unreachable_phases();
        lints.idle_pieces();
        lints.endings();
        lints.broken_lines();
        lints.capped_counts();
        if !lints.stalled {
            lints.impossible_moves();
            lints.idle_effects();
            lints.idle_restrictions();
        }
        lints.unread_state(names);
    }
    let clauses = (rules.forbids.iter().map(|rule| rule.span))
        .chain(rules.must_end.iter().map(|rule| rule.span))
        .chain(rules.players.iter().map(|player| player.span));
    let mut subjects =
        names.iter().map(|name| name.definition).chain(clauses.map(written)).collect();
    let own_moves = lints.own_moves.iter().flatten().map(Part::Turn);
    core.roots().chain(own_moves).for_each(|root| moves::spans_in(root, &mut subjects));
    Linted {
        warnings: lints.found,
        subjects,
        work: effort.usual + lints.seen.work.max(effort.usual),
    }
}

pub(super) fn allows(rules: &Rules, code: Code) -> bool {
    rules.allowed.iter().any(|(name, _)| name == code.name)
}

pub(super) fn is_dead_rule(found: &Diagnostic) -> bool {
    DEAD_RULES.contains(&found.code) || IDLE_TEXT.contains(&found.code)
}

/// Roughly in how many ways the pieces can stand, when all are on the board.
fn arrangements(analysis: &Analysis, rules: &Rules) -> f64 {
    let ways = |piece| {
        let points = analysis.ground(Content::Piece(piece)).len() as i64;
        let chosen = analysis.stock(piece).on_board.high.min(points / 2);
        (0..chosen).map(|taken| (points - taken) as f64 / (taken + 1) as f64).product::<f64>()
    };
    rules.piece_ids().map(ways).product()
}

impl<'a> Lints<'a> {
    fn analysis(&self) -> Option<&Analysis<'a>> {
        self.reachable.as_ref().map(|reachable| &reachable.analysis)
    }

    /// The proof that something never happens, if there is one.
    fn proof(&self, rules_it_out: impl FnOnce(&Reachable) -> bool, seen: bool) -> Option<Basis> {
        let ruled_out = self.reachable.as_ref().is_some_and(rules_it_out);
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

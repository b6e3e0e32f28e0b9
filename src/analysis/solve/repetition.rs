//! When a value that was found without the repetition rules holds under them too.
//!
//! A winner who hurries lowers the distance with every ply, so no position comes twice and
//! `repeated` never holds. A draw has no such guard: a ban on repeating can turn it into a loss.
//! Where the argument fails the answer is no, though the value may still be right.

use super::Value;
use crate::machine::automaton::Edge;
use crate::machine::{Machine, Part, Position};
use crate::rules::{Condition, Number, Side, Stalemate};

/// `position` without the past that repetition rules ask about.
pub(crate) fn without_history(position: &Position) -> Position {
    Position { shuttles: Default::default(), history: Default::default(), ..position.clone() }
}

/// Whether the game has a repetition rule, which the analysis leaves out.
pub(crate) fn ignores_repetition(machine: &Machine) -> bool {
    machine.features.history || machine.features.shuttle_caps != [0; 2]
}

/// Whether `value`, which a table gives `position`, is also its value under the repetition rules.
pub(crate) fn survives_repetition(machine: &Machine, position: &Position, value: Value) -> bool {
    if !ignores_repetition(machine) {
        return true;
    }
    let Some(winner) = value.winner else {
        return only_adds_draws(machine)
            && machine.outcome(position).is_none_or(|it| it.winner.is_none());
    };
    *position == without_history(position)
        && (!machine.features.history || never_repeats(machine))
        && shuttling_is_harmless(machine, winner, value.plies)
}

fn asks_history(part: Part) -> bool {
    part.contains(|it| {
        matches!(it, Part::Condition(Condition::Repeated(_) | Condition::Shuttled(..)))
    })
}

/// How many turns, phase changes, forbids and endings have a part that is `wanted`.
fn clauses_with(machine: &Machine, wanted: &dyn Fn(Part) -> bool) -> usize {
    Part::roots(&machine.rules).filter(|root| wanted(*root)).count()
}

/// Whether a history can only make `condition` true, never false.
fn is_monotone(condition: &Condition) -> bool {
    match condition {
        Condition::Repeated(_) | Condition::Shuttled(..) => true,
        Condition::And(parts) | Condition::Or(parts) => parts.iter().all(is_monotone),
        other => !asks_history(Part::Condition(other)),
    }
}

/// Whether the repetition rules do nothing but end some games as draws, which gives nobody a win.
fn only_adds_draws(machine: &Machine) -> bool {
    let draws = machine.rules.endings.iter().filter(|ending| ending.winner.is_none());
    let draws = draws.map(|ending| &ending.condition).filter(|it| is_monotone(it));
    draws.filter(|it| asks_history(Part::Condition(it))).count()
        == clauses_with(machine, &asks_history)
}

/// Whether `repeated` is false wherever a fastest win asks it.
fn never_repeats(machine: &Machine) -> bool {
    let Machine { rules, features, .. } = machine;
    // The solver tells positions apart by these counts, and `repeated` does not.
    let hidden = |part: Part| match part {
        Part::Number(Number::Turns(_)) => true,
        Part::Number(Number::Captured(piece)) => !features.conserved[piece.index()],
        _ => false,
    };
    let banned = |side: &Side| {
        let mut theirs = rules.forbids.iter().filter(|forbid| forbid.player == *side);
        theirs.any(|forbid| {
            Part::Condition(&forbid.condition)
                .contains(|it| matches!(it, Part::Condition(Condition::Repeated(_))))
        })
    };
    clauses_with(machine, &|root| root.contains(hidden)) == 0
        && Side::BOTH.into_iter().filter(banned).all(|side| {
            // A ban also judges moves in mid-turn, and those of a finished position.
            moves_singly(machine, side) && !asks_blocked(machine, side)
        })
}

/// Whether the win is too short for anyone to shuttle, or only the loser is barred from it.
fn shuttling_is_harmless(machine: &Machine, winner: Side, plies: Option<u32>) -> bool {
    let Machine { rules, features, automaton, .. } = machine;
    let shuttles =
        |part: Part| part.contains(|it| matches!(it, Part::Condition(Condition::Shuttled(..))));
    let mut shortest = u32::MAX;
    for root in Part::roots(rules) {
        root.walk(&mut |part| {
            if let Part::Condition(Condition::Shuttled(_, trips)) = part {
                shortest = shortest.min(2 * u32::from(*trips));
            }
        });
    }
    if features.shuttle_caps == [0; 2] || plies.is_some_and(|plies| plies < shortest) {
        return true;
    }
    let loser = winner.other();
    let bans = rules.forbids.iter().filter(|it| it.player == loser && is_monotone(&it.condition));
    let bans = bans.filter(|it| shuttles(Part::Condition(&it.condition)));
    // Barring a preferred move would open others.
    let prefers = automaton.graph.node_indices().any(|node| {
        automaton.graph[node].stage.side == loser
            && automaton
                .graph
                .edges(node)
                .any(|it| matches!(it.weight(), Edge::Choice(it) if it.unless != 0))
    });
    bans.count() == clauses_with(machine, &shuttles)
        && rules[loser].stalemate == Stalemate::Lose
        && !prefers
        && moves_singly(machine, loser)
        && !asks_blocked(machine, loser)
}

/// Whether each turn of `side` is one move, which does not depend on what other moves lead to.
fn moves_singly(machine: &Machine, side: Side) -> bool {
    let mut stages = machine.automaton.graph.node_weights().map(|node| node.stage);
    !stages.any(|stage| stage.side == side && matches!(stage.place, crate::machine::Place::Step(_)))
}

fn asks_blocked(machine: &Machine, side: Side) -> bool {
    let asks = |part: Part| matches!(part, Part::Condition(Condition::Blocked(it)) if *it == side);
    clauses_with(machine, &|root| root.contains(asks)) > 0
}

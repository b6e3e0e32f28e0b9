//! The pass that finds alternatives which can offer one and the same move.
//!
//! Most pairs never can, and cost nothing in play. Of a pair that may, the earlier shadows the
//! later. A pair that surely does, and disagrees on what follows, is the author's mistake.

use std::collections::HashMap;

use petgraph::visit::EdgeRef;

use super::{Automaton, Choice, Edge};
use crate::diagnostic::{Code, Diagnostic};
use crate::ir::{Action, Bounds, Contents, Core, Corridor};
use crate::machine::rays::RayTable;
use crate::machine::routes::RouteMask;

const AMBIGUOUS_MOVE: Code = Code::error("ambiguous_move");

#[derive(Clone, Copy, PartialEq)]
enum Overlap {
    Never,
    Maybe,
    Surely,
}

pub(super) fn find_overlaps(
    automaton: &mut Automaton,
    core: &Core,
    rays: &RayTable,
) -> Result<(), Vec<Diagnostic>> {
    let mut known = HashMap::new();
    for node in automaton.graph.node_indices().collect::<Vec<_>>() {
        let choices = automaton.choices(node);
        let mut shadows = [0; 64];
        for (index, &(later, later_target)) in choices.iter().enumerate() {
            for &(earlier, earlier_target) in &choices[..index] {
                let overlap = match (earlier.rule, later.rule) {
                    _ if exclusive(earlier, later) => Overlap::Never,
                    (Some(a), Some(b)) => *known
                        .entry((a, b))
                        .or_insert_with(|| compare(automaton, [a, b], core, rays)),
                    (None, None) => Overlap::Maybe,
                    _ => Overlap::Never,
                };
                if overlap != Overlap::Never {
                    shadows[usize::from(later.rank)] |= 1 << earlier.rank;
                }
                if let (Overlap::Surely, Some(a), Some(b)) = (overlap, earlier.rule, later.rule) {
                    let (a, b) = (&automaton.actions[a], &automaton.actions[b]);
                    let together = earlier.guards == later.guards && earlier.unless == later.unless;
                    if together && (a.updates != b.updates || earlier_target != later_target) {
                        return Err(vec![ambiguous(a, b)]);
                    }
                }
            }
        }
        for edge in automaton.graph.edges(node).map(|edge| edge.id()).collect::<Vec<_>>() {
            if let Edge::Choice(choice) = &mut automaton.graph[edge] {
                choice.shadowed_by = shadows[usize::from(choice.rank)];
            }
        }
    }
    Ok(())
}

fn exclusive(earlier: &Choice, later: &Choice) -> bool {
    later.unless >> earlier.rank & 1 == 1
        || earlier.guards.iter().any(|&(guard, value)| later.guards.contains(&(guard, !value)))
}

fn compare(automaton: &Automaton, pair: [usize; 2], core: &Core, rays: &RayTable) -> Overlap {
    let [a, b] = pair.map(|rule| &automaton.actions[rule]);
    let alike = a.piece == b.piece && a.kind == b.kind && a.name == b.name;
    if !alike || !automaton.routes[pair[0]].meets(&automaton.routes[pair[1]]) {
        return Overlap::Never;
    }
    let (ours, theirs) = (core.limits(a), core.limits(b));
    let mover = a.mover();
    let surely_with = |over, to| {
        let corridor = Corridor {
            from: ours.from.must(mover) & theirs.from.must(mover),
            over: ours.over.must(over) & theirs.over.must(over),
            to: ours.to.must(to) & theirs.to.must(to),
        };
        RouteMask::new(a, corridor, core, rays).meets(&RouteMask::new(b, corridor, core, rays))
    };
    let shared = |ours: &Bounds, theirs: &Bounds| -> Contents {
        core.contents.iter().filter(|&it| !(ours.may(it) & theirs.may(it)).is_empty()).collect()
    };
    let (overs, landings) = (shared(&ours.over, &theirs.over), shared(&ours.to, &theirs.to));
    let unconditional = a.when.is_empty() && b.when.is_empty();
    if unconditional && overs.iter().any(|over| landings.iter().any(|to| surely_with(over, to))) {
        Overlap::Surely
    } else if overs != Contents::NONE && landings != Contents::NONE {
        Overlap::Maybe
    } else {
        Overlap::Never
    }
}

fn ambiguous(earlier: &Action, later: &Action) -> Diagnostic {
    let difference = if earlier.updates == later.updates {
        "the turn goes on differently after it"
    } else {
        "with other effects"
    };
    let help = if earlier.onto.is_nowhere() != later.onto.is_nowhere() {
        "a move with `(onto P)` may still land on an empty point: to keep it to the pieces, add \
         `(to P)` as well"
    } else {
        "a player could not say which is meant: keep the two apart with a limit such as \
         `(from …)` or `(when …)`, or write the move once and choose with `(if …)` or \
         `(optional …)`"
    };
    let error =
        Diagnostic::new(AMBIGUOUS_MOVE, "one move is offered twice, with different results")
            .help(help);
    if earlier.span == later.span {
        error.label(later.span, format!("this is reached in two ways, but {difference}"))
    } else {
        error
            .label(later.span, format!("the same move, but {difference}"))
            .label(earlier.span, "first offered here")
    }
}

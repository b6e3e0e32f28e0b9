//! The pass that folds into each condition what its node already knows: the phase, the player to
//! move, and whether that player is blocked.

use petgraph::visit::{EdgeRef, IntoEdgeReferences};

use super::{Automaton, Edge, Place, Stage, Terminal};
use crate::ir::{Core, Formula, Status};
use crate::rules::{Condition, Number, Rules};

/// Gives each node the endings that can fire there, and drops the edges whose guards cannot hold.
pub(super) fn fold_conditions(automaton: &mut Automaton, rules: &Rules, core: &Core) {
    let Automaton { graph, formulas, .. } = automaton;
    for node in graph.node_weights_mut().filter(|node| node.stage.starts_turn()) {
        let [free, blocked] = [false, true].map(|blocked| terminal(core, node.stage, blocked));
        node.terminal = Terminal { free, blocked };
        node.endings = endings(rules, node.stage, false);
        node.blocked_endings = endings(rules, node.stage, true);
    }
    for node in graph.node_weights_mut().filter(|it| matches!(it.stage.place, Place::End { .. })) {
        let Stage { phase, side, .. } = node.stage;
        let until = core.phases[phase.index()].until.as_ref();
        let until = until.map(|until| settle(until, Stage::start(phase, side.other()), false));
        node.until = until.filter(|until| *until != Formula::Fixed(false));
    }
    let edges: Vec<_> = graph.edge_references().map(|edge| (edge.id(), edge.source())).collect();
    for (edge, source) in edges {
        let (stage, changes) = (graph[source].stage, graph[source].until.is_some());
        let alive = match &mut graph[edge] {
            Edge::Choice(choice) => {
                let mut alive = true;
                choice.guards.retain(|&(guard, wanted)| {
                    match settle(&formulas[guard], stage, false) {
                        Formula::Fixed(value) => {
                            alive &= value == wanted;
                            false
                        }
                        _ => true,
                    }
                });
                alive
            }
            Edge::Change(until) => {
                *until = fold(until, Stage::start(stage.phase, stage.side.other()), false);
                changes
            }
            Edge::ForcedPass | Edge::Stay => true,
        };
        if !alive {
            graph.remove_edge(edge);
        }
    }
}

fn terminal(core: &Core, stage: Stage, blocked: bool) -> Vec<(usize, Formula)> {
    let mut endings = Vec::new();
    for (index, (_, formula)) in core.endings.iter().enumerate() {
        match settle(formula, stage, blocked) {
            Formula::Fixed(false) => {}
            Formula::Fixed(true) => {
                endings.push((index, Formula::Fixed(true)));
                break;
            }
            formula => endings.push((index, formula)),
        }
    }
    endings
}

fn settle(formula: &Formula, stage: Stage, blocked: bool) -> Formula {
    formula.given(&|status| match status {
        Status::ToMove(side) => Some(side == stage.side),
        Status::InPhase(phase) => Some(phase == stage.phase),
        Status::Blocked(side) => Some(blocked && side == stage.side),
        Status::Repeated(_) | Status::Shuttled(..) => None,
    })
}

fn endings(rules: &Rules, stage: Stage, blocked: bool) -> Vec<(usize, Condition)> {
    let mut endings = Vec::new();
    for (index, ending) in rules.endings.iter().enumerate() {
        match fold(&ending.condition, stage, blocked) {
            Condition::Fixed(false) => {}
            Condition::Fixed(true) => {
                endings.push((index, Condition::Fixed(true)));
                break;
            }
            condition => endings.push((index, condition)),
        }
    }
    endings
}

fn fold(condition: &Condition, stage: Stage, blocked: bool) -> Condition {
    let join = |parts: &[Condition], decisive: bool, whole: fn(Vec<Condition>) -> Condition| {
        let parts = parts.iter().map(|part| fold(part, stage, blocked));
        let mut parts: Vec<_> = parts.filter(|part| *part != Condition::Fixed(!decisive)).collect();
        match parts.len() {
            _ if parts.contains(&Condition::Fixed(decisive)) => Condition::Fixed(decisive),
            0 => Condition::Fixed(!decisive),
            1 => parts.remove(0),
            _ => whole(parts),
        }
    };
    match condition {
        Condition::And(parts) => join(parts, false, Condition::And),
        Condition::Or(parts) => join(parts, true, Condition::Or),
        Condition::Not(inner) => match fold(inner, stage, blocked) {
            Condition::Fixed(value) => Condition::Fixed(!value),
            inner => Condition::Not(Box::new(inner)),
        },
        Condition::Compare(comparison, Number::Fixed(left), Number::Fixed(right)) => {
            Condition::Fixed(comparison.holds(*left, *right))
        }
        Condition::ToMove(side) => Condition::Fixed(*side == stage.side),
        Condition::InPhase(phase) => Condition::Fixed(*phase == stage.phase),
        Condition::Blocked(side) => Condition::Fixed(blocked && *side == stage.side),
        other => other.clone(),
    }
}

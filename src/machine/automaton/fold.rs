//! The pass that folds into each condition what its node already knows: the phase, the player to
//! move, and whether that player is blocked.

use petgraph::visit::{EdgeRef, IntoEdgeReferences};

use super::{Automaton, Edge, Place, Stage, Terminal};
use crate::ir::{Core, Formula, Status};

/// Gives each node the endings that can fire there, and drops the edges whose guards cannot hold.
pub(super) fn fold_conditions(automaton: &mut Automaton, core: &Core) {
    let Automaton { graph, formulas, .. } = automaton;
    for node in graph.node_weights_mut().filter(|node| node.stage.starts_turn()) {
        let [free, blocked] = [false, true].map(|blocked| terminal(core, node.stage, blocked));
        node.terminal = Terminal { free, blocked };
    }
    for node in graph.node_weights_mut().filter(|it| matches!(it.stage.place, Place::End { .. })) {
        let Stage { phase, side, .. } = node.stage;
        let until = core.phases[phase.index()].until.as_ref();
        let until = until.map(|until| Stage::start(phase, side.other()).settle(until, false));
        node.until = until.filter(|until| *until != Formula::Fixed(false));
    }
    let edges: Vec<_> = graph.edge_references().map(|edge| (edge.id(), edge.source())).collect();
    for (edge, source) in edges {
        let (stage, changes) = (graph[source].stage, graph[source].until.is_some());
        let alive = match &mut graph[edge] {
            Edge::Choice(choice) => {
                let mut alive = true;
                choice.guards.retain(|&(guard, wanted)| {
                    match stage.settle(&formulas[guard], false) {
                        Formula::Fixed(value) => {
                            alive &= value == wanted;
                            false
                        }
                        _ => true,
                    }
                });
                alive
            }
            Edge::Change => changes,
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
        match stage.settle(formula, blocked) {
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

impl Stage {
    /// What is left of a formula here, where the player to move is `blocked` or is not.
    pub(crate) fn settle(self, formula: &Formula, blocked: bool) -> Formula {
        formula.given(&|status| match status {
            Status::ToMove(side) => Some(side == self.side),
            Status::InPhase(phase) => Some(phase == self.phase),
            Status::Blocked(side) => Some(blocked && side == self.side),
            Status::Repeated(_) | Status::Shuttled(..) => None,
        })
    }
}

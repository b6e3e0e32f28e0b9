//! The pass that merges places in mid-turn from which the same turns can be played.

use std::collections::HashMap;

use petgraph::stable_graph::NodeIndex;
use petgraph::visit::NodeIndexable;

use super::{Automaton, Place};
use crate::diagnostic::Span;
use crate::rules::MoveRule;

/// Moore's algorithm: start with all of a turn's places in one class, and split classes by where
/// their choices lead until none splits.
pub(super) fn merge_equal_places(automaton: &mut Automaton) {
    let graph = &automaton.graph;
    let is_step = |node: &NodeIndex| matches!(graph[*node].stage.place, Place::Step(_));
    let steps: Vec<_> = graph.node_indices().filter(is_step).collect();
    if steps.len() < 2 {
        return;
    }
    let unplaced = |rule: &MoveRule| MoveRule { span: Span::default(), ..rule.clone() };
    let moves: Vec<_> = automaton.moves.iter().map(unplaced).collect();
    let twins: Vec<_> =
        moves.iter().map(|rule| moves.iter().position(|twin| twin == rule)).collect();

    // A class is named after its first node. Each turn has its own end, so turns never mix.
    let mut class: Vec<usize> = (0..graph.node_bound()).collect();
    let mut first_alike = HashMap::new();
    for &node in &steps {
        let stage = graph[node].stage;
        let offers = automaton.choices(node).into_iter().map(|(choice, _)| {
            (choice.rank, choice.rule.map(|rule| twins[rule]), &choice.guards, choice.unless)
        });
        let key = (stage.phase, stage.side, offers.collect::<Vec<_>>());
        class[node.index()] = *first_alike.entry(key).or_insert(node.index());
    }
    let targets = |&node| automaton.choices(node).iter().map(|choice| choice.1.index()).collect();
    let targets: Vec<Vec<usize>> = steps.iter().map(targets).collect();
    loop {
        let mut first_alike = HashMap::new();
        let mut finer = class.clone();
        for (node, targets) in steps.iter().zip(&targets) {
            let sequels: Vec<_> = targets.iter().map(|&target| class[target]).collect();
            let key = (class[node.index()], sequels);
            finer[node.index()] = *first_alike.entry(key).or_insert(node.index());
        }
        if std::mem::replace(&mut class, finer) == class {
            break;
        }
    }
    for node in steps.into_iter().filter(|node| class[node.index()] != node.index()) {
        automaton.redirect(node, NodeIndex::new(class[node.index()]));
    }
}

//! The pass that drops what can never be played.

use std::collections::HashSet;

use petgraph::visit::Dfs;

use super::{Automaton, Edge, Place, Stage};
use crate::ir::Formula;

/// Drops moves without a route, hand-overs that a change of phase always overrules, and the places
/// in mid-turn that are then cut off or have nothing left to offer.
pub(super) fn drop_dead_edges(automaton: &mut Automaton) {
    let open: Vec<bool> =
        (0..automaton.actions.len()).map(|rule| automaton.has_routes(rule)).collect();
    automaton.graph.retain_edges(|graph, edge| match &graph[edge] {
        Edge::Choice(choice) => choice.rule.is_none_or(|rule| open[rule]),
        Edge::Stay => graph
            .edge_endpoints(edge)
            .is_some_and(|(end, _)| graph[end].until != Some(Formula::Fixed(true))),
        Edge::ForcedPass | Edge::Change => true,
    });

    for node in automaton.graph.node_indices().collect::<Vec<_>>() {
        let stage = automaton.graph[node].stage;
        let idle = automaton.choices(node).iter().all(|(choice, _)| choice.rule.is_none());
        if idle && matches!(stage.place, Place::Step(_)) {
            let end = automaton.nodes[&Stage { place: Place::End { passed: false }, ..stage }];
            automaton.redirect(node, end);
        }
    }

    let graph = &mut automaton.graph;
    let mut search = Dfs::empty(&*graph);
    search.stack.extend(graph.node_indices().filter(|&node| graph[node].stage.starts_turn()));
    let reached: HashSet<_> = std::iter::from_fn(|| search.next(&*graph)).collect();
    graph.retain_nodes(|graph, node| {
        reached.contains(&node) || !matches!(graph[node].stage.place, Place::Step(_))
    });
}

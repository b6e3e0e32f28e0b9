//! The game as a finite automaton, in petgraph.
//!
//! A node is "this player, at this place in this phase's turn". An edge is a choice of move, or the
//! hand-over at the end of a turn. The passes here shrink the graph; the engine then flattens it,
//! and play never looks at it again.

mod build;
mod fold;
mod merge;
mod overlap;
mod prune;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

use petgraph::stable_graph::{NodeIndex, StableDiGraph};
use petgraph::visit::{Dfs, EdgeRef, Walker};

use super::rays::RayTable;
use super::routes::RouteMask;
use crate::diagnostic::Diagnostic;
use crate::ir::{Action, Core, Formula};
use crate::rules::{Condition, MoveRule, PhaseId, Rules, Side};
use crate::sort::Order;

/// How far a turn has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Place {
    Start,
    /// The start of a turn that follows a forced pass, for a player who could be forced to pass too.
    AfterPass,
    /// In mid-turn. Places are numbered from 1 before any is merged, as stored positions name them.
    Step(u16),
    /// The turn is over; no position stands here.
    End {
        passed: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Stage {
    pub(crate) phase: PhaseId,
    pub(crate) side: Side,
    pub(crate) place: Place,
}

impl Stage {
    pub(crate) fn start(phase: PhaseId, side: Side) -> Self {
        Self { phase, side, place: Place::Start }
    }

    /// Where every game begins.
    pub(crate) fn opening(rules: &Rules) -> Self {
        Self::start(PhaseId(0), rules.phases[0].first.unwrap_or(Side::First))
    }

    #[inline]
    pub(crate) fn starts_turn(self) -> bool {
        matches!(self.place, Place::Start | Place::AfterPass)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub(crate) stage: Stage,
    /// At the start of a turn.
    pub(crate) terminal: Terminal,
    /// At the end of a turn: when to take the `Change` edge, if there is one.
    pub(crate) until: Option<Formula>,
}

/// The endings that can fire at a node, by index, each with what is left of its condition there.
#[derive(Clone, Debug, Default)]
pub(crate) struct Terminal {
    /// While the player has a move.
    pub(crate) free: Vec<(usize, Formula)>,
    /// When the player has none.
    pub(crate) blocked: Vec<(usize, Formula)>,
}

#[derive(Clone, Debug)]
pub(crate) enum Edge {
    Choice(Choice),
    ForcedPass,
    /// From the end of a turn to the next in the same phase.
    Stay,
    /// From the end of a turn to the next phase, in place of `Stay` when the node's `until` holds.
    Change,
}

/// One alternative at a place in a turn.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Choice {
    /// Its place among its node's choices, below 64.
    pub(crate) rank: u8,
    /// An index into `Automaton::actions`, or `None` for `done`.
    pub(crate) rule: Option<usize>,
    /// Indices into `Automaton::formulas`, each with the value that it must have.
    pub(crate) guards: Vec<(usize, bool)>,
    /// The ranks of the choices that must all be impossible.
    pub(crate) unless: u64,
    /// The ranks of earlier choices that may offer the same move, and then count instead.
    pub(crate) shadowed_by: u64,
}

#[derive(Clone, Debug)]
pub(crate) struct Automaton {
    /// Holds the start of every player's turn in every phase, reachable or not.
    pub(crate) graph: StableDiGraph<Node, Edge>,
    pub(crate) actions: Vec<Action>,
    /// The guards of the choices.
    pub(crate) formulas: Vec<Formula>,
    /// Each of `actions` as it was written, for putting it into words.
    pub(crate) moves: Vec<MoveRule>,
    /// The same for `formulas`.
    pub(crate) guards: Vec<Condition>,
    /// The routes open to each of `actions`.
    pub(super) routes: Vec<RouteMask>,
    /// Whether each of `actions` mentions `moved`.
    actions_ask_moved: Vec<bool>,
    /// The same for `formulas`.
    formulas_ask_moved: Vec<bool>,
    nodes: HashMap<Stage, NodeIndex>,
}

impl Automaton {
    /// Whether any choice mentions `moved`.
    pub(crate) fn mentions_moved(&self) -> bool {
        self.actions_ask_moved.contains(&true) || self.formulas_ask_moved.contains(&true)
    }

    pub(super) fn compile(
        rules: &Rules,
        core: &Core,
        rays: &RayTable,
    ) -> Result<Self, Vec<Diagnostic>> {
        let mut automaton = build::build(rules, core, rays)?;
        fold::fold_conditions(&mut automaton, core);
        prune::drop_dead_edges(&mut automaton);
        merge::merge_equal_places(&mut automaton);
        overlap::find_overlaps(&mut automaton, core, rays)?;
        Ok(automaton)
    }

    pub(crate) fn node(&self, stage: Stage) -> Option<NodeIndex> {
        self.nodes.get(&stage).copied().filter(|&node| self.graph.contains_node(node))
    }

    /// A node's choices by rank, each with the node that it leads to.
    pub(crate) fn choices(&self, node: NodeIndex) -> Vec<(&Choice, NodeIndex)> {
        let choices = self.graph.edges(node).filter_map(|edge| match edge.weight() {
            Edge::Choice(choice) => Some((choice, edge.target())),
            _ => None,
        });
        let mut choices: Vec<_> = choices.collect();
        choices.order_by_key(|(choice, _)| choice.rank);
        choices
    }

    /// Whether `node` is in mid-turn, and its choices ask where the previous move landed.
    pub(crate) fn asks_moved(&self, node: NodeIndex) -> bool {
        let asks = |(choice, _): (&Choice, _)| {
            choice.rule.is_some_and(|rule| self.actions_ask_moved[rule])
                || choice.guards.iter().any(|&(guard, _)| self.formulas_ask_moved[guard])
        };
        !self.graph[node].stage.starts_turn() && self.choices(node).into_iter().any(asks)
    }

    /// The nodes to which some path leads from `stage`, whatever its guards.
    pub(crate) fn reachable(&self, stage: Stage) -> Vec<NodeIndex> {
        let walk = |node| Dfs::new(&self.graph, node).iter(&self.graph).collect();
        self.node(stage).map_or_else(Vec::new, walk)
    }

    /// Whether the board and its fixed limits leave `self.actions[rule]` any route.
    pub(crate) fn has_routes(&self, rule: usize) -> bool {
        !self.routes[rule].is_empty()
    }

    /// Sends every edge into `old`, and every stage that named it, to `new`; then removes `old`.
    fn redirect(&mut self, old: NodeIndex, new: NodeIndex) {
        let incoming = self.graph.edges_directed(old, petgraph::Incoming);
        let incoming: Vec<_> =
            incoming.map(|edge| (edge.source(), edge.weight().clone())).collect();
        for (source, edge) in incoming {
            self.graph.add_edge(source, new, edge);
        }
        self.graph.remove_node(old);
        self.nodes.values_mut().filter(|node| **node == old).for_each(|node| *node = new);
    }
}

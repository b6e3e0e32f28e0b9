//! All that may ever happen in a game: the least fixed point of the static analysis over the
//! automaton.
//!
//! When nothing more can be added, the facts cover every position that play can reach, and whatever
//! they rule out is proved impossible. Allowing too much only costs a warning. Allowing too little
//! raises a false alarm.

use std::collections::HashMap;

use petgraph::stable_graph::NodeIndex;
use petgraph::visit::{EdgeRef, NodeIndexable};

use crate::ir::{Action, ActionKind, Analysis, Formula, SetExpr, Status};
use crate::machine::automaton::{Choice, Edge};
use crate::machine::{Machine, Place, Stage};

/// What may become of one action of the automaton.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct ActionUse {
    /// Some turn that may come offers it, under guards that may hold.
    pub(crate) offered: bool,
    pub(crate) made: bool,
    pub(crate) captures: bool,
    /// Its turn may go on after it.
    has_sequel: bool,
    /// Somewhere, this action always takes its place.
    pub(crate) eclipsed_by: Option<usize>,
}

pub(crate) struct Reachable<'a> {
    pub(super) machine: &'a Machine,
    pub(crate) analysis: Analysis<'a>,
    /// By node of the automaton, whether play may come there.
    reached: Vec<bool>,
    /// By action of the automaton.
    pub(crate) usage: Vec<ActionUse>,
    /// For pairs of actions, whether the first allows every move that the second does.
    covers: HashMap<(usize, usize), bool>,
}

impl<'a> Reachable<'a> {
    /// `None` if the analysis needs more steps than `fuel`.
    pub(crate) fn of(machine: &'a Machine, fuel: u64) -> Option<Self> {
        let Machine { rules, core, automaton, .. } = machine;
        let mut it = Self {
            machine,
            analysis: Analysis::at_start(core, rules, fuel),
            reached: vec![false; automaton.graph.node_bound()],
            usage: vec![ActionUse::default(); automaton.actions.len()],
            covers: HashMap::new(),
        };
        it.arrive(automaton.node(Stage::opening(rules))?);
        loop {
            let (facts, reached) = (it.analysis.facts().clone(), it.reached.clone());
            let usage = it.usage.clone();
            it.grow();
            if it.analysis.is_spent() {
                return None;
            } else if *it.analysis.facts() == facts && it.reached == reached && it.usage == usage {
                return Some(it);
            }
        }
    }

    fn arrive(&mut self, node: NodeIndex) {
        self.reached[node.index()] = true;
        self.analysis.enter(self.machine.automaton.graph[node].stage.phase);
    }

    /// Follows every edge out of what is reached, then makes every move that is on offer.
    fn grow(&mut self) {
        let Machine { core, automaton, .. } = self.machine;
        for node in automaton.graph.node_indices() {
            if !self.analysis.spend(1) || !self.reached[node.index()] {
                continue;
            }
            let (stage, until) = (automaton.graph[node].stage, &automaton.graph[node].until);
            let end = automaton.node(Stage { place: Place::End { passed: false }, ..stage });
            match (stage.place, end) {
                // A turn also ends when its next part is impossible.
                (Place::Step(_), Some(end)) => self.arrive(end),
                (Place::End { .. }, _) => {
                    self.analysis.apply_at_turn_end(&core.turn_ends[stage.side.index()].updates);
                }
                _ => {}
            }
            let choices = automaton.choices(node);
            for edge in automaton.graph.edges(node) {
                let open = match edge.weight() {
                    Edge::ForcedPass | Edge::Stay => true,
                    Edge::Change => {
                        until.as_ref().is_some_and(|it| self.analysis.truth(it) != Some(false))
                    }
                    Edge::Choice(choice) => self.offer(stage, &choices, choice, edge.target()),
                };
                if self.analysis.spend(1) && open {
                    self.arrive(edge.target());
                }
            }
        }
        for (action, usage) in automaton.actions.iter().zip(&mut self.usage) {
            if usage.offered && !self.analysis.is_spent() {
                let captures = self.analysis.apply(action, usage.has_sequel);
                usage.made |= captures.is_some();
                usage.captures |= captures == Some(true);
            }
        }
    }

    /// Puts a choice on offer, if it may be, and says whether it may be taken.
    fn offer(
        &mut self,
        stage: Stage,
        choices: &[(&Choice, NodeIndex)],
        choice: &Choice,
        target: NodeIndex,
    ) -> bool {
        let automaton = &self.machine.automaton;
        let fails = |&(guard, wanted): &(usize, bool)| {
            self.analysis.truth(&automaton.formulas[guard]) == Some(!wanted)
        };
        if choice.guards.iter().any(fails) {
            return false;
        }
        let Some(rule) = choice.rule else { return true };
        if stage.starts_turn() && follows_on(&automaton.actions[rule]) {
            return false;
        }
        if let Some((earlier, _)) = choices.iter().find(|it| self.eclipses(stage, it.0, choice)) {
            self.usage[rule].eclipsed_by = self.usage[rule].eclipsed_by.or(earlier.rule);
            return false;
        }
        let usage = &mut self.usage[rule];
        usage.has_sequel |= matches!(automaton.graph[target].stage.place, Place::Step(_));
        usage.offered = true;
        usage.made
    }

    /// Whether `earlier` is possible whenever `later` is, and then outranks it or counts instead.
    fn eclipses(&mut self, stage: Stage, earlier: &Choice, later: &Choice) -> bool {
        let Machine { core, automaton, .. } = self.machine;
        let (Some(first), Some(second)) = (earlier.rule, later.rule) else { return false };
        let outranks = later.unless >> earlier.rank & 1 == 1;
        if !(outranks || later.shadowed_by >> earlier.rank & 1 == 1)
            || earlier.unless & !later.unless != 0
            || !earlier.guards.iter().all(|guard| later.guards.contains(guard))
        {
            return false;
        }
        let (a, b) = (&automaton.actions[first], &automaton.actions[second]);
        let mut forbids = core.forbids.iter().filter(|(side, _)| *side == stage.side);
        // With other effects, a move may be allowed where its twin is forbidden.
        let sees_effects = |it: &Formula| !matches!(it, Formula::Status(Status::Shuttled(..)));
        if a.kind == ActionKind::Pass && b.kind != ActionKind::Pass {
            return outranks && a.is_unconditional() && forbids.next().is_none();
        }
        (a.updates == b.updates || !forbids.any(|(_, forbid)| sees_effects(forbid)))
            && *self.covers.entry((first, second)).or_insert_with(|| self.analysis.covers(a, b))
    }

    /// The starts of the turns that may come.
    pub(crate) fn turns(&self) -> Vec<NodeIndex> {
        let graph = &self.machine.automaton.graph;
        let comes =
            |node: &NodeIndex| self.reached[node.index()] && graph[*node].stage.starts_turn();
        graph.node_indices().filter(comes).collect()
    }

    /// The moves that may be made, each with whether it may capture.
    pub(crate) fn moves(&self) -> impl Iterator<Item = (&'a Action, bool)> {
        let actions = self.machine.automaton.actions.iter().zip(&self.usage);
        actions.filter(|(_, usage)| usage.made).map(|(action, usage)| (action, usage.captures))
    }
}

/// Whether only the piece that has just moved may make it.
pub(super) fn follows_on(action: &Action) -> bool {
    match &action.from {
        SetExpr::And(parts) => parts.contains(&SetExpr::Moved),
        from => *from == SetExpr::Moved,
    }
}

//! The automaton to the engine's table of nodes.

use std::collections::{HashMap, HashSet};

use petgraph::stable_graph::NodeIndex;
use petgraph::visit::EdgeRef;

use super::cpu::Native;
use super::fill::Fill;
use super::geometry::Geometry;
use super::lower::Lowering;
use super::program::{Choice, END, HandOver, Node, Stuck, Test};
use super::quick::Quick;
use super::shape::{Array, Shape};
use super::state::Slots;
use super::{Engine, Tuning};
use crate::board::Board;
use crate::machine::automaton::{Automaton, Edge, Place, Stage};
use crate::machine::layout::Layout;
use crate::machine::position::{Cause, Outcome};
use crate::machine::survey::Features;
use crate::rules::{Condition, CounterId, MarkId, Rules, Side, Stalemate};

/// Whether a game fits shape `S`.
pub(super) fn fits<S: Shape>(board: &Board, slots: Slots, features: &Features) -> bool {
    board.size() <= 64 * S::Points::LEN
        && board.graph.edge_count() <= 64 * S::Edges::LEN
        && slots.layers() <= S::Layers::LEN
        && slots.fields() <= S::Fields::LEN
        && (S::PILES || !features.piles)
}

struct Flattener<'a, S: Shape> {
    automaton: &'a Automaton,
    lowering: Lowering<'a, S>,
    ids: HashMap<NodeIndex, u16>,
}

pub(super) fn flatten<S: Shape>(
    rules: &Rules,
    features: &Features,
    automaton: &Automaton,
    layout: Layout,
    tuning: Tuning,
) -> Engine<S> {
    let geometry = Geometry::new(&rules.board, layout);
    let slots = Slots::of(rules);
    let graph = &automaton.graph;
    let standing = |node: &NodeIndex| !matches!(graph[*node].stage.place, Place::End { .. });
    let places: Vec<_> = graph.node_indices().filter(standing).collect();
    let flattener = Flattener {
        automaton,
        lowering: Lowering { rules, features, geometry: &geometry, slots },
        ids: places.iter().copied().zip(0..).collect(),
    };
    let lowering = &flattener.lowering;
    let generators = automaton.moves.iter().zip(&automaton.routes);
    let mut generators: Vec<_> =
        generators.map(|(rule, routes)| lowering.generator(rule, routes)).collect();
    let guards: Vec<_> = automaton.guards.iter().map(|guard| lowering.test(guard)).collect();
    let forbids = Side::BOTH.map(|side| {
        let own = rules.forbids.iter().enumerate().filter(|(_, forbid)| forbid.player == side);
        own.map(|(index, forbid)| (lowering.test(&forbid.condition), index)).collect::<Vec<_>>()
    });
    let mut nodes: Vec<_> = places.iter().map(|&place| flattener.node(place)).collect();
    if tuning.filled_slides {
        // Shadows are cast between words of first rays, which a fill does not give.
        let shadowy = |node: &&Node<S>| node.choices.iter().any(|choice| choice.shadowed_by != 0);
        let shadowy = nodes.iter().filter(shadowy).flat_map(|node| &node.choices);
        let shadowy: HashSet<_> = shadowy.filter_map(|choice| choice.generator).collect();
        for index in (0..generators.len()).filter(|index| !shadowy.contains(index)) {
            generators[index].fill = Fill::plan(&generators[index], &geometry);
        }
    }
    for node in &mut nodes {
        let side = node.stage.side;
        let wake_at = |(test, _): &(Test<S>, _)| {
            if tuning.sleeping_forbids { wakes_at(test, side) } else { 0 }
        };
        node.forbids_wake_at = forbids[side.index()].iter().map(wake_at).min().unwrap_or(u16::MAX);
        if tuning.quick_nodes {
            node.quick = Quick::plan(&node.choices, &generators, &guards, &geometry, slots);
        }
    }
    let counters =
        (0..).map(CounterId).zip(&rules.counters).filter(|(_, counter)| counter.each_turn);
    let marks = (0..).map(MarkId).zip(&rules.marks).filter(|(_, mark)| mark.each_turn);
    let fresh_fields: Vec<_> =
        counters.map(|(id, counter)| (slots.counter(id), counter.start)).collect();
    let fresh_layers: Vec<_> =
        marks.map(|(id, mark)| (slots.mark(id), geometry.set(mark.start))).collect();
    Engine {
        node_ids: nodes.iter().map(|node| node.stage).zip(0..).collect(),
        turn_starts: rules
            .phase_ids()
            .map(|phase| Side::BOTH.map(|side| flattener.id(Stage::start(phase, side))))
            .collect(),
        nodes,
        generators,
        guards,
        forbids,
        upkeep: !fresh_fields.is_empty()
            || !fresh_layers.is_empty()
            || features.turn_caps != [0; 2],
        fresh_fields,
        fresh_layers,
        size: rules.board.size(),
        slots,
        features: features.clone(),
        native: Native::detect().filter(|_| tuning.native),
        geometry,
    }
}

/// The pass that lets forbids sleep: the shortest run of back-and-forth moves from which one more
/// move by `side` can make `test` hold. Until then no move needs trying.
fn wakes_at<S: Shape>(test: &Test<S>, side: Side) -> u16 {
    match test {
        Test::Shuttled(shuttler, run) if *shuttler == side => *run,
        Test::All(parts) => parts.iter().map(|part| wakes_at(part, side)).max().unwrap_or(0),
        Test::Any(parts) => parts.iter().map(|part| wakes_at(part, side)).min().unwrap_or(u16::MAX),
        Test::Fixed(false) => u16::MAX,
        _ => 0,
    }
}

impl<S: Shape> Flattener<'_, S> {
    fn id(&self, stage: Stage) -> u16 {
        self.ids[&self.automaton.node(stage).expect("every turn has a start")]
    }

    fn node(&self, place: NodeIndex) -> Node<S> {
        let node = &self.automaton.graph[place];
        let stage = node.stage;
        let choices = self.automaton.choices(place);
        // Dead choices have left gaps among the ranks.
        let by_index = |ranks: u64| {
            let members =
                choices.iter().enumerate().filter(|(_, (choice, _))| ranks >> choice.rank & 1 == 1);
            members.fold(0, |set, (index, _)| set | 1 << index)
        };
        let choices = choices.iter().map(|(choice, target)| Choice {
            generator: choice.rule,
            guards: choice.guards.clone(),
            unless: by_index(choice.unless),
            shadowed_by: by_index(choice.shadowed_by),
            next: self.ids.get(target).copied().unwrap_or(END),
        });
        Node {
            quick: Quick::General,
            endings: self.endings(&node.endings),
            hand_over: self.hand_over(stage, false),
            shuttle_cap: self.lowering.features.shuttle_caps[stage.side.index()],
            forbids_wake_at: 0,
            asks_moved: self.automaton.asks_moved(place),
            stage,
            choices: choices.collect(),
            blocked_endings: self.endings(&node.blocked_endings),
            stuck: self.stuck(stage),
        }
    }

    fn endings(&self, endings: &[(usize, Condition)]) -> Vec<(Test<S>, Outcome)> {
        let lower = |(index, condition): &(usize, Condition)| {
            let winner = self.lowering.rules.endings[*index].winner;
            (self.lowering.test(condition), Outcome { winner, cause: Cause::Ending(*index as u32) })
        };
        endings.iter().map(lower).collect()
    }

    fn hand_over(&self, stage: Stage, passed: bool) -> HandOver<S> {
        // A phase that always ends has lost its `Stay`, but its `until` is still judged from there.
        let mut hand_over =
            HandOver { stay: self.id(Stage::start(stage.phase, stage.side.other())), change: None };
        let end = self.automaton.node(Stage { place: Place::End { passed }, ..stage });
        for edge in self.automaton.graph.edges(end.expect("every turn has an end")) {
            match edge.weight() {
                Edge::Change(until) => {
                    hand_over.change = Some((self.lowering.test(until), self.ids[&edge.target()]));
                }
                _ => hand_over.stay = self.ids[&edge.target()],
            }
        }
        hand_over
    }

    fn stuck(&self, stage: Stage) -> Stuck<S> {
        let ends = |winner| Stuck::Ends(Outcome { winner, cause: Cause::Stalemate(stage.side) });
        match (stage.place, self.lowering.rules[stage.side].stalemate) {
            (Place::Step(_), _) => Stuck::Stops,
            (Place::AfterPass, _) => Stuck::Ends(Outcome { winner: None, cause: Cause::Deadlock }),
            (_, Stalemate::Lose) => ends(Some(stage.side.other())),
            (_, Stalemate::Win) => ends(Some(stage.side)),
            (_, Stalemate::Draw) => ends(None),
            (_, Stalemate::Pass) => Stuck::Passes(self.hand_over(stage, true)),
        }
    }
}

//! All that may ever happen in a game, worked out without playing it.
//!
//! The facts begin as those of the start and only grow: where each piece may stand, which moves may
//! be made, which turns may come. Order is forgotten, so a point that was once empty and once held
//! a goat may do either at any time. When nothing more can be added, the facts cover every position
//! that play can reach, and whatever they rule out is proved impossible.
//!
//! Allowing too much only costs a warning. Allowing too little raises a false alarm.

mod bounds;
mod moves;
mod range;
mod siege;
mod stock;

use std::cell::RefCell;

use petgraph::stable_graph::NodeIndex;
use petgraph::visit::{EdgeRef, NodeIndexable};

use moves::{Course, Reach};

use super::budget::Budget;
use crate::board::PointSet;
use crate::machine::automaton::Edge;
use crate::machine::{Machine, Place, Stage};
use crate::rules::{MAX_PIECES, MoveRule, PhaseId, PieceId, Rules};

/// What a point may hold: nothing, or a kind of piece.
const CONTENTS: usize = MAX_PIECES + 1;
const EMPTY: usize = 0;

fn content(piece: PieceId) -> usize {
    piece.index() + 1
}

/// What may become of the pieces of one kind.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Fate {
    pub(super) placed: bool,
    /// They are captured in multiples of this; 0 if never.
    pub(super) batch: i64,
    /// Whether one turn may capture several.
    pub(super) in_bulk: bool,
}

#[derive(Clone, PartialEq)]
struct Facts {
    /// By content, the points that may hold it.
    holds: [PointSet; CONTENTS],
    fates: [Fate; MAX_PIECES],
    counters: Vec<(i64, i64)>,
    marks: Vec<PointSet>,
    /// By node of the automaton, whether play may come there.
    reached: Vec<bool>,
    /// A bit for each phase that may be entered.
    phases: u64,
    /// By move of the automaton, whether it may be made, may capture, and may have a sequel.
    made: Vec<bool>,
    captures: Vec<bool>,
    followed: Vec<bool>,
}

pub(super) struct Prospect<'a> {
    machine: &'a Machine,
    rules: &'a Rules,
    all: PointSet,
    piles: bool,
    courses: Vec<Course>,
    facts: Facts,
    /// Narrows every answer to the positions in which just so many of one piece are captured.
    pub(super) supposed: Option<(PieceId, i64)>,
    /// Once it is spent, every answer is "maybe".
    budget: RefCell<Budget>,
}

impl<'a> Prospect<'a> {
    /// `None` if the budget does not last.
    pub(super) fn of(machine: &'a Machine, budget: Budget) -> Option<Self> {
        let Machine { rules, automaton, features, .. } = machine;
        let (mut holds, start) = ([PointSet::EMPTY; CONTENTS], machine.start());
        for (point, pile) in rules.board.points().zip(&start.pieces) {
            holds[pile.map_or(EMPTY, |(piece, _)| content(piece))].insert(point);
        }
        let by_move = vec![false; automaton.moves.len()];
        let facts = Facts {
            holds,
            fates: Default::default(),
            counters: start.counters.iter().map(|&value| (value.into(), value.into())).collect(),
            marks: start.marks,
            reached: vec![false; automaton.graph.node_bound()],
            phases: 0,
            made: by_move.clone(),
            captures: by_move.clone(),
            followed: by_move,
        };
        let mut prospect = Self {
            machine,
            rules,
            all: rules.board.all(),
            piles: features.piles,
            courses: moves::courses(&rules.board),
            facts,
            supposed: None,
            budget: RefCell::new(budget),
        };
        prospect.arrive(automaton.node(start.stage)?);
        loop {
            let before = prospect.facts.clone();
            prospect.grow();
            if prospect.is_spent() {
                return None;
            } else if prospect.facts == before {
                return Some(prospect);
            }
        }
    }

    fn spend(&self, work: u64) -> bool {
        self.budget.borrow_mut().spend(work)
    }

    pub(super) fn is_spent(&self) -> bool {
        self.budget.borrow().is_spent()
    }

    fn arrive(&mut self, node: NodeIndex) {
        self.facts.reached[node.index()] = true;
        self.facts.phases |= 1 << self.machine.automaton.graph[node].stage.phase.0;
    }

    /// Follows every edge out of what is reached, then makes every move that is on offer.
    fn grow(&mut self) {
        let automaton = &self.machine.automaton;
        let mut offered = vec![false; automaton.moves.len()];
        for node in automaton.graph.node_indices() {
            if !self.spend(1) || !self.facts.reached[node.index()] {
                continue;
            }
            // A turn also ends when its next part is impossible.
            let stage = automaton.graph[node].stage;
            let end = automaton.node(Stage { place: Place::End { passed: false }, ..stage });
            if let (Place::Step(_), Some(end)) = (stage.place, end) {
                self.arrive(end);
            }
            for edge in automaton.graph.edges(node) {
                self.spend(1);
                let open = match edge.weight() {
                    Edge::ForcedPass | Edge::Stay => true,
                    Edge::Change(until) => self.truth(until) != Some(false),
                    Edge::Choice(choice) => {
                        let fails = |&(guard, wanted): &(usize, bool)| {
                            self.truth(&automaton.guards[guard]) == Some(!wanted)
                        };
                        !choice.guards.iter().any(fails)
                            && choice.rule.is_none_or(|rule| {
                                let next = automaton.graph[edge.target()].stage.place;
                                self.facts.followed[rule] |= matches!(next, Place::Step(_));
                                offered[rule] = true;
                                self.facts.made[rule]
                            })
                    }
                };
                if open {
                    self.arrive(edge.target());
                }
            }
        }
        for index in (0..offered.len()).filter(|&index| offered[index]) {
            if !self.is_spent() {
                self.make(index);
            }
        }
    }

    pub(super) fn enters(&self, phase: PhaseId) -> bool {
        self.facts.phases >> phase.0 & 1 == 1
    }

    /// The starts of the turns that may come.
    pub(super) fn turns(&self) -> Vec<NodeIndex> {
        let graph = &self.machine.automaton.graph;
        let comes =
            |node: &NodeIndex| self.facts.reached[node.index()] && graph[*node].stage.starts_turn();
        graph.node_indices().filter(comes).collect()
    }

    /// The moves that may be made, each with whether it may capture.
    pub(super) fn moves(&self) -> impl Iterator<Item = (&'a MoveRule, bool)> {
        let moves = self.machine.automaton.moves.iter().enumerate();
        moves
            .filter(|&(index, _)| self.facts.made[index])
            .map(|(index, rule)| (rule, self.facts.captures[index]))
    }

    pub(super) fn fate(&self, piece: PieceId) -> Fate {
        self.facts.fates[piece.index()]
    }

    /// The points on which `piece` may stand.
    pub(super) fn ground(&self, piece: PieceId) -> PointSet {
        self.facts.holds[content(piece)]
    }
}

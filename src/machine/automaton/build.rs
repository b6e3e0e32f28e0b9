//! Turn patterns to automaton nodes, by taking derivatives: a place in a turn is the list of what
//! is still to be played, and its edges are the moves with which that list can begin.

use std::collections::{HashMap, VecDeque};

use petgraph::stable_graph::NodeIndex;

use super::{Automaton, Choice, Edge, Node, Place, Stage};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::ir::{Core, Guard, Offer, TurnExpr};
use crate::machine::rays::RayTable;
use crate::machine::routes::RouteMask;
use crate::rules::{PhaseId, Rules, Side, Stalemate};

const EMPTY_TURN: Code = Code::error("empty_turn");
const TURN_TOO_LARGE: Code = Code::error("turn_too_large");

const MAX_CHOICES: usize = 64;
const MAX_PLACES: usize = 4096;
const MAX_MOVES: usize = 1024;
/// Bounds the work on one place, whose branches can multiply without yielding a move.
const MAX_BRANCHES: usize = 2048;

/// Something still to be played in a turn.
#[derive(Clone, Copy)]
enum Task<'a> {
    Play(&'a TurnExpr),
    /// The parts of a `then` that are left.
    Parts(&'a [TurnExpr]),
    Repeat(&'a TurnExpr, u8),
    /// Further links of a chain.
    Link {
        body: &'a TurnExpr,
        forced: bool,
    },
}

impl Task<'_> {
    /// Tells tasks apart by address, as equal text may stand in several places.
    fn identity(self) -> (u8, usize, usize) {
        let address = |pattern: &TurnExpr| std::ptr::from_ref(pattern).addr();
        match self {
            Self::Play(pattern) => (0, address(pattern), 0),
            Self::Parts(parts) => (1, parts.as_ptr().addr(), parts.len()),
            Self::Repeat(body, times) => (2, address(body), times.into()),
            Self::Link { body, .. } => (3, address(body), 0),
        }
    }
}

/// One way through the patterns towards a move.
#[derive(Clone, Default)]
struct Branch<'a> {
    /// The next task is the last.
    tasks: Vec<Task<'a>>,
    guards: Vec<(usize, bool)>,
    unless: u64,
    /// Whether the player has passed up something optional.
    declined: bool,
    /// Whether the move must be made by the piece that has just moved.
    linked: bool,
}

impl<'a> Branch<'a> {
    fn with(&self, tasks: &[Task<'a>]) -> Self {
        let mut branch = self.clone();
        branch.tasks.extend(tasks);
        branch
    }

    fn guarded(mut self, guard: usize, value: bool) -> Self {
        self.guards.push((guard, value));
        self
    }
}

struct TooLarge;

struct Builder<'a> {
    rules: &'a Rules,
    core: &'a Core,
    rays: &'a RayTable,
    automaton: Automaton,
    /// The choices found so far at the place being built, each with what it leaves to be played.
    found: Vec<(Choice, Vec<Task<'a>>)>,
    branches: usize,
}

pub(super) fn build(
    rules: &Rules,
    core: &Core,
    rays: &RayTable,
) -> Result<Automaton, Vec<Diagnostic>> {
    let automaton = Automaton {
        graph: Default::default(),
        actions: Vec::new(),
        formulas: Vec::new(),
        moves: Vec::new(),
        guards: Vec::new(),
        routes: Vec::new(),
        actions_ask_moved: Vec::new(),
        formulas_ask_moved: Vec::new(),
        nodes: HashMap::new(),
    };
    let mut builder = Builder { rules, core, rays, automaton, found: Vec::new(), branches: 0 };
    let mut errors = Vec::new();
    for phase in rules.phase_ids() {
        for side in Side::BOTH {
            if let Err(error) = builder.turn(phase, side) {
                let fatal = error.code == TURN_TOO_LARGE;
                errors.push(error);
                if fatal {
                    return Err(errors);
                }
            }
        }
    }
    if errors.is_empty() { Ok(builder.automaton) } else { Err(errors) }
}

impl<'a> Builder<'a> {
    fn node(&mut self, stage: Stage) -> NodeIndex {
        let Automaton { graph, nodes, .. } = &mut self.automaton;
        let node = || Node { stage, terminal: Default::default(), until: None };
        *nodes.entry(stage).or_insert_with(|| graph.add_node(node()))
    }

    fn passes(&self, side: Side) -> bool {
        self.rules[side].stalemate == Stalemate::Pass
    }

    fn turn(&mut self, phase: PhaseId, side: Side) -> Result<(), Diagnostic> {
        let at = |place| Stage { phase, side, place };
        let whole = vec![Task::Play(&self.core.phases[phase.index()].turns[side.index()])];
        let start = self.node(at(Place::Start));
        let end = self.hand_over(phase, side, false);
        let mut queue = VecDeque::from([(start, whole.clone())]);
        if self.passes(side) {
            let passed = self.hand_over(phase, side, true);
            self.automaton.graph.add_edge(start, passed, Edge::ForcedPass);
            if self.passes(side.other()) {
                queue.push_back((self.node(at(Place::AfterPass)), whole));
            }
        }
        let mut steps = HashMap::new();
        while let Some((node, tasks)) = queue.pop_front() {
            self.branches = 0;
            let explored = self.explore(Branch { tasks, ..Branch::default() });
            let found = std::mem::take(&mut self.found);
            if explored.is_err() || self.automaton.graph.node_count() > MAX_PLACES {
                return Err(self.too_large(phase, side));
            }
            if node == start && found.iter().any(|(choice, _)| choice.rule.is_none()) {
                return Err(self.empty_turn(phase, side, &found[0].0));
            }
            for (choice, rest) in found {
                let target = if rest.is_empty() {
                    end
                } else {
                    let place = Place::Step(steps.len() as u16 + 1);
                    let key: Vec<_> = rest.iter().map(|task| task.identity()).collect();
                    *steps.entry(key).or_insert_with(|| {
                        let step = self.node(at(place));
                        queue.push_back((step, rest));
                        step
                    })
                };
                self.automaton.graph.add_edge(node, target, Edge::Choice(choice));
            }
        }
        Ok(())
    }

    /// The node at the end of a turn, with its edges to the next turn.
    fn hand_over(&mut self, phase: PhaseId, side: Side, passed: bool) -> NodeIndex {
        let rules = self.rules;
        let end = self.node(Stage { phase, side, place: Place::End { passed } });
        let mut link = |phase, next: Side, edge| {
            let deadlock = passed && next != side && self.passes(next);
            let place = if deadlock { Place::AfterPass } else { Place::Start };
            let target = self.node(Stage { phase, side: next, place });
            self.automaton.graph.add_edge(end, target, edge);
        };
        link(phase, side.other(), Edge::Stay);
        if let Some((_, next)) = &rules[phase].end {
            link(*next, rules[*next].first.unwrap_or(side.other()), Edge::Change);
        }
        end
    }

    /// Finds the moves with which `branch` can begin, and returns their ranks.
    fn explore(&mut self, mut branch: Branch<'a>) -> Result<u64, TooLarge> {
        let mut ranks = 0;
        loop {
            self.branches += 1;
            if self.branches > MAX_BRANCHES {
                return Err(TooLarge);
            }
            let Some(task) = branch.tasks.pop() else {
                return Ok(ranks | if branch.declined { self.offer(None, branch)? } else { 0 });
            };
            match task {
                Task::Parts([]) => {}
                Task::Parts([last]) | Task::Repeat(last, 1) => branch.tasks.push(Task::Play(last)),
                Task::Parts([first, rest @ ..]) => {
                    branch.tasks.extend([Task::Parts(rest), Task::Play(first)]);
                }
                Task::Repeat(body, times) => {
                    branch.tasks.extend([Task::Repeat(body, times - 1), Task::Play(body)]);
                }
                Task::Link { body, forced } => {
                    let link = Branch { linked: true, ..branch.with(&[task, Task::Play(body)]) };
                    let links = self.explore(link)?;
                    ranks |= links;
                    branch.unless |= if forced { links } else { 0 };
                    branch.declined |= !forced;
                }
                Task::Play(TurnExpr::Move(rule)) => {
                    let rule = self.intern_move(rule, branch.linked)?;
                    return Ok(ranks | self.offer(Some(rule), branch)?);
                }
                Task::Play(pattern @ (TurnExpr::Or(options) | TurnExpr::Prefer(options))) => {
                    for option in options {
                        let offered = self.explore(branch.with(&[Task::Play(option)]))?;
                        ranks |= offered;
                        if matches!(pattern, TurnExpr::Prefer(_)) {
                            branch.unless |= offered;
                        }
                    }
                    return Ok(ranks);
                }
                Task::Play(TurnExpr::Then(parts)) => branch.tasks.push(Task::Parts(parts)),
                Task::Play(TurnExpr::Times(times, body)) => {
                    branch.tasks.push(Task::Repeat(body, *times));
                }
                Task::Play(TurnExpr::Optional(body)) => {
                    ranks |= self.explore(branch.with(&[Task::Play(body)]))?;
                    branch.declined = true;
                }
                Task::Play(TurnExpr::If(guard, yes, no)) => {
                    let guard = self.intern_guard(guard)?;
                    ranks |= self.explore(branch.with(&[Task::Play(yes)]).guarded(guard, true))?;
                    branch = branch.with(&[Task::Play(no)]).guarded(guard, false);
                }
                Task::Play(TurnExpr::While(guard, body)) => {
                    let guard = self.intern_guard(guard)?;
                    let again = branch.with(&[task, Task::Play(body)]).guarded(guard, true);
                    let rounds = self.explore(again)?;
                    ranks |= rounds;
                    branch.unless |= rounds;
                }
                Task::Play(TurnExpr::Chain { body, forced }) => {
                    branch.tasks.extend([Task::Link { body, forced: *forced }, Task::Play(body)]);
                }
            }
        }
    }

    fn offer(&mut self, rule: Option<usize>, branch: Branch<'a>) -> Result<u64, TooLarge> {
        let rank = self.found.len();
        if rank == MAX_CHOICES {
            return Err(TooLarge);
        }
        let Branch { tasks, guards, unless, .. } = branch;
        self.found.push((Choice { rank: rank as u8, rule, guards, unless, shadowed_by: 0 }, tasks));
        Ok(1 << rank)
    }

    fn intern_move(&mut self, offer: &Offer, linked: bool) -> Result<usize, TooLarge> {
        let link = linked.then(|| offer.linked(self.core));
        let Offer { action, written, asks_moved } = link.as_ref().unwrap_or(offer);
        let Automaton { actions, moves, routes, actions_ask_moved, .. } = &mut self.automaton;
        let index = intern(moves, written)?;
        if index == actions.len() {
            routes.push(RouteMask::new(action, self.core.corridor(action), self.core, self.rays));
            actions.push(action.clone());
            actions_ask_moved.push(*asks_moved);
        }
        Ok(index)
    }

    fn intern_guard(&mut self, guard: &Guard) -> Result<usize, TooLarge> {
        let Automaton { formulas, guards, formulas_ask_moved, .. } = &mut self.automaton;
        let index = intern(guards, &guard.written)?;
        if index == formulas.len() {
            formulas.push(guard.formula.clone());
            formulas_ask_moved.push(guard.asks_moved);
        }
        Ok(index)
    }

    fn span_of(&self, phase: PhaseId, choice: &Choice) -> Span {
        choice.rule.map_or(self.rules[phase].span, |rule| self.automaton.actions[rule].span)
    }

    fn empty_turn(&self, phase: PhaseId, side: Side, first: &Choice) -> Diagnostic {
        let player = &self.rules[side].name;
        Diagnostic::new(EMPTY_TURN, format!("a turn of `{player}` could end before any move"))
            .label(self.span_of(phase, first), "this is optional, and so is all that follows")
            .help("to let a player do nothing, write `(or … (pass))` in place of `(optional …)`")
    }

    fn too_large(&self, phase: PhaseId, side: Side) -> Diagnostic {
        let player = &self.rules[side].name;
        Diagnostic::new(TURN_TOO_LARGE, format!("a turn of `{player}` has too many parts"))
            .label(self.rules[phase].span, "in this phase")
            .help(format!(
                "a turn may offer {MAX_CHOICES} alternatives at a time, and a game may have \
                 {MAX_PLACES} places in its turns and {MAX_MOVES} different moves"
            ))
    }
}

fn intern<T: Clone + PartialEq>(known: &mut Vec<T>, item: &T) -> Result<usize, TooLarge> {
    let index = known.iter().position(|other| other == item).unwrap_or(known.len());
    if index == known.len() {
        known.push(item.clone());
    }
    if index < MAX_MOVES { Ok(index) } else { Err(TooLarge) }
}

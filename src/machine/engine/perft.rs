//! Counts the sequences of moves, or of whole turns, of a given length.

use hashbrown::HashSet;

use super::Engine;
use super::batch::Move;
use super::program::{CompiledNode, END, Kernel, Motion, Op, Stuck, Test};
use super::set::Rays;
use super::shape::{Array, Shape, Words};
use super::state::{State, VACANT};
use super::workspace::Workspace;
use crate::cpu::on_cpu;

/// The units of work between two calls of `Tally::goes_on`.
const WORK_BETWEEN_POLLS: u64 = 1 << 20;

/// One run of counting.
pub(in crate::machine) struct Tally<'a, S: Shape> {
    engine: &'a Engine<S>,
    workspace: Workspace<S>,
    /// The moves of every position on the current line.
    moves: Vec<Move>,
    /// Is asked now and then whether to go on.
    goes_on: &'a dyn Fn() -> bool,
    next_poll: u64,
}

/// A state in a turn, with the index of the one before it and the move between them.
struct Reached<S: Shape> {
    state: State<S>,
    by: Option<(usize, Move)>,
    ends_turn: bool,
}

impl<'a, S: Shape> Tally<'a, S> {
    pub(crate) fn new(
        engine: &'a Engine<S>,
        workspace: Workspace<S>,
        goes_on: &'a dyn Fn() -> bool,
    ) -> Self {
        Self { engine, workspace, moves: Vec::new(), goes_on, next_poll: 0 }
    }

    /// False once it has met a turn that is too large to judge, after which its counts mean nothing.
    pub(crate) fn is_sound(&self) -> bool {
        self.workspace.context.unjudged.is_none()
    }

    #[inline]
    fn poll(&mut self) -> Option<()> {
        if self.workspace.work() >= self.next_poll {
            self.next_poll = self.workspace.work() + WORK_BETWEEN_POLLS;
            return (self.is_sound() && (self.goes_on)()).then_some(());
        }
        Some(())
    }

    /// The number of sequences of `depth` moves, or `None` if it was told to stop.
    pub(crate) fn moves(&mut self, state: &State<S>, depth: u8) -> Option<u64> {
        let engine = self.engine;
        match depth {
            0 => return Some(1),
            1 => return Some(engine.count(state, &mut self.workspace).unwrap_or(0).into()),
            2 if let Some(leaves) = on_cpu!(engine.native, |_cpu| engine
                .replies_to_placings(state, &self.workspace)) =>
            {
                return Some(leaves);
            }
            _ => {}
        }
        let (first, mark) = (self.moves.len(), self.workspace.depth());
        let mut leaves = 0;
        if engine.moves(state, &mut self.workspace, &mut self.moves).is_ok() {
            for index in first..self.moves.len() {
                self.poll()?;
                let mut next = *state;
                engine.play(&mut next, self.moves[index], &mut self.workspace);
                leaves += match depth {
                    2 => engine.count(&next, &mut self.workspace).unwrap_or(0).into(),
                    _ => self.moves(&next, depth - 1)?,
                };
                self.workspace.rewind(mark);
            }
        }
        self.moves.truncate(first);
        Some(leaves)
    }

    /// The same for whole turns, where those that lead to one position count as one.
    pub(crate) fn turns(&mut self, state: &State<S>, depth: u8) -> Option<u64> {
        let Some(rest) = depth.checked_sub(1) else { return Some(1) };
        let (mark, mut leaves) = (self.workspace.depth(), 0);
        for reached in self.turn(state)?.iter().filter(|reached| reached.ends_turn) {
            self.engine.remember(&reached.state, &mut self.workspace);
            leaves += self.turns(&reached.state, rest)?;
            self.workspace.rewind(mark);
        }
        Some(leaves)
    }

    /// Shows `visit` each state in which this turn can end, with the fewest moves that lead there.
    pub(crate) fn whole_turns(
        &mut self,
        start: &State<S>,
        mut visit: impl FnMut(&[Move], &State<S>),
    ) -> Option<()> {
        let reached = self.turn(start).filter(|_| self.is_sound())?;
        for end in reached.iter().filter(|it| it.ends_turn) {
            let links = std::iter::successors(end.by, |&(index, _)| reached[index].by);
            self.moves.clear();
            self.moves.extend(links.map(|(_, mv)| mv));
            self.moves.reverse();
            visit(&self.moves, &end.state);
        }
        Some(())
    }

    /// `start`, then each state that the rest of its turn can reach, by the fewest moves.
    fn turn(&mut self, start: &State<S>) -> Option<Vec<Reached<S>>> {
        let (engine, mark) = (self.engine, self.workspace.depth());
        let mut reached = vec![Reached { state: *start, by: None, ends_turn: false }];
        let (mut seen, mut index) = (HashSet::new(), 0);
        while let Some(&Reached { state, ends_turn, .. }) = reached.get(index) {
            self.poll()?;
            self.moves.clear();
            if !ends_turn && engine.moves(&state, &mut self.workspace, &mut self.moves).is_ok() {
                for &mv in &self.moves {
                    let mut state = state;
                    engine.play(&mut state, mv, &mut self.workspace);
                    self.workspace.rewind(mark);
                    let ends_turn = engine.stage(&state).starts_turn();
                    if seen.insert(if ends_turn {
                        engine.position_key(&state)
                    } else {
                        engine.hash(&state)
                    }) {
                        reached.push(Reached { state, by: Some((index, mv)), ends_turn });
                    }
                }
            }
            index += 1;
        }
        Some(reached)
    }
}

/// Whether no test at the start of a node's turn looks at the board, and none of its moves is tried.
fn is_blind(node: &CompiledNode) -> bool {
    node.trials.is_none()
        && !node.has_shadows
        && node.endings.iter().all(|it| matches!(it.screen, Test::Field(_)) && it.rest.is_none())
}

impl<S: Shape> Engine<S> {
    /// Counts the replies to all of a state's moves while playing only one, where those are plain
    /// placements and the replies are plain steps and hops.
    #[inline(always)]
    fn replies_to_placings(&self, state: &State<S>, workspace: &Workspace<S>) -> Option<u64> {
        let (node, context) = (self.node(state), &workspace.context);
        let [placing] = &node.choices[..] else { return None };
        let is_plain = (placing.kernel, placing.motion, placing.next)
            == (Kernel::Place, Motion::Place, END)
            && placing.action.effects.iter().all(|effect| matches!(effect, Op::Assign(_)))
            && node.hand_over.change.iter().all(|(until, _)| matches!(**until, Test::Field(_)));
        if !is_plain
            || placing.gated
            || placing.is_limited
            || node.has_upkeep
            || node.trials.is_some()
        {
            return None;
        }
        self.first_ending(&node.endings, state, context).ok()?;
        let placings = self.run_kernel(placing, state);
        let points = S::Points::from_fn(|word| placings.word(word));
        let mut next = *state;
        self.end_turn_with(node, &mut next, Move::new(0, 0, points.first()?), context);
        let reply = self.node(&next);
        if !is_blind(reply) || !matches!(reply.stuck, Stuck::Ends(_)) {
            return None;
        }
        self.first_ending(&reply.endings, &next, context).ok()?;
        let barred = state.vacant().xor(points);
        let mut filled = state.entering(VACANT);
        if !barred.is_zero() {
            filled = filled ^ self.geometry.entering(barred);
        }
        // A reply that is open now survives every placement but the one on its landing. A placement
        // also opens the hops over itself.
        let mut leaves = 0;
        for choice in &reply.choices {
            if choice.gated || choice.is_limited || choice.mover == placing.mover {
                return None;
            }
            let open = self.run_kernel(choice, state);
            let (closed, opened) = match choice.kernel {
                Kernel::Step => (open & filled, Rays::empty()),
                Kernel::Hop if !choice.over.contains(&(VACANT as u8)) => {
                    let firsts = state.leaving(choice.mover.into())
                        & Rays::from_words(&choice.action.generator.firsts);
                    let over =
                        if choice.over.contains(&placing.mover) { filled } else { Rays::empty() };
                    (
                        open & filled.shifted_back(),
                        firsts & over & state.entering(VACANT).shifted_back(),
                    )
                }
                _ => return None,
            };
            leaves += u64::from(points.ones() * open.len() - closed.len() + opened.len());
        }
        Some(leaves)
    }
}

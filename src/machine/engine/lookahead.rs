//! Judges each move by the best end to which its turn can be brought, for a player under
//! `must-end` or `most`.
//!
//! The positions in mid-turn form a graph, and each is searched once for all the moves. A turn may go
//! round in circles, so this is Tarjan's search for strongly connected components: all the positions
//! of a component can reach the same ends.

use hashbrown::HashMap;

use super::Engine;
use super::batch::{Batch, Batches, Move};
use super::eval::Env;
use super::program::{CompiledNode, END};
use super::set::Rays;
use super::shape::{Array, Bits, Shape, Words};
use super::state::State;
use super::workspace::{Context, Workspace};
use crate::text::grouped;

/// The most positions in mid-turn that are searched for one turn.
const MAX_TURN_POSITIONS: usize = 1_000_000;
/// The most moves that are listed from them, which bounds the time.
const MAX_TURN_MOVES: usize = 30_000_000;
/// The most moves in one way through a turn, which bounds the memory.
const MAX_TURN_DEPTH: usize = 50_000;

/// Names the limits that such a turn has passed.
pub(crate) fn turn_too_large() -> String {
    let [positions, moves, depth] =
        [MAX_TURN_POSITIONS, MAX_TURN_MOVES, MAX_TURN_DEPTH].map(|limit| grouped(limit as u64));
    format!(
        "the turn is too large for `most` and `must-end`, whose limit is {positions} positions, \
         {moves} moves and {depth} moves in a row"
    )
}

/// The numbers of `most` at the end of a turn, in order, or `None` where no end is valid.
type Score = Option<(i64, i64, i64, i64)>;

/// Room for the search.
#[derive(Clone, Debug)]
pub(super) struct Lookahead<S: Shape> {
    /// Takes the place of the batches that are being judged.
    spare: Batches<S>,
    /// The number of each position met, by its hash. Positions are numbered as they are met.
    numbers: HashMap<u64, u32>,
    vertices: Vec<Vertex>,
    /// The positions whose component is not yet complete, in order.
    open: Vec<u32>,
    path: Vec<Frame<S>>,
    /// The moves yet to be followed from the positions of `path`.
    moves: Vec<Move>,
    moves_listed: usize,
    /// Lets every move that is offered stand, for reading old saved games.
    pub(super) is_off: bool,
}

#[derive(Clone, Copy, Debug)]
struct Vertex {
    best: Score,
    /// The earliest open position that it is known to reach, or `CLOSED` once `best` is final.
    low: u32,
}

const CLOSED: u32 = u32::MAX;

#[derive(Clone, Debug)]
struct Frame<S: Shape> {
    state: State<S>,
    number: u32,
    first_move: usize,
}

impl<S: Shape> Lookahead<S> {
    pub(super) fn new() -> Self {
        Self {
            spare: Batches::default(),
            numbers: HashMap::new(),
            vertices: Vec::new(),
            open: Vec::new(),
            path: Vec::new(),
            moves: Vec::new(),
            moves_listed: 0,
            is_off: false,
        }
    }

    #[inline]
    fn clear(&mut self) {
        self.close_all(None);
        self.numbers.clear();
        self.vertices.clear();
        self.moves_listed = 0;
    }

    #[inline]
    fn is_past_limits(&self) -> bool {
        self.vertices.len() > MAX_TURN_POSITIONS
            || self.moves_listed > MAX_TURN_MOVES
            || self.path.len() > MAX_TURN_DEPTH
    }

    /// Gives `best` to the open positions from `first` on, as their final score.
    #[inline]
    fn close(&mut self, first: u32, best: Score) {
        while let Some(number) = self.open.pop_if(|number| *number >= first) {
            self.vertices[number as usize] = Vertex { best, low: CLOSED };
        }
    }

    /// Every open position leads to the end of the path, so what is found there serves them all.
    #[inline]
    fn close_all(&mut self, best: Score) {
        self.close(0, best);
        self.path.clear();
        self.moves.clear();
    }
}

impl<S: Shape> Workspace<S> {
    /// Takes the batches away, and readies the search, which needs their room.
    #[inline]
    fn lend_batches(&mut self) -> Batches<S> {
        self.lookahead.clear();
        std::mem::replace(&mut self.batches, std::mem::take(&mut self.lookahead.spare))
    }

    #[inline]
    fn return_batches(&mut self, batches: Batches<S>) {
        self.lookahead.spare = std::mem::replace(&mut self.batches, batches);
    }
}

impl<S: Shape> Engine<S> {
    /// Keeps, of the `count` moves in the workspace's batches, those that lead to the best valid end.
    /// Gives their number, or 0 if there is none but `done`.
    #[inline(never)]
    pub(super) fn keep_best_turns(
        &self,
        node: &CompiledNode,
        state: &State<S>,
        count: u32,
        workspace: &mut Workspace<S>,
    ) -> u32 {
        let rules = self.turn_rules(node);
        let is_calm = rules.quiet_while_empty.iter().all(|&layer| state.layer(layer).is_zero());
        let quiet = if is_calm { node.quiet } else { 0 };
        let is_quiet =
            |batch: &Batch<S>| (batch.len == 0) | (quiet >> batch.first.choice() & 1 == 1);
        let is_forced = count == 1 && rules.requirements.is_empty();
        if workspace.lookahead.is_off || is_forced || workspace.batches.iter().all(is_quiet) {
            return count;
        }
        let mut offered = workspace.lend_batches();
        // The best score so far, and the batch that first reached it. No end ranks below every end.
        let (mut best, mut first) = (None, 0);
        for (index, batch) in offered.iter_mut().enumerate().filter(|it| it.1.len > 0) {
            let mut keeps = |score: Score, kept: &mut Batch<S>| {
                if score > best {
                    (best, first) = (score, index);
                    kept.clear();
                }
                score == best
            };
            let all = *batch;
            batch.clear();
            if is_quiet(&all) {
                if keeps(self.score_as_it_stands(node, state, &workspace.context), batch) {
                    *batch = all;
                }
                continue;
            }
            for word in 0..Rays::<S>::WORDS {
                for bit in Bits(all.bits.word(word)).map(|bit| 64 * word + bit) {
                    if keeps(self.best_end(node, state, all.decode(bit, state), workspace), batch) {
                        batch.bits.flip(bit);
                        batch.len += 1;
                    }
                }
            }
        }
        if workspace.lookahead.is_past_limits() {
            workspace.context.unjudged = Some(self.hash(state));
            first = offered.len();
        } else if best.is_none() && node.stage.starts_turn() {
            // Only a position that was set up can stand in mid-turn with no valid end ahead.
            first = offered.len();
        }
        offered[..first].iter_mut().for_each(Batch::clear);
        let (mut kept, mut moves) = (0, false);
        for batch in offered.iter().filter(|batch| batch.len > 0) {
            kept += batch.len;
            moves |= node.stops >> batch.first.choice() & 1 == 0;
        }
        workspace.return_batches(offered);
        if moves { kept } else { 0 }
    }

    /// Whether the turn can be brought to a valid end by way of `mv`. The batches stay as they are.
    pub(super) fn can_end_validly(
        &self,
        node: &CompiledNode,
        state: &State<S>,
        mv: Move,
        workspace: &mut Workspace<S>,
    ) -> bool {
        if node.choices[mv.choice()].next == END {
            return self.score_after(node, state, mv, &workspace.context).is_some();
        }
        let offered = workspace.lend_batches();
        let best = self.best_end(node, state, mv, workspace);
        workspace.return_batches(offered);
        best.is_some()
    }

    /// The best score of the ends that the turn can reach by way of `mv`.
    #[inline]
    fn best_end(
        &self,
        node: &CompiledNode,
        state: &State<S>,
        mv: Move,
        workspace: &mut Workspace<S>,
    ) -> Score {
        if node.choices[mv.choice()].next == END && !workspace.exhausted() {
            return self.score_after(node, state, mv, &workspace.context);
        }
        self.search_turn(node, state, mv, workspace)
    }

    #[inline(never)]
    fn search_turn(
        &self,
        node: &CompiledNode,
        state: &State<S>,
        mv: Move,
        workspace: &mut Workspace<S>,
    ) -> Score {
        let any_will_do = self.turn_rules(node).scores.is_empty();
        if workspace.lookahead.is_past_limits() || workspace.exhausted() {
            return None;
        }
        let mut reached = self.follow(state, mv, workspace);
        loop {
            let Workspace { context, lookahead, .. } = workspace;
            let Some(&Frame { number, first_move, .. }) = lookahead.path.last() else {
                return reached.best;
            };
            if lookahead.is_past_limits() || context.meter.exhausted() {
                return None;
            }
            if any_will_do && reached.best.is_some() {
                lookahead.close_all(reached.best);
                return reached.best;
            }
            let vertex = &mut lookahead.vertices[number as usize];
            *vertex =
                Vertex { best: vertex.best.max(reached.best), low: vertex.low.min(reached.low) };
            if lookahead.moves.len() > first_move {
                let mv = lookahead.moves.pop().expect("there is a move left");
                let state = lookahead.path[lookahead.path.len() - 1].state;
                reached = self.follow(&state, mv, workspace);
            } else {
                reached = *vertex;
                lookahead.path.pop();
                if reached.low == number {
                    lookahead.close(number, reached.best);
                    reached.low = CLOSED;
                }
            }
        }
    }

    /// Plays `mv`, and gives what is known of where it leads. A new position with moves of its own
    /// joins the path, and nothing is known of it yet.
    fn follow(&self, state: &State<S>, mv: Move, workspace: &mut Workspace<S>) -> Vertex {
        let node = self.node(state);
        let choice = &node.choices[mv.choice()];
        if choice.next == END {
            return Vertex {
                best: self.score_after(node, state, mv, &workspace.context),
                low: CLOSED,
            };
        }
        let mut next = *state;
        let landing = self.perform(choice, &mut next, mv, &workspace.context);
        self.go_on(choice, &mut next, landing);
        workspace.context.meter.charge(2 + S::Edges::LEN);
        let node = self.node(&next);
        let trials = node.trials.as_ref().expect("a turn that is judged whole has trials");
        // Most turns end after their first move, and such a position is not worth remembering.
        let first = workspace
            .lookahead
            .path
            .is_empty()
            .then(|| self.offers(node, trials, &next, workspace));
        if first == Some(0) {
            return Vertex { best: self.score(node, &mut next, &workspace.context), low: CLOSED };
        }
        let Lookahead { numbers, vertices, .. } = &mut workspace.lookahead;
        let number = vertices.len() as u32;
        let known = *numbers.entry(self.hash(&next)).or_insert(number);
        if known < number {
            return vertices[known as usize];
        }
        let count = first.unwrap_or_else(|| self.offers(node, trials, &next, workspace)) as usize;
        let Workspace { context, batches, lookahead } = workspace;
        if count == 0 {
            let end = Vertex { best: self.score(node, &mut next, context), low: CLOSED };
            lookahead.vertices.push(end);
            return end;
        }
        lookahead.vertices.push(Vertex { best: None, low: number });
        lookahead.open.push(number);
        lookahead.path.push(Frame { state: next, number, first_move: lookahead.moves.len() });
        lookahead.moves_listed += count;
        for batch in batches.iter().filter(|batch| batch.len > 0) {
            batch.for_each(&next, |mv| lookahead.moves.push(mv));
        }
        Vertex { best: None, low: CLOSED }
    }

    /// The score of a move that ends the turn.
    #[inline(never)]
    fn score_after(
        &self,
        node: &CompiledNode,
        state: &State<S>,
        mv: Move,
        context: &Context,
    ) -> Score {
        let mut next = *state;
        self.perform(&node.choices[mv.choice()], &mut next, mv, context);
        self.score(node, &mut next, context)
    }

    #[inline]
    fn score(&self, node: &CompiledNode, state: &mut State<S>, context: &Context) -> Score {
        let rules = self.turn_rules(node);
        self.run_at_turn_end(&rules.upkeep[..rules.own_effects], state, context);
        self.score_as_it_stands(node, state, context)
    }

    #[inline]
    fn score_as_it_stands(
        &self,
        node: &CompiledNode,
        state: &State<S>,
        context: &Context,
    ) -> Score {
        let (rules, env) = (self.turn_rules(node), &Env::new(state, context));
        let number = |index| rules.scores.get(index).map_or(0, |sum| self.total(sum, env));
        let is_valid = rules.requirements.iter().all(|(_, test)| self.holds(test, env));
        is_valid.then(|| (number(0), number(1), number(2), number(3)))
    }

    /// Why a move that is offered is not legal: the index of a requirement that bars every end
    /// that it leads to, or else `None` because another move scores more.
    pub(super) fn unmet_requirement(
        &self,
        state: &State<S>,
        mv: Move,
        workspace: &mut Workspace<S>,
    ) -> Option<usize> {
        let node = self.node(state);
        workspace.lookahead.clear();
        if self.best_end(node, state, mv, workspace).is_some() {
            return None;
        }
        let (rules, context, mut after) = (self.turn_rules(node), &workspace.context, *state);
        self.perform(&node.choices[mv.choice()], &mut after, mv, context);
        self.run_at_turn_end(&rules.upkeep[..rules.own_effects], &mut after, context);
        let unmet = |(_, test): &&(usize, _)| !self.holds_in(test, &after, context);
        rules
            .requirements
            .iter()
            .find(unmet)
            .or(rules.requirements.first())
            .map(|&(index, _)| index)
    }
}

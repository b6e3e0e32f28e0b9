//! Judges each move by the best end to which its turn can be brought, for a player under
//! `must-end` or `most`.

use hashbrown::HashSet;

use super::Engine;
use super::batch::{Batch, Move};
use super::eval::Env;
use super::program::{Captures, CompiledNode, END};
use super::shape::{Array, Shape, Words};
use super::state::State;
use super::workspace::{Context, Workspace};

/// The states in mid-turn that are searched for one position. Past this, all its moves are legal.
const MAX_LOOKAHEAD: usize = 100_000;
/// The same for those that wait to be searched at one time, which bounds the memory.
const MAX_PENDING: usize = 10_000;

/// The numbers of `most` at the end of a turn, in order, or `None` where no end is valid.
type Score = Option<[i64; 4]>;

/// Room for the search.
#[derive(Clone, Debug)]
pub(super) struct Lookahead<S: Shape> {
    /// The moves being judged, and the score of each.
    offered: Vec<Batch<S>>,
    scores: Vec<Score>,
    pending: Vec<State<S>>,
    /// The hashes of the states met, as a turn may go round in circles.
    visited: HashSet<u64>,
    states_left: usize,
    pub(super) gave_up: bool,
}

impl<S: Shape> Lookahead<S> {
    pub(super) fn new() -> Self {
        let (offered, scores, pending) = (Vec::new(), Vec::new(), Vec::new());
        Self { offered, scores, pending, visited: HashSet::new(), states_left: 0, gave_up: false }
    }
}

impl<S: Shape> Engine<S> {
    /// Keeps, of the moves in the workspace's batches, those that lead to the best valid end.
    #[inline(never)]
    pub(super) fn keep_best_turns(
        &self,
        node: &CompiledNode,
        state: &State<S>,
        workspace: &mut Workspace<S>,
    ) {
        if workspace.batches.iter().all(|it| it.len == 0 || self.is_quiet(node, state, it.first)) {
            return;
        }
        let spare = std::mem::take(&mut workspace.lookahead.offered);
        let mut offered = std::mem::replace(&mut workspace.batches, spare);
        workspace.lookahead.scores.clear();
        workspace.lookahead.states_left = MAX_LOOKAHEAD;
        for batch in &mut offered {
            if self.is_quiet(node, state, batch.first) {
                let score = self.score_as_it_stands(node, state, &workspace.context);
                workspace.lookahead.scores.extend(std::iter::repeat_n(score, batch.len as usize));
                continue;
            }
            batch.retain(state, &mut |mv| {
                let score = self.best_end(node, state, mv, workspace);
                workspace.lookahead.scores.push(score);
                true
            });
        }
        let Lookahead { scores, states_left, gave_up, .. } = &mut workspace.lookahead;
        let best = scores.iter().copied().max().flatten();
        *gave_up |= *states_left == 0;
        // Only a position that was set up can stand in mid-turn with no valid end ahead.
        if *states_left > 0 && (best.is_some() || node.stage.starts_turn()) {
            let mut scores = scores.iter();
            for batch in &mut offered {
                batch.retain(state, &mut |_| scores.next() == Some(&best) && best.is_some());
            }
        }
        workspace.lookahead.offered = std::mem::replace(&mut workspace.batches, offered);
    }

    /// Whether `mv` is sure to end the turn validly, with the score as it stands.
    fn is_quiet(&self, node: &CompiledNode, state: &State<S>, mv: Move) -> bool {
        let (choice, layers) =
            (&node.choices[mv.choice()], &self.turn_rules(node).quiet_while_empty);
        choice.next == END
            && choice.action.effects.is_empty()
            && choice.action.captures == Captures::Never
            && layers
                .as_ref()
                .is_some_and(|it| it.iter().all(|&layer| state.layer(layer).is_zero()))
    }

    /// The best score of the ends that the turn can reach by way of `mv`.
    fn best_end(
        &self,
        node: &CompiledNode,
        state: &State<S>,
        mv: Move,
        workspace: &mut Workspace<S>,
    ) -> Score {
        let any_will_do = self.turn_rules(node).scores.is_empty();
        let Workspace { context, lookahead, .. } = workspace;
        lookahead.visited.clear();
        lookahead.pending.clear();
        let mut best = self.follow(node, state, mv, context, lookahead);
        while !(any_will_do && best.is_some() || workspace.exhausted())
            && workspace.lookahead.states_left > 0
            && let Some(mut state) = workspace.lookahead.pending.pop()
        {
            let node = self.node(&state);
            let trials = node.trials.as_ref().expect("a turn that is judged whole has trials");
            if self.offers(node, trials, &state, workspace) == 0 {
                best = best.max(self.score(node, &mut state, &workspace.context));
                continue;
            }
            let Workspace { context, batches, lookahead } = workspace;
            for batch in batches {
                batch.retain(&state, &mut |mv| {
                    best = best.max(self.follow(node, &state, mv, context, lookahead));
                    true
                });
            }
        }
        best
    }

    /// Plays `mv`. If that ends the turn it returns the score, and otherwise it notes the state.
    fn follow(
        &self,
        node: &CompiledNode,
        state: &State<S>,
        mv: Move,
        context: &Context,
        lookahead: &mut Lookahead<S>,
    ) -> Score {
        if lookahead.states_left == 0 || context.meter.exhausted() {
            return None;
        }
        let (choice, mut next) = (&node.choices[mv.choice()], *state);
        let landing = self.perform(choice, &mut next, mv, context);
        if choice.next == END {
            return self.score(node, &mut next, context);
        }
        self.go_on(choice, &mut next, landing);
        lookahead.states_left -= 1;
        if lookahead.pending.len() == MAX_PENDING {
            lookahead.states_left = 0;
        } else if lookahead.visited.insert(self.hash(&next)) {
            lookahead.pending.push(next);
        }
        context.meter.charge(2 + S::Edges::LEN);
        None
    }

    fn score(&self, node: &CompiledNode, state: &mut State<S>, context: &Context) -> Score {
        let rules = self.turn_rules(node);
        self.run_at_turn_end(&rules.upkeep[..rules.own_effects], state, context);
        self.score_as_it_stands(node, state, context)
    }

    fn score_as_it_stands(
        &self,
        node: &CompiledNode,
        state: &State<S>,
        context: &Context,
    ) -> Score {
        let (rules, env) = (self.turn_rules(node), &Env::new(state, context));
        let number = |index| rules.scores.get(index).map_or(0, |sum| self.total(sum, env));
        let is_valid = rules.requirements.iter().all(|(_, test)| self.holds(test, env));
        is_valid.then(|| std::array::from_fn(number))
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
        workspace.lookahead.states_left = MAX_LOOKAHEAD;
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

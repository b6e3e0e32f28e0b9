//! Plays a game a little, to see what happens in it: at random from a fixed seed, and through
//! every position if there are few.

use std::collections::HashSet;

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::machine::{
    Cause, Engine, Machine, Move, Outcome, Position, Shape, State, Workspace, with_engine,
};
use crate::rules::{MAX_PIECES, Rules};

/// A random game is given up after so many moves.
const LONGEST_GAME: u64 = 300;
const MOST_GAMES: u32 = 200;

/// What was seen. Only presence is proof, unless `positions` says that nothing was left out.
#[derive(Default)]
pub(super) struct Sightings {
    /// The number of positions in the game, if every one was visited.
    pub(super) positions: Option<usize>,
    pub(super) games: u32,
    pub(super) moves: u64,
    /// A bit for each phase.
    pub(super) phases: u64,
    pub(super) outcomes: HashSet<Outcome>,
    /// By move of the automaton, how often it was made, and whether it captured.
    pub(super) made: Vec<u64>,
    pub(super) captured: Vec<bool>,
    /// By node of the automaton, how often a player was to move there.
    pub(super) stood: Vec<u64>,
    /// A position in mid-turn, and moves of that turn that lead back to it.
    pub(super) circle: Option<(Position, Vec<Move>)>,
}

impl Sightings {
    /// `allowance` is the most moves to play. `small` says that all positions may fit in it.
    pub(super) fn of(machine: &Machine, allowance: u64, small: bool) -> Self {
        let automaton = &machine.automaton;
        let mut seen = Self {
            made: vec![0; automaton.moves.len()],
            captured: vec![false; automaton.moves.len()],
            stood: vec![0; petgraph::visit::NodeIndexable::node_bound(&automaton.graph)],
            ..Self::default()
        };
        with_engine!(machine, |engine| {
            let mut explorer = Explorer { machine, engine, seen: &mut seen, moves: Vec::new() };
            explorer.wander(allowance / 2);
            // What a repetition rule allows depends on the way to a position, too.
            if !machine.features.history {
                explorer.exhaust(if small { allowance * 2 } else { allowance / 16 });
            }
        });
        seen
    }

    pub(super) fn ended_by(&self, ending: usize) -> bool {
        self.outcomes.iter().any(|outcome| outcome.cause == Cause::Ending(ending as u32))
    }
}

struct Explorer<'a, S: Shape> {
    machine: &'a Machine,
    engine: &'a Engine<S>,
    seen: &'a mut Sightings,
    /// Those of the position that was last looked at.
    moves: Vec<Move>,
}

fn losses<S: Shape>(rules: &Rules, state: &State<S>) -> [i32; MAX_PIECES] {
    let mut losses = [0; MAX_PIECES];
    rules.piece_ids().for_each(|piece| losses[piece.index()] = state.captured(piece));
    losses
}

impl<S: Shape> Explorer<'_, S> {
    /// Lists a position's moves, and says whether the game goes on.
    fn look(&mut self, state: &State<S>, trail: &mut Workspace<S>) -> bool {
        self.seen.phases |= 1 << self.engine.stage(state).phase.0;
        self.moves.clear();
        let ended = self.engine.moves(state, trail, &mut self.moves).err();
        self.seen.outcomes.extend(ended);
        ended.is_none()
    }

    fn play(&mut self, state: &State<S>, mv: Move, trail: &mut Workspace<S>) -> State<S> {
        let (rules, mut next) = (&self.machine.rules, *state);
        self.engine.play(&mut next, mv, trail);
        if let Some(rule) = self.engine.act(state, mv).rule {
            self.seen.made[rule] += 1;
            self.seen.captured[rule] |= losses(rules, state) != losses(rules, &next);
        }
        next
    }

    fn wander(&mut self, allowance: u64) {
        let mut random = Pcg64Mcg::seed_from_u64(1);
        let (start, fresh) = self.engine.pack(&self.machine.start());
        while self.seen.moves < allowance && self.seen.games < MOST_GAMES {
            let (mut state, mut trail) = (start, fresh.clone());
            let mut turn: Vec<(u64, Move)> = Vec::new();
            self.seen.games += 1;
            for _ in 0..LONGEST_GAME.min(allowance - self.seen.moves) {
                if !self.look(&state, &mut trail) {
                    break;
                }
                let (stage, key) = (self.engine.stage(&state), self.engine.hash(&state));
                if let Some(node) = self.machine.automaton.node(stage) {
                    self.seen.stood[node.index()] += 1;
                }
                if stage.starts_turn() {
                    turn.clear();
                } else if let Some(first) = turn.iter().position(|&(earlier, _)| earlier == key) {
                    let moves: Vec<_> = turn.drain(first..).map(|(_, mv)| mv).collect();
                    if self.seen.circle.as_ref().is_none_or(|(_, known)| moves.len() < known.len())
                    {
                        self.seen.circle = Some((self.engine.unpack(&state, &trail), moves));
                    }
                }
                let mv = self.moves[random.next_u32() as usize % self.moves.len()];
                turn.push((key, mv));
                state = self.play(&state, mv, &mut trail);
                self.seen.moves += 1;
            }
        }
    }

    fn exhaust(&mut self, mut allowance: u64) {
        let (start, mut trail) = self.engine.pack(&self.machine.start());
        let (mut waiting, mut known) = (vec![start], HashSet::from([self.engine.hash(&start)]));
        while let Some(state) = waiting.pop() {
            self.look(&state, &mut trail);
            let Some(rest) = allowance.checked_sub(self.moves.len() as u64 + 1) else { return };
            allowance = rest;
            for index in 0..self.moves.len() {
                let next = self.play(&state, self.moves[index], &mut trail);
                if known.insert(self.engine.hash(&next)) {
                    waiting.push(next);
                }
            }
        }
        self.seen.positions = Some(known.len());
    }
}

//! The opponent's one way into the engine.
//!
//! The engine is compiled once for each shape of game. Learning and the provers reach it through a
//! trait object, so that they are compiled only once. Alpha-beta does too little at each node to pay
//! for such calls, and holds a `Line` itself.

use super::heuristic::{Aim, Evaluation, Heuristic, HeuristicEvaluator};
use super::network::Encoding;
use crate::machine::{
    Array, Engine, GameResult, Machine, Move, Position, Shape, Stage, State, Words, Workspace,
    with_engine,
};
use crate::rules::{CounterId, PieceId, Side};

/// The work of a step that the engine does not count: copying a state, or packing one.
const PLAY_WORK: u64 = 4;
const PACK_WORK: u64 = 60;

/// A number that a position holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Quantity {
    OnBoard(PieceId),
    Reserve(PieceId),
    Captured(PieceId),
    Counter(CounterId),
    Turns(Side),
}

impl Quantity {
    #[inline(always)]
    pub(super) fn read<S: Shape>(self, engine: &Engine<S>, state: &State<S>) -> i32 {
        match self {
            Self::OnBoard(piece) => engine.headcount(state, state.points(piece)),
            Self::Reserve(piece) => state.reserve(piece),
            Self::Captured(piece) => state.captured(piece),
            Self::Counter(counter) => engine.counter_value(state, counter),
            Self::Turns(side) => engine.turns_taken(state, side),
        }
    }
}

/// A position, and the line of moves that led to it from where the cursor was set.
pub(crate) trait Cursor {
    fn set(&mut self, position: &Position);
    fn position(&mut self) -> Position;
    fn stage(&self) -> Stage;

    /// Appends the legal moves, or else says how the game has ended.
    fn moves(&mut self, moves: &mut Vec<Move>) -> Result<(), GameResult>;
    fn outcome(&mut self) -> Option<GameResult>;
    /// Plays a legal move, and returns the stage that it leads to.
    fn play(&mut self, mv: Move) -> Stage;
    /// As `play`, but hides the position from repetition rules.
    fn play_unrecorded(&mut self, mv: Move);
    fn undo(&mut self);
    /// Plays a move for good, and hides the position from repetition rules.
    fn advance(&mut self, mv: Move);

    /// A hash of all the position but its history.
    fn hash(&self) -> u64;
    /// A hash of the position without its past.
    fn repetition_key(&self) -> u64;

    fn heuristic(&mut self) -> Result<Evaluation, GameResult>;
    fn closeness(&mut self, aim: Aim) -> i32;
    /// Writes the network's input. The evaluation leaves out the heuristic's costly terms.
    fn encode(&mut self, encoding: &Encoding, input: &mut [u64]) -> Result<Evaluation, GameResult>;

    /// The work done so far. It is the same on every machine, and a unit takes about 7 ns.
    fn work(&self) -> u64;
    /// Allows the engine so much more work. Past that, its answers mean nothing.
    fn limit_work(&mut self, work: u64);
    fn is_exhausted(&self) -> bool;
}

pub(crate) fn at<'a>(
    machine: &'a Machine,
    heuristic: &'a Heuristic,
    position: &Position,
) -> Box<dyn Cursor + 'a> {
    with_engine!(machine, |engine| Box::new(Line::new(engine, heuristic, position)))
}

pub(super) struct Line<'a, S: Shape> {
    engine: &'a Engine<S>,
    evaluator: HeuristicEvaluator<'a, S>,
    /// The state after each move, with the depth of the workspace there. Those past `top` are stale.
    states: Vec<(State<S>, usize)>,
    top: usize,
    workspace: Workspace<S>,
    /// What the present workspace has not counted.
    work: u64,
}

impl<'a, S: Shape> Line<'a, S> {
    pub(super) fn new(
        engine: &'a Engine<S>,
        heuristic: &'a Heuristic,
        position: &Position,
    ) -> Self {
        let (state, workspace) = engine.pack(position);
        Self {
            engine,
            evaluator: HeuristicEvaluator { engine, heuristic },
            states: vec![(state, workspace.depth())],
            top: 0,
            workspace,
            work: 0,
        }
    }

    /// Whether the game is over where, with another past, it went on. It is quicker than `outcome`.
    #[inline(always)]
    pub(super) fn is_ended_by_history(&mut self) -> bool {
        self.engine.is_ended_by_history(&self.states[self.top].0, &mut self.workspace)
    }

    /// A hash for the transposition table, blind to a run of moves to and fro until it is long.
    #[inline(always)]
    pub(super) fn search_key(&self) -> u64 {
        self.engine.search_key(self.state())
    }

    /// Raises each capture among `moves` to this rank.
    #[inline(always)]
    pub(super) fn rank_captures(&self, moves: &[Move], ranks: &mut [i32], rank: i32) {
        let state = self.state();
        let targets = self.evaluator.targets(state, self.stage().side);
        if !targets.is_zero() {
            self.engine.rank_captures(state, targets, &self.workspace, moves, ranks, rank);
        }
    }

    #[inline(always)]
    fn evaluate(&mut self, is_thorough: bool) -> Result<Evaluation, GameResult> {
        let state = &self.states[self.top].0;
        let evaluation = self.evaluator.evaluate(state, is_thorough, &mut self.workspace);
        self.work += self.evaluator.heuristic.work(&evaluation, is_thorough);
        self.engine.goes_on(state, &self.workspace, evaluation.can_move).map(|()| evaluation)
    }

    #[inline]
    fn state(&self) -> &State<S> {
        &self.states[self.top].0
    }

    #[cold]
    fn lengthen(&mut self) {
        self.states.push(self.states[0]);
    }

    /// The points on which a pile is at least `height` high.
    fn piles(&self, height: i32) -> S::Points {
        let mut piles = S::Points::zero();
        S::Points::from_fn(|word| !self.state().vacant().at(word)).for_each_one(|point| {
            let mut single = S::Points::zero();
            single.insert(point);
            if self.engine.headcount(self.state(), single) >= height {
                piles.insert(point);
            }
        });
        piles
    }
}

impl<S: Shape> Cursor for Line<'_, S> {
    fn set(&mut self, position: &Position) {
        self.work += self.workspace.work() + PACK_WORK;
        let (state, workspace) = self.engine.pack(position);
        (self.states[0], self.top) = ((state, workspace.depth()), 0);
        self.workspace = workspace;
    }

    fn position(&mut self) -> Position {
        self.work += PACK_WORK;
        self.engine.unpack(self.state(), &self.workspace)
    }

    #[inline(always)]
    fn stage(&self) -> Stage {
        self.engine.stage(self.state())
    }

    #[inline(always)]
    fn moves(&mut self, moves: &mut Vec<Move>) -> Result<(), GameResult> {
        self.engine.moves(&self.states[self.top].0, &mut self.workspace, moves)
    }

    fn outcome(&mut self) -> Option<GameResult> {
        self.engine.count(&self.states[self.top].0, &mut self.workspace).err()
    }

    #[inline(always)]
    fn play(&mut self, mv: Move) -> Stage {
        self.top += 1;
        if self.top == self.states.len() {
            self.lengthen();
        }
        let [.., (parent, _), (state, depth)] = &mut self.states[..=self.top] else {
            unreachable!("the line has a first state")
        };
        state.copy_from(parent);
        self.engine.play(state, mv, &mut self.workspace);
        *depth = self.workspace.depth();
        self.work += PLAY_WORK;
        self.engine.stage(state)
    }

    fn play_unrecorded(&mut self, mv: Move) {
        let depth = self.states[self.top].1;
        self.play(mv);
        self.states[self.top].1 = depth;
        self.workspace.rewind(depth);
    }

    #[inline(always)]
    fn undo(&mut self) {
        self.top -= 1;
        self.workspace.rewind(self.states[self.top].1);
    }

    fn advance(&mut self, mv: Move) {
        let (state, depth) = &mut self.states[self.top];
        self.engine.play(state, mv, &mut self.workspace);
        self.workspace.rewind(*depth);
        self.work += PLAY_WORK;
    }

    fn hash(&self) -> u64 {
        self.engine.hash(self.state())
    }

    fn repetition_key(&self) -> u64 {
        self.engine.standing_key(self.state())
    }

    fn heuristic(&mut self) -> Result<Evaluation, GameResult> {
        self.evaluate(true)
    }

    fn closeness(&mut self, aim: Aim) -> i32 {
        self.evaluator.closeness(aim, &self.states[self.top].0, &mut self.workspace)
    }

    fn encode(&mut self, encoding: &Encoding, input: &mut [u64]) -> Result<Evaluation, GameResult> {
        let evaluation = self.evaluate(false)?;
        let (engine, state) = (self.engine, self.state());
        let mut board = encoding.board(input);
        for piece in encoding.pieces() {
            board.plane(state.points(piece));
        }
        for mark in encoding.marks() {
            board.plane(engine.marked(state, mark));
        }
        if encoding.has_long_turns {
            board
                .plane(engine.moved(state).map_or(S::Points::zero(), |it| Words::only(it.index())));
        }
        for height in encoding.heights() {
            board.plane(self.piles(height));
        }
        board.flush();
        let value = |quantity: Quantity| quantity.read(engine, state);
        encoding.write_facts(engine.stage(state), &evaluation, value, input);
        Ok(evaluation)
    }

    #[inline(always)]
    fn work(&self) -> u64 {
        self.work + self.workspace.work()
    }

    fn limit_work(&mut self, work: u64) {
        self.workspace.limit_work(work);
    }

    #[inline(always)]
    fn is_exhausted(&self) -> bool {
        self.workspace.exhausted()
    }
}

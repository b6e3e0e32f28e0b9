//! The one loop that plays a game between two programs.

use super::{Choice, Computer, Memory, Past, RECENT_PLIES, Work};
use crate::game::Game;
use crate::host::Job;
use crate::machine::{Cause, GameResult, Machine, Move, Position};

/// A game is also cut when its turns average more moves than this, for a turn may never end.
const MOVES_PER_TURN: u64 = 16;

/// A game in progress, whose moves the caller of [`run`](Self::run) chooses.
pub(crate) struct Playout<'a> {
    machine: &'a Machine,
    pub(crate) position: Position,
    /// The positions before it, oldest first. A very long game keeps only the latest.
    pub(crate) earlier: Vec<Position>,
    pub(super) past: Past,
    /// The turns finished, counting both players'.
    pub(crate) turns: u32,
    /// Counted only in a [`metered`](Self::metered) game.
    pub(crate) work: Work,
    /// The most work for one position's moves, and for the game.
    limits: Option<(Work, Work)>,
    most_turns: u32,
    /// What it took to list and play the present position's moves.
    cost: Work,
    /// For the players that go by the rules alone, and for those that learn.
    memories: [Memory; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    Over(GameResult),
    /// The caller chose no move, or the game was cut.
    Stopped,
    /// A limit of work was reached.
    TooCostly,
}

impl End {
    pub(crate) fn result(self) -> Option<GameResult> {
        if let Self::Over(result) = self { Some(result) } else { None }
    }
}

impl<'a> Playout<'a> {
    pub(crate) fn new(machine: &'a Machine, position: Position) -> Self {
        let (work, cost, memories) = Default::default();
        Self {
            machine,
            past: Past::of(machine, [&position]),
            position,
            earlier: Vec::new(),
            turns: 0,
            work,
            limits: None,
            most_turns: u32::MAX,
            cost,
            memories,
        }
    }

    /// Gives up when one position's moves, or the whole game, take more than so much work.
    pub(crate) fn metered(self, per_position: Work, in_all: Work) -> Self {
        Self { limits: Some((per_position, in_all)), ..self }
    }

    /// Stops a game that is still going after so many turns.
    pub(crate) fn cut_at(self, most_turns: u32) -> Self {
        Self { most_turns, ..self }
    }

    /// Plays what `choose` picks among the legal moves, until the game ends or it picks none.
    pub(crate) fn run(
        &mut self,
        mut choose: impl FnMut(&mut Self, &[Move]) -> Option<Move>,
    ) -> End {
        let mut plies = 0..u64::from(self.most_turns) * MOVES_PER_TURN + 1_000;
        loop {
            if let Some((per_position, in_all)) = self.limits {
                let cost = self.machine.cost(&self.position, per_position.0).map(Work);
                if self.work >= in_all || cost.is_none() {
                    self.work += cost.unwrap_or(per_position);
                    return End::TooCostly;
                }
                self.cost = cost.unwrap_or_default();
                self.work += self.cost;
            }
            let moves = match self.machine.moves(&self.position) {
                Ok(moves) => moves,
                Err(result) if result.cause == Cause::TurnTooLarge => return End::TooCostly,
                Err(result) => return End::Over(result),
            };
            if self.turns >= self.most_turns || plies.next().is_none() {
                return End::Stopped;
            }
            let Some(mv) = choose(self, &moves) else { return End::Stopped };
            let after = self.machine.after(&self.position, mv);
            self.turns += u32::from(after.stage.starts_turn());
            if self.earlier.len() == 4 * RECENT_PLIES {
                self.earlier.drain(..3 * RECENT_PLIES);
            }
            self.past.push(self.machine, &after);
            self.earlier.push(std::mem::replace(&mut self.position, after));
        }
    }

    /// What `computer` would play now. Its search counts as work of this game.
    pub(crate) fn search(&mut self, game: &Game, computer: &Computer, job: &Job) -> Option<Choice> {
        let memory = &self.memories[usize::from(computer.learns())];
        let choice = computer.search_playout(game, self, memory, job)?;
        self.work += (Work::NODE.max(self.cost / 4) * choice.nodes()).min(computer.limits.work);
        Some(choice)
    }
}

//! The computer's choice of a move: from a solution table where there is one, and else by search.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use crate::analysis::opponent::{Limits, Opponent};
use crate::analysis::solve::{Table, Value};
use crate::game::{self, Game, Match, Strength};
use crate::machine::{Move, Position};

/// A hint is good even when the opponent is set to be weak.
const HINT_LEVEL: u8 = 4;

/// Why the computer is asked for a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Purpose {
    Move,
    Hint,
}

pub(super) struct Computer {
    /// One for each purpose, so that asking for a hint does not change a seeded game. Each is made
    /// when it is first needed.
    opponents: [Arc<Mutex<Option<Opponent>>>; 2],
    table: Option<Arc<Table>>,
    seed: u64,
}

/// All that is needed to choose one move, on any thread.
pub(super) struct Question {
    game: Game,
    position: Position,
    /// Where each earlier turn began, so that a won game is not shuffled away.
    earlier: Vec<Position>,
    limits: Limits,
    opponent: Arc<Mutex<Option<Opponent>>>,
    table: Option<Arc<Table>>,
    seed: u64,
}

pub(super) struct Answer {
    pub(super) choice: game::Move,
    /// What the move leads to under perfect play, if the table says.
    pub(super) value: Option<Value>,
}

impl Computer {
    pub(super) fn new(seed: u64, table: Option<Table>) -> Self {
        Self { opponents: Default::default(), table: table.map(Arc::new), seed }
    }

    pub(super) fn has_table(&self) -> bool {
        self.table.is_some()
    }

    pub(super) fn question(&self, play: &Match, strength: Strength, purpose: Purpose) -> Question {
        let limits = match (strength, purpose) {
            (Strength::Level(level), Purpose::Move) => Limits::level(level),
            (Strength::Level(level), Purpose::Hint) => Limits::level(level.max(HINT_LEVEL)),
            (Strength::Milliseconds(time), _) => Limits::time(Duration::from_millis(time.into())),
        };
        Question {
            game: play.game().clone(),
            position: play.now().clone(),
            earlier: play.turns().iter().map(|turn| turn.before.clone()).collect(),
            limits,
            opponent: Arc::clone(&self.opponents[purpose as usize]),
            table: self.table.clone(),
            seed: self.seed,
        }
    }
}

impl Question {
    /// Thinks for as long as the strength allows. `None` when the game is over.
    pub(super) fn answer(&self) -> Option<Answer> {
        self.answer_unless(&AtomicBool::new(false))
    }

    /// As `answer`, but settles for the best move so far once `stop` is set.
    pub(super) fn answer_unless(&self, stop: &AtomicBool) -> Option<Answer> {
        let machine = self.game.machine();
        let ranked = self.table.as_ref().and_then(|table| table.ranked(machine, &self.position));
        let ranked = ranked.unwrap_or_default();
        let (mv, value) = match ranked.first() {
            None => (self.search(stop)?, None),
            Some(&(best, value)) if value.plies.is_some() => (best, Some(value)),
            // Among moves that the table cannot tell apart, the search finds one that sets problems.
            Some(&(best, value)) => {
                let searched = self.search(stop).filter(|&mv| ranked.contains(&(mv, value)));
                (searched.unwrap_or(best), Some(value))
            }
        };
        Some(Answer {
            choice: game::Move::new(
                &self.game,
                &self.position,
                &machine.describe(&self.position, mv),
            ),
            value,
        })
    }

    fn search(&self, stop: &AtomicBool) -> Option<Move> {
        let machine = self.game.machine();
        let mut opponent = self.opponent.lock().unwrap_or_else(PoisonError::into_inner);
        let opponent = opponent.get_or_insert_with(|| Opponent::new(machine, self.seed));
        opponent.recall(machine, &self.earlier);
        Some(opponent.think(machine, &self.position, &self.limits, stop, &mut |_| {})?.mv)
    }
}

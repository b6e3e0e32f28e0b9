//! One play of a game.

use std::fmt;

use super::{Error, Game, refusal};
use crate::machine::{self, Cause, LegalMove, Position};
use crate::render::english;
use crate::rules::Rules;

/// A game in progress, or finished: a starting position and the moves played from it.
#[derive(Clone, Debug)]
pub struct Match {
    game: Game,
    start: Position,
    played: Vec<LegalMove>,
}

/// A legal move. It displays as its word, such as `a1xa3`, which [`Match::play`] reads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    word: String,
    ends_turn: bool,
}

/// How a game ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    winner: Option<String>,
    reason: String,
}

impl Match {
    pub(crate) fn new(game: Game, start: Position) -> Self {
        Self { game, start, played: Vec::new() }
    }

    /// The game being played.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The name of the player to move.
    pub fn turn(&self) -> &str {
        &self.game.rules()[self.now().side()].name
    }

    /// The position as one line of text, which [`Game::start_from`] reads.
    pub fn position(&self) -> String {
        self.game.machine().write_position(self.now())
    }

    /// The legal moves; none when the game is over.
    pub fn moves(&self) -> Vec<Move> {
        self.legal().iter().map(Move::new).collect()
    }

    /// The moves played so far.
    pub fn history(&self) -> Vec<Move> {
        self.played.iter().map(Move::new).collect()
    }

    /// Plays a move, or several of one turn, as a person would type them. If they are refused, the
    /// error says why and nothing changes.
    ///
    /// ```
    /// let mut play = hunt::Game::open("bagh-chal")?.start();
    /// assert!(play.play("a1").unwrap_err().to_string().contains("tiger"));
    /// play.play("B1")?;
    /// # Ok::<(), hunt::Error>(())
    /// ```
    pub fn play(&mut self, text: &str) -> Result<(), Error> {
        let moves = self.read(text)?;
        self.played.extend(moves);
        Ok(())
    }

    /// Takes back the last move, if there is one, and returns it.
    pub fn undo(&mut self) -> Option<Move> {
        self.pop().as_ref().map(Move::new)
    }

    /// How the game ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.game
            .machine()
            .outcome(self.now())
            .map(|outcome| Outcome::new(self.game.rules(), outcome))
    }

    pub(crate) fn start(&self) -> &Position {
        &self.start
    }

    pub(crate) fn now(&self) -> &Position {
        self.played.last().map_or(&self.start, |last| &last.after)
    }

    pub(crate) fn played(&self) -> &[LegalMove] {
        &self.played
    }

    pub(crate) fn legal(&self) -> Vec<LegalMove> {
        self.game.machine().legal(self.now())
    }

    /// The moves that `text` spells, unplayed.
    pub(crate) fn read(&self, text: &str) -> Result<Vec<LegalMove>, Error> {
        let machine = self.game.machine();
        let moves = machine.read_moves(self.now(), text);
        moves.map_err(|misread| Error::new(refusal::explain(machine, self.now(), misread)))
    }

    /// Plays one of the moves that `legal` gives.
    pub(crate) fn push(&mut self, legal: LegalMove) {
        self.played.push(legal);
    }

    pub(crate) fn pop(&mut self) -> Option<LegalMove> {
        self.played.pop()
    }
}

impl Move {
    pub(super) fn new(legal: &LegalMove) -> Self {
        Self { word: legal.word.clone(), ends_turn: legal.ends_turn() }
    }

    /// Its word.
    pub fn as_str(&self) -> &str {
        &self.word
    }

    /// False only when the same turn goes on after it.
    pub fn ends_turn(&self) -> bool {
        self.ends_turn
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.word)
    }
}

impl Outcome {
    pub(crate) fn new(rules: &Rules, outcome: machine::Outcome) -> Self {
        let reason = match outcome.cause {
            Cause::Ending(index) => {
                let ending = &rules.endings[index as usize];
                ending
                    .reason
                    .clone()
                    .unwrap_or_else(|| english::condition(rules, &ending.condition))
            }
            Cause::Stalemate(side) => english::blocked(rules, side),
            Cause::Deadlock => "neither player can move".to_owned(),
        };
        Self { winner: outcome.winner.map(|side| rules[side].name.clone()), reason }
    }

    /// The winner's name, or `None` for a draw.
    pub fn winner(&self) -> Option<&str> {
        self.winner.as_deref()
    }

    /// The ending that decided, in words.
    pub fn reason(&self) -> &str {
        &self.reason
    }
}

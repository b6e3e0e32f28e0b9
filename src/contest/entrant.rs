//! Those who can take part in a contest.

use std::fmt;

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;
use serde::Serialize;

use crate::computer::Computer;
use crate::game::{Error, Game, Match, Move};
use crate::host::Job;

/// Chooses each of one side's moves in one game. It should return soon once the job is cancelled.
pub type Player<'a> = Box<dyn FnMut(&Match, &Job) -> Result<Move, Fault> + 'a>;

/// A program that can play several games at once.
pub trait Entrant: Sync {
    /// Does what is needed once, such as learning, before any game. A fault ends the contest.
    fn prepare(&self, _game: &Game, _job: &Job) -> Result<(), Fault> {
        Ok(())
    }

    /// Its player for one game. A fault loses that game.
    fn player(&self, seed: u64) -> Player<'_>;
}

/// Why an entrant gave no legal move. It displays as its message.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Fault {
    /// What went wrong.
    pub kind: FaultKind,
    /// The same in words.
    pub message: String,
}

/// The kinds of [`Fault`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum FaultKind {
    /// It could not be started, or it ended.
    Crashed,
    /// It gave no answer in time.
    Stalled,
    /// The rules refused its move.
    IllegalMove,
}

/// Picks any legal move, each as likely as the next.
#[derive(Clone, Copy, Debug)]
pub struct Random;

impl Fault {
    /// `message` is a clause, such as "it did not answer".
    pub fn new(kind: FaultKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into() }
    }

    pub(crate) fn no_move() -> Self {
        Self::new(FaultKind::IllegalMove, "it found no move")
    }
}

/// The refusal of a move.
impl From<Error> for Fault {
    fn from(refusal: Error) -> Self {
        Self::new(FaultKind::IllegalMove, refusal.to_string())
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Fault {}

impl Entrant for Computer {
    fn prepare(&self, game: &Game, job: &Job) -> Result<(), Fault> {
        if self.learns() {
            game.learn(job);
        }
        Ok(())
    }

    fn player(&self, seed: u64) -> Player<'_> {
        let computer = self.afresh().seed(seed);
        Box::new(move |play, job| Ok(computer.search(play, job).ok_or_else(Fault::no_move)?.mv()))
    }
}

impl Entrant for Random {
    fn player(&self, seed: u64) -> Player<'_> {
        let mut random = Pcg64::seed_from_u64(seed);
        Box::new(move |play, _| {
            play.moves().choose(&mut random).cloned().ok_or_else(Fault::no_move)
        })
    }
}

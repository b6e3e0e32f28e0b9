//! Saved games: readable text that holds the rules, who plays, and the moves.
//!
//! A record needs no other file, so it opens after its rule file is edited or gone. The moves come
//! last, so that a record that is cut short loses only moves.

mod escape;
mod file;
mod read;
#[cfg(test)]
mod tests;
mod write;

use std::fmt;
use std::ops::RangeInclusive;

pub(crate) use file::RecordFile;
pub(crate) use read::Opened;

use super::Match;
use crate::machine::{LegalMove, Position};
use crate::rules::Side;

/// The first line of a record, before its version.
const SIGNATURE: &str = "hunt saved game, version";
const VERSION: u32 = 1;

#[derive(Clone, Debug)]
pub(crate) struct Record {
    pub(crate) play: Match,
    /// Indexed by side.
    pub(crate) seats: [Seat; 2],
    pub(crate) strength: Strength,
}

/// Who chooses a player's moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Seat {
    Person,
    Computer,
}

impl Seat {
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Person => "person",
            Self::Computer => "computer",
        }
    }
}

/// How hard the computer tries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Strength {
    Level(u8),
    Milliseconds(u32),
}

impl Strength {
    pub(crate) const LEVELS: RangeInclusive<u8> = 1..=5;

    pub(crate) fn level(text: &str) -> Result<Self, String> {
        let level = text.parse().ok().filter(|level| Self::LEVELS.contains(level));
        level.map(Self::Level).ok_or_else(|| "a level is a number from 1 to 5".to_owned())
    }

    pub(crate) fn time(text: &str) -> Result<Self, String> {
        let time = text.parse().ok().filter(|&time| time > 0);
        time.map(Self::Milliseconds)
            .ok_or_else(|| "a time is a whole number of milliseconds, at least 1".to_owned())
    }
}

impl Default for Strength {
    fn default() -> Self {
        Self::Level(3)
    }
}

impl fmt::Display for Strength {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Level(level) => write!(f, "level {level}"),
            Self::Milliseconds(time) => write!(f, "{time} ms a move"),
        }
    }
}

/// The moves that one player made in one turn.
#[derive(Clone, Copy)]
pub(crate) struct Turn<'a> {
    /// From 1. A round holds at most one turn of each player.
    pub(crate) round: usize,
    pub(crate) before: &'a Position,
    /// At least one.
    pub(crate) moves: &'a [LegalMove],
}

impl<'a> Turn<'a> {
    pub(crate) fn after(&self) -> &'a Position {
        self.moves.last().map_or(self.before, |last| &last.after)
    }

    /// As it could be typed: `xb4,xc4,done`.
    pub(crate) fn words(&self) -> String {
        self.moves.iter().map(|one| one.word.as_str()).collect::<Vec<_>>().join(",")
    }
}

impl Match {
    /// The turns played so far. The last may be unfinished.
    pub(crate) fn turns(&self) -> Vec<Turn<'_>> {
        let mut turns: Vec<Turn> = Vec::new();
        for moves in self.played().split_inclusive(LegalMove::ends_turn) {
            let last = turns.last();
            let before = last.map_or(self.start(), Turn::after);
            let opens = |side: Side| side == self.start().side();
            let replies = !opens(before.side()) && last.is_some_and(|it| opens(it.before.side()));
            let round = last.map_or(0, |last| last.round) + usize::from(!replies);
            turns.push(Turn { round, before, moves });
        }
        turns
    }

    /// One numbered line for each round: `1. b1 a1xc1`.
    pub(crate) fn rounds(&self) -> Vec<String> {
        let line = |round: &[Turn]| {
            let words: Vec<_> = round.iter().map(Turn::words).collect();
            format!("{}. {}", round[0].round, words.join(" "))
        };
        self.turns().chunk_by(|a, b| a.round == b.round).map(line).collect()
    }
}

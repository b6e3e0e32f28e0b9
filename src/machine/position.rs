//! A position in plain form, for everything but the engine's inner loops.

use serde::{Deserialize, Serialize};

use super::automaton::Stage;
use super::history::History;
use crate::board::{Point, PointSet};
use crate::rules::{PieceId, Rules, Side};

/// A player's latest move, and how many moves in a row have each undone the one before, that one
/// included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Shuttle {
    pub(crate) from: Point,
    pub(crate) to: Point,
    pub(crate) run: u16,
}

/// All that is needed to play on. State that no rule of the game reads keeps its default.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Position {
    pub(crate) stage: Stage,
    /// By point: the piece there and the height of its pile.
    pub(crate) pieces: Vec<Option<(PieceId, u8)>>,
    pub(crate) reserves: Vec<u8>,
    pub(crate) captured: Vec<i32>,
    pub(crate) counters: Vec<i16>,
    pub(crate) marks: Vec<PointSet>,
    pub(crate) turns: [i32; 2],
    /// Where the previous move of this turn landed.
    pub(crate) moved: Option<Point>,
    pub(crate) shuttles: [Shuttle; 2],
    pub(crate) history: History,
}

impl Position {
    pub(crate) fn start(rules: &Rules) -> Self {
        let mut pieces = vec![None; rules.board.size()];
        for id in rules.piece_ids() {
            for &(point, height) in &rules[id].start {
                pieces[point.index()] = Some((id, height));
            }
        }
        Self {
            stage: Stage::opening(rules),
            pieces,
            reserves: rules.pieces.iter().map(|piece| piece.reserve).collect(),
            captured: vec![0; rules.pieces.len()],
            counters: rules.counters.iter().map(|counter| counter.start).collect(),
            marks: rules.marks.iter().map(|mark| mark.start).collect(),
            turns: [0; 2],
            moved: None,
            shuttles: Default::default(),
            history: History::default(),
        }
    }

    pub(crate) fn side(&self) -> Side {
        self.stage.side
    }

    /// The points on which `piece` stands, each with the height of its pile.
    pub(crate) fn piles(&self, piece: PieceId) -> impl Iterator<Item = (Point, u8)> + '_ {
        self.pieces.iter().enumerate().filter_map(move |(index, pile)| match *pile {
            Some((kind, height)) if kind == piece => Some((Point::new(index), height)),
            _ => None,
        })
    }

    /// How many of `piece` are on the board and in reserve.
    pub(crate) fn left(&self, piece: PieceId) -> i32 {
        let on_board: i32 = self.piles(piece).map(|(_, height)| i32::from(height)).sum();
        on_board + i32::from(self.reserves[piece.index()])
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct GameResult {
    /// `None` for a draw.
    pub(crate) winner: Option<Side>,
    pub(crate) cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) enum Cause {
    /// An index into `Rules::endings`.
    Ending(u32),
    /// This player had no legal move.
    Stalemate(Side),
    /// Both players would have had to pass.
    Deadlock,
    /// Play stops with no result, as `must-end` and `most` cannot judge a turn within their limits.
    TurnTooLarge,
}

//! A move, as programs see it.

use std::fmt;

use serde::ser::{Serialize, Serializer};

use super::view::{Pile, piles};
use super::{Game, commentary};
use crate::board::Point;
use crate::english;
use crate::machine::{Act, LegalMove, Machine, Position};
use crate::rules::{MoveKind, PieceId, Side};

/// A legal move. It displays as its word, such as `a1xa3`, which [`Match::play`] reads;
/// [`Match::try_play`] takes the move itself. Two moves are equal when their words are and both or
/// neither end the turn.
///
/// It serialises as `{"move", "action", "player", "piece", "from", "to", "over", "captures",
/// "changes", "ends_turn"}`, with `changes` as in [`State`](super::State).
///
/// ```
/// let mut play = hunt::Game::open("bagh-chal")?.start();
/// play.play("b1")?;
/// let jump = &play.moves()[0];
/// assert_eq!((jump.piece(), jump.from(), jump.to()), (Some("tiger"), Some("a1"), Some("c1")));
/// assert_eq!(jump.captures()[0].point, "b1");
/// # Ok::<(), hunt::Error>(())
/// ```
///
/// [`Match::play`]: super::Match::play
/// [`Match::try_play`]: super::Match::try_play
#[derive(Clone)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(as = "MoveData"))]
pub struct Move {
    game: Game,
    word: String,
    ends_turn: bool,
    action: Action,
    side: Side,
    piece: Option<PieceId>,
    pub(crate) act: Act,
    pub(crate) captures: Vec<(Point, PieceId)>,
    changes: Vec<(Point, Option<(PieceId, u8)>)>,
}

/// The kind of a move. It serialises as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Action {
    /// A piece comes from the reserve.
    Place,
    /// A piece goes to a neighbouring point.
    Step,
    /// A piece goes further along a line, over empty points.
    Slide,
    /// A piece goes along a line, over others.
    Jump,
    /// A piece goes to a point, whatever lies between.
    Fly,
    /// A piece is taken off the board.
    Remove,
    /// The player passes, by choice or for want of a move.
    Pass,
    /// The player ends a turn that could go on.
    Done,
}

/// A piece that a move captures.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Capture {
    /// Where it stood.
    pub point: String,
    /// Its kind.
    pub piece: String,
}

impl Action {
    fn of(machine: &Machine, before: &Position, act: &Act) -> Self {
        match machine.rule_of(act).map(|rule| &rule.kind) {
            Some(MoveKind::Place) => Self::Place,
            Some(MoveKind::Slide { .. }) if act.over.is_empty() => Self::Step,
            Some(MoveKind::Slide { .. }) => Self::Slide,
            Some(MoveKind::Jump { .. }) => Self::Jump,
            Some(MoveKind::Fly) => Self::Fly,
            Some(MoveKind::Remove) => Self::Remove,
            None if !before.stage.starts_turn() => Self::Done,
            Some(MoveKind::Pass) | None => Self::Pass,
        }
    }
}

impl Move {
    /// `legal` is a move of `before`.
    pub(crate) fn new(game: &Game, before: &Position, legal: &LegalMove) -> Self {
        let machine = game.machine();
        let piles = game.rules().board.points().zip(legal.after.pieces.iter().copied());
        Self {
            game: game.clone(),
            word: legal.word.clone(),
            ends_turn: legal.ends_turn(),
            action: Action::of(machine, before, &legal.act),
            side: before.side(),
            piece: machine.piece_of(before, &legal.act),
            act: legal.act.clone(),
            captures: machine.captures(before, &legal.act, &legal.after),
            changes: piles.filter(|(point, pile)| *pile != before.pieces[point.index()]).collect(),
        }
    }

    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    /// Its word.
    pub fn as_str(&self) -> &str {
        &self.word
    }

    /// False only when the same turn goes on after it.
    pub fn ends_turn(&self) -> bool {
        self.ends_turn
    }

    /// Its kind.
    pub fn action(&self) -> Action {
        self.action
    }

    /// The side that makes it.
    pub fn side(&self) -> Side {
        self.side
    }

    /// The name of the player who makes it.
    pub fn player(&self) -> &str {
        &self.game.rules()[self.side].name
    }

    /// The kind of piece that it places, moves or removes.
    pub fn piece(&self) -> Option<&str> {
        self.piece.map(|piece| self.game.rules()[piece].name.as_str())
    }

    /// The point on which it starts, or which it clears.
    pub fn from(&self) -> Option<&str> {
        self.act.from.map(|point| self.name(point))
    }

    /// The point on which it lands.
    pub fn to(&self) -> Option<&str> {
        self.act.to.map(|point| self.name(point))
    }

    /// The points that a slide or a jump passes, in order.
    pub fn over(&self) -> Vec<&str> {
        self.act.over.iter().map(|&point| self.name(point)).collect()
    }

    /// The pieces that it captures or removes, of either player. Under `capture-later` they stay on
    /// the board until the turn ends.
    pub fn captures(&self) -> Vec<Capture> {
        let capture = |&(point, piece): &(Point, PieceId)| Capture {
            point: self.name(point).to_owned(),
            piece: self.game.rules()[piece].name.clone(),
        };
        self.captures.iter().map(capture).collect()
    }

    /// Each point that it alters, with what stands there afterwards.
    pub fn changes(&self) -> Vec<Pile> {
        self.changes
            .iter()
            .map(|&(point, pile)| Pile::new(self.game.rules(), point, pile))
            .collect()
    }

    /// The rule that allows it and what it captures, in words that tell it from another move
    /// between the same points: "jump a tiger over a goat…, capturing a goat on b1".
    pub fn in_english(&self) -> String {
        self.rule_in_english() + &self.captures_in_english()
    }

    /// The first part of [`in_english`](Self::in_english): "jump a tiger over a goat…".
    pub fn rule_in_english(&self) -> String {
        let rule = self.game.machine().rule_of(&self.act);
        rule.map_or_else(|| self.task(), |rule| english::player_move(self.game.rules(), rule))
    }

    /// The rest of it: ", capturing a goat on b1", or nothing.
    pub fn captures_in_english(&self) -> String {
        match english::list(self.captures.iter().map(|&(point, _)| self.name(point)), "and") {
            points if points.is_empty() => points,
            points => format!("{} on {points}", commentary::capturing(self.captives())),
        }
    }

    /// "place a goat", "move a tiger" or "end the turn".
    pub fn task(&self) -> String {
        let piece = english::article(&english::singular(self.piece().unwrap_or_default()));
        match self.action {
            Action::Place => format!("place {piece}"),
            Action::Remove => format!("remove {piece}"),
            Action::Step | Action::Slide | Action::Jump | Action::Fly => format!("move {piece}"),
            Action::Pass => "pass".to_owned(),
            Action::Done => "end the turn".to_owned(),
        }
    }

    /// "2 goats", or nothing.
    pub(crate) fn captives(&self) -> String {
        let taken = |piece| self.captures.iter().filter(|it| it.1 == piece).count();
        commentary::captives(self.game.rules(), taken)
    }

    fn name(&self, point: Point) -> &str {
        self.game.rules().board.name(point)
    }
}

impl PartialEq for Move {
    fn eq(&self, other: &Self) -> bool {
        (&self.word, self.ends_turn) == (&other.word, other.ends_turn)
    }
}

impl Eq for Move {}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Move")
            .field("word", &self.word)
            .field("ends_turn", &self.ends_turn)
            .finish()
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.word)
    }
}

/// A move, as it serialises.
#[derive(serde::Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct MoveData {
    r#move: String,
    action: Action,
    player: String,
    piece: Option<String>,
    from: Option<String>,
    to: Option<String>,
    over: Vec<String>,
    captures: Vec<Capture>,
    #[serde(serialize_with = "piles")]
    #[cfg_attr(feature = "typescript", ts(type = "Record<string, string[]>"))]
    changes: Vec<Pile>,
    ends_turn: bool,
}

impl Serialize for Move {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let data = MoveData {
            r#move: self.word.clone(),
            action: self.action,
            player: self.player().to_owned(),
            piece: self.piece().map(String::from),
            from: self.from().map(String::from),
            to: self.to().map(String::from),
            over: self.over().into_iter().map(String::from).collect(),
            captures: self.captures(),
            changes: self.changes(),
            ends_turn: self.ends_turn,
        };
        data.serialize(serializer)
    }
}

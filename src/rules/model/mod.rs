//! Checked rules. Defines, variants and options are gone, and every name is resolved.

mod moves;
mod values;

pub(crate) use moves::{Along, Course, Effect, Gaps, MoveKind, MoveRule, Pattern, RowLength};
pub(crate) use values::{Comparison, Condition, Number, Points};

use crate::board::{Board, Compass, Point, PointSet};
use crate::diagnostic::Span;

pub(crate) const MAX_PIECES: usize = 8;
pub(crate) const MAX_MARKS: usize = 7;
pub(crate) const MAX_COUNTERS: usize = 12;
pub(crate) const MAX_PHASES: usize = 64;
pub(crate) const MAX_NUMBER: i32 = 9_999;

/// One of the two players. `First` starts the game, unless the first phase names a starter.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize,
)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Side {
    /// The player whom the rules name first.
    First,
    /// The other.
    Second,
}

impl Side {
    /// Both, in the order in which the rules give them.
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    /// Its place in that order: 0 or 1.
    #[inline]
    pub fn index(self) -> usize {
        self as usize
    }

    /// The opponent.
    #[must_use]
    #[inline]
    pub fn other(self) -> Self {
        Self::BOTH[1 - self.index()]
    }
}

/// Declares the type of an index into one of the lists of `Rules`.
macro_rules! id {
    ($id:ident: $list:ident of $item:ident) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) struct $id(pub(crate) u8);

        impl $id {
            #[inline]
            pub(crate) fn index(self) -> usize {
                usize::from(self.0)
            }
        }

        impl std::ops::Index<$id> for Rules {
            type Output = $item;

            fn index(&self, id: $id) -> &$item {
                &self.$list[id.index()]
            }
        }
    };
}

id!(PieceId: pieces of Piece);
id!(MarkId: marks of Mark);
id!(CounterId: counters of Counter);
id!(PhaseId: phases of Phase);

impl std::ops::Index<Side> for Rules {
    type Output = Player;

    fn index(&self, side: Side) -> &Player {
        &self.players[side.index()]
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Rules {
    pub(crate) about: About,
    pub(crate) options: Vec<Setting>,
    pub(crate) board: Board,
    pub(crate) board_span: Span,
    pub(crate) zones: Vec<Zone>,
    pub(crate) players: [Player; 2],
    pub(crate) pieces: Vec<Piece>,
    pub(crate) counters: Vec<Counter>,
    /// The file's own, then the built-in ones that its rules need.
    pub(crate) marks: Vec<Mark>,
    /// At least one. The game starts in the first.
    pub(crate) phases: Vec<Phase>,
    pub(crate) forbids: Vec<Forbid>,
    /// Run after every move's own effects, to keep the built-in marks up to date.
    pub(crate) after_move: Vec<Effect>,
    /// By player: run as their turn ends, before it is counted and `each-turn` state is reset. In a
    /// game with `CaptureLater`, the first captures what was taken.
    ///
    /// These, `must_end` and `most` mention no route and no `Moved`.
    pub(crate) after_turn: [Vec<Effect>; 2],
    pub(crate) must_end: Vec<Requirement>,
    /// By player: the numbers that their turn must leave greatest after `after_turn`, in order.
    pub(crate) most: [Vec<Number>; 2],
    /// In the order in which they are tried.
    pub(crate) endings: Vec<Ending>,
    /// The examples that belong to exactly this choice of variants.
    pub(crate) examples: Vec<Example>,
    /// The codes of the warnings that the file allows, without `hunt::`.
    pub(crate) allowed: Vec<(String, Span)>,
    /// What the uses of defines came to mean, each distinct one once. They change no rule.
    pub(crate) terms: Vec<Term>,
}

impl Rules {
    pub(crate) fn piece_ids(&self) -> impl Iterator<Item = PieceId> + use<> {
        (0..self.pieces.len() as u8).map(PieceId)
    }

    pub(crate) fn phase_ids(&self) -> impl Iterator<Item = PhaseId> + use<> {
        (0..self.phases.len() as u8).map(PhaseId)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct About {
    /// The file's name, when it gives no title.
    pub(crate) title: String,
    pub(crate) also_called: Vec<String>,
    pub(crate) origin: Option<String>,
    pub(crate) sources: Vec<String>,
    pub(crate) notes: Vec<String>,
    /// Every variant that the file offers.
    pub(crate) variants: Vec<Variant>,
}

#[derive(Clone, Debug)]
pub(crate) struct Variant {
    pub(crate) name: String,
    pub(crate) help: String,
    pub(crate) chosen: bool,
}

/// An option, with the value in force.
#[derive(Clone, Debug)]
pub(crate) struct Setting {
    pub(crate) name: String,
    pub(crate) value: SettingValue,
    pub(crate) help: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SettingValue {
    Number(i32),
    Switch(bool),
}

/// A define, with the value that one of its uses stands for.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Term {
    pub(crate) name: String,
    pub(crate) has_parameters: bool,
    /// The file's own words for it, with this use's arguments filled in.
    pub(crate) says: Option<String>,
    pub(crate) meaning: Meaning,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Meaning {
    Points(Points),
    Number(Number),
    /// Also that of a `(when …)`.
    Condition(Condition),
    Effects(Vec<Effect>),
    Moves(Pattern),
}

#[derive(Clone, Debug)]
pub(crate) struct Zone {
    pub(crate) name: String,
    pub(crate) points: PointSet,
}

#[derive(Clone, Debug)]
pub(crate) struct Player {
    pub(crate) name: String,
    pub(crate) forward: Option<Compass>,
    pub(crate) stalemate: Stalemate,
    pub(crate) span: Span,
}

/// What becomes of a player with no legal move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Stalemate {
    Lose,
    Win,
    Draw,
    Pass,
}

/// What a rule file says of a piece's picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum IconChoice {
    ByName,
    Chosen(crate::icons::Icon),
    None,
}

#[derive(Clone, Debug)]
pub(crate) struct Piece {
    pub(crate) name: String,
    /// One visible character, different for each kind.
    pub(crate) symbol: char,
    pub(crate) icon: IconChoice,
    pub(crate) owner: Option<Side>,
    pub(crate) reserve: u8,
    /// Each starting point with the height of its pile. No point serves twice in a game.
    pub(crate) start: Vec<(Point, u8)>,
    /// Its `moves` clause as its owner plays it, for describing it. Turns hold their own copies.
    pub(crate) moves: Option<Pattern>,
    pub(crate) span: Span,
}

#[derive(Clone, Debug)]
pub(crate) struct Counter {
    pub(crate) name: String,
    pub(crate) low: i16,
    pub(crate) high: i16,
    pub(crate) start: i16,
    pub(crate) each_turn: bool,
    /// The file's own words for it.
    pub(crate) says: Option<String>,
}

#[derive(Clone, Debug)]
pub(crate) struct Mark {
    pub(crate) name: String,
    pub(crate) role: MarkRole,
    pub(crate) start: PointSet,
    pub(crate) each_turn: bool,
    /// The file's own words for it.
    pub(crate) says: Option<String>,
}

/// Whether a mark is the file's own, or what it remembers of the turn so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MarkRole {
    Own,
    /// The pieces that leave the board when the turn ends.
    Taken,
    /// Where its moves have started or landed.
    Visited,
    /// The points straight on from its latest move.
    Onward,
    /// Where its latest move landed.
    Landed,
}

impl MarkRole {
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Own => "mark",
            Self::Taken => "taken",
            Self::Visited => "visited",
            Self::Onward => "onward",
            Self::Landed => "landed",
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Phase {
    pub(crate) name: String,
    /// Each side's turn, with every `(move)` written out.
    pub(crate) turns: [Pattern; 2],
    /// When it ends, and the phase that follows. `(once)` is a condition that always holds.
    ///
    /// The condition sees the finished turn counted and `each-turn` state reset, and in it the
    /// player to move is the one who did not just play.
    pub(crate) end: Option<(Condition, PhaseId)>,
    pub(crate) first: Option<Side>,
    pub(crate) span: Span,
}

#[derive(Clone, Debug)]
pub(crate) struct Forbid {
    pub(crate) player: Side,
    pub(crate) condition: Condition,
    pub(crate) reason: Option<String>,
    pub(crate) span: Span,
}

/// What must hold at the end of each of a player's turns, just after `Rules::after_turn`.
#[derive(Clone, Debug)]
pub(crate) struct Requirement {
    pub(crate) player: Side,
    pub(crate) condition: Condition,
    pub(crate) reason: Option<String>,
    pub(crate) span: Span,
}

#[derive(Clone, Debug)]
pub(crate) struct Ending {
    /// `None` for a draw.
    pub(crate) winner: Option<Side>,
    pub(crate) condition: Condition,
    pub(crate) reason: Option<String>,
    pub(crate) span: Span,
}

#[derive(Clone, Debug)]
pub(crate) struct Example {
    pub(crate) title: String,
    pub(crate) steps: Vec<(ExampleStep, Span)>,
    pub(crate) span: Span,
}

/// One step of an example; `(play a b)` is two.
#[derive(Clone, Debug)]
pub(crate) enum ExampleStep {
    Position(String),
    Play(String),
    Legal(String),
    Illegal(String),
    Won(Side),
    Drawn,
    Unfinished,
}

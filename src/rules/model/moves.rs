//! Moves, their effects, and the patterns that make turns of them.

use super::{Condition, CounterId, MarkId, Number, PieceId, Points};
use crate::board::Heading;
use crate::diagnostic::Span;

/// A turn: a regular expression over moves.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Pattern {
    Move(Box<MoveRule>),
    /// Empty for a player who has nothing that moves.
    Or(Vec<Pattern>),
    Prefer(Vec<Pattern>),
    /// Empty for the missing branch of an `if`.
    Then(Vec<Pattern>),
    /// From 1 to 64 times.
    Times(u8, Box<Pattern>),
    Optional(Box<Pattern>),
    If(Condition, Box<Pattern>, Box<Pattern>),
    /// The body always makes a move.
    While(Condition, Box<Pattern>),
    /// The body is slides, jumps and flights under `Or`, `Prefer` and `If`: one move at most. A
    /// missing branch of an `if` is here an empty `Or`.
    Chain {
        body: Box<Pattern>,
        forced: bool,
    },
}

/// One kind of move for one kind of piece.
///
/// Only `when` and the effects mention this move's `From`, `To` or `Over`: a `(from …)` or `(to …)`
/// that does has become part of `when`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct MoveRule {
    pub(crate) kind: MoveKind,
    /// `None` only for a pass.
    pub(crate) piece: Option<PieceId>,
    /// Its `(called …)`. Moves with different names are different moves, even by one route.
    pub(crate) name: Option<String>,
    /// Limits where it starts, or what a `Remove` clears.
    pub(crate) from: Option<Points>,
    pub(crate) to: Option<Points>,
    pub(crate) onto: Option<Points>,
    /// The move must fit some heading of every list.
    pub(crate) directions: Vec<Vec<Heading>>,
    /// The move's line must pass all of these.
    pub(crate) along: Vec<Along>,
    /// With the mark whose role is `Onward`.
    pub(crate) course: Option<(Course, MarkId)>,
    /// All must hold.
    pub(crate) when: Vec<Condition>,
    pub(crate) effects: Vec<Effect>,
    pub(crate) span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum MoveKind {
    Place,
    /// Travels `shortest..=longest` edges; a step is 1 and 1.
    Slide {
        shortest: u8,
        longest: u8,
    },
    Jump {
        over: Points,
        row: RowLength,
        gaps: Gaps,
    },
    /// Also a leap, whose `directions` begin with a `Heading::Leap`.
    Fly,
    Remove,
    Pass,
}

/// How a move must go, compared with the turn's previous move. A turn's first move is free.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Course {
    /// It lands straight on from the previous move.
    Straight,
    /// It does not.
    Turning,
}

/// The fewest and most empty points that a jump passes before its row, and after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Gaps {
    pub(crate) before: (u8, u8),
    pub(crate) after: (u8, u8),
}

impl Gaps {
    pub(crate) const NONE: Self = Self { before: (0, 0), after: (0, 0) };
}

/// The length of a row of points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RowLength {
    /// Both included, and at least 1. `any` is 1 and 255.
    Between(u8, u8),
    Odd,
}

impl RowLength {
    #[inline]
    pub(crate) fn allows(self, length: usize) -> bool {
        match self {
            Self::Between(low, high) => (usize::from(low)..=usize::from(high)).contains(&length),
            Self::Odd => length % 2 == 1,
        }
    }
}

/// Keeps a move to the lines that carry one of `labels`, or away from them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Along {
    pub(crate) labels: Vec<String>,
    pub(crate) avoid: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Effect {
    Capture(Points),
    /// Adds the pieces on these points to the mark whose role is `Taken`.
    CaptureLater(MarkId, Points),
    Put(PieceId, Points),
    Become(PieceId),
    /// `(become piece POINTS…)`.
    Convert(PieceId, Points),
    SetCounter(CounterId, Number),
    SetReserve(PieceId, Number),
    SetMark(MarkId, Points),
    If(Condition, Vec<Effect>, Vec<Effect>),
}

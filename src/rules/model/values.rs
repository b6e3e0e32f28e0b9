//! The three types of value: points, numbers and conditions.

use super::{CounterId, MarkId, MoveRule, PhaseId, PieceId, RowLength, Side};
use crate::board::{Compass, Heading, PointSet};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Points {
    /// Points, ranges, rows, columns, zones and `all`.
    Fixed(PointSet),
    Piece(PieceId),
    /// Where a player's pieces stand; also `friend` and `enemy`.
    Player(Side),
    Empty,
    Mark(MarkId),
    /// Empty in `place` and `pass`. In `remove`, the point that it clears.
    From,
    /// Empty in `remove` and `pass`.
    To,
    /// The points strictly between the ends of a jump or slide; otherwise empty.
    Over,
    Moved,
    And(Vec<Points>),
    Or(Vec<Points>),
    Not(Box<Points>),
    Adjacent(Box<Points>),
    Beyond(Box<Points>, Compass),
    Flanking {
        middle: Box<Points>,
        victims: Box<Points>,
    },
    Flanked {
        hammers: Box<Points>,
        victims: Box<Points>,
        anvils: Box<Points>,
    },
    /// `Flanked` with a row of victims, whose length is never just 1.
    Enclosed {
        hammers: Box<Points>,
        victims: Box<Points>,
        anvils: Box<Points>,
        row: RowLength,
    },
    /// The unbroken run that begins right after `To`, on along the move's line. On a ring it stops
    /// short of `From`. Empty unless the move is a slide or jump.
    Ahead(Box<Points>),
    /// The same from `From`, backwards.
    Behind(Box<Points>),
    /// The points of the maximal runs along a line with such a length. A `longest` of 255 is no bound.
    InARow {
        points: Box<Points>,
        shortest: u8,
        longest: u8,
    },
    /// The points along a line from an origin, with only points of `through` between. Every edge on
    /// the way fits one of `headings`, if there are any. The point at the origin's back is in `backing`.
    Rays {
        origins: Box<Points>,
        through: Box<Points>,
        backing: Option<Box<Points>>,
        headings: Vec<Heading>,
    },
    /// The seeds, and all that a flood fill reaches from them through `through`.
    Region {
        seeds: Box<Points>,
        through: Box<Points>,
    },
    /// What is left of `start` when it is intersected with `test` until that changes nothing.
    Keep {
        start: Box<Points>,
        test: Box<Points>,
    },
    /// What the innermost `Keep` has left so far. No `Can` or `Before` lies between the two.
    Kept,
    /// The moves with which a pattern can begin. Their effects are dropped, the conditions of `if`
    /// and `while` have joined their `when`, and `prefer` counts as `or`.
    Can(Vec<MoveRule>),
    /// Only in effects, and never inside another `Before` or a `Can`.
    Before(Box<Points>),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Number {
    Fixed(i32),
    Counter(CounterId),
    Count(Points),
    Reserve(PieceId),
    /// On the board and in reserve.
    Left(PieceId),
    Captured(PieceId),
    Turns(Side),
    Sum(Vec<Number>),
    Difference(Box<Number>, Box<Number>),
    /// The factors are not both fixed, and the product fits an `i32`.
    Product(Box<Number>, Box<Number>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Comparison {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

impl Comparison {
    pub(crate) fn holds(self, left: i32, right: i32) -> bool {
        match self {
            Self::Equal => left == right,
            Self::Unequal => left != right,
            Self::Less => left < right,
            Self::AtMost => left <= right,
            Self::Greater => left > right,
            Self::AtLeast => left >= right,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Condition {
    Fixed(bool),
    Compare(Comparison, Number, Number),
    And(Vec<Condition>),
    Or(Vec<Condition>),
    /// `(none P)` is `Not(Any(P))`.
    Not(Box<Condition>),
    Any(Points),
    At(Points, Points),
    /// All of the first lies in the second; `(fills P Q)` is `Within(Q, P)`.
    Within(Points, Points),
    InLine(Points),
    /// In a jump: it lands on one of these, if any is in the run of empty points behind its row.
    StopsAt(Points),
    ToMove(Side),
    InPhase(PhaseId),
    /// Only in endings, and there never inside a `Can`.
    Blocked(Side),
    /// At least 2. Only in endings and forbids, and there never inside a `Can`.
    Repeated(u16),
    /// At least 1.
    Shuttled(Side, u16),
}

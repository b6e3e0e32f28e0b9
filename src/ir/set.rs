//! Sets of points. The constructors fold constants, so build with them where there is one.

use std::sync::Arc;

use super::{Action, Core};
use crate::board::{Board, Point, PointSet};
use crate::rules::{MAX_PIECES, MarkId, PieceId, RowLength};

/// What a point holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Content {
    Empty,
    Piece(PieceId),
}

impl Content {
    pub(super) const COUNT: usize = MAX_PIECES + 1;

    pub(super) fn index(self) -> usize {
        match self {
            Self::Empty => 0,
            Self::Piece(piece) => piece.index() + 1,
        }
    }
}

/// A set of `Content`s, one bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Contents(u16);

impl Contents {
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const EMPTY: Self = Self(1);

    pub(crate) fn piece(piece: PieceId) -> Self {
        Self(1 << Content::Piece(piece).index())
    }

    pub(crate) fn contains(self, content: Content) -> bool {
        self.0 >> content.index() & 1 == 1
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = Content> + Clone {
        let empty = self.contains(Content::Empty).then_some(Content::Empty);
        empty.into_iter().chain(self.pieces().map(Content::Piece))
    }

    pub(crate) fn pieces(self) -> impl Iterator<Item = PieceId> + Clone {
        let mut bits = self.0 >> 1;
        std::iter::from_fn(move || {
            let piece = (bits != 0).then(|| PieceId(bits.trailing_zeros() as u8))?;
            bits &= bits - 1;
            Some(piece)
        })
    }

    pub(crate) fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl FromIterator<Content> for Contents {
    fn from_iter<I: IntoIterator<Item = Content>>(contents: I) -> Self {
        Self(contents.into_iter().fold(0, |bits, content| bits | 1 << content.index()))
    }
}

/// A fixed relation between points. It is cheap to clone.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Relation(Arc<[PointSet]>);

impl Relation {
    pub(super) fn new(board: &Board, targets: impl Fn(Point) -> PointSet) -> Self {
        Self(board.points().map(targets).collect())
    }

    /// The points to which it leads from `from`.
    #[inline]
    pub(crate) fn targets(&self, from: Point) -> PointSet {
        self.0[from.index()]
    }

    /// The points from which it leads to `to`.
    pub(crate) fn sources(&self, to: Point) -> impl Iterator<Item = Point> + '_ {
        (0..self.0.len()).map(Point::new).filter(move |&from| self.targets(from).contains(to))
    }

    pub(crate) fn image(&self, points: PointSet) -> PointSet {
        points.iter().fold(PointSet::EMPTY, |image, point| image | self.targets(point))
    }
}

/// "Along a line" means: one way along one line, to its end or to just short of a full circle.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum SetExpr {
    Fixed(PointSet),
    /// The points that hold one of these: neither none of the game's contents, nor all.
    Holding(Contents),
    Mark(MarkId),
    /// Empty in a placement or pass. In a removal, the point that it clears.
    From,
    /// Empty in a removal or pass.
    To,
    /// The points strictly between the ends of a jump or slide; otherwise empty.
    Over,
    /// Where the previous move of this turn landed.
    Moved,
    /// Two or more parts, none an `And`. At most one is a `Holding`, which comes first, and at most
    /// one is `Fixed`, which comes last.
    And(Vec<SetExpr>),
    /// As `And`.
    Or(Vec<SetExpr>),
    /// Never of a `Fixed`, a `Holding` or a `Not`.
    Not(Box<SetExpr>),
    /// The points to which the relation leads from the set. See `Core::is_adjacency`.
    Image(Relation, Box<SetExpr>),
    /// Each pair of victims on both sides of a point of `middle`, along one line.
    Flanking {
        middle: Box<SetExpr>,
        victims: Box<SetExpr>,
    },
    /// Each unbroken row of victims, of a length that `row` allows, that stands between a hammer and
    /// an anvil along one line.
    Flanked {
        hammers: Box<SetExpr>,
        victims: Box<SetExpr>,
        anvils: Box<SetExpr>,
        row: RowLength,
    },
    /// The unbroken run of the set that begins right after `To`, on along the move's line. On a ring
    /// it stops short of `From`. Empty unless the move is a slide or jump.
    Ahead(Box<SetExpr>),
    /// The same from `From`, backwards.
    Behind(Box<SetExpr>),
    /// The points in the maximal runs of the set along a line whose lengths lie in these bounds. A
    /// `longest` of 255 is no bound.
    InARow {
        points: Box<SetExpr>,
        shortest: u8,
        longest: u8,
    },
    /// The points along a line from an origin, by edges that are all in `edges`, with nothing but
    /// points of `through` strictly between. The point at the origin's back must be in `backing`.
    Rays {
        origins: Box<SetExpr>,
        through: Box<SetExpr>,
        backing: Option<Box<SetExpr>>,
        edges: Relation,
    },
    /// A flood fill: the seeds, and each point of `through` that edges join to one through `through`.
    Region {
        seeds: Box<SetExpr>,
        through: Box<SetExpr>,
    },
    /// What is left of `start` when it is intersected with `test` until that changes nothing.
    Keep {
        start: Box<SetExpr>,
        test: Box<SetExpr>,
    },
    /// In the `test` of a `Keep`: what the innermost one has left so far.
    Kept,
    /// Where one of these could start, or as a placement land. They have no updates, and none is a
    /// pass.
    Can(Vec<Action>),
    /// The set as it was before this move, following the moved piece. Only in updates, and never
    /// inside another `Before` or a `Can`.
    Before(Box<SetExpr>),
}

impl SetExpr {
    pub(crate) const NOWHERE: Self = Self::Fixed(PointSet::EMPTY);

    pub(crate) fn is_nowhere(&self) -> bool {
        *self == Self::NOWHERE
    }
}

impl Core {
    /// Whether the relation is that of the board's edges, for which there are faster ways.
    pub(crate) fn is_adjacency(&self, relation: &Relation) -> bool {
        *relation == self.adjacency
    }

    pub(crate) fn holding(&self, contents: Contents) -> SetExpr {
        match contents {
            Contents::NONE => SetExpr::NOWHERE,
            _ if contents == self.contents => SetExpr::Fixed(self.all),
            _ => SetExpr::Holding(contents),
        }
    }

    pub(crate) fn complement(&self, set: SetExpr) -> SetExpr {
        match set {
            SetExpr::Fixed(points) => SetExpr::Fixed(self.all - points),
            SetExpr::Holding(contents) => SetExpr::Holding(self.contents.without(contents)),
            SetExpr::Not(inner) => *inner,
            set => SetExpr::Not(Box::new(set)),
        }
    }

    pub(crate) fn intersection(&self, parts: impl IntoIterator<Item = SetExpr>) -> SetExpr {
        self.join(parts.into_iter().collect(), true)
    }

    pub(crate) fn union(&self, parts: impl IntoIterator<Item = SetExpr>) -> SetExpr {
        self.join(parts.into_iter().collect(), false)
    }

    fn join(&self, parts: Vec<SetExpr>, meet: bool) -> SetExpr {
        let (top, bottom) = ((self.all, self.contents), (PointSet::EMPTY, Contents::NONE));
        let (unit, zero) = if meet { (top, bottom) } else { (bottom, top) };
        let ((mut fixed, mut contents), mut others) = (unit, Vec::new());
        let flatten = |part| match (part, meet) {
            (SetExpr::And(parts), true) | (SetExpr::Or(parts), false) => parts,
            (part, _) => vec![part],
        };
        for part in parts.into_iter().flat_map(flatten) {
            match part {
                SetExpr::Fixed(points) if meet => fixed = fixed & points,
                SetExpr::Fixed(points) => fixed = fixed | points,
                SetExpr::Holding(more) if meet => contents.0 &= more.0,
                SetExpr::Holding(more) => contents.0 |= more.0,
                other => others.push(other),
            }
        }
        if fixed == zero.0 || contents == zero.1 {
            return SetExpr::Fixed(zero.0);
        }
        if contents != unit.1 {
            others.insert(0, SetExpr::Holding(contents));
        }
        if fixed != unit.0 || others.is_empty() {
            others.push(SetExpr::Fixed(fixed));
        }
        match others.len() {
            1 => others.remove(0),
            _ if meet => SetExpr::And(others),
            _ => SetExpr::Or(others),
        }
    }

    pub(super) fn image(relation: Relation, set: SetExpr) -> SetExpr {
        match set {
            SetExpr::Fixed(points) => SetExpr::Fixed(relation.image(points)),
            set => SetExpr::Image(relation, Box::new(set)),
        }
    }
}

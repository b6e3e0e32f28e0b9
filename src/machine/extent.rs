//! What can be said of a set of points without a position.

use crate::board::PointSet;
use crate::rules::{MAX_PIECES, Points, Rules};

/// What a point holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Content {
    Empty,
    Piece(crate::rules::PieceId),
}

impl Content {
    pub(crate) fn all(rules: &Rules) -> impl Iterator<Item = Self> + use<> {
        std::iter::once(Self::Empty).chain(rules.piece_ids().map(Self::Piece))
    }

    fn index(self) -> usize {
        match self {
            Self::Empty => 0,
            Self::Piece(piece) => piece.index() + 1,
        }
    }
}

/// Bounds on a set: for each content, the points that may, and that must, belong to the set when
/// they hold it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Extent([(PointSet, PointSet); MAX_PIECES + 1]);

impl Extent {
    pub(crate) fn of(points: &Points, rules: &Rules) -> Self {
        let all = rules.board.all();
        let holding = |wanted: &dyn Fn(Content) -> bool| {
            let mut extent = Self::fixed(PointSet::EMPTY);
            for content in Content::all(rules).filter(|&content| wanted(content)) {
                extent.0[content.index()] = (all, all);
            }
            extent
        };
        let combine = |parts: &[Points], unit, join: fn(PointSet, PointSet) -> PointSet| {
            parts.iter().map(|part| Self::of(part, rules)).fold(Self::fixed(unit), |a, b| {
                Self(std::array::from_fn(|i| (join(a.0[i].0, b.0[i].0), join(a.0[i].1, b.0[i].1))))
            })
        };
        match points {
            Points::Fixed(set) => Self::fixed(*set),
            Points::Empty => holding(&|content| content == Content::Empty),
            Points::Piece(piece) => holding(&|content| content == Content::Piece(*piece)),
            Points::Player(side) => holding(
                &|content| matches!(content, Content::Piece(id) if rules[id].owner == Some(*side)),
            ),
            Points::And(parts) => combine(parts, all, |a, b| a & b),
            Points::Or(parts) => combine(parts, PointSet::EMPTY, |a, b| a | b),
            Points::Not(inner) => {
                Self(Self::of(inner, rules).0.map(|(may, must)| (all - must, all - may)))
            }
            Points::Flanking { victims, .. } | Points::Flanked { victims, .. } => {
                Self(Self::of(victims, rules).0.map(|(may, _)| (may, PointSet::EMPTY)))
            }
            _ => Self([(all, PointSet::EMPTY); MAX_PIECES + 1]),
        }
    }

    /// The extent of a limit, which allows every point when it is absent.
    pub(crate) fn of_limit(limit: Option<&Points>, rules: &Rules) -> Self {
        limit.map_or_else(|| Self::fixed(rules.board.all()), |points| Self::of(points, rules))
    }

    fn fixed(set: PointSet) -> Self {
        Self([(set, set); MAX_PIECES + 1])
    }

    pub(crate) fn may(&self, content: Content) -> PointSet {
        self.0[content.index()].0
    }

    pub(crate) fn must(&self, content: Content) -> PointSet {
        self.0[content.index()].1
    }
}

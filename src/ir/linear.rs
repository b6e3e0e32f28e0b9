//! Numbers, as linear sums.

use super::{Content, Contents, SetExpr};
use crate::rules::{CounterId, PieceId, Side};

/// A constant plus multiples of terms. No term comes twice, and no factor is 0.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Linear {
    pub(crate) constant: i32,
    pub(crate) terms: Vec<(i32, Term)>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Term {
    /// The pieces of a kind on the board, those in piles included.
    OnBoard(PieceId),
    /// The points of a set, a pile counting its height. The only `Holding` here is that of the empty
    /// points.
    Count(SetExpr),
    Reserve(PieceId),
    Captured(PieceId),
    Counter(CounterId),
    Turns(Side),
    /// Neither factor is constant.
    Product(Box<[Linear; 2]>),
}

impl From<i32> for Linear {
    fn from(constant: i32) -> Self {
        Self { constant, terms: Vec::new() }
    }
}

impl From<Term> for Linear {
    fn from(term: Term) -> Self {
        Self { constant: 0, terms: vec![(1, term)] }
    }
}

impl Linear {
    pub(crate) fn count(set: SetExpr) -> Self {
        let term = |content| match content {
            Content::Empty => Term::Count(SetExpr::Holding(Contents::EMPTY)),
            Content::Piece(piece) => Term::OnBoard(piece),
        };
        match set {
            SetExpr::Holding(contents) => {
                Self { constant: 0, terms: contents.iter().map(|it| (1, term(it))).collect() }
            }
            set if set.is_nowhere() => Self::default(),
            set => Term::Count(set).into(),
        }
    }

    pub(crate) fn as_constant(&self) -> Option<i32> {
        self.terms.is_empty().then_some(self.constant)
    }

    /// The factor of `term`, which is 0 if it is absent.
    pub(crate) fn factor(&self, term: &Term) -> i32 {
        self.terms.iter().find(|(_, known)| known == term).map_or(0, |&(factor, _)| factor)
    }

    pub(crate) fn plus(mut self, other: Self) -> Self {
        self.constant = self.constant.saturating_add(other.constant);
        for (factor, term) in other.terms {
            match self.terms.iter_mut().find(|(_, known)| *known == term) {
                Some((known, _)) => *known = known.saturating_add(factor),
                None => self.terms.push((factor, term)),
            }
        }
        self.terms.retain(|&(factor, _)| factor != 0);
        self
    }

    pub(crate) fn minus(self, other: Self) -> Self {
        self.plus(other.scaled(-1))
    }

    pub(crate) fn scaled(mut self, by: i32) -> Self {
        self.constant = self.constant.saturating_mul(by);
        self.terms.iter_mut().for_each(|(factor, _)| *factor = factor.saturating_mul(by));
        self.terms.retain(|&(factor, _)| factor != 0);
        self
    }

    pub(crate) fn times(self, other: Self) -> Self {
        match (self.as_constant(), other.as_constant()) {
            (Some(by), _) => other.scaled(by),
            (_, Some(by)) => self.scaled(by),
            (None, None) => Term::Product(Box::new([self, other])).into(),
        }
    }
}

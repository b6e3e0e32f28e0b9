//! Conditions, in negation normal form. The constructors fold constants.

use std::sync::Arc;

use super::{Linear, SetExpr};
use crate::board::PointSet;
use crate::rules::{Comparison, PhaseId, Side};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Formula {
    Fixed(bool),
    /// Two or more parts, none of them `Fixed` or an `And`.
    And(Vec<Formula>),
    /// Two or more parts, none of them `Fixed` or an `Or`.
    Or(Vec<Formula>),
    /// Only of a `Zero`, an `Any`, a `Covered` or a `Status`.
    Not(Box<Formula>),
    Zero(Linear),
    NonNegative(Linear),
    /// The set has some point.
    Any(SetExpr),
    /// The set has some point, and lies wholly in one of these.
    Covered(SetExpr, Arc<[PointSet]>),
    Status(Status),
}

/// A question about the course of play, which the pieces on the board do not answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    ToMove(Side),
    InPhase(PhaseId),
    /// Only in endings, and there never inside a `Can`.
    Blocked(Side),
    /// The position has stood this often, at least 2. Only in endings and forbids, and there never
    /// inside a `Can`.
    Repeated(u16),
    /// The player's latest moves took one piece there and back more than this often, at least 1.
    Shuttled(Side, u16),
}

impl Formula {
    pub(crate) fn any(set: SetExpr) -> Self {
        match set {
            SetExpr::Fixed(points) => Self::Fixed(!points.is_empty()),
            set => Self::Any(set),
        }
    }

    pub(crate) fn compare(comparison: Comparison, left: Linear, right: Linear) -> Self {
        let excess = left.minus(right);
        if let Some(excess) = excess.as_constant() {
            return Self::Fixed(comparison.holds(excess, 0));
        }
        match comparison {
            Comparison::Equal => Self::Zero(excess),
            Comparison::Unequal => Self::Zero(excess).negated(),
            Comparison::AtLeast => Self::NonNegative(excess),
            Comparison::Less => Self::NonNegative(excess).negated(),
            Comparison::AtMost => Self::NonNegative(excess.scaled(-1)),
            Comparison::Greater => Self::NonNegative(excess.scaled(-1)).negated(),
        }
    }

    pub(crate) fn negated(self) -> Self {
        let each = |parts: Vec<Self>| parts.into_iter().map(Self::negated).collect();
        match self {
            Self::Fixed(value) => Self::Fixed(!value),
            Self::And(parts) => Self::Or(each(parts)),
            Self::Or(parts) => Self::And(each(parts)),
            Self::Not(inner) => *inner,
            Self::NonNegative(sum) => Self::NonNegative(Linear::from(-1).minus(sum)),
            atom @ (Self::Zero(_) | Self::Any(_) | Self::Covered(..) | Self::Status(_)) => {
                Self::Not(Box::new(atom))
            }
        }
    }

    pub(crate) fn conjunction(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::join(parts.into_iter().collect(), false)
    }

    pub(crate) fn disjunction(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::join(parts.into_iter().collect(), true)
    }

    /// Joins parts of which one with the value `decisive` settles the whole.
    fn join(parts: Vec<Self>, decisive: bool) -> Self {
        let mut kept = Vec::new();
        for part in parts {
            match (part, decisive) {
                (Self::Fixed(value), _) if value == decisive => return Self::Fixed(decisive),
                (Self::Fixed(_), _) => {}
                (Self::And(parts), false) | (Self::Or(parts), true) => kept.extend(parts),
                (part, _) => kept.push(part),
            }
        }
        match kept.len() {
            0 => Self::Fixed(!decisive),
            1 => kept.remove(0),
            _ if decisive => Self::Or(kept),
            _ => Self::And(kept),
        }
    }

    /// What is left of it when some questions of status are answered, outside any `Can`.
    pub(crate) fn given(&self, answer: &dyn Fn(Status) -> Option<bool>) -> Self {
        match self {
            Self::And(parts) => Self::conjunction(parts.iter().map(|part| part.given(answer))),
            Self::Or(parts) => Self::disjunction(parts.iter().map(|part| part.given(answer))),
            Self::Not(inner) => inner.given(answer).negated(),
            Self::Status(status) => answer(*status).map_or(Self::Status(*status), Self::Fixed),
            Self::Fixed(_)
            | Self::Zero(_)
            | Self::NonNegative(_)
            | Self::Any(_)
            | Self::Covered(..) => self.clone(),
        }
    }
}

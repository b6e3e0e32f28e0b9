//! A set of points, held three ways at once so that moves need no conversion.

use std::ops::{BitAnd, BitOr, BitOrAssign, BitXor, BitXorAssign};

use super::shape::{Array, Shape, Words};
use crate::board::PointSet;

/// Aligned so that a vector load never straddles two recent stores, which stalls the processor.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C, align(16))]
pub(crate) struct Set<S: Shape> {
    /// The rays that leave the set, up their lines and down. The rays that enter it going one way
    /// are those that leave it going the other.
    pub(super) leaving: [S::Edges; 2],
    pub(crate) points: S::Points,
}

impl<S: Shape> Set<S> {
    #[inline]
    pub(super) fn empty() -> Self {
        Self { points: Words::zero(), leaving: [Words::zero(); 2] }
    }

    #[inline]
    pub(super) fn entering(&self, way: usize) -> S::Edges {
        self.leaving[1 - way]
    }

    pub(crate) fn to_points(self) -> PointSet {
        PointSet(std::array::from_fn(|i| self.points.as_ref().get(i).copied().unwrap_or(0)))
    }
}

/// The words of `points` that a shape has.
pub(crate) fn narrow<S: Shape>(points: PointSet) -> S::Points {
    Array::from_fn(|i| points.0[i])
}

macro_rules! operator {
    ($trait:ident $method:ident $words:ident $(, $assign_trait:ident $assign:ident)?) => {
        impl<S: Shape> $trait for Set<S> {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                let [up, down] = self.leaving;
                Self {
                    points: self.points.$words(other.points),
                    leaving: [up.$words(other.leaving[0]), down.$words(other.leaving[1])],
                }
            }
        }

        $(impl<S: Shape> $assign_trait for Set<S> {
            #[inline]
            fn $assign(&mut self, other: Self) {
                *self = self.$method(other);
            }
        })?
    };
}

operator!(BitAnd bitand and);
operator!(BitOr bitor or, BitOrAssign bitor_assign);
operator!(BitXor bitxor xor, BitXorAssign bitxor_assign);

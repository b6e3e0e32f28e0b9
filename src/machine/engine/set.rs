//! Sets of rays, and sets of points that carry their rays so that moves need no conversion.

use std::hint::select_unpredictable;
use std::ops::{BitAnd, BitOr, BitXor};

use super::shape::{Array, Bits, Shape, Words};
use crate::board::PointSet;
use crate::cpu::{Cpu, nth_bit, scalar};

/// The words that the rays of the largest shape take.
pub(super) const RAY_WORDS: usize = 32;

/// A set of rays: a bit for each edge going up its line, then one for each going down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rays<S: Shape>(pub(super) [S::Edges; 2]);

impl<S: Shape> Rays<S> {
    pub(super) const WORDS: usize = 2 * S::Edges::LEN;
    /// The bit in which the numbers of a ray and of its reverse differ.
    pub(super) const REVERSE: usize = 64 * S::Edges::LEN;

    #[inline(always)]
    pub(super) fn from_fn(mut word: impl FnMut(usize) -> u64) -> Self {
        let mut half = |first| S::Edges::from_fn(|i| word(first + i));
        Self([half(0), half(S::Edges::LEN)])
    }

    #[inline(always)]
    pub(super) fn from_words(words: &[u64]) -> Self {
        let words = &words[..Self::WORDS];
        Self::from_fn(|i| words[i])
    }

    /// Holds a set of points instead, for moves that follow no line.
    #[inline(always)]
    pub(super) fn from_points(points: S::Points) -> Self {
        Self::from_fn(|i| if i < S::Points::LEN { *points.at(i) } else { 0 })
    }

    #[inline(always)]
    pub(super) fn empty() -> Self {
        Self([Words::zero(); 2])
    }

    #[inline(always)]
    pub(super) fn word(&self, index: usize) -> u64 {
        *self.0[index / S::Edges::LEN % 2].at(index)
    }

    #[inline(always)]
    pub(super) fn has(&self, ray: usize) -> bool {
        self.word(ray / 64) >> (ray % 64) & 1 == 1
    }

    #[inline(always)]
    pub(super) fn flip(&mut self, ray: usize) {
        *self.0[ray / Self::REVERSE % 2].at_mut(ray / 64) ^= 1 << (ray % 64);
    }

    /// The same edges, each the other way. The reverses of the rays that leave a set enter it.
    #[inline(always)]
    pub(super) fn reversed(self) -> Self {
        Self([self.0[1], self.0[0]])
    }

    /// Moves each bit to the ray before it, heedless of where lines end.
    #[inline(always)]
    pub(super) fn shifted_back(self) -> Self {
        let [up, down] = self.0;
        Self([Array::from_fn(|i| up.at(i) >> 1), Array::from_fn(|i| down.at(i) << 1)])
    }

    #[inline(always)]
    pub(super) fn is_empty(self) -> bool {
        self.0[0].or(self.0[1]).is_zero()
    }

    #[inline(always)]
    pub(super) fn len(self) -> u32 {
        self.0[0].ones() + self.0[1].ones()
    }

    /// Keeps four words out of vector registers. Two are never paired, and more repay it.
    #[inline(always)]
    pub(super) fn scalar(self) -> Self {
        if Self::WORDS == 4 { Self::from_fn(|i| scalar(self.word(i))) } else { self }
    }

    /// The ray so many further along a line that has no seam.
    #[inline(always)]
    pub(super) fn onward(ray: usize, by: usize) -> usize {
        select_unpredictable(ray < Self::REVERSE, ray + by, ray.wrapping_sub(by))
    }

    /// Its `n`th ray, counting from 0. It must have that many.
    #[inline(always)]
    pub(super) fn nth(&self, cpu: impl Cpu, n: u32) -> usize {
        nth_bit(cpu, Self::WORDS, |index| self.word(index), n)
    }

    #[inline(always)]
    pub(super) fn for_each(&self, mut visit: impl FnMut(usize)) {
        for index in 0..Self::WORDS {
            for bit in Bits(self.word(index)) {
                visit(64 * index + bit);
            }
        }
    }
}

impl<S: Shape> Default for Rays<S> {
    #[inline(always)]
    fn default() -> Self {
        Self::empty()
    }
}

/// A set of points, with the rays that leave it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Set<S: Shape> {
    pub(super) leaving: Rays<S>,
    pub(super) points: S::Points,
}

impl<S: Shape> Set<S> {
    #[inline(always)]
    pub(super) fn empty() -> Self {
        Self { leaving: Rays::empty(), points: Words::zero() }
    }
}

/// The words of `points` that a shape has.
#[inline(always)]
pub(crate) fn narrow<S: Shape>(points: PointSet) -> S::Points {
    Array::from_fn(|i| points.0[i])
}

/// Undoes `narrow`.
#[inline(always)]
pub(crate) fn widen(points: impl Words) -> PointSet {
    PointSet(Array::from_fn(|i| points.as_ref().get(i).copied().unwrap_or(0)))
}

macro_rules! operator {
    ($trait:ident $method:ident $words:ident) => {
        impl<S: Shape> $trait for Rays<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self([self.0[0].$words(other.0[0]), self.0[1].$words(other.0[1])])
            }
        }

        impl<S: Shape> $trait for Set<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                let leaving = self.leaving.$method(other.leaving);
                Self { leaving, points: self.points.$words(other.points) }
            }
        }
    };
}

operator!(BitAnd bitand and);
operator!(BitOr bitor or);
operator!(BitXor bitxor xor);

//! The sizes for which the engine is built. A game gets the smallest that holds it.

use std::fmt::Debug;

use super::set::Set;

/// A fixed array whose length is a power of two, so that indexing needs a mask and no branch.
pub(crate) trait Array<T: Copy>:
    Copy + Debug + PartialEq + Send + Sync + AsRef<[T]>
{
    const LEN: usize;

    fn from_fn(item: impl FnMut(usize) -> T) -> Self;
    fn at(&self, index: usize) -> &T;
    fn at_mut(&mut self, index: usize) -> &mut T;
}

impl<T: Copy + Debug + PartialEq + Send + Sync, const N: usize> Array<T> for [T; N] {
    const LEN: usize = N;

    #[inline]
    fn from_fn(item: impl FnMut(usize) -> T) -> Self {
        std::array::from_fn(item)
    }

    #[inline]
    fn at(&self, index: usize) -> &T {
        &self[index % N]
    }

    #[inline]
    fn at_mut(&mut self, index: usize) -> &mut T {
        &mut self[index % N]
    }
}

/// A set of bits in a few words.
pub(crate) trait Words: Array<u64> {
    #[inline]
    fn zero() -> Self {
        Self::from_fn(|_| 0)
    }

    #[inline]
    fn and(self, other: Self) -> Self {
        Self::from_fn(|i| self.at(i) & other.at(i))
    }

    #[inline]
    fn or(self, other: Self) -> Self {
        Self::from_fn(|i| self.at(i) | other.at(i))
    }

    #[inline]
    fn xor(self, other: Self) -> Self {
        Self::from_fn(|i| self.at(i) ^ other.at(i))
    }

    #[inline]
    fn is_zero(self) -> bool {
        self.as_ref().iter().fold(0, |any, word| any | word) == 0
    }

    #[inline]
    fn ones(self) -> u32 {
        self.as_ref().iter().map(|word| word.count_ones()).sum()
    }

    #[inline]
    fn has(&self, bit: usize) -> bool {
        self.at(bit / 64) >> (bit % 64) & 1 == 1
    }

    #[inline]
    fn first(self) -> Option<usize> {
        (0..Self::LEN).find_map(|index| Some(64 * index + Bits(*self.at(index)).next()?))
    }

    #[inline]
    fn insert(&mut self, bit: usize) {
        *self.at_mut(bit / 64) |= 1 << (bit % 64);
    }

    #[inline(always)]
    fn for_each_one(self, mut visit: impl FnMut(usize)) {
        for index in 0..Self::LEN {
            for bit in Bits(*self.at(index)) {
                visit(64 * index + bit);
            }
        }
    }
}

impl<const N: usize> Words for [u64; N] {}

/// The places of a word's set bits, lowest first.
pub(crate) struct Bits(pub(crate) u64);

impl Iterator for Bits {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let word = std::num::NonZero::new(self.0)?;
        self.0 &= self.0 - 1;
        Some(word.trailing_zeros() as usize)
    }
}

pub(crate) trait Shape: Copy + Debug + PartialEq + Send + Sync + 'static {
    /// A bit for each point.
    type Points: Words;
    /// A bit for each edge.
    type Edges: Words;
    /// The empty points, then each piece, then each mark.
    type Layers: Array<Set<Self>>;
    /// Reserves, captures, counters and turns.
    type Fields: Array<i16>;
    /// For each point, the pieces under the top one.
    type Buried: Array<u8>;

    type Workspace;

    const PILES: bool = Self::Buried::LEN > 1;
}

macro_rules! shape {
    ($(#[$doc:meta])* $name:ident: $points:literal, $edges:literal, $layers:literal, $fields:literal, $buried:literal) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub(crate) struct $name;

        impl Shape for $name {
            type Points = [u64; $points];
            type Edges = [u64; $edges];
            type Layers = [Set<Self>; $layers];
            type Fields = [i16; $fields];
            type Buried = [u8; $buried];
            type Workspace = super::Trail;
        }
    };
}

shape!(/** 64 edges, three pieces or marks, and no piles. */ Lean64: 1, 1, 4, 8, 1);
shape!(/** 128 edges, three pieces or marks, and no piles. */ Lean128: 1, 2, 4, 8, 1);
shape!(/** Any game on 64 points and 128 edges. */ Full128: 1, 2, 16, 32, 64);
shape!(/** Any game on 128 points and 256 edges. */ Full256: 2, 4, 16, 32, 128);
shape!(/** Any game at all. */ Full1024: 4, 16, 16, 32, 256);

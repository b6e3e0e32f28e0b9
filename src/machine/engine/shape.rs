//! The sizes for which the engine is built. A game gets the smallest that holds it.

use std::fmt::Debug;

use super::set::Rays;

/// A fixed array. Where its length is a power of two, indexing needs a mask and no branch.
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
        &self[if N.is_power_of_two() { index % N } else { index }]
    }

    #[inline]
    fn at_mut(&mut self, index: usize) -> &mut T {
        &mut self[if N.is_power_of_two() { index % N } else { index }]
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
    fn without(self, other: Self) -> Self {
        Self::from_fn(|i| self.at(i) & !other.at(i))
    }

    /// Moves every bit up by 1 to 63 places.
    #[inline]
    fn raised(self, by: u32) -> Self {
        Self::from_fn(|i| self.at(i) << by | if i > 0 { self.at(i - 1) >> (64 - by) } else { 0 })
    }

    /// Moves every bit down by 1 to 63 places.
    #[inline]
    fn lowered(self, by: u32) -> Self {
        let carry = |i| if i < Self::LEN { self.at(i) << (64 - by) } else { 0 };
        Self::from_fn(|i| self.at(i) >> by | carry(i + 1))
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

/// The capacity of a state. The engine, and whatever is generic over it, is compiled once for each.
pub(crate) trait Shape: Copy + Debug + PartialEq + Send + Sync + 'static {
    /// A bit for each point.
    type Points: Words;
    /// A bit for each edge.
    type Edges: Words;
    /// The empty points, then those of each piece, then those of each mark.
    type Layers: Array<Self::Points>;
    /// The rays that leave the empty points, then those that leave each piece.
    type Leaving: Array<Rays<Self>>;
    /// Reserves, captures, counters and the like.
    type Fields: Array<i32>;
    /// For each point, the pieces under the top one.
    type Buried: Array<u8>;

    const PILES: bool = Self::Buried::LEN > 1;
}

macro_rules! shape {
    ($name:ident: points $points:literal, edges $edges:literal, pieces $pieces:literal,
     layers $layers:literal, fields $fields:literal, piles $piles:literal) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub(crate) struct $name;

        impl Shape for $name {
            type Points = [u64; $points / 64];
            type Edges = [u64; $edges / 64];
            type Layers = [Self::Points; $layers];
            type Leaving = [Rays<Self>; $pieces + 1];
            type Fields = [i32; $fields];
            type Buried = [u8; if $piles { $points } else { 1 }];
        }
    };
}

shape!(Small: points 64, edges 64, pieces 3, layers 8, fields 16, piles false);
shape!(Medium: points 64, edges 128, pieces 4, layers 8, fields 16, piles true);
shape!(Large: points 128, edges 256, pieces 8, layers 16, fields 36, piles true);
shape!(Huge: points 256, edges 1024, pieces 8, layers 16, fields 36, piles true);

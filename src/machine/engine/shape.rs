//! The sizes for which the engine is built. A game gets the smallest that holds it.

use std::fmt::Debug;

use super::set::Set;

pub(crate) trait Item: Copy + Debug + PartialEq + Send + Sync {}

impl<T: Copy + Debug + PartialEq + Send + Sync> Item for T {}

/// A fixed array whose length is a power of two, so that indexing needs a mask and no branch.
pub(crate) trait Array<T: Copy>: Item + AsRef<[T]> {
    const LEN: usize;

    fn from_fn(item: impl FnMut(usize) -> T) -> Self;
    fn at(&self, index: usize) -> &T;
    fn at_mut(&mut self, index: usize) -> &mut T;
}

impl<T: Item, const N: usize> Array<T> for [T; N] {
    const LEN: usize = N;

    #[inline(always)]
    fn from_fn(mut item: impl FnMut(usize) -> T) -> Self {
        // The standard library's version is not always inlined, which sends the words to memory.
        let (mut items, mut index) = ([item(0); N], 1);
        while index < N {
            items[index] = item(index);
            index += 1;
        }
        items
    }

    #[inline(always)]
    fn at(&self, index: usize) -> &T {
        &self[index % N]
    }

    #[inline(always)]
    fn at_mut(&mut self, index: usize) -> &mut T {
        &mut self[index % N]
    }
}

/// A set of bits in a few words.
pub(crate) trait Words: Array<u64> {
    #[inline(always)]
    fn zero() -> Self {
        Self::from_fn(|_| 0)
    }

    /// One bit alone, or none if the words have no such bit.
    #[inline(always)]
    fn only(bit: usize) -> Self {
        Self::from_fn(|i| u64::from(bit / 64 == i) << (bit % 64))
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self::from_fn(|i| self.at(i) & other.at(i))
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self::from_fn(|i| self.at(i) | other.at(i))
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Self::from_fn(|i| self.at(i) ^ other.at(i))
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self::from_fn(|i| self.at(i) & !other.at(i))
    }

    /// Moves every bit up by 1 to 63 places.
    #[inline(always)]
    fn shifted_up(self, by: u32) -> Self {
        Self::from_fn(|i| self.at(i) << by | if i > 0 { self.at(i - 1) >> (64 - by) } else { 0 })
    }

    /// Moves every bit down by 1 to 63 places.
    #[inline(always)]
    fn shifted_down(self, by: u32) -> Self {
        let carry = |i| if i < Self::LEN { self.at(i) << (64 - by) } else { 0 };
        Self::from_fn(|i| self.at(i) >> by | carry(i + 1))
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        self.as_ref().iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    fn ones(self) -> u32 {
        self.as_ref().iter().fold(0, |ones, word| ones + word.count_ones())
    }

    #[inline(always)]
    fn has(&self, bit: usize) -> bool {
        self.at(bit / 64) >> (bit % 64) & 1 == 1
    }

    #[inline(always)]
    fn first(self) -> Option<usize> {
        (0..Self::LEN).find_map(|index| Some(64 * index + Bits(*self.at(index)).next()?))
    }

    #[inline(always)]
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

    #[inline(always)]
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
    /// One for the empty points, then for each piece, then for each mark.
    type ByLayer<T: Item>: Array<T>;
    /// Reserves, captures, counters and the like.
    type Fields: Array<i32>;
    /// For each point, the pieces under the top one.
    type Buried: Array<u8>;

    /// Tables, held in place so that reading one needs no pointer and no test of its bounds.
    type ByPoint<T: Item>: Array<T>;
    type ByRay<T: Item>: Array<T>;
    /// As `ByRay` where a set for each ray fits the fastest cache, and otherwise of length 1.
    type SetByRay: Array<Set<Self>>;

    const LAYERS: usize = Self::ByLayer::<u8>::LEN;
    const PILES: bool = Self::Buried::LEN > 1;
}

macro_rules! shape {
    ($name:ident: points $points:literal, edges $edges:literal, layers $layers:literal,
     fields $fields:literal, piles $piles:literal) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub(crate) struct $name;

        impl Shape for $name {
            type Points = [u64; $points / 64];
            type Edges = [u64; $edges / 64];
            type ByLayer<T: Item> = [T; $layers];
            type Fields = [i32; $fields];
            type Buried = [u8; if $piles { $points } else { 1 }];
            type ByPoint<T: Item> = [T; $points];
            type ByRay<T: Item> = [T; 2 * $edges];
            type SetByRay = [Set<Self>; if $edges <= 128 { 2 * $edges } else { 1 }];
        }
    };
}

shape!(Small: points 64, edges 64, layers 4, fields 16, piles false);
shape!(Medium: points 64, edges 128, layers 8, fields 16, piles true);
shape!(Large: points 128, edges 256, layers 8, fields 32, piles true);
shape!(Huge: points 256, edges 1024, layers 16, fields 64, piles true);

//! Moves, one at a time and as sets of bits.

use std::hint::select_unpredictable;
use std::ops::{Deref, DerefMut};

use super::set::Rays;
use super::shape::{Array, Bits, Shape};
use super::state::{State, VACANT};
use crate::cpu::Cpu;

/// A move in the state for which it was generated. Equal moves in states at the same place of the
/// same turn are the same act.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Move(u32);

impl Move {
    pub(super) const FORCED_PASS: Self = Self::new(u8::MAX, 0, 0);

    #[inline(always)]
    pub(super) const fn new(choice: u8, reach: u8, origin: usize) -> Self {
        Self((choice as u32) << 24 | (reach as u32) << 16 | origin as u32)
    }

    /// An index into the node's choices, or past them all for a forced pass.
    #[inline(always)]
    pub(super) fn choice(self) -> usize {
        (self.0 >> 24) as usize
    }

    /// The points that a slide or jump passes, or the start of a flight.
    #[inline(always)]
    pub(super) fn reach(self) -> u8 {
        (self.0 >> 16) as u8
    }

    /// The first ray of a slide or jump, or the point that any other move lands on or clears.
    #[inline(always)]
    pub(super) fn origin(self) -> u16 {
        self.0 as u16
    }

    /// The same kind of move, with an origin so much higher.
    #[inline(always)]
    pub(super) fn plus(self, origin: usize) -> Self {
        Self(self.0 + origin as u32)
    }

    #[inline]
    pub(crate) fn to_bits(self) -> u32 {
        self.0
    }

    #[inline]
    pub(crate) fn from_bits(bits: u32) -> Self {
        Self(bits)
    }
}

/// Moves of one choice that differ only in their origins, with a bit for each.
#[derive(Clone, Copy, Debug)]
pub(super) struct Batch<S: Shape> {
    pub(super) bits: Rays<S>,
    pub(super) len: u32,
    /// Its move with origin 0, or with the origin `FILLED`.
    pub(super) first: Move,
}

/// Marks a batch that holds slides of every length, each by its last ray. Only the nearest piece
/// behind that ray can have made the slide.
pub(super) const FILLED: usize = 1 << 15;

impl<S: Shape> Batch<S> {
    /// A batch of the first choice, whose `len` is yet to be set.
    #[inline(always)]
    pub(super) fn new(bits: Rays<S>, reach: usize) -> Self {
        Self { bits, len: 0, first: Move::new(0, reach as u8, 0) }
    }

    #[inline(always)]
    pub(super) fn of_choice(self, choice: u8) -> Self {
        Self { first: Move(self.first.0 | Move::new(choice, 0, 0).0), ..self }
    }

    #[inline(always)]
    pub(super) fn clear(&mut self) {
        (self.bits, self.len) = (Rays::empty(), 0);
    }

    #[inline(always)]
    fn is_filled(&self) -> bool {
        self.first.origin() != 0
    }

    /// The move that a bit stands for.
    #[inline(always)]
    pub(super) fn decode(&self, bit: usize, state: &State<S>) -> Move {
        if self.is_filled() { self.slide(bit / 64, bit % 64, state) } else { self.first.plus(bit) }
    }

    #[inline(always)]
    fn slide(&self, word: usize, bit: usize, state: &State<S>) -> Move {
        let occupied = !state.leaving_word(VACANT, word);
        // Each point passed adds to the reach, and moves the origin one ray back.
        let upwards = (occupied << (63 - bit)).leading_zeros() * 0xffff;
        let downwards = (occupied >> bit).trailing_zeros() * 0x1_0001;
        let passed = select_unpredictable(word < S::Edges::LEN, upwards, downwards);
        Move(self.first.0 - FILLED as u32 + passed).plus(64 * word + bit)
    }

    #[inline(always)]
    pub(super) fn for_each(&self, state: &State<S>, mut visit: impl FnMut(Move)) {
        if !self.is_filled() {
            return self.bits.for_each(
                #[inline(always)]
                |bit| visit(self.first.plus(bit)),
            );
        }
        for words in [0..S::Edges::LEN, S::Edges::LEN..Rays::<S>::WORDS] {
            for word in words {
                for bit in Bits(self.bits.word(word)) {
                    visit(self.slide(word, bit, state));
                }
            }
        }
    }

    /// Appends its moves, unless its `len` is 0. It must not be filled.
    #[inline(always)]
    pub(super) fn list_unfilled(&self, moves: &mut Vec<Move>) {
        if self.len > 0 {
            self.bits.for_each(
                #[inline(always)]
                |bit| moves.push(self.first.plus(bit)),
            );
        }
    }

    /// Keeps the moves that pass, and counts them.
    #[inline(never)]
    pub(super) fn retain(&mut self, state: &State<S>, passes: &mut dyn FnMut(Move) -> bool) {
        let all = *self;
        self.len = 0;
        all.bits.for_each(|bit| {
            if passes(all.decode(bit, state)) {
                self.len += 1;
            } else {
                self.bits.flip(bit);
            }
        });
    }
}

/// A batch for each of a node's choices, and then those of the choices that have no kernel.
#[derive(Clone, Debug)]
pub(super) struct Batches<S: Shape> {
    /// Those past `len` are stale. Keeping them spares a test for room at every choice.
    slots: Vec<Batch<S>>,
    len: usize,
}

impl<S: Shape> Default for Batches<S> {
    #[inline]
    fn default() -> Self {
        Self { slots: Vec::new(), len: 0 }
    }
}

impl<S: Shape> Batches<S> {
    /// Makes it so long. The caller overwrites what it gains.
    #[inline(always)]
    pub(super) fn with_len(&mut self, len: usize) -> &mut [Batch<S>] {
        if self.slots.len() < len {
            self.grow(len);
        }
        self.len = len;
        &mut self.slots[..len]
    }

    #[cold]
    fn grow(&mut self, len: usize) {
        self.slots.resize(len, Batch::new(Rays::empty(), 0));
    }

    #[inline(always)]
    pub(super) fn push(&mut self, batch: Batch<S>) {
        let last = self.len;
        self.with_len(last + 1)[last] = batch;
    }

    /// The batch that holds the `n`th move, and that move's bit. There must be so many.
    #[inline(always)]
    pub(super) fn nth(&mut self, cpu: impl Cpu, mut n: u32) -> (&mut Batch<S>, usize) {
        for batch in &mut self.slots {
            if n < batch.len {
                let bit = batch.bits.nth(cpu, n);
                return (batch, bit);
            }
            n -= batch.len;
        }
        unreachable!("the batches hold that many moves")
    }
}

impl<S: Shape> Deref for Batches<S> {
    type Target = [Batch<S>];

    #[inline(always)]
    fn deref(&self) -> &[Batch<S>] {
        &self.slots[..self.len]
    }
}

impl<S: Shape> DerefMut for Batches<S> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Batch<S>] {
        &mut self.slots[..self.len]
    }
}

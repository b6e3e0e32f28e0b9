//! Moves, one at a time and as sets of bits.

use std::hint::select_unpredictable;

use super::cpu::Cpu;
use super::set::Rays;
use super::shape::Shape;
use super::state::{State, VACANT};

/// A move in the state for which it was generated. Equal moves in states at the same place of the
/// same turn are the same act.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(C, align(4))]
pub(crate) struct Move {
    /// The first ray of a slide or jump, or the point that any other move lands on or clears.
    pub(super) origin: u16,
    /// The points that a slide or jump passes, or the start of a flight.
    pub(super) reach: u8,
    /// An index into the node's choices, or past them all for a forced pass.
    pub(super) choice: u8,
}

impl Move {
    pub(super) const FORCED_PASS: Self = Self { choice: u8::MAX, reach: 0, origin: 0 };

    pub(crate) fn to_bits(self) -> u32 {
        u32::from(self.choice) << 24 | u32::from(self.reach) << 16 | u32::from(self.origin)
    }
}

/// Moves of one choice that differ only in their origins, with a bit for each.
#[derive(Clone, Copy, Debug)]
pub(super) struct Batch<S: Shape> {
    pub(super) bits: Rays<S>,
    pub(super) len: u32,
    pub(super) choice: u8,
    pub(super) reach: u8,
    /// Whether it holds slides of every length instead, each by its last ray. Only the nearest piece
    /// behind that ray can have made the slide.
    pub(super) filled: bool,
}

impl<S: Shape> Batch<S> {
    /// A batch whose `len` and `choice` are yet to be set.
    #[inline]
    pub(super) fn new(bits: Rays<S>, reach: usize) -> Self {
        Self { bits, len: 0, choice: 0, reach: reach as u8, filled: false }
    }

    /// The move that a bit stands for.
    #[inline(always)]
    pub(super) fn decode(&self, bit: usize, state: &State<S>) -> Move {
        if !self.filled {
            return Move { origin: bit as u16, reach: self.reach, choice: self.choice };
        }
        let occupied = !state.leaving.as_ref()[VACANT].word(bit / 64);
        let below = (occupied << (63 - bit % 64)).leading_zeros() as usize;
        let above = (occupied >> (bit % 64)).trailing_zeros() as usize;
        let (reach, origin) = select_unpredictable(
            bit < Rays::<S>::REVERSE,
            (below, bit.wrapping_sub(below)),
            (above, bit + above),
        );
        Move { origin: origin as u16, reach: reach as u8, choice: self.choice }
    }

    #[inline(always)]
    pub(super) fn for_each(&self, state: &State<S>, mut visit: impl FnMut(Move)) {
        self.bits.for_each(
            #[inline(always)]
            |bit| visit(self.decode(bit, state)),
        );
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

    /// The bit of its `n`th move, found without a branch.
    #[inline(always)]
    fn nth_bit(&self, cpu: impl Cpu, n: u32) -> usize {
        let (mut word, mut base, mut rest) = (self.bits.word(0), 0, n);
        let mut before = word.count_ones();
        for index in 1..Rays::<S>::WORDS {
            let (later, bits) = (n >= before, self.bits.word(index));
            word = select_unpredictable(later, bits, word);
            base = select_unpredictable(later, 64 * index, base);
            rest = select_unpredictable(later, n.wrapping_sub(before), rest);
            before += bits.count_ones();
        }
        base + cpu.nth_one(word, rest) as usize
    }
}

/// The `n`th of the moves in `batches`, which must have that many.
#[inline(always)]
pub(super) fn nth_move<S: Shape>(
    cpu: impl Cpu,
    batches: &[Batch<S>],
    mut n: u32,
    state: &State<S>,
) -> Move {
    let mut index = 0;
    while n >= batches[index].len {
        n -= batches[index].len;
        index += 1;
    }
    let batch = &batches[index];
    batch.decode(batch.nth_bit(cpu, n), state)
}

/// The choices that have a move in `batches`, by index.
#[inline]
pub(super) fn possible<S: Shape>(batches: &[Batch<S>]) -> u64 {
    batches.iter().fold(0, |set, batch| set | u64::from(batch.len > 0) << (batch.choice % 64))
}

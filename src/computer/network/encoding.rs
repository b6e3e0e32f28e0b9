//! Turns a position into the network's input.
//!
//! First comes the board, as planes of a bit for each point: every kind of piece, every mark, the piece
//! that has just moved, and the piles. Then come the facts, a word each with the index of its row: the
//! stage, the heuristic's counts, and each number. The last word is the heuristic's value.

use std::ops::Range;
use std::slice::IterMut;

use crate::computer::Quantity;
use crate::computer::heuristic::{Counts, Evaluation};
use crate::machine::automaton::Place;
use crate::machine::{Machine, Stage, Words};
use crate::rules::{CounterId, MarkId, PieceId, Side};

/// Later phases, and later places in a turn, share features with earlier ones.
const PHASES: usize = 8;
const PLACES: usize = 8;
/// A number of a wider range is rounded.
const BUCKETS: i32 = 32;
/// How many counts the heuristic makes, and the rows of each.
const COUNTS: usize = 9;
const COUNT_BUCKETS: usize = 16;
/// By count: exact up to 7, and then two buckets for each doubling.
const BUCKET_OF: [u8; 128] = {
    let (mut buckets, mut count) = ([0; 128], 1_u8);
    while count < 128 {
        let doublings = count.ilog2() as u8;
        buckets[count as usize] =
            if count < 8 { count } else { 2 * doublings + (count >> (doublings - 1)) };
        count += 1;
    }
    buckets
};
/// The heuristic is not believed past this.
const MAX_VALUE: i32 = 1_500;
/// Turns past this many look alike.
const MAX_TURNS: i32 = 512;

#[derive(Debug)]
struct OneHot {
    quantity: Quantity,
    low: i32,
    high: i32,
    /// Each bucket holds two to the power of this many values.
    shift: u32,
    first_row: usize,
}

#[derive(Debug)]
pub(crate) struct Encoding {
    pub(super) points: usize,
    pieces: u8,
    marks: u8,
    /// Whether a turn can have several moves.
    pub(crate) has_long_turns: bool,
    has_piles: bool,
    pub(super) plane_bits: usize,
    pub(super) board_words: usize,
    numbers: Vec<OneHot>,
    /// The rows that all the facts have.
    pub(super) facts: usize,
}

impl Encoding {
    pub(super) fn of(machine: &Machine) -> Self {
        let (rules, features) = (&machine.rules, &machine.core.features);
        let mut stages = machine.automaton.graph.node_weights().map(|node| node.stage);
        let has_long_turns = stages.any(|stage| matches!(stage.place, Place::Step(_)));
        let overlays = rules.marks.len() + usize::from(has_long_turns);
        let planes = rules.pieces.len() + overlays + 2 * usize::from(features.piles);
        let (points, phases) = (rules.board.size(), rules.phases.len().min(PHASES));
        let mut encoding = Self {
            points,
            pieces: rules.pieces.len() as u8,
            marks: rules.marks.len() as u8,
            has_long_turns,
            has_piles: features.piles,
            plane_bits: planes * points,
            numbers: Vec::new(),
            board_words: (planes * points).div_ceil(64),
            facts: COUNTS * COUNT_BUCKETS + 2 * phases * (1 + PLACES),
        };
        for piece in rules.piece_ids() {
            let (total, reserve) = (features.totals[piece.index()], rules[piece].reserve.into());
            encoding.add(Quantity::Captured(piece), 0, total);
            if features.conserved[piece.index()] {
                encoding.add(Quantity::Reserve(piece), 0, reserve);
            } else {
                encoding.add(Quantity::Reserve(piece), 0, total.max(BUCKETS / 2));
                encoding.add(Quantity::OnBoard(piece), 0, total.max(BUCKETS - 1));
            }
        }
        for (id, counter) in (0..).map(CounterId).zip(&rules.counters) {
            encoding.add(Quantity::Counter(id), counter.low.into(), counter.high.into());
        }
        for side in Side::BOTH {
            encoding.add(Quantity::Turns(side), 0, features.turn_caps[side.index()].min(MAX_TURNS));
        }
        encoding
    }

    fn add(&mut self, quantity: Quantity, low: i32, high: i32) {
        if low < high {
            let shift = ((high - low) / BUCKETS).checked_ilog2().map_or(0, |bits| bits + 1);
            self.numbers.push(OneHot { quantity, low, high, shift, first_row: self.facts });
            self.facts += ((high - low) >> shift) as usize + 1;
        }
    }

    /// The length of an input.
    #[inline]
    pub(crate) fn words(&self) -> usize {
        self.board_words + COUNTS + 1 + self.numbers.len() + 1
    }

    /// An input's board, its facts, and the heuristic's value to the first player.
    #[inline(always)]
    pub(super) fn split<'a>(&self, input: &'a [u64]) -> (&'a [u64], &'a [u64], i32) {
        let (board, rest) = input.split_at(self.board_words);
        let (facts, value) = rest.split_at(rest.len() - 1);
        (board, facts, value[0] as i32)
    }

    #[inline]
    pub(crate) fn pieces(&self) -> impl Iterator<Item = PieceId> {
        (0..self.pieces).map(PieceId)
    }

    #[inline]
    pub(crate) fn marks(&self) -> impl Iterator<Item = MarkId> {
        (0..self.marks).map(MarkId)
    }

    /// The heights of pile that have a plane, which holds every pile at least that high.
    #[inline]
    pub(crate) fn heights(&self) -> Range<i32> {
        2..if self.has_piles { 4 } else { 2 }
    }

    /// The features that say where `piece` stands.
    pub(super) fn plane_of(&self, piece: PieceId) -> Range<usize> {
        piece.index() * self.points..(piece.index() + 1) * self.points
    }

    #[inline(always)]
    pub(crate) fn board<'a>(&self, input: &'a mut [u64]) -> BoardWriter<'a> {
        BoardWriter {
            words: input[..self.board_words].iter_mut(),
            points: self.points,
            bits: 0,
            len: 0,
        }
    }

    /// Writes all that follows the board.
    #[inline(always)]
    pub(crate) fn write_facts(
        &self,
        stage: Stage,
        evaluation: &Evaluation,
        value: impl Fn(Quantity) -> i32,
        input: &mut [u64],
    ) {
        let Counts {
            moves: [a, b],
            captures: [c, d],
            open_lines: [e, f],
            elbow_room,
            room,
            pressers,
        } = evaluation.counts;
        let (counts, rest) = input[self.board_words..].split_at_mut(COUNTS);
        for (index, &count) in [a, b, c, d, e, f, elbow_room, room, pressers].iter().enumerate() {
            counts[index] =
                (index * COUNT_BUCKETS) as u64 + u64::from(BUCKET_OF[count.min(127) as usize]);
        }
        let [turn, numbers @ .., last] = rest else { unreachable!("an input has room for these") };
        let place =
            if let Place::Step(place) = stage.place { 1 + usize::from(place) % PLACES } else { 0 };
        let phase = 2 * (stage.phase.index() % PHASES) + stage.side.index();
        *turn = (COUNTS * COUNT_BUCKETS + phase * (1 + PLACES) + place) as u64;
        let own = evaluation.value.clamp(-MAX_VALUE, MAX_VALUE);
        *last = (if stage.side == Side::First { own } else { -own }) as u64;
        for (index, number) in self.numbers.iter().enumerate() {
            let bucket =
                (value(number.quantity).min(number.high) - number.low).max(0) >> number.shift;
            numbers[index] = (number.first_row + bucket as usize) as u64;
        }
    }
}

/// Packs planes into words, with no gap between them.
pub(crate) struct BoardWriter<'a> {
    words: IterMut<'a, u64>,
    points: usize,
    /// The bits that do not yet fill a word.
    bits: u64,
    len: usize,
}

impl BoardWriter<'_> {
    #[inline(always)]
    pub(crate) fn plane(&mut self, plane: impl Words) {
        let mut left = self.points;
        for &word in plane.as_ref() {
            let (count, before) = (left.min(64), self.len);
            (self.bits, self.len, left) =
                (self.bits | word << before, before + count, left - count);
            if self.len >= 64 {
                self.flush();
                (self.bits, self.len) = (word >> 1 >> (63 - before), self.len - 64);
            }
        }
    }

    /// Writes the word in hand, if the board has room for one.
    #[inline(always)]
    pub(crate) fn flush(&mut self) {
        if let Some(word) = self.words.next() {
            *word = self.bits;
        }
    }
}

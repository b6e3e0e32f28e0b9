//! Packs a position into a few bytes, the same for all that a symmetry makes alike.

use crate::board::{MAX_POINTS, Point, PointSet};
use crate::machine::{Machine, Position, Shuttle};
use crate::rules::{MAX_PIECES, PhaseId, PieceId, Side};
use crate::solve::retrograde::material::{narrow, place_code, place_of};
use crate::solve::retrograde::symmetry::Symmetry;

/// A key is the position's numbers, then a code for each point, in fields of fixed width, and then
/// the run of each player who is watched.
pub(super) struct Keys {
    pub(super) symmetries: Vec<Symmetry>,
    /// The bytes in a key.
    pub(super) width: usize,
    blank: Position,
    /// For each piece, whether some rule counts its captures.
    tallied: [bool; MAX_PIECES],
    /// For each piece that is never added to, how many there are. The engine counts such a piece by
    /// its captures, so they must be restored even if no rule asks for them.
    totals: Vec<Option<i32>>,
    counts_turns: bool,
    /// The players whose moves back and forth are part of a position.
    watched: Vec<Side>,
    /// The bits of a point's code, from the lowest.
    kind_bits: u32,
    height_bits: u32,
    moved_bits: u32,
}

impl Keys {
    pub(super) fn new(machine: &Machine, symmetries: Vec<Symmetry>, shuttling: bool) -> Self {
        let (rules, features) = (&machine.rules, &machine.core.features);
        let mut keys = Self {
            symmetries,
            width: 0,
            blank: machine.start(),
            tallied: features.tallied,
            totals: features
                .totals
                .iter()
                .zip(&features.conserved)
                .map(|(&total, kept)| kept.then_some(total))
                .collect(),
            counts_turns: features.turn_caps != [0; 2],
            watched: Side::BOTH
                .into_iter()
                .filter(|side| shuttling && features.shuttle_caps[side.index()] > 0)
                .collect(),
            kind_bits: usize::BITS - rules.pieces.len().leading_zeros(),
            height_bits: if features.piles { 8 } else { 0 },
            moved_bits: machine.automaton.mentions_moved().into(),
        };
        let mut key = Vec::new();
        keys.pack(&keys.blank, &mut key);
        keys.width = key.len();
        keys
    }

    /// Where a key is cut, so that each half has about half of the points.
    pub(super) fn middle(&self) -> usize {
        let points = (self.blank.pieces.len() * self.code_bits() as usize).div_ceil(8);
        self.width - (points + 4 * self.watched.len()).div_ceil(2)
    }

    fn code_bits(&self) -> u32 {
        self.kind_bits + self.height_bits + self.moved_bits + self.blank.marks.len() as u32
    }

    fn counted_pieces(&self) -> impl Iterator<Item = usize> {
        (0..self.blank.reserves.len()).filter(|&piece| self.tallied[piece])
    }

    /// Appends the key of `position` to `out`.
    pub(super) fn pack(&self, position: &Position, out: &mut Vec<u8>) {
        let stage = position.stage;
        out.push(stage.phase.0 << 1 | stage.side.index() as u8);
        out.extend_from_slice(&place_code(stage.place).to_le_bytes());
        out.extend_from_slice(&position.reserves);
        let mut number = |value: i16| out.extend_from_slice(&value.to_le_bytes());
        for piece in self.counted_pieces() {
            number(narrow(position.captured[piece]));
        }
        for &counter in &position.counters {
            number(counter);
        }
        if self.counts_turns {
            number(narrow(position.turns[0]));
            number(narrow(position.turns[1]));
        }

        let moved_at = self.kind_bits + self.height_bits;
        let code = |pile: &Option<(PieceId, u8)>| {
            pile.map_or(0, |(piece, height)| {
                u32::from(piece.0 + 1) | u32::from(height - 1) << self.kind_bits
            })
        };
        let codes = &mut [0; MAX_POINTS][..position.pieces.len()];
        codes.iter_mut().zip(&position.pieces).for_each(|(it, pile)| *it = code(pile));
        if let Some(point) = position.moved {
            codes[point.index()] |= self.moved_bits << moved_at;
        }
        for (mark, bit) in position.marks.iter().zip(moved_at + self.moved_bits..) {
            mark.iter().for_each(|point| codes[point.index()] |= 1 << bit);
        }
        let least = self.least_image(codes, position);
        let (mut pending, mut bits, code_bits) = (0u64, 0, self.code_bits());
        for point in 0..codes.len() {
            pending |= u64::from(codes[least.point(Point::new(point)).index()]) << bits;
            bits += code_bits;
            if bits >= 32 {
                out.extend_from_slice(&(pending as u32).to_le_bytes());
                (pending, bits) = (pending >> 32, bits - 32);
            }
        }
        out.extend_from_slice(&pending.to_le_bytes()[..bits.div_ceil(8) as usize]);
        for &side in &self.watched {
            out.extend_from_slice(&run_code(position, side, least));
        }
    }

    /// The symmetry under which the points' codes, and then the runs, come first in order.
    #[inline]
    fn least_image(&self, codes: &[u32], position: &Position) -> &Symmetry {
        let is_less = |one: &Symmetry, other: &Symmetry| {
            for point in (0..codes.len()).map(Point::new) {
                let (ours, theirs) =
                    (codes[one.point(point).index()], codes[other.point(point).index()]);
                if ours != theirs {
                    return ours < theirs;
                }
            }
            let runs =
                |symmetry| self.watched.iter().map(move |&side| run_code(position, side, symmetry));
            runs(one).lt(runs(other))
        };
        let mut least = &self.symmetries[0];
        for symmetry in &self.symmetries[1..] {
            if is_less(symmetry, least) {
                least = symmetry;
            }
        }
        least
    }

    pub(super) fn unpack(&self, mut key: impl Iterator<Item = u8>) -> Position {
        let mut byte = || key.next().unwrap_or(0);
        let mut position = self.blank.clone();
        let turn = byte();
        position.stage.phase = PhaseId(turn >> 1);
        position.stage.side = Side::BOTH[usize::from(turn & 1)];
        position.stage.place = place_of(u16::from_le_bytes([byte(), byte()]));
        position.reserves.fill_with(&mut byte);
        let mut number = || i16::from_le_bytes([byte(), byte()]);
        self.counted_pieces().for_each(|piece| position.captured[piece] = number().into());
        position.counters.fill_with(&mut number);
        if self.counts_turns {
            position.turns.fill_with(|| number().into());
        }

        let (mut pending, mut bits) = (0u32, 0);
        let mut field = |width: u32| {
            if bits < width {
                pending |= u32::from(byte()) << bits;
                bits += 8;
            }
            let value = pending & ((1 << width) - 1);
            (pending, bits) = (pending >> width, bits - width);
            value as u8
        };
        position.marks.fill(PointSet::EMPTY);
        // A key from a file may name a piece that the game lacks.
        let kinds = position.reserves.len();
        for point in (0..position.pieces.len()).map(Point::new) {
            let (kind, buried) = (field(self.kind_bits), field(self.height_bits));
            position.pieces[point.index()] = kind
                .checked_sub(1)
                .filter(|&kind| usize::from(kind) < kinds)
                .map(|kind| (PieceId(kind), buried.saturating_add(1)));
            if field(self.moved_bits) == 1 {
                position.moved = Some(point);
            }
            position.marks.iter_mut().filter(|_| field(1) == 1).for_each(|mark| mark.insert(point));
        }
        for side in &self.watched {
            let [from, to] =
                [byte(), byte()].map(|it| Point::new(usize::from(it) % position.pieces.len()));
            let run = u16::from_be_bytes([byte(), byte()]);
            position.shuttles[side.index()] = Shuttle { from, to, run };
        }
        for (piece, total) in (0..).map(PieceId).zip(&self.totals) {
            if let Some(total) = total {
                position.captured[piece.index()] = (total - position.left(piece)) as _;
            }
        }
        position
    }
}

/// A player's run of moves back and forth, as seen through `symmetry`.
fn run_code(position: &Position, side: Side, symmetry: &Symmetry) -> [u8; 4] {
    let Shuttle { from, to, run } = position.shuttles[side.index()];
    let [low, high] = run.to_le_bytes();
    if run == 0 { [0; 4] } else { [symmetry.source(from).0, symmetry.source(to).0, high, low] }
}

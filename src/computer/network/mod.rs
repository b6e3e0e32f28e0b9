//! The learned evaluation: a network of one hidden layer, in the manner of NNUE.
//!
//! The board is seen from several *views*. Each piece of the scarcest kind, the *anchor*, has the
//! view that belongs to its point; a game also has some global views, which are always in use. A
//! view sums one row of weights for each feature of the board, and adds the rows of the *facts*, such
//! as the reserves, which all views share. Its sums pass through a leaky ReLU. The outputs of all
//! views and a learned multiple of the heuristic add up to the logit of a win for the first player.
//!
//! Views that a symmetry of the game makes alike share their rows. All sums are of integers, so
//! they do not depend on their order, on the machine, or on being updated incrementally.

mod encoding;
mod inference;
mod training;

use std::ops::Range;
use std::sync::Arc;

use rand::RngExt;
use rand_pcg::Pcg64Mcg;

pub(super) use encoding::Encoding;
pub(super) use inference::Inference;
pub(super) use training::Optimizer;

use super::score::LOGIT;
use crate::board::Point;
use crate::cpu::{Cpu, Lanes};
use crate::machine::{Bits, Machine};
use crate::rules::{PieceId, Side};
use crate::solve::retrograde as solve;

const UNITS: usize = 32;
/// A weight of 1, and a logit of 1.
const ONE: i32 = 1 << 10;
pub(super) const LOGIT_ONE: i32 = ONE * ONE;
/// A kind with more pieces than this is no anchor, as each piece costs a view.
const MAX_ANCHORS: i32 = 6;
/// The global views of a game without an anchor, and of one whose anchor is a single piece.
const GLOBAL_VIEWS: usize = 4;
const SOLO_GLOBAL_VIEWS: usize = 1;
/// 4 MiB of weights. A game that would need more does without an anchor.
const MAX_ROWS: usize = 1 << 16;
const FIRST_WEIGHT: i16 = 80;
const FIRST_OUTPUT: i16 = 200;
const FIRST_TRUST: i16 = ONE as i16 / 2;
/// Brings the heuristic's value to the scale of the sums.
const TRUST_SCALE: i32 = ONE / LOGIT;
/// A negative sum is divided by two to this power. At 0 its unit could never learn again.
const LEAK_SHIFT: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
struct Row([i16; UNITS]);

impl Row {
    const ZERO: Self = Self([0; UNITS]);

    #[inline(always)]
    fn add(&mut self, row: &Self) {
        for unit in 0..UNITS {
            self.0[unit] = self.0[unit].wrapping_add(row.0[unit]);
        }
    }

    #[inline(always)]
    fn subtract(&mut self, row: &Self) {
        for unit in 0..UNITS {
            self.0[unit] = self.0[unit].wrapping_sub(row.0[unit]);
        }
    }

    /// Adds to `lanes` the leaky ReLU of these sums, weighted by `output`.
    #[inline(always)]
    fn activate(mut self, cpu: impl Cpu, output: &Self, lanes: &mut Lanes) {
        for sum in &mut self.0 {
            *sum = (*sum).max(*sum >> LEAK_SHIFT);
        }
        cpu.add_products(&self.0, &output.0, lanes);
    }
}

/// 1 / (1 + e^−x), by arithmetic that rounds alike on every machine, as `exp` does not.
#[inline]
pub(super) fn logistic(x: f32) -> f32 {
    let mut power = 1.0 + x.abs().min(30.0) / 256.0;
    for _ in 0..8 {
        power *= power;
    }
    let small = 1.0 / (1.0 + power);
    if x > 0.0 { 1.0 - small } else { small }
}

/// The structure of a game's network, which follows from its rules.
#[derive(Debug)]
pub(super) struct Architecture {
    pub(super) encoding: Encoding,
    /// The features that each bring one view into use. These views come first.
    anchors: Range<usize>,
    /// The same features, as an input.
    anchor_mask: Vec<u64>,
    global_views: usize,
    /// For each view, each word of the board and each bit, the index of its row.
    rows: Vec<[u16; 64]>,
    /// After the rows of the facts come blocks, with a row for each feature of the board. Those of
    /// anchored views come first.
    anchored_blocks: usize,
    blocks: usize,
}

impl Architecture {
    pub(super) fn of(machine: &Machine) -> Self {
        let (encoding, symmetries) = (Encoding::of(machine), solve::symmetries(machine));
        // Each point is seen as the lowest of its orbit, through a symmetry that takes it there.
        let lowest = |point: usize| symmetries.iter().min_by_key(|symmetry| symmetry[point]);
        let through: Vec<_> = (0..encoding.points).filter_map(lowest).collect();
        let orbits: Vec<_> =
            (0..encoding.points).filter(|&at| through[at][at].index() == at).collect();
        let total = |piece: &PieceId| machine.core.features.totals[piece.index()];
        let anchor = encoding.pieces().filter(|piece| total(piece) > 0).min_by_key(total);
        let fits = encoding.facts + (orbits.len() + GLOBAL_VIEWS) * encoding.plane_bits <= MAX_ROWS;
        let anchor = anchor.filter(|piece| fits && total(piece) <= MAX_ANCHORS);

        let mut views: Vec<(usize, &[Point])> = Vec::new();
        for (point, symmetry) in through.iter().enumerate().filter(|_| anchor.is_some()) {
            views.push((orbits.partition_point(|&low| low < symmetry[point].index()), symmetry));
        }
        let anchored_blocks = if anchor.is_some() { orbits.len() } else { 0 };
        let global_views = match anchor {
            None => GLOBAL_VIEWS,
            Some(piece) if total(&piece) == 1 => SOLO_GLOBAL_VIEWS,
            Some(piece) => usize::from(machine.rules[piece].start.is_empty()),
        };
        for view in 0..global_views {
            let symmetry = &symmetries[view % symmetries.len()];
            views.push((anchored_blocks + view / symmetries.len(), symmetry));
        }
        let mut rows = Vec::new();
        for &(block, symmetry) in &views {
            let mut words = vec![[0; 64]; encoding.board_words];
            for (feature, row) in
                words.as_flattened_mut()[..encoding.plane_bits].iter_mut().enumerate()
            {
                let point = feature % encoding.points;
                let seen = feature - point + symmetry[point].index();
                *row = (encoding.facts + block * encoding.plane_bits + seen) as u16;
            }
            rows.append(&mut words);
        }
        let anchors = anchor.map_or(0..0, |piece| encoding.plane_of(piece));
        let mut anchor_mask = vec![0; anchors.end.div_ceil(64)];
        anchors.clone().for_each(|feature| anchor_mask[feature / 64] |= 1 << (feature % 64));
        let blocks = anchored_blocks + global_views.div_ceil(symmetries.len());
        Self { encoding, anchors, anchor_mask, global_views, rows, anchored_blocks, blocks }
    }

    #[inline]
    fn views(&self) -> usize {
        self.anchors.len() + self.global_views
    }

    fn size(&self) -> usize {
        self.encoding.facts + self.blocks * self.encoding.plane_bits
    }

    /// Visits each view that `board` brings into use, and says whether it is global.
    #[inline(always)]
    fn for_each_view(&self, board: &[u64], mut visit: impl FnMut(usize, bool)) {
        for (index, mask) in self.anchor_mask.iter().enumerate() {
            for bit in Bits(board[index] & mask) {
                visit(64 * index + bit - self.anchors.start, false);
            }
        }
        for view in self.anchors.len()..self.views() {
            visit(view, true);
        }
    }
}

/// Which output weights serve a view when `side` is to move.
#[inline(always)]
fn head(is_global: bool, side: Side) -> usize {
    2 * usize::from(is_global) + side.index()
}

#[derive(Clone, Debug)]
pub(crate) struct Network {
    pub(super) architecture: Arc<Architecture>,
    hidden: Vec<Row>,
    /// For anchored views and for global ones, by the player to move.
    output: [Row; 4],
    /// The weight of the heuristic.
    trust: i16,
}

impl Network {
    /// Every anchored view starts out the same, which helps what one point learns to suit the next.
    pub(super) fn random(architecture: Arc<Architecture>, random: &mut Pcg64Mcg) -> Self {
        let Encoding { facts, plane_bits, .. } = architecture.encoding;
        let mut weight = |_| random.random_range(-FIRST_WEIGHT..=FIRST_WEIGHT);
        let mut hidden = Vec::new();
        for index in 0..architecture.size() {
            let is_copy = (plane_bits..architecture.anchored_blocks * plane_bits)
                .contains(&index.wrapping_sub(facts));
            hidden.push(if is_copy {
                hidden[index - plane_bits]
            } else {
                Row(std::array::from_fn(&mut weight))
            });
        }
        let output = Row(std::array::from_fn(|unit| [FIRST_OUTPUT, -FIRST_OUTPUT][unit % 2]));
        Self { architecture, hidden, output: [output; 4], trust: FIRST_TRUST }
    }

    /// The same, with `part` in `whole` of the heuristic's value added to its own.
    pub(super) fn leaning_on_heuristic(&self, part: u32, whole: u32) -> Self {
        let more = (ONE as u32 * part / whole.max(1)) as i16;
        Self { trust: self.trust.saturating_add(more), ..self.clone() }
    }

    /// Appends every weight.
    pub(super) fn write(&self, bytes: &mut Vec<u8>) {
        let weights = self.hidden.iter().chain(&self.output).flat_map(|row| &row.0);
        bytes.extend(weights.chain([&self.trust]).flat_map(|weight| weight.to_le_bytes()));
    }

    /// Takes what `write` wrote from the front of `bytes`.
    pub(super) fn read(architecture: Arc<Architecture>, bytes: &mut &[u8]) -> Option<Self> {
        let count = architecture.size();
        let rows = bytes.split_off(..(count + 4) * 2 * UNITS)?.as_chunks::<{ 2 * UNITS }>().0;
        let row = |row: &[u8; 2 * UNITS]| {
            Row(std::array::from_fn(|unit| i16::from_le_bytes([row[2 * unit], row[2 * unit + 1]])))
        };
        let mut hidden: Vec<_> = rows.iter().map(row).collect();
        let output = hidden.split_off(count).try_into().ok()?;
        let trust = i16::from_le_bytes(bytes.split_off(..2)?.try_into().ok()?);
        Some(Self { architecture, hidden, output, trust })
    }
}

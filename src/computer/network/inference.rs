//! Evaluates positions one after another, adding only the rows in which each differs from the last.

use super::{Network, Row, TRUST_SCALE, head};
use crate::computer::cursor::Cursor;
use crate::computer::heuristic::Evaluation;
use crate::cpu::{Cpu, Native, on_cpu};
use crate::machine::{Bits, GameResult};
use crate::rules::Side;

/// The work of encoding a position and adding its facts, and of a view's output. Adding a row of the
/// board costs 1 for every four.
const ENCODE_WORK: u64 = 3;
const VIEW_WORK: u64 = 1;

pub(crate) struct Inference<'a> {
    network: &'a Network,
    native: Option<Native>,
    /// For each view, the board that it last saw and the sums that this gave.
    seen: Vec<u64>,
    sums: Vec<Row>,
    input: Vec<u64>,
    /// In quarters of the engine's unit.
    quarter_work: u64,
}

impl<'a> Inference<'a> {
    pub(crate) fn new(network: &'a Network) -> Self {
        let (views, encoding) = (network.architecture.views(), &network.architecture.encoding);
        Self {
            network,
            native: Native::detect(),
            seen: vec![0; views * encoding.board_words],
            sums: vec![Row::ZERO; views],
            input: vec![0; encoding.words()],
            quarter_work: 0,
        }
    }

    /// Reads the position at the cursor into the input, unless the game is over there.
    #[inline]
    pub(crate) fn read(&mut self, cursor: &mut dyn Cursor) -> Result<Evaluation, GameResult> {
        cursor.encode(&self.network.architecture.encoding, &mut self.input)
    }

    #[inline]
    pub(crate) fn input(&self) -> &[u64] {
        &self.input
    }

    /// The logit of a win for `side`, who is to move in the position read, in units of `LOGIT_ONE`.
    #[inline]
    pub(crate) fn logit(&mut self, side: Side) -> i32 {
        let Self { network, seen, sums, input, .. } = self;
        let (total, work) =
            on_cpu!(self.native, |cpu| forward(cpu, network, input, side, seen, sums));
        self.quarter_work += work + 4 * ENCODE_WORK;
        if side == Side::First { total } else { total.wrapping_neg() }
    }

    #[inline]
    pub(crate) fn work(&self) -> u64 {
        self.quarter_work / 4
    }
}

/// The first player's logit, and the quarters of work done.
#[inline(always)]
fn forward(
    cpu: impl Cpu,
    network: &Network,
    input: &[u64],
    side: Side,
    seen: &mut [u64],
    sums: &mut [Row],
) -> (i32, u64) {
    let Network { architecture, hidden, output, trust } = network;
    let (board, facts, heuristic) = architecture.encoding.split(input);
    let (hidden, rows, mut shared) = (&hidden[..], &architecture.rows[..], Row::ZERO);
    for &fact in facts {
        shared.add(&hidden[fact as usize]);
    }
    let (mut lanes, mut work) = ([0; 8], 0);
    architecture.for_each_view(
        board,
        #[inline(always)]
        |view, is_global| {
            let (mut sum, first) = (sums[view], view * board.len());
            let (seen, rows) = (&mut seen[first..][..board.len()], &rows[first..][..board.len()]);
            for (index, &new) in board.iter().enumerate() {
                let (old, rows) = (std::mem::replace(&mut seen[index], new), &rows[index]);
                for bit in Bits(new & !old) {
                    sum.add(&hidden[usize::from(rows[bit])]);
                }
                for bit in Bits(old & !new) {
                    sum.subtract(&hidden[usize::from(rows[bit])]);
                }
                work += u64::from((old ^ new).count_ones());
            }
            sums[view] = sum;
            sum.add(&shared);
            sum.activate(cpu, &output[head(is_global, side)], &mut lanes);
            work += 4 * VIEW_WORK;
        },
    );
    let trusted = heuristic * i32::from(*trust) * TRUST_SCALE;
    (lanes.iter().fold(trusted, |total, &lane| total.wrapping_add(lane)), work)
}

//! The size of a sliced table, worked out without building it.

use super::frame::{Frame, Sheet};
use crate::analysis::solve::counting::binomial;
use crate::analysis::solve::material::Material;
use crate::analysis::solve::{Estimate, Method};
use crate::machine::Bits;

/// Two sets of lanes, and the changes of two plies at their largest.
const BYTES_A_ROW: f64 = 104.0;
/// Its cases.
const BYTES_A_BLOCK: f64 = 16_000.0;
/// Rough averages over the shipped games.
const SECONDS_A_ROW: f64 = 1.5e-6;
const SECONDS_A_CELL: f64 = 2e-8;
const SECONDS_TO_COMPILE: f64 = 1e-4;

struct Size {
    blocks: f64,
    rows: f64,
    cells: f64,
    /// Fewer than the cells, as a symmetric block holds some positions twice.
    positions: f64,
}

fn size(frame: &Frame, sheet: &Sheet) -> Size {
    let (size, lanes, high, few) =
        (frame.board.len(), frame.lanes.len(), frame.high.len(), sheet.few);
    let share_of_each = if sheet.moved { few as f64 } else { 1.0 } / frame.symmetries.len() as f64;
    let fixed = frame.symmetries.iter().map(|it| it.fixed_subsets(frame.board, few));
    let blocks = share_of_each * fixed.sum::<f64>();
    // The means over all arrangements, by how many of the few stand on lane and high points.
    let (mut rows, mut cells) = (0.0, 0.0);
    for on_lanes in 0..=few.min(lanes) {
        for on_high in 0..=(few - on_lanes).min(high) {
            let elsewhere = binomial(size - lanes - high, few - on_lanes - on_high);
            let ways = binomial(lanes, on_lanes) * binomial(high, on_high) * elsewhere;
            let share = ways / binomial(size, few);
            let (lanes, high) = (lanes - on_lanes, high - on_high);
            let used = (0..=high).filter(|ones| sheet.counts >> ones & ((2 << lanes) - 1) != 0);
            rows += share * used.map(|ones| binomial(high, ones)).sum::<f64>();
            let fillings = Bits(sheet.counts).map(|count| binomial(lanes + high, count));
            cells += share * fillings.sum::<f64>();
        }
    }
    let positions = share_of_each * binomial(size, few) * cells;
    Size { blocks, rows: blocks * rows, cells: blocks * cells, positions }
}

pub(in crate::analysis::solve) fn estimate(frame: &Frame, materials: &[Material]) -> Estimate {
    let mut sum = Estimate { method: Method::Sliced, positions: 0.0, bytes: 0.0, seconds: 0.0 };
    for sheet in frame.sheets(materials) {
        let Size { blocks, rows, cells, positions } = size(frame, &sheet);
        sum.positions += positions;
        sum.bytes += blocks * BYTES_A_BLOCK + rows * BYTES_A_ROW + cells;
        sum.seconds += blocks * sheet.materials.len() as f64 * SECONDS_TO_COMPILE;
        sum.seconds += rows * SECONDS_A_ROW + cells * SECONDS_A_CELL;
    }
    sum
}

/// The bytes of padding that end a saved index: one for every 64 that the open table takes, past
/// the first 2 MiB. Draws take no room in a file, so without it a few bytes could ask for any
/// amount of memory. These numbers are part of the format.
pub(super) fn ballast(frame: &Frame, materials: &[Material]) -> usize {
    let sizes = frame.sheets(materials).into_iter().map(|sheet| size(frame, &sheet));
    let bytes: f64 = sizes.map(|it| 4096.0 * it.blocks + 8.0 * it.rows + it.cells).sum();
    (bytes as usize).saturating_sub(2 << 20) / 64
}

//! The fast method, for the usual hunt game: a *few* pieces of one kind against *many* of another.
//!
//! **The index.** A *block* holds the positions that share a place in the automaton and an
//! arrangement of the few, one arrangement standing for all that are symmetric to it. Within a
//! block, a position is a bit for each point, set where one of the many stands. Eight of those
//! points choose one of 256 *lanes*; the other, *high* points choose a *row* of lanes. So a set of
//! positions is four words a row, and one operation on them serves 256 positions. The lane points
//! are whole orbits of the symmetries, so a symmetry takes rows to rows.
//!
//! **The moves.** The rules are played once for each block, on a board whose points are revealed
//! only as the rules ask about them. Each answer is a *case*: these points full, those empty, and
//! then the move empties these and fills those. With a, b and c in a line and a tiger on a:
//!
//! ```text
//! b empty           step   to the block with the tiger on b; no bit changes
//! b full, c empty   jump   to the block with the tiger on c; bit b is cleared
//! ```
//!
//! If b is a high point, "b full" picks rows and clearing it changes the row. If it is a lane point,
//! "b full" is a mask and clearing it is a shift.
//!
//! **The sweep.** Each ply takes only the rows that the last ply changed, and runs the cases
//! backwards from them. For the winner's positions that is proof enough; the loser's are then
//! checked forwards. A row mixes several counts of the many, so all material is solved together.

mod cases;
mod frame;
mod lanes;
mod layout;
mod program;
mod scene;
mod shape;
mod sweep;

pub(super) use cases::compile;
pub(super) use frame::Frame;
pub(super) use layout::Layout;
pub(super) use program::Program;
pub(super) use sweep::sweep;

use super::counting::binomial;
use super::material::Material;
use super::{Estimate, Method};
use crate::machine::Bits;

/// Two sets of lanes, and the changes of two plies at their largest.
const BYTES_A_ROW: f64 = 104.0;
/// Its cases.
const BYTES_A_BLOCK: f64 = 16_000.0;
/// Rough averages over the shipped games.
const SECONDS_A_ROW: f64 = 1.5e-6;
const SECONDS_A_CELL: f64 = 2e-8;
const SECONDS_TO_COMPILE: f64 = 1e-4;

pub(super) fn estimate(frame: &Frame, materials: &[Material]) -> Estimate {
    let (size, lanes, high) = (frame.board.len(), frame.lanes.len(), frame.high.len());
    let (mut positions, mut bytes, mut seconds) = (0.0, 0.0, 0.0);
    for sheet in frame.sheets(materials) {
        let few = sheet.few;
        let choices = if sheet.moved { few as f64 } else { 1.0 };
        let fixed = frame.symmetries.iter().map(|it| it.fixed_subsets(frame.board, few));
        let blocks = choices * fixed.sum::<f64>() / frame.symmetries.len() as f64;
        // The means over all arrangements, by how many of the few stand on lane and high points.
        let (mut rows, mut cells) = (0.0, 0.0);
        for on_lanes in 0..=few.min(lanes) {
            for on_high in 0..=(few - on_lanes).min(high) {
                let elsewhere = binomial(size - lanes - high, few - on_lanes - on_high);
                let share = binomial(lanes, on_lanes) * binomial(high, on_high) * elsewhere
                    / binomial(size, few);
                let (lanes, high) = (lanes - on_lanes, high - on_high);
                let used = (0..=high).filter(|ones| sheet.counts >> ones & ((2 << lanes) - 1) != 0);
                rows += share * used.map(|ones| binomial(high, ones)).sum::<f64>();
                cells += share
                    * Bits(sheet.counts).map(|count| binomial(lanes + high, count)).sum::<f64>();
            }
        }
        positions += choices * binomial(size, few) * cells / frame.symmetries.len() as f64;
        bytes += blocks * (BYTES_A_BLOCK + rows * BYTES_A_ROW + cells);
        let compiling = sheet.materials.len() as f64 * SECONDS_TO_COMPILE;
        seconds += blocks * (compiling + rows * SECONDS_A_ROW + cells * SECONDS_A_CELL);
    }
    Estimate { method: Method::Sliced, positions, bytes, seconds }
}

//! Retrograde analysis on rows, ply by ply, with each block on one core at a time.

use std::sync::Mutex;

use rayon::prelude::*;

use super::lanes::Lanes;
use super::layout::{Block, Layout, Row};
use super::program::{Program, judged};
use super::search::{Candidates, Search};
use crate::analysis::solve::cells::{Cells, Gaps};
use crate::analysis::solve::run::Scribe;
use crate::analysis::solve::{Ply, Value};
use crate::machine::Machine;
use crate::rules::Side;

/// A block's positions, by row.
pub(super) struct Sets {
    /// Those that are neither over nor won by anyone so far.
    pub(super) open: Vec<Lanes>,
    /// Those won so far by the player whose wins are sought.
    pub(super) won: Vec<Lanes>,
}

/// The positions that one ply adds to a block, in the order of their rows.
#[derive(Default)]
pub(super) struct Gains {
    pub(super) highs: Vec<u64>,
    pub(super) lanes: Vec<Lanes>,
}

impl Gains {
    pub(super) fn add(&mut self, row: Row, lanes: Lanes) {
        if !lanes.is_empty() {
            self.highs.push(row.high);
            self.lanes.push(lanes);
        }
    }
}

/// Finds every ply after those that `cells` and the scribe already have.
pub(in crate::analysis::solve) fn sweep(
    machine: &Machine,
    layout: &Layout,
    programs: &[Program],
    cells: &mut [Cells],
    scribe: &mut Scribe,
) -> Result<(), String> {
    // Proving that all the moves of the many lose is the dearest part, and is spared where they win.
    let first = machine.rules[layout.frame.many].owner.unwrap_or(Side::First);
    let (mut sets, mut finished): (Vec<_>, Vec<_>) =
        layout.blocks.par_iter().zip(programs).map(begin).unzip();
    let mut resumed = scribe.resumes_after();
    let spare = Mutex::<Vec<Candidates>>::default();
    let spare = || spare.lock().expect("no thread panics");
    for winner in [first, first.other()] {
        let mut gains: Vec<_> =
            finished.iter_mut().map(|it| std::mem::take(&mut it[winner.index()])).collect();
        let mut ply = Ply { winner, number: 0 };
        match resumed.take_if(|last| last.winner == winner) {
            Some(last) => {
                let blocks = layout.blocks.par_iter().zip(&mut sets).zip(&*cells);
                let restored =
                    blocks.map(|((block, sets), cells)| restore(block, sets, cells, last));
                let decided: Vec<_>;
                (gains, decided) = restored.unzip();
                scribe.count(decided.iter().sum());
                ply = last;
            }
            None if resumed.is_some() => continue,
            None => {
                sets.par_iter_mut().for_each(|sets| sets.won = vec![Lanes::NONE; sets.open.len()]);
                settle(layout, &mut sets, cells, &gains, ply, scribe)?;
            }
        }
        loop {
            ply.number += 1;
            let search = Search { layout, programs, sets: &sets, last: &gains, ply };
            let search = |block| {
                let mut candidates = spare().pop().unwrap_or_default();
                let gains = search.gains(block, &mut candidates);
                spare().push(candidates);
                gains
            };
            gains = (0..programs.len()).into_par_iter().with_max_len(1).map(search).collect();
            if gains.iter().all(|gains| gains.highs.is_empty()) {
                break;
            }
            settle(layout, &mut sets, cells, &gains, ply, scribe)?;
        }
    }
    Ok(())
}

/// Sets the finished positions of a block apart, and says which of them each player has won.
fn begin((block, program): (&Block, &Program)) -> (Sets, [Gains; 2]) {
    let mut finished = <[Gains; 2]>::default();
    let open = block.rows().map(|row| {
        let valid = block.band(row).valid;
        let blocked = program.blocked(row, valid);
        let ended = |wanted: &dyn Fn(Option<Side>) -> bool| {
            let when_blocked = if blocked.is_empty() {
                blocked
            } else {
                judged(&program.blocked_endings, row, wanted)
            };
            valid & !blocked & judged(&program.endings, row, wanted) | blocked & when_blocked
        };
        let over = ended(&|_| true);
        for side in Side::BOTH.into_iter().filter(|_| !over.is_empty()) {
            finished[side.index()].add(row, ended(&|winner| winner == Some(side)));
        }
        valid & !over
    });
    (Sets { open: open.collect(), won: Vec::new() }, finished)
}

/// Brings a block's sets up to its cells. Returns the gains of the `last` ply, and how many cells
/// have a winner.
fn restore(block: &Block, sets: &mut Sets, cells: &Cells, last: Ply) -> (Gains, usize) {
    let (mut gains, mut decided) = (Gains::default(), 0);
    for row in block.rows() {
        let band = block.band(row);
        let [mut closed, mut won, mut gained] = [Lanes::NONE; 3];
        for (lane, cell) in band.valid.iter().zip(band.cells(row.number, band.valid.iter())) {
            let value = cells.get(cell);
            let sets = [
                (&mut closed, value != Value::DRAW),
                (&mut won, value.winner == Some(last.winner)),
                (&mut gained, value == last.into()),
            ];
            sets.into_iter().filter(|it| it.1).for_each(|(set, _)| set.insert(lane));
        }
        sets.open[row.number] = sets.open[row.number] & !closed;
        sets.won.push(won);
        gains.add(row, gained);
        decided += closed.len();
    }
    (gains, decided)
}

/// Enters a ply's gains in the sets and the cells, and hands it in.
fn settle(
    layout: &Layout,
    sets: &mut [Sets],
    cells: &mut [Cells],
    gains: &[Gains],
    ply: Ply,
    scribe: &mut Scribe,
) -> Result<(), String> {
    let saving = scribe.is_saving();
    let blocks = (&layout.blocks, sets, cells, gains).into_par_iter().with_max_len(1);
    let entered = blocks.map(|(block, sets, cells, gains)| {
        if gains.highs.is_empty() {
            return (0, Gaps::default());
        }

        let (mut decided, mut gaps) = (0, Gaps::default());
        let gained = gains.highs.iter().zip(&gains.lanes).flat_map(|(&high, &lanes)| {
            let row = block.row(&layout.ranker, high);
            sets.open[row.number] = sets.open[row.number] & !lanes;
            sets.won[row.number] = sets.won[row.number] | lanes;
            decided += lanes.len();
            block.band(row).cells(row.number, lanes.iter())
        });
        if saving {
            cells.assign(ply.into(), gained.inspect(|&cell| gaps.push(cell)));
        } else {
            cells.assign(ply.into(), gained);
        }
        (decided, gaps)
    });
    let (decided, gaps): (Vec<usize>, Vec<_>) = entered.unzip();
    scribe.count(decided.iter().sum());
    scribe.record(ply, &gaps)
}

//! Retrograde analysis on rows, ply by ply, with each block on one core at a time.

use std::sync::Mutex;

use rayon::prelude::*;

use super::lanes::Lanes;
use super::layout::{Block, Layout, Row};
use super::program::{Exits, Program, Step, judged};
use crate::analysis::solve::cells::{Cells, gaps};
use crate::analysis::solve::run::Scribe;
use crate::analysis::solve::{Ply, Value};
use crate::machine::{Bits, Machine};
use crate::rules::Side;

/// The changed rows that go through all of a block's steps together, while they are in the cache.
const LOT: usize = 256;

/// A block's positions, by row.
struct Sets {
    /// Those that are neither over nor won by anyone so far.
    open: Vec<Lanes>,
    /// Those won so far by the player whose wins are sought.
    won: Vec<Lanes>,
}

/// The positions that one ply adds to a block, in the order of their rows.
#[derive(Default)]
struct Gains {
    highs: Vec<u64>,
    lanes: Vec<Lanes>,
}

impl Gains {
    fn add(&mut self, row: Row, lanes: Lanes) {
        if !lanes.is_empty() {
            self.highs.push(row.high);
            self.lanes.push(lanes);
        }
    }

    fn cells(&self, layout: &Layout, block: &Block) -> impl Iterator<Item = usize> {
        self.highs.iter().zip(&self.lanes).flat_map(|(&high, lanes)| {
            let row = block.row(&layout.ranker, high);
            block.band(row).cells(row.number, lanes.iter())
        })
    }
}

/// The positions of one block that have a move into the last ply. It is left empty after use.
#[derive(Default)]
struct Candidates {
    lanes: Vec<Lanes>,
    /// A bit for each row.
    rows: Vec<u64>,
}

impl Candidates {
    #[inline(always)]
    fn add(&mut self, row: Row, lanes: Lanes) {
        self.lanes[row.number] = self.lanes[row.number] | lanes;
        self.rows[row.number / 64] |= u64::from(!lanes.is_empty()) << (row.number % 64);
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
    let spare = Mutex::default();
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
            let step = Sweep { layout, programs, sets: &sets, last: &gains, ply, spare: &spare };
            gains = (0..programs.len())
                .into_par_iter()
                .with_max_len(1)
                .map(|block| step.gains(block))
                .collect();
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
        let mut decided = 0;
        for (&high, &lanes) in gains.highs.iter().zip(&gains.lanes) {
            let row = block.row(&layout.ranker, high).number;
            sets.open[row] = sets.open[row] & !lanes;
            sets.won[row] = sets.won[row] | lanes;
            decided += lanes.len();
        }
        if decided > 0 {
            cells.assign(ply.into(), gains.cells(layout, block));
        }
        (decided, if saving { gaps(gains.cells(layout, block)) } else { Vec::new() })
    });
    let (decided, gaps): (Vec<usize>, _) = entered.unzip();
    scribe.count(decided.iter().sum());
    scribe.record(ply, gaps)
}

/// The search for one ply.
struct Sweep<'a> {
    layout: &'a Layout,
    programs: &'a [Program],
    sets: &'a [Sets],
    last: &'a [Gains],
    ply: Ply,
    spare: &'a Mutex<Vec<Candidates>>,
}

impl Sweep<'_> {
    fn gains(&self, index: usize) -> Gains {
        let (block, program, open) =
            (&self.layout.blocks[index], &self.programs[index], &self.sets[index].open);
        let spare = || self.spare.lock().expect("no thread panics");
        let mut candidates = spare().pop().unwrap_or_default();
        if candidates.lanes.len() < open.len() {
            candidates.lanes.resize(open.len(), Lanes::NONE);
            candidates.rows.resize(open.len().div_ceil(64), 0);
        }
        self.propose(index, &program.moves, &mut candidates, |_, lanes| lanes);
        self.propose(index, &program.passes, &mut candidates, |row, lanes| {
            program.blocked(row, lanes)
        });

        let mut gains = Gains::default();
        for (word, rows) in candidates.rows[..open.len().div_ceil(64)].iter_mut().enumerate() {
            for bit in Bits(std::mem::take(rows)) {
                let row = block.row_numbered(64 * word + bit);
                let lanes = std::mem::take(&mut candidates.lanes[row.number]);
                gains.add(
                    row,
                    if program.side == self.ply.winner {
                        lanes
                    } else {
                        self.lost(program, row, lanes)
                    },
                );
            }
        }
        spare().push(candidates);
        gains.highs.shrink_to_fit();
        gains.lanes.shrink_to_fit();
        gains
    }

    /// Adds the open positions from which one of `exits` leads to the last ply, if it `applies`.
    fn propose(
        &self,
        index: usize,
        exits: &Exits,
        candidates: &mut Candidates,
        applies: impl Fn(Row, Lanes) -> Lanes,
    ) {
        let (block, open) = (&self.layout.blocks[index], &self.sets[index].open);
        let mut add = |row: Row, lanes: Lanes| {
            let lanes = lanes & open[row.number];
            if !lanes.is_empty() {
                candidates.add(row, applies(row, lanes));
            }
        };
        let wins = |winner| winner == Some(self.ply.winner);
        if self.ply.number == 1 && exits.finishes.iter().any(|finish| wins(finish.1)) {
            block.rows().for_each(|row| add(row, judged(&exits.finishes, row, wins)));
        }
        for steps in exits.steps.chunk_by(|a, b| a.target == b.target) {
            let last = &self.last[steps[0].target];
            for (highs, lanes) in last.highs.chunks(LOT).zip(last.lanes.chunks(LOT)) {
                let (always, ever) =
                    highs.iter().fold((!0, 0), |(all, any), high| (all & high, any | high));
                for step in steps {
                    let arrivals = step.arrivals;
                    if arrivals.full & !ever | arrivals.asked & !arrivals.full & always == 0 {
                        self.step_back(block, step, highs, lanes, &mut add);
                    }
                }
            }
        }
    }

    /// Calls `found` with the positions from which `step` leads to some `lanes` of the rows `highs`.
    #[inline(always)]
    fn step_back(
        &self,
        block: &Block,
        step: &Step,
        highs: &[u64],
        lanes: &[Lanes],
        found: &mut impl FnMut(Row, Lanes),
    ) {
        // Sifting first, without a branch, spares a misprediction for every other row.
        let (mut fitting, mut count) = ([0u8; LOT], 0);
        for (index, &high) in highs.iter().enumerate() {
            fitting[count % LOT] = index as u8;
            count += usize::from(step.arrivals.fits(high));
        }
        let turn = &self.layout.turns[step.turn];
        let back = &self.layout.turns[turn.inverse];
        for index in fitting[..count].iter().map(|&index| usize::from(index)) {
            let before = step.lanes_before(turn, lanes[index]) & step.guard.lanes;
            if before.is_empty() {
                continue;
            }
            let row = block.row(&self.layout.ranker, back.high(highs[index]) ^ step.flips);
            // A filling with none of the right counts has no row.
            if !block.band(row).rows.is_empty() {
                found(row, before & step.guard.within(row));
            }
        }
    }

    /// Those of `lanes` in which every move leads to a position that the winner has won.
    fn lost(&self, program: &Program, row: Row, lanes: Lanes) -> Lanes {
        let lanes = self.without_escape(&program.moves, row, lanes);
        let Exits { steps, finishes } = &program.passes;
        if lanes.is_empty() || steps.is_empty() && finishes.is_empty() {
            return lanes;
        }
        let blocked = program.blocked(row, lanes);
        lanes & !blocked | self.without_escape(&program.passes, row, blocked)
    }

    fn without_escape(&self, exits: &Exits, row: Row, mut lanes: Lanes) -> Lanes {
        lanes = lanes & !judged(&exits.finishes, row, |winner| winner != Some(self.ply.winner));
        for step in exits.steps.iter().filter(|step| step.guard.rows.fits(row.high)) {
            let moving = lanes & step.guard.within(row);
            if moving.is_empty() {
                continue;
            }
            let turn = &self.layout.turns[step.turn];
            let after = self.layout.blocks[step.target]
                .row(&self.layout.ranker, turn.high(row.high ^ step.flips));
            lanes = lanes
                & (!moving | step.lanes_before(turn, self.sets[step.target].won[after.number]));
            if lanes.is_empty() {
                break;
            }
        }
        lanes
    }
}

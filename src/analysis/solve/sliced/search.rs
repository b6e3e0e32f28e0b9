//! Finds what one ply adds to one block.
//!
//! Nearly all of a solve's time is spent here, and most of that in waiting for memory. So rows go
//! through in lots, one stage at a time, and no branch hangs on a row that has yet to be fetched:
//! the processor can then fetch many at once.

use super::lanes::Lanes;
use super::layout::{Block, Layout, Row};
use super::program::{Exits, Program, Step, judged};
use super::sweep::{Gains, Sets};
use crate::analysis::solve::Ply;
use crate::machine::Bits;

/// The rows that go through all of a block's steps together, while they are in the cache.
const LOT: usize = 256;

/// The search for one ply.
pub(super) struct Search<'a> {
    pub(super) layout: &'a Layout,
    pub(super) programs: &'a [Program],
    pub(super) sets: &'a [Sets],
    pub(super) last: &'a [Gains],
    pub(super) ply: Ply,
}

/// The positions of one block that have a move into the last ply. It is left empty after use.
#[derive(Default)]
pub(super) struct Candidates {
    lanes: Vec<Lanes>,
    /// A bit for each row.
    rows: Vec<u64>,
}

impl Candidates {
    /// `row` need not exist if `lanes` is empty.
    #[inline(always)]
    fn add(&mut self, row: Row, lanes: Lanes) {
        let any = !lanes.is_empty();
        let number = std::hint::select_unpredictable(any, row.number, 0);
        self.lanes[number] = self.lanes[number] | lanes;
        self.rows[number / 64] |= u64::from(any) << (number % 64);
    }
}

/// Up to a lot of items, picked without a branch.
struct Sieve<T> {
    items: [T; LOT],
    count: usize,
}

impl<T: Copy + Default> Sieve<T> {
    fn new() -> Self {
        Self { items: [T::default(); LOT], count: 0 }
    }

    #[inline(always)]
    fn sift(&mut self, items: impl Iterator<Item = (T, bool)>) -> &[T] {
        let mut count = 0;
        for (item, wanted) in items {
            self.items[count % LOT] = item;
            count += usize::from(wanted);
        }
        self.count = count;
        self.kept()
    }

    #[inline(always)]
    fn kept(&self) -> &[T] {
        &self.items[..self.count]
    }
}

impl Search<'_> {
    pub(super) fn gains(&self, index: usize, candidates: &mut Candidates) -> Gains {
        let (block, program) = (&self.layout.blocks[index], &self.programs[index]);
        let open = &self.sets[index].open;
        let words = open.len().div_ceil(64);
        if candidates.lanes.len() < open.len() {
            candidates.lanes.resize(open.len(), Lanes::NONE);
            candidates.rows.resize(words, 0);
        }
        self.propose(block, &program.moves, |row, lanes| candidates.add(row, lanes));
        self.propose(block, &program.passes, |row, lanes| {
            candidates.add(row, program.blocked(row, lanes));
        });

        let (mut gains, mut lot) = (Gains::default(), Vec::new());
        for word in 0..words {
            for bit in Bits(std::mem::take(&mut candidates.rows[word])) {
                let number = 64 * word + bit;
                let lanes = std::mem::take(&mut candidates.lanes[number]) & open[number];
                if !lanes.is_empty() {
                    lot.push((block.row_numbered(number), lanes));
                }
            }
            if lot.len() > LOT - 64 || word + 1 == words && !lot.is_empty() {
                if program.side != self.ply.winner {
                    self.keep_lost(program, &mut lot);
                }
                lot.drain(..).for_each(|(row, lanes)| gains.add(row, lanes));
            }
        }
        gains.highs.shrink_to_fit();
        gains.lanes.shrink_to_fit();
        gains
    }

    /// Calls `found` with the positions from which one of `exits` leads to the last ply.
    #[inline(never)]
    fn propose(&self, block: &Block, exits: &Exits, mut found: impl FnMut(Row, Lanes)) {
        let Layout { turns, ranker, .. } = self.layout;
        let wins = |winner| winner == Some(self.ply.winner);
        if self.ply.number == 1 && exits.finishes.iter().any(|finish| wins(finish.1)) {
            block.rows().for_each(|row| found(row, judged(&exits.finishes, row, wins)));
        }
        let (mut fitting, mut sources) = (Sieve::<u8>::new(), Sieve::<(u64, Lanes)>::new());
        for steps in exits.steps.chunk_by(|a, b| a.target == b.target) {
            let last = &self.last[steps[0].target];
            for (highs, lanes) in last.highs.chunks(LOT).zip(last.lanes.chunks(LOT)) {
                let (always, ever) =
                    highs.iter().fold((!0, 0), |(all, any), high| (all & high, any | high));
                for steps in steps.chunk_by(Step::shares_rows) {
                    let Step { arrivals, flips, turn, guard, .. } = steps[0];
                    if arrivals.full & !ever | arrivals.asked & !arrivals.full & always != 0 {
                        continue;
                    }
                    let (turn, back) = (&turns[turn], &turns[turns[turn].inverse]);
                    let fits = |(index, &high)| (index as u8, arrivals.fits(high));
                    let source = |&index: &u8| {
                        let turned = turn.lanes_before(lanes[usize::from(index)]);
                        let before = Step::leading_to(steps, turned);
                        ((highs[usize::from(index)], before), !before.is_empty())
                    };
                    let fitting = fitting.sift(highs.iter().enumerate().map(fits));
                    for &(high, lanes) in sources.sift(fitting.iter().map(source)) {
                        let row = block.row(ranker, back.high(high) ^ flips);
                        found(row, lanes & guard.counting(row));
                    }
                }
            }
        }
    }

    /// Keeps the lanes in which every move leads to a position that the winner has won.
    fn keep_lost(&self, program: &Program, lot: &mut [(Row, Lanes)]) {
        self.drop_escapes(&program.moves, lot);
        if !program.passes.steps.is_empty() || !program.passes.finishes.is_empty() {
            let blocked = |&(row, lanes): &(Row, Lanes)| (row, program.blocked(row, lanes));
            let mut passing: Vec<_> = lot.iter().map(blocked).collect();
            lot.iter_mut().zip(&passing).for_each(|(all, blocked)| all.1 = all.1 & !blocked.1);
            self.drop_escapes(&program.passes, &mut passing);
            lot.iter_mut().zip(&passing).for_each(|(all, lost)| all.1 = all.1 | lost.1);
        }
    }

    /// Drops the lanes in which one of `exits` leads to a position that the winner has not won.
    #[inline(never)]
    fn drop_escapes(&self, exits: &Exits, lot: &mut [(Row, Lanes)]) {
        let Layout { turns, ranker, blocks, .. } = self.layout;
        for (row, lanes) in lot.iter_mut() {
            *lanes = *lanes & !judged(&exits.finishes, *row, |it| it != Some(self.ply.winner));
        }
        let (mut alive, mut moving) = (Sieve::<u8>::new(), Sieve::<u8>::new());
        let (mut arrivals, mut stale) = ([0; LOT], true);
        for steps in exits.steps.chunk_by(Step::shares_rows) {
            if stale {
                alive.sift(lot.iter().enumerate().map(|(at, it)| (at as u8, !it.1.is_empty())));
            }
            if alive.count == 0 {
                return;
            }
            let Step { guard, flips, turn, target, .. } = steps[0];
            let (turn, won) = (&turns[turn], &self.sets[target].won);
            let movable = steps.iter().fold(Lanes::NONE, |all, step| all | step.guard.lanes);
            let moving = moving.sift(alive.kept().iter().map(|&index| {
                let (row, lanes) = &lot[usize::from(index)];
                (index, guard.rows.fits(row.high) & !(*lanes & movable).is_empty())
            }));
            for (arrival, &index) in arrivals.iter_mut().zip(moving) {
                let high = turn.high(lot[usize::from(index)].0.high ^ flips);
                // There is no such row only where the guard's counts rule the step out.
                *arrival = blocks[target].row(ranker, high).number.min(won.len() - 1);
            }
            for (&arrival, &index) in arrivals.iter().zip(moving) {
                let (row, lanes) = &mut lot[usize::from(index)];
                let escapes = Step::leading_to(steps, !turn.lanes_before(won[arrival]));
                *lanes = *lanes & !(escapes & guard.counting(*row));
            }
            stale = 4 * moving.len() > alive.count;
        }
    }
}

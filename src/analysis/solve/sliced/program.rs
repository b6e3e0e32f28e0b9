//! A block's rules in the form that is run on rows.

use super::lanes::{LaneChange, Lanes};
use super::layout::{Row, Turn};
use crate::rules::Side;

/// The rows whose high points match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Pattern {
    pub(super) asked: u64,
    pub(super) full: u64,
}

impl Pattern {
    #[inline(always)]
    pub(super) fn fits(self, high: u64) -> bool {
        high & self.asked == self.full
    }
}

/// The positions to which a case applies.
#[derive(Clone, Copy, Debug)]
pub(super) struct Guard {
    pub(super) rows: Pattern,
    pub(super) lanes: Lanes,
    /// A bit for each count of the many.
    pub(super) counts: u64,
}

impl Guard {
    /// The lanes of a row that fits.
    #[inline(always)]
    pub(super) fn within(&self, row: Row) -> Lanes {
        self.lanes & Lanes::counting(self.counts >> row.ones)
    }

    #[inline(always)]
    pub(super) fn on(&self, row: Row) -> Lanes {
        if self.rows.fits(row.high) { self.within(row) } else { Lanes::NONE }
    }
}

/// A case of a move that stays in the table.
pub(super) struct Step {
    pub(super) guard: Guard,
    /// What it does to the many, before `turn` takes the result to the block `target`.
    pub(super) flips: u64,
    pub(super) change: LaneChange,
    pub(super) turn: usize,
    pub(super) target: usize,
    /// The rows of the target to which it can lead.
    pub(super) arrivals: Pattern,
}

impl Step {
    /// The lanes from which it would lead to `lanes`, wherever its guard lets it be made.
    #[inline(always)]
    pub(super) fn lanes_before(&self, turn: &Turn, lanes: Lanes) -> Lanes {
        turn.lanes_before(lanes).before(self.change)
    }
}

/// Cases that end the game, each with its winner or `None` for a draw.
pub(super) type Verdicts = Vec<(Guard, Option<Side>)>;

#[derive(Default)]
pub(super) struct Exits {
    /// Ordered by target.
    pub(super) steps: Vec<Step>,
    /// The moves to material with which the game is over, for which there is no block.
    pub(super) finishes: Verdicts,
}

pub(in crate::analysis::solve) struct Program {
    pub(super) side: Side,
    /// Where some move is legal.
    pub(super) mobility: Vec<Guard>,
    pub(super) moves: Exits,
    /// These apply only where no move is legal.
    pub(super) passes: Exits,
    pub(super) endings: Verdicts,
    pub(super) blocked_endings: Verdicts,
}

impl Program {
    /// Those of `lanes` in which the player has no move.
    #[inline]
    pub(super) fn blocked(&self, row: Row, mut lanes: Lanes) -> Lanes {
        for guard in self.mobility.iter().filter(|guard| guard.rows.fits(row.high)) {
            lanes = lanes & !guard.within(row);
            if lanes.is_empty() {
                break;
            }
        }
        lanes
    }

    pub(super) fn bytes(&self) -> usize {
        let exits =
            |exits: &Exits| size_of_val(&exits.steps[..]) + size_of_val(&exits.finishes[..]);
        let endings = size_of_val(&self.endings[..]) + size_of_val(&self.blocked_endings[..]);
        size_of_val(&self.mobility[..]) + exits(&self.moves) + exits(&self.passes) + endings
    }
}

/// The lanes of a row that get a verdict which is `wanted`.
#[inline]
pub(super) fn judged(
    verdicts: &Verdicts,
    row: Row,
    wanted: impl Fn(Option<Side>) -> bool,
) -> Lanes {
    verdicts
        .iter()
        .filter(|it| wanted(it.1))
        .fold(Lanes::NONE, |lanes, (guard, _)| lanes | guard.on(row))
}

//! A block's rules in the form that is run on rows.

use super::lanes::{LaneChange, Lanes};
use super::layout::Row;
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
    /// The lanes of a row that have one of its counts.
    #[inline(always)]
    pub(super) fn counting(&self, row: Row) -> Lanes {
        Lanes::counting(self.counts >> row.ones)
    }

    /// The lanes of a row that fits.
    #[inline(always)]
    fn within(&self, row: Row) -> Lanes {
        self.lanes & self.counting(row)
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
    /// All that a step does but to the lanes.
    #[inline(always)]
    pub(super) fn course(&self) -> (usize, usize, u64, Pattern, u64) {
        (self.target, self.turn, self.flips, self.guard.rows, self.guard.counts)
    }

    /// Steps that do can be taken together, with one look at each row.
    #[inline(always)]
    pub(super) fn shares_rows(&self, other: &Self) -> bool {
        self.course() == other.course()
    }

    /// The lanes from which one of `steps` leads to `lanes`, given as they lie before the turn.
    #[inline(always)]
    pub(super) fn leading_to(steps: &[Self], lanes: Lanes) -> Lanes {
        steps
            .iter()
            .fold(Lanes::NONE, |all, step| all | lanes.before(step.change) & step.guard.lanes)
    }
}

/// Cases that end the game, each with its winner or `None` for a draw.
pub(super) type Verdicts = Vec<(Guard, Option<Side>)>;

#[derive(Default)]
pub(super) struct Exits {
    /// Ordered by course.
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

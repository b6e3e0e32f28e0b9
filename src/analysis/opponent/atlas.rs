//! Distances on the board, counted in steps along its lines.

use crate::board::{Board, PointSet};
use crate::machine::{Shape, Words, narrow};

/// How many steps from a point its surroundings are tabled.
pub(super) const REACH: usize = 8;

#[derive(Debug)]
pub(super) struct Atlas {
    /// For each point, those within one step of it, within two, and so on.
    around: Vec<[PointSet; REACH]>,
    pub(super) lines: Vec<PointSet>,
}

impl Atlas {
    pub(super) fn of(board: &Board) -> Self {
        let next: Vec<PointSet> =
            board.points().map(|point| board.neighbours(point).collect()).collect();
        let around = |point| {
            let mut near = PointSet::from_iter([point]);
            std::array::from_fn(|_| {
                near = near.iter().fold(near, |near, point| near | next[point.index()]);
                near
            })
        };
        let lines = board.lines.iter().map(|line| line.points.iter().copied().collect());
        Self { around: board.points().map(around).collect(), lines: lines.collect() }
    }

    /// `points` and their neighbours.
    #[inline(always)]
    pub(super) fn spread<S: Shape>(&self, points: S::Points) -> S::Points {
        let mut spread = S::Points::zero();
        points.for_each_one(|point| spread = spread.or(narrow::<S>(self.around[point][0])));
        spread
    }

    /// The points within one step of `points`, within two, and so on, whatever stands between.
    #[inline(always)]
    pub(super) fn surroundings<S: Shape>(&self, points: S::Points) -> [S::Points; REACH] {
        let mut rings = [S::Points::zero(); REACH];
        points.for_each_one(|point| {
            for (ring, near) in rings.iter_mut().zip(&self.around[point]) {
                *ring = ring.or(narrow::<S>(*near));
            }
        });
        rings
    }

    /// The fewest steps from `starts` to `ends` that pass only over `open` points, if within reach.
    #[inline(always)]
    pub(super) fn path<S: Shape>(
        &self,
        starts: S::Points,
        ends: S::Points,
        mut open: S::Points,
    ) -> Option<usize> {
        let mut front = starts;
        for steps in 1..=REACH {
            open = without(open, front);
            let next = self.spread::<S>(front);
            if !next.and(ends).is_zero() {
                return Some(steps);
            }
            front = next.and(open);
            if front.is_zero() {
                break;
            }
        }
        None
    }
}

#[inline(always)]
pub(super) fn without<W: Words>(points: W, others: W) -> W {
    points.xor(points.and(others))
}

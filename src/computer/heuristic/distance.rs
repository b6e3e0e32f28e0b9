//! Distances on the board, counted in steps along its lines.

use crate::board::{Board, PointSet};
use crate::machine::{Array, ByteTable, Shape, Words, narrow};

/// How many steps from a point its surroundings are tabled.
pub(super) const REACH: usize = 8;

#[derive(Debug)]
pub(super) struct DistanceTable {
    /// For each point, those within one step of it, within two, and so on.
    around: Vec<[PointSet; REACH]>,
    /// On a board that fits a word, the first of those.
    near: ByteTable<u64>,
}

impl DistanceTable {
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
        let around: Vec<[PointSet; REACH]> = board.points().map(around).collect();
        let tabled = if around.len() <= 64 { around.len() } else { 0 };
        Self { near: ByteTable::new(tabled, &|point| around[point][0].0[0]), around }
    }

    /// `points` and their neighbours.
    #[inline(always)]
    pub(super) fn spread<S: Shape>(&self, points: S::Points) -> S::Points {
        if S::Points::LEN == 1 {
            return Array::from_fn(|_| self.near.image(*points.at(0)));
        }
        let mut spread = S::Points::zero();
        points.for_each_one(|point| spread = spread.or(narrow::<S>(self.around[point][0])));
        spread
    }

    /// The points within one step of `points`, within two, and so on, whatever stands between.
    #[inline(always)]
    pub(super) fn surroundings<S: Shape>(&self, points: S::Points) -> [S::Points; REACH] {
        let mut rings = [S::Points::zero(); REACH];
        points.for_each_one(|point| {
            for (steps, ring) in rings.iter_mut().enumerate() {
                *ring = ring.or(narrow::<S>(self.around[point][steps]));
            }
        });
        rings
    }

    /// The fewest steps from `starts` to `ends`, whatever stands between; `REACH + 1` if out of reach.
    #[inline(always)]
    pub(super) fn distance<S: Shape>(&self, starts: S::Points, ends: S::Points) -> usize {
        let mut steps = 1;
        for ring in self.surroundings::<S>(starts) {
            steps += usize::from(ring.and(ends).is_zero());
        }
        steps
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
            open = open.without(front);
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

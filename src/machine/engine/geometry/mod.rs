//! The board as tables of bits, and the set-wise operations that need nothing else.

mod lattice;
mod lines;

pub(super) use lattice::Lattice;
pub(super) use lines::GappedRow;

use super::set::{Rays, Set, narrow, widen};
use super::shape::{Array, Shape, Words};
use crate::board::Board;
use crate::machine::rays::RayTable;
use crate::rules::RowLength;

/// Stands for "no point" in tables that are indexed by point.
pub(super) const NOWHERE: u16 = 256;

#[derive(Clone, Debug)]
pub(super) struct Geometry<S: Shape> {
    pub(super) table: RayTable,
    pub(super) lattice: Option<Lattice>,
    pub(super) all: S::Points,
    /// Each point alone; empty past the board, up to `NOWHERE`.
    singles: Vec<Set<S>>,
    /// The start of each ray alone, in the shapes where such a table fits the fastest cache.
    starts: Vec<Set<S>>,
    neighbours: Vec<S::Points>,
    /// The rays whose next is one shift away.
    pub(super) continued: Rays<S>,
}

impl<S: Shape> Geometry<S> {
    const TABULATES_STARTS: bool = S::Edges::LEN <= 2;

    pub(super) fn new(board: &Board, table: RayTable, lattice: Option<Lattice>) -> Self {
        let mut singles = vec![Set::<S>::empty(); usize::from(NOWHERE) + 1];
        let mut neighbours = vec![S::Points::zero(); board.size()];
        let mut continued = Rays::empty();
        (0..board.size()).for_each(|point| singles[point].points.insert(point));
        for (index, ray) in table.iter() {
            singles[ray.from.index()].leaving.flip(index);
            neighbours[ray.from.index()].insert(ray.to.index());
            if ray.next.is_some() {
                continued.flip(index);
            }
        }
        table.seams.iter().for_each(|&(ray, _)| continued.flip(ray));
        let starts = table.rays.iter().filter(|_| Self::TABULATES_STARTS);
        let starts = starts.map(|ray| singles[ray.from.index()]).collect();
        Self {
            all: narrow::<S>(board.all()),
            table,
            lattice,
            singles,
            starts,
            neighbours,
            continued,
        }
    }

    #[inline]
    pub(super) fn single(&self, point: usize) -> &Set<S> {
        &self.singles[point]
    }

    #[inline]
    pub(super) fn start_of(&self, ray: usize) -> &Set<S> {
        if Self::TABULATES_STARTS {
            &self.starts[ray]
        } else {
            self.single(self.table.rays[ray].from.index())
        }
    }

    #[inline]
    pub(super) fn end_of(&self, ray: usize) -> &Set<S> {
        self.start_of(ray ^ Rays::<S>::REVERSE)
    }

    /// `points` with the rays that leave them.
    #[inline(never)]
    pub(super) fn expand(&self, points: S::Points) -> Set<S> {
        let mut leaving = Rays::empty();
        points.for_each_one(|point| leaving = leaving | self.single(point).leaving);
        Set { leaving, points }
    }

    /// The rays whose next ray is among `rays`.
    #[inline]
    pub(super) fn preceding(&self, rays: Rays<S>) -> Rays<S> {
        let mut preceding = rays.shifted_back() & self.continued;
        for &(ray, next) in &self.table.seams {
            if rays.word(next / 64) >> (next % 64) & 1 == 1 {
                preceding.flip(ray);
            }
        }
        preceding
    }

    #[inline]
    pub(super) fn adjacent(&self, points: S::Points) -> S::Points {
        if let Some(lattice) = &self.lattice {
            return lattice.adjacent::<S>(points);
        }
        let mut adjacent = S::Points::zero();
        points.for_each_one(|point| adjacent = adjacent.or(self.neighbours[point]));
        adjacent
    }

    /// Floods `through` from `seeds`, but stops as soon as it has reached one of `goals`.
    #[inline(never)]
    pub(super) fn region(
        &self,
        seeds: S::Points,
        through: S::Points,
        goals: S::Points,
    ) -> S::Points {
        let (mut region, mut front) = (seeds, seeds);
        while !front.is_zero() && front.and(goals).is_zero() {
            front = self.adjacent(front).and(through.without(region));
            region = region.or(front);
        }
        region
    }

    #[inline]
    fn straight_lattice(&self) -> Option<&Lattice> {
        self.lattice.as_ref().filter(|lattice| lattice.is_straight)
    }

    #[inline]
    pub(super) fn flanking(&self, middle: S::Points, victims: S::Points) -> S::Points {
        match self.straight_lattice() {
            Some(lattice) => lattice.flanking::<S>(middle, victims),
            None => narrow::<S>(self.table.flanking(widen(middle), widen(victims))),
        }
    }

    #[inline]
    pub(super) fn flanked(&self, sets: [S::Points; 3], row: RowLength) -> S::Points {
        let [hammers, victims, anvils] = sets;
        match (self.straight_lattice(), row) {
            (Some(lattice), RowLength::Between(1, 1)) => {
                lattice.between::<S>(hammers, anvils).and(victims)
            }
            _ if self.adjacent(hammers).and(victims).is_zero() => Words::zero(),
            _ => narrow::<S>(self.table.flanked(sets.map(widen), row)),
        }
    }
}

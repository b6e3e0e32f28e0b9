//! The board as tables of bits, and the set-wise operations that need nothing else.

mod lattice;
mod lines;
mod patterns;
mod table;

pub(super) use lattice::Lattice;
pub(crate) use table::ByteTable;

use super::set::{Rays, Set, narrow};
use super::shape::{Array, Shape, Words};
use crate::board::{Board, Point};
use crate::machine::rays::RayTable;

/// Stands for "no point".
pub(super) const NOWHERE: u16 = 256;

#[derive(Clone, Debug)]
pub(super) struct Geometry<S: Shape> {
    pub(super) table: RayTable,
    pub(super) lattice: Option<Lattice>,
    pub(super) all: S::Points,
    /// Each point alone.
    singles: S::ByPoint<Set<S>>,
    neighbours: S::ByPoint<S::Points>,
    /// The point from which each ray starts.
    tails: S::ByRay<u8>,
    /// The same point as a set, and both ends as one.
    starts: S::SetByRay,
    ends: S::SetByRay,
    /// The rays whose next is one shift away.
    continued: Rays<S>,
    /// In edges.
    longest_line: usize,
    /// Where the points fit a word: their neighbours, the rays that leave them, and for each word of
    /// rays, the points that those enter.
    neighbour_table: ByteTable<u64>,
    leaving_table: ByteTable<Rays<S>>,
    head_tables: Vec<ByteTable<u64>>,
}

impl<S: Shape> Geometry<S> {
    const HAS_SETS_BY_RAY: bool = S::SetByRay::LEN > 1;
    pub(super) const HAS_TABLES: bool = S::Points::LEN == 1;

    pub(super) fn new(board: &Board, table: RayTable, lattice: Option<Lattice>) -> Self {
        let mut singles = S::ByPoint::from_fn(|it| Set { points: Words::only(it), ..Set::empty() });
        let mut neighbours = S::ByPoint::from_fn(|_| S::Points::zero());
        let mut continued = Rays::empty();
        for (index, ray) in table.iter() {
            singles.at_mut(ray.from.index()).leaving.flip(index);
            neighbours.at_mut(ray.from.index()).insert(ray.to.index());
            if ray.next.is_some() {
                continued.flip(index);
            }
        }
        table.seams.iter().for_each(|&(ray, _)| continued.flip(ray));
        let single = |point: Point| *singles.at(point.index());
        let (tabled, words) = if Self::HAS_TABLES { (board.size(), table.words()) } else { (0, 0) };
        let heads = |word: usize| {
            let rays = &table.rays[64 * word..][..64];
            let used = rays.iter().rposition(|ray| ray.from != ray.to).map_or(0, |last| last + 1);
            ByteTable::new(used, &|bit| 1 << rays[bit].to.0)
        };
        Self {
            longest_line: board.lines.iter().map(|line| line.edges().count()).max().unwrap_or(0),
            neighbour_table: ByteTable::new(tabled, &|point| *neighbours.at(point).at(0)),
            leaving_table: ByteTable::new(tabled, &|point| singles.at(point).leaving),
            head_tables: (0..words).map(heads).collect(),
            tails: Array::from_fn(|ray| table.rays[ray].from.0),
            starts: Array::from_fn(|ray| single(table.rays[ray].from)),
            ends: Array::from_fn(|ray| single(table.rays[ray].from) ^ single(table.rays[ray].to)),
            all: narrow::<S>(board.all()),
            table,
            lattice,
            singles,
            neighbours,
            continued,
        }
    }

    #[inline(always)]
    pub(super) fn single(&self, point: usize) -> &Set<S> {
        self.singles.at(point)
    }

    /// The point from which a ray starts.
    #[inline(always)]
    pub(super) fn tail(&self, ray: usize) -> u16 {
        (*self.tails.at(ray)).into()
    }

    #[inline(always)]
    pub(super) fn head(&self, ray: usize) -> u16 {
        self.tail(ray ^ Rays::<S>::REVERSE)
    }

    #[inline(always)]
    pub(super) fn start_of(&self, ray: usize) -> &Set<S> {
        if Self::HAS_SETS_BY_RAY { self.starts.at(ray) } else { self.single(self.tail(ray).into()) }
    }

    #[inline(always)]
    pub(super) fn both_ends_of(&self, ray: usize) -> Set<S> {
        if Self::HAS_SETS_BY_RAY {
            *self.ends.at(ray)
        } else {
            *self.start_of(ray) ^ *self.end_of(ray)
        }
    }

    #[inline(always)]
    pub(super) fn end_of(&self, ray: usize) -> &Set<S> {
        self.start_of(ray ^ Rays::<S>::REVERSE)
    }

    #[inline(always)]
    pub(super) fn leaving(&self, points: S::Points) -> Rays<S> {
        if Self::HAS_TABLES {
            return self.leaving_table.image(*points.at(0));
        }
        self.leaving_each(points)
    }

    #[inline(never)]
    fn leaving_each(&self, points: S::Points) -> Rays<S> {
        let mut leaving = Rays::empty();
        points.for_each_one(|point| leaving = leaving | self.single(point).leaving);
        leaving
    }

    #[inline(always)]
    pub(super) fn entering(&self, points: S::Points) -> Rays<S> {
        self.leaving(points).reversed()
    }

    /// `points` with the rays that leave them.
    #[inline(always)]
    pub(super) fn expand(&self, points: S::Points) -> Set<S> {
        Set { leaving: self.leaving(points), points }
    }

    /// The points that `rays` enter.
    #[inline(never)]
    pub(super) fn heads(&self, rays: Rays<S>) -> S::Points {
        let mut heads = S::Points::zero();
        if Self::HAS_TABLES {
            for (word, table) in self.head_tables[..Rays::<S>::WORDS].iter().enumerate() {
                *heads.at_mut(0) |= table.image(rays.word(word));
            }
        } else {
            rays.for_each(|ray| heads.insert(self.head(ray).into()));
        }
        heads
    }

    /// The rays whose next ray is among `rays`.
    #[inline(always)]
    pub(super) fn preceding(&self, rays: Rays<S>) -> Rays<S> {
        let mut preceding = rays.shifted_back() & self.continued;
        for &(ray, next) in &self.table.seams {
            if rays.has(next) {
                preceding.flip(ray);
            }
        }
        preceding
    }

    #[inline(always)]
    pub(super) fn adjacent(&self, points: S::Points) -> S::Points {
        if Self::HAS_TABLES {
            return Array::from_fn(|_| self.neighbour_table.image(*points.at(0)));
        } else if let Some(lattice) = &self.lattice {
            return lattice.adjacent::<S>(points);
        }
        let mut adjacent = S::Points::zero();
        points.for_each_one(|point| adjacent = adjacent.or(*self.neighbours.at(point)));
        adjacent
    }

    #[inline(always)]
    pub(super) fn neighbours(&self, point: u16) -> S::Points {
        *self.neighbours.at(point.into())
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

    #[inline(always)]
    pub(super) fn straight_lattice(&self) -> Option<&Lattice> {
        self.lattice.as_ref().filter(|lattice| lattice.is_straight)
    }
}

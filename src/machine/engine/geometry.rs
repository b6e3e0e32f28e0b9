//! The board as tables of bits, and the set-wise operations that need nothing else.

use super::set::Set;
use super::shape::{Array, Shape, Words};
use crate::board::{Board, Point, PointSet};
use crate::machine::layout::{Layout, Ray};

/// Stands for "no point" in tables that are indexed by point.
pub(super) const NOWHERE: u16 = 256;

/// A step, or a jump over one point, ready to be played.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hop<S: Shape> {
    /// Its start and its landing.
    pub(super) ends: Set<S>,
    /// The point that it passes, if any.
    pub(super) passed: Set<S>,
    pub(super) from: Point,
    /// The point that it passes, or else its start.
    pub(super) over: Point,
    pub(super) to: Point,
}

#[derive(Clone, Debug)]
pub(super) struct Geometry<S: Shape> {
    pub(super) layout: Layout,
    pub(super) all: Set<S>,
    /// Each point alone; empty past the board, up to `NOWHERE`.
    singles: Vec<Set<S>>,
    neighbours: Vec<Set<S>>,
    pub(super) lines: Vec<S::Points>,
    /// The step along each ray, then the jump along each.
    pub(super) hops: Vec<Hop<S>>,
    /// Each way, the rays whose next is one shift away.
    continues: [S::Edges; 2],
    /// Each way, the other edges that have a next, with that next.
    seams: [Vec<(usize, usize)>; 2],
}

/// The ray that runs `way` along the edge with bit number `edge`.
#[inline]
pub(super) fn ray_of(edge: usize, way: usize) -> usize {
    edge / 64 * 128 + way * 64 + edge % 64
}

/// Undoes `ray_of`.
pub(super) fn edge_of(ray: usize) -> (usize, usize) {
    (ray / 128 * 64 + ray % 64, ray / 64 % 2)
}

impl<S: Shape> Geometry<S> {
    pub(super) fn new(board: &Board, layout: Layout) -> Self {
        let mut singles = vec![Set::<S>::empty(); usize::from(NOWHERE) + 1];
        let mut continues = [S::Edges::zero(); 2];
        let mut seams = [Vec::new(), Vec::new()];
        board.points().for_each(|point| singles[point.index()].points.insert(point.index()));
        for (index, ray) in layout.iter() {
            let (edge, way) = edge_of(index);
            singles[ray.from.index()].leaving[way].insert(edge);
            if let Some(next) = ray.next.map(usize::from) {
                let shifted = if way == 0 { next == index + 1 } else { next + 1 == index };
                if shifted {
                    continues[way].insert(edge);
                } else {
                    seams[way].push((edge, edge_of(next).0));
                }
            }
        }
        let mut geometry = Self {
            layout,
            all: Set::empty(),
            singles,
            neighbours: Vec::new(),
            lines: Vec::new(),
            hops: Vec::new(),
            continues,
            seams,
        };
        let set = |points: &mut dyn Iterator<Item = Point>| geometry.set(points.collect());
        let neighbours = board.points().map(|point| set(&mut board.neighbours(point))).collect();
        let lines = board.lines.iter().map(|line| set(&mut line.points.iter().copied()).points);
        (geometry.lines, geometry.neighbours) = (lines.collect(), neighbours);
        geometry.all = geometry.set(board.all());
        let hops = |passed| geometry.layout.rays.iter().map(move |ray| (*ray, passed));
        let hops = hops(0).chain(hops(1)).map(|(ray, passed)| geometry.hop(ray, passed));
        geometry.hops = hops.collect();
        geometry
    }

    fn hop(&self, ray: Option<Ray>, passed: usize) -> Hop<S> {
        let hop = ray.and_then(|ray| {
            let to = *self.layout.path(ray).get(passed)?;
            let ends = self.single(ray.from.index()) | self.single(to.index());
            let over = if passed == 0 { ray.from } else { ray.to };
            let passed = if passed == 0 { Set::empty() } else { self.single(over.index()) };
            Some(Hop { ends, passed, from: ray.from, over, to })
        });
        let (none, nowhere) = (Set::empty(), Point::default());
        hop.unwrap_or(Hop { ends: none, passed: none, from: nowhere, over: nowhere, to: nowhere })
    }

    #[inline]
    pub(super) fn step(&self, ray: usize) -> &Hop<S> {
        &self.hops[ray]
    }

    #[inline]
    pub(super) fn jump(&self, ray: usize) -> &Hop<S> {
        &self.hops[ray + 128 * S::Edges::LEN]
    }

    #[inline]
    pub(super) fn single(&self, point: usize) -> Set<S> {
        self.singles[point]
    }

    pub(super) fn set(&self, points: PointSet) -> Set<S> {
        points.iter().fold(Set::empty(), |set, point| set | self.single(point.index()))
    }

    pub(super) fn has_seams(&self) -> bool {
        !self.seams[0].is_empty()
    }

    /// The rays going `way` whose next ray is among `rays`.
    #[inline]
    pub(super) fn preceding(&self, rays: S::Edges, way: usize) -> S::Edges {
        let mut preceding = shift_back(rays, way).and(self.continues[way]);
        for &(edge, next) in &self.seams[way] {
            *preceding.at_mut(edge / 64) |= u64::from(rays.has(next)) << (edge % 64);
        }
        preceding
    }

    /// The points on the way along `ray`.
    #[inline]
    pub(super) fn path(&self, ray: u16) -> &[Point] {
        self.layout.rays[usize::from(ray)].map_or(&[], |ray| self.layout.path(ray))
    }

    pub(super) fn passed(&self, ray: u16, count: usize) -> Set<S> {
        self.path(ray)[..count]
            .iter()
            .fold(Set::empty(), |set, point| set | self.single(point.index()))
    }

    pub(super) fn adjacent(&self, set: &Set<S>) -> Set<S> {
        let mut adjacent = Set::empty();
        set.points.for_each_one(|point| adjacent |= self.neighbours[point]);
        adjacent
    }

    /// Calls `visit` with each jump going `way` from `first` over `second` to `third`.
    #[inline(always)]
    pub(super) fn rows_of_three(
        &self,
        [first, second, third]: [&Set<S>; 3],
        way: usize,
        mut visit: impl FnMut(&Hop<S>),
    ) {
        let rays = first.leaving[way].and(second.entering(way));
        let rays = rays.and(self.preceding(third.entering(way), way));
        rays.for_each_one(|edge| visit(self.jump(ray_of(edge, way))));
    }
}

/// Moves each bit to the ray before it, heedless of where lines end.
#[inline]
pub(super) fn shift_back<E: Words>(rays: E, way: usize) -> E {
    E::from_fn(|i| if way == 0 { rays.at(i) >> 1 } else { rays.at(i) << 1 })
}

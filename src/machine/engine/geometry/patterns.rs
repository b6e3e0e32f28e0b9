//! Patterns along the lines, found for all rays at once. `ir::SetExpr` defines each.
//!
//! That pays where tables turn points into rays and back. Larger boards, and those with a ring or
//! another seam, are walked instead.

use super::Geometry;
use crate::machine::engine::set::Rays;
use crate::machine::engine::shape::{Array, Shape, Words};
use crate::rules::RowLength;

/// One round of a scan downwards: the rays reached, and those that are open for `2 * by` in a row.
#[inline(always)]
fn doubled<W: Words>([reached, open]: [W; 2], by: u32) -> [W; 2] {
    let reached = W::from_fn(|i| reached.at(i) | reached.at(i) >> by & open.at(i));
    [reached, W::from_fn(|i| open.at(i) & open.at(i) >> by)]
}

impl<S: Shape> Geometry<S> {
    #[inline(always)]
    fn must_walk(&self) -> bool {
        !Self::HAS_TABLES || !self.table.seams.is_empty()
    }

    /// `firsts`, and each ray of `open` that follows one of them through others. It crosses no seam.
    #[inline(always)]
    pub(crate) fn filled(&self, firsts: Rays<S>, open: Rays<S>) -> Rays<S> {
        let (Rays([up, down]), Rays([open_up, open_down])) =
            (firsts, open & self.continued.reversed());
        // Upwards, the carry of an addition runs to the end of each run of open rays.
        let up = S::Edges::from_fn(|i| {
            let (first, open) = (*up.at(i), *open_up.at(i));
            first | open & !open.wrapping_add(first << 1 & open)
        });
        // Downwards, each round doubles the distance covered (Kogge and Stone's scan).
        let mut scan = doubled(doubled([down, open_down], 1), 2);
        if self.longest_line > 4 {
            scan = doubled(doubled(scan, 4), 8);
            if self.longest_line > 16 {
                scan = doubled(doubled(scan, 16), 32);
            }
        }
        Rays([up, scan[0]])
    }

    /// The rays that have one of `entering` at their back, along their line.
    #[inline(always)]
    pub(crate) fn backed_by(&self, entering: Rays<S>) -> Rays<S> {
        self.preceding(entering).reversed()
    }

    #[inline(always)]
    pub(crate) fn flanking(&self, middle: S::Points, victims: S::Points) -> S::Points {
        match self.straight_lattice() {
            Some(lattice) => lattice.flanking::<S>(middle, victims),
            None => self.flanking_by_rays(middle, victims),
        }
    }

    #[inline(never)]
    fn flanking_by_rays(&self, middle: S::Points, victims: S::Points) -> S::Points {
        let hits = self.entering(victims.and(self.adjacent(middle)));
        let pairs = self.leaving(middle) & hits & self.backed_by(hits);
        if pairs.is_empty() { Words::zero() } else { self.heads(pairs) }
    }

    #[inline(always)]
    pub(crate) fn flanked(&self, sets: [S::Points; 3], row: RowLength) -> S::Points {
        let [hammers, victims, anvils] = sets;
        match (self.straight_lattice(), row) {
            (Some(lattice), RowLength::Between(1, 1)) => {
                lattice.between::<S>(hammers, anvils).and(victims)
            }
            _ if self.must_walk() => self.walk_flanked(sets, row),
            _ => self.flanked_by_rays(sets, row),
        }
    }

    #[inline(never)]
    fn flanked_by_rays(&self, sets: [S::Points; 3], row: RowLength) -> S::Points {
        let [hammers, victims, anvils] = sets;
        // Each set holds first rays, by what lies `length` points on.
        let (mut victims, mut anvils) = (self.entering(victims), self.entering(anvils));
        let (mut going, mut found, mut length) =
            (self.leaving(hammers) & victims, Rays::empty(), 1);
        while !going.is_empty() {
            (victims, anvils) = (self.preceding(victims), self.preceding(anvils));
            let mut closed = if row.allows(length) { going & anvils } else { Rays::empty() };
            for _ in 0..length {
                found = found | closed;
                closed = closed.reversed().shifted_back().reversed();
            }
            (going, length) = (going & victims, length + 1);
        }
        self.heads(found)
    }

    #[inline]
    pub(crate) fn in_a_row(&self, points: S::Points, shortest: u8, longest: u8) -> S::Points {
        if self.must_walk() {
            return self.walk_rows(points, shortest, longest);
        }
        let (Rays([up, down]), Rays([continued, _])) = (self.leaving(points), self.continued);
        let inside = up.and(down);
        // The edges in runs of more edges than this.
        let longer_than = |edges: usize| {
            if edges >= self.longest_line {
                return S::Edges::zero();
            }
            let mut runs = inside;
            for _ in 0..edges {
                runs = S::Edges::from_fn(|i| runs.at(i) >> 1).and(continued).and(inside);
            }
            for _ in 0..edges {
                runs = S::Edges::from_fn(|i| runs.at(i) | runs.at(i) << 1);
            }
            runs
        };
        let edges = longer_than(usize::from(shortest) - 2);
        self.heads(Rays([edges.without(longer_than(usize::from(longest) - 1)); 2]))
    }

    /// What is seen along `firsts`, going on only by `ways`.
    #[inline]
    pub(crate) fn in_sight(&self, firsts: Rays<S>, through: S::Points, ways: Rays<S>) -> S::Points {
        if self.must_walk() {
            return self.walk_sight(firsts, through, ways);
        }
        self.heads(self.filled(firsts, self.leaving(through) & ways))
    }
}

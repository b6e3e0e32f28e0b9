//! The pass that finds the slides of every length at once, by filling along the lines.
//!
//! A slide is known by its last ray, as only the nearest piece behind can have made it. So all
//! lengths fit in one word each way, and a few doubling shifts find them (Kogge and Stone's scan).
//! That needs routes which limit the start and the landing apart, and lines that no seam cuts.

use super::geometry::{Geometry, edge_of};
use super::program::{Expr, Generator, Travel};
use super::set::Set;
use super::shape::{Array, Shape, Words};
use super::state::VACANT;

/// Up to this many points, trying each length costs no more.
const SHORT: usize = 2;

#[derive(Clone, Debug)]
pub(super) struct Fill<S: Shape> {
    /// Each way, the rays with which a slide may begin, and those with which it may end.
    firsts: [S::Edges; 2],
    lasts: [S::Edges; 2],
    /// Each way, the rays that continue another.
    sequels: [S::Edges; 2],
    doublings: u32,
}

impl<S: Shape> Fill<S> {
    pub(super) fn plan(generator: &Generator<S>, geometry: &Geometry<S>) -> Option<Self> {
        let Travel::Line { lengths, over: Expr::Layer(VACANT) } = &generator.travel else {
            return None;
        };
        if lengths.len() <= SHORT || !generator.when.is_empty() || geometry.has_seams() {
            return None;
        }
        let none = [S::Edges::zero(); 2];
        let (mut firsts, mut lasts, mut sequels, mut longest) = (none, none, none, 1);
        let mut routes = Vec::new();
        for (ray, _) in geometry.layout.iter() {
            let (first, way) = edge_of(ray);
            for passed in 0..geometry.path(ray as u16).len() {
                let last = if way == 0 { first + passed } else { first - passed };
                let rays = lengths.get(passed).copied().flatten();
                let allowed = rays.is_some_and(|rays| rays[way].has(first));
                if allowed {
                    firsts[way].insert(first);
                    lasts[way].insert(last);
                    longest = longest.max(passed + 1);
                }
                if passed > 0 {
                    sequels[way].insert(last);
                }
                routes.push((way, first, last, allowed));
            }
        }
        let doublings = longest.next_power_of_two().ilog2();
        let apart = |(way, first, last, allowed): (usize, _, _, _)| {
            allowed == (firsts[way].has(first) && lasts[way].has(last))
        };
        routes.into_iter().all(apart).then_some(Self { firsts, lasts, sequels, doublings })
    }

    /// The first rays of the slides going `way`, and the last ray of each slide.
    #[inline(always)]
    pub(super) fn slides(
        &self,
        [movers, vacant, landings]: [&Set<S>; 3],
        way: usize,
    ) -> [S::Edges; 2] {
        let onward = |rays: S::Edges, by: u32| {
            S::Edges::from_fn(|i| if way == 0 { rays.at(i) << by } else { rays.at(i) >> by })
        };
        let firsts = movers.leaving[way].and(self.firsts[way]);
        let (mut reached, mut open) = (firsts, vacant.leaving[way].and(self.sequels[way]));
        for doubling in 0..self.doublings {
            reached = reached.or(onward(reached, 1 << doubling).and(open));
            open = open.and(onward(open, 1 << doubling));
        }
        [firsts, reached.and(landings.entering(way)).and(self.lasts[way])]
    }
}

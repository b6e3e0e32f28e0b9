//! Patterns along the lines, found by walking them, which suits any board. `ir::SetExpr` defines each.

use super::Geometry;
use crate::board::Point;
use crate::machine::engine::set::Rays;
use crate::machine::engine::shape::{Shape, Words};
use crate::rules::RowLength;

/// The points at the start of `path` that are all in `set`.
#[inline]
fn run(path: &[Point], set: impl Words) -> &[Point] {
    &path[..path.iter().position(|point| !set.has(point.index())).unwrap_or(path.len())]
}

#[inline]
fn gathered<W: Words>(points: &[Point]) -> W {
    let mut set = W::zero();
    points.iter().for_each(|point| set.insert(point.index()));
    set
}

impl<S: Shape> Geometry<S> {
    /// The points that a move passes when it sets out along `ray`.
    #[inline]
    pub(crate) fn passed(&self, ray: usize, passed: usize) -> S::Points {
        gathered(&self.table.path(ray)[..passed])
    }

    /// The run of `set` after the landing of such a move.
    #[inline]
    pub(crate) fn ahead(&self, ray: usize, passed: usize, set: S::Points) -> S::Points {
        gathered(run(&self.table.path(ray)[passed + 1..], set))
    }

    /// The run of `set` before its start.
    #[inline]
    pub(crate) fn behind(&self, ray: usize, passed: usize, set: S::Points) -> S::Points {
        let landing = Words::only(self.table.path(ray)[passed].index());
        let path = self.table.opposite(ray).map_or(&[][..], |back| self.table.path(back));
        gathered(run(path, set.without(landing)))
    }

    #[inline(never)]
    pub(super) fn walk_flanked(&self, sets: [S::Points; 3], row: RowLength) -> S::Points {
        let ([hammers, victims, anvils], mut found) = (sets, S::Points::zero());
        let near = self.adjacent(hammers).and(victims);
        if near.is_zero() {
            return found;
        }
        (self.leaving(hammers) & self.entering(near)).for_each(|ray| {
            let path = self.table.path(ray);
            let closed = |&length: &usize| {
                row.allows(length) && path.get(length).is_some_and(|it| anvils.has(it.index()))
            };
            let longest = (1..=run(path, victims).len()).rfind(closed);
            found = found.or(gathered(&path[..longest.unwrap_or(0)]));
        });
        found
    }

    /// Finds by shifts the rays that begin a long enough run, which are few, and walks only those.
    #[inline(never)]
    pub(super) fn walk_rows(&self, set: S::Points, shortest: u8, longest: u8) -> S::Points {
        let (leaving, table) = (self.leaving(set), &self.table);
        let inside = leaving & leaving.reversed();
        let (mut starts, mut found) = (inside, S::Points::zero());
        for _ in 2..shortest {
            if starts.is_empty() {
                break;
            }
            starts = inside & self.preceding(starts);
        }
        starts.for_each(|ray| {
            let rest = run(table.path(ray), set);
            let before = table.opposite(ray).map(|back| table.rays[back].to);
            // On a full ring, the point before the first is also the last.
            let is_first = before.is_none_or(|it| !set.has(it.index()) || rest.last() == Some(&it));
            let is_short = longest == u8::MAX || rest.len() < longest.into();
            if is_first && is_short && rest.len() + 1 >= shortest.into() {
                found = found.or(gathered(rest)).or(self.start_of(ray).points);
            }
        });
        found
    }

    #[inline(never)]
    pub(super) fn walk_sight(
        &self,
        firsts: Rays<S>,
        through: S::Points,
        ways: Rays<S>,
    ) -> S::Points {
        let mut found = S::Points::zero();
        firsts.for_each(|mut ray| {
            for point in self.table.path(ray) {
                found.insert(point.index());
                match self.table.rays[ray].next.map(usize::from) {
                    Some(next) if through.has(point.index()) && ways.has(next) => ray = next,
                    _ => break,
                }
            }
        });
        found
    }
}

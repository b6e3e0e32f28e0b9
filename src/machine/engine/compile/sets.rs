//! Sets of points to bit operations, with the pass that hoists them out of loops.

use super::Compiler;
use crate::board::{Point, PointSet};
use crate::ir::{Part, SetExpr};
use crate::machine::engine::geometry::ByteTable;
use crate::machine::engine::passes::Pass;
use crate::machine::engine::program::{Expr, Hoisted, LayerTest, Selection};
use crate::machine::engine::set::RAY_WORDS;
use crate::machine::engine::state::Slots;

/// A loop over the moves of an action, or over the rounds of a `keep`.
pub(super) struct Loop {
    /// For a `keep`, the local that holds what is kept.
    kept: Option<usize>,
    hoisted: Hoisted,
}

/// Whether each point's membership depends only on what that point holds.
pub(super) fn is_pointwise(set: &SetExpr) -> bool {
    match set {
        SetExpr::Fixed(_) | SetExpr::Holding(_) => true,
        SetExpr::And(parts) | SetExpr::Or(parts) => parts.iter().all(is_pointwise),
        SetExpr::Not(inner) => is_pointwise(inner),
        _ => false,
    }
}

fn reads_kept(part: Part) -> bool {
    match part {
        Part::Set(SetExpr::Kept) => true,
        Part::Set(SetExpr::Keep { start, .. }) => reads_kept(Part::Set(start)),
        Part::Set(SetExpr::Can(_) | SetExpr::Before(_)) => false,
        _ => {
            let mut reads = false;
            part.children(&mut |child| reads = reads || reads_kept(child));
            reads
        }
    }
}

impl Selection {
    fn new(base: PointSet, mut flips: Vec<(u8, PointSet)>) -> Self {
        Self { base, flips: [(); 2].map(|()| flips.pop().unwrap_or_default()), more_flips: flips }
    }

    /// The test that it has some point, if it reads only one layer.
    pub(super) fn as_layer_test(&self) -> Option<LayerTest> {
        let [(layer, mask), (_, other)] = self.flips;
        other.is_empty().then_some(LayerTest { layer, mask, value: self.base, equal: false })
    }
}

impl Compiler<'_> {
    pub(in crate::machine::engine) fn set(&mut self, set: &SetExpr) -> Expr {
        if is_pointwise(set) {
            return Expr::Select(self.selection(set));
        }
        let is_invariant = match self.loops.last() {
            _ if matches!(set, SetExpr::Mark(_) | SetExpr::Moved | SetExpr::From | SetExpr::To) => {
                false
            }
            Some(Loop { kept: Some(_), .. }) => !reads_kept(Part::Set(set)),
            Some(Loop { kept: None, .. }) => !Part::Set(set).reads_route(),
            None => false,
        };
        if is_invariant
            && self.applies(Pass::Hoisting)
            && let Some(mut innermost) = self.loops.pop()
        {
            let local = self.new_local();
            innermost.hoisted.push((local, self.set(set)));
            self.loops.push(innermost);
            return Expr::Local(local);
        }
        self.compound_set(set)
    }

    fn compound_set(&mut self, set: &SetExpr) -> Expr {
        match set {
            SetExpr::Fixed(_) | SetExpr::Holding(_) => Expr::Select(self.selection(set)),
            SetExpr::Mark(mark) => {
                let flips = vec![(self.slots.mark(*mark) as u8, self.core.all)];
                Expr::Select(Selection::new(PointSet::EMPTY, flips))
            }
            SetExpr::From => Expr::From,
            SetExpr::To => Expr::To,
            SetExpr::Over => Expr::Over,
            SetExpr::Moved => Expr::Moved,
            SetExpr::And(parts) => Expr::And(self.parts(parts, SetExpr::And)),
            SetExpr::Or(parts) => Expr::Or(self.parts(parts, SetExpr::Or)),
            SetExpr::Not(inner) => match self.set(inner) {
                Expr::Select(it) => Expr::Select(Selection { base: self.core.all - it.base, ..it }),
                inner => Expr::Not(inner.into()),
            },
            SetExpr::Image(relation, inner) if self.core.is_adjacency(relation) => {
                Expr::Adjacent(self.set(inner).into())
            }
            SetExpr::Image(relation, inner) => {
                let size = Some(self.rules.board.size()).filter(|&size| size <= 64).unwrap_or(0);
                let table = self.tables.entry(relation.clone()).or_insert_with(|| {
                    ByteTable::new(size, &|point| relation.targets(Point::new(point)).0[0]).into()
                });
                Expr::Image(relation.clone(), table.clone(), self.set(inner).into())
            }
            SetExpr::Flanking { middle, victims } => {
                Expr::Flanking([self.set(middle), self.set(victims)].into())
            }
            SetExpr::Flanked { hammers, victims, anvils, row } => {
                Expr::Flanked([self.set(hammers), self.set(victims), self.set(anvils)].into(), *row)
            }
            SetExpr::Ahead(inner) => Expr::Ahead(self.set(inner).into()),
            SetExpr::Behind(inner) => Expr::Behind(self.set(inner).into()),
            SetExpr::InARow { points, shortest, longest } => {
                Expr::InARow(self.set(points).into(), *shortest, *longest)
            }
            SetExpr::Rays { origins, through, backing, edges } => {
                let mut ways = Box::new([0; RAY_WORDS]);
                for (index, ray) in self.rays.iter() {
                    ways[index / 64] |=
                        u64::from(edges.targets(ray.from).contains(ray.to)) << (index % 64);
                }
                let backing = backing.as_ref().map(|backing| self.set(backing).into());
                Expr::InSight([self.set(origins), self.set(through)].into(), backing, ways)
            }
            SetExpr::Region { seeds, through } => {
                Expr::Region([self.set(seeds), self.set(through)].into())
            }
            SetExpr::Keep { start, test } => {
                let (start, kept) = (self.set(start), self.new_local());
                let (test, hoisted) = self.in_loop(Some(kept), |it| it.set(test));
                Expr::Keep { sets: [start, test].into(), kept, hoisted }
            }
            SetExpr::Kept => {
                let kept = self.loops.last().and_then(|innermost| innermost.kept);
                Expr::Local(kept.expect("`kept` stands only in the test of a `keep`"))
            }
            SetExpr::Can(actions) => Expr::Can(self.outside_loops(|it| it.generators(actions))),
            SetExpr::Before(inner) => Expr::Before(self.outside_loops(|it| it.set(inner)).into()),
        }
    }

    /// The parts of an intersection or union, with the pointwise ones first, as one.
    fn parts(&mut self, parts: &[SetExpr], join: fn(Vec<SetExpr>) -> SetExpr) -> Vec<Expr> {
        let pointwise: Vec<_> = parts.iter().filter(|part| is_pointwise(part)).cloned().collect();
        let mut compiled = Vec::new();
        if !pointwise.is_empty() {
            compiled.push(Expr::Select(self.selection(&join(pointwise))));
        }
        for part in parts.iter().filter(|part| !is_pointwise(part)) {
            compiled.push(self.set(part));
        }
        compiled
    }

    /// The points that may be in a set, by what they hold: for a pointwise set, the set itself. The
    /// base is the mask that most contents share.
    pub(super) fn selection(&self, set: &SetExpr) -> Selection {
        let bounds = self.core.bounds(set);
        let masks = || self.core.contents.iter().map(|content| (content, bounds.may(content)));
        let others = |mask: &PointSet| masks().filter(|(_, other)| other != mask).count();
        let base = masks().map(|(_, mask)| mask).min_by_key(others).unwrap_or_default();
        let flip = |(content, mask)| (Slots::holding(content) as u8, (mask | base) - (mask & base));
        Selection::new(base, masks().filter(|&(_, mask)| mask != base).map(flip).collect())
    }

    fn new_local(&mut self) -> usize {
        self.locals += 1;
        self.locals - 1
    }

    /// Compiles the body of a loop, and returns what was hoisted out of it.
    pub(super) fn in_loop<T>(
        &mut self,
        kept: Option<usize>,
        body: impl FnOnce(&mut Self) -> T,
    ) -> (T, Hoisted) {
        self.loops.push(Loop { kept, hoisted: Vec::new() });
        (body(self), self.loops.pop().map(|it| it.hoisted).unwrap_or_default())
    }

    /// Compiles what has a route or a state of its own, and so shares nothing with the loops around.
    fn outside_loops<T>(&mut self, inner: impl FnOnce(&mut Self) -> T) -> T {
        let loops = std::mem::take(&mut self.loops);
        let compiled = inner(self);
        self.loops = loops;
        compiled
    }
}

//! The may/must lattice of sets of points.

use super::{Analysis, Footprint, Interval};
use crate::board::PointSet;
use crate::ir::{ActionKind, Content, Contents, Core, SetExpr};
use crate::rules::RowLength;

/// For each content, the points that may, and that must, belong to a set while they hold it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounds {
    pub(super) may: [PointSet; Content::COUNT],
    pub(super) must: [PointSet; Content::COUNT],
}

impl Bounds {
    pub(crate) fn may(&self, content: Content) -> PointSet {
        self.may[content.index()]
    }

    pub(crate) fn must(&self, content: Content) -> PointSet {
        self.must[content.index()]
    }

    /// The points that may belong to the set while they hold one of `contents`.
    pub(crate) fn may_any(&self, contents: Contents) -> PointSet {
        contents.iter().fold(PointSet::EMPTY, |points, content| points | self.may(content))
    }

    pub(super) fn exactly(set: PointSet) -> Self {
        Self { may: [set; Content::COUNT], must: [set; Content::COUNT] }
    }

    fn within(set: PointSet) -> Self {
        Self::exactly(set).subset()
    }

    /// The bounds of any part of the set.
    fn subset(self) -> Self {
        Self { may: self.may, must: Default::default() }
    }

    /// The same, for a set that has no point with one of `contents`.
    fn never(mut self, contents: Option<Contents>) -> Self {
        for content in contents.unwrap_or_default().iter() {
            self.may[content.index()] = PointSet::EMPTY;
        }
        self
    }

    fn join(self, other: Self, join: impl Fn(PointSet, PointSet) -> PointSet) -> Self {
        Self {
            may: std::array::from_fn(|i| join(self.may[i], other.may[i])),
            must: std::array::from_fn(|i| join(self.must[i], other.must[i])),
        }
    }

    pub(super) fn and(self, other: Self) -> Self {
        self.join(other, |a, b| a & b)
    }

    pub(super) fn or(self, other: Self) -> Self {
        self.join(other, |a, b| a | b)
    }

    pub(super) fn outside(self, all: PointSet) -> Self {
        Self { may: self.must.map(|set| all - set), must: self.may.map(|set| all - set) }
    }
}

impl Core {
    /// Bounds that hold in any position at all, also one that no play reaches.
    pub(crate) fn bounds(&self, set: &SetExpr) -> Bounds {
        bounds(self, set, None)
    }
}

/// With no analysis to ask, or one without fuel, a form that looks beyond the point itself gets the
/// bounds that its shape alone gives.
fn bounds(core: &Core, set: &SetExpr, known: Option<(&Analysis, &Footprint)>) -> Bounds {
    let all = core.all;
    let known = known.filter(|(analysis, _)| analysis.spend(4));
    let of = |set| bounds(core, set, known);
    let within = |points: &dyn Fn(&Analysis, &Footprint) -> PointSet| {
        Bounds::within(known.map_or(all, |(analysis, footprint)| points(analysis, footprint)))
    };
    match set {
        SetExpr::Fixed(points) => Bounds::exactly(*points),
        SetExpr::Holding(contents) => {
            let mut sets = [PointSet::EMPTY; Content::COUNT];
            contents.iter().for_each(|content| sets[content.index()] = all);
            Bounds { may: sets, must: sets }
        }
        SetExpr::And(parts) => parts.iter().map(of).fold(Bounds::exactly(all), Bounds::and),
        SetExpr::Or(parts) => {
            parts.iter().map(of).fold(Bounds::exactly(PointSet::EMPTY), Bounds::or)
        }
        SetExpr::Not(inner) => of(inner).outside(all),
        SetExpr::Mark(mark) => within(&|it, _| it.facts.marks[mark.index()]),
        SetExpr::From => within(&|_, it| it.from).never(known.map(|(_, it)| it.never_from)),
        SetExpr::To => within(&|_, it| it.to).never(known.map(|(_, it)| it.never_to)),
        SetExpr::Over => match known {
            Some((_, footprint)) => Bounds { may: footprint.over, must: Default::default() },
            None => Bounds::within(all),
        },
        SetExpr::Moved | SetExpr::Kept => Bounds::within(all),
        SetExpr::Image(relation, inner) => within(&|it, _| {
            let inner = it.ever(&of(inner));
            it.spend(inner.len() as u64);
            relation.image(inner)
        }),
        SetExpr::Flanking { middle, victims } => {
            let victims = of(victims);
            victims.and(within(&|it, _| {
                let ends = it.ever(&victims);
                it.in_triples([ends, it.ever(&of(middle)), ends], 0)
            }))
        }
        SetExpr::Flanked { hammers, victims, anvils, row } => {
            let victims = of(victims);
            victims.and(within(&|it, _| {
                let sets = [it.ever(&of(hammers)), it.ever(&victims), it.ever(&of(anvils))];
                match row {
                    RowLength::Between(1, 1) => it.in_triples(sets, 1),
                    _ if sets.contains(&PointSet::EMPTY) => PointSet::EMPTY,
                    _ => all,
                }
            }))
        }
        SetExpr::Ahead(points)
        | SetExpr::Behind(points)
        | SetExpr::Keep { start: points, test: _ } => of(points).subset(),
        SetExpr::InARow { points, shortest, longest: _ } => {
            let points = of(points);
            points.and(within(&|it, _| it.in_runs(&points, (*shortest).into())))
        }
        SetExpr::Rays { origins, through, backing: _, edges } => within(&|it, _| {
            it.spread(it.ever(&of(origins)), it.ever(&of(through)), &|set| edges.image(set))
        }),
        SetExpr::Region { seeds, through } => {
            let (seeds, through) = (of(seeds), of(through));
            let step = |set| core.adjacency.image(set);
            let near = within(&|it, _| it.spread(it.ever(&seeds), it.ever(&through), &step));
            seeds.or(through.and(near))
        }
        SetExpr::Can(actions) => within(&|it, _| {
            actions.iter().fold(PointSet::EMPTY, |set, action| match it.footprint(action) {
                _ if it.is_spent() => all,
                Some(footprint) if action.kind == ActionKind::Place => set | footprint.to,
                Some(footprint) => set | footprint.from,
                None => set,
            })
        }),
        SetExpr::Before(inner) => within(&|it, footprint| {
            // What a point of the route holds now says nothing of what it held before.
            let (from, to, over) =
                (footprint.from, footprint.to, [footprint.passed(); Content::COUNT]);
            let earlier = Footprint { from, to, over, ..Footprint::default() };
            let inner = it.ever(&it.bounds(inner, &earlier));
            if (inner & footprint.from).is_empty() { inner } else { inner | footprint.to }
        }),
    }
}

impl Analysis<'_> {
    /// The bounds of a set that stands in a move with this footprint.
    pub(crate) fn bounds(&self, set: &SetExpr, footprint: &Footprint) -> Bounds {
        bounds(self.core, set, Some((self, footprint)))
    }

    /// The points that may ever belong to a set.
    pub(crate) fn ever(&self, bounds: &Bounds) -> PointSet {
        let held = bounds.may.iter().zip(&self.facts.holds);
        held.fold(PointSet::EMPTY, |set, (&may, &holds)| set | (may & holds))
    }

    /// The points that always belong to a set.
    pub(crate) fn always(&self, bounds: &Bounds) -> PointSet {
        self.core.all - self.ever(&bounds.outside(self.core.all))
    }

    /// The points that stand at `place` in some row of three that has a point of each set in turn.
    fn in_triples(&self, sets: [PointSet; 3], place: usize) -> PointSet {
        self.spend(self.core.paths.len() as u64);
        let fits = |row: &[_; 3]| (0..3).all(|i| sets[i].contains(row[i]));
        self.core.triples().filter(fits).map(|row| row[place]).collect()
    }

    /// The points that may be among `length` of a set in a row.
    fn in_runs(&self, set: &Bounds, length: usize) -> PointSet {
        let points = self.ever(set);
        if self.size(set).high < length as i64 {
            return PointSet::EMPTY;
        }
        self.spend((self.core.paths.len() * length) as u64 / 4);
        let runs = self.core.paths.iter().filter_map(|path| path.points.get(..length));
        runs.filter(|run| run.iter().all(|&it| points.contains(it))).flatten().copied().collect()
    }

    /// The points that lie one or more steps from `start`, with only points of `through` between.
    fn spread(
        &self,
        start: PointSet,
        through: PointSet,
        step: &dyn Fn(PointSet) -> PointSet,
    ) -> PointSet {
        let (mut reached, mut front) = (PointSet::EMPTY, start);
        while !front.is_empty() {
            self.spend(front.len() as u64);
            let new = step(front) - reached;
            (reached, front) = (reached | new, new & through);
        }
        reached
    }

    /// What counting a set may give.
    pub(super) fn size(&self, bounds: &Bounds) -> Interval {
        let piles = self.core.features.piles;
        let share = |content: Content| {
            let held = self.ground(content);
            let whole = match content {
                Content::Empty => self.vacancies(),
                Content::Piece(piece) => self.stock(piece).on_board,
            };
            match (held & bounds.may(content)).len() as i64 {
                0 => Interval::exactly(0),
                _ if (held - bounds.must(content)).is_empty() => whole,
                _ if piles && content != Content::Empty => Interval::between(0, whole.high),
                points => Interval::between(0, whole.high.min(points)),
            }
        };
        let size = self.core.contents.iter().map(share).fold(Interval::exactly(0), Interval::plus);
        let sure = self.always(bounds).len() as i64;
        let most = if piles { size.high } else { self.ever(bounds).len() as i64 };
        let skipped = ((sure - size.low).max(0) as u64).next_multiple_of(size.stride.max(1) as u64);
        Interval::stepping(size.low + skipped as i64, size.high.min(most), size.stride)
    }
}

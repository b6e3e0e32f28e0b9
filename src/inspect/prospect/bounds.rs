//! Bounds on sets of points, and verdicts on conditions, that hold in every position.

use super::range::{Range, UNBOUNDED};
use super::{CONTENTS, EMPTY, Prospect, Reach, content};
use crate::board::PointSet;
use crate::rules::{Comparison, Condition, MoveKind, Number, Points};

/// For each content, the points that may, and that must, belong to a set while they hold it.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub(super) may: [PointSet; CONTENTS],
    pub(super) must: [PointSet; CONTENTS],
}

impl Bounds {
    fn exactly(set: PointSet) -> Self {
        Self { may: [set; CONTENTS], must: [set; CONTENTS] }
    }

    fn within(set: PointSet) -> Self {
        Self { may: [set; CONTENTS], must: [PointSet::EMPTY; CONTENTS] }
    }

    fn join(self, other: Self, join: impl Fn(PointSet, PointSet) -> PointSet) -> Self {
        Self {
            may: std::array::from_fn(|i| join(self.may[i], other.may[i])),
            must: std::array::from_fn(|i| join(self.must[i], other.must[i])),
        }
    }

    fn and(self, other: Self) -> Self {
        self.join(other, |a, b| a & b)
    }

    fn outside(self, all: PointSet) -> Self {
        Self { may: self.must.map(|set| all - set), must: self.may.map(|set| all - set) }
    }
}

impl Prospect<'_> {
    /// The points that may ever belong to a set.
    pub(super) fn ever(&self, bounds: &Bounds) -> PointSet {
        (0..CONTENTS).fold(PointSet::EMPTY, |set, i| set | (bounds.may[i] & self.facts.holds[i]))
    }

    /// The points that always belong to a set.
    fn always(&self, bounds: &Bounds) -> PointSet {
        self.all - self.ever(&bounds.outside(self.all))
    }

    /// The bounds of a move's limit, which allows every point when it is absent.
    pub(super) fn limit(&self, limit: Option<&Points>) -> Bounds {
        limit.map_or(Bounds::exactly(self.all), |points| self.bounds(points, &Reach::default()))
    }

    pub(super) fn bounds(&self, points: &Points, reach: &Reach) -> Bounds {
        let (rules, all) = (self.rules, self.all);
        if !self.spend(4) {
            return Bounds::within(all);
        }
        let holding = |wanted: &dyn Fn(usize) -> bool| {
            let sets = std::array::from_fn(|i| if wanted(i) { all } else { PointSet::EMPTY });
            Bounds { may: sets, must: sets }
        };
        let of = |points| self.bounds(points, reach);
        let ever = |points| self.ever(&of(points));
        let among = |victims: Bounds, set| victims.and(Bounds::within(set));
        match points {
            Points::Fixed(set) => Bounds::exactly(*set),
            Points::Empty => holding(&|i| i == EMPTY),
            Points::Piece(piece) => holding(&|i| i == content(*piece)),
            Points::Player(side) => holding(&|i| {
                rules.piece_ids().any(|id| content(id) == i && rules[id].owner == Some(*side))
            }),
            Points::Mark(mark) => Bounds::within(self.facts.marks[mark.index()]),
            Points::From => Bounds::within(reach.from),
            Points::To => Bounds::within(reach.to),
            Points::Over => Bounds { may: reach.over, must: [PointSet::EMPTY; CONTENTS] },
            Points::Moved | Points::Beyond(..) => Bounds::within(all),
            Points::And(parts) => parts.iter().map(of).fold(Bounds::exactly(all), Bounds::and),
            Points::Or(parts) => {
                let none = Bounds::exactly(PointSet::EMPTY);
                parts.iter().map(of).fold(none, |a, b| a.join(b, |a, b| a | b))
            }
            Points::Not(inner) => of(inner).outside(all),
            Points::Adjacent(inner) => {
                let inner = ever(inner);
                self.spend(inner.len() as u64);
                Bounds::within(inner.iter().flat_map(|at| rules.board.neighbours(at)).collect())
            }
            Points::Flanking { middle, victims } => {
                let victims = of(victims);
                let ends = self.ever(&victims);
                among(victims, self.rows_of_three([ends, ever(middle), ends], 0))
            }
            Points::Flanked { hammers, victims, anvils } => {
                let victims = of(victims);
                let row = [ever(hammers), self.ever(&victims), ever(anvils)];
                among(victims, self.rows_of_three(row, 1))
            }
            Points::Can(moves) => Bounds::within(moves.iter().fold(
                PointSet::EMPTY,
                |set, rule| match self.reach(rule) {
                    _ if self.is_spent() => all,
                    Some(reach) if rule.kind == MoveKind::Place => set | reach.to,
                    Some(reach) => set | reach.from,
                    None => set,
                },
            )),
            Points::Before(inner) => {
                // What a passed point holds now says nothing of what it held before.
                let over = [self.ever(&of(&Points::Over)); CONTENTS];
                let inner = self.ever(&self.bounds(inner, &Reach { over, ..*reach }));
                Bounds::within(if (inner & reach.from).is_empty() {
                    inner
                } else {
                    inner | reach.to
                })
            }
        }
    }

    /// The points that stand at `place` in some row of three that has a point of each set in turn.
    fn rows_of_three(&self, sets: [PointSet; 3], place: usize) -> PointSet {
        self.spend(self.courses.len() as u64);
        let rows = self.courses.iter().filter_map(|course| course.points.first_chunk::<3>());
        let fits = |row: &&[_; 3]| (0..3).all(|i| sets[i].contains(row[i]));
        rows.filter(fits).map(|row| row[place]).collect()
    }

    /// What `count` may give for a set.
    fn size(&self, bounds: &Bounds) -> Range {
        let share = |index: usize, whole: Range| {
            let (held, piled) = (self.facts.holds[index], self.piles && index != EMPTY);
            match (held & bounds.may[index]).len() as i64 {
                0 => Range::exactly(0),
                _ if (held - bounds.must[index]).is_empty() => whole,
                _ if piled => Range::between(0, whole.high),
                points => Range::between(0, whole.high.min(points)),
            }
        };
        let pieces = self.rules.piece_ids().map(|id| share(content(id), self.stock(id).on_board));
        let size = pieces.fold(share(EMPTY, self.vacancies()), Range::plus);
        let sure = self.always(bounds).len() as i64;
        let most = if self.piles { size.high } else { self.ever(bounds).len() as i64 };
        let skipped = ((sure - size.low).max(0) as u64).next_multiple_of(size.stride.max(1) as u64);
        Range::stepping(size.low + skipped as i64, size.high.min(most), size.stride)
    }

    pub(super) fn range(&self, number: &Number, reach: &Reach) -> Range {
        self.spend(1);
        match number {
            Number::Fixed(value) => Range::exactly((*value).into()),
            Number::Counter(counter) => self.counter(*counter),
            Number::Count(points) => self.size(&self.bounds(points, reach)),
            Number::Reserve(piece) => self.stock(*piece).reserve,
            Number::Left(piece) => self.stock(*piece).left,
            Number::Captured(piece) => self.stock(*piece).captured,
            Number::Turns(_) => Range::between(0, UNBOUNDED),
            Number::Sum(terms) => terms
                .iter()
                .map(|term| self.range(term, reach))
                .fold(Range::exactly(0), Range::plus),
            Number::Difference(a, b) => self.range(a, reach).minus(self.range(b, reach)),
        }
    }

    /// Whether a condition holds always or never; `None` if it may do either.
    pub(in crate::inspect) fn truth(&self, condition: &Condition) -> Option<bool> {
        self.truth_along(condition, &Reach::default())
    }

    pub(super) fn truth_along(&self, condition: &Condition, reach: &Reach) -> Option<bool> {
        if !self.spend(1) {
            return None;
        }
        let of = |points| self.bounds(points, reach);
        let any = |set: Bounds| self.size(&set).compare(Comparison::Greater, Range::exactly(0));
        let join = |parts: &[Condition], decisive: bool| {
            let mut result = Some(!decisive);
            for part in parts {
                match self.truth_along(part, reach) {
                    Some(value) if value == decisive => return Some(decisive),
                    Some(_) => {}
                    None => result = None,
                }
            }
            result
        };
        match condition {
            Condition::Fixed(value) => Some(*value),
            Condition::Compare(comparison, left, right) => {
                self.range(left, reach).compare(*comparison, self.range(right, reach))
            }
            Condition::And(parts) => join(parts, false),
            Condition::Or(parts) => join(parts, true),
            Condition::Not(inner) => self.truth_along(inner, reach).map(|value| !value),
            Condition::Any(points) => any(of(points)),
            Condition::At(a, b) => any(of(a).and(of(b))),
            Condition::Within(inner, outer) => {
                let (inner, outer) = (of(inner), of(outer));
                let points = self.always(&inner).len() as i64;
                let least = if self.piles { points } else { self.size(&inner).low };
                if least > self.size(&outer).high {
                    return Some(false);
                }
                any(inner.and(outer.outside(self.all))).map(|strays| !strays)
            }
            Condition::InLine(points) => any(of(points)).filter(|any| !any),
            Condition::InPhase(phase) => (!self.enters(*phase)).then_some(false),
            Condition::ToMove(_)
            | Condition::Blocked(_)
            | Condition::Repeated(_)
            | Condition::Shuttled(..) => None,
        }
    }
}

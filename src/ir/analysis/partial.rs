//! One position, of which some points are hidden.

use super::{Doubt, Estimate, Interval, Known, Valuation, all, any, both, not};
use crate::board::{Point, PointSet};
use crate::ir::{Content, Contents, Core, Route, SetExpr, Status, Term};
use crate::rules::{CounterId, PhaseId, PieceId, RowLength, Side};

/// A position whose numbers are all known, and whose board is known in part or not at all. It has
/// no past: nothing has been repeated or shuttled. It is a `Valuation`.
pub(crate) trait PartialPosition {
    fn core(&self) -> &Core;
    /// The phase and the player to move.
    fn turn(&self) -> (PhaseId, Side);
    fn on_board(&self, piece: PieceId) -> i32;
    fn reserve(&self, piece: PieceId) -> i32;
    fn captured(&self, piece: PieceId) -> i32;
    fn counter(&self, counter: CounterId) -> i32;
    fn turns(&self, side: Side) -> i32;

    /// Whether `point` holds one of `contents`.
    fn has(&self, _point: Point, _contents: Contents) -> Known<bool> {
        Err(Doubt::Hopeless)
    }

    /// The route of the move that is being tried or made.
    fn route(&self) -> Known<&Route> {
        Err(Doubt::Hopeless)
    }

    /// Where the previous move of this turn landed.
    fn moved(&self) -> Known<Option<Point>> {
        Err(Doubt::Hopeless)
    }

    /// Whether `point` belongs to `set`.
    fn member(&self, set: &SetExpr, point: Point) -> Known<bool> {
        let core = self.core();
        let in_rows = |place: usize, sets: [&SetExpr; 3]| {
            let rows = core.triples().filter(|row| row[place] == point);
            any(rows.map(|row| all((0..3).map(|i| self.member(sets[i], row[i])))))
        };
        match set {
            SetExpr::Fixed(points) => Ok(points.contains(point)),
            SetExpr::Holding(contents) => self.has(point, *contents),
            SetExpr::From => Ok(self.route()?.from == Some(point)),
            SetExpr::To => Ok(self.route()?.to == Some(point)),
            SetExpr::Over => Ok(self.route()?.over.contains(point)),
            SetExpr::Moved => Ok(self.moved()? == Some(point)),
            SetExpr::And(parts) => all(parts.iter().map(|part| self.member(part, point))),
            SetExpr::Or(parts) => any(parts.iter().map(|part| self.member(part, point))),
            SetExpr::Not(inner) => not(self.member(inner, point)),
            // Each of these branches over the board, so nesting them multiplies the work.
            SetExpr::Image(..) | SetExpr::Flanking { .. } | SetExpr::Flanked { .. }
                if self.has(point, Contents::EMPTY) == Err(Doubt::Hopeless) =>
            {
                Err(Doubt::Hopeless)
            }
            SetExpr::Image(relation, inner) => {
                any(relation.sources(point).map(|source| self.member(inner, source)))
            }
            SetExpr::Flanking { middle, victims } => in_rows(0, [victims, middle, victims]),
            SetExpr::Flanked { hammers, victims, anvils, row: RowLength::Between(1, 1) } => {
                in_rows(1, [hammers, victims, anvils])
            }
            SetExpr::Flanked { .. }
            | SetExpr::Mark(_)
            | SetExpr::Ahead(_)
            | SetExpr::Behind(_)
            | SetExpr::InARow { .. }
            | SetExpr::Rays { .. }
            | SetExpr::Region { .. }
            | SetExpr::Keep { .. }
            | SetExpr::Kept
            | SetExpr::Can(_)
            | SetExpr::Before(_) => Err(Doubt::Hopeless),
        }
    }
}

/// The count of a set that the numbers of pieces alone give.
fn tally(position: &impl PartialPosition, set: &SetExpr) -> Option<i32> {
    let (core, &SetExpr::Holding(contents)) = (position.core(), set) else { return None };
    let pieces = |kinds: Contents| kinds.pieces().map(|it| position.on_board(it)).sum::<i32>();
    if !contents.contains(Content::Empty) {
        return Some(pieces(contents));
    }
    let others = pieces(core.contents.without(contents));
    (!core.features.piles).then_some((core.board.size() as i32 - others).max(0))
}

fn count(position: &impl PartialPosition, set: &SetExpr) -> Estimate {
    let core = position.core();
    if let Some(count) = tally(position, set) {
        return Interval::exactly(count.into()).into();
    } else if core.features.piles {
        return Interval::NATURAL.into();
    }
    let (mut low, mut high, mut first_doubt) = (0, 0, None);
    for member in core.board.points().map(|point| position.member(set, point)) {
        low += i64::from(member == Ok(true));
        high += i64::from(member != Ok(false));
        first_doubt = first_doubt.or(member.err());
    }
    Estimate { values: Interval::between(low, high), doubt: first_doubt.unwrap_or(Doubt::Hopeless) }
}

impl<P: PartialPosition> Valuation for P {
    fn term(&self, term: &Term) -> Estimate {
        let value = match *term {
            Term::Count(ref set) => return count(self, set),
            Term::Product(_) => return self.estimate(&term.clone().into()),
            Term::OnBoard(piece) => self.on_board(piece),
            Term::Reserve(piece) => self.reserve(piece),
            Term::Captured(piece) => self.captured(piece),
            Term::Counter(counter) => self.counter(counter),
            Term::Turns(side) => self.turns(side),
        };
        Interval::exactly(value.into()).into()
    }

    fn is_occupied(&self, set: &SetExpr) -> Known<bool> {
        match tally(self, set) {
            Some(count) => Ok(count > 0),
            None => any(self.core().board.points().map(|point| self.member(set, point))),
        }
    }

    fn is_covered(&self, set: &SetExpr, family: &[PointSet]) -> Known<bool> {
        let outside = |cover: &PointSet| (self.core().all - *cover).iter();
        let covers = |cover| not(any(outside(cover).map(|point| self.member(set, point))));
        both(self.is_occupied(set), || any(family.iter().map(covers)))
    }

    fn answer(&self, status: Status) -> Known<bool> {
        match status {
            Status::ToMove(side) => Ok(self.turn().1 == side),
            Status::InPhase(phase) => Ok(self.turn().0 == phase),
            Status::Blocked(_) => Err(Doubt::Hopeless),
            Status::Repeated(_) | Status::Shuttled(..) => Ok(false),
        }
    }
}

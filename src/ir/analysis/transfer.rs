//! The transfer functions: what a move adds to the facts.

use super::interval::gcd;
use super::{Analysis, Bounds, Footprint};
use crate::board::PointSet;
use crate::ir::{Action, ActionKind, Content, Part, SetExpr, Term, Update};
use crate::rules::{PieceId, RowLength};

/// The move, or the end of a turn, whose updates are being applied.
struct Cause<'a> {
    action: Option<&'a Action>,
    footprint: Footprint,
    /// Whether its turn may go on, and so capture again.
    has_sequel: bool,
    captures: bool,
}

impl Analysis<'_> {
    /// Adds all that an action may do. Says whether it may capture, or `None` if it cannot be made.
    pub(crate) fn apply(&mut self, action: &Action, has_sequel: bool) -> Option<bool> {
        let footprint = self.footprint(action)?;
        let mut cause = Cause { action: Some(action), footprint, has_sequel, captures: false };
        let plain = action.updates.is_empty();
        if !action.onto.is_nowhere() {
            let mut landed_on = self.bounds(&action.onto, &footprint);
            landed_on.may = landed_on.may.map(|may| may & footprint.to);
            // A piece joins a pile of its own kind.
            landed_on.may[action.mover().index()] = PointSet::EMPTY;
            self.capture(&mut cause, &landed_on, 1, plain);
        }
        self.widen(Content::Empty, footprint.from);
        if let Some(piece) = action.piece {
            self.widen(Content::Piece(piece), footprint.to);
            self.facts.fates[piece.index()].placed |= action.kind == ActionKind::Place;
            if action.kind == ActionKind::Remove {
                self.lose(&mut cause, piece, 1, plain);
            }
        }
        cause.footprint = self.during(action, footprint);
        self.run(&mut cause, &action.updates);
        Some(cause.captures)
    }

    /// Adds all that the updates at the end of a turn may do.
    pub(crate) fn apply_at_turn_end(&mut self, updates: &[Update]) {
        let footprint = Footprint::default();
        self.run(
            &mut Cause { action: None, footprint, has_sequel: true, captures: false },
            updates,
        );
    }

    fn widen(&mut self, content: Content, points: PointSet) {
        self.facts.holds[content.index()] = self.ground(content) | points;
    }

    fn run(&mut self, cause: &mut Cause, updates: &[Update]) {
        let footprint = &{ cause.footprint };
        for update in updates {
            match update {
                Update::Capture(set) => {
                    let (batch, single) = self.batch(cause.action, set);
                    self.capture(cause, &self.bounds(set, footprint), batch, single);
                }
                Update::Put(piece, set) => {
                    let points = self.bounds(set, footprint).may(Content::Empty);
                    self.widen(Content::Piece(*piece), points & self.ground(Content::Empty));
                }
                Update::Convert(piece, set) => {
                    self.widen(Content::Piece(*piece), self.ever(&self.bounds(set, footprint)));
                }
                Update::SetCounter(id, sum) => {
                    let (value, counter) = (self.values_in(sum, footprint), &self.rules[*id]);
                    let (floor, ceiling) = (i64::from(counter.low), i64::from(counter.high));
                    // Widening: a count runs to its bound at once, rather than by one each round.
                    let counts =
                        Part::Linear(sum).contains(|it| matches!(it, Part::Term(Term::Counter(_))));
                    let (low, high) = &mut self.facts.counters[id.index()];
                    if value.low < *low {
                        *low = if counts { floor } else { value.low.max(floor) };
                    }
                    if value.high > *high {
                        *high = if counts { ceiling } else { value.high.min(ceiling) };
                    }
                }
                Update::SetMark(mark, set) => {
                    let marked = self.ever(&self.bounds(set, footprint));
                    self.facts.marks[mark.index()] = self.facts.marks[mark.index()] | marked;
                }
                // A piece whose reserve is set is never taken to have any bound.
                Update::SetReserve(..) => {}
                Update::If(formula, yes, no) => {
                    for (branch, unless) in [(yes, false), (no, true)] {
                        if self.truth_in(formula, footprint) != Some(unless) {
                            self.run(cause, branch);
                        }
                    }
                }
            }
        }
    }

    /// The number of which capturing `set` takes a multiple, and whether its move takes one at most.
    fn batch(&self, action: Option<&Action>, set: &SetExpr) -> (i64, bool) {
        let is_solid = |set| self.bounds(set, &Footprint::default()).may(Content::Empty).is_empty();
        match (set, action) {
            (SetExpr::Over, Some(action @ Action { row: RowLength::Between(low, high), .. }))
                if action.kind == ActionKind::Jump
                    && only_captures(action)
                    && low == high
                    && is_solid(&action.over) =>
            {
                (i64::from(*low), *low == 1 && action.onto.is_nowhere())
            }
            // Each line through one point has a pair of its own.
            (SetExpr::Flanking { middle, victims }, _)
                if **middle == SetExpr::To
                    && !Part::Set(victims).reads_route()
                    && is_solid(victims) =>
            {
                (2, false)
            }
            _ => (1, false),
        }
    }

    /// Notes that a multiple of `batch` pieces is taken from a set, or at most a `single` one.
    fn capture(&mut self, cause: &mut Cause, set: &Bounds, batch: i64, single: bool) {
        let taken = |piece| set.may(Content::Piece(piece)) & self.ground(Content::Piece(piece));
        let victims = self.core.contents.pieces().map(|piece| (piece, taken(piece)));
        let victims: Vec<_> = victims.filter(|(_, points)| !points.is_empty()).collect();
        for &(piece, points) in &victims {
            self.widen(Content::Empty, points);
            self.lose(cause, piece, if victims.len() == 1 { batch } else { 1 }, single);
        }
    }

    fn lose(&mut self, cause: &mut Cause, piece: PieceId, batch: i64, single: bool) {
        let fate = &mut self.facts.fates[piece.index()];
        fate.batch = gcd(fate.batch, batch);
        fate.in_bulk |= !single || cause.has_sequel;
        cause.captures = true;
    }
}

fn only_captures(action: &Action) -> bool {
    matches!(action.updates[..], [Update::Capture(_)])
}

impl Analysis<'_> {
    /// A footprint as the action's updates see it: after the move, and after one another.
    pub(crate) fn during(&self, action: &Action, mut footprint: Footprint) -> Footprint {
        let (contents, mover) = (self.core.contents, action.mover());
        let is_plain = |update: &Update| !matches!(update, Update::If(..));
        (footprint.never_from, footprint.never_to) = Default::default();
        if matches!(&action.updates[..], [only] if is_plain(only)) {
            let remains = |it| it == Content::Empty || it == mover && self.core.features.piles;
            footprint.never_from = contents.iter().filter(|&it| !remains(it)).collect();
            footprint.never_to = contents.iter().filter(|&it| it != mover).collect();
        }
        if !only_captures(action) {
            let refills = Part::Action(action).contains(|part| match part {
                Part::Update(Update::Put(..)) => true,
                Part::Update(Update::Convert(_, set)) => *set != SetExpr::To,
                _ => false,
            });
            let passed = footprint.passed();
            footprint.over[..if refills { Content::COUNT } else { 1 }].fill(passed);
        }
        footprint
    }
}

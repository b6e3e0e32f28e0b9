//! The abstract state: facts that cover a set of positions.
//!
//! Order is forgotten, so a point that was once empty and once held a goat may do either at any time.

use std::cell::Cell;

use super::{Doubt, Estimate, Footprint, Interval, Known, Valuation};
use crate::board::PointSet;
use crate::ir::{Content, Contents, Core, Formula, Linear, SetExpr, Status, Term};
use crate::rules::{MAX_COUNTERS, MAX_MARKS, MAX_PIECES, PhaseId, PieceId, Rules};

/// What may become of the pieces of one kind.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Fate {
    pub(crate) placed: bool,
    /// They are captured in multiples of this; 0 if never.
    pub(crate) batch: i64,
    /// Whether one turn may capture several.
    pub(crate) in_bulk: bool,
}

/// They begin as those of the start, and only grow.
#[derive(Clone, PartialEq)]
pub(crate) struct Facts {
    /// By content, the points that may hold it.
    pub(super) holds: [PointSet; Content::COUNT],
    pub(super) fates: [Fate; MAX_PIECES],
    pub(super) counters: [(i64, i64); MAX_COUNTERS],
    pub(super) marks: [PointSet; MAX_MARKS],
    /// A bit for each phase that may be entered.
    phases: u64,
}

impl Facts {
    fn of_start(rules: &Rules) -> Self {
        let mut facts = Self {
            holds: Default::default(),
            fates: Default::default(),
            counters: Default::default(),
            marks: Default::default(),
            phases: 0,
        };
        let mut empty = rules.board.all();
        for piece in rules.piece_ids() {
            let start = rules[piece].start.iter().map(|&(point, _)| point).collect();
            facts.holds[Content::Piece(piece).index()] = start;
            empty = empty - start;
        }
        facts.holds[Content::Empty.index()] = empty;
        for (values, counter) in facts.counters.iter_mut().zip(&rules.counters) {
            *values = (counter.start.into(), counter.start.into());
        }
        for (points, mark) in facts.marks.iter_mut().zip(&rules.marks) {
            *points = mark.start;
        }
        facts
    }
}

/// Abstract interpretation of the rules over `Facts`.
pub(crate) struct Analysis<'a> {
    pub(super) core: &'a Core,
    pub(super) rules: &'a Rules,
    pub(super) facts: Facts,
    /// Narrows every answer to the positions in which just so many of one piece are captured.
    pub(crate) assumed_captures: Option<(PieceId, i64)>,
    /// The steps that it may still take. Without any, every answer is the vaguest.
    fuel: Cell<u64>,
}

impl<'a> Analysis<'a> {
    /// Covers the start of the game, and then whatever is `apply`d to it.
    pub(crate) fn at_start(core: &'a Core, rules: &'a Rules, fuel: u64) -> Self {
        let facts = Facts::of_start(rules);
        Self { core, rules, facts, assumed_captures: None, fuel: Cell::new(fuel) }
    }

    pub(crate) fn facts(&self) -> &Facts {
        &self.facts
    }

    /// Takes `steps` from the fuel, and says whether there was enough.
    pub(crate) fn spend(&self, steps: u64) -> bool {
        self.fuel.set(self.fuel.get().saturating_sub(steps));
        !self.is_spent()
    }

    pub(crate) fn is_spent(&self) -> bool {
        self.fuel.get() == 0
    }

    pub(crate) fn enter(&mut self, phase: PhaseId) {
        self.facts.phases |= 1 << phase.0;
    }

    pub(crate) fn enters(&self, phase: PhaseId) -> bool {
        self.facts.phases >> phase.0 & 1 == 1
    }

    pub(crate) fn fate(&self, piece: PieceId) -> Fate {
        self.facts.fates[piece.index()]
    }

    /// The points that may hold `content`.
    pub(crate) fn ground(&self, content: Content) -> PointSet {
        self.facts.holds[content.index()]
    }

    /// Whether a formula that stands in no move holds always or never; `None` if it may do either.
    pub(crate) fn truth(&self, formula: &Formula) -> Option<bool> {
        self.truth_in(formula, &Footprint::default())
    }

    /// The same for a formula in a move with this footprint.
    pub(crate) fn truth_in(&self, formula: &Formula, footprint: &Footprint) -> Option<bool> {
        self.spend(1).then(|| InMove(self, footprint).holds(formula).ok())?
    }

    pub(crate) fn values_in(&self, sum: &Linear, footprint: &Footprint) -> Interval {
        InMove(self, footprint).estimate(sum).values
    }
}

/// The analysis, inside a move.
struct InMove<'a>(&'a Analysis<'a>, &'a Footprint);

/// Past so many parts, an intersection is not tried for one that overflows the rest.
const MOST_PIGEONHOLES: usize = 4;

impl InMove<'_> {
    /// Whether one part of an intersection has more points than can lie outside the other parts.
    fn must_meet(&self, parts: &[SetExpr]) -> bool {
        let Self(analysis, footprint) = *self;
        let (all, piles) = (analysis.core.all, analysis.core.features.piles);
        let parts: Vec<_> = parts.iter().map(|part| analysis.bounds(part, footprint)).collect();
        parts.iter().enumerate().any(|(index, part)| {
            let others = parts.iter().enumerate().filter(|other| other.0 != index);
            let others = others.fold(super::Bounds::exactly(all), |set, other| set.and(*other.1));
            let least =
                if piles { analysis.always(part).len() as i64 } else { analysis.size(part).low };
            least > analysis.size(&others.outside(all)).high
        })
    }
}

impl Valuation for InMove<'_> {
    fn term(&self, term: &Term) -> Estimate {
        let Self(analysis, footprint) = *self;
        let size = |set: &SetExpr| analysis.size(&analysis.bounds(set, footprint));
        analysis.spend(1);
        Estimate::from(match *term {
            Term::Product(_) => return self.estimate(&term.clone().into()),
            Term::OnBoard(piece) => size(&SetExpr::Holding(Contents::piece(piece))),
            Term::Count(ref set) => size(set),
            Term::Reserve(piece) => analysis.stock(piece).reserve,
            Term::Captured(piece) => analysis.stock(piece).captured,
            Term::Counter(counter) => analysis.counter(counter),
            Term::Turns(_) => Interval::NATURAL,
        })
    }

    fn left(&self, piece: PieceId) -> Option<Interval> {
        Some(self.0.stock(piece).left)
    }

    fn is_occupied(&self, set: &SetExpr) -> Known<bool> {
        let size = self.0.size(&self.0.bounds(set, self.1));
        match (Estimate::from(size).decide(size.high > 0, size.low == 0), set) {
            (Err(_), SetExpr::And(parts))
                if parts.len() <= MOST_PIGEONHOLES
                    && !self.0.is_spent()
                    && self.must_meet(parts) =>
            {
                Ok(true)
            }
            (answer, _) => answer,
        }
    }

    fn is_covered(&self, set: &SetExpr, _: &[PointSet]) -> Known<bool> {
        super::both(self.is_occupied(set), || Err(Doubt::Hopeless))
    }

    fn answer(&self, status: Status) -> Known<bool> {
        match status {
            Status::InPhase(phase) if !self.0.enters(phase) => Ok(false),
            Status::InPhase(_)
            | Status::ToMove(_)
            | Status::Blocked(_)
            | Status::Repeated(_)
            | Status::Shuttled(..) => Err(Doubt::Hopeless),
        }
    }
}

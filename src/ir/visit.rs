//! The visitor. It has no catch-all arm, so a new form cannot hide its parts from anyone.

use super::{Action, Core, Formula, Linear, SetExpr, Term, TurnExpr, Update};

/// Any piece of the core.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Part<'a> {
    Turn(&'a TurnExpr),
    Action(&'a Action),
    Update(&'a Update),
    Formula(&'a Formula),
    Linear(&'a Linear),
    Term(&'a Term),
    Set(&'a SetExpr),
}

impl Core {
    /// The outermost parts of all the rules.
    pub(crate) fn roots(&self) -> impl Iterator<Item = Part<'_>> {
        let Self { phases, forbids, endings, turn_ends, .. } = self;
        let turns = phases.iter().flat_map(|phase| &phase.turns).map(Part::Turn);
        let formulas = (phases.iter().flat_map(|phase| &phase.until))
            .chain(forbids.iter().map(|(_, formula)| formula))
            .chain(endings.iter().map(|(_, formula)| formula));
        let turn_ends =
            turn_ends.iter().flat_map(|super::TurnEnd { updates, requirements, scores }| {
                (updates.iter().map(Part::Update))
                    .chain(requirements.iter().map(|(_, formula)| Part::Formula(formula)))
                    .chain(scores.iter().map(Part::Linear))
            });
        turns.chain(formulas.map(Part::Formula)).chain(turn_ends)
    }

    /// Whether any part of the rules is as wanted.
    pub(crate) fn contains<'a>(&'a self, wanted: impl Fn(Part<'a>) -> bool) -> bool {
        self.roots().any(|root| root.contains(&wanted))
    }
}

impl<'a> Part<'a> {
    /// Calls `visit` on this part and then on everything inside it.
    pub(crate) fn walk(self, visit: &mut dyn FnMut(Part<'a>)) {
        visit(self);
        self.children(&mut |child| child.walk(visit));
    }

    pub(crate) fn contains(self, wanted: impl Fn(Part<'a>) -> bool) -> bool {
        let mut found = false;
        self.walk(&mut |part| found = found || wanted(part));
        found
    }

    /// Whether its value depends on the route of the move in which it stands.
    pub(crate) fn reads_route(self) -> bool {
        use SetExpr::{Ahead, Before, Behind, From, Over, To};
        match self {
            Self::Set(From | To | Over | Ahead(_) | Behind(_) | Before(_)) => true,
            // The moves in a `can` have routes of their own.
            Self::Set(SetExpr::Can(_)) => false,
            _ => {
                let mut reads = false;
                self.children(&mut |child| reads = reads || child.reads_route());
                reads
            }
        }
    }

    /// Calls `visit` on each part that lies directly inside this one.
    pub(crate) fn children(self, visit: &mut dyn FnMut(Part<'a>)) {
        match self {
            Self::Turn(turn) => Self::in_turn(turn, visit),
            Self::Action(Action {
                from,
                to,
                onto,
                over,
                when,
                updates,
                kind: _,
                piece: _,
                name: _,
                row: _,
                run_up: _,
                run_on: _,
                span: _,
                directions: _,
                along: _,
            }) => ([over, from, to, onto].into_iter().map(Self::Set))
                .chain(when.iter().map(Self::Formula))
                .chain(updates.iter().map(Self::Update))
                .for_each(visit),
            Self::Update(update) => match update {
                Update::Capture(set)
                | Update::Put(_, set)
                | Update::Convert(_, set)
                | Update::SetMark(_, set) => visit(Self::Set(set)),
                Update::SetCounter(_, sum) | Update::SetReserve(_, sum) => visit(Self::Linear(sum)),
                Update::If(formula, yes, no) => {
                    visit(Self::Formula(formula));
                    yes.iter().chain(no).map(Self::Update).for_each(visit);
                }
            },
            Self::Formula(formula) => match formula {
                Formula::And(parts) | Formula::Or(parts) => {
                    parts.iter().map(Self::Formula).for_each(visit);
                }
                Formula::Not(inner) => visit(Self::Formula(inner)),
                Formula::Zero(sum) | Formula::NonNegative(sum) => visit(Self::Linear(sum)),
                Formula::Any(set) | Formula::Covered(set, _) => visit(Self::Set(set)),
                Formula::Fixed(_) | Formula::Status(_) => {}
            },
            Self::Linear(sum) => sum.terms.iter().for_each(|(_, term)| visit(Self::Term(term))),
            Self::Term(term) => match term {
                Term::Count(set) => visit(Self::Set(set)),
                Term::Product(factors) => factors.iter().map(Self::Linear).for_each(visit),
                Term::OnBoard(_)
                | Term::Reserve(_)
                | Term::Captured(_)
                | Term::Counter(_)
                | Term::Turns(_) => {}
            },
            Self::Set(set) => Self::in_set(set, visit),
        }
    }

    fn in_turn(turn: &'a TurnExpr, visit: &mut dyn FnMut(Part<'a>)) {
        match turn {
            TurnExpr::Move(offer) => visit(Self::Action(&offer.action)),
            TurnExpr::Or(parts) | TurnExpr::Prefer(parts) | TurnExpr::Then(parts) => {
                parts.iter().map(Self::Turn).for_each(visit);
            }
            TurnExpr::Times(_, body)
            | TurnExpr::Optional(body)
            | TurnExpr::Chain { body, forced: _ } => visit(Self::Turn(body)),
            TurnExpr::If(guard, yes, no) => {
                visit(Self::Formula(&guard.formula));
                visit(Self::Turn(yes));
                visit(Self::Turn(no));
            }
            TurnExpr::While(guard, body) => {
                visit(Self::Formula(&guard.formula));
                visit(Self::Turn(body));
            }
        }
    }

    fn in_set(set: &'a SetExpr, visit: &mut dyn FnMut(Part<'a>)) {
        let mut each = |sets: &[&'a SetExpr]| sets.iter().for_each(|set| visit(Self::Set(set)));
        match set {
            SetExpr::And(parts) | SetExpr::Or(parts) => parts.iter().for_each(|it| each(&[it])),
            SetExpr::Not(inner)
            | SetExpr::Image(_, inner)
            | SetExpr::Ahead(inner)
            | SetExpr::Behind(inner)
            | SetExpr::InARow { points: inner, shortest: _, longest: _ }
            | SetExpr::Before(inner) => each(&[inner]),
            SetExpr::Flanking { middle: first, victims: second }
            | SetExpr::Rays { origins: first, through: second, backing: None, edges: _ }
            | SetExpr::Region { seeds: first, through: second }
            | SetExpr::Keep { start: first, test: second } => each(&[first, second]),
            SetExpr::Rays { origins, through, backing: Some(backing), edges: _ } => {
                each(&[origins, through, backing]);
            }
            SetExpr::Flanked { hammers, victims, anvils, row: _ } => {
                each(&[hammers, victims, anvils]);
            }
            SetExpr::Can(actions) => actions.iter().map(Self::Action).for_each(visit),
            SetExpr::Fixed(_)
            | SetExpr::Holding(_)
            | SetExpr::Mark(_)
            | SetExpr::From
            | SetExpr::To
            | SetExpr::Over
            | SetExpr::Moved
            | SetExpr::Kept => {}
        }
    }
}

//! The pass that lets forbids sleep.
//!
//! One move changes little. So from each forbid's condition, which is about the position after a
//! move, it derives a weaker one about the position before. While that fails, no move needs trying.

use super::Compiler;
use super::sets::is_pointwise;
use crate::ir::{
    Action, ActionKind, Content, Contents, Formula, Linear, SetExpr, Status, Term, Update,
};
use crate::machine::engine::program::Test;
use crate::rules::{RowLength, Side};

/// More than any count can change by.
const ANY: i64 = 1 << 20;

/// Up to `most` points go from holding one of `old` to holding `new`.
struct Transition {
    old: Contents,
    new: Content,
    most: i64,
}

/// What one action can change, together with the end of its turn.
pub(super) struct Change {
    side: Side,
    transitions: Vec<Transition>,
    travels: bool,
    /// Whether no position from before it can ever come back.
    is_irreversible: bool,
}

impl Compiler<'_> {
    pub(super) fn change(&self, action: &Action, side: Side) -> Change {
        let (core, mover) = (self.core, action.mover());
        let held = |set: &SetExpr| -> Contents {
            let bounds = core.bounds(set);
            core.contents.iter().filter(|&content| !bounds.may(content).is_empty()).collect()
        };
        let mut transitions = Vec::new();
        if action.travels() || action.kind == ActionKind::Remove {
            transitions.push(Transition {
                old: [mover].into_iter().collect(),
                new: Content::Empty,
                most: 1,
            });
        }
        if action.travels() || action.kind == ActionKind::Place {
            transitions.push(Transition { old: held(&action.landings(core)), new: mover, most: 1 });
        }
        let is_conserved =
            |content| matches!(content, Content::Piece(it) if core.features.conserved[it.index()]);
        let mut is_irreversible =
            matches!(action.kind, ActionKind::Place | ActionKind::Remove) && is_conserved(mover);
        let mut updates: Vec<_> = core.turn_ends[side.index()].updates.iter().collect();
        match &action.updates[..] {
            [Update::Capture(SetExpr::Over), rest @ ..] if action.kind == ActionKind::Jump => {
                let most = if action.row == RowLength::Between(1, 1) { 1 } else { ANY };
                is_irreversible = held(&action.over).iter().all(is_conserved);
                transitions.push(Transition { old: held(&action.over), new: Content::Empty, most });
                updates.extend(rest);
            }
            all => updates.extend(all),
        }
        while let Some(update) = updates.pop() {
            let (old, new) = match update {
                Update::Capture(set) => (held(set).without(Contents::EMPTY), Content::Empty),
                Update::Put(piece, _) => (Contents::EMPTY, Content::Piece(*piece)),
                Update::Convert(piece, set) => {
                    (held(set).without(Contents::EMPTY), Content::Piece(*piece))
                }
                Update::If(_, yes, no) => {
                    updates.extend(yes.iter().chain(no));
                    continue;
                }
                Update::SetCounter(..) | Update::SetReserve(..) | Update::SetMark(..) => continue,
            };
            transitions.push(Transition { old, new, most: ANY });
        }
        Change { side, transitions, travels: action.travels(), is_irreversible }
    }

    /// A test that holds before any of `changes` after which `formula` holds. `next` are the players
    /// who may then be to move.
    pub(super) fn precondition(
        &mut self,
        formula: &Formula,
        changes: &[Change],
        next: &[Side],
    ) -> Test {
        match formula {
            Formula::Fixed(value) => Test::Fixed(*value),
            Formula::And(parts) | Formula::Or(parts) => {
                let parts = parts.iter().map(|part| self.precondition(part, changes, next));
                Test::join(parts.collect(), matches!(formula, Formula::Or(_)))
            }
            Formula::Any(set) if self.growth(set, changes) == Some(0) => self.test(formula),
            Formula::Not(inner) if let Formula::Any(set) = &**inner => {
                match self.growth(&self.core.complement(set.clone()), changes) {
                    Some(0) => self.test(formula),
                    Some(lost @ ..ANY) => Test::AtMost(self.set(set), lost as u32),
                    _ => Test::Fixed(true),
                }
            }
            Formula::NonNegative(sum) => self.may_reach_zero(sum, changes),
            Formula::Zero(sum) => {
                let both =
                    [sum, &sum.clone().scaled(-1)].map(|sum| self.may_reach_zero(sum, changes));
                Test::join(both.into(), false)
            }
            Formula::Status(Status::Shuttled(side, trips)) => {
                match changes.iter().find(|change| change.travels || change.side != *side) {
                    Some(change) if change.side != *side => self.test(formula),
                    Some(_) => Test::at_least(self.slots.shuttle(*side), 2 * i32::from(*trips)),
                    None => Test::Fixed(false),
                }
            }
            Formula::Status(Status::Repeated(_)) if changes.iter().all(|it| it.is_irreversible) => {
                Test::Fixed(false)
            }
            Formula::Status(Status::Repeated(times)) => {
                let once_less =
                    next.iter().map(|&side| Test::AnyRepeated(side, u32::from(*times) - 1));
                Test::join(once_less.collect(), true)
            }
            _ => Test::Fixed(true),
        }
    }

    /// The most points that one of `changes` can add to a set, if that is known.
    pub(super) fn growth(&self, set: &SetExpr, changes: &[Change]) -> Option<i64> {
        let bounds = is_pointwise(set).then(|| self.core.bounds(set))?;
        let adds = |it: &&Transition| {
            it.old.iter().any(|old| !(bounds.may(it.new) - bounds.must(old)).is_empty())
        };
        changes
            .iter()
            .map(|change| change.transitions.iter().filter(adds).map(|it| it.most).sum())
            .max()
    }

    /// A test that holds before any of `changes` after which `sum` is not negative.
    fn may_reach_zero(&mut self, sum: &Linear, changes: &[Change]) -> Test {
        let core = self.core;
        let gain = |(factor, term): &(i32, Term)| {
            let counted = match term {
                _ if core.features.piles => return None,
                Term::Count(set) => set.clone(),
                Term::OnBoard(piece) => SetExpr::Holding(Contents::piece(*piece)),
                _ => return None,
            };
            let growing = if *factor > 0 { counted } else { core.complement(counted) };
            Some(i64::from(*factor).abs() * self.growth(&growing, changes).filter(|&it| it < ANY)?)
        };
        match sum.terms.iter().map(gain).sum::<Option<i64>>() {
            Some(gain) => self.sum(sum).between(-gain, i64::MAX),
            None => Test::Fixed(true),
        }
    }
}

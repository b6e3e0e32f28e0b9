//! The pass that spares trying the moves which cannot change the numbers of `most`.

use super::Compiler;
use crate::ir::{Action, ActionKind, Linear, SetExpr, Term, TurnEnd, Update};
use crate::machine::engine::passes::Pass;
use crate::rules::Side;

impl Compiler<'_> {
    /// The layers of the marks whose pieces the end of a turn captures.
    pub(super) fn captured_marks(&self, end: &TurnEnd) -> Vec<usize> {
        let layer = |update: &Update| match update {
            Update::Capture(SetExpr::Mark(mark)) => Some(self.slots.mark(*mark)),
            _ => None,
        };
        end.updates.iter().filter_map(layer).collect()
    }

    /// Whether a turn that ends with `action`, which lands on no piece, is valid and keeps its score,
    /// as long as those marks are empty.
    pub(super) fn is_quiet(&mut self, action: &Action, side: Side) -> bool {
        let end = &self.core.turn_ends[side.index()];
        action.updates.is_empty()
            && action.kind != ActionKind::Remove
            && end.requirements.is_empty()
            && !end.scores.is_empty()
            && end.scores.iter().all(|score| self.keeps(score, action, side))
            && self.applies(Pass::QuietTurns)
    }

    fn keeps(&self, sum: &Linear, action: &Action, side: Side) -> bool {
        let updates = &self.core.turn_ends[side.index()].updates;
        let takes_only_marked = |update: &Update| match update {
            Update::Capture(set) => matches!(set, SetExpr::Mark(_)),
            Update::SetMark(..) | Update::If(..) => false,
            Update::Put(..)
            | Update::Convert(..)
            | Update::SetCounter(..)
            | Update::SetReserve(..) => true,
        };
        sum.terms.iter().all(|(_, term)| match term {
            Term::Captured(_) => updates.iter().all(takes_only_marked),
            Term::Turns(_) => true,
            Term::Product(parts) => parts.iter().all(|part| self.keeps(part, action, side)),
            _ if !updates.is_empty() => false,
            Term::Counter(_) => true,
            Term::Reserve(_) | Term::OnBoard(_) => action.kind != ActionKind::Place,
            Term::Count(set) => {
                let change = [self.change(action, side)];
                let sets = [set.clone(), self.core.complement(set.clone())];
                !self.core.features.piles
                    && sets.iter().all(|it| self.growth(it, &change) == Some(0))
            }
        })
    }
}

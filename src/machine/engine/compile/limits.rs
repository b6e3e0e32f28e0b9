//! The pass that turns conditions on single moves into limits, which hold for all moves at once.
//!
//! `(when (none (and tiger (adjacent to))))` says the same as `(to (not (adjacent tiger)))`.

use super::Compiler;
use crate::ir::{Action, ActionKind, Formula, Part, SetExpr};
use crate::machine::engine::passes::Pass;
use crate::rules::RowLength;

/// If `condition` asks for one of a set right ahead of a step (0) or behind it (1): which, and the set.
pub(super) fn limit_beyond<'a>(
    action: &Action,
    condition: &'a Formula,
) -> Option<(usize, &'a SetExpr)> {
    let (side, set) = match condition {
        Formula::Any(SetExpr::Ahead(set)) => (0, &**set),
        Formula::Any(SetExpr::Behind(set)) => (1, &**set),
        _ => return None,
    };
    let is_step = action.kind == ActionKind::Slide && action.row == RowLength::Between(0, 0);
    (is_step && !Part::Set(set).reads_route()).then_some((side, set))
}

impl Compiler<'_> {
    /// The same action, with as few conditions as may be. None of them is an `And`.
    pub(super) fn with_limits(&mut self, action: &Action) -> Action {
        let mut action = action.clone();
        let conditions = match Formula::conjunction(std::mem::take(&mut action.when)) {
            Formula::Fixed(true) => Vec::new(),
            Formula::And(parts) => parts,
            condition => vec![condition],
        };
        let has_start = action.travels() || action.kind == ActionKind::Remove;
        let has_landing = action.travels() || action.kind == ActionKind::Place;
        let hops = action.row == RowLength::Between(1, 1)
            && action.kind == ActionKind::Jump
            && !action.has_gaps();
        'conditions: for condition in conditions {
            for (is_one_point, point, limit) in [
                (has_start, SetExpr::From, &mut action.from),
                (has_landing, SetExpr::To, &mut action.to),
                (hops, SetExpr::Over, &mut action.over),
            ] {
                if is_one_point
                    && let Some(solutions) = self.solve(&condition, &point)
                    && self.applies(Pass::ConditionsToLimits)
                {
                    *limit = self.core.intersection([limit.clone(), solutions]);
                    continue 'conditions;
                }
            }
            action.when.push(condition);
        }
        action
    }

    /// The values of `point` for which `formula` holds, if each of its atoms is about that point.
    fn solve(&self, formula: &Formula, point: &SetExpr) -> Option<SetExpr> {
        let each = |parts: &[Formula]| {
            parts.iter().map(|it| self.solve(it, point)).collect::<Option<Vec<_>>>()
        };
        match formula {
            Formula::And(parts) => Some(self.core.intersection(each(parts)?)),
            Formula::Or(parts) => Some(self.core.union(each(parts)?)),
            Formula::Not(inner) => Some(self.core.complement(self.solve(inner, point)?)),
            Formula::Any(set) => self.preimage(set, point, SetExpr::Fixed(self.core.all)),
            _ => None,
        }
    }

    /// The values of `point` for which `set` meets `target`.
    fn preimage(&self, set: &SetExpr, point: &SetExpr, target: SetExpr) -> Option<SetExpr> {
        match set {
            _ if set == point => Some(target),
            // Adjacency is its own inverse.
            SetExpr::Image(relation, inner) if self.core.is_adjacency(relation) => {
                let neighbours = match target {
                    SetExpr::Fixed(points) => SetExpr::Fixed(relation.image(points)),
                    target => SetExpr::Image(relation.clone(), target.into()),
                };
                self.preimage(inner, point, neighbours)
            }
            SetExpr::And(parts) => {
                let (moving, mut still): (Vec<_>, Vec<_>) =
                    parts.iter().cloned().partition(|part| Part::Set(part).reads_route());
                let [moving] = &moving[..] else { return None };
                still.push(target);
                self.preimage(moving, point, self.core.intersection(still))
            }
            _ => None,
        }
    }
}

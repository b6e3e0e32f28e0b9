//! `(can MOVES)`: a pattern reduced to the moves with which it can begin.

use super::conditions::not;
use super::points::EMPTY_SET;
use super::{Checker, Enclosure, Environment};
use crate::diagnostic::Diagnostic;
use crate::rules::vocabulary::Place;
use crate::rules::{Condition, MoveKind, MoveRule, Pattern, Points};
use crate::syntax::Form;

impl Checker<'_> {
    pub(super) fn can(&mut self, form: &Form, env: Environment) -> Option<Points> {
        let parts = self.findings.parts(form, Place::Points)?;
        let inner = Environment {
            enclosure: Enclosure::Turn,
            route: None,
            in_effect: false,
            in_before: false,
            sees_kept: false,
            can: Some(form.span),
            ..env
        };
        let (route_used, guard_work) = (self.route_used, self.guard_work);
        let pattern = self.choice(parts, inner);
        self.route_used = route_used;
        let pattern = pattern?;
        // Each move may get a copy of every condition of an `if` or `while`.
        self.charge(form.span, count_moves(&pattern).saturating_mul(self.guard_work - guard_work))?;
        let mut moves = Vec::new();
        openings(pattern, &mut Vec::new(), &mut moves);
        if !moves.is_empty() && moves.iter().all(|rule| rule.kind == MoveKind::Pass) {
            return self.findings.fail(
                Diagnostic::new(EMPTY_SET, "this set of points is always empty")
                    .label(form.span, "a pass is made from no point")
                    .help("ask about a move of a piece"),
            );
        }
        moves.retain(|rule| rule.kind != MoveKind::Pass);
        Some(Points::Can(moves))
    }
}

fn count_moves(pattern: &Pattern) -> usize {
    match pattern {
        Pattern::Move(_) => 1,
        Pattern::Or(parts) | Pattern::Prefer(parts) | Pattern::Then(parts) => {
            parts.iter().map(count_moves).sum()
        }
        Pattern::If(_, yes, no) => count_moves(yes) + count_moves(no),
        Pattern::Times(_, body)
        | Pattern::Optional(body)
        | Pattern::While(_, body)
        | Pattern::Chain { body, .. } => count_moves(body),
    }
}

/// Gathers the moves with which `pattern` can begin while `guards` hold. If it can also be passed
/// over, so that what follows it may begin instead, gives the conditions for that.
fn openings(
    pattern: Pattern,
    guards: &mut Vec<Condition>,
    moves: &mut Vec<MoveRule>,
) -> Option<Vec<Condition>> {
    match pattern {
        Pattern::Move(mut rule) => {
            rule.effects.clear();
            rule.when.extend_from_slice(guards);
            moves.push(*rule);
            None
        }
        Pattern::Or(parts) | Pattern::Prefer(parts) => {
            any_of(parts.into_iter().filter_map(|part| openings(part, guards, moves)).collect())
        }
        Pattern::Then(parts) => {
            let outer = guards.len();
            let skipped = parts.into_iter().try_for_each(|part| {
                openings(part, guards, moves).map(|conditions| guards.extend(conditions))
            });
            let conditions = guards.split_off(outer);
            skipped.map(|()| conditions)
        }
        Pattern::Times(_, body) | Pattern::Chain { body, .. } => openings(*body, guards, moves),
        Pattern::Optional(body) => {
            openings(*body, guards, moves);
            Some(Vec::new())
        }
        Pattern::While(condition, body) => {
            guarded(condition, *body, guards, moves);
            Some(Vec::new())
        }
        Pattern::If(condition, yes, no) => {
            let yes = guarded(condition.clone(), *yes, guards, moves);
            let no = guarded(not(condition), *no, guards, moves);
            any_of(yes.into_iter().chain(no).collect())
        }
    }
}

fn guarded(
    condition: Condition,
    pattern: Pattern,
    guards: &mut Vec<Condition>,
    moves: &mut Vec<MoveRule>,
) -> Option<Vec<Condition>> {
    guards.push(condition);
    let skip = openings(pattern, guards, moves);
    let condition = guards.pop();
    skip.map(|conditions| conditions.into_iter().chain(condition).collect())
}

/// Several lists of conditions, any of which will do, as one list.
fn any_of(mut ways: Vec<Vec<Condition>>) -> Option<Vec<Condition>> {
    match ways.len() {
        0 | 1 => ways.pop(),
        _ if ways.iter().any(Vec::is_empty) => Some(Vec::new()),
        _ => Some(vec![Condition::Or(ways.into_iter().map(Condition::And).collect())]),
    }
}

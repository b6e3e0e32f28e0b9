//! The patterns that make turns out of moves.

use super::{Checker, Scope};
use crate::diagnostic::{Code, Diagnostic};
use crate::rules::findings::{every, head, head_span};
use crate::rules::vocabulary::Place;
use crate::rules::{Condition, MoveKind, Pattern};
use crate::syntax::Form;

const IDLE_LOOP: Code = Code::error("idle_loop");
const BAD_CHAIN: Code = Code::error("bad_chain");

const PLACE: Place = Place::Pattern;
const MAX_TIMES: i32 = 64;

impl Checker<'_> {
    /// A free choice among `forms`.
    pub(super) fn choice(&mut self, forms: &[Form], scope: Scope) -> Option<Pattern> {
        self.warn_of_repeats(forms);
        self.patterns(forms, scope).map(either)
    }

    fn patterns(&mut self, forms: &[Form], scope: Scope) -> Option<Vec<Pattern>> {
        every(forms.iter().map(|form| self.pattern(form, scope)))
    }

    fn pattern(&mut self, form: &Form, scope: Scope) -> Option<Pattern> {
        self.nested(form, |this| this.pattern_form(form, scope))
    }

    fn pattern_form(&mut self, form: &Form, scope: Scope) -> Option<Pattern> {
        match head(form).unwrap_or_default() {
            word @ ("or" | "prefer" | "then") => {
                let parts =
                    self.findings.at_least(form, PLACE, if word == "prefer" { 2 } else { 1 })?;
                if word != "then" {
                    self.warn_of_repeats(parts);
                }
                let parts = self.patterns(parts, scope)?;
                Some(match word {
                    "prefer" => Pattern::Prefer(parts),
                    "then" if parts.len() > 1 => Pattern::Then(parts),
                    _ => either(parts),
                })
            }
            "times" => {
                let [count, body] = self.findings.exactly(form, PLACE)?;
                let count = self.bounded(count, 1..=MAX_TIMES, "the count of `times`");
                let body = self.pattern(body, scope);
                Some(Pattern::Times(count? as u8, Box::new(body?)))
            }
            "optional" => {
                let [body] = self.findings.exactly(form, PLACE)?;
                self.pattern(body, scope).map(|body| Pattern::Optional(Box::new(body)))
            }
            "if" => {
                let parts = self.findings.parts(form, PLACE, 2..=3)?;
                let condition = self.guard(&parts[0], scope);
                let yes = self.pattern(&parts[1], scope);
                let no = parts.get(2).map_or(Some(NOTHING), |part| self.pattern(part, scope));
                Some(Pattern::If(condition?, Box::new(yes?), Box::new(no?)))
            }
            "while" => self.repetition(form, scope),
            "chain" => self.chain(form, scope),
            _ => self.one_move(form, scope),
        }
    }

    fn guard(&mut self, form: &Form, scope: Scope) -> Option<Condition> {
        let before = self.work;
        let condition = self.condition(form, scope);
        self.guard_work += self.work - before;
        condition
    }

    fn repetition(&mut self, form: &Form, scope: Scope) -> Option<Pattern> {
        let [condition, body_form] = self.findings.exactly(form, PLACE)?;
        let (condition, body) = (self.guard(condition, scope), self.pattern(body_form, scope));
        if body.as_ref().is_some_and(may_be_idle) {
            return self.findings.fail(
                Diagnostic::new(IDLE_LOOP, "this loop could go round without making a move")
                    .label(body_form.span, "this may do nothing")
                    .label(head_span(form), "so this might never end")
                    .help("every way through the body must make a move; put `optional` and `if` outside the loop"),
            );
        }
        Some(Pattern::While(condition?, Box::new(body?)))
    }

    fn chain(&mut self, form: &Form, scope: Scope) -> Option<Pattern> {
        let mut parts = self.findings.at_least(form, PLACE, 1)?;
        let mut forced = false;
        if let [rest @ .., last] = parts
            && let Some(word) = last.word().or(head(last))
            && crate::diagnostic::nearest(word, ["forced"]).is_some()
            && !rest.is_empty()
        {
            match head(last) {
                Some("forced") => forced = self.findings.exactly::<0>(last, Place::Chain).is_some(),
                _ => drop(self.misfit::<()>(last, &[Place::Chain])),
            }
            parts = rest;
        }
        let links = every(parts.iter().map(|part| {
            link(self.pattern(part, scope)?).or_else(|| {
                self.findings.fail(
                    Diagnostic::new(BAD_CHAIN, "a chain repeats one move of one piece")
                        .label(part.span, "this is something else")
                        .label(head_span(form), "in this chain")
                        .help("chain a `step`, `slide`, `jump` or `fly`, or a choice of them; repeat anything else with `while`"),
                )
            })
        }));
        Some(Pattern::Chain { body: Box::new(either(links?)), forced })
    }
}

const NOTHING: Pattern = Pattern::Then(Vec::new());

pub(super) fn either(mut choices: Vec<Pattern>) -> Pattern {
    if choices.len() == 1 { choices.remove(0) } else { Pattern::Or(choices) }
}

/// Whether some way through `pattern` makes no move.
fn may_be_idle(pattern: &Pattern) -> bool {
    match pattern {
        Pattern::Move(_) | Pattern::Chain { .. } => false,
        Pattern::Optional(_) | Pattern::While(..) => true,
        Pattern::Or(parts) | Pattern::Prefer(parts) => parts.iter().any(may_be_idle),
        Pattern::Then(parts) => parts.iter().all(may_be_idle),
        Pattern::Times(_, body) => may_be_idle(body),
        Pattern::If(_, yes, no) => may_be_idle(yes) || may_be_idle(no),
    }
}

/// `pattern` as the body of a chain, if it can be one.
fn link(pattern: Pattern) -> Option<Pattern> {
    let links = |parts: Vec<Pattern>| parts.into_iter().map(link).collect::<Option<_>>();
    Some(match pattern {
        Pattern::Move(rule) => match rule.kind {
            MoveKind::Slide { .. } | MoveKind::Jump { .. } | MoveKind::Fly => Pattern::Move(rule),
            MoveKind::Place | MoveKind::Remove | MoveKind::Pass => return None,
        },
        Pattern::Or(parts) => Pattern::Or(links(parts)?),
        Pattern::Prefer(parts) => Pattern::Prefer(links(parts)?),
        Pattern::If(condition, yes, no) => {
            Pattern::If(condition, Box::new(link(*yes)?), Box::new(link(*no)?))
        }
        Pattern::Then(parts) if parts.is_empty() => Pattern::Or(parts),
        _ => return None,
    })
}

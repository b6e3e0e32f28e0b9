//! The patterns that make turns out of moves.

use super::{Checker, Environment};
use crate::diagnostic::{Code, Diagnostic};
use crate::rules::findings::{every, head, head_span};
use crate::rules::vocabulary::Place;
use crate::rules::{Condition, Meaning, MoveKind, Pattern};
use crate::syntax::Form;

const IDLE_LOOP: Code = Code::error("idle_loop");
const BAD_CHAIN: Code = Code::error("bad_chain");

const PLACE: Place = Place::Pattern;
const MAX_TIMES: i32 = 64;

impl Checker<'_> {
    /// A free choice among `forms`.
    pub(super) fn choice(&mut self, forms: &[Form], env: Environment) -> Option<Pattern> {
        self.warn_of_repeats(forms);
        self.patterns(forms, env).map(either)
    }

    fn patterns(&mut self, forms: &[Form], env: Environment) -> Option<Vec<Pattern>> {
        every(forms.iter().map(|form| self.pattern(form, env)))
    }

    fn pattern(&mut self, form: &Form, env: Environment) -> Option<Pattern> {
        self.term(form, Meaning::Moves, |this| this.pattern_form(form, env))
    }

    fn pattern_form(&mut self, form: &Form, env: Environment) -> Option<Pattern> {
        match head(form).unwrap_or_default() {
            word @ ("or" | "prefer" | "then") => {
                let parts = self.findings.parts(form, PLACE)?;
                if word != "then" {
                    self.warn_of_repeats(parts);
                }
                let (forms, parts) = (parts, self.patterns(parts, env)?);
                let first_move = parts.iter().position(|part| !may_be_idle(part));
                match (word, first_move.and_then(|first| forms.get(first + 1))) {
                    ("then", Some(later)) => self.beyond_can(later, env),
                    ("prefer", _) if env.is_spelled_in_can(form) => self.findings.ignored(
                        head_span(form),
                        "inside `can`, `prefer` is a free choice",
                        "write `or`, or ask about the preferred move alone",
                    ),
                    _ => {}
                }
                Some(match word {
                    "prefer" => Pattern::Prefer(parts),
                    "then" if parts.len() > 1 => Pattern::Then(parts),
                    _ => either(parts),
                })
            }
            "times" => {
                let [count, body] = self.findings.exactly(form, PLACE)?;
                let (written, count) =
                    (count, self.bounded(count, 1..=MAX_TIMES, "the count of `times`"));
                if count > Some(1) {
                    self.beyond_can(written, env);
                }
                let body = self.pattern(body, env);
                Some(Pattern::Times(count? as u8, Box::new(body?)))
            }
            "optional" => {
                let [body] = self.findings.exactly(form, PLACE)?;
                self.pattern(body, env).map(|body| Pattern::Optional(Box::new(body)))
            }
            "if" => {
                let parts = self.findings.parts(form, PLACE)?;
                let condition = self.guard(&parts[0], env);
                let yes = self.pattern(&parts[1], env);
                let no = parts.get(2).map_or(Some(NOTHING), |part| self.pattern(part, env));
                Some(Pattern::If(condition?, Box::new(yes?), Box::new(no?)))
            }
            "while" => self.repetition(form, env),
            "chain" => self.chain(form, env),
            _ => self.one_move(form, env),
        }
    }

    /// Warns of a part of a pattern that a `can` never gets to. A piece's own moves serve play too.
    fn beyond_can(&mut self, form: &Form, env: Environment) {
        if env.in_can() && !env.without_effects {
            self.findings.ignored(
                form.span,
                "`can` asks only about the first move",
                "leave the later moves out; `can` does not play a move to see what could follow",
            );
        }
    }

    fn guard(&mut self, form: &Form, env: Environment) -> Option<Condition> {
        let before = self.work;
        let condition = self.condition(form, env);
        self.guard_work += self.work - before;
        condition
    }

    fn repetition(&mut self, form: &Form, env: Environment) -> Option<Pattern> {
        let [condition, body_form] = self.findings.exactly(form, PLACE)?;
        let (condition, body) = (self.guard(condition, env), self.pattern(body_form, env));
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

    fn chain(&mut self, form: &Form, env: Environment) -> Option<Pattern> {
        let mut parts = self.findings.parts(form, PLACE)?;
        let mut forced = false;
        if let [rest @ .., last] = parts
            && let Some(word) = last.word().or(head(last))
            && crate::diagnostic::nearest(word, ["forced"]).is_some()
            && !rest.is_empty()
        {
            match head(last) {
                Some("forced") => forced = self.findings.exactly::<0>(last, Place::Chain).is_some(),
                _ => drop(self.unexpected::<()>(last, &[Place::Chain])),
            }
            parts = rest;
        }
        let links = every(parts.iter().map(|part| {
            link(self.pattern(part, env)?).or_else(|| {
                self.findings.fail(
                    Diagnostic::new(BAD_CHAIN, "a chain repeats one move of one piece")
                        .label(part.span, "this is something else")
                        .label(head_span(form), "in this chain")
                        .help("chain a `step`, `slide`, `jump`, `leap` or `fly`, or a choice of them; repeat anything else with `while`"),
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

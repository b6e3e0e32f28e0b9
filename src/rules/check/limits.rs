//! The limits written inside a move.

use super::moves::MoveWord;
use super::narrowing::{Modifier, UNUSABLE_LIMIT, suited};
use super::{Checker, Environment};
use crate::diagnostic::{Diagnostic, Span};
use crate::rules::findings::{every, head, head_span};
use crate::rules::names::NameKind;
use crate::rules::unexpected::MISPLACED;
use crate::rules::vocabulary::{self, Place};
use crate::rules::{Course, MarkRole, Meaning, RowLength};
use crate::syntax::{Form, FormKind};

const PLACE: Place = Place::Limit;

impl Checker<'_> {
    pub(super) fn move_clauses(
        &mut self,
        forms: &[Form],
        route: MoveWord,
        env: Environment,
    ) -> Option<Vec<(Modifier, Span)>> {
        let env = Environment { route: Some(route), ..env };
        let mut once: Vec<&Form> = Vec::new();
        every(forms.iter().map(|form| {
            let word = head(form).unwrap_or_default();
            if vocabulary::find(word, PLACE).is_some() {
                self.suits(form, route)?;
            }
            if let Some(what) = only_once(word) {
                if let Some(first) =
                    once.iter().find(|it| head(it).and_then(only_once).as_ref() == Some(&what))
                {
                    self.findings.repeated(&what, head_span(form), head_span(first));
                    return None;
                }
                once.push(form);
            }
            Some((self.clause(form, word, env)?, form.span))
        }))
    }

    /// Refuses a limit or effect that means nothing for such a move.
    pub(super) fn suits(&mut self, form: &Form, route: MoveWord) -> Option<()> {
        let word = head(form).unwrap_or_default();
        let Some((_, wanted)) =
            suited(word).filter(|(it, _)| route != MoveWord::Own && !it.contains(&route))
        else {
            return Some(());
        };
        let help = match (word, route) {
            ("length", MoveWord::Jump) => {
                "say how many points a jump passes with `(over POINTS N)`"
            }
            ("length", MoveWord::Step) => "a step goes one point; write `slide` to go further",
            ("to", MoveWord::Remove) => "say which pieces may be removed with `(from POINTS…)`",
            ("from", MoveWord::Place) => "say where it may be placed with `(to POINTS…)`",
            _ => "leave it out, or choose another kind of move",
        };
        let kind = format!("{route:?}").to_lowercase();
        self.findings.fail(
            Diagnostic::new(UNUSABLE_LIMIT, format!("`{word}` means nothing for a `{kind}`"))
                .label(form.span, format!("this needs {wanted}"))
                .help(help),
        )
    }

    fn clause(&mut self, form: &Form, word: &str, env: Environment) -> Option<Modifier> {
        match word {
            "when" => {
                let condition = self.term(form, Meaning::Condition, |this| {
                    let [condition] = this.findings.exactly(form, PLACE)?;
                    this.condition(condition, env)
                });
                condition.map(Modifier::When)
            }
            _ if vocabulary::find(word, Place::Effect).is_none() => {
                self.nested(form, |this| this.limit(form, word, env))
            }
            _ if env.without_effects => Some(Modifier::Effects(Vec::new())),
            _ => {
                if env.is_spelled_in_can(form) {
                    self.findings.ignored(
                        form.span,
                        "`can` plays no effects",
                        "leave it out; to ask whether it would do anything, write `(when (any …))`",
                    );
                }
                self.effects(form, Environment { in_effect: true, ..env }).map(Modifier::Effects)
            }
        }
    }

    fn limit(&mut self, form: &Form, word: &str, env: Environment) -> Option<Modifier> {
        self.route_used = None;
        Some(match word {
            "from" => Modifier::From(self.all_points(form, PLACE, env)?, self.route_used.is_some()),
            "to" => Modifier::To(self.all_points(form, PLACE, env)?, self.route_used.is_some()),
            "onto" => {
                let points = self.all_points(form, PLACE, env)?;
                self.off_route(word)?;
                Modifier::Onto(points)
            }
            "over" => self.over(form, env)?,
            "length" => {
                let [length] = self.findings.exactly(form, PLACE)?;
                let (low, high) = self.number_range(length, 1..=255, "a length")?;
                Modifier::Length(low as u8, high as u8)
            }
            "direction" => {
                let words = self.findings.parts(form, PLACE)?;
                self.charge(form.span, words.len())?;
                self.warn_of_repeats(words);
                Modifier::Direction(every(words.iter().map(|it| self.headings(it, env)))?.concat())
            }
            "run-up" => Modifier::RunUp(self.gap(form)?),
            "run-on" => Modifier::RunOn(self.gap(form)?),
            "stop-at" => Modifier::StopAt(self.all_points(form, PLACE, env)?),
            "straight" | "turning" => {
                let [] = self.findings.exactly(form, PLACE)?;
                if env.ends_turn {
                    return self.findings.fail(
                        Diagnostic::new(
                            MISPLACED,
                            format!("`{word}` means nothing once a turn is ending"),
                        )
                        .label(form.span, "no further move is made here")
                        .help("leave it out"),
                    );
                }
                let course = if word == "straight" { Course::Straight } else { Course::Turning };
                Modifier::Course(course, self.memory(MarkRole::Onward, form.span)?)
            }
            "called" => {
                let [name] = self.findings.exactly(form, PLACE)?;
                Modifier::Name(self.findings.name(name)?.to_owned())
            }
            "along" => Modifier::Along(self.along(form)?),
            _ => return self.unexpected(form, &[PLACE, Place::Effect]),
        })
    }

    /// The empty points of a `run-up` or `run-on`.
    fn gap(&mut self, form: &Form) -> Option<(u8, u8)> {
        let [length] = self.findings.exactly(form, PLACE)?;
        if length.word() == Some("any") && self.names.get("any").is_none() {
            return Some((0, u8::MAX));
        }
        let (low, high) = self.number_range(length, 0..=255, "a number of empty points")?;
        Some((low as u8, high as u8))
    }

    /// Refuses a limit whose points, just checked, depend on the move's own route.
    fn off_route(&mut self, word: &str) -> Option<()> {
        let Some(span) = self.route_used else { return Some(()) };
        self.findings.fail(
            Diagnostic::new(MISPLACED, format!("`{word}` cannot depend on the move's own route"))
                .label(span, "this is not known yet")
                .help("ask it afterwards, as in `(when (within over (adjacent from)))`"),
        )
    }

    fn over(&mut self, form: &Form, env: Environment) -> Option<Modifier> {
        let parts = self.findings.parts(form, PLACE)?;
        let (last, rest) = parts.split_last()?;
        let row = self.row_length(last, !rest.is_empty());
        let parts = if row.is_some() { rest } else { parts };
        let points = (!parts.is_empty()).then(|| self.union(parts, env));
        self.off_route("over")?;
        Some(Modifier::Over(
            points.map_or(Some(None), |it| it.map(Some))?,
            row.map_or(Some(None), |it| it.map(Some))?,
        ))
    }

    /// `None` when `form` is not meant as the length of a row.
    pub(super) fn row_length(
        &mut self,
        form: &Form,
        follows_points: bool,
    ) -> Option<Option<RowLength>> {
        let start = match &form.kind {
            FormKind::Range(low, _) => low,
            _ => form,
        };
        let named = start.word().and_then(|word| self.names.get(word)).map(|name| name.kind);
        let words = || vocabulary::at(Place::Row).map(|entry| entry.word);
        match (&start.kind, named) {
            (FormKind::Number(_), _) | (_, Some(NameKind::Option | NameKind::Counter)) => {}
            (FormKind::List(_), _) if matches!(head(form), Some("+" | "-" | "*")) => {}
            (FormKind::Word(word), None) if !self.points.contains_key(word) => {
                return match word.as_str() {
                    "odd" => Some(Some(RowLength::Odd)),
                    "any" => Some(Some(RowLength::Between(1, u8::MAX))),
                    _ if follows_points && crate::diagnostic::nearest(word, words()).is_some() => {
                        Some(self.not_one_of(form, "length of a row", words()))
                    }
                    _ => None,
                };
            }
            _ => return None,
        }
        let range = self.number_range(form, 1..=255, "the length of a row");
        Some(range.map(|(low, high)| RowLength::Between(low as u8, high as u8)))
    }
}

/// What the limit `word` sets, if a move may set that only once.
fn only_once(word: &str) -> Option<String> {
    match word {
        "straight" | "turning" => Some("the move's course".to_owned()),
        "from" | "to" | "onto" | "over" | "run-up" | "run-on" | "length" | "called" => {
            Some(format!("`{word}`"))
        }
        _ => None,
    }
}

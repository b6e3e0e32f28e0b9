//! The limits written inside a move.

use super::moves::MoveWord;
use super::narrowing::{Modifier, UNUSABLE_LIMIT, suited};
use super::{Checker, Environment};
use crate::diagnostic::{Diagnostic, Span};
use crate::rules::findings::{every, head, head_span};
use crate::rules::names::NameKind;
use crate::rules::unexpected::MISPLACED;
use crate::rules::vocabulary::{self, Place};
use crate::rules::{Meaning, RowLength};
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
            self.suits(form, route)?;
            if matches!(word, "from" | "to" | "onto" | "over" | "length") {
                if let Some(first) = once.iter().find(|first| head(first) == Some(word)) {
                    self.findings.repeated(&format!("`{word}`"), head_span(form), head_span(first));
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
            "along" => Modifier::Along(self.along(form)?),
            _ => return self.unexpected(form, &[PLACE, Place::Effect]),
        })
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
    fn row_length(&mut self, form: &Form, follows_points: bool) -> Option<Option<RowLength>> {
        let start = match &form.kind {
            FormKind::Range(low, _) => low,
            _ => form,
        };
        let named = start.word().and_then(|word| self.names.get(word)).map(|name| name.kind);
        let words = || vocabulary::at(Place::Row).map(|entry| entry.word);
        match (&start.kind, named) {
            (FormKind::Number(_), _) | (_, Some(NameKind::Option | NameKind::Counter)) => {}
            (FormKind::List(_), _) if matches!(head(form), Some("+" | "-")) => {}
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
        let range = self.number_range(form, 1..=255, "the row that a jump passes");
        Some(range.map(|(low, high)| RowLength::Between(low as u8, high as u8)))
    }
}

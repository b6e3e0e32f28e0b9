//! The limits written inside a move.

use super::moves::Route;
use super::narrowing::{Clause, UNUSABLE_LIMIT, suited};
use super::{Checker, Scope};
use crate::diagnostic::{Diagnostic, Span};
use crate::rules::RowLength;
use crate::rules::findings::{every, head, head_span};
use crate::rules::misfit::MISPLACED;
use crate::rules::names::NameKind;
use crate::rules::vocabulary::{self, Place};
use crate::syntax::{Form, FormKind};

const PLACE: Place = Place::Limit;

impl Checker<'_> {
    pub(super) fn move_clauses(
        &mut self,
        forms: &[Form],
        route: Route,
        scope: Scope,
    ) -> Option<Vec<(Clause, Span)>> {
        let scope = Scope { route: Some(route), ..scope };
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
            Some((self.nested(form, |this| this.clause(form, word, scope))?, form.span))
        }))
    }

    /// Refuses a limit or effect that means nothing for such a move.
    pub(super) fn suits(&mut self, form: &Form, route: Route) -> Option<()> {
        let word = head(form).unwrap_or_default();
        let Some((_, wanted)) =
            suited(word).filter(|(it, _)| route != Route::Own && !it.contains(&route))
        else {
            return Some(());
        };
        let help = match (word, route) {
            ("length", Route::Jump) => "say how many points a jump passes with `(over POINTS N)`",
            ("length", Route::Step) => "a step goes one point; write `slide` to go further",
            ("to", Route::Remove) => "say which pieces may be removed with `(from POINTS…)`",
            ("from", Route::Place) => "say where it may be placed with `(to POINTS…)`",
            _ => "leave it out, or choose another kind of move",
        };
        let kind = format!("{route:?}").to_lowercase();
        self.findings.fail(
            Diagnostic::new(UNUSABLE_LIMIT, format!("`{word}` means nothing for a `{kind}`"))
                .label(form.span, format!("this needs {wanted}"))
                .help(help),
        )
    }

    fn clause(&mut self, form: &Form, word: &str, scope: Scope) -> Option<Clause> {
        self.route_used = None;
        Some(match word {
            "from" => Clause::From(self.all_points(form, PLACE, scope)?, self.route_used.is_some()),
            "to" => Clause::To(self.all_points(form, PLACE, scope)?, self.route_used.is_some()),
            "onto" => {
                let points = self.all_points(form, PLACE, scope)?;
                self.off_route(word)?;
                Clause::Onto(points)
            }
            "over" => self.over(form, scope)?,
            "length" => {
                let [length] = self.findings.exactly(form, PLACE)?;
                let (low, high) = self.number_range(length, 1..=255, "a length")?;
                Clause::Length(low as u8, high as u8)
            }
            "direction" => {
                let words = self.findings.at_least(form, PLACE, 1)?;
                self.charge(form.span, words.len())?;
                self.warn_of_repeats(words);
                Clause::Direction(every(words.iter().map(|it| self.headings(it, scope)))?.concat())
            }
            "along" => Clause::Along(self.along(form)?),
            "when" => {
                let [condition] = self.findings.exactly(form, PLACE)?;
                Clause::When(self.condition(condition, scope)?)
            }
            _ if vocabulary::find(word, Place::Effect).is_none() => {
                return self.misfit(form, &[PLACE, Place::Effect]);
            }
            _ if scope.without_effects => Clause::Effects(Vec::new()),
            _ => Clause::Effects(self.effects(form, Scope { in_effect: true, ..scope })?),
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

    fn over(&mut self, form: &Form, scope: Scope) -> Option<Clause> {
        let parts = self.findings.at_least(form, PLACE, 1)?;
        let (last, rest) = parts.split_last()?;
        let row = self.row_length(last, !rest.is_empty());
        let parts = if row.is_some() { rest } else { parts };
        let points = (!parts.is_empty()).then(|| self.union(parts, scope));
        self.off_route("over")?;
        Some(Clause::Over(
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

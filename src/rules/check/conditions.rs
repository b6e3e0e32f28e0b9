//! Conditions.

use super::options::switch;
use super::{Checker, Scope, Setting};
use crate::diagnostic::Diagnostic;
use crate::rules::findings::{WRONG_SHAPE, every};
use crate::rules::misfit::MISPLACED;
use crate::rules::names::NameKind;
use crate::rules::vocabulary::Place;
use crate::rules::{Comparison, Condition, MAX_NUMBER, Points, SettingValue, Side};
use crate::syntax::Form;

const PLACE: Place = Place::Condition;

impl Checker<'_> {
    pub(super) fn condition(&mut self, form: &Form, scope: Scope) -> Option<Condition> {
        self.nested(form, |this| match (form.word(), this.names.resolve(form)) {
            (None, _) => this.condition_form(form, scope),
            (_, Some((NameKind::Option, index))) => match this.options[index]? {
                SettingValue::Switch(value) => Some(Condition::Fixed(value)),
                SettingValue::Number(_) => this.not_a_value(form, PLACE),
            },
            (Some(word), None) if switch(word).is_some() => switch(word).map(Condition::Fixed),
            _ => this.not_a_value(form, PLACE),
        })
    }

    fn condition_form(&mut self, form: &Form, scope: Scope) -> Option<Condition> {
        let word = form.clause().map_or("", |(word, _)| word);
        if let Some(comparison) = comparison(word) {
            let parts = self.findings.exactly::<2>(form, PLACE)?;
            let [left, right] = parts.each_ref().map(|part| self.number(part, scope));
            return Some(Condition::Compare(comparison, left?, right?));
        }
        match word {
            "and" | "or" => {
                let parts = self.findings.at_least(form, PLACE, 1)?;
                let parts = every(parts.iter().map(|part| self.condition(part, scope)))?;
                Some(if word == "and" { Condition::And(parts) } else { Condition::Or(parts) })
            }
            "not" => {
                let [part] = self.findings.exactly(form, PLACE)?;
                self.condition(part, scope).map(not)
            }
            "any" => self.all_points(form, PLACE, scope).map(Condition::Any),
            "none" => self.all_points(form, PLACE, scope).map(Condition::Any).map(not),
            "in-line" => self.all_points(form, PLACE, scope).map(Condition::InLine),
            "at" => self.two_sets(form, scope).map(|(a, b)| Condition::At(a, b)),
            "within" => self.two_sets(form, scope).map(|(a, b)| Condition::Within(a, b)),
            "fills" => self.two_sets(form, scope).map(|(a, b)| Condition::Within(b, a)),
            "to-move" => {
                let [player] = self.findings.exactly(form, PLACE)?;
                self.side(player, scope).map(Condition::ToMove)
            }
            "in-phase" => {
                let [phase] = self.findings.exactly(form, PLACE)?;
                self.phase(phase).map(Condition::InPhase)
            }
            "blocked" => {
                let [player] = self.findings.exactly(form, PLACE)?;
                let side = self.side(player, scope);
                let help = "elsewhere, ask `(none (can (move Player)))`";
                self.only_in(form, scope, &[Setting::Ending], "`win` and `draw`", help)?;
                side.map(Condition::Blocked)
            }
            "repeated" => {
                let [times] = self.findings.exactly(form, PLACE)?;
                let times = self.bounded(times, 2..=MAX_NUMBER, "the count of `repeated`");
                let help = "to ban a repetition, write `(forbid Player (repeated 3))`";
                let settings = [Setting::Ending, Setting::Forbid];
                self.only_in(form, scope, &settings, "`win`, `draw` and `forbid`", help)?;
                Some(Condition::Repeated(times? as u16))
            }
            "shuttled" => self.shuttled(form, scope),
            _ => self.not_a_value(form, PLACE),
        }
    }

    fn two_sets(&mut self, form: &Form, scope: Scope) -> Option<(Points, Points)> {
        let (first, rest) = self.findings.at_least(form, PLACE, 2)?.split_first()?;
        let (first, rest) = (self.points(first, scope), self.union(rest, scope));
        first.zip(rest)
    }

    fn shuttled(&mut self, form: &Form, scope: Scope) -> Option<Condition> {
        let (times, player) = self.findings.parts(form, PLACE, 1..=2)?.split_last()?;
        let times = self.bounded(times, 1..=MAX_NUMBER, "the count of `shuttled`");
        let side = match player {
            [player] => self.side(player, scope),
            _ if scope.setting == Setting::Forbid => scope.viewer,
            _ => self.findings.fail(
                Diagnostic::new(WRONG_SHAPE, "`shuttled` must say whose moves it watches")
                    .label(form.span, "only `forbid` may leave the player out")
                    .help("write it as `(shuttled Player N)`"),
            ),
        };
        Some(Condition::Shuttled(side?, times? as u16))
    }

    fn only_in(
        &mut self,
        form: &Form,
        scope: Scope,
        settings: &[Setting],
        homes: &str,
        help: &str,
    ) -> Option<()> {
        if settings.contains(&scope.setting) {
            return Some(());
        }
        let word = form.clause()?.0;
        let label = if scope.in_can { "this is inside a `can`" } else { "it cannot be asked here" };
        self.findings.fail(
            Diagnostic::new(MISPLACED, format!("`{word}` can be asked only in {homes}"))
                .label(form.span, label)
                .help(help),
        )
    }

    /// A player by name, or as `friend` or `enemy`.
    pub(super) fn side(&mut self, form: &Form, scope: Scope) -> Option<Side> {
        self.relative_side(form, scope).unwrap_or_else(|| self.player(form))
    }

    /// `None` unless `form` is the built-in `friend` or `enemy`.
    pub(super) fn relative_side(&mut self, form: &Form, scope: Scope) -> Option<Option<Side>> {
        let word = form.word().filter(|word| matches!(*word, "friend" | "enemy"))?;
        if self.names.get(word).is_some() {
            return None;
        }
        let viewer = self.viewer(form, scope, word);
        Some(viewer.map(|side| if word == "friend" { side } else { side.other() }))
    }

    pub(super) fn viewer(&mut self, form: &Form, scope: Scope, word: &str) -> Option<Side> {
        scope.viewer.or_else(|| {
            self.findings.fail(
                Diagnostic::new(MISPLACED, format!("`{word}` means nothing without a player"))
                    .label(form.span, "this is no player's move, `win` or `forbid`")
                    .help("name the player, the piece or the compass direction instead"),
            )
        })
    }
}

pub(super) fn not(condition: Condition) -> Condition {
    Condition::Not(Box::new(condition))
}

fn comparison(word: &str) -> Option<Comparison> {
    Some(match word {
        "=" => Comparison::Equal,
        "!=" => Comparison::Unequal,
        "<" => Comparison::Less,
        "<=" => Comparison::AtMost,
        ">" => Comparison::Greater,
        ">=" => Comparison::AtLeast,
        _ => return None,
    })
}

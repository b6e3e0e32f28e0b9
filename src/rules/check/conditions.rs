//! Conditions.

use super::options::switch;
use super::{Checker, Enclosure, Environment};
use crate::diagnostic::Diagnostic;
use crate::rules::findings::{WRONG_SHAPE, every};
use crate::rules::names::NameKind;
use crate::rules::unexpected::MISPLACED;
use crate::rules::vocabulary::Place;
use crate::rules::{Comparison, Condition, MAX_NUMBER, Meaning, Points, SettingValue, Side};
use crate::syntax::Form;

const PLACE: Place = Place::Condition;

impl Checker<'_> {
    pub(super) fn condition(&mut self, form: &Form, env: Environment) -> Option<Condition> {
        self.term(form, Meaning::Condition, |this| match (form.word(), this.names.resolve(form)) {
            (None, _) => this.condition_form(form, env),
            (_, Some((NameKind::Option, index))) => match this.options[index]? {
                SettingValue::Switch(value) => Some(Condition::Fixed(value)),
                SettingValue::Number(_) => this.not_a_value(form, PLACE),
            },
            (Some(word), None) if switch(word).is_some() => switch(word).map(Condition::Fixed),
            _ => this.not_a_value(form, PLACE),
        })
    }

    fn condition_form(&mut self, form: &Form, env: Environment) -> Option<Condition> {
        let word = form.clause().map_or("", |(word, _)| word);
        if let Some(comparison) = comparison(word) {
            let parts = self.findings.exactly::<2>(form, PLACE)?;
            let [left, right] = parts.each_ref().map(|part| self.number(part, env));
            return Some(Condition::Compare(comparison, left?, right?));
        }
        match word {
            "and" | "or" => {
                let parts = self.findings.parts(form, PLACE)?;
                let parts = every(parts.iter().map(|part| self.condition(part, env)))?;
                Some(if word == "and" { Condition::And(parts) } else { Condition::Or(parts) })
            }
            "not" => {
                let [part] = self.findings.exactly(form, PLACE)?;
                self.condition(part, env).map(not)
            }
            "any" => self.all_points(form, PLACE, env).map(Condition::Any),
            "none" => self.all_points(form, PLACE, env).map(Condition::Any).map(not),
            "in-line" => self.all_points(form, PLACE, env).map(Condition::InLine),
            "in-a-row" => self.in_a_row(form, env).map(Condition::Any),
            "at" => self.two_sets(form, env).map(|(a, b)| Condition::At(a, b)),
            "within" => self.two_sets(form, env).map(|(a, b)| Condition::Within(a, b)),
            "fills" => self.two_sets(form, env).map(|(a, b)| Condition::Within(b, a)),
            "to-move" => {
                let [player] = self.findings.exactly(form, PLACE)?;
                self.side(player, env).map(Condition::ToMove)
            }
            "in-phase" => {
                let [phase] = self.findings.exactly(form, PLACE)?;
                self.phase(phase).map(Condition::InPhase)
            }
            "blocked" => {
                let [player] = self.findings.exactly(form, PLACE)?;
                let side = self.side(player, env);
                let help = "elsewhere, ask `(none (can (move Player)))`";
                self.only_in(form, env, &[Enclosure::Ending], "`win` and `draw`", help)?;
                side.map(Condition::Blocked)
            }
            "repeated" => {
                let [times] = self.findings.exactly(form, PLACE)?;
                let times = self.bounded(times, 2..=MAX_NUMBER, "the count of `repeated`");
                let help = "to ban a repetition, write `(forbid Player (repeated 3))`";
                let enclosures = [Enclosure::Ending, Enclosure::Forbid];
                self.only_in(form, env, &enclosures, "`win`, `draw` and `forbid`", help)?;
                Some(Condition::Repeated(times? as u16))
            }
            "shuttled" => self.shuttled(form, env),
            _ => self.not_a_value(form, PLACE),
        }
    }

    fn two_sets(&mut self, form: &Form, env: Environment) -> Option<(Points, Points)> {
        let (first, rest) = self.findings.parts(form, PLACE)?.split_first()?;
        let (first, rest) = (self.points(first, env), self.union(rest, env));
        first.zip(rest)
    }

    fn shuttled(&mut self, form: &Form, env: Environment) -> Option<Condition> {
        let (times, player) = self.findings.parts(form, PLACE)?.split_last()?;
        let times = self.bounded(times, 1..=MAX_NUMBER, "the count of `shuttled`");
        let side = match player {
            [player] => self.side(player, env),
            _ if env.enclosure == Enclosure::Forbid => env.viewer,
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
        env: Environment,
        enclosures: &[Enclosure],
        homes: &str,
        help: &str,
    ) -> Option<()> {
        if enclosures.contains(&env.enclosure) {
            return Some(());
        }
        let word = form.clause()?.0;
        let label = if env.in_can() { "this is inside a `can`" } else { "it cannot be asked here" };
        self.findings.fail(
            Diagnostic::new(MISPLACED, format!("`{word}` can be asked only in {homes}"))
                .label(form.span, label)
                .help(help),
        )
    }

    /// A player by name, or as `friend` or `enemy`.
    pub(super) fn side(&mut self, form: &Form, env: Environment) -> Option<Side> {
        self.relative_side(form, env).unwrap_or_else(|| self.player(form))
    }

    /// `None` unless `form` is the built-in `friend` or `enemy`.
    pub(super) fn relative_side(&mut self, form: &Form, env: Environment) -> Option<Option<Side>> {
        let word = form.word().filter(|word| matches!(*word, "friend" | "enemy"))?;
        if self.names.get(word).is_some() {
            return None;
        }
        let viewer = self.viewer(form, env, word);
        Some(viewer.map(|side| if word == "friend" { side } else { side.other() }))
    }

    pub(super) fn viewer(&mut self, form: &Form, env: Environment, word: &str) -> Option<Side> {
        env.viewer.or_else(|| {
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

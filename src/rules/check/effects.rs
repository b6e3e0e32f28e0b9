//! What a move does once it has landed.

use super::{Checker, Environment};
use crate::diagnostic::Diagnostic;
use crate::rules::findings::{WRONG_SHAPE, every, head, head_span};
use crate::rules::names::NameKind;
use crate::rules::unexpected::MISPLACED;
use crate::rules::vocabulary::Place;
use crate::rules::{CounterId, Effect, MarkId, MarkRole, Meaning};
use crate::syntax::Form;

const PLACE: Place = Place::Effect;

impl Checker<'_> {
    pub(super) fn effects(&mut self, form: &Form, env: Environment) -> Option<Vec<Effect>> {
        self.term(form, Meaning::Effects, |this| this.effect_form(form, env))
    }

    fn effect_form(&mut self, form: &Form, env: Environment) -> Option<Vec<Effect>> {
        let effect = match head(form).unwrap_or_default() {
            "capture" => Effect::Capture(self.all_points(form, PLACE, env)?),
            "capture-later" if env.route.is_none() => {
                return self.findings.fail(
                    Diagnostic::new(MISPLACED, "`capture-later` belongs inside a move")
                        .label(head_span(form), "the turn is already ending here")
                        .help("write `capture`")
                        .fix(head_span(form), "capture"),
                );
            }
            "capture-later" => {
                let taken = self.memory(MarkRole::Taken, form.span)?;
                Effect::CaptureLater(taken, self.all_points(form, PLACE, env)?)
            }
            "put" => {
                let (piece, points) = self.findings.parts(form, PLACE)?.split_first()?;
                let (piece, points) = (self.piece(piece), self.union(points, env));
                Effect::Put(piece?, points?)
            }
            "become" => match (self.findings.parts(form, PLACE)?.split_first()?, env.route) {
                ((piece, []), Some(route)) => {
                    self.suits(form, route)?;
                    Effect::Become(self.piece(piece)?)
                }
                ((_, []), None) => {
                    return self.findings.fail(
                        Diagnostic::new(WRONG_SHAPE, "outside a move, `become` must say where")
                            .label(form.span, "there is no `to` here")
                            .help("write `(become piece moved)`, or name other points"),
                    );
                }
                ((piece, points), _) => {
                    let (piece, points) = (self.piece(piece), self.union(points, env));
                    Effect::Convert(piece?, points?)
                }
            },
            "set" => self.assignment(form, env)?,
            "if" => {
                let parts = self.findings.parts(form, PLACE)?;
                let condition = self.condition(&parts[0], env);
                let yes = self.inner_effects(&parts[1..2], env);
                let no = self.inner_effects(&parts[2..], env);
                Effect::If(condition?, yes?, no?)
            }
            "then" => {
                let parts = self.findings.parts(form, PLACE)?;
                return self.inner_effects(parts, env);
            }
            _ => return self.unexpected(form, &[PLACE]),
        };
        Some(vec![effect])
    }

    pub(super) fn inner_effects(
        &mut self,
        forms: &[Form],
        env: Environment,
    ) -> Option<Vec<Effect>> {
        let lists = every(forms.iter().map(|form| self.effects(form, env)));
        Some(lists?.into_iter().flatten().collect())
    }

    fn assignment(&mut self, form: &Form, env: Environment) -> Option<Effect> {
        let (target, values) = self.findings.parts(form, PLACE)?.split_first()?;
        let number = |this: &mut Self| {
            let [_, value] = this.findings.exactly(form, PLACE)?;
            this.number(value, env)
        };
        match head(target) {
            Some("reserve") => {
                let [piece] = self.findings.exactly(target, Place::Number)?;
                let (piece, value) = (self.piece(piece), number(self));
                Some(Effect::SetReserve(piece?, value?))
            }
            Some(_) => self.not_one_of(&target.list()?[0], "thing to set", ["reserve"].into_iter()),
            None => match self.named(target, &[NameKind::Counter, NameKind::Mark])? {
                (NameKind::Counter, index) => {
                    Some(Effect::SetCounter(CounterId(index as u8), number(self)?))
                }
                (_, index) => Some(Effect::SetMark(MarkId(index as u8), self.union(values, env)?)),
            },
        }
    }
}

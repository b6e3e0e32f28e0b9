//! What a move does once it has landed.

use super::{Checker, Scope};
use crate::rules::findings::{every, head};
use crate::rules::names::NameKind;
use crate::rules::vocabulary::Place;
use crate::rules::{CounterId, Effect, MarkId};
use crate::syntax::Form;

const PLACE: Place = Place::Effect;

impl Checker<'_> {
    pub(super) fn effects(&mut self, form: &Form, scope: Scope) -> Option<Vec<Effect>> {
        let effect = match head(form).unwrap_or_default() {
            "capture" => Effect::Capture(self.all_points(form, PLACE, scope)?),
            "put" => {
                let (piece, points) = self.findings.at_least(form, PLACE, 2)?.split_first()?;
                let (piece, points) = (self.piece(piece), self.union(points, scope));
                Effect::Put(piece?, points?)
            }
            "become" => {
                self.suits(form, scope.route?)?;
                let [piece] = self.findings.exactly(form, PLACE)?;
                Effect::Become(self.piece(piece)?)
            }
            "set" => self.assignment(form, scope)?,
            "if" => {
                let parts = self.findings.parts(form, PLACE, 2..=3)?;
                let condition = self.condition(&parts[0], scope);
                let yes = self.inner_effects(&parts[1..2], scope);
                let no = self.inner_effects(&parts[2..], scope);
                Effect::If(condition?, yes?, no?)
            }
            "then" => {
                let parts = self.findings.at_least(form, PLACE, 1)?;
                return self.inner_effects(parts, scope);
            }
            _ => return self.misfit(form, &[PLACE]),
        };
        Some(vec![effect])
    }

    fn inner_effects(&mut self, forms: &[Form], scope: Scope) -> Option<Vec<Effect>> {
        let lists =
            every(forms.iter().map(|form| self.nested(form, |this| this.effects(form, scope))));
        Some(lists?.into_iter().flatten().collect())
    }

    fn assignment(&mut self, form: &Form, scope: Scope) -> Option<Effect> {
        let (target, values) = self.findings.at_least(form, PLACE, 2)?.split_first()?;
        let number = |this: &mut Self| {
            let [_, value] = this.findings.exactly(form, PLACE)?;
            this.number(value, scope)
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
                (_, index) => {
                    Some(Effect::SetMark(MarkId(index as u8), self.union(values, scope)?))
                }
            },
        }
    }
}

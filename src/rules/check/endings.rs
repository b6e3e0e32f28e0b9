//! `win`, `draw` and `forbid`.

use super::{Checker, Clauses, Enclosure, Environment};
use crate::rules::findings::every;
use crate::rules::vocabulary::Place;
use crate::rules::{Condition, Ending, Forbid, Side};
use crate::syntax::Form;

impl<'a> Checker<'a> {
    pub(super) fn forbids(&mut self, game: &Clauses<'a>) -> Option<Vec<Forbid>> {
        self.warn_of_repeats(&game.all("forbid").collect::<Vec<_>>());
        every(game.all("forbid").map(|clause| {
            let (player, condition, reason) = self.about_player(clause, Enclosure::Forbid)?;
            Some(Forbid { player, condition, reason, span: clause.span })
        }))
    }

    pub(super) fn endings(&mut self, game: &Clauses<'a>) -> Option<Vec<Ending>> {
        let endings = || game.iter().filter(|(word, _)| matches!(*word, "win" | "draw"));
        self.warn_of_repeats(&endings().map(|(_, clause)| clause).collect::<Vec<_>>());
        every(endings().map(|(word, clause)| {
            if word == "win" {
                let (winner, condition, reason) = self.about_player(clause, Enclosure::Ending)?;
                return Some(Ending { winner: Some(winner), condition, reason, span: clause.span });
            }
            let parts = self.findings.parts(clause, Place::Game)?;
            let env = Environment { enclosure: Enclosure::Ending, ..Environment::default() };
            let (condition, reason) = self.with_reason(parts, env)?;
            Some(Ending { winner: None, condition, reason, span: clause.span })
        }))
    }

    fn about_player(
        &mut self,
        clause: &Form,
        enclosure: Enclosure,
    ) -> Option<(Side, Condition, Option<String>)> {
        let (player, rest) = self.findings.parts(clause, Place::Game)?.split_first()?;
        let side = self.player(player);
        // After a wrong name, the condition is still worth checking; after anything else, the
        // parts are probably out of step.
        player.word()?;
        let env =
            Environment { enclosure, viewer: side.or(Some(Side::First)), ..Environment::default() };
        let (condition, reason) = self.with_reason(rest, env)?;
        Some((side?, condition, reason))
    }

    pub(super) fn with_reason(
        &mut self,
        parts: &[Form],
        env: Environment,
    ) -> Option<(Condition, Option<String>)> {
        let condition = self.condition(&parts[0], env);
        let reason = match parts.get(1) {
            Some(second) if second.list().is_some() => {
                let help = "join several conditions with `(and …)` or `(or …)`";
                return self.findings.expected(second, "a reason in quotes, or nothing,", help);
            }
            Some(reason) => Some(self.findings.text(reason)?),
            None => None,
        };
        Some((condition?, reason))
    }
}

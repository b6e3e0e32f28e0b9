//! The clauses that judge or finish a whole turn: `after-turn`, `must-end` and `most`.

use super::{Checker, Clauses, Enclosure, Environment};
use crate::rules::findings::every;
use crate::rules::names::NameKind;
use crate::rules::vocabulary::Place;
use crate::rules::{Effect, MarkRole, Number, Points, Requirement, Side};
use crate::syntax::{Form, FormKind};

const MAX_SCORES: usize = 4;

impl<'a> Checker<'a> {
    pub(super) fn after_turn(&mut self, game: &Clauses<'a>) -> Option<[Vec<Effect>; 2]> {
        let taken = self.remembered(MarkRole::Taken).map(|it| Effect::Capture(Points::Mark(it)));
        let mut effects = Side::BOTH.map(|_| Vec::from_iter(taken.clone()));
        self.for_each_side(game, "after-turn", &mut |this, side, _, parts, env| {
            effects[side.index()].extend(this.inner_effects(parts, env)?);
            Some(())
        })?;
        Some(effects)
    }

    pub(super) fn requirements(&mut self, game: &Clauses<'a>) -> Option<Vec<Requirement>> {
        let mut requirements = Vec::new();
        self.for_each_side(game, "must-end", &mut |this, player, clause, parts, env| {
            if let Some(extra) = parts.get(2) {
                let help = "write it as `(must-end [Player] CONDITION [\"reason\"])`";
                return this.findings.expected(extra, "a closing bracket", help);
            }
            let (condition, reason) = this.with_reason(parts, env)?;
            requirements.push(Requirement { player, condition, reason, span: clause.span });
            Some(())
        })?;
        Some(requirements)
    }

    pub(super) fn scores(&mut self, game: &Clauses<'a>) -> Option<[Vec<Number>; 2]> {
        let mut scores = [Vec::new(), Vec::new()];
        self.for_each_side(game, "most", &mut |this, side, _, parts, env| {
            let scores = &mut scores[side.index()];
            if let Some(extra) = parts.get(MAX_SCORES - scores.len()) {
                this.findings.too_many(extra.span, MAX_SCORES, "numbers in a player's `most`");
                return None;
            }
            for (part, score) in
                parts.iter().zip(every(parts.iter().map(|it| this.number(it, env)))?)
            {
                if matches!(score, Number::Fixed(_)) && matches!(part.kind, FormKind::Number(_)) {
                    this.findings.needless(part.span, "this is the same for every turn", None);
                }
                scores.push(score);
            }
            Some(())
        })?;
        Some(scores)
    }

    /// Checks the parts of each such clause for the player whom it names, or else for both.
    fn for_each_side(
        &mut self,
        game: &Clauses<'a>,
        word: &str,
        check: &mut CheckSide<'_, 'a>,
    ) -> Option<()> {
        self.warn_of_repeats(&game.all(word).collect::<Vec<_>>());
        let results = game.all(word).map(|clause| {
            let (sides, parts) = match self.findings.parts(clause, Place::Game)? {
                [first, rest @ ..] if self.is_meant_as_player(first, rest) => {
                    self.findings.at_least(clause, Place::Game, 2)?;
                    (vec![self.player(first)?], rest)
                }
                parts => (Side::BOTH.to_vec(), parts),
            };
            sides.into_iter().try_for_each(|side| {
                let env = Environment {
                    enclosure: Enclosure::Turn,
                    viewer: Some(side),
                    ends_turn: true,
                    ..Environment::default()
                };
                check(self, side, clause, parts, env)
            })
        });
        every(results).map(drop)
    }

    fn is_meant_as_player(&self, first: &Form, rest: &[Form]) -> bool {
        first.word().is_some_and(|word| match self.names.get(word) {
            Some(name) => name.kind == NameKind::Player,
            None => rest.first().is_some_and(|next| next.list().is_some()),
        })
    }
}

/// Takes the player, the clause, and its parts after the player's name.
type CheckSide<'f, 'a> =
    dyn FnMut(&mut Checker<'a>, Side, &Form, &[Form], Environment) -> Option<()> + 'f;

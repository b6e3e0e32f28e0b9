//! The clauses that change no rule.

use super::{Checker, Clauses};
use crate::diagnostic::Span;
use crate::rules::About;
use crate::rules::vocabulary::Place;

impl<'a> Checker<'a> {
    pub(super) fn about(&mut self, game: &Clauses<'a>) -> About {
        About {
            title: self.one_text(game, "title", Place::Game).unwrap_or_default(),
            also_called: self.texts(game, "also-called"),
            origin: self.one_text(game, "origin", Place::Game),
            sources: self.texts(game, "source"),
            notes: self.texts(game, "note"),
            variants: Vec::new(),
        }
    }

    pub(super) fn one_text(
        &mut self,
        clauses: &Clauses<'a>,
        word: &str,
        place: Place,
    ) -> Option<String> {
        let text = self.value_of(clauses, word, place)?;
        self.findings.text(text)
    }

    fn texts(&mut self, game: &Clauses<'a>, word: &str) -> Vec<String> {
        let mut texts = Vec::new();
        for clause in game.all(word) {
            let parts = self.findings.parts(clause, Place::Game).unwrap_or_default();
            // Unquoted words are one mistake, not one each.
            texts.extend(parts.iter().map_while(|part| self.findings.text(part)));
        }
        texts
    }

    pub(super) fn allowed(&mut self, game: &Clauses<'a>) -> Vec<(String, Span)> {
        let mut codes = Vec::new();
        for clause in game.all("allow") {
            for part in self.findings.parts(clause, Place::Game).unwrap_or_default() {
                let code = part.word().or_else(|| {
                    let help = "write it without quotes, as in `(allow unused_name)`";
                    self.findings.expected(part, "the code of a warning", help)
                });
                let code = code.map(|code| code.strip_prefix("hunt::").unwrap_or(code));
                codes.extend(code.map(|code| (code.to_owned(), part.span)));
            }
        }
        codes
    }
}

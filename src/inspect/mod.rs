//! Everything that `hunt check` does to a rule file.

use crate::diagnostic::Report;
use crate::game::Game;
use crate::rules::{Choices, Rulebook};

/// Checks the main version of a rule file and each of its variants.
pub(crate) fn check(book: &Rulebook) -> Report {
    let mut report = Report { files: book.files().to_vec(), diagnostics: Vec::new() };
    let variants = book.variants().into_iter().map(|variant| vec![variant]);
    for variants in std::iter::once(Vec::new()).chain(variants) {
        let failure = Game::compile(book, &Choices { variants, settings: Vec::new() }).err();
        for diagnostic in failure.into_iter().flat_map(|failure| failure.diagnostics) {
            if !report.diagnostics.contains(&diagnostic) {
                report.diagnostics.push(diagnostic);
            }
        }
    }
    report
}

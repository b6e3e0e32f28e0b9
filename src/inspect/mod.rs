//! Everything that `hunt check` does to a rule file.
//!
//! A *version* is the main game or one of its variants. Each is checked and compiled, its examples
//! are run, and then the lints look at the game itself.

mod budget;
mod examples;
mod ledger;

use budget::Budget;
use ledger::Ledger;

use crate::diagnostic::Report;
use crate::game::Game;
use crate::rules::{Checked, Choices, Rulebook};

pub(crate) struct Inspection {
    pub(crate) report: Report,
    /// The first version, if it compiles.
    pub(crate) game: Option<Game>,
    pub(crate) variants: usize,
    pub(crate) examples: usize,
}

/// Checks the main version of a rule file and each of its variants.
pub(crate) fn check(book: &Rulebook) -> Report {
    inspect(book, &Choices::default()).report
}

/// Checks the one version that `choices` gives or, if it chooses nothing, every version.
pub(crate) fn inspect(book: &Rulebook, choices: &Choices) -> Inspection {
    let variants = if *choices == Choices::default() { book.variants() } else { Vec::new() };
    let (mut ledger, mut budget) = (Ledger::default(), Budget::new(10_000_000));
    let (mut first, mut examples) = (None, 0);
    for variant in std::iter::once(None).chain(variants.iter().map(|name| Some(name.as_str()))) {
        let mut choices = choices.clone();
        choices.variants.extend(variant.map(str::to_owned));
        let Checked { rules, report, .. } = book.check(&choices);
        let mut found = report.diagnostics;
        match rules.map(|rules| Game::from_rules(rules, book, &choices)) {
            Some(Ok(game)) => {
                let trials = examples::run(&game, &mut budget);
                examples += trials.run;
                found.extend(trials.failures);
                first = first.or(variant.is_none().then_some(game));
            }
            Some(Err(errors)) => found.extend(errors),
            None => {}
        }
        found.into_iter().for_each(|diagnostic| ledger.enter(diagnostic, variant));
    }
    let report = Report { files: book.files().to_vec(), diagnostics: ledger.into_diagnostics() };
    Inspection { report, game: first, variants: variants.len() + choices.variants.len(), examples }
}

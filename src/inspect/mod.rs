//! Everything that `hunt check` does to a rule file.
//!
//! A *version* is the main game or one of its variants. Each is checked and compiled, its examples
//! are run, and then the lints look at the game itself.

mod budget;
mod examples;
mod explore;
mod ledger;
mod lints;
mod prospect;

use budget::Budget;
use ledger::Ledger;
use lints::Usage;

use crate::diagnostic::{Diagnostic, FileId, Report, Severity, Span};
use crate::game::Game;
use crate::machine::Machine;
use crate::rules::{Checked, Choices, Rulebook, SettingValue, written};

/// The work that one file may take, and the lints' share of it.
const FILE_WORK: u64 = 10_000_000;
const LINT_WORK: u64 = 1_000_000;
/// The most that the lints take for one version.
const VERSION_LINT_WORK: u64 = 30_000;
/// How many yes/no options are tried the other way before a rule is called dead.
const MOST_SWITCHES: usize = 16;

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
    let whole = *choices == Choices::default();
    let variants = if whole { book.variants() } else { Vec::new() };
    let mut inspector = Inspector {
        book,
        budget: Budget::new(FILE_WORK),
        ledger: Ledger::default(),
        usage: whole.then(Usage::default),
        examples: 0,
    };
    let game = inspector.version(choices, None, VERSION_LINT_WORK);
    let work = VERSION_LINT_WORK.min(LINT_WORK / (variants.len() as u64 + 1));
    let mut checked = choices.variants.len();
    for variant in &variants {
        if inspector.budget.is_spent() {
            inspector.usage = None;
            let quiet = |game: &Game| lints::allows(game.rules(), lints::PARTLY_CHECKED);
            if !game.as_ref().is_some_and(quiet) {
                inspector.enter(skipped_variants(variant), None);
            }
            break;
        }
        let choices = Choices { variants: vec![variant.clone()], settings: Vec::new() };
        inspector.version(&choices, Some(variant), work);
        checked += 1;
    }
    for unused in inspector.usage.take().into_iter().flat_map(Usage::unused) {
        inspector.enter(unused, None);
    }
    let diagnostics = inspector.ledger.into_diagnostics();
    let report = Report { files: book.files().to_vec(), diagnostics };
    Inspection { report, game, variants: checked, examples: inspector.examples }
}

struct Inspector<'a> {
    book: &'a Rulebook,
    budget: Budget,
    ledger: Ledger,
    /// `None` once some version is missing, which might have used any name.
    usage: Option<Usage>,
    examples: usize,
}

impl Inspector<'_> {
    fn version(&mut self, choices: &Choices, variant: Option<&str>, work: u64) -> Option<Game> {
        let Checked { rules, report, names, .. } = self.check(choices);
        let mut found = report.diagnostics;
        let compiled = rules.map(|rules| Game::from_rules(rules, self.book, choices));
        let game =
            compiled.and_then(|compiled| compiled.map_err(|errors| found.extend(errors)).ok());
        if let Some(game) = &game {
            let trials = examples::run(game, &mut self.budget);
            self.examples += trials.run;
            found.extend(trials.failures);
            found.extend(trials.cut_short.map(skipped_examples));
            found.extend(self.lint(game, work));
            let allowed = |it: &Diagnostic| lints::allows(game.rules(), it.code);
            found.retain(|it| it.code.severity == Severity::Error || !allowed(it));
            self.usage.iter_mut().for_each(|usage| usage.note(&names, game.rules()));
        } else {
            // Without rules, there is no telling which warnings the file allows.
            found.retain(|it| it.code.severity == Severity::Error);
            self.usage = None;
        }
        found.into_iter().for_each(|diagnostic| self.enter(diagnostic, variant));
        game
    }

    fn check(&mut self, choices: &Choices) -> Checked {
        let checked = self.book.check(choices);
        self.budget.spend(budget::checking(&checked));
        checked
    }

    fn run_lints(&mut self, machine: &Machine, work: u64) -> Vec<Diagnostic> {
        self.budget.spend(budget::compiling(machine) + 2 * work);
        lints::run(machine, work)
    }

    /// A rule that comes alive when a yes/no option is set the other way is not a mistake.
    fn lint(&mut self, game: &Game, work: u64) -> Vec<Diagnostic> {
        let mut found = self.run_lints(game.machine(), work);
        let switches = game.rules().options.iter().filter_map(|option| match option.value {
            SettingValue::Switch(on) => Some((option.name.clone(), if on { "no" } else { "yes" })),
            SettingValue::Number(_) => None,
        });
        for (name, other) in switches.take(MOST_SWITCHES) {
            if !found.iter().any(lints::is_dead_rule) || self.budget.is_spent() {
                break;
            }
            let mut choices = game.choices().clone();
            choices.settings.retain(|(option, _)| *option != name);
            choices.settings.push((name, other.to_owned()));
            if let Some(Ok(machine)) = self.check(&choices).rules.map(Machine::compile) {
                let key = |it: &Diagnostic| (it.code, ledger::place(it).map(written));
                let still: Vec<_> = self.run_lints(&machine, work).iter().map(key).collect();
                found.retain(|it| !lints::is_dead_rule(it) || still.contains(&key(it)));
            }
        }
        found
    }

    /// Makes a diagnostic point at text as it is written, and into the file that was asked for.
    fn enter(&mut self, mut diagnostic: Diagnostic, variant: Option<&str>) {
        let labels = &mut diagnostic.labels;
        labels.iter_mut().for_each(|(span, _)| *span = written(*span));
        if !labels.is_empty() && labels.iter().all(|(span, _)| span.file != FileId(0)) {
            let label = |span| (span, "in the rules inherited here".to_owned());
            labels.extend(self.book.extends_span().map(label));
        }
        self.ledger.enter(diagnostic, variant);
    }
}

fn skipped_variants(first: &str) -> Diagnostic {
    let message =
        format!("the variants from `{first}` on were not checked, as that would take too long");
    Diagnostic::new(lints::PARTLY_CHECKED, message)
        .help("check one with `--variant NAME`, or move some to a file that extends this one")
}

fn skipped_examples(first: Span) -> Diagnostic {
    Diagnostic::new(
        lints::PARTLY_CHECKED,
        "some examples were not run, as that would take too long",
    )
    .label(first, "the check stopped here")
    .help("move this and the later ones to a file that extends this one")
}

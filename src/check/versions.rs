//! Takes each version of a rule file through the checker, its examples and the lints.
//!
//! A *version* is the main game or one of its variants.

use std::collections::HashSet;

use super::budget::{self, Budget};
use super::dedup::{self, Deduplicator};
use super::examples;
use super::explore::Effort;
use super::lints::{self, Linted, Usage};
use crate::diagnostic::{Code, Diagnostic, FileId, Report, Severity, Span};
use crate::game::Game;
use crate::machine::Machine;
use crate::rules::{Checked, Choices, Name, Rulebook, SettingValue, written};

/// The work that one file may take, and the lints' share of it.
const FILE_WORK: u64 = 10_000_000;
const LINT_WORK: u64 = 1_000_000;
/// The most that the lints take for one version.
const VERSION_LINT_WORK: u64 = 30_000;
/// What they may take besides, in all, to follow a game whose moves are slow.
const SLOW_GAME_WORK: u64 = 1_500_000;
/// How many yes/no options are tried the other way before a rule is called dead.
const MOST_SWITCHES: usize = 16;

pub(crate) struct Inspected {
    pub(crate) report: Report,
    /// The first version, if it compiles.
    pub(crate) game: Option<Game>,
    pub(crate) variants: usize,
    pub(crate) examples: usize,
}

/// Checks the one version that `choices` gives or, if it chooses nothing, every version.
pub(crate) fn inspect(book: &Rulebook, choices: &Choices) -> Inspected {
    let whole = *choices == Choices::default();
    let variants = if whole { book.variants() } else { Vec::new() };
    let mut inspector = Inspector {
        book,
        budget: Budget::new(FILE_WORK),
        diagnostics: Deduplicator::default(),
        slow_games: Budget::new(SLOW_GAME_WORK),
        busy: HashSet::new(),
        usage: whole.then(Usage::default),
        examples: 0,
    };
    let game = inspector.version(choices, None, VERSION_LINT_WORK);
    let work = VERSION_LINT_WORK.min(LINT_WORK / (variants.len() as u64 + 1));
    let mut checked = choices.variants.len();
    for (index, variant) in variants.iter().enumerate() {
        if inspector.budget.is_spent() {
            inspector.usage = None;
            let quiet = |game: &Game| lints::allows(game.rules(), lints::PARTLY_CHECKED);
            if !game.as_ref().is_some_and(quiet) {
                inspector.enter(skipped_variants(variant), None);
            }
            let unrun = variants[index..].iter().find_map(|name| book.first_example(name));
            unrun.into_iter().for_each(|span| inspector.enter(examples::not_reached(span), None));
            break;
        }
        let choices = Choices { variants: vec![variant.clone()], settings: Vec::new() };
        inspector.version(&choices, Some(variant), work);
        checked += 1;
    }
    for unused in inspector.usage.take().into_iter().flat_map(Usage::unused) {
        inspector.enter(unused, None);
    }
    let mut diagnostics = inspector.diagnostics.into_diagnostics();
    diagnostics
        .retain(|it| !dedup::place(it).is_some_and(|at| inspector.busy.contains(&(it.code, at))));
    let report = Report { files: book.files().to_vec(), diagnostics };
    Inspected { report, game, variants: checked, examples: inspector.examples }
}

struct Inspector<'a> {
    book: &'a Rulebook,
    budget: Budget,
    diagnostics: Deduplicator,
    slow_games: Budget,
    /// Each warning of idle text that some version gives no cause for.
    busy: HashSet<(Code, Span)>,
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
            found.extend(self.lint(game, &names, work));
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

    fn run_lints(&mut self, machine: &Machine, names: &[Name], work: u64) -> Linted {
        let effort = Effort { usual: work, first_game: self.slow_games.left() / 2 };
        let linted = lints::run(machine, names, effort);
        self.slow_games.spend(linted.work.saturating_sub(2 * work));
        self.budget.spend(budget::compiling(machine) + linted.work);
        linted
    }

    /// A rule that comes alive when a yes/no option is set the other way is not a mistake.
    fn lint(&mut self, game: &Game, names: &[Name], work: u64) -> Vec<Diagnostic> {
        let key = |it: &Diagnostic| (it.code, dedup::place(it).map(written));
        let Linted { warnings: mut found, subjects, .. } =
            self.run_lints(game.machine(), names, work);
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
                let still: HashSet<_> =
                    self.run_lints(&machine, names, work).warnings.iter().map(key).collect();
                found.retain(|it| !lints::is_dead_rule(it) || still.contains(&key(it)));
            }
        }
        let idle: HashSet<_> = found.iter().map(key).collect();
        for code in lints::IDLE_TEXT {
            let busy = subjects.iter().filter(|&&span| !idle.contains(&(code, Some(span))));
            self.busy.extend(busy.map(|&span| (code, span)));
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
        self.diagnostics.enter(diagnostic, variant);
    }
}

fn skipped_variants(first: &str) -> Diagnostic {
    let message =
        format!("the variants from `{first}` on were not checked, as that would take too long");
    Diagnostic::new(lints::PARTLY_CHECKED, message)
        .help("check one with `--variant NAME`, or move some to a file that extends this one")
}

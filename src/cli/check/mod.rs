//! `hunt check`.

mod watch;

use std::collections::HashSet;
use std::path::PathBuf;

use serde_json::{Value, json};

use super::arguments::{ChoiceArgs, Format};
use super::fmt::rule_files;
use super::output::{self, say};
use super::{Failure, Result};
use crate::diagnostic::{Diagnostic, Report, Severity};
use crate::game::Game;
use crate::inspect::inspect;
use crate::render::english::{count, list};
use crate::rules::Rulebook;

/// Find the mistakes in rule files, and run their examples
///
/// Checks the main version of each file and each of its variants. With --variant or --set, checks
/// just the version that they choose.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  hunt check mine.hunt
  hunt check --watch mine.hunt    Again on every save, with the board
  hunt check --deny-warnings variants/")]
pub(super) struct Args {
    /// Rule files, folders to search for `.hunt` files, or shipped games
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,

    #[command(flatten)]
    choices: ChoiceArgs,

    /// Fail on warnings too
    #[arg(long)]
    deny_warnings: bool,

    /// Keep running, and show the diagnostics and the board again on every save
    #[arg(long)]
    watch: bool,

    /// How to give the diagnostics
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

/// What one pass over the files found.
#[derive(Default)]
struct Round {
    /// Each file that was asked for, with the diagnostics that no earlier one had.
    reports: Vec<(String, Report)>,
    /// Every file on disk that was read or looked for.
    read: Vec<PathBuf>,
    /// The first version of each file that compiles, with the file's path.
    games: Vec<(PathBuf, Game)>,
    variants: usize,
    examples: usize,
}

pub(super) fn run(args: &Args) -> Result {
    if args.watch {
        return watch::run(args);
    }
    let round = Round::over(&rule_files(&args.paths)?, args);
    let told = round.tell(args.format);
    let denied = args.deny_warnings && round.count(Severity::Warning) > 0;
    if denied || round.count(Severity::Error) > 0 { Err(Failure::Reported) } else { told }
}

impl Round {
    fn over(files: &[PathBuf], args: &Args) -> Self {
        let mut round = Self::default();
        // A mistake in a file that others extend would otherwise come once for each of them.
        let mut told = HashSet::new();
        for path in files {
            let name = path.to_string_lossy().into_owned();
            let book = Rulebook::open(&name);
            let found = inspect(&book, &args.choices.choices());
            let Report { files, mut diagnostics } = found.report;
            diagnostics.retain(|diagnostic| {
                let place = diagnostic.labels.first().map(|(span, _)| {
                    let file = &files[usize::from(span.file.0)].name;
                    (std::fs::canonicalize(file).unwrap_or_else(|_| file.into()), span.start)
                });
                told.insert((place.ok_or_else(|| name.clone()), diagnostic.message.clone()))
            });
            round.reports.push((name, Report { files, diagnostics }));
            round.read.extend_from_slice(book.paths());
            round.games.extend(found.game.filter(|_| args.watch).map(|game| (path.clone(), game)));
            round.variants += found.variants;
            round.examples += found.examples;
        }
        round
    }

    fn count(&self, severity: Severity) -> usize {
        let diagnostics = self.reports.iter().flat_map(|(_, report)| &report.diagnostics);
        diagnostics.filter(|diagnostic| diagnostic.code.severity == severity).count()
    }

    fn tell(&self, format: Format) -> Result {
        if format == Format::Json {
            let diagnostics = self.reports.iter().flat_map(|(name, report)| {
                report.diagnostics.iter().map(move |diagnostic| as_json(diagnostic, name, report))
            });
            return Ok(say!("{}", json!({ "diagnostics": diagnostics.collect::<Vec<_>>() }))?);
        }
        for (_, report) in self.reports.iter().filter(|(_, it)| !it.diagnostics.is_empty()) {
            output::diagnose(report);
            output::note!("");
        }
        Ok(say!("{}", self.summary())?)
    }

    fn summary(&self) -> String {
        let tally = |items: &[(usize, &str)]| {
            list(items.iter().filter(|item| item.0 > 0).map(|&(n, noun)| count(n, noun)), "and")
        };
        let checked = tally(&[
            (self.reports.len(), "file"),
            (self.variants, "variant"),
            (self.examples, "example"),
        ]);
        let found = tally(&[
            (self.count(Severity::Error), "error"),
            (self.count(Severity::Warning), "warning"),
        ]);
        format!("checked {checked}: {}", if found.is_empty() { "no mistakes" } else { &found })
    }
}

/// A diagnostic that marks no text, such as that of a missing file, is put at the start of `name`.
fn as_json(diagnostic: &Diagnostic, name: &str, report: &Report) -> Value {
    let place = diagnostic.labels.first().map(|&(span, _)| report.locate(span));
    let (file, line, column) = place.unwrap_or((name, 1, 1));
    json!({
        "file": file,
        "severity": match diagnostic.code.severity {
            Severity::Error => "error",
            Severity::Warning => "warning",
        },
        "code": diagnostic.code.to_string(),
        "message": diagnostic.message,
        "line": line,
        "column": column,
        "help": diagnostic.help,
    })
}

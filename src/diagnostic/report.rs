//! Diagnostics together with the files that they point into, and how they look on a terminal.

use miette::{GraphicalReportHandler, GraphicalTheme, MietteDiagnostic};

use super::excerpt::Excerpt;
use super::{Diagnostic, Lines, Severity, Span, printable};
use crate::sort::Order;

const MOST_DIAGNOSTICS: usize = 50;
const MOST_LABELS: usize = 12;
/// The most characters shown of one line of a message, which may quote a word of any length.
const LONGEST_LINE: usize = 600;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct SourceFile {
    pub(crate) name: String,
    pub(crate) text: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Report {
    /// Indexed by [`FileId`](super::FileId).
    pub(crate) files: Vec<SourceFile>,
    pub(crate) diagnostics: Vec<Diagnostic>,
}

impl Report {
    /// The file name, line and column where a span starts. Both count from 1, and a column is a
    /// character.
    pub(crate) fn locate(&self, span: Span) -> (&str, usize, usize) {
        let Some(file) = self.files.get(usize::from(span.file.0)) else { return ("", 1, 1) };
        let before = &file.text[..file.text.floor_char_boundary(span.start as usize)];
        let (line, prefix) = Lines::new(before).locate(before.len());
        (&file.name, line + 1, prefix.chars().count() + 1)
    }

    /// The first diagnostics with their source lines, and a count of the rest. Ends with a line
    /// break unless it is empty.
    pub(crate) fn render(&self, width: usize, colour: bool) -> String {
        let theme =
            if colour { GraphicalTheme::unicode() } else { GraphicalTheme::unicode_nocolor() };
        let handler = GraphicalReportHandler::new_themed(theme)
            .with_width(width.max(20))
            .with_word_separator(textwrap::WordSeparator::AsciiSpace)
            .with_word_splitter(textwrap::WordSplitter::NoHyphenation);
        let files: Vec<_> =
            self.files.iter().map(|file| (file.name.as_str(), Lines::new(&file.text))).collect();

        // Warnings give way when there is no room for every error.
        let mut shown: Vec<_> = self.diagnostics.iter().collect();
        if shown.len() > MOST_DIAGNOSTICS {
            shown.order_by_key(|diagnostic| diagnostic.code.severity);
        }
        let hidden = shown.split_off(shown.len().min(MOST_DIAGNOSTICS)).len();

        let mut parts = Vec::new();
        for diagnostic in shown {
            let mut part = String::new();
            if handler.render_report(&mut part, &*for_miette(diagnostic, &files)).is_err() {
                part = tidy(&diagnostic.message) + "\n";
            }
            parts.push(part);
        }
        if hidden > 0 {
            parts.push(format!("… and {hidden} more\n"));
        }
        parts.join("\n")
    }
}

fn for_miette(diagnostic: &Diagnostic, files: &[(&str, Lines)]) -> miette::Report {
    let labels = diagnostic.labels.iter().take(MOST_LABELS);
    let labels: Vec<_> = labels.map(|(span, text)| (*span, tidy(text))).collect();
    let (excerpt, labels) = Excerpt::new(files, &labels);
    let mut shown = MietteDiagnostic::new(tidy(&diagnostic.message))
        .with_code(diagnostic.code.to_string())
        .with_labels(labels)
        .with_severity(match diagnostic.code.severity {
            Severity::Error => miette::Severity::Error,
            Severity::Warning => miette::Severity::Warning,
        });
    shown.help = diagnostic.help.as_deref().map(tidy);
    miette::Report::new(shown).with_source_code(excerpt)
}

/// Printable, and with the middle of any endless line left out.
fn tidy(text: &str) -> String {
    let shorten = |line: &str| match line.char_indices().nth(LONGEST_LINE) {
        Some((cut, _)) => {
            let tail = line.ceil_char_boundary(line.len() - LONGEST_LINE / 6);
            printable(&format!("{}…{}", &line[..line.floor_char_boundary(cut / 6)], &line[tail..]))
        }
        None => printable(line),
    };
    text.lines().map(shorten).collect::<Vec<_>>().join("\n")
}

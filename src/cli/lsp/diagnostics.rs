//! A report as the protocol's diagnostics and quick fixes.

use gen_lsp_types::{self as lsp, CodeAction, CodeActionKind, DiagnosticSeverity, TextEdit};

use super::document::{Document, Places};
use crate::diagnostic::{Diagnostic, FileId, Severity, Span};

/// More would only slow the editor down.
const MOST_DIAGNOSTICS: usize = 200;

pub(super) fn diagnostics(document: &Document) -> Vec<lsp::Diagnostic> {
    let places = document.places();
    shown(document).map(|diagnostic| convert(diagnostic, &places)).collect()
}

/// The fixes for the diagnostics on the lines of `range`.
pub(super) fn quick_fixes(document: &Document, range: lsp::Range) -> Vec<CodeAction> {
    let places = document.places();
    let action = |diagnostic: &Diagnostic| {
        let fix = diagnostic.fix.as_ref()?;
        let converted = convert(diagnostic, &places);
        let (start, end) = (converted.range.start, converted.range.end);
        let place = places.location(fix.span)?;
        let edit = TextEdit { range: place.range, new_text: fix.replacement.clone() };
        let old = document.report.files[usize::from(fix.span.file.0)].text.get(fix.span.range())?;
        (start.line <= range.end.line && range.start.line <= end.line).then(|| CodeAction {
            title: title(old, &fix.replacement),
            kind: Some(CodeActionKind::QuickFix),
            diagnostics: Some(vec![converted]),
            is_preferred: Some(true),
            edit: Some(lsp::WorkspaceEdit {
                changes: Some([(place.uri, vec![edit])].into()),
                ..Default::default()
            }),
            ..Default::default()
        })
    };
    shown(document).filter_map(action).collect()
}

fn shown(document: &Document) -> impl Iterator<Item = &Diagnostic> {
    document.report.diagnostics.iter().take(MOST_DIAGNOSTICS)
}

fn title(old: &str, new: &str) -> String {
    let first_line = |text: &str| text.trim().lines().next().unwrap_or_default().to_owned();
    match (old, new.trim()) {
        ("", _) => format!("Insert `{}`", first_line(new)),
        (_, "") => format!("Remove `{}`", first_line(old)),
        _ => format!("Change to `{}`", first_line(new)),
    }
}

/// A slip in an extended file is shown at its first label in this one, or else at the very start.
fn convert(diagnostic: &Diagnostic, places: &Places) -> lsp::Diagnostic {
    let labels = &diagnostic.labels;
    let here = labels.iter().position(|(span, _)| span.file == FileId(0));
    let mut message = diagnostic.message.clone();
    if let Some(name) = labels.first().and_then(|(span, _)| places.other_file(*span)) {
        message = format!("in {name}: {message}");
    }
    let label = here.map(|here| labels[here].1.clone()).filter(|label| !label.is_empty());
    let help = diagnostic.help.as_ref().map(|help| format!("help: {help}"));
    let lines: Vec<_> = [Some(message), label, help].into_iter().flatten().collect();

    let others = labels.iter().enumerate().filter(|&(at, _)| Some(at) != here);
    let related = others.filter_map(|(_, (span, text))| {
        let location = places.location(*span).filter(|_| !text.is_empty())?;
        Some(lsp::DiagnosticRelatedInformation { location, message: text.clone() })
    });
    let span = here.map_or(Span::default(), |here| labels[here].0);
    lsp::Diagnostic {
        range: places.location(span).map(|place| place.range).unwrap_or_default(),
        severity: Some(match diagnostic.code.severity {
            Severity::Error => DiagnosticSeverity::Error,
            Severity::Warning => DiagnosticSeverity::Warning,
        }),
        code: Some(diagnostic.code.to_string().into()),
        code_description: None,
        source: Some("hunt".into()),
        message: lines.join("\n").into(),
        tags: None,
        related_information: Some(related.collect()),
        data: None,
    }
}

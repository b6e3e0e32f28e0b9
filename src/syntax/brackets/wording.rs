//! The diagnostics for brackets that do not balance.

use super::cost::RepairCost;
use super::token::{Kind, Token};
use crate::diagnostic::{Code, Diagnostic, FileId, Span};
use crate::sort::Order;

const EXTRA_BRACKET: Code = Code::error("extra_bracket");
const MISSING_BRACKET: Code = Code::error("missing_bracket");

/// One diagnostic for each run of brackets that was added to `tokens` or `removed` from them.
pub(super) fn mended(
    text: &str,
    tokens: &[Token],
    mut removed: Vec<Token>,
    file: FileId,
) -> Vec<Diagnostic> {
    let mut slips = Vec::new();
    let mut opens = Vec::new();
    let mut at = 0;
    let both_added = |a: &Token, b: &Token| a.is_added() && b.is_added() && a.kind == b.kind;
    for run in tokens.chunk_by(both_added) {
        let mut outermost = None;
        for (offset, token) in run.iter().enumerate() {
            match token.kind {
                Kind::Open => opens.push(at + offset),
                Kind::Close => outermost = opens.pop(),
                _ => {}
            }
        }
        at += run.len();
        if run[0].is_added() {
            slips.extend(match outermost {
                Some(open) => Some(never_closed(text, &tokens[open..at], run.len(), file)),
                None => tokens.get(at).map(|word| never_opened(text, word, file)),
            });
        }
    }

    removed.order_by_key(|token| token.bytes().start);
    let runs = removed.chunk_by(|a, b| a.kind == b.kind && a.bytes().end == b.bytes().start);
    slips.extend(runs.map(|run| extra(run, file)));
    slips
}

/// `list` ends with the `missing` brackets.
fn never_closed(text: &str, list: &[Token], missing: usize, file: FileId) -> Diagnostic {
    let (open, end) = (list[0].bytes(), list[list.len() - 1].bytes().end);
    let (head, name) = match list[1].kind {
        Kind::Word(_) => {
            (open.start..list[1].bytes().end, format!("`({} …`", &text[list[1].bytes()]))
        }
        _ => (open, "a bracket".to_owned()),
    };
    let brackets = ")".repeat(missing);
    let last_character = text.floor_char_boundary(end - 1)..end;
    Diagnostic::new(MISSING_BRACKET, format!("{name} is never closed"))
        .label(Span::new(file, last_character), format!("it seems to end here: add `{brackets}`"))
        .label(Span::new(file, head), "it starts here")
        .help("every `(` needs a `)`")
        .fix(Span::new(file, end..end), brackets)
}

fn never_opened(text: &str, word: &Token, file: FileId) -> Diagnostic {
    let (at, name) = (word.bytes(), &text[word.bytes()]);
    Diagnostic::new(MISSING_BRACKET, format!("`{name}` seems to have lost its opening bracket"))
        .label(Span::new(file, at.clone()), "add `(` before this")
        .help("every `)` needs a `(`")
        .fix(Span::new(file, at.start..at.start), "(")
}

fn extra(run: &[Token], file: FileId) -> Diagnostic {
    let span = Span::new(file, run[0].bytes().start..run[run.len() - 1].bytes().end);
    let (kind, help) = match run[0].kind {
        Kind::Open => ("opening", "every `(` needs a `)`"),
        _ => ("closing", "every `)` needs a `(`"),
    };
    let (message, label) = match run.len() {
        1 => (format!("there is one {kind} bracket too many"), "it seems to be this one"),
        count => (format!("there are {count} {kind} brackets too many"), "they seem to be these"),
    };
    Diagnostic::new(EXTRA_BRACKET, message).label(span, label).help(help).fix(span, "")
}

/// For a file with too many unmatched brackets to place, or too long to search.
pub(super) fn unmended(tokens: &[Token], total: RepairCost, file: FileId) -> Diagnostic {
    let span = |at: usize| Span::new(file, tokens[at].bytes());
    match total.first_stray {
        Some(stray) => Diagnostic::new(EXTRA_BRACKET, "there are too many closing brackets")
            .label(span(stray), "this is the first that closes nothing")
            .help("every `)` needs a `(`"),
        None => {
            let end = total.first_outdent.unwrap_or(tokens.len()) - 1;
            Diagnostic::new(MISSING_BRACKET, "there are too few closing brackets")
                .label(span(end), "one seems to be missing here")
                .help("every `(` needs a `)`")
        }
    }
}

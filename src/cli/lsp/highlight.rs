//! Semantic tokens: a colour for each word by what it means where it stands.

use std::collections::HashMap;

use gen_lsp_types::SemanticToken;

use super::context::Context;
use super::document::Document;
use super::positions::columns;
use crate::diagnostic::Lines;
use crate::rules::NameKind;
use crate::syntax::{TokenKind, tokens};

/// The protocol's standard token types, which every colour scheme knows.
pub(super) const LEGEND: [&str; 10] = [
    "comment",
    "string",
    "number",
    "keyword",
    "operator",
    "enumMember",
    "class",
    "type",
    "variable",
    "macro",
];

pub(super) fn highlight(document: &Document) -> Vec<SemanticToken> {
    let text = &document.text;
    let names: HashMap<_, _> =
        document.known.names.iter().map(|(name, kind)| (name.as_str(), *kind)).collect();
    let mut painter = Painter { lines: Lines::new(text), painted: Vec::new(), previous: (0, 0) };
    let mut context = Context::default();
    for (kind, bytes) in tokens(text) {
        let token = &text[bytes.clone()];
        let colour = match kind {
            TokenKind::Comment => Some("comment"),
            TokenKind::Text => Some("string"),
            TokenKind::Number => Some("number"),
            TokenKind::Word => word_colour(token, names.get(token).copied(), &context),
            TokenKind::Open | TokenKind::Close | TokenKind::Dots => None,
        };
        if let Some(colour) = LEGEND.iter().position(|&known| Some(known) == colour) {
            painter.paint(bytes, colour as u32);
        }
        context.pass(kind, token);
    }
    painter.painted
}

fn word_colour(word: &str, name: Option<NameKind>, context: &Context) -> Option<&'static str> {
    Some(match name.filter(|&kind| context.admits_name(word, kind)) {
        Some(NameKind::Player) => "class",
        Some(NameKind::Piece) => "type",
        Some(NameKind::Define) => "macro",
        Some(_) => "variable",
        None if context.meanings(word).is_empty() && !context.is_detail(word) => return None,
        None if !word.starts_with(char::is_alphabetic) => "operator",
        None if context.is_at_head() => "keyword",
        None => "enumMember",
    })
}

struct Painter<'a> {
    lines: Lines<'a>,
    painted: Vec<SemanticToken>,
    /// The line and the byte where the last token started.
    previous: (usize, usize),
}

impl Painter<'_> {
    /// Few editors take tokens of several lines, so each line of one is painted by itself.
    fn paint(&mut self, bytes: std::ops::Range<usize>, token_type: u32) {
        let text = self.lines.text();
        for line in self.lines.line_of(bytes.start)..=self.lines.line_of(bytes.end) {
            let whole = self.lines.range(line);
            let part = bytes.start.max(whole.start)..bytes.end.min(whole.end);
            if part.is_empty() {
                continue;
            }
            let (previous_line, previous_start) = self.previous;
            self.previous = (line, part.start);
            self.painted.push(SemanticToken {
                delta_line: (line - previous_line) as u32,
                delta_start: columns(&text[previous_start.max(whole.start)..part.start]),
                length: columns(&text[part]),
                token_type,
                token_modifiers_bitset: 0,
            });
        }
    }
}

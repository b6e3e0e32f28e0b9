//! A file as a flat row of brackets and words, each knowing how its line is indented.

use std::collections::HashMap;
use std::ops::Range;

use super::signature::{self, Signature};
use crate::diagnostic::Lines;
use crate::syntax::grammar::Pairs;
use crate::syntax::tokens::{TokenKind, flatten};

const TAB_WIDTH: u32 = 4;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Open,
    Close,
    Word(Signature),
    Text,
    Number,
}

#[derive(Clone)]
pub(super) struct Token {
    pub(super) kind: Kind,
    /// Whether it is the first on its line.
    pub(super) leads: bool,
    /// The indentation of its line.
    pub(super) indent: u32,
    pub(super) column: u32,
    start: u32,
    end: u32,
}

impl Token {
    pub(super) fn bytes(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// Whether it is a bracket that the file lacks.
    pub(super) fn is_added(&self) -> bool {
        self.start == self.end
    }

    pub(super) fn open_before(&self) -> Self {
        Self { kind: Kind::Open, end: self.start, ..*self }
    }

    pub(super) fn close_after(&self) -> Self {
        Self { kind: Kind::Close, leads: false, start: self.end, ..*self }
    }
}

pub(super) fn read(text: &str, pairs: Pairs) -> Vec<Token> {
    let lines = Lines::new(text);
    let flat = flatten(pairs);
    let defines = defines(text, &flat);
    let signature = |word| defines.get(word).copied().unwrap_or_else(|| signature::of(word));
    let mut tokens: Vec<Token> = Vec::new();
    let mut after_dots = false;
    for (kind, Range { start, end }) in flat {
        let kind = match (kind, tokens.last_mut()) {
            (TokenKind::Comment, _) => continue,
            // A range is one item, so its dots and its second end join its first.
            (_, Some(range)) if kind == TokenKind::Dots || after_dots => {
                after_dots = !after_dots;
                range.end = end as u32;
                continue;
            }
            (TokenKind::Open, _) => Kind::Open,
            (TokenKind::Close, _) => Kind::Close,
            (TokenKind::Word, _) => Kind::Word(signature(&text[start..end])),
            (TokenKind::Text, _) => Kind::Text,
            _ => Kind::Number,
        };
        let previous = tokens.last();
        let (_, before) = lines.locate(start);
        let on_this_line = previous.filter(|previous| previous.bytes().end > start - before.len());
        let (indent, column) = match on_this_line {
            Some(previous) => (previous.indent, previous.column + start as u32 - previous.start),
            None => (width(before), width(before)),
        };
        let leads = on_this_line.is_none();
        tokens.push(Token { kind, leads, indent, column, start: start as u32, end: end as u32 });
    }
    tokens
}

/// The file's own keywords: each `name` in `(define (name parameter…) …)`.
fn defines<'a>(text: &'a str, flat: &[(TokenKind, Range<usize>)]) -> HashMap<&'a str, Signature> {
    let signature = |at: usize| match &flat[at..] {
        [(_, keyword), (TokenKind::Open, _), (TokenKind::Word, name), rest @ ..]
            if &text[keyword.clone()] == "define" =>
        {
            let parameters = rest.iter().take_while(|(kind, _)| *kind == TokenKind::Word).count();
            Some((&text[name.clone()], Signature::of_define(parameters)))
        }
        _ => None,
    };
    (0..flat.len()).filter_map(signature).collect()
}

fn width(indentation: &str) -> u32 {
    indentation.chars().fold(0, |column, character| match character {
        '\t' => (column + 1).next_multiple_of(TAB_WIDTH),
        _ => column + 1,
    })
}

//! A file as a flat row of brackets and words, each knowing how its line is indented.

use std::ops::Range;

use super::habits::{self, Habit};
use crate::diagnostic::Lines;
use crate::syntax::grammar::{Pairs, Rule, bytes};

const TAB_WIDTH: u32 = 4;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Open,
    Close,
    Word(Habit),
    Literal,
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
    let mut tokens: Vec<Token> = Vec::new();
    for pair in pairs.flatten() {
        let Range { start, end } = bytes(&pair);
        let previous = tokens.last();
        let kind = match pair.as_rule() {
            // The ends of a range belong to the token before.
            _ if previous.is_some_and(|previous| start < previous.bytes().end) => continue,
            Rule::list | Rule::comment | Rule::other_comment | Rule::EOI => continue,
            Rule::comma | Rule::control_characters => continue,
            Rule::open => Kind::Open,
            Rule::close | Rule::stray_close => Kind::Close,
            Rule::word => Kind::Word(habits::of(pair.as_str())),
            _ => Kind::Literal,
        };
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

fn width(indentation: &str) -> u32 {
    indentation.chars().fold(0, |column, character| match character {
        '\t' => (column + 1).next_multiple_of(TAB_WIDTH),
        _ => column + 1,
    })
}

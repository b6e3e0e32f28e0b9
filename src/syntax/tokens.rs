//! A file as a flat row of tokens, exactly as written, for work on text that may not be a tree.

use std::ops::Range;

use super::grammar::{self, Pairs, Rule, bytes};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TokenKind {
    Open,
    Close,
    Word,
    Number,
    /// The dots between the ends of a range.
    Dots,
    Text,
    Comment,
}

pub(crate) fn tokens(text: &str) -> Vec<(TokenKind, Range<usize>)> {
    grammar::pairs(text).map(flatten).unwrap_or_default()
}

pub(super) fn flatten(pairs: Pairs) -> Vec<(TokenKind, Range<usize>)> {
    let mut tokens: Vec<(TokenKind, Range<usize>)> = Vec::new();
    let mut range_end = 0;
    for pair in pairs.flatten() {
        let at = bytes(&pair);
        let kind = match pair.as_rule() {
            Rule::range => {
                range_end = at.end;
                continue;
            }
            Rule::open => TokenKind::Open,
            Rule::close | Rule::stray_close => TokenKind::Close,
            Rule::word | Rule::bad_range => TokenKind::Word,
            Rule::number | Rule::decimal => TokenKind::Number,
            Rule::text | Rule::block | Rule::curly_text | Rule::wrapped_text => TokenKind::Text,
            Rule::unclosed_text | Rule::unclosed_block => TokenKind::Text,
            Rule::comment | Rule::other_comment => TokenKind::Comment,
            _ => continue,
        };
        tokens.push((kind, at.clone()));
        if at.end < range_end {
            tokens.push((TokenKind::Dots, at.end..at.end + 2));
        }
    }
    tokens
}

//! The parser that pest makes from `grammar/hunt.pest`.

use std::ops::Range;

use pest::Parser;

pub(super) use generated::Rule;

mod generated {
    #[derive(pest_derive::Parser)]
    #[grammar = "../grammar/hunt.pest"]
    pub(super) struct Grammar;
}

pub(super) type Pair<'a> = pest::iterators::Pair<'a, Rule>;
pub(super) type Pairs<'a> = pest::iterators::Pairs<'a, Rule>;

/// The top-level forms, comments and slips of a file. The grammar matches any text, so this is
/// `None` only when pest finds the thread's stack too small for the nesting.
pub(super) fn pairs(text: &str) -> Option<Pairs<'_>> {
    Some(generated::Grammar::parse(Rule::file, text).ok()?.next()?.into_inner())
}

pub(super) fn bytes(pair: &Pair) -> Range<usize> {
    pair.as_span().start()..pair.as_span().end()
}

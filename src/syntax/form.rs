//! The syntax tree. It knows brackets and words, and nothing of games.

use crate::diagnostic::Span;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Form {
    pub(crate) kind: FormKind,
    pub(crate) span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum FormKind {
    List(Vec<Form>),
    /// A keyword, name, operator or move, such as `goat`, `>=` or `a1-a2`.
    Word(String),
    /// A whole number. One too large for the type is kept as the nearest that fits.
    Number(i32),
    /// A number with a fractional part, for coordinates.
    Decimal(f64),
    /// `b2..d4` or `1..3`.
    Range(Box<Form>, Box<Form>),
    /// `"…"`, with its escapes resolved.
    Text(String),
    /// `"""…"""`, exactly as written: byte `i` of it is at `span.start + 3 + i`.
    Block(String),
    /// Stands for something already reported, so that checking goes on without echoes.
    Broken,
}

impl Form {
    pub(crate) fn word(&self) -> Option<&str> {
        match &self.kind {
            FormKind::Word(word) => Some(word),
            _ => None,
        }
    }

    pub(crate) fn list(&self) -> Option<&[Form]> {
        match &self.kind {
            FormKind::List(items) => Some(items),
            _ => None,
        }
    }

    /// The opening word and the rest of a list such as `(reserve 20)`.
    pub(crate) fn clause(&self) -> Option<(&str, &[Form])> {
        let (head, rest) = self.list()?.split_first()?;
        Some((head.word()?, rest))
    }
}

//! Rule-file text to a tree with spans, and back.

mod brackets;
mod decode;
mod form;
mod format;
mod grammar;
mod parse;
mod read;
mod slips;
#[cfg(test)]
mod tests;
mod tokens;
pub(crate) mod vocabulary;

pub(crate) use decode::decode;
pub(crate) use form::{Form, FormKind};
pub(crate) use format::format;
pub(crate) use parse::parse;
pub(crate) use tokens::{TokenKind, tokens};

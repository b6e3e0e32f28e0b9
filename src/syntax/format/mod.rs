//! The one layout of a rule file.
//!
//! Only white space changes. Of the author's, just two things count: a blank line, and whether a
//! comment has a line to itself. Text in triple quotes, such as a picture, is never touched.

mod layout;
mod node;

use super::read::{Balance, read};
use super::{grammar, parse};
use crate::diagnostic::{Diagnostic, FileId};

/// `text` in the standard layout, with LF line endings, or its syntax errors.
pub(crate) fn format(text: &str) -> Result<String, Vec<Diagnostic>> {
    let plain = text.replace("\r\n", "\n").replace('\r', "\n");
    let is_clean = |pairs: &grammar::Pairs| {
        let reading = read(&plain, Some(pairs.clone()), FileId(0));
        reading.balance == Balance::Balanced && reading.slips.is_empty()
    };
    if let Some(pairs) = grammar::pairs(&plain).filter(is_clean) {
        return Ok(layout::file(&node::read(&plain, pairs)));
    }
    let mut slips = Vec::new();
    parse(text, FileId(0), &mut slips);
    Err(slips)
}

//! The one layout of a rule file.
//!
//! Only white space changes. Of the author's, just two things count: a blank line, and whether a
//! comment has a line to itself. Text in triple quotes, such as a picture, is never touched.

mod layout;
mod node;

use super::{grammar, parse};
use crate::diagnostic::{Diagnostic, FileId};

/// `text` in the standard layout, with LF line endings, or its syntax errors.
pub(crate) fn format(text: &str) -> Result<String, Vec<Diagnostic>> {
    let mut slips = Vec::new();
    parse(text, FileId(0), &mut slips);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    match grammar::pairs(&text) {
        Some(pairs) if slips.is_empty() => Ok(layout::file(&node::read(&text, pairs))),
        _ => Err(slips),
    }
}

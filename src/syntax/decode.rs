//! A file's bytes to text.

use crate::diagnostic::{Code, Diagnostic, Lines};

const BAD_ENCODING: Code = Code::error("bad_encoding");

/// Reads UTF-8 or UTF-16. The diagnostic has no label, as there is no text to point into.
pub(crate) fn decode(bytes: &[u8]) -> Result<String, Diagnostic> {
    // A byte-order mark overrules this guess. Without one, a rule file starts with ASCII.
    let likely = match bytes {
        [1..=0x7f, 0, ..] => encoding_rs::UTF_16LE,
        [0, 1..=0x7f, ..] => encoding_rs::UTF_16BE,
        _ => encoding_rs::UTF_8,
    };
    let (text, encoding, malformed) = likely.decode(bytes);
    if !malformed {
        return Ok(text.into_owned());
    }
    let line = Lines::new(&text).line_of(text.find('\u{fffd}').unwrap_or(0)) + 1;
    let message =
        format!("this file is not {} text: line {line} is in another encoding", encoding.name());
    Err(Diagnostic::new(BAD_ENCODING, message)
        .help("save it again as plain text, choosing the encoding UTF-8"))
}

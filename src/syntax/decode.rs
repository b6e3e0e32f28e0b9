//! A file's bytes to text.

use crate::diagnostic::{Code, Diagnostic, Lines};

const BAD_ENCODING: Code = Code::error("bad_encoding");

/// Reads UTF-8, or UTF-16 that starts with a byte-order mark. The diagnostic has no label, as
/// there is no text to point into.
pub(crate) fn decode(bytes: &[u8]) -> Result<String, Diagnostic> {
    let (text, encoding, malformed) = encoding_rs::UTF_8.decode(bytes);
    if !malformed {
        return Ok(text.into_owned());
    }
    let line = Lines::new(&text).line_of(text.find('\u{fffd}').unwrap_or(0)) + 1;
    let message =
        format!("this file is not {} text: line {line} is in another encoding", encoding.name());
    Err(Diagnostic::new(BAD_ENCODING, message)
        .help("save it again as plain text, choosing the encoding UTF-8"))
}

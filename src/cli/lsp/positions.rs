//! The protocol's places: lines with UTF-16 columns, in files named by URI.

use std::path::{Path, PathBuf};

use gen_lsp_types::{Position, Range, Uri};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::diagnostic::Lines;

const ESCAPED_IN_PATHS: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b':').remove(b'-').remove(b'.').remove(b'_');

pub(super) fn columns(text: &str) -> u32 {
    text.encode_utf16().count() as u32
}

pub(super) fn range(lines: &Lines, bytes: std::ops::Range<usize>) -> Range {
    let position = |offset| {
        let (line, before) = lines.locate(offset);
        Position::new(line as u32, columns(before))
    };
    Range::new(position(bytes.start), position(bytes.end))
}

/// A position past the end of its line, or of the text, means that end.
pub(super) fn offset(lines: &Lines, position: Position) -> usize {
    let line = lines.range(position.line as usize);
    let mut column = 0;
    let reached = lines.text()[line.clone()].char_indices().find(|(_, character)| {
        column += character.len_utf16();
        column > position.character as usize
    });
    reached.map_or(line.end, |(at, _)| line.start + at)
}

pub(super) fn path(uri: &Uri) -> Option<PathBuf> {
    let path = percent_decode_str(uri.as_ref().strip_prefix("file://")?).decode_utf8().ok()?;
    // On Windows, `/C:/games` is `C:/games`.
    Some(path.strip_prefix(if cfg!(windows) { "/" } else { "" })?.into())
}

pub(super) fn uri(path: &Path) -> Option<Uri> {
    let path = std::path::absolute(path).ok()?.to_str()?.replace(std::path::MAIN_SEPARATOR, "/");
    let path = utf8_percent_encode(path.trim_start_matches('/'), ESCAPED_IN_PATHS);
    Some(format!("file:///{path}").into())
}

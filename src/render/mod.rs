//! Boards as text, SVG and DOT, and rules as English.

mod diagram;
pub(crate) mod english;
mod paper;

pub(crate) use diagram::{Diagram, Glyph, Role};

/// A user's text on one line, with nothing in it that a terminal or an XML reader would obey.
pub(crate) fn printable(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control());
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    words.join(" ").replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

/// The column letters and the row number of a name such as `c3`.
fn split_name(name: &str) -> Option<(&str, &str)> {
    let (column, row) = name.split_at(name.find(|c: char| c.is_ascii_digit())?);
    let regular = (1..=2).contains(&column.len())
        && column.bytes().all(|letter| letter.is_ascii_lowercase())
        && row.bytes().all(|digit| digit.is_ascii_digit());
    regular.then_some((column, row))
}

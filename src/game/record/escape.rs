//! Keeps any text on one line of a record, with nothing in it that a terminal would obey.

use crate::diagnostic::printable;

/// Whether `character` may stand in a record as it is.
pub(super) fn is_plain(character: char) -> bool {
    let as_shown = || printable(character.encode_utf8(&mut [0; 4])).starts_with(character);
    matches!(character, ' '..='~' | '\t') || (character != '\n' && as_shown())
}

/// Writes backslashes and all that is not plain as `\u{1b}`.
pub(super) fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        if is_plain(character) && character != '\\' {
            escaped.push(character);
        } else {
            escaped.extend(character.escape_unicode());
        }
    }
    escaped
}

/// `None` if a backslash begins no escape.
pub(super) fn unescape(escaped: &str) -> Option<String> {
    let mut parts = escaped.split('\\');
    let mut text = parts.next()?.to_owned();
    for part in parts {
        let (digits, rest) = part.strip_prefix("u{")?.split_once('}')?;
        text.push(char::from_u32(u32::from_str_radix(digits, 16).ok()?)?);
        text.push_str(rest);
    }
    Some(text)
}

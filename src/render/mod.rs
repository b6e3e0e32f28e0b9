//! Boards as text, SVG and DOT, and rules as English. `crate::draw` is the public face of it.

mod automaton;
mod diagram;
mod dot;
pub(crate) mod drawing;
pub(crate) mod english;
mod figures;
mod geometry;
mod legend;
pub(crate) mod page;
pub(crate) mod svg;

pub(crate) use automaton::{machine_dot, machine_text};
pub(crate) use diagram::Diagram;
#[cfg(feature = "cli")]
pub(crate) use diagram::Role;
pub(crate) use dot::board_dot;
pub(crate) use legend::{legend, state};

use crate::rules::Rules;

/// A user's text on one line, with nothing in it that a terminal or an XML reader would obey.
pub(crate) fn one_line(text: &str) -> String {
    let text = crate::diagnostic::printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The game's title with the variants in force: "Bagh Chal + seven-goats".
pub(crate) fn title(rules: &Rules) -> String {
    let variants = rules.about.variants.iter().filter(|variant| variant.chosen);
    one_line(&variants.fold(rules.about.title.clone(), |title, it| title + " + " + &it.name))
}

/// The column letters and the row number of a name such as `c3`.
fn split_name(name: &str) -> Option<(&str, &str)> {
    let (column, row) = name.split_at(name.find(|c: char| c.is_ascii_digit())?);
    let regular = (1..=2).contains(&column.len())
        && column.bytes().all(|letter| letter.is_ascii_lowercase())
        && row.bytes().all(|digit| digit.is_ascii_digit());
    regular.then_some((column, row))
}

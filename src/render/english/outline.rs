//! Paragraphs with nested lists, and how they are laid out on the page.

use textwrap::{Options, WordSeparator, WordSplitter};

use crate::render::one_line;

const WIDTH: usize = 80;
/// Deeper lists stop moving right, so that there is always room for words.
const DEEPEST_INDENT: usize = 32;

/// A phrase, and the list that it introduces.
#[derive(Clone, PartialEq)]
pub(super) struct Outline {
    pub(super) text: String,
    pub(super) items: Vec<Outline>,
    /// Whether the items come one after another, rather than being a choice.
    pub(super) ordered: bool,
}

impl Outline {
    pub(super) fn phrase(text: impl Into<String>) -> Self {
        Self::list(text, Vec::new())
    }

    pub(super) fn list(text: impl Into<String>, items: Vec<Self>) -> Self {
        Self { text: text.into(), items, ordered: false }
    }

    pub(super) fn is_phrase(&self) -> bool {
        self.items.is_empty()
    }

    pub(super) fn after(mut self, lead: &str) -> Self {
        self.text = format!("{lead} {}", self.text);
        self
    }

    /// Writes it as one sentence.
    pub(super) fn write(&self, page: &mut String) {
        self.write_item(page, 2, "", ".");
    }

    fn write_item(&self, page: &mut String, indent: usize, bullet: &str, stop: &str) {
        let text = format!("{}{}", self.text, if self.is_phrase() { stop } else { ":" });
        paragraph(page, indent, bullet, &text);
        let indent = DEEPEST_INDENT.min(indent + bullet.len().max(2));
        for (index, item) in self.items.iter().enumerate() {
            let bullet = if self.ordered { format!("{}. ", index + 1) } else { "- ".to_owned() };
            item.write_item(
                page,
                indent,
                &bullet,
                if index + 1 == self.items.len() { stop } else { ";" },
            );
        }
    }
}

/// Appends wrapped text, hanging from a bullet.
pub(crate) fn paragraph(page: &mut String, indent: usize, bullet: &str, text: &str) {
    let first = format!("{:indent$}{bullet}", "");
    let rest = " ".repeat(textwrap::core::display_width(&first));
    let options = Options::new(WIDTH)
        .initial_indent(&first)
        .subsequent_indent(&rest)
        .word_separator(WordSeparator::AsciiSpace)
        .word_splitter(WordSplitter::NoHyphenation);
    *page += &textwrap::fill(&one_line(text), options);
    page.push('\n');
}

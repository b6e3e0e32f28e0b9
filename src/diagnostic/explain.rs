//! The catalogue of diagnostic codes: the sections of the pages in `docs/diagnostics`.

use include_dir::{Dir, include_dir};

static PAGES: Dir = include_dir!("$CARGO_MANIFEST_DIR/docs/diagnostics");

/// What the catalogue says about one code.
#[derive(Clone, Copy, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// The code, without `hunt::`.
    pub name: &'static str,
    /// The title of its page.
    pub area: &'static str,
    /// The cause, a wrong example and a right one, in Markdown.
    pub text: &'static str,
}

/// Every code, page by page.
pub fn explanations() -> impl Iterator<Item = Explanation> {
    PAGES.files().filter_map(|page| page.contents_utf8()).flat_map(|page| {
        let area = page.lines().next().unwrap_or_default().trim_start_matches(['#', ' ']);
        let sections = page.split("\n## ").skip(1).filter_map(|section| section.split_once('\n'));
        sections.map(move |(name, text)| Explanation { name: name.trim(), area, text: text.trim() })
    })
}

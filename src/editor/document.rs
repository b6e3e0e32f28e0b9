//! One file that is open in an editor, and what checking it found.

use std::collections::HashSet;
use std::fmt;
use std::path::PathBuf;

use super::position::{self, Location};
use crate::diagnostic::{Lines, Report, Span};
use crate::host::files::Files;
use crate::rules::{Checked, Choices, Name, NameKind, Rulebook, Rules};

/// How many variants are searched for names of their own, at every pause in typing.
const MOST_VARIANTS: usize = 32;

/// The text of a rule file, checked. Keep it and [`update`](Self::update) it while the file is
/// open, so that it remembers the names and the board that a half-typed clause hides.
#[derive(Default)]
pub struct Document {
    path: String,
    pub(super) text: String,
    pub(super) report: Report,
    /// The names of the game and of its variants.
    pub(super) names: Vec<Name>,
    extended: Vec<PathBuf>,
    pub(super) known: Known,
}

/// What is kept from the last time the game was free of errors.
#[derive(Default)]
pub(super) struct Known {
    pub(super) names: Vec<(String, NameKind)>,
    pub(super) rules: Option<Rules>,
}

impl Document {
    /// Checks `text`, which stands at `path` among `files`. It need not have been saved there.
    pub fn new(path: &str, text: &str, files: &dyn Files) -> Self {
        let mut document = Self { path: path.to_owned(), ..Self::default() };
        document.update(text, files);
        document
    }

    /// Checks again, after a change to the text or to a file that it extends.
    pub fn update(&mut self, text: &str, files: &dyn Files) {
        let book = Rulebook::from_text(&self.path, text, Some(files));
        self.text = text.to_owned();
        self.report = crate::check::report(&book);
        self.extended = book.paths().to_vec();

        let Checked { rules, names, .. } = book.check(&Choices::default());
        self.names = names;
        let mut seen: HashSet<_> = self.names.iter().map(|name| name.name.clone()).collect();
        for variant in book.variants().into_iter().take(MOST_VARIANTS) {
            let choices = Choices { variants: vec![variant], ..Choices::default() };
            let names = book.check(&choices).names.into_iter();
            self.names.extend(names.filter(|name| seen.insert(name.name.clone())));
        }

        if rules.is_some() {
            self.known = Known { rules, names: Vec::new() };
        }
        self.known.names.retain(|(known, _)| !seen.contains(known));
        self.known.names.extend(self.names.iter().map(|name| (name.name.clone(), name.kind)));
    }

    /// The text that was last checked.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The files that it extends or tries to, in order, up to the first shipped game.
    pub fn extended_files(&self) -> &[PathBuf] {
        &self.extended
    }

    pub(super) fn locator(&self) -> Locator<'_> {
        let others = self.report.files.iter().skip(1).map(|file| &file.text);
        let lines = std::iter::once(&self.text).chain(others).map(|text| Lines::new(text));
        Locator { extended: &self.extended, lines: lines.collect() }
    }
}

impl fmt::Debug for Document {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_tuple("Document").field(&self.path).finish()
    }
}

/// Turns spans in a document, and in the files that it extends, into locations.
pub(super) struct Locator<'a> {
    extended: &'a [PathBuf],
    lines: Vec<Lines<'a>>,
}

impl Locator<'_> {
    /// `None` in a shipped game, which has no file.
    pub(super) fn location(&self, span: Span) -> Option<Location> {
        let index = usize::from(span.file.0);
        let file = match index {
            0 => None,
            _ => Some(self.extended.get(index - 1)?.clone()),
        };
        Some(Location { file, range: position::range(self.lines.get(index)?, span.range()) })
    }
}

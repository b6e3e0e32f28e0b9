//! One file that is open in the editor, and what checking it found.

use std::collections::HashSet;

use gen_lsp_types::{Location, TextDocumentContentChangeEvent as Change, Uri};

use super::positions;
use crate::diagnostic::{FileId, Lines, Report, Span};
use crate::host::files::{Disk, Files};
use crate::inspect;
use crate::rules::{Checked, Choices, Name, NameKind, Rulebook, Rules};

/// How many variants are searched for names of their own, at every pause in typing.
const MOST_VARIANTS: usize = 32;

pub(super) struct Document {
    uri: Uri,
    pub(super) version: i32,
    pub(super) text: String,
    pub(super) needs_check: bool,
    pub(super) report: Report,
    /// The names of the game and of its variants.
    pub(super) names: Vec<Name>,
    /// Those of the files that it extends, in order, up to the first shipped game.
    uris: Vec<Option<Uri>>,
    pub(super) known: Known,
}

/// What is kept from the last time the game was free of errors, as a half-typed clause hides much.
#[derive(Default)]
pub(super) struct Known {
    pub(super) names: Vec<(String, NameKind)>,
    pub(super) rules: Option<Rules>,
}

impl Document {
    pub(super) fn new(uri: Uri, version: i32, text: String) -> Self {
        let (report, names, uris, known) = Default::default();
        Self { uri, version, text, needs_check: true, report, names, uris, known }
    }

    pub(super) fn change(&mut self, version: i32, changes: Vec<Change>) {
        (self.version, self.needs_check) = (version, true);
        for change in changes {
            match change {
                Change::TextDocumentContentChangeWholeDocument(whole) => self.text = whole.text,
                Change::TextDocumentContentChangePartial(part) => {
                    let lines = Lines::new(&self.text);
                    let start = positions::offset(&lines, part.range.start);
                    let end = positions::offset(&lines, part.range.end).max(start);
                    self.text.replace_range(start..end, &part.text);
                }
            }
        }
    }

    pub(super) fn check(&mut self) {
        let path = positions::path(&self.uri);
        let name = path.as_ref().map_or(self.uri.to_string(), |path| path.display().to_string());
        let book = Rulebook::from_text(&name, &self.text, path.map(|_| &Disk as &dyn Files));
        self.needs_check = false;
        self.report = inspect::check(&book);
        self.uris = book.paths().iter().map(|path| positions::uri(path)).collect();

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

    pub(super) fn places(&self) -> Places<'_> {
        let others = self.report.files.iter().skip(1).map(|file| &file.text);
        let lines = std::iter::once(&self.text).chain(others).map(|text| Lines::new(text));
        Places { document: self, lines: lines.collect() }
    }
}

/// Turns spans in a document, and in the files that it extends, into the protocol's locations.
pub(super) struct Places<'a> {
    document: &'a Document,
    lines: Vec<Lines<'a>>,
}

impl Places<'_> {
    pub(super) fn location(&self, span: Span) -> Option<Location> {
        let file = usize::from(span.file.0);
        let uri = match file {
            0 => self.document.uri.clone(),
            _ => self.document.uris.get(file - 1)?.clone()?,
        };
        Some(Location { uri, range: positions::range(self.lines.get(file)?, span.range()) })
    }

    /// `file:line`, for a span in an extended file.
    pub(super) fn other_file(&self, span: Span) -> Option<String> {
        let (name, line, _) =
            (span.file != FileId(0)).then(|| self.document.report.locate(span))?;
        Some(format!("{name}:{line}"))
    }
}

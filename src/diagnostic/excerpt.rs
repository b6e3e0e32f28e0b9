//! The few source lines that one diagnostic shows, made safe and short enough to print.
//!
//! miette sees only this excerpt, never a whole file. That bounds its work, lets one diagnostic
//! point into several files, and keeps columns in characters where miette would count bytes.

use std::collections::BTreeSet;
use std::ops::Range;

use miette::{LabeledSpan, MietteError, MietteSpanContents, SourceCode, SourceSpan, SpanContents};

use super::{Lines, Span, printable};

/// Lines of more bytes than this are cut down to what surrounds their labels.
const LONG_LINE: usize = 320;
/// How many bytes of a long line stay on each side of a label's ends.
const MARGIN: usize = 36;

/// A label's file, and its bytes on the line where it starts.
struct Mark {
    file: usize,
    line: usize,
    bytes: Range<usize>,
}

struct Row {
    file: usize,
    line: usize,
    /// Where it is in the excerpt, with its line break.
    shown: Range<usize>,
}

#[derive(Default)]
pub(super) struct Excerpt {
    text: String,
    names: Vec<String>,
    rows: Vec<Row>,
    /// Each label's place in the excerpt, and its column in the file.
    places: Vec<(Range<usize>, usize)>,
}

impl Excerpt {
    /// The excerpt around `labels`, and the same labels pointing into it.
    pub(super) fn new(
        files: &[(&str, Lines)],
        labels: &[(Span, String)],
    ) -> (Self, Vec<LabeledSpan>) {
        let labels: Vec<_> = labels
            .iter()
            .filter(|(span, _)| usize::from(span.file.0) < files.len())
            .map(|(span, text)| (Mark::new(*span, &files[usize::from(span.file.0)].1), text))
            .collect();
        let marks: Vec<_> = labels.iter().map(|(mark, _)| mark).collect();

        let mut wanted = BTreeSet::new();
        for mark in &marks {
            let lines = &files[mark.file].1;
            let around = mark.line.saturating_sub(1)..=mark.line + 1;
            let shown = around.filter(|&line| line == mark.line || !lines.range(line).is_empty());
            wanted.extend(shown.map(|line| (mark.file != marks[0].file, mark.file, line)));
        }

        let mut excerpt = Self {
            names: files.iter().map(|(name, _)| printable(name).replace('\n', " ")).collect(),
            places: vec![(0..0, 0); marks.len()],
            ..Self::default()
        };
        for (_, file, line) in wanted {
            excerpt.push_row(file, line, &files[file].1, &marks);
        }

        let placed = labels.iter().zip(&excerpt.places).enumerate();
        let labels = placed.map(|(index, ((_, text), (place, _)))| {
            let text = (!text.is_empty()).then(|| text.to_string());
            match index {
                0 => LabeledSpan::new_primary_with_span(text, place.clone()),
                _ => LabeledSpan::new_with_span(text, place.clone()),
            }
        });
        let labels = labels.collect();
        (excerpt, labels)
    }

    fn push_row(&mut self, file: usize, line: usize, lines: &Lines, marks: &[&Mark]) {
        let (source, bytes) = (lines.text(), lines.range(line));
        let here = || marks.iter().enumerate().filter(|(_, m)| (m.file, m.line) == (file, line));
        let ends = here().flat_map(|(_, mark)| [mark.bytes.start, mark.bytes.end]);
        let cuts: BTreeSet<_> = ends.chain([bytes.end]).collect();

        let start = self.text.len();
        let mut from = bytes.start;
        for cut in cuts {
            let piece = &source[from..cut];
            if bytes.len() > LONG_LINE && piece.len() > 2 * MARGIN {
                self.push_source(&piece[..piece.floor_char_boundary(MARGIN)]);
                self.text.push('…');
                self.push_source(&piece[piece.ceil_char_boundary(piece.len() - MARGIN)..]);
            } else {
                self.push_source(piece);
            }
            for (index, mark) in here() {
                let (place, column) = &mut self.places[index];
                if mark.bytes.start == cut {
                    place.start = self.text.len();
                    *column = source[bytes.start..cut].chars().count();
                }
                if mark.bytes.end == cut {
                    place.end = self.text.len();
                }
            }
            from = cut;
        }
        self.text.push('\n');
        self.rows.push(Row { file, line, shown: start..self.text.len() });
    }

    fn push_source(&mut self, source: &str) {
        self.text += &printable(&source.replace('\t', "    "));
    }

    fn row_at(&self, offset: usize) -> usize {
        self.rows.partition_point(|row| row.shown.start <= offset).saturating_sub(1)
    }

    /// Whether the file, too, has nothing between this row and the next.
    fn runs_on(&self, row: usize) -> bool {
        matches!(self.rows.get(row..row + 2), Some([a, b]) if (a.file, a.line + 1) == (b.file, b.line))
    }
}

impl Mark {
    fn new(span: Span, lines: &Lines) -> Self {
        let line = lines.line_of(span.start as usize);
        let bytes = lines.range(line);
        let on_line = |at: u32| lines.text().floor_char_boundary(bytes.end.min(at as usize));
        let bytes = on_line(span.start)..on_line(span.end.max(span.start));
        Self { file: usize::from(span.file.0), line, bytes }
    }
}

impl SourceCode for Excerpt {
    fn read_span<'a>(
        &'a self,
        span: &SourceSpan,
        before: usize,
        after: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let mut first = self.row_at(span.offset());
        let mut last = self.row_at(span.offset() + span.len());
        // Refusing keeps miette from joining the snippets of two files.
        if !(first..last).all(|row| self.runs_on(row)) {
            return Err(MietteError::OutOfBounds);
        }
        first -= usize::from(before > 0 && first > 0 && self.runs_on(first - 1));
        last += usize::from(after > 0 && self.runs_on(last));

        let row = &self.rows[first];
        let shown = row.shown.start..self.rows[last].shown.end;
        let label = self.places.iter().find(|(place, _)| place.start == span.offset());
        Ok(Box::new(MietteSpanContents::new_named(
            self.names[row.file].clone(),
            self.text[shown.clone()].as_bytes(),
            shown.into(),
            row.line,
            label.map_or(0, |&(_, column)| column),
            last + 1 - first,
        )))
    }
}

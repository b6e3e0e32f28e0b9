//! Byte offsets to lines and back. A line ends with LF, CRLF or a lone CR.

use std::ops::Range;

pub(crate) struct Lines<'a> {
    text: &'a str,
    starts: Vec<usize>,
}

impl<'a> Lines<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        let bytes = text.as_bytes();
        let ends_line = |at: usize| match bytes[at] {
            b'\r' => bytes.get(at + 1) != Some(&b'\n'),
            byte => byte == b'\n',
        };
        let later = (0..bytes.len()).filter(|&at| ends_line(at)).map(|at| at + 1);
        Self { text, starts: std::iter::once(0).chain(later).collect() }
    }

    pub(crate) fn text(&self) -> &'a str {
        self.text
    }

    /// The line, from 0, that holds a byte.
    pub(crate) fn line_of(&self, offset: usize) -> usize {
        self.starts.partition_point(|&start| start <= offset) - 1
    }

    /// The bytes of a line, without its line break. Lines past the end are empty.
    pub(crate) fn range(&self, line: usize) -> Range<usize> {
        let start_of = |line: usize| self.starts.get(line).copied().unwrap_or(self.text.len());
        let start = start_of(line);
        let content = self.text[start..start_of(line + 1)].trim_end_matches(['\r', '\n']);
        start..start + content.len()
    }

    /// The line of a byte, from 0, and the text before it on that line.
    pub(crate) fn locate(&self, offset: usize) -> (usize, &'a str) {
        let offset = self.text.floor_char_boundary(offset);
        let line = self.line_of(offset);
        (line, &self.text[self.starts[line]..offset])
    }
}

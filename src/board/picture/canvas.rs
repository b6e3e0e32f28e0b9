//! A picture's characters, set out in the columns where its author saw them.

use unicode_width::UnicodeWidthChar;

use super::alphabet::Mark;
use crate::diagnostic::Span;

/// The most rows and columns of characters in a picture.
pub(super) const MAX_EXTENT: usize = 512;

/// A row of characters, counted downwards, and a column.
pub(super) type Place = (i32, i32);

#[derive(Clone, Copy)]
pub(super) struct Glyph {
    pub(super) character: char,
    pub(super) mark: Mark,
    pub(super) span: Span,
}

/// How an editor lines characters up.
#[derive(Clone, Copy)]
pub(super) struct Metrics {
    tab: usize,
    width: fn(char) -> Option<usize>,
}

impl Metrics {
    /// The metrics under which `text` can look different, the likeliest first. An East Asian font
    /// also gives two columns to circles and box-drawing strokes.
    pub(super) fn candidates(text: &str, east_asian: bool) -> impl Iterator<Item = Self> {
        const WIDTHS: [fn(char) -> Option<usize>; 3] = [char::width, |_| Some(1), char::width_cjk];
        let tabs: &[usize] = if text.contains('\t') { &[4, 8, 2] } else { &[4] };
        let widths =
            WIDTHS.into_iter().take(if text.is_ascii() { 1 } else { 2 + usize::from(east_asian) });
        widths.flat_map(move |width| tabs.iter().map(move |&tab| Self { tab, width }))
    }
}

#[derive(Clone)]
pub(super) struct Canvas {
    pub(super) rows: Vec<Vec<Glyph>>,
}

impl Canvas {
    /// Sets out the text of the block at `block`, unless it is too large.
    pub(super) fn new(text: &str, block: Span, symbols: &[char], metrics: Metrics) -> Option<Self> {
        let mut rows = Vec::new();
        let mut row = Vec::new();
        let mut previous = ' ';
        for (offset, character) in text.char_indices() {
            let start = block.start + 3 + offset as u32;
            let span = Span { start, end: start + character.len_utf8() as u32, ..block };
            let glyph = |mark| Glyph { character, mark, span };
            match character {
                '\n' if previous == '\r' => {}
                '\n' | '\r' => rows.push(std::mem::take(&mut row)),
                '\t' => {
                    row.resize((row.len() + 1).next_multiple_of(metrics.tab), glyph(Mark::Blank))
                }
                _ if character.width() == Some(0) => {}
                _ => {
                    row.push(glyph(Mark::of(character, symbols)));
                    row.extend(
                        ((metrics.width)(character) == Some(2)).then_some(glyph(Mark::Spill)),
                    );
                }
            }
            previous = character;
            if rows.len().max(row.len()) > MAX_EXTENT {
                return None;
            }
        }
        rows.push(row);
        Some(Self { rows })
    }

    pub(super) fn glyph(&self, (row, column): Place) -> Option<&Glyph> {
        self.rows.get(usize::try_from(row).ok()?)?.get(usize::try_from(column).ok()?)
    }

    pub(super) fn mark(&self, place: Place) -> Mark {
        self.glyph(place).map_or(Mark::Blank, |glyph| glyph.mark)
    }

    /// Every character in reading order.
    pub(super) fn glyphs(&self) -> impl Iterator<Item = (Place, &Glyph)> {
        (0..).zip(&self.rows).flat_map(|(row, glyphs)| {
            (0..).zip(glyphs).map(move |(column, glyph)| ((row, column), glyph))
        })
    }

    /// The first mark beside `place` that is not blank, `way` being -1 or 1, and its distance.
    pub(super) fn beside(&self, (row, column): Place, way: i32) -> Option<(Mark, i32)> {
        let marks = (1..).map_while(|far| Some((self.glyph((row, column + way * far))?.mark, far)));
        marks.into_iter().find(|(mark, _)| !matches!(mark, Mark::Blank | Mark::Spill))
    }
}

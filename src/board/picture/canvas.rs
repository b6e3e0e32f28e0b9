//! A picture's characters, set out in the columns where its author saw them.

use unicode_normalization::UnicodeNormalization;
use unicode_width::UnicodeWidthChar;

use crate::diagnostic::Span;

/// The most rows and columns of characters in a picture.
pub(super) const MAX_EXTENT: usize = 512;

/// A row of characters, counted downwards, and a column.
pub(super) type Place = (i32, i32);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Mark {
    Blank,
    Point,
    /// A point on which the piece with this symbol starts.
    Piece(char),
    /// Read as a point, so that the strokes around it are not blamed too.
    Unknown(char),
    /// One of `- | / \ X`.
    Stroke(char),
    /// The second column of a wide character.
    Spill,
}

impl Mark {
    fn of(character: char, symbols: &[char]) -> Self {
        let plain = character.nfkc().next().unwrap_or(character);
        match plain {
            _ if symbols.contains(&character) => Self::Piece(character),
            _ if symbols.contains(&plain) => Self::Piece(plain),
            _ if character.is_whitespace() => Self::Blank,
            'o' | '+' => Self::Point,
            '-' | '‐' | '–' | '—' | '−' | '─' => Self::Stroke('-'),
            '|' | '│' => Self::Stroke('|'),
            '/' | '╱' => Self::Stroke('/'),
            '\\' | '╲' => Self::Stroke('\\'),
            'X' | 'x' | '╳' => Self::Stroke('X'),
            _ => Self::Unknown(character),
        }
    }

    pub(super) fn is_point(self) -> bool {
        matches!(self, Self::Point | Self::Piece(_) | Self::Unknown(_))
    }
}

/// How an editor lines characters up.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    tab: usize,
    /// Whether a wide character takes two columns.
    wide: bool,
}

impl Layout {
    /// The layouts under which `text` can look different, the likeliest first.
    pub(super) fn candidates(text: &str) -> impl Iterator<Item = Self> {
        let tabs: &[usize] = if text.contains('\t') { &[4, 8, 2] } else { &[4] };
        let wides: &[bool] = if text.is_ascii() { &[true] } else { &[true, false] };
        wides.iter().flat_map(move |&wide| tabs.iter().map(move |&tab| Self { tab, wide }))
    }
}

pub(super) struct Canvas {
    rows: Vec<Vec<(Mark, Span)>>,
}

impl Canvas {
    /// Sets out the text of the block at `block`, unless it is too large.
    pub(super) fn new(text: &str, block: Span, symbols: &[char], layout: Layout) -> Option<Self> {
        let mut rows = Vec::new();
        let mut row = Vec::new();
        let mut previous = ' ';
        for (offset, character) in text.char_indices() {
            let start = block.start + 3 + offset as u32;
            let span = Span { start, end: start + character.len_utf8() as u32, ..block };
            match (character, character.width()) {
                ('\n', _) if previous == '\r' => {}
                ('\n' | '\r', _) => rows.push(std::mem::take(&mut row)),
                ('\t', _) => {
                    row.resize((row.len() + 1).next_multiple_of(layout.tab), (Mark::Blank, span))
                }
                (_, Some(0)) => {}
                (_, width) => {
                    row.push((Mark::of(character, symbols), span));
                    row.extend((layout.wide && width == Some(2)).then_some((Mark::Spill, span)));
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

    pub(super) fn mark(&self, (row, column): Place) -> Mark {
        let cell = || self.rows.get(usize::try_from(row).ok()?)?.get(usize::try_from(column).ok()?);
        cell().map_or(Mark::Blank, |cell| cell.0)
    }

    /// Every character in reading order.
    pub(super) fn cells(&self) -> impl Iterator<Item = (Place, Mark, Span)> + '_ {
        (0..).zip(&self.rows).flat_map(|(row, cells)| {
            (0..).zip(cells).map(move |(column, &(mark, span))| ((row, column), mark, span))
        })
    }
}

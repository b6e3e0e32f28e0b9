//! Groups a picture's characters into the things that strokes may join, and labels.

use std::ops::RangeInclusive;

use unicode_normalization::UnicodeNormalization;

use super::alphabet::{Mark, is_crossing, normalised};
use super::canvas::{Canvas, Glyph, Place};
use crate::diagnostic::Span;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum TokenKind {
    /// A dot, a circle or empty brackets.
    Empty,
    /// `+`, or a box-drawing corner.
    Corner,
    /// A symbol, and the height of its pile.
    Piece(char, u8),
    /// An `X` that stands where a point should.
    Cross,
    /// Letters and digits.
    Word,
    Unknown,
}

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub(super) kind: TokenKind,
    /// Without any brackets.
    pub(super) text: String,
    pub(super) span: Span,
    pub(super) row: i32,
    pub(super) columns: RangeInclusive<i32>,
    /// The one of its columns in which it is taken to stand.
    pub(super) column: i32,
}

impl Token {
    fn new(kind: TokenKind, (row, column): Place, glyphs: &[Glyph]) -> Self {
        let shown = glyphs.iter().filter(|it| !matches!(it.mark, Mark::Spill | Mark::Blank));
        let text: String = shown.map(|glyph| glyph.character).nfkc().collect();
        let span = Span { end: glyphs[glyphs.len() - 1].span.end, ..glyphs[0].span };
        Self { kind, text, span, row, columns: column..=column + glyphs.len() as i32 - 1, column }
    }

    pub(super) fn is_wide(&self) -> bool {
        self.columns.start() != self.columns.end()
    }

    pub(super) fn is_letter(&self) -> bool {
        self.text.parse().is_ok_and(|letter: char| letter.is_ascii_alphabetic())
    }

    /// Takes `G5` for a pile of five, if `G` is one of `symbols`.
    pub(super) fn read_as_pile(&mut self, symbols: &[char]) {
        let mut characters = self.text.chars();
        let symbol = characters.next().filter(|symbol| symbols.contains(symbol));
        if let (Some(symbol), Ok(height @ 1..)) = (symbol, characters.as_str().parse()) {
            self.kind = TokenKind::Piece(symbol, height);
        }
    }

    pub(super) fn is_number(&self) -> bool {
        self.kind == TokenKind::Word && self.text.chars().all(|it| it.is_numeric() || it == ',')
    }

    /// Whether it could name a point, as `c3` and `hub` can, and not just a row or a column.
    pub(super) fn is_name(&self) -> bool {
        self.kind == TokenKind::Word
            && self.text.starts_with(char::is_alphabetic)
            && (self.text.chars().count() > 2 || self.text.ends_with(char::is_numeric))
    }
}

/// Each point of a plain picture, where every character stands for itself.
pub(super) fn characters(canvas: &Canvas) -> Vec<Token> {
    let points = canvas.glyphs().filter(|(_, it)| matches!(it.mark, Mark::Point | Mark::Piece(_)));
    points.map(|(place, glyph)| Token::new(kind_of(glyph), place, &[*glyph])).collect()
}

/// The tokens of any picture, in reading order. Strokes and junctions that prove to be part of a
/// token, or a mere crossing, are marked anew.
pub(super) fn scan(canvas: &mut Canvas) -> Vec<Token> {
    let marks_points =
        canvas.glyphs().filter(|(_, it)| kind_of(it) == TokenKind::Empty).count() > 1;
    let mut tokens = Vec::new();
    for (row, glyphs) in (0..).zip(&canvas.rows) {
        let mut at = 0;
        while let Some(glyph) = glyphs.get(at) {
            let (place, rest) = ((row, at as i32), &glyphs[at..]);
            let token = bracketed(place, rest).or_else(|| word(place, rest)).or_else(|| {
                let stands = match glyph.mark {
                    Mark::Stroke('X') => is_on_a_line(canvas, place, marks_points),
                    Mark::Junction => !(marks_points && is_crossing(glyph.character)),
                    Mark::Point | Mark::Piece(_) | Mark::Other => true,
                    _ => false,
                };
                let width = 1 + usize::from(rest.get(1).is_some_and(|it| it.mark == Mark::Spill));
                stands.then(|| Token::new(kind_of(glyph), place, &rest[..width]))
            });
            at += token.as_ref().map_or(1, |token| token.columns.clone().count());
            tokens.extend(token);
        }
    }
    for token in &tokens {
        for column in token.columns.clone() {
            canvas.rows[token.row as usize][column as usize].mark = Mark::Other;
        }
    }
    // A wide token stands in the column of its upright strokes, or else of most other tokens.
    let mut crowd = vec![0; canvas.rows.iter().map(Vec::len).max().unwrap_or(0)];
    tokens.iter().flat_map(|it| it.columns.clone()).for_each(|column| crowd[column as usize] += 1);
    for token in &mut tokens {
        let upright =
            |column| [-1, 1].iter().any(|way| canvas.mark((token.row + way, column)).draws('|'));
        let middle = (token.columns.start() + token.columns.end()) / 2;
        let claim = |&it: &i32| (upright(it), crowd[it as usize], -(it - middle).abs());
        token.column = token.columns.clone().max_by_key(claim).unwrap_or(middle);
    }
    tokens
}

fn kind_of(glyph: &Glyph) -> TokenKind {
    match glyph.mark {
        Mark::Point if normalised(glyph.character) == '+' => TokenKind::Corner,
        Mark::Point => TokenKind::Empty,
        Mark::Junction => TokenKind::Corner,
        Mark::Piece(symbol) => TokenKind::Piece(symbol, 1),
        Mark::Stroke('X') => TokenKind::Cross,
        _ if glyph.character.is_alphanumeric() => TokenKind::Word,
        _ => TokenKind::Unknown,
    }
}

/// `( )`, `[T]`, `(12)` or `(1,2)`.
fn bracketed(place: Place, glyphs: &[Glyph]) -> Option<Token> {
    let close = match glyphs[0].character {
        _ if glyphs[0].mark != Mark::Other => return None,
        '(' => ')',
        '[' => ']',
        _ => return None,
    };
    let end = glyphs.iter().take(8).position(|glyph| glyph.character == close)?;
    let inside: Vec<_> =
        glyphs[1..end].iter().filter(|it| !matches!(it.mark, Mark::Blank | Mark::Spill)).collect();
    let kind = match inside[..] {
        [] | [Glyph { mark: Mark::Stroke('-'), .. }] => TokenKind::Empty,
        [only] => kind_of(only),
        _ if inside.iter().all(|it| it.character.is_alphanumeric() || it.character == ',') => {
            TokenKind::Word
        }
        _ => return None,
    };
    let mut token = Token::new(kind, place, &glyphs[..=end]);
    token.text.retain(|character| !"()[]".contains(character));
    Some(token)
}

/// Letters and digits in a row, unless each of them is a point, a piece or a stroke.
fn word(place: Place, glyphs: &[Glyph]) -> Option<Token> {
    let continues = |glyph: &&Glyph| {
        normalised(glyph.character).is_ascii_alphanumeric()
            || glyph.character.is_alphanumeric() && glyph.character.is_lowercase()
    };
    let length = match glyphs {
        // Any symbol may have the height of its pile after it.
        [first, rest @ ..] if matches!(first.mark, Mark::Piece(_)) && !continues(&first) => {
            1 + rest
                .iter()
                .take_while(|it| it.mark == Mark::Spill || it.character.is_ascii_digit())
                .count()
        }
        _ => glyphs.iter().take_while(continues).count(),
    };
    if glyphs[..length].iter().all(|glyph| glyph.mark != Mark::Other) {
        return None;
    }
    let mut token = Token::new(TokenKind::Word, place, &glyphs[..length]);
    // A row's label may be written `3.` or `3:`.
    if let [stop, space, ..] = &glyphs[length..]
        && ".:)".contains(stop.character)
        && space.mark == Mark::Blank
    {
        token.columns = place.1..=place.1 + length as i32;
    }
    Some(token)
}

/// Whether level or upright strokes lead to an `X`, which is not just where they cross diagonals.
fn is_on_a_line(canvas: &Canvas, (row, column): Place, marks_points: bool) -> bool {
    let level = |way| matches!(canvas.beside((row, column), way), Some((Mark::Stroke('-'), ..=2)));
    let upright = |way: i32| canvas.mark((row + way, column)).draws('|');
    let slants = |(down, right, stroke): (i32, i32, char)| {
        (1..=3).any(|far| canvas.mark((row + down, column + right * far)).draws(stroke))
    };
    let crossed =
        [(-1, -1, '\\'), (1, 1, '\\'), (-1, 1, '/'), (1, -1, '/')].into_iter().all(slants);
    [-1, 1].into_iter().any(|way| level(way) || upright(way)) && !(marks_points && crossed)
}

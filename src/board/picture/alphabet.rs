//! What each character of a picture can mean.

use unicode_normalization::UnicodeNormalization;

/// The characters that pictures are made of when they hold nothing but points, strokes and pieces.
const PLAIN: &str = "o+-‐–—−─|│/╱\\╲Xx╳";

pub(super) const HOLLOW: &str = "○◯◦⚪〇◌□◇⬜";
pub(super) const FILLED: &str = "●⚫⬤■◆⬛";

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Mark {
    Blank,
    /// An empty point.
    Point,
    /// A point on which the piece with this symbol starts.
    Piece(char),
    /// One of `- | / \ X`.
    Stroke(char),
    /// A corner or a meeting of box-drawing lines, such as `┬`.
    Junction,
    /// A Braille pattern, whose dots `hunt show` uses for lines of any slope.
    Dots(u8),
    /// A square that is not played on.
    Shade,
    /// A letter, a digit or anything else.
    Other,
    /// The second column of a wide character.
    Spill,
}

impl Mark {
    pub(super) fn of(character: char, symbols: &[char]) -> Self {
        let plain = normalised(character);
        match plain {
            _ if symbols.contains(&character) => Self::Piece(character),
            _ if symbols.contains(&plain) => Self::Piece(plain),
            _ if character.is_whitespace() || character == '\u{2800}' => Self::Blank,
            'o' | '+' | '.' | '·' | '•' | '∙' | '⋅' | '・' | '∘' | '°' | '◎' | '◉' | '⊙' => {
                Self::Point
            }
            _ if HOLLOW.contains(plain) || FILLED.contains(plain) => Self::Point,
            '-' | '‐' | '‒' | '–' | '—' | '―' | '−' | '─' | '━' | '═' | '┄' | '┈' | '╌' | '⎯'
            | 'ー' | '=' | '_' => Self::Stroke('-'),
            '|' | '│' | '┃' | '║' | '┆' | '┊' | '╎' | '¦' | '∣' | 'ǀ' | '⎮' | '丨' => {
                Self::Stroke('|')
            }
            '/' | '╱' | '∕' | '⁄' | '⟋' | '⧸' => Self::Stroke('/'),
            '\\' | '╲' | '∖' | '⟍' | '⧵' | '⧹' => Self::Stroke('\\'),
            'X' | 'x' | '╳' | '×' | '✕' => Self::Stroke('X'),
            '┌'..='╋' | '╒'..='╰' => Self::Junction,
            '\u{2801}'..='\u{28ff}' => Self::Dots(plain as u8),
            '░' | '▒' | '▓' | '█' => Self::Shade,
            _ => Self::Other,
        }
    }

    /// Whether it is part of a run of `stroke`, which is one of `- | / \`.
    pub(super) fn draws(self, stroke: char) -> bool {
        self == Self::Stroke(stroke) || (self == Self::Stroke('X') && matches!(stroke, '/' | '\\'))
    }

    pub(super) fn is_ink(self) -> bool {
        matches!(self, Self::Stroke(_) | Self::Junction | Self::Dots(_))
    }
}

/// A full-width or otherwise styled character as its ordinary form.
pub(super) fn normalised(character: char) -> char {
    if character.is_ascii() { character } else { character.nfkc().next().unwrap_or(character) }
}

pub(super) fn is_plain(character: char, symbols: &[char]) -> bool {
    matches!(Mark::of(character, symbols), Mark::Blank | Mark::Piece(_))
        || PLAIN.contains(normalised(character))
}

/// Whether a junction has all four arms.
pub(super) fn is_crossing(character: char) -> bool {
    matches!(character, '┼'..='╋' | '╪'..='╬')
}

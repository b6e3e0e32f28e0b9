//! Takes away what was pasted along with a drawing: comment signs, captions and blank rows.

use super::alphabet::Mark;
use super::canvas::{Canvas, Glyph};

const COMMENT_SIGNS: [&str; 10] = ["//", "///", "//!", "#", "*", ">", ";", ";;", "--", "%"];

pub(super) fn trim(canvas: &mut Canvas) {
    let rows = &mut canvas.rows;
    rows.retain(|row| !text(row).trim_start().starts_with("```"));
    while erase_comment_signs(rows) {}
    for _ in ["bottom", "top"] {
        while let [.., inner, outer] = &rows[..]
            && (is_blank(outer) || is_prose(outer) && (is_prose(inner) || !has_upright(inner)))
        {
            rows.pop();
        }
        rows.reverse();
    }
    // Forums put a blank row after every row.
    rows.retain(|row| !is_blank(row));
}

fn text(row: &[Glyph]) -> String {
    row.iter().map(|glyph| glyph.character).collect()
}

fn is_blank(row: &[Glyph]) -> bool {
    row.iter().all(|glyph| glyph.character.is_whitespace() || glyph.mark == Mark::Blank)
}

fn has_upright(row: &[Glyph]) -> bool {
    row.iter().any(|glyph| glyph.mark.is_ink() && glyph.mark != Mark::Stroke('-'))
}

/// Whether the row holds a word, and no run of strokes that could join it to a point.
fn is_prose(row: &[Glyph]) -> bool {
    let mut words = row.split(|glyph| !glyph.character.is_alphanumeric());
    let is_word = |word: &[Glyph]| {
        word.len() >= 3
            && word.iter().all(|glyph| glyph.character.is_alphabetic())
            && word.iter().any(|glyph| glyph.mark == Mark::Other)
    };
    let joins = |pair: &[Glyph]| pair.iter().all(|glyph| glyph.mark == Mark::Stroke('-'));
    words.any(is_word) && !row.windows(2).any(joins)
}

/// Says whether every row began with the same sign.
fn erase_comment_signs(rows: &mut [Vec<Glyph>]) -> bool {
    let texts: Vec<_> = rows.iter().map(|row| text(row)).collect();
    let firsts: Vec<_> = texts.iter().filter_map(|text| text.split_whitespace().next()).collect();
    let [sign, _, _, ..] = firsts[..] else { return false };
    let commented = COMMENT_SIGNS.contains(&sign) && firsts.iter().all(|&first| first == sign);
    for row in rows.iter_mut().filter(|_| commented) {
        for glyph in row.iter_mut().filter(|it| !it.character.is_whitespace()).take(sign.len()) {
            (glyph.character, glyph.mark) = (' ', Mark::Blank);
        }
    }
    commented
}

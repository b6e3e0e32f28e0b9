//! Follows straight lines of Braille dots, with which `hunt show` draws steep and shallow edges.
//!
//! A character holds two columns of four dots. Places here are counted in dots.

use std::collections::{BTreeMap, HashSet};

use super::alphabet::Mark;
use super::canvas::{Canvas, Place};
use super::strokes::{Slope, Strokes, max_steps};
use super::tokens::Token;
use crate::sort::Order;

/// The row and column of each bit of a Braille pattern.
const DOTS: [Place; 8] = [(0, 0), (1, 0), (2, 0), (0, 1), (1, 1), (2, 1), (3, 0), (3, 1)];

/// Stands for a dotted line among the dangling strokes.
pub(super) const DOTTED: char = '⠒';

pub(super) fn trace(canvas: &Canvas, tokens: &[Token], strokes: &mut Strokes) {
    let mut dots = BTreeMap::new();
    for ((row, column), glyph) in canvas.glyphs() {
        let Mark::Dots(bits) = glyph.mark else { continue };
        let set = (0..).zip(DOTS).filter(|(bit, _)| bits >> bit & 1 == 1);
        dots.extend(set.map(|(_, dot)| ((4 * row + dot.0, 2 * column + dot.1), glyph.span)));
    }
    if dots.is_empty() {
        return;
    }
    let points: HashSet<_> = tokens.iter().map(|token| (token.row, token.column)).collect();
    let (mut candidates, mut steps, limit) = (Vec::new(), 0, max_steps(canvas));
    for (from, a) in tokens.iter().enumerate() {
        for (to, b) in tokens.iter().enumerate().skip(from + 1) {
            let mut found = Vec::new();
            let drawn = way(a, b).all(|dot| {
                steps += 1;
                if steps > limit {
                    return false;
                }
                let (place, before) = ((dot.0 / 4, dot.1 / 2), found.len());
                found.extend(around(dot).filter(|near| dots.contains_key(near)));
                // A name or another stroke may hide the line.
                let hidden = !matches!(canvas.mark(place), Mark::Blank | Mark::Dots(_));
                !points.contains(&place) && (found.len() > before || hidden)
            });
            if drawn && found.len() >= way(a, b).count() {
                candidates.push((way(a, b).count(), (from, to), found));
            }
        }
    }
    candidates.order();
    for (_, ends, found) in candidates {
        // A line that mostly retraces shorter ones is not there.
        if 3 * found.iter().filter(|dot| dots.contains_key(dot)).count() > found.len() {
            strokes.edges.entry(ends).or_insert(Slope::Dotted);
            for dot in &found {
                dots.remove(dot);
            }
        }
    }
    strokes.dangling.extend(dots.values().next().map(|&span| (DOTTED, span)));
}

/// The dots on the straight way between two points, outside the characters of those.
fn way(a: &Token, b: &Token) -> impl Iterator<Item = Place> + use<> {
    let ends = [(a.row, a.column), (b.row, b.column)];
    let (down, across) = (4 * (b.row - a.row), 2 * (b.column - a.column));
    let steps = down.abs().max(across.abs());
    let dots = (0..steps).map(move |step| {
        let along =
            |start: i32, length: i32| start + (length * (2 * step + 1)).div_euclid(2 * steps);
        (along(4 * ends[0].0 + 2, down), along(2 * ends[0].1 + 1, across))
    });
    dots.filter(move |dot| !ends.contains(&(dot.0 / 4, dot.1 / 2)))
}

fn around((row, column): Place) -> impl Iterator<Item = Place> {
    (-1..=1).flat_map(move |down| (-1..=1).map(move |right| (row + down, column + right)))
}

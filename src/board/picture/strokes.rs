//! Follows a picture's strokes from point to point.
//!
//! Unbroken runs come first, and are all that a plain picture has. What they leave over may be
//! spaced dashes, or diagonals of some other slope.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::alphabet::Mark;
use super::canvas::{Canvas, Place};
use super::dotted;
use super::tokens::Token;
use crate::diagnostic::Span;
use crate::sort::Order;

/// Each stroke with the way that it goes, down or to the right. A diagonal moves one column with
/// each row or, where that leads nowhere, two.
const WAYS: [(char, Place); 6] =
    [('-', (0, 1)), ('|', (1, 0)), ('\\', (1, 1)), ('/', (1, -1)), ('\\', (1, 2)), ('/', (1, -2))];

/// The most columns that a diagonal moves with each row.
const FLATTEST: f64 = 6.0;

/// How many characters or dots a search for slanting lines may look at. Real boards need a small
/// part of this; in a drawing that needs more, the strokes that are left over dangle.
pub(super) fn max_steps(canvas: &Canvas) -> usize {
    (64 * canvas.rows.iter().map(Vec::len).sum::<usize>()).min(1 << 18)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Slope {
    /// It moves this way with every character.
    Exact(Place),
    /// Slashes that keep near to the straight way.
    Rough,
    Dotted,
}

#[derive(Default)]
pub(super) struct Strokes {
    /// By the indices of their tokens, the earlier first.
    pub(super) edges: BTreeMap<(usize, usize), Slope>,
    /// The first character of each run of strokes that does not join two points.
    pub(super) dangling: Vec<(char, Span)>,
}

struct Tracer<'a> {
    canvas: &'a Canvas,
    tokens: &'a [Token],
    token_at: HashMap<Place, usize>,
    used: HashSet<(Place, char)>,
    edges: BTreeMap<(usize, usize), Slope>,
}

impl Strokes {
    /// Only the unbroken runs.
    pub(super) fn exact(canvas: &Canvas, tokens: &[Token]) -> Self {
        Tracer::new(canvas, tokens).finish()
    }

    pub(super) fn as_they_look(canvas: &Canvas, tokens: &[Token]) -> Self {
        let mut tracer = Tracer::new(canvas, tokens);
        tracer.spaced_dashes();
        // Where lines fan out, the outer ones find their slashes once the inner have taken theirs.
        tracer.rough_diagonals();
        tracer.rough_diagonals();
        let mut strokes = tracer.finish();
        dotted::trace(canvas, tokens, &mut strokes);
        strokes
    }
}

impl<'a> Tracer<'a> {
    fn new(canvas: &'a Canvas, tokens: &'a [Token]) -> Self {
        let places = tokens.iter().enumerate().flat_map(|(index, token)| {
            token.columns.clone().map(move |column| ((token.row, column), index))
        });
        let (used, edges) = Default::default();
        let mut tracer = Self { canvas, tokens, token_at: places.clone().collect(), used, edges };
        for (stroke, way) in WAYS {
            for (place, from) in places.clone() {
                let Some((to, run)) = tracer.follow(place, stroke, way) else { continue };
                let wide = tokens[from].is_wide() || tokens[to].is_wide();
                let rough = wide && matches!(stroke, '/' | '\\');
                tracer.join(
                    (from, to),
                    if rough { Slope::Rough } else { Slope::Exact(way) },
                    stroke,
                    &run,
                );
            }
        }
        tracer
    }

    /// Adds an edge, unless another has taken some of its strokes.
    fn join(&mut self, ends: (usize, usize), slope: Slope, stroke: char, run: &[Place]) {
        if run.iter().all(|&place| !self.used.contains(&(place, stroke))) {
            self.used.extend(run.iter().map(|&place| (place, stroke)));
            self.edges.insert(ends, slope);
        }
    }

    fn is_loose(&self, place: Place, stroke: char) -> bool {
        self.canvas.mark(place).draws(stroke) && !self.used.contains(&(place, stroke))
    }

    /// The token that a run of `stroke` reaches from `place`, and the characters of the run.
    fn follow(&self, mut place: Place, stroke: char, way: Place) -> Option<(usize, Vec<Place>)> {
        let step = |place: Place| (place.0 + way.0, place.1 + way.1);
        let mut run = Vec::new();
        loop {
            let behind = self.canvas.mark(place);
            place = step(place);
            if let Some(&token) = self.token_at.get(&place) {
                return (!run.is_empty()).then_some((token, run));
            }
            match self.canvas.mark(place) {
                mark if mark.draws(stroke) => run.push(place),
                Mark::Junction if way.0 * way.1 == 0 => run.push(place),
                Mark::Spill if stroke == '-' => {}
                // It passes under another stroke, as in `-|-`.
                Mark::Stroke(_)
                    if behind.draws(stroke) && self.canvas.mark(step(place)).draws(stroke) => {}
                _ => return None,
            }
        }
    }

    /// `o - o` and `o- - -o`, but not `o--   o`, which looks unfinished.
    fn spaced_dashes(&mut self) {
        for (index, pair) in self.tokens.windows(2).enumerate() {
            let (row, left, right) =
                (pair[0].row, *pair[0].columns.end(), *pair[1].columns.start());
            let between = (left + 1..right).map(|column| (row, column));
            let inked: Vec<_> = between.filter(|&it| self.canvas.mark(it) != Mark::Blank).collect();
            let run: Vec<_> = inked.iter().copied().filter(|&it| self.is_loose(it, '-')).collect();
            let (Some(first), Some(last)) = (run.first(), run.last()) else { continue };
            let overhangs =
                |it: &Place| self.canvas.mark(*it) != Mark::Spill && !(first..=last).contains(&it);
            let end = inked[inked.len() - 1];
            if pair[1].row == row
                && !inked.iter().any(overhangs)
                && (first.1 - left).abs_diff(right - end.1) <= 1
                && inked.windows(2).all(|pair| pair[1].1 - pair[0].1 <= 2)
            {
                self.join((index, index + 1), Slope::Exact((0, 1)), '-', &run);
            }
        }
    }

    /// Gives each run of slashes to the nearest two points that it lies between, if there is no tie.
    fn rough_diagonals(&mut self) {
        let (mut candidates, mut steps, limit) = (Vec::new(), 0, max_steps(self.canvas));
        for (from, upper) in self.tokens.iter().enumerate() {
            if steps > limit {
                return;
            }
            for (to, lower) in self.tokens.iter().enumerate().skip(from) {
                let stroke = if lower.column > upper.column { '\\' } else { '/' };
                if let Some((error, run)) = self.slashes(upper, lower, stroke, &mut steps) {
                    let cost = (lower.row - upper.row, (lower.column - upper.column).abs(), error);
                    candidates.push((cost, (from, to), stroke, run));
                }
            }
        }
        candidates.order();
        for rivals in candidates.chunk_by(|a, b| a.0 == b.0) {
            let mut claims: HashMap<_, usize> = HashMap::new();
            for (_, _, stroke, run) in rivals {
                run.iter().for_each(|&place| *claims.entry((place, *stroke)).or_default() += 1);
            }
            for (_, ends, stroke, run) in rivals {
                if run.iter().any(|&place| claims[&(place, *stroke)] == 1) {
                    self.join(*ends, Slope::Rough, *stroke, run);
                }
            }
        }
    }

    /// A slash in each row between two points, and how far they stray, in tenths of a column.
    fn slashes(
        &self,
        upper: &Token,
        lower: &Token,
        stroke: char,
        steps: &mut usize,
    ) -> Option<(i32, Vec<Place>)> {
        let (down, across) = (lower.row - upper.row, lower.column - upper.column);
        let slope = f64::from(across) / f64::from(down);
        if down < 2 || across == 0 || slope.abs() > FLATTEST {
            return None;
        }
        let tolerance = (slope.abs() / 2.0).max(1.0);
        let (left, right) = (upper.column.min(lower.column), upper.column.max(lower.column));
        let (mut error, mut run) = (0.0, Vec::new());
        for step in 1..down {
            *steps += 1;
            let (row, ideal) =
                (upper.row + step, f64::from(upper.column) + slope * f64::from(step));
            let stray = |column: &i32| (f64::from(*column) - ideal).abs();
            let near = ((ideal - tolerance).ceil() as i32).max(left)
                ..=((ideal + tolerance) as i32).min(right);
            let slashes = near.filter(|&column| self.is_loose((row, column), stroke));
            match slashes.min_by(|a, b| stray(a).total_cmp(&stray(b))) {
                Some(column) => {
                    error += stray(&column);
                    run.push((row, column));
                }
                // It passes under another stroke.
                None if run.last().is_some_and(|last| last.0 == row - 1)
                    && step < down - 1
                    && self.canvas.mark((row, ideal.round() as i32)).is_ink() => {}
                None => return None,
            }
        }
        Some(((10.0 * error).round() as i32, run))
    }

    fn finish(self) -> Strokes {
        let loose_runs = self.canvas.glyphs().filter_map(|(place, glyph)| {
            let Mark::Stroke(character) = glyph.mark else { return None };
            let first = |&(stroke, way): &(char, Place)| {
                self.is_loose(place, stroke)
                    && !self.is_loose((place.0 - way.0, place.1 - way.1), stroke)
            };
            WAYS[..4].iter().any(first).then_some((character, glyph.span))
        });
        Strokes { dangling: loose_runs.collect(), edges: self.edges }
    }
}

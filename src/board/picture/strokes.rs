//! Follows a picture's strokes from point to point.

use std::collections::{BTreeMap, HashSet};

use super::canvas::{Canvas, Mark, Place};
use crate::diagnostic::Span;

/// Each stroke with the way that it goes, down or to the right. A diagonal moves one column with
/// each row or, where that leads nowhere, two.
const WAYS: [(char, Place); 6] =
    [('-', (0, 1)), ('|', (1, 0)), ('\\', (1, 1)), ('/', (1, -1)), ('\\', (1, 2)), ('/', (1, -2))];

pub(super) struct Strokes {
    /// For a point and a way to leave it, the next point.
    pub(super) edges: BTreeMap<(Place, Place), Place>,
    /// The first character of each run of strokes that does not join two points.
    pub(super) dangling: Vec<(char, Span)>,
}

impl Strokes {
    pub(super) fn trace(canvas: &Canvas, points: &[Place]) -> Self {
        let mut edges = BTreeMap::new();
        let mut used = HashSet::new();
        for (stroke, way) in WAYS {
            for &point in points {
                let Some((end, run)) = follow(canvas, point, stroke, way) else { continue };
                if run.iter().all(|&place| !used.contains(&(place, stroke))) {
                    used.extend(run.into_iter().map(|place| (place, stroke)));
                    edges.insert((point, way), end);
                }
            }
        }
        let loose = |place: Place, stroke: char| {
            draws(canvas.mark(place), stroke) && !used.contains(&(place, stroke))
        };
        let starts_loose_run = |(place, mark, span): (Place, Mark, Span)| {
            let Mark::Stroke(character) = mark else { return None };
            let first = |&(stroke, way): &(char, Place)| {
                loose(place, stroke) && !loose((place.0 - way.0, place.1 - way.1), stroke)
            };
            WAYS[..4].iter().any(first).then_some((character, span))
        };
        Self { edges, dangling: canvas.cells().filter_map(starts_loose_run).collect() }
    }
}

fn draws(mark: Mark, stroke: char) -> bool {
    mark == Mark::Stroke(stroke) || (mark == Mark::Stroke('X') && matches!(stroke, '/' | '\\'))
}

/// The point that a run of `stroke` reaches from `point`, and the characters of the run.
fn follow(canvas: &Canvas, point: Place, stroke: char, way: Place) -> Option<(Place, Vec<Place>)> {
    let step = |place: Place| (place.0 + way.0, place.1 + way.1);
    let mut run = Vec::new();
    let mut place = point;
    loop {
        let behind = canvas.mark(place);
        place = step(place);
        match canvas.mark(place) {
            mark if mark.is_point() => return (!run.is_empty()).then_some((place, run)),
            mark if draws(mark, stroke) => run.push(place),
            Mark::Spill if stroke == '-' => {}
            // It passes under another stroke, as in `-|-`.
            Mark::Stroke(_) if draws(behind, stroke) && draws(canvas.mark(step(place)), stroke) => {
            }
            _ => return None,
        }
    }
}

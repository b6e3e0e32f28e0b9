//! Finds a few simple rules that tell the moves that were offered from those that were not.
//!
//! A move is a row of small numbers, and a rule is a cube: a set of allowed values for each of a
//! few columns. As in the Espresso logic minimiser, a cube starts as one offered row and grows
//! while it takes in no refused row. A row that was never seen may fall on either side.

use crate::board::{Point, PointSet};

pub(super) const FROM: usize = 0;
pub(super) const TO: usize = 1;
/// The label that its line would have.
pub(super) const LINE: usize = 2;
pub(super) const HEADING: usize = 3;
/// The piece that it jumps or removes.
pub(super) const VICTIM: usize = 4;
/// The piece that it lands on.
pub(super) const TARGET: usize = 5;
/// The empty points before the victim, or in a slide before the landing.
pub(super) const RUN_UP: usize = 6;
pub(super) const RUN_ON: usize = 7;
/// The value of the counter that stands for the pieces beside the board.
pub(super) const MEMORY: usize = 8;
/// From here on, each column is 0 or 1. This one: it turns straight back.
pub(super) const BACK: usize = 9;
/// Its victim has just moved.
pub(super) const LAST: usize = 10;
/// It lands between two enemies.
pub(super) const FLANKS: usize = 11;
/// The piece has no empty neighbour.
pub(super) const BOXED: usize = 12;
/// The rest are tests of the caller's own.
pub(super) const TESTS: usize = 13;
pub(super) const COLUMNS: usize = 21;

/// More cubes than this are a sign of a rule that the columns cannot tell.
const MAX_CUBES: usize = 8;

pub(super) type Row = [u8; COLUMNS];

/// Any set of values from `least` to `most` serves. Both are kept as the points of those numbers.
#[derive(Clone, Copy)]
pub(super) struct Limit {
    pub(super) least: PointSet,
    pub(super) most: PointSet,
}

impl Limit {
    pub(super) fn needs(self, value: u8) -> bool {
        self.least.contains(Point(value))
    }

    pub(super) fn allows(self, value: u8) -> bool {
        self.most.contains(Point(value))
    }

    pub(super) fn fits(self, values: PointSet) -> bool {
        (self.least - values).is_empty() && (values - self.most).is_empty()
    }
}

/// Each column that matters, with its limit.
#[derive(Clone)]
pub(super) struct Cube(pub(super) Vec<(usize, Limit)>);

impl Cube {
    pub(super) fn holds(&self, row: &Row) -> bool {
        self.0.iter().all(|(column, limit)| limit.allows(row[*column]))
    }

    pub(super) fn limit(&self, column: usize) -> Option<Limit> {
        self.0.iter().find(|it| it.0 == column).map(|it| it.1)
    }
}

/// Cubes that hold for all of `yes`, which is sorted, and for none of `no`.
pub(super) fn cover(yes: &[Row], no: &[Row]) -> Option<Vec<Cube>> {
    if no.iter().any(|row| yes.binary_search(row).is_ok()) {
        return None;
    }
    // A column that is given up early is the least likely to be part of the rule.
    let shape = [RUN_ON, RUN_UP, TARGET, VICTIM];
    let facts: Vec<_> = (MEMORY..COLUMNS).rev().collect();
    let mut orders = Vec::new();
    for places in [
        [FROM, TO, LINE, HEADING],
        [TO, FROM, LINE, HEADING],
        [HEADING, LINE, FROM, TO],
        [FROM, TO, HEADING, LINE],
    ] {
        orders.push([&facts[..], &places, &shape].concat());
        orders.push([&places[..], &facts, &shape].concat());
    }
    let (mut cubes, mut left) = (Vec::new(), yes.to_vec());
    while let Some(seed) = left.get(left.len() / 2) {
        if cubes.len() == 2 * MAX_CUBES {
            return None;
        }
        let differences =
            |row: &Row| (0..COLUMNS).map(|it| u32::from(row[it] != seed[it]) << it).sum();
        let mut differences: Vec<u32> = no.iter().map(differences).collect();
        differences.sort_unstable();
        differences.dedup();
        let mut choices: Vec<Vec<usize>> = Vec::new();
        for kept in orders.iter().map(|order| needed(order, &differences)) {
            if !choices.contains(&kept) {
                choices.push(kept);
            }
        }
        let missed = |cube: &Cube| left.iter().filter(|row| !cube.holds(row)).count();
        let grown = choices.iter().map(|columns| grow(seed, columns, yes, no));
        let cube = grown.min_by_key(|cube| (missed(cube), cube.0.len()))?;
        left.retain(|row| !cube.holds(row));
        cubes.push(cube);
    }
    for index in (0..cubes.len()).rev() {
        let cube = cubes.remove(index);
        if !yes.iter().all(|row| cubes.iter().any(|other| other.holds(row))) {
            cubes.insert(index, cube);
        }
    }
    reduce_places(&mut cubes, yes);
    (cubes.len() <= MAX_CUBES).then_some(cubes)
}

/// A cube need not name the points of rows that another allows anywhere. What is left is then more
/// likely to fit a zone, which also settles the points that were never seen.
fn reduce_places(cubes: &mut [Cube], yes: &[Row]) {
    let is_anywhere = |cube: &&Cube| cube.limit(FROM).or(cube.limit(TO)).is_none();
    let is_left = |row: &&Row| !cubes.iter().filter(is_anywhere).any(|cube| cube.holds(row));
    let left: Vec<_> = yes.iter().filter(is_left).collect();
    for cube in cubes {
        let held: Vec<_> = left.iter().filter(|row| cube.holds(row)).collect();
        for (column, limit) in cube.0.iter_mut().filter(|it| matches!(it.0, FROM | TO)) {
            limit.least = held.iter().map(|row| Point(row[*column])).collect();
        }
    }
}

/// The columns that cannot be given up, when they are tried in `order`. Each of `differences` has
/// a bit for each column in which a refused row differs from the seed.
fn needed(order: &[usize], differences: &[u32]) -> Vec<usize> {
    let mut kept = u32::MAX;
    for column in order {
        if differences.iter().all(|bits| bits & kept & !(1 << column) != 0) {
            kept &= !(1 << column);
        }
    }
    (0..COLUMNS).rev().filter(|column| kept >> column & 1 == 1).collect()
}

fn grow(seed: &Row, columns: &[usize], yes: &[Row], no: &[Row]) -> Cube {
    let only = |column: usize| PointSet::from_iter([Point(seed[column])]);
    let start = |&column: &usize| (column, Limit { least: only(column), most: only(column) });
    let mut cube = Cube(columns.iter().map(start).collect());
    let everything: PointSet = (0..=u8::MAX).map(Point).collect();
    // Values that were offered go in first, so that unseen ones do not crowd them out.
    for unseen_too in [false, true] {
        for (index, &column) in columns.iter().enumerate() {
            cube.0[index].1.most = everything;
            let values = |rows: &[Row]| -> PointSet {
                rows.iter().filter(|row| cube.holds(row)).map(|row| Point(row[column])).collect()
            };
            let (offered, refused) = (values(yes), values(no));
            let most = if unseen_too { everything } else { offered } - refused;
            cube.0[index].1.most = most;
        }
    }
    for (index, &column) in columns.iter().enumerate() {
        let held = yes.iter().filter(|row| cube.holds(row));
        cube.0[index].1.least = held.map(|row| Point(row[column])).collect();
    }
    cube
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cube_needs_no_point_for_a_row_that_another_allows_anywhere() {
        let row = |(victim, from)| {
            let mut row = [0; COLUMNS];
            (row[VICTIM], row[FROM]) = (victim, from);
            row
        };
        // Piece 1 is taken anywhere. Piece 2 is safe on 4, and was never seen on 3.
        let mut yes = [(1, 1), (1, 2), (1, 3), (1, 4), (2, 1), (2, 2)].map(row);
        yes.sort_unstable();
        let cubes = cover(&yes, &[row((2, 4))]).unwrap();
        let limit = cubes.iter().find_map(|cube| cube.limit(FROM)).unwrap();
        assert!(limit.fits(PointSet::from_iter([Point(1), Point(2)])));
    }
}

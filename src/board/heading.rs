//! Directions on paper.

use super::{Site, names};

/// Coordinates closer than this are level.
const TOLERANCE: f64 = 1e-6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Compass {
    North,
    Northeast,
    East,
    Southeast,
    South,
    Southwest,
    West,
    Northwest,
}

impl Compass {
    /// Clockwise from north.
    pub(crate) const ALL: [Self; 8] = [
        Self::North,
        Self::Northeast,
        Self::East,
        Self::Southeast,
        Self::South,
        Self::Southwest,
        Self::West,
        Self::Northwest,
    ];

    pub(crate) fn word(self) -> &'static str {
        ["north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"]
            [self as usize]
    }

    pub(crate) fn from_word(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|compass| compass.word() == word)
    }

    pub(crate) fn opposite(self) -> Self {
        Self::ALL[(self as usize + 4) % 8]
    }

    /// Its east and north parts, each -1, 0 or 1.
    pub(crate) fn vector(self) -> (i8, i8) {
        [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)][self as usize]
    }
}

/// A test of the way that a move goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Heading {
    /// Due north and its like; for northeast and its like, anything between north and east.
    Exact(Compass),
    /// Gains ground that way.
    Towards(Compass),
    /// Neither gains nor loses ground that way.
    Across(Compass),
    /// Lands so many columns and rows away, or rows and columns, by the points' names. The smaller
    /// number comes first.
    Leap(u8, u8),
}

impl Heading {
    pub(super) fn fits(self, from: &Site, to: &Site) -> bool {
        let (east, north) = (to.x - from.x, to.y - from.y);
        let gain = |compass: Compass| {
            let (x, y) = compass.vector();
            sign(east * f64::from(x) + north * f64::from(y))
        };
        match self {
            Self::Exact(compass) => (sign(east), sign(north)) == compass.vector(),
            Self::Towards(compass) => gain(compass) > 0,
            Self::Across(compass) => gain(compass) == 0,
            Self::Leap(short, long) => {
                names::parse(&from.name).zip(names::parse(&to.name)).is_some_and(|(from, to)| {
                    let (columns, rows) = (from.0.abs_diff(to.0), from.1.abs_diff(to.1));
                    (columns.min(rows), columns.max(rows)) == (short.into(), long.into())
                })
            }
        }
    }
}

fn sign(length: f64) -> i8 {
    i8::from(length > TOLERANCE) - i8::from(length < -TOLERANCE)
}

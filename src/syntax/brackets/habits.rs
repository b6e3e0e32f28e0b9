//! Where the common keywords usually stand, and what they usually hold.
//!
//! Indentation finds the line of a slip, and this finds its place in the line. It only ever breaks
//! ties between guesses, so a keyword that is missing here costs no correct file anything.

/// A set of sorts of list.
type Sorts = u16;

const NOTHING: Sorts = 0;
const IN_FILE: Sorts = 1;
const IN_GAME: Sorts = 1 << 1;
/// Inside a piece, phase, counter or example.
const IN_CLAUSE: Sorts = 1 << 2;
const IN_BOARD: Sorts = 1 << 3;
const MOVE: Sorts = 1 << 4;
/// A limit or an effect.
const IN_MOVE: Sorts = 1 << 5;
const VALUE: Sorts = 1 << 6;
/// A detail of a board's shape.
const IN_SHAPE: Sorts = 1 << 7;
/// Anything else, such as the use of a `define`.
const OTHER: Sorts = 1 << 8;
const ANYTHING: Sorts = Sorts::MAX;

const MANY: u8 = u8::MAX;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Habit {
    is: Sorts,
    holds: Sorts,
    /// How many items follow the keyword.
    least: u8,
    most: u8,
    /// How many of those items, from the first, may be words, numbers or text.
    atoms: u8,
    pub(super) takes_text: bool,
    /// Whether the clauses inside are only the beginnings of clauses.
    pub(super) abbreviates: bool,
}

impl Habit {
    pub(super) const FILE: Self = Self { holds: IN_FILE, ..Self::NAME };
    pub(super) const NAME: Self = Self {
        is: OTHER,
        holds: !IN_GAME,
        least: 1,
        most: MANY,
        atoms: MANY,
        takes_text: true,
        abbreviates: false,
    };

    /// The habit of a `define` with so many parameters.
    pub(super) fn of_define(parameters: usize) -> Self {
        let count = u8::try_from(parameters).unwrap_or(MANY);
        Self { least: count, most: count, ..Self::NAME }
    }

    pub(super) fn holds(self, inner: Self) -> bool {
        self.holds & inner.is != 0
    }

    pub(super) fn takes_atom(self, index: usize) -> bool {
        self.atoms == MANY || index < self.atoms.into()
    }

    /// By how many items a list of this length is too short or too long.
    pub(super) fn miscount(self, items: usize) -> usize {
        let most = if self.most == MANY { usize::MAX } else { self.most.into() };
        items.abs_diff(items.clamp(self.least.into(), most))
    }
}

pub(super) fn of(word: &str) -> Habit {
    let (is, holds, least, most) = match word {
        "game" | "variant" => (IN_FILE, IN_GAME | OTHER, 1, MANY),
        "define" => (IN_FILE | IN_GAME, ANYTHING, 2, 2),
        "example" => (IN_FILE | IN_GAME, IN_CLAUSE, 2, MANY),
        "add" | "drop" => (IN_GAME, ANYTHING, 1, MANY),
        "title" | "origin" => (IN_GAME, NOTHING, 1, 1),
        "also-called" | "source" | "note" | "extends" | "allow" => (IN_GAME, NOTHING, 1, MANY),
        "rename" | "stalemate" => (IN_GAME, NOTHING, 2, 2),
        "option" => (IN_GAME, NOTHING, 2, 3),
        "players" => (IN_GAME, OTHER, 2, 2),
        "board" => (IN_GAME, IN_BOARD | OTHER, 1, MANY),
        "piece" | "phase" | "counter" | "mark" => (IN_GAME, IN_CLAUSE, 1, MANY),
        "turn" => (IN_GAME | IN_CLAUSE, MOVE | OTHER, 2, MANY),
        "win" | "forbid" => (IN_GAME, VALUE | OTHER, 2, 3),
        "draw" => (IN_GAME, VALUE | OTHER, 1, 2),

        "owner" | "symbol" | "next" | "precedes" | "first" | "position" | "result" => {
            (IN_CLAUSE, NOTHING, 1, 1)
        }
        "play" | "legal" | "illegal" => (IN_CLAUSE, NOTHING, 1, MANY),
        "once" | "each-turn" => (IN_CLAUSE, NOTHING, 0, 0),
        "reserve" => (IN_CLAUSE | VALUE, VALUE, 1, 1),
        "start" => (IN_CLAUSE, VALUE | OTHER, 1, MANY),
        "moves" => (IN_CLAUSE, MOVE | OTHER, 1, MANY),
        "until" => (IN_CLAUSE, VALUE | OTHER, 1, 1),

        "grid" | "alquerque" | "checkers" | "cross" | "fan" | "star" | "wheel" | "triangle"
        | "picture" | "point" | "line" | "ring" => (IN_BOARD, IN_SHAPE | OTHER, 1, MANY),
        "zone" => (IN_BOARD, VALUE | OTHER, 2, MANY),
        "without" => (IN_BOARD, IN_BOARD, 1, MANY),
        "apex" | "towards" | "label" | "wings" | "colour" | "spacing" => (IN_SHAPE, NOTHING, 1, 1),
        "columns" | "rows" => (IN_SHAPE, NOTHING, 1, MANY),
        "cells" => (IN_SHAPE, NOTHING, 0, 0),
        "diagonals" => (IN_SHAPE, NOTHING, 1, 1),
        "forced" => (OTHER, NOTHING, 0, 0),
        "forward" => (OTHER, NOTHING, 1, 1),

        "step" | "slide" | "jump" | "fly" | "move" | "pass" | "place" | "remove" => {
            (MOVE, IN_MOVE | OTHER, 0, MANY)
        }
        "prefer" => (MOVE, MOVE | OTHER, 2, MANY),
        "optional" => (MOVE, MOVE | OTHER, 1, 1),
        "times" => (MOVE, MOVE | OTHER, 2, 2),
        "chain" => (MOVE, MOVE | OTHER, 1, 2),
        "while" => (MOVE, MOVE | VALUE | OTHER, 2, 2),
        "then" => (MOVE | IN_MOVE, MOVE | IN_MOVE | OTHER, 2, MANY),
        "if" => (MOVE | IN_MOVE, MOVE | IN_MOVE | VALUE | OTHER, 2, 3),
        "or" => (MOVE | VALUE, MOVE | VALUE | OTHER, 2, MANY),

        "from" | "to" | "onto" | "over" | "capture" | "along" => (IN_MOVE, VALUE | OTHER, 1, MANY),
        "when" => (IN_MOVE, VALUE | OTHER, 1, 1),
        "put" | "set" => (IN_MOVE, VALUE | OTHER, 2, 2),
        "length" | "become" => (IN_MOVE, NOTHING, 1, 1),
        "direction" => (IN_MOVE, NOTHING, 1, MANY),

        "can" => (VALUE, MOVE | OTHER, 1, MANY),
        "and" | "+" | "pile" => (VALUE, VALUE | OTHER, 2, MANY),
        "not" => (VALUE, VALUE | OTHER, 1, MANY),
        "any" | "none" | "count" | "adjacent" | "before" | "in-line" => {
            (VALUE, VALUE | OTHER, 1, 1)
        }
        "=" | "!=" | "<" | "<=" | ">" | ">=" | "-" | "within" | "fills" | "beyond" | "flanking" => {
            (VALUE, VALUE | OTHER, 2, 2)
        }
        "at" => (VALUE | IN_SHAPE, VALUE | OTHER, 1, MANY),
        "flanked" => (VALUE, VALUE | OTHER, 3, 3),
        "left" | "captured" | "turns" | "blocked" | "to-move" | "in-phase" | "repeated" => {
            (VALUE, NOTHING, 1, 1)
        }
        "row" | "column" | "shuttled" => (VALUE, NOTHING, 1, MANY),
        _ => return Habit::NAME,
    };
    let atoms = match word {
        "game" | "board" | "add" | "drop" => 0,
        "piece" | "phase" | "mark" | "example" | "triangle" | "picture" | "star" => 1,
        "variant" | "counter" | "grid" | "alquerque" | "checkers" | "cross" | "fan" | "wheel" => 2,
        _ => MANY,
    };
    let takes_text = is & (MOVE | IN_MOVE | VALUE) == 0;
    Habit { is, holds, least, most, atoms, takes_text, abbreviates: word == "drop" }
}

//! Every built-in word: where it may stand, its typed parts and its meaning.
//!
//! The checker takes places and arities from this one table, the editor its completions and hover
//! text, and bracket repair its idea of a well-formed list.

mod board;
mod part;
mod table;

use std::fmt::Write;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

pub(crate) use part::{Part, Type};

/// Where a word may stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Place {
    /// The top level of a file.
    File,
    /// Inside `game` or `variant`.
    Game,
    /// Inside a `variant`, or a `game` that extends another.
    Change,
    Board,
    /// Inside one of the entries of `players`.
    Player,
    Piece,
    /// Inside a piece's `start`.
    Start,
    Phase,
    /// Inside `counter` or `mark`.
    State,
    Example,
    Move,
    Pattern,
    Limit,
    Effect,
    Points,
    Number,
    Condition,
    Direction,
    /// After the points of `in-sight` or `adjacent`.
    Sight,
    /// After the points of `over` or `flanked`.
    Row,
    /// The last part of `chain`.
    Chain,
    /// The last part of `stalemate`.
    Stalemate,
}

impl Place {
    /// What stands here, and where that is.
    fn phrases(self) -> (&'static str, &'static str) {
        match self {
            Self::File => ("a game, variant, define or example", "at the top level of the file"),
            Self::Game => ("a clause of the game", "directly inside `game` or `variant`"),
            Self::Change => {
                ("a change", "directly inside a variant, or a game that extends another")
            }
            Self::Board => ("a part of the board", "inside `board`"),
            Self::Player => ("a player's forward direction", "with a player's name in `players`"),
            Self::Piece => ("a clause of the piece", "inside `piece`"),
            Self::Start => ("a starting point", "inside a piece's `start`"),
            Self::Phase => ("a clause of the phase", "inside `phase`"),
            Self::State => ("a clause of the counter or mark", "inside `counter` or `mark`"),
            Self::Example => ("a step of the example", "inside `example`"),
            Self::Move | Self::Pattern => ("a move", "inside `moves` or `turn`"),
            Self::Limit => ("a limit or an effect", "inside a move, such as `(step …)`"),
            Self::Effect => ("an effect", "inside a move, such as `(step …)`"),
            Self::Points => ("a set of points", "where points are needed"),
            Self::Number => ("a number", "where a number is needed"),
            Self::Condition => ("a condition", "in a condition, as of `win`, `until` or `when`"),
            Self::Direction => ("a direction", "inside `direction`"),
            Self::Sight => ("a limit of sight", "at the end of `in-sight`"),
            Self::Row => ("the length of a row", "at the end of `over` or `flanked`"),
            Self::Chain => ("`(forced)`", "at the end of `chain`"),
            Self::Stalemate => ("an outcome", "at the end of `stalemate`"),
        }
    }

    pub(crate) fn wanted(self) -> &'static str {
        self.phrases().0
    }

    /// Where this is, as in "it belongs inside `piece`".
    pub(crate) fn home(self) -> &'static str {
        self.phrases().1
    }

    pub(crate) fn is_value(self) -> bool {
        matches!(self, Self::Points | Self::Number | Self::Condition)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Word {
    pub(crate) word: &'static str,
    pub(crate) place: Place,
    pub(crate) parts: &'static [Part],
    /// How it is written, such as `(win Player CONDITION ["reason"])`.
    pub(crate) shape: &'static str,
    pub(crate) meaning: &'static str,
}

impl Word {
    fn new((word, parts, meaning): part::Row, place: Place) -> Self {
        let Some(parts) = parts else {
            return Self { word, place, parts: &[], shape: word, meaning };
        };
        let mut shape = format!("({word}");
        for part in parts.iter().filter(|part| part.shown) {
            write!(shape, " {part}").expect("writing to a string");
        }
        shape.push(')');
        Self { word, place, parts, shape: shape.leak(), meaning }
    }

    /// Whether it follows an opening bracket, rather than standing alone.
    pub(crate) fn opens_form(&self) -> bool {
        self.shape.starts_with('(')
    }

    /// How many parts may follow the word.
    pub(crate) fn arity(&self) -> RangeInclusive<usize> {
        let repeats = self.parts.iter().any(|part| part.repeats);
        let least = self.parts.iter().filter(|part| part.required).count();
        least..=if repeats { usize::MAX } else { self.parts.len() }
    }

    /// The parts that item `index` after the word may be. From the first part that is optional or
    /// repeats, counting no longer tells them apart.
    pub(crate) fn parts_at(&self, index: usize) -> &'static [Part] {
        match self.parts.iter().position(|part| part.repeats || !part.required) {
            Some(loose) if index >= loose => &self.parts[loose..],
            _ => self.parts.get(index..=index).unwrap_or_default(),
        }
    }
}

static WORDS: LazyLock<Vec<Word>> = LazyLock::new(|| {
    let places = table::TABLE.iter();
    places.flat_map(|&(place, rows)| rows.iter().map(move |&row| Word::new(row, place))).collect()
});

pub(crate) fn words() -> impl Iterator<Item = &'static Word> {
    WORDS.iter()
}

pub(crate) fn at(place: Place) -> impl Iterator<Item = &'static Word> {
    words().filter(move |entry| entry.place == place)
}

/// Each meaning of `word`.
pub(crate) fn lookup(word: &str) -> impl Iterator<Item = &'static Word> {
    words().filter(move |entry| entry.word == word)
}

pub(crate) fn find(word: &str, place: Place) -> Option<&'static Word> {
    lookup(word).find(|entry| entry.place == place)
}

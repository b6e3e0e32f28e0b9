//! The typed parts of a built-in form.

use std::fmt;

use super::Place;

/// What may stand as one part of a form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Type {
    /// A form in brackets that belongs to one of these places.
    Forms(&'static [Place]),
    /// A plain word that belongs to this place.
    Word(Place),
    Points,
    Number,
    Condition,
    /// A number or points, as suits what is being set.
    Value,
    /// One point, by its name.
    Point,
    Player,
    Piece,
    Phase,
    Option,
    /// A counter, a mark or a reserve.
    Variable,
    /// Any name of the inherited rules.
    Inherited,
    /// A player being declared, perhaps in brackets with a forward direction.
    NewPlayer,
    /// The name of a define, perhaps in brackets with its parameters.
    Header,
    /// A setting of a board's shape, written as the part's label shows.
    Setting,
    /// A word that is none of the above, such as a new name or a move in notation.
    Literal,
    Text,
    /// The name of a game, as text.
    Game,
    /// The code of a warning.
    Code,
    /// Any form at all.
    Any,
}

/// One part of a form, with how often it may be given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Part {
    /// How the form's shape shows it.
    pub(crate) label: &'static str,
    pub(crate) kind: Type,
    pub(crate) required: bool,
    pub(crate) repeats: bool,
    /// Whether the form's shape shows it.
    pub(super) shown: bool,
}

impl Part {
    pub(super) const fn new(label: &'static str, kind: Type) -> Self {
        Self { label, kind, required: true, repeats: false, shown: true }
    }

    pub(super) const fn called(self, label: &'static str) -> Self {
        Self { label, ..self }
    }

    pub(super) const fn optional(self) -> Self {
        Self { required: false, ..self }
    }

    /// Once or more.
    pub(super) const fn many(self) -> Self {
        Self { repeats: true, ..self }
    }

    /// Any number of times, or not at all.
    pub(super) const fn any(self) -> Self {
        self.many().optional()
    }

    /// Optional, and too rare to lengthen the shape.
    pub(super) const fn rare(self) -> Self {
        Self { shown: false, ..self.optional() }
    }
}

impl fmt::Display for Part {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match (self.repeats, self.required) {
            (true, _) => write!(formatter, "{}…", self.label),
            (false, true) => formatter.write_str(self.label),
            (false, false) => write!(formatter, "[{}]", self.label),
        }
    }
}

pub(super) const POINTS: Part = Part::new("POINTS", Type::Points);
pub(super) const N: Part = Part::new("N", Type::Number);
pub(super) const CONDITION: Part = Part::new("CONDITION", Type::Condition);
pub(super) const VALUE: Part = Part::new("VALUE", Type::Value);
pub(super) const POINT: Part = Part::new("POINT", Type::Point);
pub(super) const PLAYER: Part = Part::new("Player", Type::Player);
pub(super) const PIECE: Part = Part::new("piece", Type::Piece);
pub(super) const PHASE: Part = Part::new("phase", Type::Phase);
pub(super) const NAME: Part = Part::new("name", Type::Literal);
pub(super) const TEXT: Part = Part::new("\"…\"", Type::Text);
pub(super) const HELP: Part = TEXT.called("\"help\"");
pub(super) const REASON: Part = TEXT.called("\"reason\"").optional();
pub(super) const DIRECTION: Part = Part::new("DIRECTION", Type::Word(Place::Direction));
pub(super) const ROW: Part = Part::new("COUNT", Type::Word(Place::Row)).optional();
pub(super) const MOVE: Part = Part::new("MOVE", Type::Forms(&[Place::Move, Place::Pattern]));
pub(super) const MOVES: Part = MOVE.called("MOVES").many();
pub(super) const EFFECT: Part = Part::new("EFFECT", Type::Forms(&[Place::Effect]));
/// The limits and effects of a move.
pub(super) const MODIFIERS: Part = Part::new("", Type::Forms(&[Place::Limit, Place::Effect])).any();

pub(super) const fn clauses(places: &'static [Place]) -> Part {
    Part::new("CLAUSE", Type::Forms(places)).any()
}

/// `None` for a word that stands without brackets.
type Parts = Option<&'static [Part]>;

/// A row of the table: the word, its parts and its meaning.
pub(super) type Row = (&'static str, Parts, &'static str);

pub(super) const fn form(word: &'static str, parts: &'static [Part], meaning: &'static str) -> Row {
    (word, Some(parts), meaning)
}

pub(super) const fn plain(word: &'static str, meaning: &'static str) -> Row {
    (word, None, meaning)
}

//! Where a keyword may stand and what it may hold, over all its meanings in the vocabulary.
//!
//! Indentation finds the line of a slip, and this finds its place in the line. It only ever breaks
//! ties between guesses.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::syntax::vocabulary::{self, Part, Place, Type, Word};

/// A bit for each `Place`, and the two below.
type Places = u32;

/// A setting of a board's shape.
const SETTING: Places = 1 << 30;
/// A list that opens with no keyword, such as the use of a `define`.
const OTHER: Places = 1 << 31;
/// The three types of value share a bit, as `and`, `or` and `not` leave the type open.
const VALUE: Places = 1 << Place::Points as u32;
const MOVE: Places = VALUE | bit(Place::Move) | bit(Place::Pattern);
const IN_MOVE: Places = bit(Place::Limit) | bit(Place::Effect);

const MANY: u8 = u8::MAX;

const fn bit(place: Place) -> Places {
    match place {
        Place::Number | Place::Condition | Place::Start => VALUE,
        Place::Change => 1 << Place::Game as u32,
        _ => 1 << place as u32,
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Signature {
    is: Places,
    holds: Places,
    /// How many items follow the keyword.
    least: u8,
    most: u8,
    /// How many of those items, from the first, may be words, numbers or text.
    atoms: u8,
    pub(super) takes_text: bool,
    /// Whether the clauses inside are only the beginnings of clauses.
    pub(super) abbreviates: bool,
}

impl Signature {
    pub(super) const FILE: Self = Self { holds: bit(Place::File), ..Self::NAME };
    pub(super) const NAME: Self = Self {
        is: OTHER,
        holds: !bit(Place::Game),
        least: 1,
        most: MANY,
        atoms: MANY,
        takes_text: true,
        abbreviates: false,
    };

    /// That of a `define` with so many parameters.
    pub(super) fn of_define(parameters: usize) -> Self {
        let count = u8::try_from(parameters).unwrap_or(MANY);
        Self { least: count, most: count, ..Self::NAME }
    }

    fn of_form(entry: &Word) -> Self {
        let (is, arity) = (bit(entry.place), entry.arity());
        let count = |count: usize| u8::try_from(count).unwrap_or(MANY);
        let is_list = |part: &Part| matches!(part.kind, Type::Forms(_) | Type::Setting);
        let atoms = entry.parts.iter().rposition(|part| !is_list(part)).map_or(0, |last| last + 1);
        // Among moves and values, a define often stands for a list.
        let is_inner = is & (MOVE | IN_MOVE) != 0;
        let holds = entry.parts.iter().fold(0, |all, part| all | held_by(part.kind));
        let open_ended = holds & (MOVE | IN_MOVE) & !VALUE != 0
            || entry.parts[..atoms].iter().any(|part| part.repeats);
        Self {
            is,
            holds: if entry.place == Place::Change { Places::MAX } else { holds },
            least: count(*arity.start()),
            most: count(*arity.end()),
            atoms: if is_inner || open_ended { MANY } else { count(atoms) },
            takes_text: !is_inner,
            abbreviates: entry.word == "drop",
        }
    }

    /// That of a setting such as `(wings N)`, with its keyword.
    fn of_setting(shape: &'static str) -> (&'static str, Self) {
        let mut words = shape.trim_matches(['(', ')']).split(' ');
        let (word, count) = (words.next().unwrap_or(shape), words.count() as u8);
        let most = if shape.contains('…') { MANY } else { count };
        (word, Self { is: SETTING, holds: VALUE, least: count, most, ..Self::NAME })
    }

    /// That of a word with both meanings.
    fn or(self, other: Self) -> Self {
        Self {
            is: self.is | other.is,
            holds: self.holds | other.holds,
            least: self.least.min(other.least),
            most: self.most.max(other.most),
            atoms: self.atoms.max(other.atoms),
            takes_text: self.takes_text || other.takes_text,
            abbreviates: self.abbreviates || other.abbreviates,
        }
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

/// The lists that may stand as a part of this type.
fn held_by(kind: Type) -> Places {
    match kind {
        Type::Forms(places) => places.iter().fold(OTHER, |all, &place| all | bit(place)),
        Type::Points | Type::Number | Type::Condition | Type::Value | Type::Variable => {
            VALUE | OTHER
        }
        Type::NewPlayer | Type::Header | Type::Inherited => OTHER,
        Type::Setting => SETTING | OTHER,
        Type::Any => Places::MAX,
        Type::Word(_)
        | Type::Point
        | Type::Player
        | Type::Piece
        | Type::Phase
        | Type::Option
        | Type::Literal
        | Type::Text
        | Type::Game
        | Type::Code => 0,
    }
}

static SIGNATURES: LazyLock<HashMap<&str, Signature>> = LazyLock::new(|| {
    let mut signatures = HashMap::new();
    for entry in vocabulary::words().filter(|entry| entry.opens_form()) {
        let settings = entry.parts.iter().filter(|part| part.kind == Type::Setting);
        let settings = settings.map(|part| Signature::of_setting(part.label));
        for (word, new) in settings.chain([(entry.word, Signature::of_form(entry))]) {
            signatures
                .entry(word)
                .and_modify(|old: &mut Signature| *old = old.or(new))
                .or_insert(new);
        }
    }
    signatures
});

pub(super) fn of(word: &str) -> Signature {
    SIGNATURES.get(word).copied().unwrap_or(Signature::NAME)
}

//! What may stand at a place in a file, worked out from the text before it.
//!
//! Text that is being typed is seldom a whole tree, so this follows tokens. What each part of a
//! clause takes comes from its type in the vocabulary.

use std::ops::Range;

use crate::rules::NameKind;
use crate::rules::vocabulary::{self, Part, Place, Type, Word};
use crate::syntax::TokenKind;

/// One sort of thing that may stand at a place.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Want {
    Words(Place),
    Names(NameKind),
    /// A part of a board's shape, such as `(apex POINT)`.
    Detail(&'static str),
    Points,
    ShippedGames,
    Codes,
    /// Nothing is known, as in the body of a `define`.
    Anything,
}

/// A list that has been opened and not yet closed.
struct List {
    /// What the list as a whole should be.
    wanted: Vec<Want>,
    /// The meanings that its first word may have there.
    meanings: Vec<&'static Word>,
    items: usize,
}

#[derive(Default)]
pub(super) struct Context {
    lists: Vec<List>,
}

impl Context {
    /// The context after those of `tokens` that start before `offset`.
    pub(super) fn at(text: &str, tokens: &[(TokenKind, Range<usize>)], offset: usize) -> Self {
        let mut context = Self::default();
        for (kind, bytes) in tokens.iter().take_while(|(_, bytes)| bytes.start < offset) {
            context.pass(*kind, &text[bytes.clone()]);
        }
        context
    }

    pub(super) fn pass(&mut self, kind: TokenKind, token: &str) {
        let wanted = if kind == TokenKind::Open { self.wanted() } else { Vec::new() };
        let meanings = if self.is_at_head() { self.meanings(token) } else { Vec::new() };
        match (kind, self.lists.last_mut()) {
            (TokenKind::Comment, _) | (_, None) => {}
            (TokenKind::Close, _) => drop(self.lists.pop()),
            // The two ends of a range are one item.
            (TokenKind::Dots, Some(list)) => list.items -= 1,
            (_, Some(list)) => {
                list.meanings.extend(meanings);
                list.items += 1;
            }
        }
        if kind == TokenKind::Open {
            self.lists.push(List { wanted, meanings: Vec::new(), items: 0 });
        }
    }

    /// Whether the next word would open a list.
    pub(super) fn is_at_head(&self) -> bool {
        self.lists.last().is_some_and(|list| list.items == 0)
    }

    pub(super) fn wanted(&self) -> Vec<Want> {
        match self.lists.last() {
            None => vec![Want::Words(Place::File)],
            Some(list) if list.items == 0 => list.wanted.clone(),
            Some(list)
                if list.wanted == [Want::Words(Place::Player)] && list.meanings.is_empty() =>
            {
                list.wanted.clone()
            }
            Some(list) if list.meanings.is_empty() => vec![Want::Anything],
            Some(list) => {
                let parts = list.meanings.iter().map(|word| wanted_in(word, list.items - 1));
                let mut wanted = Vec::new();
                for want in parts.flatten() {
                    if !wanted.contains(&want) {
                        wanted.push(want);
                    }
                }
                wanted
            }
        }
    }

    /// The built-in words that may come next, whether or not a bracket comes first.
    pub(super) fn words(&self) -> impl Iterator<Item = &'static Word> {
        let wanted = self.wanted();
        vocabulary::words().filter(move |word| admits(&wanted, word))
    }

    /// What `word` would mean if it came next.
    pub(super) fn meanings(&self, word: &str) -> Vec<&'static Word> {
        let wanted = self.wanted();
        let fits =
            |entry: &&Word| entry.opens_form() == self.is_at_head() && admits(&wanted, entry);
        vocabulary::lookup(word).filter(fits).collect()
    }

    /// Whether `word` would be the file's own name here, and not the keyword of the same spelling.
    pub(super) fn admits_name(&self, word: &str, kind: NameKind) -> bool {
        kind == NameKind::Define || !self.is_at_head() || self.meanings(word).is_empty()
    }

    /// Whether `word` would open a part of a board's shape.
    pub(super) fn is_detail(&self, word: &str) -> bool {
        let opens = |want: &Want| matches!(want, Want::Detail(shape) if keyword(shape) == word);
        self.is_at_head() && self.wanted().iter().any(opens)
    }
}

/// The word that opens a shape.
pub(super) fn keyword(shape: &str) -> &str {
    shape.split(['(', ' ', ')']).nth(1).unwrap_or(shape)
}

fn admits(wanted: &[Want], word: &Word) -> bool {
    wanted.iter().any(|&want| want == Want::Anything || want == Want::Words(word.place))
}

/// What may be item `index` after the keyword.
fn wanted_in(word: &Word, index: usize) -> Vec<Want> {
    word.parts_at(index).iter().flat_map(wanted_as).collect()
}

fn wanted_as(part: &Part) -> Vec<Want> {
    use NameKind::{Counter, Mark, Phase, Piece, Player, Zone};
    use Want::{Names, Words};

    let option = Names(NameKind::Option);
    let numbers = [Words(Place::Number), Names(Counter), option];
    let points =
        [Words(Place::Points), Names(Piece), Names(Player), Names(Zone), Names(Mark), Want::Points];
    match part.kind {
        Type::Forms(places) => places.iter().copied().map(Words).collect(),
        Type::Word(place) => vec![Words(place)],
        Type::Points => points.to_vec(),
        Type::Number => numbers.to_vec(),
        Type::Condition => vec![Words(Place::Condition), option],
        Type::Value => [&numbers[..], &points].concat(),
        Type::Point => vec![Want::Points],
        Type::Player => vec![Names(Player)],
        Type::Piece => vec![Names(Piece)],
        Type::Phase => vec![Names(Phase)],
        Type::Option => vec![option],
        Type::Variable => vec![Names(Counter), Names(Mark)],
        Type::Inherited => vec![Names(Piece), Names(Player), Names(Zone), Names(Phase), option],
        Type::NewPlayer => vec![Words(Place::Player)],
        Type::Setting => vec![Want::Detail(part.label)],
        Type::Game => vec![Want::ShippedGames],
        Type::Code => vec![Want::Codes],
        Type::Any => vec![Want::Anything],
        Type::Header | Type::Literal | Type::Text => vec![],
    }
}

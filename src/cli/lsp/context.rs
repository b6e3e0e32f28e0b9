//! What may stand at a place in a file, worked out from the text before it.
//!
//! Text that is being typed is seldom a whole tree, so this follows tokens. What each part of a
//! clause takes is read off the clause's shape in the vocabulary, such as `(win Player CONDITION)`.

use std::ops::Range;

use crate::rules::NameKind;
use crate::rules::vocabulary::{self, Place, Word};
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
    let parts = parts(word.shape);
    // From the first part that is optional or repeats, counting no longer tells parts apart.
    let is_loose = |part: &&str| part.starts_with(['[', '(']) || part.ends_with('…');
    let first_loose = parts.iter().position(is_loose).filter(|_| word.word != "define");
    let possible = match first_loose {
        Some(first) if index >= first => &parts[first..],
        _ => parts.get(index..=index).unwrap_or_default(),
    };
    let mut wanted: Vec<_> = possible.iter().flat_map(|part| wanted_as(word, part)).collect();
    match (word.word, word.place) {
        ("counter" | "mark", _) if index >= parts.len() => wanted.push(Want::Words(Place::State)),
        ("start", Place::Piece) => wanted.push(Want::Words(Place::Start)),
        _ => {}
    }
    wanted
}

/// The parts of a shape after its keyword.
fn parts(shape: &'static str) -> Vec<&'static str> {
    let (mut depth, mut quoted) = (0, false);
    let separates = |character| {
        match character {
            '(' => depth += 1,
            ')' => depth -= 1,
            '"' => quoted = !quoted,
            _ => {}
        }
        character == ' ' && depth == 1 && !quoted
    };
    shape.strip_suffix(')').unwrap_or(shape).split(separates).skip(1).collect()
}

fn wanted_as(word: &Word, part: &'static str) -> Vec<Want> {
    use NameKind::{Counter, Mark, Phase, Piece, Player, Zone};
    use Want::{Names, Words};

    let option = Names(NameKind::Option);
    let numbers = [Words(Place::Number), Names(Counter), option];
    let points =
        [Words(Place::Points), Names(Piece), Names(Player), Names(Zone), Names(Mark), Want::Points];
    match (part.trim_matches(['[', ']', '…']), word.word) {
        ("CLAUSE", "board") => vec![Words(Place::Board)],
        ("CLAUSE", "piece") => vec![Words(Place::Piece)],
        ("CLAUSE", "phase") => vec![Words(Place::Phase)],
        ("CLAUSE", _) => vec![Words(Place::Game), Words(Place::Change)],
        ("STEP", _) => vec![Words(Place::Example)],
        ("MOVE", _) if word.place == Place::Example => vec![],
        ("MOVE" | "MOVES", _) => vec![Words(Place::Move), Words(Place::Pattern)],
        ("", _) => vec![Words(Place::Limit), Words(Place::Effect)],
        ("EFFECT", _) => vec![Words(Place::Effect)],
        ("CONDITION", _) => vec![Words(Place::Condition), option],
        ("POINTS" | "VICTIMS" | "ANVILS", _) => points.to_vec(),
        ("POINT", _) => vec![Want::Points],
        ("N", _) => numbers.to_vec(),
        ("VALUE", _) => [&numbers[..], &points].concat(),
        ("COUNT", _) => vec![Words(Place::Row)],
        ("DIRECTION" | "WORD", _) => vec![Words(Place::Direction)],
        ("OUTCOME", "stalemate") => vec![Words(Place::Stalemate)],
        ("OUTCOME" | "Player", _) => vec![Names(Player)],
        (_, "players") => vec![Words(Place::Player)],
        ("piece", _) => vec![Names(Piece)],
        ("phase", _) | ("name", "phase") => vec![Names(Phase)],
        ("name", "piece") => vec![Names(Piece)],
        ("name", "option") => vec![option],
        ("name", "set") => vec![Names(Counter), Names(Mark)],
        ("old", _) => vec![Names(Piece), Names(Player), Names(Zone), Names(Phase), option],
        ("CODE", _) => vec![Want::Codes],
        ("\"game\"", _) => vec![Want::ShippedGames],
        ("BODY", _) => vec![Want::Anything],
        ("(forced)", _) => vec![Words(Place::Chain)],
        (detail, _) if word.place == Place::Board && detail.starts_with('(') => {
            vec![Want::Detail(detail)]
        }
        _ => vec![],
    }
}

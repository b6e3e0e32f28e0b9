//! Records that people and other programs write: lists of moves, PDN and OpenTafl.
//!
//! Each format is reduced to a start and a list of [`Item`]s, which `player` plays. Which shipped
//! game a record means is data, in games/records/formats.txt.

mod known;
mod movetext;
mod opentafl;
mod pdn;
mod player;
mod write_pdn;

use std::ops::Range;
use std::path::Path;

use super::Record;
use crate::diagnostic::{Code, Diagnostic, FileId, Report, SourceFile, Span};
use crate::game::{Error, ErrorKind, Game, Match};
use crate::text::one_line;
use crate::words::count;

const UNKNOWN_RECORD_RULES: Code = Code::error("unknown_record_rules");

/// The kinds of file that hold games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RecordFormat {
    /// What a [`Record`] displays as. It alone holds its rules, and it alone is ever saved over.
    Saved,
    /// Portable Draughts Notation.
    Pdn,
    /// OpenTafl's game records.
    OpenTafl,
    /// Any other text, which is taken for moves as they are typed.
    Moves,
}

/// The games in a file of any [`RecordFormat`].
///
/// ```
/// use hunt::game::Collection;
///
/// let games = Collection::read("club.pdn", b"1. 32-28 19-23 2. 28x19 *  1. 11-15 *");
/// assert_eq!(games.count(), 2);
/// assert_eq!(games.open(1, None)?.record.play().game().title(), "English Draughts");
///
/// let start = hunt::Game::open("bagh-chal")?.start();
/// let list = Collection::read("moves.txt", b"1. b1 a1xc1 {too early}");
/// assert_eq!(list.open(0, Some(&start))?.record.play().move_count(), 2);
/// # Ok::<(), hunt::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Collection {
    name: String,
    text: String,
    format: RecordFormat,
    /// Where each game is in the text. There is at least one.
    games: Vec<Range<usize>>,
}

/// A game from a [`Collection`], as far as its moves are sound.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Opened {
    /// The game. The tags, comments and variations of another format are its comments.
    pub record: Record,
    /// Why its moves stop early, if they do.
    pub damage: Option<Error>,
    /// What a person should know of how it was read.
    pub warnings: Vec<String>,
}

/// One game of a file. Each `&str` is a part of the file's text.
#[derive(Default)]
struct Entry<'a> {
    tags: Vec<(&'a str, &'a str)>,
    items: Vec<Item<'a>>,
    /// The score that follows the moves.
    result: Option<&'a str>,
}

#[derive(Clone, Copy, Debug)]
enum Item<'a> {
    /// A move or a turn, unless it is part of an ending such as `Goats resign`.
    Word(&'a str),
    /// The number of a round.
    Number,
    Comment(&'a str),
    /// Something that cannot be read, and why not.
    Fault(&'a str, &'static str),
}

/// Why a record has no start: the part of its text at fault, and a sentence about it.
struct Unplayable<'a> {
    part: &'a str,
    why: String,
}

impl<'a> Entry<'a> {
    fn tag(&self, name: &str) -> Option<&'a str> {
        self.tags.iter().find(|tag| tag.0.eq_ignore_ascii_case(name)).map(|tag| tag.1.trim())
    }

    fn first_word(&self) -> Option<&'a str> {
        self.items
            .iter()
            .find_map(|item| if let Item::Word(word) = item { Some(*word) } else { None })
    }
}

impl Collection {
    /// Finds the games in a file's `bytes`. Its `name` is for errors, and says what a PDN file
    /// without tags is.
    pub fn read(name: &str, bytes: &[u8]) -> Self {
        // A stray byte spoils only the name, comment or move that holds it.
        let text = encoding_rs::UTF_8.decode(bytes).0.into_owned();
        let is_called =
            |it| Path::new(name).extension().is_some_and(|own| own.eq_ignore_ascii_case(it));
        let format = match () {
            () if Record::is_record(&text) => RecordFormat::Saved,
            () if is_called("otg") || opentafl::has_rules(&text) => RecordFormat::OpenTafl,
            () if is_called("pdn") || movetext::begins_with_tag(&text) => RecordFormat::Pdn,
            () => RecordFormat::Moves,
        };
        let mut games = match format {
            RecordFormat::Pdn | RecordFormat::Moves => movetext::games(&text),
            RecordFormat::Saved | RecordFormat::OpenTafl => Vec::new(),
        };
        games.extend(games.is_empty().then_some(0..text.len()));
        Self { name: name.to_owned(), text, format, games }
    }

    /// The file's format.
    pub fn format(&self) -> RecordFormat {
        self.format
    }

    /// How many games it holds; at least one.
    pub fn count(&self) -> usize {
        self.games.len()
    }

    /// For each game, a line with its players, event, date and result, as far as its tags give them.
    pub fn titles(&self) -> Vec<String> {
        let title = |index| {
            let entry = self.entry(index);
            let tag = |name| entry.tag(name).filter(|it| it.contains(char::is_alphanumeric));
            let players = ["White", "Black", "attackers", "defenders"].into_iter().filter_map(tag);
            let players = players.collect::<Vec<_>>().join(" – ");
            let parts =
                [Some(&*players), tag("Event"), tag("Date"), tag("Result").or(entry.result)];
            let parts: Vec<_> = parts.into_iter().flatten().filter(|it| !it.is_empty()).collect();
            one_line(&if parts.is_empty() { self.name.clone() } else { parts.join(", ") })
        };
        (0..self.count()).map(title).collect()
    }

    /// Opens the game at `index`, from 0. With `start` its moves are played from there, or under
    /// those rules from a position that the record gives. A list of moves needs one, PDN and
    /// OpenTafl find their shipped games without, and a saved game ignores it.
    pub fn open(&self, index: usize, start: Option<&Match>) -> Result<Opened, Error> {
        if index >= self.count() {
            let message = format!("{} holds only {}", self.name, count(self.count(), "game"));
            return Err(Error::new(ErrorKind::UnknownName, message));
        }
        let entry = self.entry(index);
        let opened = match (self.format, start) {
            (RecordFormat::Saved, _) | (RecordFormat::Moves, None) => {
                let (record, damage) = Record::salvage(&self.name, &self.text)?;
                return Ok(Opened { record, damage, warnings: Vec::new() });
            }
            (RecordFormat::Pdn | RecordFormat::Moves, _) => pdn::open(&entry, start),
            (RecordFormat::OpenTafl, _) => opentafl::open(&entry, start),
        };
        let played = opened.map_err(|Unplayable { part, why }| {
            let help = "if you have a rule file for it, name that with `--game`";
            let mut found = Diagnostic::new(UNKNOWN_RECORD_RULES, why);
            found.help = start.is_none().then(|| help.to_owned());
            self.error(ErrorKind::Rules, found, part, "")
        })?;
        let damage =
            played.stop.map(|it| self.error(ErrorKind::Damaged, it.found, it.part, &it.why));
        Ok(Opened { record: played.record, damage, warnings: played.warnings })
    }

    /// The starts of the shipped games in which the game at `index` can be played to its last move.
    /// A list of moves does not say which game it is of, and this is all that its moves tell.
    pub fn fitting_games(&self, index: usize) -> Vec<Match> {
        let starts =
            Game::shipped().into_iter().filter_map(|name| Some(Game::open(&name).ok()?.start()));
        let is_whole = |it: Opened| it.damage.is_none() && it.record.play().move_count() > 0;
        starts.filter(|start| self.open(index, Some(start)).is_ok_and(is_whole)).collect()
    }

    fn entry(&self, index: usize) -> Entry<'_> {
        let text = &self.text[self.games[index].clone()];
        match self.format {
            RecordFormat::Saved => Entry::default(),
            RecordFormat::OpenTafl => opentafl::entry(text),
            RecordFormat::Pdn | RecordFormat::Moves => movetext::entry(text),
        }
    }

    /// `part` is a slice of the text, unless it is empty.
    fn error(&self, kind: ErrorKind, mut found: Diagnostic, part: &str, label: &str) -> Error {
        if !part.is_empty() {
            let start = part.as_ptr().addr() - self.text.as_ptr().addr();
            let label = if label.is_empty() { "here" } else { label };
            found = found.label(Span::new(FileId(0), start..start + part.len()), label);
        }
        let file = SourceFile { name: self.name.clone(), text: self.text.clone() };
        Error::reported(kind, Report { files: vec![file], diagnostics: vec![found] })
    }
}

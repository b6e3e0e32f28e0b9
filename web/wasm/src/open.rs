//! Files and links that come in, and links that go out.

use std::io;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use hunt::game::{Collection, Importer, Link, Record, RecordFormat};
use hunt::words::{count, sentence};
use hunt::{Files, Match, editor};
use serde::Serialize;
use ts_rs::TS;

use crate::api::{Refusal, Result};
use crate::job::job;
use crate::play::Played;
use crate::rules::read_record;

/// What a file turns out to be.
#[derive(Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Found {
    Rules(String),
    /// With what the person should know of how it was read.
    Game(Played, Vec<String>),
    /// The titles of several games, one of which is to be chosen.
    Choice(Vec<String>),
    Link(String),
    /// The name and the rules of each Zillions file that came through, and why the rest did not.
    Imported {
        drafts: Vec<(String, String)>,
        problems: String,
    },
}

/// The one file that was handed over, by its name.
struct Upload<'a>(&'a str, &'a [u8]);

impl Files for Upload<'_> {
    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        let bytes = (path == Path::new(self.0)).then(|| &self.1[..limit.min(self.1.len())]);
        Ok(bytes.ok_or(io::ErrorKind::NotFound)?.to_vec())
    }
}

/// The game to keep when a link has come.
#[derive(Serialize, TS)]
pub struct Arrival {
    game: Played,
    /// The index of the kept game that it updates.
    line: Option<usize>,
    notice: Option<&'static str>,
}

/// `bytes` is in Base64. `index` chooses among the games of a file that has several.
pub fn read_file(name: &str, bytes: &str, index: Option<usize>) -> Result<Found> {
    let bytes = BASE64_STANDARD.decode(bytes)?;
    if Importer::takes(name) {
        return import(&Upload(name, &bytes));
    }
    let games = Collection::read(name, &bytes);
    match (games.format(), editor::decode(&bytes)) {
        (RecordFormat::Saved, text) => return Ok(found(&read_record(&text?)?, Vec::new())),
        (_, Ok(text)) if editor::is_rule_file(name, &text) => return Ok(Found::Rules(text)),
        (RecordFormat::Moves, Ok(text)) if Link::is_in(&text) => return Ok(Found::Link(text)),
        (RecordFormat::Moves, Err(error)) if name.ends_with(".hunt") => return Err(error.into()),
        _ => {}
    }
    let opened = match games.format() {
        RecordFormat::Moves => {
            let starts = (0..games.count()).flat_map(|game| {
                games.fitting_games(game).into_iter().map(move |start| (game, start))
            });
            let starts: Vec<_> = starts.collect();
            let title = |(game, start): &(usize, Match)| match games.count() {
                1 => start.game().title().to_owned(),
                _ => format!("Game {}, as {}", game + 1, start.game().title()),
            };
            if starts.is_empty() {
                let what = "holds neither rules nor the moves of a game in the library";
                return Err(Refusal::new(format!("“{name}” {what}, so it was not kept")));
            }
            match index.or((starts.len() == 1).then_some(0)).and_then(|index| starts.get(index)) {
                Some((game, start)) => games.open(*game, Some(start))?,
                None => return Ok(Found::Choice(starts.iter().map(title).collect())),
            }
        }
        _ => match index.or((games.count() == 1).then_some(0)) {
            Some(index) => games.open(index, None)?,
            None => return Ok(Found::Choice(games.titles())),
        },
    };
    let sound = count(opened.record.play().move_count(), "move");
    let damage = opened
        .damage
        .map(|it| format!("the record stops after {sound}. {}", sentence(it.summary())));
    let notes = damage.into_iter().chain(opened.warnings);
    Ok(found(&opened.record, notes.map(sentence).collect()))
}

fn found(record: &Record, notes: Vec<String>) -> Found {
    Found::Game(Played { record: record.to_string(), friend: None }, notes)
}

fn import(upload: &Upload) -> Result<Found> {
    let (mut drafts, mut problems) = (Vec::new(), Vec::new());
    for path in Importer::new(upload.0).contents(upload)? {
        match Importer::new(&path).run(upload, &job()) {
            Ok(imported) => {
                let title = Path::new(&path).file_stem().unwrap_or_default().to_string_lossy();
                drafts.push((title.into_owned(), imported.text().to_owned()));
                problems.extend(imported.summaries());
            }
            Err(refusal) => problems.push(refusal.summary()),
        }
    }
    let problems = problems.into_iter().map(sentence).collect::<Vec<_>>().join("\n");
    if drafts.is_empty() {
        Err(Refusal(problems))
    } else {
        Ok(Found::Imported { drafts, problems })
    }
}

pub fn receive(text: &str, kept: &[Played]) -> Result<Arrival> {
    let games = kept.iter().map(Played::read).collect::<Result<Vec<_>>>()?;
    let received = Link::read(text)?.receive(&games);
    Ok(Arrival {
        game: Played { record: received.game.record.to_string(), friend: received.game.friend },
        line: received.replaces,
        notice: received.notice_in_english(),
    })
}

/// With `invites`, a game of two people at one device offers its next turn to whoever opens it.
pub fn pack(id: &str, game: &Played, invites: bool) -> Result<String> {
    let link = game.read()?.link(id.parse()?);
    Ok(if invites { link.inviting() } else { link }.pack())
}

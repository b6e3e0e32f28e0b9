//! The ways in which the page names a game, and what it asks of the rules alone.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_URL_SAFE_NO_PAD as BASE64, Engine};
use hunt::draw::{Drawing, Paper, RuleSheet, Wording};
use hunt::game::{GameInfo, PositionView, Record};
use hunt::perft::Perft;
use hunt::{Game, NoFiles, Setup};
use serde::{Deserialize, Serialize};

use crate::Result;
use crate::job::job;

pub const PAPER: Paper = Paper::A4;

#[derive(Deserialize)]
pub struct Rules {
    from: Origin,
    #[serde(default)]
    pub variants: Vec<String>,
    #[serde(default)]
    options: BTreeMap<String, String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Origin {
    Shipped(String),
    Source(String),
    /// A saved game, which has its own variants and options.
    Record(String),
}

#[derive(Serialize)]
pub struct Preview {
    info: GameInfo,
    drawing: Drawing,
    position: PositionView,
}

#[derive(Serialize)]
pub struct File {
    text: String,
    is_saved_game: bool,
}

impl Rules {
    pub fn game(&self) -> Result<Game> {
        let setup = self.variants.iter().fold(Setup::new(), |setup, name| setup.variant(name));
        let setup = self.options.iter().fold(setup, |setup, (name, value)| setup.set(name, value));
        Ok(match &self.from {
            Origin::Shipped(name) => Game::open_in(&NoFiles, name, &setup)?,
            Origin::Source(text) => Game::from_source(text, &setup)?,
            Origin::Record(text) => read_record(text)?.play().game().clone(),
        })
    }

    pub fn preview(&self) -> Result<Preview> {
        let game = self.game()?;
        Ok(Preview { info: game.info(), drawing: game.drawing(), position: game.start().view() })
    }

    pub fn sheet(&self) -> Result<RuleSheet> {
        Ok(self.game()?.rule_sheet(Wording::Plain))
    }

    pub fn perft(&self, depth: u8) -> Result<u64> {
        Ok(Perft::moves(depth).run(&self.game()?.start(), &job())?.nodes)
    }
}

pub fn read_record(text: &str) -> Result<Record> {
    Ok(Record::from_text("the saved game", text)?)
}

pub fn search(query: &str) -> Vec<&'static str> {
    hunt::catalogue::search(query).into_iter().map(|entry| entry.name).collect()
}

/// `bytes` is in Base64.
pub fn read_file(bytes: &str) -> Result<File> {
    let text = hunt::editor::decode(&BASE64.decode(bytes)?)?;
    Ok(File { is_saved_game: Record::is_record(&text), text })
}

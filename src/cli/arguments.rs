//! The arguments that several commands share.

use clap::ValueEnum;
use hunt::{Game, Job, Match, Setup};

use super::Result;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub(super) enum Format {
    #[default]
    Text,
    Json,
}

#[derive(Clone, Debug, clap::Args)]
pub(super) struct ChoiceArgs {
    /// Play under this variant; may be repeated
    #[arg(long = "variant", value_name = "NAME")]
    pub(super) variants: Vec<String>,

    /// Change one of the game's options; may be repeated
    #[arg(long = "set", value_name = "OPTION=VALUE", value_parser = setting)]
    settings: Vec<(String, String)>,
}

fn setting(text: &str) -> std::result::Result<(String, String), &'static str> {
    let (option, value) = text.split_once('=').ok_or("expected OPTION=VALUE, such as goats=18")?;
    Ok((option.trim().to_owned(), value.trim().to_owned()))
}

impl ChoiceArgs {
    pub(super) fn setup(&self) -> Setup {
        let setup = self.variants.iter().fold(Setup::new(), |setup, name| setup.variant(name));
        self.settings.iter().fold(setup, |setup, (option, value)| setup.set(option, value))
    }

    pub(super) fn load(&self, game: &str) -> Result<Game> {
        Ok(Game::open_with(game, &self.setup())?)
    }
}

#[derive(Clone, Debug, clap::Args)]
pub(super) struct GameArgs {
    /// A rule file, or the name of a shipped game (see `hunt list`)
    #[arg(value_name = "GAME", value_hint = clap::ValueHint::FilePath)]
    pub(super) name: String,

    #[command(flatten)]
    pub(super) choices: ChoiceArgs,
}

impl GameArgs {
    pub(super) fn load(&self) -> Result<Game> {
        self.choices.load(&self.name)
    }
}

#[derive(Clone, Debug, clap::Args)]
pub(super) struct ThreadArgs {
    /// Work on this many threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl ThreadArgs {
    pub(super) fn apply(&self, job: Job) -> Job {
        job.threads(self.threads.map_or(0, usize::from))
    }
}

#[derive(Clone, Debug, clap::Args)]
pub(super) struct PositionArgs {
    /// Begin from this position, such as "Tigers placement goat=b1+19 tiger=a1,e1,a5,e5"
    #[arg(long = "position", value_name = "TEXT")]
    pub(super) text: Option<String>,
}

impl PositionArgs {
    pub(super) fn start(&self, game: &Game) -> Result<Match> {
        Ok(match &self.text {
            Some(position) => game.start_from(position)?,
            None => game.start(),
        })
    }
}

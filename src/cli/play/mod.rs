//! `hunt play`.

mod dialogue;

use super::Result;
use super::arguments::{Format, GameArgs, PositionArgs};

/// Play a game
#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    game: GameArgs,

    #[command(flatten)]
    position: PositionArgs,

    /// With `json`, answer each line of input with one line of JSON
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub(super) fn run(args: &Args) -> Result {
    dialogue::run(args.position.start(&args.game.load()?)?)
}

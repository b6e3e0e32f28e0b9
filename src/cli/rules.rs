//! `hunt rules`: a game's rule sheet.

use super::Result;
use super::arguments::GameArgs;
use super::output::say;

/// Tell the rules in English, as the rule file really gives them
#[derive(clap::Args)]
#[command(after_help = "Example:\n  hunt rules bagh-chal --variant seven-goats")]
pub(super) struct Args {
    #[command(flatten)]
    game: GameArgs,
}

pub(super) fn run(args: &Args) -> Result {
    Ok(say!("{}", args.game.load()?.rules_in_english().trim_end())?)
}

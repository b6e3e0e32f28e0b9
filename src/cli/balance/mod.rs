//! `hunt balance`: is this game fair, and which of its versions is the fairest?

mod chart;
mod data;
mod text;
mod versions;
mod wording;

use clap::{ValueEnum, value_parser};

use super::Result;
use super::arguments::{GameArgs, PositionArgs};
use super::output::{self, say};
use crate::analysis::balance::{Tally, Trial};
use crate::analysis::opponent::Limits;
use crate::game::Game;
use versions::Sweep;

/// Let the computer play itself, to learn whether a game is fair
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  hunt balance bagh-chal
  hunt balance bagh-chal --sweep goats=16..21         How many goats make it fair?
  hunt balance bagh-chal --level 1,2,3                Does skill change the answer?
  hunt balance bagh-chal --compare seven-goats,no-repeat
  hunt balance mine.hunt --compare --format svg > chart.svg")]
pub(super) struct Args {
    #[command(flatten)]
    game: GameArgs,

    /// Compare the game with these variants (A+B is both at once), or with every one
    #[arg(long, value_name = "VARIANT,…", value_delimiter = ',', num_args = 0..=1)]
    compare: Option<Vec<String>>,

    /// Compare an option's values: from A to B, or a list such as yes,no
    #[arg(long, value_name = "OPTION=A..B", value_parser = Sweep::read)]
    sweep: Option<Sweep>,

    /// How many games to play of each version
    #[arg(long, value_name = "N", default_value_t = 400, value_parser = value_parser!(u32).range(1..=10_000_000))]
    games: u32,

    /// How well both sides play, from 1 to 5, or 0 for random moves; several are compared
    #[arg(long = "level", value_name = "N,…", value_delimiter = ',', default_value = "3", value_parser = value_parser!(u8).range(0..=5))]
    levels: Vec<u8>,

    /// The same seed gives the same figures
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// Vary this many turns at the start of each game, counting both players'
    #[arg(long, value_name = "TURNS", default_value_t = 4)]
    opening: u32,

    /// Leave a game unfinished after this many turns, counting both players'
    #[arg(long, value_name = "TURNS", default_value_t = 200, value_parser = value_parser!(u32).range(1..=100_000))]
    max_turns: u32,

    /// Play on this many threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,

    #[command(flatten)]
    position: PositionArgs,

    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
    Csv,
    Svg,
}

/// How one version of the game turned out.
struct Row {
    label: String,
    game: Game,
    level: u8,
    tally: Tally,
}

pub(super) fn run(args: &Args) -> Result {
    let Args { games, seed, opening, max_turns, .. } = *args;
    // Every version is loaded before any is played, so that a mistake costs no wait.
    let versions = versions::load(args)?;
    let threads = rayon::ThreadPoolBuilder::new().num_threads(args.threads.map_or(0, usize::from));
    let threads = threads.build().map_err(std::io::Error::other)?;
    let bar = output::progress(u64::from(games) * (versions.len() * args.levels.len()) as u64);
    let mut rows = Vec::new();
    for (version, start) in &versions {
        for &level in &args.levels {
            let label = match (versions.len(), args.levels.len()) {
                (_, 1) => version.clone(),
                (1, _) => format!("level {level}"),
                _ => format!("{version} level {level}"),
            };
            bar.set_message(label.clone());
            let limits = (level > 0).then(|| Limits::level(level));
            let (trial, game) = (Trial { games, limits, seed, opening, max_turns }, start.game());
            let tally = threads.install(|| trial.run(game.machine(), start.now(), &|| bar.inc(1)));
            rows.push(Row { label, game: game.clone(), level, tally });
        }
    }
    bar.finish_and_clear();
    let is_comparison = args.compare.is_some() || args.sweep.is_some() || rows.len() > 1;
    let report = match args.format {
        Format::Text if is_comparison => text::comparison(&rows, args),
        Format::Text => text::single(&rows[0], args),
        Format::Json if is_comparison => data::json_comparison(&rows, args).to_string(),
        Format::Json => data::json(&rows[0], args).to_string(),
        Format::Csv => data::csv(&rows),
        Format::Svg => chart::svg(&rows, args),
    };
    Ok(say!("{}", report.trim_end())?)
}

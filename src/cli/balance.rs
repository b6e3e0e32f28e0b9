//! `hunt balance`: is this game fair, and which of its versions is the fairest?

use std::time::Duration;

use clap::{ValueEnum, value_parser};
use hunt::balance::{Balance, Version};
use hunt::solve::Sweep;
use hunt::words::printable;
use hunt::{Computer, Game, Setup};

use super::arguments::{GameArgs, PositionArgs, ThreadArgs};
use super::cache::tables;
use super::output::{self, note, say};
use super::{Failure, Result, interrupt, learn};

/// A run that may take longer says so.
const LONG: Duration = Duration::from_secs(30);

/// Learn whether a game is fair and worth playing, by proof and by self-play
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

    /// Compare an option's values: from A to B, or a list such as yes,no; several combine
    #[arg(long, value_name = "OPTION=A..B")]
    sweep: Vec<Sweep>,

    /// Play exactly this many games of each version [default: until the verdict is clear]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=10_000_000))]
    games: Option<u32>,

    /// Stop after this many games of a version, even if its verdict is not clear
    #[arg(long, value_name = "GAMES", default_value_t = Balance::DEFAULT_BUDGET, conflicts_with = "games", value_parser = value_parser!(u32).range(1..=10_000_000))]
    budget: u32,

    /// Go by the games alone, even where the solver would answer in seconds
    #[arg(long)]
    no_proof: bool,

    /// How well both sides play, from 1 to 5, or 0 for random moves; several are compared
    #[arg(long = "level", value_name = "N,…", value_delimiter = ',', default_values_t = [Balance::DEFAULT_LEVEL], value_parser = value_parser!(u8).range(0..=5))]
    levels: Vec<u8>,

    /// The same seed gives the same figures
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// Vary this many turns at the start of each game, counting both players' [default: 4]
    #[arg(long, value_name = "TURNS")]
    opening: Option<u32>,

    /// Leave a game unfinished after this many turns, counting both players'
    #[arg(long, value_name = "TURNS", default_value_t = Balance::DEFAULT_MAX_TURNS, value_parser = value_parser!(u32).range(1..=100_000))]
    max_turns: u32,

    #[command(flatten)]
    threads: ThreadArgs,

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

pub(super) fn run(args: &Args) -> Result {
    // Every version is loaded before any is played, so that a mistake costs no wait.
    let versions = versions(args)?;
    if args.opening.is_some() && args.levels.iter().all(|&level| level == 0) {
        note!("warning: --opening does nothing at level 0, where every move is random");
    }
    let balance = Balance::new().budget(args.budget).levels(&args.levels).seed(args.seed);
    let balance = args.games.into_iter().fold(balance, Balance::games);
    let balance = args.opening.into_iter().fold(balance, Balance::opening);
    let balance = balance.max_turns(args.max_turns).proof(!args.no_proof);
    let kept = versions.iter().filter(|_| !args.no_proof).flat_map(|it| tables::all(it.game()));
    let balance = kept.fold(balance, Balance::table);
    let (bar, job) = output::progress_job();
    let job = args.threads.apply(job);
    interrupt::cancels(&job)?;
    let learns = args.levels.iter().any(|&level| Computer::level(level).learns());
    let games = versions.iter().map(Version::game);
    let unlearned: Vec<_> = games.filter(|game| learns && !learn::recall(game)).collect();
    let forecast = balance.forecast(&versions, &job);
    if forecast > LONG {
        let quicker = if learns { ", and --level 3 is quicker" } else { "" };
        let time = match forecast.as_secs().div_ceil(60) {
            1 => "a minute".to_owned(),
            minutes @ ..120 => format!("{minutes} minutes"),
            minutes => format!("{} hours", minutes / 60),
        };
        bar.suspend(|| {
            note!("This may take up to about {time}. Ctrl-C reports the games so far{quicker}.")
        });
    }
    let report = balance.run(&versions, &job);
    bar.finish_and_clear();
    unlearned.into_iter().filter(|game| game.learned().is_some()).for_each(learn::keep);
    let mut report = report.map_err(|_| Failure::input("stopped before any game was finished"))?;
    report.is_comparison |= !args.sweep.is_empty();
    let text = match args.format {
        Format::Text => report.to_string(),
        Format::Json => serde_json::json!(report).to_string(),
        Format::Csv => report.to_csv(),
        Format::Svg => report.to_svg(),
    };
    say!("{}", text.trim_end())?;
    if matches!(args.format, Format::Text) && report.is_unfair() && args.position.text.is_none() {
        say!("\n`hunt tune` looks for the smallest change that makes a game fair.")?;
    }
    Ok(())
}

/// What `--compare` and `--sweep` ask for. `--variant` and `--set` apply to them all.
fn versions(args: &Args) -> Result<Vec<Version>> {
    let (chosen, shared) = (&args.game.choices.variants, args.game.choices.setup());
    let mut variants = vec![shared.clone()];
    if let Some(named) = &args.compare {
        let mut others = named.clone();
        if named.is_empty() {
            others.extend(args.game.load()?.variants().into_iter().map(String::from));
        }
        for name in others.extract_if(.., |name| chosen.contains(name)) {
            if !named.is_empty() {
                note!(
                    "warning: --compare {} adds nothing, as --variant puts it in every version",
                    printable(&name)
                );
            }
        }
        if others.is_empty() {
            args.game.load()?;
            return Err(Failure::input("there is no other variant to compare the game with"));
        }
        for name in others {
            variants.push(name.split('+').map(str::trim).fold(shared.clone(), Setup::variant));
        }
    }
    let mut versions = Vec::new();
    for setup in &variants {
        versions.extend(Version::labelled(&args.sweep, setup).map_err(Failure::usage)?);
    }
    let load = |(label, setup): &(String, Setup)| {
        let start = Game::open_with(&args.game.name, setup).map_err(Failure::from);
        let start = start.and_then(|game| args.position.start(&game));
        if versions.len() > 1 && start.is_err() {
            note!(
                "Cannot play {}:",
                if label.is_empty() { "the main version".into() } else { printable(label) }
            );
        }
        Ok(Version::new(label, &start?))
    };
    versions.iter().map(load).collect()
}

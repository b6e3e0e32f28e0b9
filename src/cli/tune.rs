//! `hunt tune`: what is the smallest change that makes this game fair?

use std::io::Write;
use std::path::Path;

use clap::{ValueEnum, value_parser};
use hunt::tune::{Conclusion, Knob, Tuner, Tuning};
use hunt::words::{count, one_line, printable};
use hunt::{Disk, editor};

use super::arguments::{GameArgs, ThreadArgs};
use super::files::{Overwrite, replace};
use super::output::{self, note, say};
use super::{Failure, Result, interrupt, learn};

/// Find the smallest change that makes a game fair
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  hunt tune len-choa
  hunt tune mine.hunt --write                  Add the first suggestion as a variant
  hunt tune mine.hunt --knobs                  What could it change?
  hunt tune mine.hunt --keep turn-limit,meal   Leave these alone
  hunt tune bagh-chal --handicap Tigers=1      Fair for a child who plays the tigers")]
pub(super) struct Args {
    #[command(flatten)]
    game: GameArgs,

    /// List the knobs that it would turn, and play nothing
    #[arg(long, conflicts_with = "write")]
    knobs: bool,

    /// Turn only these knobs, or kinds of knob
    #[arg(long, value_name = "KNOB,…", value_delimiter = ',')]
    only: Vec<String>,

    /// Leave these knobs, or kinds of knob, as they are
    #[arg(long, value_name = "KNOB,…", value_delimiter = ',')]
    keep: Vec<String>,

    /// The level of play at which the game is to be fair, from 1 to 5
    #[arg(long, value_name = "N", default_value_t = Tuner::DEFAULT_LEVEL, value_parser = value_parser!(u8).range(1..=5))]
    level: u8,

    /// Make it fair when this player plays at another level
    #[arg(long, value_name = "PLAYER=LEVEL", value_parser = handicap)]
    handicap: Option<(String, u8)>,

    /// Append the first suggestion to the rule file, or the one with this number
    #[arg(long, value_name = "N", num_args = 0..=1, default_missing_value = "1", value_parser = value_parser!(u8).range(1..=3))]
    write: Option<u8>,

    /// Confirm at --level alone, without the levels on either side or a proof
    #[arg(long)]
    quick: bool,

    /// Search this many times as long before giving up
    #[arg(long, value_name = "TIMES", default_value_t = 1, value_parser = value_parser!(u32).range(1..=100))]
    effort: u32,

    /// The same seed gives the same answer
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    #[command(flatten)]
    threads: ThreadArgs,

    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
    Svg,
}

fn handicap(text: &str) -> std::result::Result<(String, u8), &'static str> {
    let parts = text.split_once('=').map(|(player, level)| (player.trim(), level.trim().parse()));
    match parts {
        Some((player, Ok(level @ 1..=5))) => Ok((player.to_owned(), level)),
        _ => Err("expected a player and a level from 1 to 5, such as Tigers=1"),
    }
}

pub(super) fn run(args: &Args) -> Result {
    let game = args.game.load()?;
    learn::recall(&game);
    let tuner = Tuner::new(&game).level(args.level).seed(args.seed).effort(args.effort);
    let tuner = args.only.iter().fold(tuner, |tuner, knob| tuner.only(knob));
    let tuner = args.keep.iter().fold(tuner, |tuner, knob| tuner.keep(knob));
    let tuner =
        args.handicap.iter().fold(tuner, |tuner, (player, level)| tuner.handicap(player, *level));
    let tuner = if args.quick { tuner.quick() } else { tuner };
    if args.knobs {
        return list(&tuner.knobs()?, args.format);
    }
    let path = Path::new(&args.game.name);
    if args.write.is_some() && !path.is_file() {
        let name = &args.game.name;
        return Err(Failure::input(format!(
            "--write needs a rule file of your own; `hunt new mine.hunt --from {name}` makes one"
        )));
    }
    let file = args.write.map(|_| editor::read(&Disk, path)).transpose()?;
    let (bar, job) = output::progress_job();
    let job = args.threads.apply(job);
    interrupt::cancels(&job)?;
    let tuning = tuner.run(&job);
    bar.finish_and_clear();
    let tuning = tuning?;
    // The file is written even if nobody reads the report.
    let told = match args.format {
        Format::Text => say!("{tuning}"),
        Format::Json => say!("{}", serde_json::json!(tuning)),
        Format::Svg => say!("{}", tuning.to_svg()),
    };
    if let (Some(number), Some((text, bytes))) = (args.write, file) {
        write(&tuning, number.into(), path, &text, &bytes)?;
    }
    Ok(told?)
}

/// `text` and `bytes` are the file as it was tuned.
fn write(tuning: &Tuning, number: usize, path: &Path, text: &str, bytes: &[u8]) -> Result {
    if tuning.conclusion == Conclusion::AlreadyFair {
        return Ok(());
    }
    let Some(suggestion) = tuning.suggestions.get(number - 1).filter(|_| !tuning.cancelled) else {
        let why = match tuning.suggestions.len() {
            _ if tuning.cancelled => "the run was stopped".to_owned(),
            0 => "there is no suggestion".to_owned(),
            found => format!("it found only {}", count(found, "suggestion")),
        };
        return Err(Failure::input(format!("nothing was written, as {why}")));
    };
    let mark = if bytes.starts_with("\u{feff}".as_bytes()) { "\u{feff}" } else { "" };
    let text = mark.to_owned() + &suggestion.append_to(text);
    replace(path, Overwrite::Unchanged(bytes), |file| file.write_all(text.as_bytes()))
        .map_err(|error| Failure::file("write", path, error))?;
    let (name, path) = (printable(&suggestion.name), path.display().to_string());
    note!("\nAdded it to {}. Play it with --variant {name}", printable(&path));
    Ok(())
}

fn list(knobs: &[Knob], format: Format) -> Result {
    let row =
        |it: &Knob| [it.name(), it.kind().word(), it.present(), &it.range()].map(one_line).to_vec();
    Ok(match format {
        Format::Text => {
            let heading = ["Knob", "Kind", "Now", "Tries"].map(String::from).to_vec();
            let rows: Vec<_> = [heading].into_iter().chain(knobs.iter().map(row)).collect();
            say!("{}", hunt::words::columns("<<<<", &rows))
        }
        Format::Json => say!("{}", serde_json::json!({ "knobs": knobs })),
        Format::Svg => {
            return Err(Failure::usage("--knobs has no chart: leave out one of the two"));
        }
    }?)
}

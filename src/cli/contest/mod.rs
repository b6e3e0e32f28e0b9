//! `hunt match`: which of two players is the stronger?

mod engine;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;

use clap::value_parser;
use hunt::balance::Balance;
use hunt::contest::{Contest, Entrant, GameReport, Random};
use hunt::game::{Record, Seat, Strength};
use hunt::words::one_line;
use hunt::{Computer, Match, Side};

use super::arguments::{Format, GameArgs, PositionArgs, ThreadArgs};
use super::files::{Overwrite, replace};
use super::output::{self, say};
use super::{Failure, Result, interrupt, learn};
use engine::Engine;

/// Have two levels, times or UGI engines play each other, and say which is the stronger
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  hunt match bagh-chal 3 2                       Level 3 against level 2
  hunt match bagh-chal 100ms 20ms --games 40     What is more time worth?
  hunt match bagh-chal './my-engine --ugi' 4 --save games")]
pub(super) struct Args {
    #[command(flatten)]
    game: GameArgs,

    /// A level from 1 to 5, a time for each move such as 50ms, `random`, or a UGI engine's command
    #[arg(value_name = "PLAYER", value_parser = entry)]
    first: Entry,

    /// Its rival, in the same way
    #[arg(value_name = "RIVAL", value_parser = entry)]
    second: Entry,

    /// Play this many games, in pairs that share an opening
    #[arg(long, value_name = "N", default_value_t = Contest::DEFAULT_GAMES, value_parser = value_parser!(u32).range(1..=1_000_000))]
    games: u32,

    /// Give an engine this long for a turn
    #[arg(long, value_name = "MS", default_value_t = 100, value_parser = value_parser!(u32).range(1..))]
    time: u32,

    /// An engine that answers this much too late loses the game
    #[arg(long, value_name = "MS", default_value_t = 5_000)]
    margin: u32,

    /// Play this many turns of each opening for them, counting both players' [default: 4]
    #[arg(long, value_name = "TURNS")]
    opening: Option<u32>,

    /// Count a game as drawn after this many turns, counting both players'
    #[arg(long, value_name = "TURNS", default_value_t = Balance::DEFAULT_MAX_TURNS, value_parser = value_parser!(u32).range(1..=10_000))]
    max_turns: u32,

    /// Save the games in this folder, which must be new or empty
    #[arg(long, value_name = "FOLDER")]
    save: Option<PathBuf>,

    /// The same seed gives the same openings, and between levels the same games
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    #[command(flatten)]
    threads: ThreadArgs,

    #[command(flatten)]
    position: PositionArgs,

    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Clone)]
struct Entry {
    name: String,
    kind: Kind,
}

#[derive(Clone)]
enum Kind {
    Random,
    Computer(Computer),
    /// The words of its command.
    Engine(Vec<String>),
}

fn entry(text: &str) -> std::result::Result<Entry, String> {
    let number = |text: &str| text.trim().parse::<f64>().is_ok().then(|| text.trim().to_owned());
    let level = text.strip_prefix("level").map_or(text, |rest| rest.trim_start_matches('='));
    let (name, kind) = match (number(level), text.strip_suffix("ms").and_then(number)) {
        _ if text == "random" => ("random play".to_owned(), Kind::Random),
        (Some(level), _) => match level.parse() {
            Ok(level @ 1..=5) => (format!("level {level}"), Kind::Computer(Computer::level(level))),
            _ => return Err("a level is from 1 to 5, and a time is written as 50ms".to_owned()),
        },
        (_, Some(time)) => match time.parse() {
            Ok(time @ 1..=3_600_000) => {
                let computer = Computer::thinking_for(Duration::from_millis(time));
                (format!("{time} ms a move"), Kind::Computer(computer))
            }
            _ => return Err("a time is a whole number of milliseconds, up to an hour".to_owned()),
        },
        _ => match shlex::split(text) {
            Some(words) if !words.is_empty() => (text.to_owned(), Kind::Engine(words)),
            Some(_) => return Err("expected a level, a time, `random` or a command".to_owned()),
            None => return Err("the command has an unclosed quote".to_owned()),
        },
    };
    Ok(Entry { name, kind })
}

impl Entry {
    fn learns(&self) -> bool {
        matches!(&self.kind, Kind::Computer(computer) if computer.learns())
    }

    fn entrant(&self, args: &Args) -> Box<dyn Entrant> {
        let [time, margin] = [args.time, args.margin].map(|it| Duration::from_millis(it.into()));
        match &self.kind {
            Kind::Random => Box::new(Random),
            Kind::Computer(computer) => Box::new(computer.clone()),
            Kind::Engine(words) => Box::new(Engine::new(words, time, margin)),
        }
    }
}

pub(super) fn run(args: &Args) -> Result {
    let (game, entries) = (args.game.load()?, [&args.first, &args.second]);
    let start = args.position.start(&game)?;
    args.save.as_deref().map_or(Ok(()), make_empty_folder)?;
    let (names, entrants) =
        (entries.map(|it| it.name.as_str()), entries.map(|entry| entry.entrant(args)));
    let contest = Contest::new(&start, [0, 1].map(|seat| (names[seat], &*entrants[seat])));
    let contest = args.opening.into_iter().fold(contest, Contest::opening);
    let contest = contest.games(args.games).max_turns(args.max_turns).seed(args.seed);
    let (bar, job) = output::progress_job();
    let job = args.threads.apply(job);
    interrupt::cancels(&job)?;
    if entries.into_iter().any(Entry::learns) {
        learn::prepare(&game, &job);
    }
    let unsaved = OnceLock::new();
    let report = contest.run_reporting(&job, &|report, play| {
        let Some(folder) = &args.save else { return };
        let digits = (args.games + args.games % 2).to_string().len();
        let path = folder.join(format!("{:0digits$}.game", report.number));
        let text = saved(report, play, names);
        if let Err(error) = replace(&path, Overwrite::Nothing, |it| it.write_all(text.as_bytes())) {
            unsaved.get_or_init(|| (path, error));
            job.cancel();
        }
    });
    bar.finish_and_clear();
    let told = report.map_err(Failure::from).and_then(|report| match args.format {
        Format::Text => Ok(say!("{report}")?),
        Format::Json => Ok(say!("{}", serde_json::json!(report))?),
    });
    unsaved.into_inner().map_or(told, |(path, error)| Err(Failure::file("write", &path, error)))
}

fn make_empty_folder(folder: &Path) -> Result {
    let entries = fs::create_dir_all(folder).and_then(|()| fs::read_dir(folder));
    match entries.map_err(|error| Failure::file("save in", folder, error))?.next() {
        Some(_) => Err(Failure::file("save in", folder, "it is not empty")),
        None => Ok(()),
    }
}

/// A saved game, which ends with comments on who played it.
fn saved(report: &GameReport, play: &Match, names: [&str; 2]) -> String {
    let record = Record::new(play.clone(), [Seat::Person; 2], Strength::default());
    let players = Side::BOTH.map(|side| {
        format!("{}: {}", play.game().player(side), names[usize::from(side != report.side)])
    });
    let forfeit = report.forfeit.as_ref().map(|it| format!("Forfeited: {}", it.fault));
    let comments = players.into_iter().chain(forfeit).map(|it| format!("; {}\n", one_line(&it)));
    record.to_string() + &comments.collect::<String>()
}

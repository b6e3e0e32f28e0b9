//! `hunt ugi`: the opponent as an engine for the Universal Game Interface.
//!
//! This thread answers commands; `searcher` works on another, so that `stop` and
//! `isready` are heard meanwhile. A line that cannot be obeyed changes nothing, but a `go` or a
//! `query` is always answered, or the runner would wait for ever.

mod go;
mod searcher;

use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufRead};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use hunt::game::Strength;
use hunt::solve::Table;
use hunt::words::one_line;
use hunt::{Computer, Game, Job, Match, Side};

use super::arguments::GameArgs;
use super::output::say;
use super::perfect::Perfect;
use super::solve::open_table;
use super::{Result, learn, threads};
use go::Go;
pub(super) use searcher::spell;
use searcher::{LONGEST_TURN, Request, Searcher};

/// Run the opponent as a Universal Game Interface engine, for match runners
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  printf 'isready\\nposition startpos moves b1\\ngo movetime 500\\n' | hunt ugi bagh-chal"
)]
pub(super) struct Args {
    #[command(flatten)]
    game: GameArgs,

    /// The level until the runner sets another: from 1 to 5, or `perfect`
    #[arg(long, value_name = "N", default_value = "5", value_parser = Strength::level)]
    level: Strength,

    /// Play at level `perfect` by this table, which `hunt solve --save` wrote
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    table: Option<PathBuf>,
}

const FULL_STRENGTH: u8 = 5;
const MAX_OVERHEAD: u64 = 5_000;
/// For this many plies from the start, moves within about a fifth of a piece of the best count as
/// equal to it, so that the games of a match differ.
const VARIED_PLIES: usize = 8;
const VARIETY: i32 = 10;

struct Options {
    level: Strength,
    /// Without one, every search has a new seed.
    seed: Option<u64>,
    /// The milliseconds that a turn is expected to lose on its way to the runner.
    overhead: u64,
    threads: usize,
}

impl Default for Options {
    fn default() -> Self {
        Self { level: Strength::Level(FULL_STRENGTH), seed: None, overhead: 10, threads: 1 }
    }
}

struct Connection {
    play: Match,
    /// The words of a `position` command that would give `play`.
    words: Vec<String>,
    /// The protocol's first player: the one who starts the game.
    p1: Side,
    options: Options,
    /// Lasts for a game, so that each search by the clock builds on the one before.
    timed: Computer,
    perfect: Perfect,
    searcher: Searcher,
    /// The command, `position` or `moves`, whose refusal has left `play` behind the runner's game.
    refused: Option<&'static str>,
    /// Cancelled as soon as `quit` is read, ahead of the lines before it.
    learning: Job,
}

/// Fails with the reason why a line was not obeyed.
type Obeyed<T = ()> = std::result::Result<T, String>;

pub(super) fn run(args: &Args) -> Result {
    let game = args.game.load()?;
    learn::recall(&game);
    let table = args.table.as_deref().map(|path| open_table(&game, path)).transpose()?;
    let level = if table.is_some() { Strength::Perfect } else { args.level };
    let (play, learning) = (game.start(), Job::new());
    let mut connection = Connection {
        p1: play.side(),
        play,
        words: Vec::new(),
        options: Options { level, ..Options::default() },
        timed: Computer::thinking_for(Duration::MAX),
        perfect: Perfect::new(table),
        searcher: Searcher::spawn()?,
        refused: None,
        learning: learning.clone(),
    };
    let lines = threads::listen(move || {
        let line = io::stdin().lock().split(b'\n').next()?;
        let line = line.map(|bytes| encoding_rs::UTF_8.decode(&bytes).0.into_owned());
        if line.as_ref().is_ok_and(|line| line.trim() == "quit") {
            learning.cancel();
        }
        Some(line)
    })?;
    for line in lines {
        let line = line?;
        let words: Vec<_> = line.split_whitespace().collect();
        if words == ["quit"] {
            connection.searcher.stop();
            break;
        }
        match connection.obey(&words) {
            Ok(None) => {}
            Ok(Some(reply)) => say!("{reply}")?,
            Err(why) => say!("info string {}", one_line(&why))?,
        }
    }
    Ok(connection.searcher.finish()?)
}

impl Connection {
    /// Returns what to print.
    fn obey(&mut self, words: &[&str]) -> Obeyed<Option<String>> {
        match *words {
            [] => {}
            ["ugi"] => return Ok(Some(introduction(self.play.game()))),
            ["isready"] => {
                match self.options.level {
                    _ if self.searcher.is_busy() => {}
                    Strength::Level(level) if Computer::level(level).learns() => {
                        learn::prepare(self.play.game(), &self.learning);
                    }
                    Strength::Perfect => {
                        _ = perfect_table(&self.perfect, &self.play, &self.learning)
                    }
                    _ => {}
                }
                return Ok(Some("readyok".to_owned()));
            }
            ["query", ref question @ ..] => return Ok(Some(self.query(&question.join(" ")))),
            ["uginewgame"] => {
                self.timed = Computer::thinking_for(Duration::MAX);
                return self.obey(&["position", "startpos"]);
            }
            ["setoption", "name", name, "value", value] => self.options.set(name, value)?,
            ["setoption", ..] => return Err("expected `setoption name NAME value VALUE`".into()),
            ["position", ref rest @ ..] => {
                let set = self.set_position(rest);
                self.refused = set.is_err().then_some("position");
                set?;
            }
            ["moves", ref turns @ ..] => {
                let played = play_turns(&mut self.play, turns);
                if self.refused != Some("position") {
                    self.refused = played.is_err().then_some("moves");
                }
                played?;
                self.words.clear();
            }
            ["go", ref rest @ ..] => self.go(rest),
            ["stop"] => self.searcher.stop(),
            _ => return Err(format!("unknown command `{}`", words.join(" "))),
        }
        Ok(None)
    }

    /// A runner sends the whole game before every turn, of which only the end is new.
    fn set_position(&mut self, words: &[&str]) -> Obeyed {
        let known = self.words.len();
        if self.words.iter().any(|word| word == "moves")
            && words.get(..known).is_some_and(|old| old == self.words)
        {
            play_turns(&mut self.play, &words[known..])?;
        } else {
            self.play = position(self.play.game(), words)?;
            self.words.clear();
        }
        self.words.extend(words[self.words.len()..].iter().map(|&word| word.to_owned()));
        Ok(())
    }

    fn go(&mut self, words: &[&str]) {
        let (received, play) = (Instant::now(), &self.play);
        let (go, ignored) = Go::read(words, play.side() == self.p1, &self.options);
        let seed = self.options.seed.unwrap_or_else(|| RandomState::new().hash_one(0));
        let mut computer =
            go.computer(self.options.level, &self.timed).seed(seed).threads(self.options.threads);
        let is_opening = play.move_count() < VARIED_PLIES
            && play.after(0).position() == play.game().start().position();
        if is_opening {
            computer = computer.varied(VARIETY);
        }
        let (play, refused) = (play.clone(), self.refused);
        let perfect = (self.options.level == Strength::Perfect).then(|| self.perfect.clone());
        self.searcher.send(Request { play, refused, perfect, ignored, computer, go, received });
    }

    fn query(&self, question: &str) -> String {
        let winner = self.play.outcome().map(|outcome| outcome.winning_side());
        let answer = match (question, winner) {
            ("p1turn", _) => &(self.play.side() == self.p1).to_string(),
            ("gameover", _) => &winner.is_some().to_string(),
            ("result", Some(Some(winner))) if winner == self.p1 => "p1win",
            ("result", Some(Some(_))) => "p2win",
            ("result", Some(None)) => "draw",
            ("result", None) => "none",
            _ => {
                let why = format!("unknown query `{question}`: ask p1turn, gameover or result");
                return format!("info string {}\nresponse unknown", one_line(&why));
            }
        };
        format!("response {answer}")
    }
}

impl Options {
    fn set(&mut self, name: &str, value: &str) -> Obeyed {
        match &*name.to_lowercase() {
            "level" => {
                let level = Strength::level(value);
                self.level = level.map_err(|_| "Level is a number from 1 to 5, or `perfect`")?;
            }
            "seed" if value == "-1" => self.seed = None,
            "seed" => {
                let seed = value.parse().map_err(|_| "Seed is a whole number, or -1 for none")?;
                self.seed = Some(seed);
            }
            "moveoverhead" => {
                let overhead = value.parse().ok().filter(|&overhead| overhead <= MAX_OVERHEAD);
                self.overhead = overhead.ok_or("MoveOverhead is from 0 to 5000 milliseconds")?;
            }
            "threads" => {
                let most = Computer::MAX_THREADS;
                let threads = value.parse().ok().filter(|threads| (1..=most).contains(threads));
                self.threads = threads.ok_or_else(|| format!("Threads is from 1 to {most}"))?;
            }
            _ => {
                return Err(format!(
                    "unknown option `{name}`: there are Level, Seed, MoveOverhead and Threads"
                ));
            }
        }
        Ok(())
    }
}

/// The table for perfect play. The runner is told what it costs, or why there is none.
fn perfect_table(perfect: &Perfect, play: &Match, job: &Job) -> Option<Table> {
    // A failure to print shows at the next answer.
    let tell = |text: &str| drop(say!("info string {}", one_line(text)));
    perfect.table(play, job, &tell).inspect_err(|why| tell(&why.to_string())).ok()
}

fn introduction(game: &Game) -> String {
    format!(
        "id name hunt {} ({})\n\
         id author the hunt project\n\
         option name Level type spin default {FULL_STRENGTH} min 1 max {FULL_STRENGTH}\n\
         option name Seed type spin default -1 min -1 max {}\n\
         option name MoveOverhead type spin default {} min 0 max {MAX_OVERHEAD}\n\
         option name Threads type spin default 1 min 1 max {}\n\
         ugiok",
        env!("CARGO_PKG_VERSION"),
        one_line(game.title()),
        i32::MAX,
        Options::default().overhead,
        Computer::MAX_THREADS,
    )
}

fn position(game: &Game, words: &[&str]) -> Obeyed<Match> {
    let mut parts = words.splitn(2, |&word| word == "moves");
    let mut play = match parts.next() {
        Some(["startpos"]) => game.start(),
        Some(["fen", text @ ..]) => {
            game.start_from(&text.join(" ")).map_err(|why| why.to_string())?
        }
        _ => {
            return Err(
                "expected `position startpos` or `position fen TEXT`, then any `moves`".into()
            );
        }
    };
    play_turns(&mut play, parts.next().unwrap_or_default())?;
    Ok(play)
}

/// Plays all of `turns`, or none.
fn play_turns(play: &mut Match, turns: &[&str]) -> Obeyed {
    let plies = play.move_count();
    let played = turns.iter().try_for_each(|turn| play_turn(play, turn));
    while played.is_err() && play.move_count() > plies {
        play.undo();
    }
    played
}

/// A turn that could stop where its word ends, does.
pub(super) fn play_turn(play: &mut Match, turn: &str) -> Obeyed {
    let plies = play.move_count();
    play.play(turn).map_err(|why| format!("cannot play `{turn}`: {why}"))?;
    let is_part = play.move_count() - plies == LONGEST_TURN;
    if !play.is_mid_turn() || play.outcome().is_some() || is_part || play.play("done").is_ok() {
        return Ok(());
    }
    Err(format!("`{turn}` is not a whole turn: join all its moves with commas"))
}

//! `hunt ugi`: the opponent as an engine for the Universal Game Interface.
//!
//! This thread reads and answers commands; `thinker` searches on another, so that `stop` and
//! `isready` are heard meanwhile. A line that cannot be obeyed changes nothing.

mod go;
mod thinker;

use std::io::BufRead;

use super::Result;
use super::arguments::GameArgs;
use super::output::say;
use crate::game::{Game, Match};
use crate::render::one_line;
use crate::rules::Side;
use go::Go;
use thinker::Thinker;

/// Run the opponent as a Universal Game Interface engine, for match runners
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  printf 'position startpos moves b1\\ngo movetime 500\\n' | hunt ugi bagh-chal"
)]
pub(super) struct Args {
    #[command(flatten)]
    game: GameArgs,
}

const FULL_STRENGTH: u8 = 5;

struct Session {
    play: Match,
    /// The protocol's first player: the one who starts the game.
    p1: Side,
    level: u8,
    seed: u64,
    thinker: Thinker,
}

/// What to print, or why a line was not obeyed.
type Answer = std::result::Result<Option<String>, String>;

pub(super) fn run(args: &Args) -> Result {
    let game = args.game.load()?;
    let (play, thinker) = (game.start(), Thinker::spawn());
    let mut session =
        Session { p1: play.now().side(), play, level: FULL_STRENGTH, seed: 0, thinker };
    for line in std::io::stdin().lock().split(b'\n') {
        let line = line?;
        let line = encoding_rs::UTF_8.decode(&line).0;
        let words: Vec<_> = line.split_whitespace().collect();
        if words == ["quit"] {
            session.thinker.stop();
            break;
        }
        match session.obey(&words) {
            Ok(None) => {}
            Ok(Some(reply)) => say!("{reply}")?,
            Err(why) => say!("info string {}", one_line(&why))?,
        }
    }
    Ok(session.thinker.finish()?)
}

impl Session {
    fn obey(&mut self, words: &[&str]) -> Answer {
        match *words {
            [] => {}
            ["ugi"] => return Ok(Some(introduction(self.play.game()))),
            ["isready"] => return Ok(Some("readyok".to_owned())),
            ["query", question] => return Ok(Some(format!("response {}", self.query(question)?))),
            ["uginewgame"] => {
                self.play = self.play.game().start();
                self.thinker.forget();
            }
            ["setoption", "name", name, "value", value] => self.set(name, value)?,
            ["setoption", ..] => return Err("expected `setoption name NAME value VALUE`".into()),
            ["position", ref rest @ ..] => self.play = position(self.play.game(), rest)?,
            ["moves", ref turns @ ..] => self.play = after_turns(self.play.clone(), turns)?,
            ["go", ref rest @ ..] => {
                let go = Go::read(rest, self.play.now().side() == self.p1, self.level)?;
                self.thinker.think(self.play.clone(), go, self.seed);
            }
            ["stop"] => self.thinker.stop(),
            _ => return Err(format!("unknown command `{}`", words.join(" "))),
        }
        Ok(None)
    }

    fn query(&self, question: &str) -> std::result::Result<String, String> {
        let outcome = self.play.game().machine().outcome(self.play.now());
        Ok(match question {
            "p1turn" => (self.play.now().side() == self.p1).to_string(),
            "gameover" => outcome.is_some().to_string(),
            "result" => String::from(match outcome.map(|outcome| outcome.winner) {
                Some(Some(winner)) if winner == self.p1 => "p1win",
                Some(Some(_)) => "p2win",
                Some(None) => "draw",
                None => "none",
            }),
            _ => return Err(format!("unknown query `{question}`: ask p1turn, gameover or result")),
        })
    }

    fn set(&mut self, name: &str, value: &str) -> std::result::Result<(), String> {
        match &*name.to_lowercase() {
            "level" => {
                let level = value.parse().ok().filter(|level| (1..=FULL_STRENGTH).contains(level));
                self.level = level.ok_or("Level is a number from 1 to 5")?;
            }
            "seed" => {
                self.seed = value.parse().map_err(|_| "Seed is a whole number, 0 or more")?;
                self.thinker.forget();
            }
            _ => return Err(format!("unknown option `{name}`: there are Level and Seed")),
        }
        Ok(())
    }
}

fn introduction(game: &Game) -> String {
    format!(
        "id name hunt {} ({})\n\
         id author the hunt project\n\
         option name Level type spin default {FULL_STRENGTH} min 1 max {FULL_STRENGTH}\n\
         option name Seed type spin default 0 min 0 max {}\n\
         ugiok",
        env!("CARGO_PKG_VERSION"),
        one_line(game.title()),
        i32::MAX
    )
}

fn position(game: &Game, words: &[&str]) -> std::result::Result<Match, String> {
    let mut parts = words.splitn(2, |&word| word == "moves");
    let start = match parts.next() {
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
    after_turns(start, parts.next().unwrap_or_default())
}

/// Plays whole turns. A turn that could stop where its word ends, does.
fn after_turns(mut play: Match, turns: &[&str]) -> std::result::Result<Match, String> {
    for turn in turns {
        play.play(turn).map_err(|why| format!("cannot play `{turn}`: {why}"))?;
        if !play.now().stage.starts_turn() && play.play("done").is_err() {
            return Err(format!("`{turn}` is not a whole turn: join all its moves with commas"));
        }
    }
    Ok(play)
}

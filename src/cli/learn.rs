//! `hunt learn`, and how every other command has the computer learn a game.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use hunt::words::printable;
use hunt::{Game, Job};
use indicatif::{ProgressBar, ProgressFinish};
use signal_hook::consts::SIGINT;

use super::arguments::{Format, GameArgs, ThreadArgs};
use super::cache::learned as cache;
use super::output::{self, note, say};
use super::{Failure, Result};

/// Have the computer study a game for longer, to play it better under --time
#[derive(clap::Args)]
#[command(after_help = "\
Levels 4 and 5 learn a game by themselves, in a standard study of some seconds. This command goes \
on from there, and each run adds to the last. Ctrl-C stops it and keeps what has been gained.

Examples:
  hunt learn bagh-chal               About a minute of processor time
  hunt learn bagh-chal --effort 0    Only the standard study, ahead of play")]
pub(super) struct Args {
    #[command(flatten)]
    game: GameArgs,

    /// Study on for this many times as long as the standard study
    #[arg(long, value_name = "TIMES", default_value_t = 6, value_parser = clap::value_parser!(u32).range(..=100_000))]
    effort: u32,

    #[command(flatten)]
    threads: ThreadArgs,

    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub(super) fn run(args: &Args) -> Result {
    let game = args.game.load()?;
    let interrupted = Arc::new(AtomicBool::new(false));
    signal_hook::flag::register_conditional_default(SIGINT, Arc::clone(&interrupted))?;
    signal_hook::flag::register(SIGINT, Arc::clone(&interrupted))?;
    let job = args.threads.apply(Job::new());
    let (bar, control) = (bar(), job.clone());
    let job = job.on_progress({
        let bar = bar.clone();
        move |now| {
            bar.set_position(now.done);
            if interrupted.load(Relaxed) {
                control.cancel();
            }
        }
    });
    let unkept = |why| Failure::input(format!("cannot keep what is learned: {why}"));
    cache::load(&game);
    let stopped = || Failure::input("stopped before anything was learned");
    game.learn(&job).ok_or_else(stopped)?;
    // A cache that cannot be written is found out before the long part.
    cache::store(&game).map_err(unkept)?;
    let before = game.learned();
    let learned = game.learn_more(args.effort, &job).ok_or_else(stopped)?;
    let path = cache::store(&game).map_err(unkept)?;
    bar.finish_and_clear();
    if args.effort > 0 && path.is_some() && Some(learned) == before {
        note!("The longer study played worse than the one before it, which stays.");
    }
    let path = path.map(|path| path.display().to_string());
    Ok(match (args.format, path) {
        (Format::Json, path) => {
            let mut json = serde_json::json!(learned);
            json["file"] = path.into();
            say!("{json}")
        }
        (Format::Text, Some(path)) => say!("{learned}\nKept in {}", printable(&path)),
        (Format::Text, None) => say!("{learned}"),
    }?)
}

fn bar() -> ProgressBar {
    output::progress(1_000).with_message("Learning the game").with_finish(ProgressFinish::AndClear)
}

/// Takes what the cache holds for `game`, and says whether it needs no more learning.
pub(super) fn recall(game: &Game) -> bool {
    if std::env::var_os("HUNT_LEARNING").is_some_and(|value| value == "off") {
        game.skip_learning();
    } else if game.learned().is_none() {
        cache::load(game);
    }
    game.learned().is_some()
}

/// Puts what `game` has learned in the cache, if it can.
pub(super) fn keep(game: &Game) {
    let _ = cache::store(game);
}

/// Has `game` learned, from the cache or else into it. It prints nothing, and is false if cancelled.
pub(super) fn prepare(game: &Game, job: &Job) -> bool {
    if !recall(game) && game.learn(job).is_some() {
        keep(game);
    }
    game.learned().is_some()
}

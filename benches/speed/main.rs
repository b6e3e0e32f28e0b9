//! `cargo bench --features measure --bench speed [-- forms [WORD]]`
//!
//! Random play and perft, as ratios to engines that were written for one game each. The two are run
//! in turn, and timed by the thread's processor time. `forms` lists each form in each place by its
//! speed, or only those in which WORD stands.

#[allow(unsafe_code, reason = "it calls the instructions that it has detected")]
mod bagh_chal;
#[allow(unsafe_code, reason = "it calls the instructions that it has detected")]
mod brandub;
mod forms;

use std::error::Error;
use std::time::Duration;

use cpu_time::ThreadTime;
use hunt::bench::Bench;
use hunt::perft::Perft;
use hunt::{Game, Job, Setup};

const SAMPLE: Duration = Duration::from_millis(100);
const FORM_SAMPLE: Duration = Duration::from_millis(3);
const PAIRS: usize = 5;

/// Plays so many random games from a seed, and gives their plies.
type Baseline = fn(u64, &mut u64) -> u64;

fn main() -> Result<(), Box<dyn Error>> {
    let words: Vec<_> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    if words.first().is_some_and(|word| word == "forms") {
        list_forms(words.get(1).map_or("", String::as_str));
        return Ok(());
    }
    let bagh_chal = Game::open_with("bagh-chal", &Setup::new().variant("free-repetition"))?;
    let brandub = Game::from_source(r#"(game (extends "brandub") (drop (draw)))"#, &Setup::new())?;
    row("Random play, Bagh Chal", playouts(&bagh_chal, bagh_chal::playouts));
    row("Random play, Brandub", playouts(&brandub, brandub::playouts));
    row("Hnefatafl, to Brandub", playouts(&Game::open("hnefatafl")?, brandub::playouts));
    row("Perft 8, Bagh Chal", perft(&bagh_chal, bagh_chal::perft, 8));
    row("Perft 5, Brandub", perft(&brandub, brandub::perft, 5));

    let changes = std::fs::read_dir("benches/everyday")?;
    let changes = changes.map(|entry| Ok(entry?.path().display().to_string()));
    spread("everyday changes", changes.collect::<std::io::Result<_>>()?)?;
    spread("shipped games", Game::shipped())
}

fn row(what: &str, ratio: f64) {
    println!("{ratio:6.3}  {what}");
}

/// What `work` counts, in a second.
fn rate(work: impl FnOnce() -> u64) -> f64 {
    let began = ThreadTime::now();
    work() as f64 / began.elapsed().as_secs_f64()
}

fn playouts(game: &Game, baseline: Baseline) -> f64 {
    sampled(game, baseline, SAMPLE)
}

fn sampled(game: &Game, baseline: Baseline, time: Duration) -> f64 {
    let ours = || Bench::new(time).run(&game.start(), &Job::new()).plies;
    let theirs = || baseline(time.as_micros() as u64, &mut 1);
    let mut ratios = [(); PAIRS].map(|()| rate(ours) / rate(theirs));
    ratios.sort_by(f64::total_cmp);
    ratios[PAIRS / 2]
}

/// The slowest come last.
fn list_forms(word: &str) {
    let mut ratios = Vec::new();
    for forms::Case { form, place, source } in forms::cases() {
        let name = format!("{place:10} {form}");
        if let (true, Ok(game)) = (name.contains(word), Game::from_source(&source, &Setup::new())) {
            ratios.push((sampled(&game, bagh_chal::playouts, FORM_SAMPLE), name));
        }
    }
    ratios.sort_by(|a, b| b.0.total_cmp(&a.0));
    ratios.iter().for_each(|(ratio, name)| row(name, *ratio));
    if let Some((median, _)) = ratios.get(ratios.len() / 2) {
        row(&format!("The median of {}", ratios.len()), *median);
    }
}

/// The counts must agree, which also shows that the two play one game.
fn perft(game: &Game, baseline: fn(u32) -> u64, depth: u8) -> f64 {
    let mut counts = [0; 2];
    let ours = rate(|| {
        counts[0] = Perft::moves(depth).run(&game.start(), &Job::new()).expect("it ends").nodes;
        counts[0]
    });
    let theirs = rate(|| {
        counts[1] = baseline(depth.into());
        counts[1]
    });
    assert_eq!(counts[0], counts[1]);
    ours / theirs
}

/// The median and the slowest of these games, against the engine for Bagh Chal.
fn spread(what: &str, games: Vec<String>) -> Result<(), Box<dyn Error>> {
    let mut ratios = Vec::new();
    for name in games {
        ratios.push((playouts(&Game::open(&name)?, bagh_chal::playouts), name));
    }
    ratios.sort_by(|a, b| a.0.total_cmp(&b.0));
    row(&format!("The median of {} {what}", ratios.len()), ratios[ratios.len() / 2].0);
    row(&format!("The slowest of them, {}", ratios[0].1), ratios[0].0);
    Ok(())
}

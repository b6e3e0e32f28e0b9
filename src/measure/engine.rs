//! How fast games compile and play, what each optimisation gains, and how cost grows with the board.
//!
//! The arguments choose tables (`library`, `passes`, `growth`) or name games. Times are the
//! thread's CPU time, which is steadier than the clock on a busy machine.

use std::time::Duration;

use cpu_time::ThreadTime;

use crate::bench::Bench;
use crate::computer::{Knowledge, Limits, Past, Query};
use crate::host::Job;
use crate::machine::{Machine, Pass, Tuning, with_engine};
use crate::rules::{Choices, Rulebook, Rules, library};

const SAMPLE: Duration = Duration::from_millis(50);
const SEARCH_NODES: u64 = 100_000;

/// Prints the tables that the arguments choose, or all of them. Gains are measured on `samples`.
pub fn main(samples: &[&str]) {
    let words: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with("--")).collect();
    let all = ["library", "passes", "growth"].map(String::from);
    for word in if words.is_empty() { &all[..] } else { &words } {
        match word.as_str() {
            "library" => every_game(),
            "passes" => passes(samples),
            "growth" => growth(),
            game => drop(one_game(game)),
        }
    }
}

/// `game` is a name, and any variants after `+` signs.
fn rules(game: &str) -> Rules {
    let mut words = game.split('+');
    let book = Rulebook::open(words.next().unwrap_or_default());
    checked(&book, words.map(String::from).collect())
}

fn checked(book: &Rulebook, variants: Vec<String>) -> Rules {
    let checked = book.check(&Choices { variants, settings: Vec::new() });
    checked.rules.unwrap_or_else(|| panic!("{}", checked.report.render(80, false)))
}

fn compile(rules: Rules, tuning: Tuning) -> Machine {
    Machine::compile_with(rules, tuning).expect("the game compiles")
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let began = ThreadTime::now();
    (work(), began.elapsed().as_secs_f64())
}

fn median(mut figures: Vec<f64>) -> f64 {
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}

/// Millions of random moves a second.
fn pace(machine: &Machine) -> f64 {
    let (pace, seconds) =
        timed(|| Bench::new(SAMPLE).run_on(machine, &machine.start(), &Job::new()));
    pace.plies as f64 / seconds / 1e6
}

/// Milliseconds from a name to a compiled machine.
fn load_time(load: impl Fn() -> Rules) -> f64 {
    median((0..5).map(|_| timed(|| compile(load(), Tuning::default())).1 * 1e3).collect())
}

fn one_game(game: &str) -> f64 {
    let machine = compile(rules(game), Tuning::default());
    let pace = median((0..3).map(|_| pace(&machine)).collect());
    println!("{game:<32} {:>5.2} ms to load {pace:>6.1} M moves/s", load_time(|| rules(game)));
    pace
}

fn every_game() {
    let paces = library::names().into_iter().map(one_game).collect();
    println!("median: {:.1} M moves/s\n", median(paces));
}

/// Millions of positions that the opponent searches in a second.
fn search_pace(machine: &Machine) -> f64 {
    let limits = Limits { nodes: SEARCH_NODES, ..Limits::NONE };
    let knowledge = Knowledge::default();
    let (heuristic, position) = (knowledge.heuristic(machine), &machine.start());
    let query = Query {
        machine,
        heuristic,
        network: None,
        table: None,
        conversions: None,
        position,
        past: Past::of(machine, [position]),
        limits,
        seed: 0,
    };
    let (result, seconds) = timed(|| query.best(&mut None, &Job::new(), &mut |_| {}));
    result.expect("the game has a first move").nodes as f64 / seconds / 1e6
}

/// Prints, for each game, how much higher `pace` is with every optimisation than under `without`.
fn gain(games: &[&str], name: &str, without: Tuning, pace: fn(&Machine) -> f64) {
    print!("{name:<20}");
    for game in games {
        let [with, without] = [Tuning::default(), without].map(|it| compile(rules(game), it));
        print!("  {game} {:>5.2}", median((0..5).map(|_| pace(&with) / pace(&without)).collect()));
    }
    println!();
}

fn passes(games: &[&str]) {
    let all = Tuning::default();
    println!("Random play with each optimisation, over the same without it (median of 5 pairs)");
    for pass in Pass::ALL {
        let gets_it = |game: &&str| {
            with_engine!(compile(rules(game), all), |engine| engine
                .optimisations()
                .0
                .contains(&pass))
        };
        let games: Vec<_> = games.iter().copied().filter(gets_it).collect();
        gain(&games, &format!("{pass:?}"), all.without(pass), pace);
    }
    gain(games, "native instructions", Tuning { native: false, ..all }, pace);
    println!("\nWith all of them, over the same with none");
    gain(games, "random play", Tuning::NONE, pace);
    gain(games, "search", Tuning::NONE, search_pace);
    println!();
}

fn growth() {
    println!("One set of rules on larger and larger boards");
    for (columns, rows) in [(5, 2), (5, 5), (7, 5), (9, 7), (11, 7), (11, 11), (16, 16)] {
        let text = format!(
            "(game (board (alquerque {columns} {rows})) (players Prey Hunters)
               (piece prey (owner Prey) (reserve {}) (moves (step)))
               (piece hunter (owner Hunters) (start a1 e1) (moves (step) (jump (capture over))))
               (turn Prey (prefer (place prey) (move)))
               (win Hunters (= (left prey) 0)))",
            columns * rows / 2
        );
        let load = || checked(&Rulebook::from_text("growth.hunt", &text, None), Vec::new());
        let machine = compile(load(), Tuning::default());
        let (points, edges) = (machine.rules.board.size(), machine.rules.board.graph.edge_count());
        let pace = median((0..3).map(|_| pace(&machine)).collect());
        println!(
            "{points:>3} points {edges:>4} edges {:>5.2} ms to load {pace:>6.1} M moves/s",
            load_time(load)
        );
    }
}

//! The requests that may take long: hints, review, puzzles, balance and solving.

use hunt::Move;
use hunt::balance::{Balance, Version, VersionReport};
use hunt::draw::Worksheet;
use hunt::game::{Record, Seat, Strength};
use hunt::solve::{SolveErrorKind, Solver, Sweep};
use hunt::study::{Analyst, Attempt, Grade, Puzzle, PuzzleSearch, Puzzles};
use hunt::words::sentence;
use serde::Serialize;
use ts_rs::TS;

use crate::api::{Refusal, Result};
use crate::job::job;
use crate::opponent::{MEMORY, Studied};
use crate::rules::{Rules, read_record};
use crate::shared::{Run, Stepped};

/// A longer solve is better left to the command line, which has every core.
const MOST_SECONDS: f64 = 300.0;

#[derive(Serialize, TS)]
pub struct Advice {
    r#move: Move,
    text: String,
}

#[derive(Serialize, TS)]
pub struct Reviewed {
    /// The first player's prospects, from 0 to 1, at the start and after each move.
    standing: Vec<f32>,
    basis: String,
    errors: Vec<ReviewedError>,
}

#[derive(Serialize, TS)]
struct ReviewedError {
    /// How many moves came before it.
    index: usize,
    grade: String,
    mark: &'static str,
    best: String,
    heading: String,
    text: String,
}

#[derive(Serialize, TS)]
pub struct Judgement {
    attempt: Attempt,
    prompt: String,
}

#[derive(Serialize, TS)]
pub struct Report {
    verdict: String,
    bars: Vec<Bar>,
    text: String,
}

#[derive(Serialize, TS)]
struct Bar {
    label: String,
    /// The first player's wins, the draws, the second player's wins, and any unfinished games.
    shares: Vec<(String, usize)>,
}

pub fn hint(analyst: &Analyst, game: &Studied) -> Result<Advice> {
    let hint = analyst.hint(game.record()?.play(), &job());
    let hint = hint.ok_or_else(|| Refusal::new("the game is over"))?;
    Ok(Advice { r#move: hint.mv, text: sentence(hint.why) })
}

pub fn review(analyst: &Analyst, game: &Studied) -> Result<Reviewed> {
    let record = game.record()?;
    let review = analyst.review(record.play(), &job())?;
    let turns = record.play().move_list();
    let rounds = turns.iter().flat_map(|turn| turn.moves.iter().map(|_| turn.round));
    let moves = review.moves.iter().zip(rounds).enumerate();
    let errors = moves.filter(|(_, (one, _))| one.verdict >= Grade::Mistake);
    let errors = errors.map(|(index, (one, round))| {
        let turning = if review.turning_point == Some(index) { ", the turning point" } else { "" };
        ReviewedError {
            index,
            grade: one.verdict.to_string(),
            mark: one.verdict.mark(),
            best: one.best.clone(),
            heading: format!("{}: a {}{turning}", one.player, one.verdict),
            text: format!("{round}. {}", one.comment),
        }
    });
    Ok(Reviewed { errors: errors.collect(), basis: review.basis(), standing: review.standing })
}

/// Each as a saved game.
pub fn puzzles(record: &str, turns: u32, count: u32, seed: u64) -> Result<Vec<String>> {
    let game = read_record(record)?.play().game().clone();
    let found = PuzzleSearch::new(turns).count(count).seed(seed).run(&game, &job());
    let record = |puzzle: &Puzzle| {
        let seat = |player| if player == puzzle.player() { Seat::Person } else { Seat::Computer };
        Record::new(puzzle.start(), game.players().map(seat), Strength::default()).to_string()
    };
    Ok(found.puzzles.iter().map(record).collect())
}

pub fn worksheet(records: &[String], turns: u32) -> Result<Worksheet> {
    let starts = records.iter().map(|record| Ok(read_record(record)?.play().clone()));
    let puzzles = Puzzles::from_starts(&starts.collect::<Result<Vec<_>>>()?, turns);
    Ok(puzzles.ok_or_else(|| Refusal::new("these puzzles are damaged"))?.worksheet())
}

pub fn judge_puzzle(record: &str, turns: u32) -> Result<Judgement> {
    let record = read_record(record)?;
    let attempt = Attempt::of(record.play(), turns);
    Ok(Judgement { prompt: attempt.prompt_in_english(record.play()), attempt })
}

/// `sweeps` are as `--sweep` takes them, with spaces between.
pub fn balance(
    rules: &Rules,
    level: u8,
    games: Option<u32>,
    sweeps: &str,
    helpers: usize,
) -> Result<Run> {
    let sweeps = sweeps.split_whitespace().map(str::parse::<Sweep>);
    let sweeps = sweeps.collect::<std::result::Result<Vec<_>, _>>().map_err(Refusal::new)?;
    let versions = Version::sweep(&rules.game()?, &sweeps)?;
    let balance = Balance::new().level(level).memory(MEMORY);
    let balance = games.into_iter().fold(balance, Balance::games);
    Ok(Run::new(
        |job| balance.shared(versions, job, helpers),
        |report| Ok(Stepped::Report(balanced(&report?))),
    ))
}

fn balanced(report: &hunt::balance::Report) -> Report {
    let bar = |version: &VersionReport| {
        let [first, second] = version.wins();
        let shares =
            [first, ("Drawn", version.draws()), second, ("Unfinished", version.unfinished())];
        let shares = shares.map(|(name, count)| (name.to_owned(), count as usize));
        Bar { label: version.label().to_owned(), shares: shares.into() }
    };
    let bars = report.versions.iter().map(bar).collect();
    Report { verdict: sentence(report.headline()), bars, text: report.to_string() }
}

/// `file` is the name under which the rules download.
pub fn solve(rules: &Rules, file: &str) -> Result<Report> {
    let (game, job) = (rules.game()?, job());
    let play = game.start();
    let too_large = || {
        let variants = rules.variants.iter().map(|name| format!(" --variant {name}"));
        let options = rules.options.iter().map(|(name, value)| format!(" --set {name}={value}"));
        let flags: String = variants.chain(options).collect();
        format!(
            "this game is too large to solve in a browser. Download it, and run \
             `hunt solve {file}{flags}`"
        )
    };
    let solver = Solver::new(&play).memory(MEMORY);
    if solver.estimate(&job).seconds.is_none_or(|seconds| seconds > MOST_SECONDS) {
        return Err(Refusal::new(too_large()));
    }
    let table = solver.solve(&job).map_err(|error| match error.kind() {
        SolveErrorKind::TooLarge => Refusal::new(too_large()),
        _ => error.into(),
    })?;
    let solution =
        table.solution(&play).ok_or_else(|| Refusal::new("the table lacks the start"))?;
    let [first, second] = game.players().map(Some);
    let shares = [first, None, second].map(|winner| {
        let moves = solution.moves.iter().filter(|it| it.verdict.winner.as_deref() == winner);
        (winner.unwrap_or("Drawn").to_owned(), moves.count())
    });
    let bar = Bar { label: "Who wins after each first move".to_owned(), shares: shares.into() };
    Ok(Report {
        verdict: sentence(solution.headline()),
        bars: vec![bar],
        text: solution.to_string(),
    })
}

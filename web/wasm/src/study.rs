//! The requests that may take long: the computer, review, puzzles, balance and solving.

use base64::prelude::{BASE64_URL_SAFE_NO_PAD as BASE64, Engine};
use hunt::Move;
use hunt::balance::{Balance, Version, VersionReport};
use hunt::game::{Record, Seat, Session, Strength};
use hunt::solve::{SolveErrorKind, Solver, Sweep};
use hunt::study::{Analyst, Attempt, AttemptState, Puzzle, PuzzleSearch, Review};
use serde::{Deserialize, Serialize};

use crate::Result;
use crate::job::job;
use crate::rules::{PAPER, Rules, read_record};

/// What a phone's browser can be asked for.
const MEMORY: u64 = 512 << 20;
/// A longer solve is better left to the command line, which has every core.
const MOST_SECONDS: f64 = 300.0;

/// A saved game, with what has been learned of its rules in Base64.
#[derive(Deserialize)]
pub struct Studied {
    record: String,
    learned: Option<String>,
}

#[derive(Serialize)]
pub struct Hint {
    r#move: Move,
    text: String,
}

#[derive(Serialize)]
pub struct PuzzleSet {
    turns: u32,
    records: Vec<String>,
    page: String,
}

#[derive(Serialize)]
pub struct Judgement {
    wins: bool,
    best: Option<Move>,
}

#[derive(Serialize)]
pub struct Report {
    verdict: String,
    bars: Vec<Bar>,
    text: String,
}

#[derive(Serialize)]
struct Bar {
    label: String,
    /// The first player's wins, the draws, the second player's wins, and any unfinished games.
    shares: Vec<(String, usize)>,
}

impl Studied {
    fn record(&self) -> Result<Record> {
        let record = read_record(&self.record)?;
        if let Some(bytes) = self.learned.as_ref().and_then(|text| BASE64.decode(text).ok()) {
            // What is damaged or out of date is learned again.
            record.play().game().import_learning(&bytes).ok();
        }
        Ok(record)
    }

    pub fn learn(&self) -> Result<String> {
        let game = self.record()?.play().game().clone();
        game.learn(&job());
        Ok(BASE64.encode(game.export_learning().unwrap_or_default()))
    }

    pub fn think(&self, seed: u64) -> Result<String> {
        let session = Session::new(self.record()?).seed(seed);
        let choice = session.computer().search(session.play(), &job()).ok_or("the game is over")?;
        Ok(choice.mv().to_string())
    }

    pub fn hint(&self) -> Result<Hint> {
        let hint = analyst().hint(self.record()?.play(), &job()).ok_or("the game is over")?;
        Ok(Hint { r#move: hint.mv, text: hint.why })
    }

    pub fn review(&self) -> Result<Review> {
        Ok(analyst().review(self.record()?.play(), &job())?)
    }
}

fn analyst() -> Analyst {
    Analyst::new().memory(MEMORY)
}

pub fn puzzles(record: &str, turns: u32, count: u32, seed: u64) -> Result<PuzzleSet> {
    let game = read_record(record)?.play().game().clone();
    let found = PuzzleSearch::new(turns).count(count).seed(seed).run(&game, &job());
    let record = |puzzle: &Puzzle| {
        let seat = |player| if player == puzzle.player() { Seat::Person } else { Seat::Computer };
        Record::new(puzzle.start(), game.players().map(seat), Strength::default()).to_string()
    };
    let records = found.puzzles.iter().map(record).collect();
    Ok(PuzzleSet { turns, records, page: found.worksheet().to_html(PAPER) })
}

pub fn judge_puzzle(record: &str, turns: u32) -> Result<Judgement> {
    let attempt = Attempt::of(read_record(record)?.play(), turns);
    Ok(Judgement { wins: attempt.state != AttemptState::Failed, best: attempt.next })
}

/// `sweeps` are as `--sweep` takes them, with spaces between.
pub fn balance(rules: &Rules, level: u8, sweeps: &str) -> Result<Report> {
    let sweeps = sweeps.split_whitespace().map(str::parse::<Sweep>);
    let sweeps = sweeps.collect::<std::result::Result<Vec<_>, _>>()?;
    let versions = Version::sweep(&rules.game()?, &sweeps)?;
    let report = Balance::new().level(level).memory(MEMORY).run(&versions, &job())?;
    let bar = |version: &VersionReport| {
        let [first, second] = version.wins();
        let shares =
            [first, ("Drawn", version.draws()), second, ("Unfinished", version.unfinished())];
        let shares = shares.map(|(name, count)| (name.to_owned(), count as usize));
        Bar { label: version.label().to_owned(), shares: shares.into() }
    };
    let bars = report.versions.iter().map(bar).collect();
    Ok(Report { verdict: report.headline(), bars, text: report.to_string() })
}

/// `file` is the name under which the rules download.
pub fn solve(rules: &Rules, file: &str) -> Result<Report> {
    let (game, job) = (rules.game()?, job());
    let play = game.start();
    let too_large = || {
        let variants: String = rules.variants.iter().flat_map(|it| [" --variant ", it]).collect();
        format!(
            "this game is too large to solve in a browser. Download it, and run: \
             hunt solve {file}{variants}"
        )
    };
    let solver = Solver::new(&play).memory(MEMORY);
    if solver.estimate(&job).seconds.is_none_or(|seconds| seconds > MOST_SECONDS) {
        return Err(too_large().into());
    }
    let table = solver.solve(&job).map_err(|error| match error.kind() {
        SolveErrorKind::TooLarge => too_large(),
        _ => error.to_string(),
    })?;
    let solution = table.solution(&play).ok_or("the table lacks the start")?;
    let [first, second] = game.players().map(Some);
    let shares = [first, None, second].map(|winner| {
        let moves = solution.moves.iter().filter(|it| it.verdict.winner.as_deref() == winner);
        (winner.unwrap_or("Drawn").to_owned(), moves.count())
    });
    let bar = Bar { label: "Who wins after each first move".to_owned(), shares: shares.into() };
    Ok(Report { verdict: solution.headline(), bars: vec![bar], text: solution.to_string() })
}

//! The thread that answers each `go` in order, with `info` lines and a whole turn.

use std::io;
use std::sync::{Arc, mpsc};
use std::thread::{self, JoinHandle};
use std::time::Instant;

use hunt::computer::{Choice, Score};
use hunt::words::one_line;
use hunt::{Computer, Job, Match, Move};

use super::go::Go;
use crate::learn;
use crate::output::say;
use crate::perfect::Perfect;

/// Rules can make a turn that never ends. It is given, and read, in parts of this many moves.
pub(super) const LONGEST_TURN: usize = 500;
/// The search's line is followed to the end of a turn only if that is so near.
const TRUSTED_MOVES: usize = 8;
/// However little is left of its limit, a later move of a turn may search this many positions.
const LEAST_NODES: u64 = 200;

pub(super) struct Request {
    pub(super) play: Match,
    /// The command that was refused, if `play` is not the position that the runner means.
    pub(super) refused: Option<&'static str>,
    /// What was wrong with the words of `go`.
    pub(super) ignored: Vec<String>,
    /// The source of its table, at that level.
    pub(super) perfect: Option<Perfect>,
    pub(super) computer: Computer,
    pub(super) go: Go,
    pub(super) received: Instant,
}

pub(super) struct Searcher {
    requests: mpsc::Sender<(Request, Job, Arc<()>)>,
    thread: JoinHandle<io::Result<()>>,
    /// Shared by every request sent since the last `stop`.
    job: Job,
    /// Each request holds a clone until it is answered.
    unanswered: Arc<()>,
    /// Whether the latest request will end only when it is stopped.
    endless: bool,
}

impl Searcher {
    pub(super) fn spawn() -> io::Result<Self> {
        let (requests, queue) = mpsc::channel::<(Request, Job, Arc<()>)>();
        let answer = |(request, job, _unanswered): (Request, Job, _)| request.answer(&job);
        let thread = crate::threads::spawn(move || queue.into_iter().try_for_each(answer))?;
        Ok(Self { requests, thread, job: Job::new(), unanswered: Arc::default(), endless: false })
    }

    pub(super) fn send(&mut self, request: Request) {
        if self.endless {
            self.stop();
        }
        self.endless = request.go.infinite;
        // The thread ends early only when output has failed, which `finish` reports.
        let _ = self.requests.send((request, self.job.clone(), Arc::clone(&self.unanswered)));
    }

    pub(super) fn is_busy(&self) -> bool {
        Arc::strong_count(&self.unanswered) > 1
    }

    pub(super) fn stop(&mut self) {
        std::mem::take(&mut self.job).cancel();
        self.thread.thread().unpark();
        self.endless = false;
    }

    /// Waits for every search that can end by itself.
    pub(super) fn finish(mut self) -> io::Result<()> {
        if self.endless {
            self.stop();
        }
        drop(self.requests);
        self.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

impl Request {
    fn answer(mut self, job: &Job) -> io::Result<()> {
        self.ignored.iter().try_for_each(|why| say!("info string {}", one_line(why)))?;
        if let Some(command) = self.refused {
            return say!("info string the last `{command}` was refused\nbestmove none");
        }
        if let Some(perfect) = self.perfect.as_ref().filter(|_| self.play.outcome().is_none()) {
            match super::perfect_table(perfect, &self.play, job) {
                Some(table) => self.computer = self.computer.table(table),
                // A search that is stopped still owes a move.
                None if job.is_cancelled() => {}
                None => return say!("bestmove none"),
            }
        }
        if self.computer.learns() && self.go.time.is_none() {
            learn::prepare(self.play.game(), job);
        } else if self.play.game().learned().is_none() {
            // The runner has not waited for `readyok`, and nothing is learned on the clock.
            self.computer = self.computer.without_learning();
        }
        let turn = self.choose_turn(job)?;
        while self.go.infinite && !job.is_cancelled() {
            thread::park();
        }
        if turn.is_empty() {
            return say!("info string the game is over\nbestmove none");
        }
        let (whole, unended) = spell(&turn);
        say!("bestmove {}", whole.first().unwrap_or(&unended))
    }

    /// Follows the line that the search expects, or searches again if that does not end the turn.
    fn choose_turn(&mut self, job: &Job) -> io::Result<Vec<Move>> {
        let mut turn = Vec::new();
        let (mut nodes, mut printed) = (self.go.nodes, Ok(()));
        while turn.len() < LONGEST_TURN {
            let mut computer = self.computer.clone().nodes(nodes.unwrap_or(u64::MAX));
            if let Some(time) = self.go.time {
                computer = computer.time(time.saturating_sub(self.received.elapsed()));
            }
            let mut reported = None;
            let mut report = |choice: &Choice| {
                let is_news = reported.replace(choice.nodes()) != Some(choice.nodes());
                if is_news && turn.is_empty() && printed.is_ok() {
                    printed = info(choice, self.received);
                }
            };
            let Some(choice) = computer.search_reporting(&self.play, job, &mut report) else {
                break;
            };
            report(&choice);
            nodes = nodes.map(|nodes| nodes.saturating_sub(choice.nodes()).max(LEAST_NODES));
            let mut line = choice.line();
            if let Some(last) = line.iter().take(TRUSTED_MOVES).position(Move::ends_turn) {
                turn.extend(line.drain(..=last));
                break;
            }
            self.play.try_play(&line[0]).map_err(io::Error::other)?;
            turn.push(line.swap_remove(0));
        }
        printed.map(|()| turn)
    }
}

fn info(choice: &Choice, began: Instant) -> io::Result<()> {
    let (depth, nodes) = (choice.depth(), choice.nodes());
    let score = match choice.score() {
        Score::Win(Some(plies)) => format!("mate {}", plies.div_ceil(2)),
        Score::Loss(Some(plies)) => format!("mate -{}", plies.div_ceil(2)),
        score => format!("cp {}", score.value()),
    };
    let time = began.elapsed();
    let pace = (nodes as f64 / time.as_secs_f64().max(1e-6)) as u64;
    let time = time.as_millis();
    let turns = spell(&choice.line()).0.join(" ");
    let line = if turns.is_empty() { turns } else { format!(" pv {turns}") };
    say!("info depth {depth} score {score} nodes {nodes} time {time} nps {pace}{line}")
}

/// A word for each whole turn, with commas between its moves, and one for the moves left over.
pub(crate) fn spell(moves: &[Move]) -> (Vec<String>, String) {
    let whole = moves.iter().rposition(Move::ends_turn).map_or(0, |last| last + 1);
    let word = |turn: &[Move]| turn.iter().map(Move::as_str).collect::<Vec<_>>().join(",");
    (moves[..whole].split_inclusive(Move::ends_turn).map(word).collect(), word(&moves[whole..]))
}

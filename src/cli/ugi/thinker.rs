//! The thread that answers each `go` in order, with `info` lines and a whole turn.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::thread::{self, JoinHandle};
use std::time::Instant;

use super::go::Go;
use crate::analysis::opponent::{Limits, Opponent, Score, Thought};
use crate::cli::output::say;
use crate::game::Match;
use crate::machine::{Machine, Move, Position};

/// Rules can make a turn that never ends, and the runner still needs an answer.
const LONGEST_TURN: usize = 500;

struct Job {
    play: Match,
    go: Go,
    /// The seed of a fresh opponent, if the last one is to be forgotten.
    fresh: Option<u64>,
    stop: Arc<AtomicBool>,
}

pub(super) struct Thinker {
    jobs: mpsc::Sender<Job>,
    thread: JoinHandle<io::Result<()>>,
    /// Shared by every job sent since the last `stop`.
    stop: Arc<AtomicBool>,
    /// Whether the latest job will end only when it is stopped.
    endless: bool,
    forgets: bool,
}

impl Thinker {
    pub(super) fn spawn() -> Self {
        let (jobs, queue) = mpsc::channel::<Job>();
        let thread = thread::spawn(move || {
            let mut opponent = None;
            for job in queue {
                let fresh = job.fresh.map(|seed| Opponent::new(job.play.game().machine(), seed));
                opponent = fresh.or(opponent);
                job.answer(opponent.as_mut().expect("the first job brings a seed"))?;
            }
            Ok(())
        });
        Self { jobs, thread, stop: Arc::default(), endless: false, forgets: true }
    }

    pub(super) fn think(&mut self, play: Match, go: Go, seed: u64) {
        if self.endless {
            self.stop();
        }
        self.endless = go.infinite;
        let fresh = std::mem::take(&mut self.forgets).then_some(seed);
        // The thread ends early only when output has failed, which `finish` reports.
        let _ = self.jobs.send(Job { play, go, fresh, stop: self.stop.clone() });
    }

    /// Makes the next search the first of a new game.
    pub(super) fn forget(&mut self) {
        self.forgets = true;
    }

    pub(super) fn stop(&mut self) {
        std::mem::take(&mut self.stop).store(true, Relaxed);
        self.thread.thread().unpark();
        self.endless = false;
    }

    /// Waits for every search that can end by itself.
    pub(super) fn finish(mut self) -> io::Result<()> {
        if self.endless {
            self.stop();
        }
        drop(self.jobs);
        self.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

impl Job {
    fn answer(&self, opponent: &mut Opponent) -> io::Result<()> {
        let (machine, now) = (self.play.game().machine(), self.play.now());
        let turn = self.choose_turn(opponent)?;
        while self.go.infinite && !self.stop.load(Relaxed) {
            thread::park();
        }
        if turn.is_empty() {
            return say!("info string the game is over\nbestmove none");
        }
        let (whole, unended) = spell(machine, now, &turn);
        say!("bestmove {}", whole.first().unwrap_or(&unended))
    }

    /// Follows the line that the search expects, and searches again if it stops in mid-turn.
    fn choose_turn(&self, opponent: &mut Opponent) -> io::Result<Vec<Move>> {
        let (machine, began) = (self.play.game().machine(), Instant::now());
        let earlier = self.play.played().iter().map(|played| &played.after);
        opponent.recall(machine, earlier.rev().chain([self.play.start()]).skip(1));
        let (mut position, mut turn) = (self.play.now().clone(), Vec::new());
        let (mut limits, mut printed) = (self.go.limits, Ok(()));
        while turn.len() < LONGEST_TURN {
            let mut reported = None;
            let mut report = |thought: &Thought| {
                let is_news = reported.replace(thought.nodes) != Some(thought.nodes);
                if is_news && turn.is_empty() && printed.is_ok() {
                    printed = info(machine, &position, thought, began);
                }
            };
            let Some(thought) =
                opponent.think(machine, &position, &limits, &self.stop, &mut report)
            else {
                break;
            };
            report(&thought);
            for mv in thought.line {
                turn.push(mv);
                position = machine.after(&position, mv);
                if position.stage.starts_turn() {
                    return printed.map(|()| turn);
                }
            }
            let time = self.go.limits.time.map(|time| time.saturating_sub(began.elapsed()));
            limits = Limits { time, nodes: limits.nodes.saturating_sub(thought.nodes), ..limits };
        }
        printed.map(|()| turn)
    }
}

fn info(
    machine: &Machine,
    position: &Position,
    thought: &Thought,
    began: Instant,
) -> io::Result<()> {
    let Thought { depth, nodes, .. } = thought;
    let score = match thought.score {
        Score::Estimate(value) => format!("cp {value}"),
        Score::Win(moves) => format!("mate {}", moves.div_ceil(2)),
        Score::Loss(moves) => format!("mate -{}", moves.div_ceil(2)),
    };
    let time = began.elapsed();
    let pace = (*nodes as f64 / time.as_secs_f64().max(1e-6)) as u64;
    let time = time.as_millis();
    let turns = spell(machine, position, &thought.line).0.join(" ");
    let line = if turns.is_empty() { turns } else { format!(" pv {turns}") };
    say!("info depth {depth} score {score} nodes {nodes} time {time} nps {pace}{line}")
}

/// A word for each whole turn, with commas between its moves, and one for the moves left over.
fn spell(machine: &Machine, position: &Position, moves: &[Move]) -> (Vec<String>, String) {
    let (mut turns, mut words, mut position) = (Vec::new(), Vec::new(), position.clone());
    for &mv in moves {
        let legal = machine.describe(&position, mv);
        words.push(legal.word);
        position = legal.after;
        if position.stage.starts_turn() {
            turns.push(std::mem::take(&mut words).join(","));
        }
    }
    (turns, words.join(","))
}

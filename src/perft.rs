//! Counts the sequences of so many moves or turns, to compare a game's rules with a known count.
//!
//! ```
//! let play = hunt::Game::open("bagh-chal")?.start();
//! let count = hunt::perft::Perft::moves(3).run(&play, &hunt::Job::new());
//! assert_eq!(count.map(|count| count.nodes), Ok(5_052));
//! # Ok::<(), hunt::Error>(())
//! ```

use std::fmt;

use serde::{Serialize, Serializer};

use crate::game::{Error, ErrorKind, Match};
use crate::host::{Activity, Job};
use crate::machine::{Machine, Position, Unit, turn_too_large};
use crate::sort::Order;
use crate::text::{columns, grouped};

/// What to count. It runs on one thread, with no hash table.
#[derive(Clone, Copy, Debug)]
pub struct Perft {
    unit: Unit,
    depth: u8,
    divide: bool,
}

/// What a [`Perft`] counted.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Count {
    /// The number of sequences. A finished game has no more moves.
    pub nodes: u64,
    /// The time taken, by the job's clock.
    pub seconds: f64,
    /// On request, each first move or turn with the number of sequences that it begins.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "as_map")]
    pub divide: Option<Vec<(String, u64)>>,
    #[serde(skip)]
    asked: Perft,
}

fn as_map<S: Serializer>(
    pairs: &Option<Vec<(String, u64)>>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().flatten().map(|(words, nodes)| (words, nodes)))
}

impl Perft {
    /// Counts the sequences of `depth` moves.
    pub fn moves(depth: u8) -> Self {
        Self { unit: Unit::Move, depth, divide: false }
    }

    /// Counts the sequences of `depth` whole turns. Turns that lead from one position to the same
    /// other count as one.
    pub fn turns(depth: u8) -> Self {
        Self { unit: Unit::Turn, depth, divide: false }
    }

    /// Also gives the count after each first move or turn.
    #[must_use]
    pub fn divide(self) -> Self {
        Self { divide: true, ..self }
    }

    /// Counts from a match's present position. It fails if the job is cancelled, or if it meets a
    /// turn that is too large to judge.
    pub fn run(&self, play: &Match, job: &Job) -> Result<Count, Error> {
        let (machine, began) = (play.game().machine(), job.now());
        let goes_on = &|| !job.is_cancelled();
        let failure = || match job.check() {
            Ok(()) => Error::new(ErrorKind::TooLarge, turn_too_large()),
            Err(cancelled) => cancelled.into(),
        };
        let mut count = Count { nodes: 1, seconds: 0.0, divide: None, asked: *self };
        if let Some(rest) = self.depth.checked_sub(1) {
            let firsts = self.firsts(machine, play.now(), goes_on).ok_or_else(failure)?;
            let (total, mut counts) = (firsts.len() as u64, Vec::new());
            for (words, after) in firsts {
                job.report(Activity::Counting, counts.len() as u64, total);
                let nodes = machine.count_sequences(&after, self.unit, rest, goes_on);
                counts.push((words, nodes.ok_or_else(failure)?));
            }
            count.nodes = counts.iter().map(|(_, nodes)| nodes).sum();
            count.divide = self.divide.then_some(counts);
        }
        count.seconds = job.now().saturating_sub(began).as_secs_f64();
        Ok(count)
    }

    /// Each first move or turn, in words if they are wanted, with the position after it.
    fn firsts(
        &self,
        machine: &Machine,
        position: &Position,
        goes_on: &dyn Fn() -> bool,
    ) -> Option<Vec<(String, Position)>> {
        if self.unit == Unit::Move {
            let moves = machine.legal(position).into_iter().map(|one| (one.word, one.after));
            return (!machine.is_unjudged(position)).then(|| moves.collect());
        }
        let (mut turns, mut firsts) = (Vec::new(), Vec::new());
        machine.whole_turns(position, goes_on, &mut |moves, _| turns.push(moves.to_vec()))?;
        for moves in turns {
            let (mut words, mut after) = (Vec::new(), position.clone());
            for mv in moves {
                words.extend(self.divide.then(|| machine.describe(&after, mv).word));
                after = machine.after(&after, mv);
            }
            firsts.push((words.join(" "), after));
            goes_on().then_some(())?;
        }
        firsts.order_by(|a, b| a.0.cmp(&b.0));
        Some(firsts)
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = |(words, nodes): &(String, u64)| vec![words.clone(), grouped(*nodes)];
        let rows: Vec<_> = self.divide.iter().flatten().map(row).collect();
        if !rows.is_empty() {
            writeln!(f, "{}", columns("<>", &rows))?;
        }
        let (nodes, Perft { unit, depth, .. }) = (grouped(self.nodes), self.asked);
        let of = if unit == Unit::Turn { " of turns" } else { "" };
        write!(f, "{nodes} sequences{of} at depth {depth}, in {:.3} s", self.seconds)
    }
}

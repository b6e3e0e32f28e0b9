//! How long the opponent may think, and how badly it is to play.

use std::time::Duration;

use super::Work;

/// Many times what a node usually costs, so that only a game of very costly moves meets this limit.
const WORK_PER_NODE: Work = Work(1_000);
/// About two seconds.
const MOST_WORK: Work = Work(200_000_000);

/// A search ends at whichever limit it meets first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Limits {
    /// In turns.
    pub(crate) depth: u32,
    pub(crate) nodes: u64,
    /// Past so many nodes it begins no deeper search, which it could hardly finish.
    pub(crate) last_start: u64,
    pub(crate) work: Work,
    pub(crate) time: Option<Duration>,
    /// Each move's score is misjudged by up to this much, either way.
    pub(crate) error: i32,
    /// The percentage of moves that are picked at random.
    pub(crate) lapses: u32,
    /// Used only by a search that counts no nodes, since several threads never search alike twice.
    pub(crate) threads: usize,
}

impl Limits {
    /// Full strength, until it is stopped or has proved the result.
    pub(crate) const NONE: Self = Self {
        depth: u32::MAX,
        nodes: u64::MAX,
        last_start: u64::MAX,
        work: Work::MAX,
        time: None,
        error: 0,
        lapses: 0,
        threads: 1,
    };

    /// From 1, which a child can beat, to 5, which is full strength.
    pub(crate) fn level(level: u8) -> Self {
        let (depth, nodes, last_start, error, lapses) = match level {
            ..=1 => (1, 500, 500, 150, 30),
            2 => (2, 1_000, 1_000, 50, 4),
            3 => (4, 4_000, 4_000, 12, 0),
            4 => (8, 20_000, 5_000, 4, 0),
            _ => (u32::MAX, 400_000, 400_000, 0, 0),
        };
        let work = (WORK_PER_NODE * nodes).min(MOST_WORK);
        Self { depth, nodes, last_start, work, error, lapses, ..Self::NONE }
    }

    /// Full strength for this long.
    pub(crate) fn time(time: Duration) -> Self {
        Self { time: Some(time), ..Self::NONE }
    }

    /// Whether it ends at a count, and so must search alike every time.
    pub(super) fn is_counted(&self) -> bool {
        self.nodes < u64::MAX || self.work < Work::MAX || self.depth < u32::MAX
    }

    /// The threads that search beside the first.
    pub(super) fn helpers(&self) -> usize {
        if self.is_counted() { 0 } else { self.threads - 1 }
    }

    /// Roughly the most nodes that a search could visit.
    pub(super) fn expected_nodes(&self) -> u64 {
        const NODES_PER_MICROSECOND: u128 = 4;
        const LEAST_WORK_PER_NODE: u64 = 16;
        let in_time =
            self.time.map(|time| time.as_micros() * NODES_PER_MICROSECOND * self.threads as u128);
        let in_time = in_time.and_then(|nodes| u64::try_from(nodes).ok()).unwrap_or(u64::MAX);
        in_time.min(self.nodes).min(self.work.0 / LEAST_WORK_PER_NODE)
    }
}

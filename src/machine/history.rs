//! The positions that have stood in a game, as `repeated` remembers them.
//!
//! A game keeps one [`Position`](super::Position) for every move, so histories share their memory.
//! A history is a short list of sorted runs whose lengths are powers of two. Adding a position
//! merges runs as a binary counter carries (Bentley and Saxe's logarithmic method), and changes none.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use crate::sort::Order;

/// A position at the start of a turn, and what is known of repetitions when it stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Visit {
    /// A hash of what `repeated` compares.
    pub(super) key: u64,
    /// Grows with every move that cannot be undone. No position of an earlier era can come back.
    /// This and `most_times` are 0 unless some forbid asks about repetitions.
    pub(super) era: i32,
    /// How often it has stood, this time included.
    pub(super) times: u32,
    /// By player to move, the most often that any position of this era has stood.
    pub(super) most_times: [u32; 2],
}

#[derive(Debug)]
struct Run {
    /// Keys in order, each with the number of turns that had been played when it stood.
    entries: Vec<(u64, usize)>,
    older: Option<Arc<Run>>,
    /// A Bloom filter of its keys and the older ones.
    filter: [u64; FILTER_WORDS],
}

/// Empty in a game without a repetition rule.
#[derive(Clone, Debug, Default)]
pub(crate) struct History {
    /// The positions of the latest era.
    runs: Option<Arc<Run>>,
    latest: Visit,
    len: usize,
    /// A hash of all the keys in order, by which histories are compared.
    digest: u64,
}

/// A search asks about every position that it meets, so the filter must hold a game's worth of keys.
const FILTER_WORDS: usize = 16;

/// A key's word in the filter, and its bit there.
#[inline]
fn filter_bit(key: u64) -> (usize, u64) {
    ((key >> 48) as usize % FILTER_WORDS, 1 << (key >> 58))
}

impl History {
    pub(super) fn is_empty(&self) -> bool {
        self.len == 0
    }

    #[inline]
    pub(super) fn latest(&self) -> &Visit {
        &self.latest
    }

    /// How often the latest position has stood, as `repeated` counts it. An empty history is that
    /// of a position from which a match begins.
    pub(crate) fn times_stood(&self) -> u32 {
        self.latest.times.max(1)
    }

    pub(super) fn push(&mut self, visit: Visit) {
        if visit.era != self.latest.era {
            self.runs = None;
        }
        let mut filter = self.runs.as_ref().map(|run| run.filter).unwrap_or_default();
        let (word, bit) = filter_bit(visit.key);
        filter[word] |= bit;
        let mut entries = vec![(visit.key, self.len)];
        while let Some(run) = self.runs.take_if(|run| run.entries.len() <= entries.len()) {
            entries.extend(&run.entries);
            self.runs = run.older.clone();
        }
        entries.order();
        self.runs = Some(Arc::new(Run { entries, older: self.runs.take(), filter }));
        self.digest = self.digest.rotate_left(7).wrapping_add(visit.key);
        (self.latest, self.len) = (visit, self.len + 1);
    }

    /// False only if the position with this key has not stood.
    #[inline]
    pub(super) fn may_hold(&self, key: u64) -> bool {
        let (word, bit) = filter_bit(key);
        self.runs.as_ref().is_some_and(|run| run.filter[word] & bit != 0)
    }

    #[inline(never)]
    pub(super) fn times(&self, key: u64) -> u32 {
        self.occurrences(key).map(|entries| entries.len() as u32).sum()
    }

    /// The numbers of turns after which the position with this key has stood, in order.
    pub(super) fn turns_of(&self, key: u64) -> Vec<usize> {
        let mut entries: Vec<_> = self.occurrences(key).flatten().copied().collect();
        entries.order();
        entries.into_iter().map(|(_, turns)| turns).collect()
    }

    fn occurrences(&self, key: u64) -> impl Iterator<Item = &[(u64, usize)]> {
        std::iter::successors(self.runs.as_deref(), |run| run.older.as_deref()).map(move |run| {
            let rest = &run.entries[run.entries.partition_point(|entry| entry.0 < key)..];
            &rest[..rest.partition_point(|entry| entry.0 == key)]
        })
    }
}

impl PartialEq for History {
    fn eq(&self, other: &Self) -> bool {
        (self.len, self.digest) == (other.len, other.digest)
    }
}

impl Eq for History {}

impl Hash for History {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.digest.hash(hasher);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn push(history: &mut History, key: u64, era: i32) {
        history.push(Visit { key, era, ..Visit::default() });
    }

    #[test]
    fn an_earlier_history_is_not_changed_by_a_later_one() {
        let mut history = History::default();
        let versions: Vec<_> = (0..100)
            .map(|turn| {
                push(&mut history, turn % 30, 0);
                history.clone()
            })
            .collect();
        assert_eq!(versions[99].turns_of(7), [7, 37, 67, 97]);
        assert_eq!(versions[66].turns_of(7), [7, 37]);
        assert_eq!((versions[6].times(7), versions[7].times(7)), (0, 1));
    }

    #[test]
    fn a_new_era_forgets_the_positions_but_not_their_number() {
        let mut history = History::default();
        [(1, 0), (2, 0), (3, 1)].into_iter().for_each(|(key, era)| push(&mut history, key, era));
        assert_eq!((history.times(1), history.turns_of(3)), (0, vec![2]));
    }

    #[test]
    fn keeping_every_version_costs_the_same_for_each_turn_of_a_long_game() {
        let bytes_a_turn = |turns: u64| {
            let mut history = History::default();
            let mut versions = Vec::with_capacity(turns as usize);
            let used = allocation_counter::measure(|| {
                for turn in 0..turns {
                    push(&mut history, turn, 0);
                    versions.push(history.clone());
                }
            });
            used.bytes_max / turns
        };
        assert!(bytes_a_turn(32_000) < 2 * bytes_a_turn(1_000));
    }
}

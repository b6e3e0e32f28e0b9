//! Counts repetitions along a line of play, in constant time for each turn.
//!
//! The line's positions form a stack, threaded into the chains of a hash table. The newest position
//! heads its chain, so taking a move back is a pop. What came before the line is in a [`History`].

use crate::machine::history::{History, Visit};
use crate::rules::Side;

/// The table has at least this many chains for each position, so that most are empty.
const CHAINS_PER_POSITION: usize = 4;
const FIRST_CHAINS: usize = 1024;

#[derive(Clone, Copy, Debug)]
struct Entry {
    visit: Visit,
    /// The number of the next entry in its chain.
    next: u32,
}

#[derive(Clone, Debug)]
pub(super) struct Repetitions {
    earlier: History,
    /// Chains number these from 1, and end with 0.
    entries: Vec<Entry>,
    /// A power of two of them, or none until a position is added.
    chains: Vec<u32>,
    /// A copy of the last entry, or of the last of `earlier`.
    pub(super) latest: Visit,
}

impl Repetitions {
    pub(super) fn after(earlier: History) -> Self {
        Self { latest: *earlier.latest(), earlier, entries: Vec::new(), chains: Vec::new() }
    }

    pub(super) fn to_history(&self) -> History {
        let mut history = self.earlier.clone();
        self.entries.iter().for_each(|entry| history.push(entry.visit));
        history
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    #[inline]
    fn chain(&self, key: u64) -> usize {
        key as usize & self.chains.len().wrapping_sub(1)
    }

    /// How often the position with this key has stood.
    #[inline(always)]
    pub(super) fn times(&self, key: u64) -> u32 {
        let mut number = self.chains.get(self.chain(key)).copied().unwrap_or(0);
        while number != 0 {
            let Entry { visit, next } = &self.entries[number as usize - 1];
            if visit.key == key {
                return visit.times;
            }
            number = *next;
        }
        if self.earlier.may_hold(key) { self.earlier.times(key) } else { 0 }
    }

    /// Adds a position. Given its era and the player to move, it also keeps up `most_times`.
    #[inline(always)]
    pub(super) fn push(&mut self, key: u64, era: Option<(i32, Side)>) {
        if self.entries.len() * CHAINS_PER_POSITION >= self.chains.len() {
            self.grow();
        }
        let mut visit = Visit { key, times: self.times(key) + 1, era: 0, most_times: [0; 2] };
        if let Some((era, to_move)) = era {
            let kept = u32::from(self.latest.era == era);
            let most = |side: Side| {
                (kept * self.latest.most_times[side.index()])
                    .max(visit.times * u32::from(side == to_move))
            };
            (visit.era, visit.most_times) = (era, [most(Side::First), most(Side::Second)]);
        }
        let chain = self.chain(key);
        let next = std::mem::replace(&mut self.chains[chain], self.entries.len() as u32 + 1);
        self.entries.push(Entry { visit, next });
        self.latest = visit;
    }

    #[cold]
    fn grow(&mut self) {
        self.chains = vec![0; (4 * self.chains.len()).max(FIRST_CHAINS)];
        for index in 0..self.entries.len() {
            let chain = self.chain(self.entries[index].visit.key);
            self.entries[index].next = std::mem::replace(&mut self.chains[chain], index as u32 + 1);
        }
    }

    #[inline]
    pub(super) fn truncate(&mut self, len: usize) {
        if let Some(undone) = self.entries.get(len..).filter(|undone| !undone.is_empty()) {
            let mask = self.chains.len() - 1;
            for entry in undone.iter().rev() {
                self.chains[entry.visit.key as usize & mask] = entry.next;
            }
            self.entries.truncate(len);
            self.latest = *self.entries.last().map_or(self.earlier.latest(), |entry| &entry.visit);
        }
    }
}

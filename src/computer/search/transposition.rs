//! The transposition table: what the search has found out about each position.
//!
//! Threads share it without locks. A slot holds its entry, and the key XOR the entry, so one that
//! two threads wrote at once matches no key (Hyatt and Mann's method).

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::computer::score::is_proven;
use crate::machine::Move;

/// Most nodes are leaves, which are not stored.
const NODES_PER_SLOT: u64 = 4;
const SMALLEST: u64 = 1 << 8;
/// 32 MiB.
const LARGEST: u64 = 1 << 21;
const CLAIMS: usize = 1 << 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    Lower = 1,
    Upper,
    Exact,
}

/// A copy of a slot. An empty one is all zeros.
#[derive(Clone, Copy, Debug)]
pub(super) struct Slot {
    key: u64,
    /// From the top: the move in 32 bits, the value in 16, the depth in 8, the age in 6 and the
    /// bound in 2.
    entry: u64,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    /// Not always legal: two positions may share a key.
    pub(super) mv: Move,
    pub(super) value: i32,
    pub(super) depth: i32,
    pub(super) bound: Bound,
}

impl Slot {
    /// What it says of the position with `key`, when that is `ply` moves from the root.
    #[inline]
    pub(super) fn read(self, key: u64, ply: usize) -> Option<Entry> {
        let bound = match self.entry & 3 {
            _ if self.key != key => return None,
            1 => Bound::Lower,
            2 => Bound::Upper,
            3 => Bound::Exact,
            _ => return None,
        };
        let value = further(((self.entry >> 16) as i16).into(), ply as i32);
        Some(Entry {
            mv: Move::from_bits((self.entry >> 32) as u32),
            value,
            depth: self.depth(),
            bound,
        })
    }

    #[inline]
    fn depth(self) -> i32 {
        ((self.entry >> 8) as u8).into()
    }
}

pub(super) struct TranspositionTable {
    slots: Vec<[AtomicU64; 2]>,
    /// The moves that some thread is searching, if it is shared.
    claims: Vec<AtomicU64>,
    /// Counts the searches in its upper six bits, so that what earlier ones left gives way.
    age: u8,
}

impl Default for TranspositionTable {
    fn default() -> Self {
        let slots = (0..SMALLEST).map(|_| Default::default()).collect();
        Self { slots, claims: Vec::new(), age: 0 }
    }
}

impl TranspositionTable {
    pub(super) fn begin_search(&mut self) {
        self.age = self.age.wrapping_add(4);
    }

    /// Readies it for several threads, which will search about `nodes` in all.
    pub(super) fn share(&mut self, nodes: u64) {
        self.claims = (0..CLAIMS).map(|_| AtomicU64::new(0)).collect();
        self.grow(nodes);
    }

    /// Makes room for a search of about `nodes`, so that a short search never pays for a large
    /// table. Each slot is copied to every place that its position might now have.
    pub(super) fn grow(&mut self, nodes: u64) {
        let (old, new) =
            (self.slots.len(), (nodes / NODES_PER_SLOT).min(LARGEST).next_power_of_two());
        let copy = |word: &AtomicU64| AtomicU64::new(word.load(Relaxed));
        self.slots.reserve((new as usize).saturating_sub(old));
        for index in old..new as usize {
            let [check, entry] = &self.slots[index - old];
            self.slots.push([copy(check), copy(entry)]);
        }
    }

    #[inline]
    fn slot(&self, key: u64) -> &[AtomicU64; 2] {
        &self.slots[key as usize & (self.slots.len() - 1)]
    }

    #[inline]
    pub(super) fn fetch(&self, key: u64) -> Slot {
        let [check, entry] = self.slot(key);
        let entry = entry.load(Relaxed);
        Slot { key: check.load(Relaxed) ^ entry, entry }
    }

    /// Whether the present search wrote it.
    #[inline]
    pub(super) fn is_recent(&self, slot: Slot) -> bool {
        slot.entry as u8 & !3 == self.age
    }

    #[inline]
    pub(super) fn put(&self, key: u64, ply: usize, Entry { mv, value, depth, bound }: Entry) {
        let old = self.fetch(key);
        // Another thread may be ahead of this one.
        let margin = if old.key != key {
            12
        } else if self.claims.is_empty() {
            i32::MAX / 2
        } else {
            0
        };
        if old.depth() > depth + margin && self.is_recent(old) {
            return;
        }
        let (value, depth) =
            (further(value, -(ply as i32)) as u16, depth.clamp(0, u8::MAX.into()) as u64);
        let low = depth << 8 | u64::from(self.age) | bound as u64;
        let packed = u64::from(mv.to_bits()) << 32 | u64::from(value) << 16 | low;
        let [check, entry] = self.slot(key);
        check.store(key ^ packed, Relaxed);
        entry.store(packed, Relaxed);
    }

    fn claim_of(&self, key: u64, mv: Move) -> (&AtomicU64, u64) {
        let name = key ^ u64::from(mv.to_bits()).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (&self.claims[(name >> 32) as usize % CLAIMS], name)
    }

    /// Notes that this thread searches a move, and says whether no other does.
    pub(super) fn claim(&self, key: u64, mv: Move) -> bool {
        let (claim, name) = self.claim_of(key, mv);
        claim.swap(name, Relaxed) != name
    }

    pub(super) fn release(&self, key: u64, mv: Move) {
        self.claim_of(key, mv).0.store(0, Relaxed);
    }
}

/// A proven value as seen from `plies` earlier. The table counts from the position itself.
#[inline]
fn further(value: i32, plies: i32) -> i32 {
    if is_proven(value) { value - value.signum() * plies } else { value }
}

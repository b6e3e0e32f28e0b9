//! The transposition table: what earlier searches learnt about each position.

use super::score::is_proven;
use crate::machine::Move;

/// Most nodes are leaves, which are not stored.
const NODES_PER_SLOT: u64 = 4;
const SMALLEST: u64 = 1 << 10;
/// 24 MiB.
const LARGEST: u64 = 1 << 21;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Bound {
    #[default]
    Unknown,
    Lower,
    Upper,
    Exact,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Slot {
    check: u32,
    mv: Move,
    value: i16,
    depth: u8,
    /// The search that wrote it, above two bits for the bound.
    tag: u8,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    /// Not always legal: two positions may share a slot and a check.
    pub(super) mv: Move,
    pub(super) value: i32,
    pub(super) depth: i32,
    pub(super) bound: Bound,
}

#[derive(Debug, Default)]
pub(super) struct Table {
    slots: Vec<Slot>,
    search: u8,
    /// Whether values from earlier searches still hold.
    lasting: bool,
}

impl Table {
    /// Begins a search of about `nodes`. Small searches get a small table, which stays in the cache.
    pub(super) fn begin(&mut self, nodes: u64, lasting: bool) {
        let size = (nodes / NODES_PER_SLOT).clamp(SMALLEST, LARGEST).next_power_of_two() as usize;
        if size > self.slots.len() {
            self.slots = vec![Slot::default(); size];
        }
        self.search = self.search.wrapping_add(4);
        self.lasting = lasting;
    }

    #[inline(always)]
    fn locate(&self, key: u64) -> (usize, u32) {
        (key as usize & (self.slots.len() - 1), (key >> 32) as u32)
    }

    #[inline(always)]
    pub(super) fn fetch(&self, key: u64) -> Slot {
        self.slots[self.locate(key).0]
    }

    /// What the slot fetched for `key` says of that position, when it is `ply` moves from the root.
    #[inline(always)]
    pub(super) fn read(&self, slot: Slot, key: u64, ply: usize) -> Option<Entry> {
        if slot.check != self.locate(key).1 {
            return None;
        }
        let bound = match slot.tag & 3 {
            _ if !self.lasting && slot.tag & !3 != self.search => Bound::Unknown,
            1 => Bound::Lower,
            2 => Bound::Upper,
            3 => Bound::Exact,
            _ => Bound::Unknown,
        };
        let value = further(slot.value.into(), ply as i32);
        Some(Entry { mv: slot.mv, value, depth: slot.depth.into(), bound })
    }

    #[inline]
    pub(super) fn put(&mut self, key: u64, ply: usize, entry: Entry) {
        let (index, check) = self.locate(key);
        let slot = &mut self.slots[index];
        let is_fresh = slot.tag & !3 == self.search;
        if is_fresh && slot.check != check && i32::from(slot.depth) > entry.depth + 8 {
            return;
        }
        *slot = Slot {
            check,
            mv: entry.mv,
            value: further(entry.value, -(ply as i32)) as i16,
            depth: entry.depth.clamp(0, u8::MAX.into()) as u8,
            tag: self.search | entry.bound as u8,
        };
    }
}

/// A proven value as seen from `moves` earlier. The table counts from the position itself.
#[inline(always)]
fn further(value: i32, moves: i32) -> i32 {
    if is_proven(value) { value - value.signum() * moves } else { value }
}

//! A cache of static values. A search meets most positions several times: by another order of moves,
//! and again at each depth.

use crate::computer::score::MAX_ESTIMATE;

const SMALLEST: usize = 1 << 8;
/// 256 KiB, which stays in the processor's cache.
const LARGEST: u64 = 1 << 15;

/// What a search needs to know of a position at which the game goes on.
#[derive(Clone, Copy)]
pub(super) struct Estimate {
    /// For the player to move, and at most `MAX_ESTIMATE` either way.
    pub(super) value: i32,
    pub(super) can_capture: bool,
}

/// Each entry holds, from the top: 47 bits of the key, `can_capture`, and the value in 16 bits.
#[derive(Clone)]
pub(super) struct EvaluationCache(Vec<u64>);

const KEY: u64 = !0 << 17;
const _: () = assert!(MAX_ESTIMATE <= i16::MAX as i32);

impl Default for EvaluationCache {
    fn default() -> Self {
        Self(vec![0; SMALLEST])
    }
}

impl EvaluationCache {
    /// Makes room for a search of about `nodes`, and keeps what it holds.
    pub(super) fn grow(&mut self, nodes: u64) {
        while (self.0.len() as u64) < nodes.min(LARGEST) {
            self.0.extend_from_within(..);
        }
    }

    #[inline]
    fn index(&self, key: u64) -> usize {
        key as usize & (self.0.len() - 1)
    }

    #[inline]
    pub(super) fn get(&self, key: u64) -> Option<Estimate> {
        let entry = self.0[self.index(key)];
        let estimate = Estimate { value: (entry as i16).into(), can_capture: entry >> 16 & 1 == 1 };
        ((entry ^ key) & KEY == 0).then_some(estimate)
    }

    #[inline]
    pub(super) fn put(&mut self, key: u64, Estimate { value, can_capture }: Estimate) {
        let index = self.index(key);
        self.0[index] = key & KEY | u64::from(can_capture) << 16 | u64::from(value as u16);
    }
}

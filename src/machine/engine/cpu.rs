//! The processor's bit-counting instructions, found once, with a portable path beside them.
//!
//! This is the only `unsafe` in the crate. Random play spends its time counting and selecting
//! bits, for which an ordinary x86-64 build may not use POPCNT, PDEP or AVX2; docs/performance.md has
//! the difference.

#![allow(unsafe_code)]

use std::hint::select_unpredictable;

/// A way to run the engine's hot loops.
pub(super) trait Cpu: Copy {
    /// The place of the `n`th set bit of `word`, counting from 0. `word` must have that many.
    fn nth_one(self, word: u64, n: u32) -> u32;

    /// Runs `work`, which is compiled for this processor as far as it is inlined.
    fn run<T>(self, work: impl FnOnce() -> T) -> T;
}

/// The place of the `n`th set bit of so many words, found without a branch.
#[inline(always)]
pub(super) fn nth_bit(cpu: impl Cpu, words: usize, word: impl Fn(usize) -> u64, n: u32) -> usize {
    let (mut chosen, mut base, mut rest) = (word(0), 0, n);
    let mut before = chosen.count_ones();
    for index in 1..words {
        let (is_later, bits) = (n >= before, word(index));
        chosen = select_unpredictable(is_later, bits, chosen);
        base = select_unpredictable(is_later, 64 * index, base);
        rest = select_unpredictable(is_later, n.wrapping_sub(before), rest);
        before += bits.count_ones();
    }
    base + cpu.nth_one(chosen, rest) as usize
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Portable;

impl Cpu for Portable {
    #[inline(always)]
    fn nth_one(self, mut word: u64, n: u32) -> u32 {
        for _ in 0..n {
            word &= word - 1;
        }
        word.trailing_zeros()
    }

    #[inline(never)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }
}

/// Proof that the processor has the instructions: only `detect` makes one.
#[derive(Clone, Copy, Debug)]
pub(super) struct Native(());

#[cfg(target_arch = "x86_64")]
impl Native {
    pub(super) fn detect() -> Option<Self> {
        let found = is_x86_feature_detected!("popcnt")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2");
        found.then_some(Self(()))
    }
}

#[cfg(target_arch = "x86_64")]
impl Cpu for Native {
    #[inline(always)]
    fn nth_one(self, word: u64, n: u32) -> u32 {
        // SAFETY: `self` proves that BMI2 was detected.
        unsafe { std::arch::x86_64::_pdep_u64(1u64.wrapping_shl(n), word) }.trailing_zeros()
    }

    #[inline(always)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[inline(never)]
        #[target_feature(enable = "popcnt,lzcnt,avx2,bmi1,bmi2")]
        fn enabled<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `self` proves that these features were detected.
        unsafe { enabled(work) }
    }
}

#[cfg(not(target_arch = "x86_64"))]
impl Native {
    pub(super) fn detect() -> Option<Self> {
        None
    }
}

#[cfg(not(target_arch = "x86_64"))]
impl Cpu for Native {
    fn nth_one(self, word: u64, n: u32) -> u32 {
        Portable.nth_one(word, n)
    }

    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }
}

/// Evaluates `$work` with `$cpu` bound to the engine's processor, and compiled for it.
macro_rules! on_cpu {
    ($engine:expr, |$cpu:ident| $work:expr) => {{
        use $crate::machine::engine::cpu::{Cpu, Portable};
        match $engine.native {
            Some($cpu) => $cpu.run(
                #[inline(always)]
                || $work,
            ),
            None => {
                let $cpu = Portable;
                $cpu.run(
                    #[inline(always)]
                    || $work,
                )
            }
        }
    }};
}

pub(super) use on_cpu;

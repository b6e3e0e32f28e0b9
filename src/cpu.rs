//! The processor's bit and vector instructions, found once, with a portable path beside them.
//!
//! This is the only `unsafe` in the crate. Random play spends its time counting and selecting bits,
//! and the network adding rows, for which an ordinary x86-64 build may not use POPCNT, PDEP or AVX2.
//! docs/performance.md has the difference.

#![allow(unsafe_code)]

use std::hint::select_unpredictable;

/// Parts of a sum, which fill a vector register.
pub(crate) type Lanes = [i32; 8];

/// A way to run hot loops. Every way gives the same results.
pub(crate) trait Cpu: Copy {
    /// The place of the `n`th set bit of `word`, counting from 0. `word` must have that many.
    fn nth_one(self, word: u64, n: u32) -> u32;

    /// Adds the products to `lanes`, of which only the wrapping sum counts. `N` is a multiple of 16.
    fn add_products<const N: usize>(self, a: &[i16; N], b: &[i16; N], lanes: &mut Lanes);

    /// Runs `work`, which is compiled for this processor as far as it is inlined.
    fn run<T>(self, work: impl FnOnce() -> T) -> T;
}

/// Keeps `word` in a general register. The compiler would pair it with its neighbour in a vector
/// register, where bits are slow to count and to pick: random play would lose a fifth of its speed.
#[inline(always)]
pub(crate) fn scalar(word: u64) -> u64 {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: the template is a comment, so the word stays as it is and nothing else is touched.
    let word = unsafe {
        let same;
        std::arch::asm!("/* {} */", inout(reg) word => same, options(pure, nomem, nostack));
        same
    };
    word
}

/// The place of the `n`th set bit of so many words, found without a branch.
#[inline(always)]
pub(crate) fn nth_bit(cpu: impl Cpu, words: usize, word: impl Fn(usize) -> u64, n: u32) -> usize {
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
pub(crate) struct Portable;

impl Cpu for Portable {
    #[inline(always)]
    fn nth_one(self, mut word: u64, n: u32) -> u32 {
        for _ in 0..n {
            word &= word - 1;
        }
        word.trailing_zeros()
    }

    /// Written in pairs, and not inlined, so that it compiles to the vector multiply-and-add.
    #[inline(never)]
    fn add_products<const N: usize>(self, a: &[i16; N], b: &[i16; N], sums: &mut Lanes) {
        let mut lanes = [0_i32; 4];
        for chunk in 0..N / 8 {
            let (a, b) = (&a[8 * chunk..][..8], &b[8 * chunk..][..8]);
            let product = |index: usize| i32::from(a[index]) * i32::from(b[index]);
            for (index, lane) in lanes.iter_mut().enumerate() {
                *lane = lane.wrapping_add(product(2 * index).wrapping_add(product(2 * index + 1)));
            }
        }
        sums[0] = lanes.iter().fold(sums[0], |sum, &lane| sum.wrapping_add(lane));
    }

    #[inline(never)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }
}

/// Proof that the processor has the instructions: only `detect` makes one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Native(());

#[cfg(target_arch = "x86_64")]
impl Native {
    pub(crate) fn detect() -> Option<Self> {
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
    fn add_products<const N: usize>(self, a: &[i16; N], b: &[i16; N], lanes: &mut Lanes) {
        use std::arch::x86_64::{__m256i, _mm256_add_epi32, _mm256_madd_epi16};
        use std::mem::transmute;
        // SAFETY: `self` proves that AVX2 was detected, and any bits are a valid vector or integer.
        *lanes = unsafe {
            let (a, b) = (a.as_chunks().0, b.as_chunks().0);
            let mut sum = transmute::<Lanes, __m256i>(*lanes);
            for index in 0..N / 16 {
                let [a, b] = transmute::<[[i16; 16]; 2], [__m256i; 2]>([a[index], b[index]]);
                sum = _mm256_add_epi32(sum, _mm256_madd_epi16(a, b));
            }
            transmute::<__m256i, Lanes>(sum)
        };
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
    pub(crate) fn detect() -> Option<Self> {
        None
    }
}

#[cfg(not(target_arch = "x86_64"))]
impl Cpu for Native {
    fn nth_one(self, word: u64, n: u32) -> u32 {
        Portable.nth_one(word, n)
    }

    fn add_products<const N: usize>(self, a: &[i16; N], b: &[i16; N], lanes: &mut Lanes) {
        Portable.add_products(a, b, lanes);
    }

    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }
}

/// Evaluates `$work` with `$cpu` bound to `$native` if there is one, and compiled for it.
macro_rules! on_cpu {
    ($native:expr, |$cpu:ident| $work:expr) => {{
        use $crate::cpu::{Cpu, Portable};
        match $native {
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

pub(crate) use on_cpu;

#[cfg(test)]
mod tests {
    use super::{Native, Portable};

    proptest::proptest! {
        #[test]
        fn both_ways_give_the_plain_sum_of_products(a: [i16; 64], b: [i16; 64], before: [i32; 8]) {
            let total = |lanes: [i32; 8]| lanes.iter().map(|&lane| i64::from(lane)).sum::<i64>();
            let products = a.iter().zip(b).map(|(&a, b)| i64::from(a) * i64::from(b));
            let (mut native, mut portable) = (before, before);
            on_cpu!(Native::detect(), |cpu| cpu.add_products(&a, &b, &mut native));
            super::Cpu::add_products(Portable, &a, &b, &mut portable);
            let sum = (total(before) + products.sum::<i64>()) as i32;
            assert_eq!([total(native) as i32, total(portable) as i32], [sum; 2]);
        }
    }
}

//! Maps a set of bits to the union of their images, a byte at a time.
//!
//! Looking the bytes up beats a loop over the bits, whose length no processor can guess.

use std::ops::BitOr;

/// The images of one word's bits, in tables for each half that has any.
#[derive(Clone, Debug, Default)]
pub(crate) struct ByteTable<T>(Vec<[[T; 256]; 4]>);

impl<T: Copy + Default + BitOr<Output = T>> ByteTable<T> {
    /// For words of no more than `bits` bits.
    pub(crate) fn new(bits: usize, image: &dyn Fn(usize) -> T) -> Self {
        let mut halves = vec![[[T::default(); 256]; 4]; bits.div_ceil(32)];
        for bit in 0..bits {
            let (table, image) = (&mut halves[bit / 32][bit / 8 % 4], image(bit));
            let highest = 1 << (bit % 8);
            for lower in 0..highest {
                table[highest + lower] = table[lower] | image;
            }
        }
        Self(halves)
    }

    #[inline(always)]
    pub(crate) fn image(&self, word: u64) -> T {
        match &self.0[..] {
            [] => T::default(),
            [low] => Self::half(low, word),
            [low, high, ..] => Self::half(low, word) | Self::half(high, word >> 32),
        }
    }

    #[inline(always)]
    fn half([a, b, c, d]: &[[T; 256]; 4], bits: u64) -> T {
        let [first, second, third, fourth, ..] = bits.to_le_bytes();
        a[first as usize] | b[second as usize] | (c[third as usize] | d[fourth as usize])
    }
}

//! The values of a run of positions, in a byte each for as long as that is enough.

use super::Value;
use super::bytes::{Reader, Writer};

/// A cell holds an index into `values`, whose base-256 digits lie in separate arrays.
pub(super) struct Cells {
    values: Vec<Value>,
    digits: Vec<Vec<u8>>,
}

impl Cells {
    pub(super) fn drawn(length: usize) -> Self {
        Self { values: vec![Value::DRAW], digits: vec![vec![0; length]] }
    }

    pub(super) fn len(&self) -> usize {
        self.digits[0].len()
    }

    #[inline]
    pub(super) fn get(&self, cell: usize) -> Value {
        let digits = self.digits.iter().rev();
        self.values[digits.fold(0, |code, digits| code << 8 | usize::from(digits[cell]))]
    }

    /// Gives `value` to `cells`, which had none.
    pub(super) fn assign(&mut self, value: Value, cells: impl Iterator<Item = usize>) {
        let code = self.values.len();
        self.values.push(value);
        if code >> (8 * self.digits.len()) > 0 {
            self.digits.push(vec![0; self.len()]);
        }
        match &mut self.digits[..] {
            [digits] => cells.for_each(|cell| digits[cell] = code as u8),
            all => cells.for_each(|cell| {
                all.iter_mut()
                    .zip(code.to_le_bytes())
                    .for_each(|(digits, digit)| digits[cell] = digit);
            }),
        }
    }

    /// Gives `value` to the cells that a [`Gaps`] wrote.
    pub(super) fn assign_gaps(&mut self, value: Value, gaps: &[u8]) -> Option<()> {
        let (mut gaps, length) = (Reader(gaps), self.len());
        let (mut next, mut sound) = (0, true);
        let cells = std::iter::from_fn(|| {
            gaps.0.first()?;
            let gap = gaps.below(length - next);
            sound = gap.is_some();
            next += gap? + 1;
            Some(next - 1)
        });
        self.assign(value, cells);
        sound.then_some(())
    }
}

/// Rising cells, each written as the number of cells skipped before it.
#[derive(Default)]
pub(super) struct Gaps {
    out: Writer,
    next: usize,
}

impl Gaps {
    #[inline]
    pub(super) fn push(&mut self, cell: usize) {
        self.out.number(cell - self.next);
        self.next = cell + 1;
    }

    pub(super) fn bytes(&self) -> &[u8] {
        &self.out.0
    }
}

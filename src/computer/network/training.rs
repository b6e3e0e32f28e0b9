//! Stochastic gradient descent on cross-entropy.
//!
//! Most steps of a weight are smaller than the last bit that the network keeps, so training has its
//! own copy in floating point. Each unit's arithmetic is in a fixed order, and rounds alike everywhere.

use super::{LEAK_SHIFT, Network, ONE, Row, TRUST_SCALE, UNITS, head, logistic};
use crate::cpu::{Native, on_cpu};
use crate::machine::{Array, Bits};
use crate::rules::Side;

/// The rates of the output layer, of the facts and of the heuristic's weight, to that of the board.
const OUTPUT_RATE: f32 = 0.1;
const FACT_RATE: f32 = 0.25;
const TRUST_RATE: f32 = 0.005;
const LEAK: f32 = 1.0 / (1 << LEAK_SHIFT) as f32;

/// A weight in fixed point.
#[inline(always)]
fn rounded(weight: f32) -> i16 {
    // Adding this leaves the nearest integer in the low bits, sooner than a cast would find it.
    const SHIFT: f32 = (3 << 22) as f32;
    ((weight * ONE as f32).clamp(-32_000.0, 32_000.0) + SHIFT).to_bits() as i16
}

/// Unlike `f32::max`, it takes one instruction.
#[inline(always)]
fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Weights([f32; UNITS]);

impl Weights {
    const ZERO: Self = Self([0.0; UNITS]);

    fn of(row: &Row) -> Self {
        Self(row.0.map(|weight| f32::from(weight) / ONE as f32))
    }

    #[inline(always)]
    fn round_into(&self, row: &mut Row) {
        for unit in 0..UNITS {
            row.0[unit] = rounded(self.0[unit]);
        }
    }

    /// A new value and not a change in place, so that it can stay in registers.
    #[inline(always)]
    fn from_fn(unit: impl Fn(usize) -> f32) -> Self {
        let mut weights = Self::ZERO;
        for index in 0..UNITS {
            weights.0[index] = unit(index);
        }
        weights
    }

    #[inline(always)]
    fn plus(self, other: &Self) -> Self {
        Self::from_fn(|unit| self.0[unit] + other.0[unit])
    }

    #[inline(always)]
    fn add_times(&mut self, other: &Self, factor: f32) {
        *self = Self::from_fn(|unit| self.0[unit] + other.0[unit] * factor);
    }
}

pub(crate) struct Optimizer {
    /// As of the latest `publish`.
    pub(crate) network: Network,
    hidden: Vec<Weights>,
    output: [Weights; 4],
    trust: f32,
    /// For each row: how often it has been in use, and its share of the rate.
    uses: Vec<u64>,
    rates: Vec<f32>,
    steps: u64,
    /// The rows of each view in use, one view after another; and each one's head and activations.
    rows: Vec<u16>,
    heads: Vec<usize>,
    sums: Vec<Weights>,
}

impl Optimizer {
    pub(crate) fn new(network: Network) -> Self {
        let (size, views) = (network.hidden.len(), network.architecture.views());
        Self {
            hidden: network.hidden.iter().map(Weights::of).collect(),
            output: network.output.each_ref().map(Weights::of),
            trust: f32::from(network.trust) / ONE as f32,
            network,
            uses: vec![0; size],
            rates: vec![1.0; size],
            steps: 0,
            rows: Vec::new(),
            heads: Vec::new(),
            sums: vec![Weights::ZERO; views],
        }
    }

    /// Brings the network up to date. A row learns the faster, the rarer it has been, as in AdaGrad.
    pub(crate) fn publish(&mut self) {
        on_cpu!(Native::detect(), |_cpu| {
            for (index, row) in self.network.hidden.iter_mut().enumerate() {
                self.hidden[index].round_into(row);
            }
            for (index, row) in self.network.output.iter_mut().enumerate() {
                self.output[index].round_into(row);
            }
        });
        self.network.trust = rounded(self.trust);
        for (index, rate) in self.rates.iter_mut().enumerate() {
            let share = (self.uses[index] + 10) as f32 / (self.steps + 100) as f32;
            *rate = (0.1 / (share + 0.01)).sqrt();
        }
    }

    /// Moves the network's answer for `input` towards `target`, the first player's chance, and
    /// returns the work done. `rate` is shared among the rows in use, so one value suits any game.
    pub(crate) fn step(&mut self, input: &[u64], side: Side, target: f32, rate: f32) -> u64 {
        on_cpu!(Native::detect(), |_cpu| self.descend(input, side, target, rate))
    }

    #[inline(always)]
    fn descend(&mut self, input: &[u64], side: Side, target: f32, rate: f32) -> u64 {
        let (architecture, output) = (&*self.network.architecture, &mut self.output);
        let (board, facts, heuristic) = architecture.encoding.split(input);
        let heuristic = (heuristic * TRUST_SCALE) as f32 / ONE as f32;
        let (hidden, mut shared) = (&mut self.hidden[..], Weights::ZERO);
        let (uses, rates) = (&mut self.uses[..hidden.len()], &self.rates[..hidden.len()]);
        for &fact in facts {
            shared = shared.plus(&hidden[fact as usize]);
        }
        let features = board.iter().fold(0, |count, word| count + word.count_ones() as usize);
        self.rows.resize(self.rows.len().max(features * architecture.views()), 0);
        self.heads.clear();
        let mut used = self.rows.iter_mut();
        architecture.for_each_view(
            board,
            #[inline(always)]
            |view, is_global| {
                for (index, &word) in board.iter().enumerate() {
                    let rows = &architecture.rows[view * board.len() + index];
                    for bit in Bits(word) {
                        if let Some(row) = used.next() {
                            *row = rows[bit];
                        }
                    }
                }
                self.heads.push(head(is_global, side));
            },
        );
        let mut terms = Weights::ZERO;
        for (index, &head) in self.heads.iter().enumerate() {
            let mut sum = shared;
            for &row in &self.rows[index * features..][..features] {
                sum = sum.plus(&hidden[usize::from(row)]);
            }
            let active = Weights::from_fn(|unit| larger(sum.0[unit], sum.0[unit] * LEAK));
            terms = Weights::from_fn(|unit| terms.0[unit] + active.0[unit] * output[head].0[unit]);
            self.sums[index] = active;
        }
        // Unless it is opaque, the compiler shapes the loops above for this sum, and narrows their vectors.
        let terms = std::hint::black_box(terms);
        let eight: [f32; 8] = Array::from_fn(|unit| {
            terms.0[unit] + terms.0[unit + 8] + (terms.0[unit + 16] + terms.0[unit + 24])
        });
        let four: [f32; 4] = Array::from_fn(|unit| eight[unit] + eight[unit + 4]);
        let logit = four[0] + four[2] + (four[1] + four[3]) + heuristic * self.trust;

        let rows_in_use = (self.heads.len() * (features + facts.len())).max(1);
        let step = (target - logistic(logit)) * rate / rows_in_use as f32;
        self.trust += step * heuristic * TRUST_RATE;
        let mut total = Weights::ZERO;
        for (index, &head) in self.heads.iter().enumerate() {
            let sum = &self.sums[index];
            let slope = |unit: usize| if sum.0[unit] > 0.0 { step } else { step * LEAK };
            let gradient = Weights::from_fn(|unit| output[head].0[unit] * slope(unit));
            for &row in &self.rows[index * features..][..features] {
                let row = usize::from(row);
                hidden[row].add_times(&gradient, rates[row]);
                uses[row] += 1;
            }
            total = total.plus(&gradient);
            output[head].add_times(sum, step * OUTPUT_RATE);
        }
        for &fact in facts {
            hidden[fact as usize].add_times(&total, rates[fact as usize] * FACT_RATE);
            uses[fact as usize] += self.heads.len() as u64;
        }
        self.steps += 1;
        (self.heads.len() * (features / 3 + 3) + facts.len() / 3 + 10) as u64
    }
}

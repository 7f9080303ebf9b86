//! Reduction modulo N without leaving the residues: the explicit Chinese remainder theorem.
//!
//! With M the product of the primes, a number is the sum of y_i M/p_i, less t M, where y_i is
//! its residue times the inverse of M/p_i, and t is the sum of y_i/p_i, rounded. Putting
//! M/p_i and M modulo N into that gives a small number that is congruent to it, and each
//! residue of which is a dot product of the y_i and t with a fixed row.

use dashu_int::UBig;

use super::numbers::Numbers;
use super::primes::Prime;
use crate::arith::doubles::{Modulus, constant, rounded_product};
use crate::simd::{Kernel, Simd, unrolled};

/// Products of a dot product that are summed before the sum is reduced. Each is below
/// 2^95 and leaves an error of at most 2^48, and the errors must add up below 2^53.
const RUN: usize = 30;
/// A run's sum is kept on top of this, which holds its last bit at [`SUM_UNIT`].
const SUM_BIAS: f64 = (3u128 << 100) as f64;
const SUM_UNIT: u64 = 1 << 49;

/// What the reduction needs to know of N.
pub(super) struct Reducer {
    pub(super) primes: Vec<Prime>,
    constants: Vec<Constants>,
    /// For each two primes, the pairs of their rows' entries.
    rows: Vec<[u64; 2]>,
    /// The inverse of M/p_i modulo p_i, and M/p_i modulo N; then -M modulo N.
    pub(super) inverses: Vec<u64>,
    pub(super) weights: Vec<UBig>,
}

/// The bits of doubles, for one prime.
struct Constants {
    prime: u64,
    reciprocal: u64,
    inverse: u64,
    sum_unit: u64,
}

impl Constants {
    #[inline(always)]
    fn modulus<S: Simd>(&self, simd: S) -> Modulus<S> {
        Modulus { simd, value: simd.splat(self.prime), reciprocal: simd.splat(self.reciprocal) }
    }
}

impl Reducer {
    /// For an even number of primes.
    pub(super) fn new(primes: Vec<Prime>, modulus: &UBig) -> Self {
        let product: UBig = primes.iter().map(|prime| UBig::from(prime.value)).product();
        let (mut inverses, mut weights) = (Vec::new(), Vec::new());
        for prime in &primes {
            let others = &product / prime.value;
            inverses.push(prime.inverse(&others % prime.value));
            weights.push(others % modulus);
        }
        weights.push(modulus - product % modulus);
        let entries = |pair: [Prime; 2]| {
            weights.iter().map(move |weight| pair.map(|prime| prime.encode(weight % prime.value)))
        };
        let rows = primes.as_chunks().0.iter().copied().flat_map(entries).collect();
        let constants = |(prime, &inverse): (&Prime, &u64)| Constants {
            prime: (prime.value as f64).to_bits(),
            reciprocal: (1.0 / prime.value as f64).to_bits(),
            inverse: prime.encode(inverse),
            sum_unit: prime.encode(SUM_UNIT % prime.value),
        };
        let constants = primes.iter().zip(&inverses).map(constants).collect();
        Self { primes, constants, rows, inverses, weights }
    }
}

/// What each number is multiplied by.
#[derive(Clone, Copy)]
pub(super) enum Factors<'a> {
    One,
    /// The numbers of an array from an index on, starting again at its end.
    From(&'a Numbers, usize),
}

/// Sets `len` numbers from index `to` on to those from `from` on, times their factors, reduced.
/// All of these are whole tiles.
pub(super) struct Multiply<'a> {
    pub(super) reducer: &'a Reducer,
    pub(super) numbers: &'a mut Numbers,
    pub(super) from: usize,
    pub(super) to: usize,
    pub(super) len: usize,
    pub(super) factors: Factors<'a>,
    /// Whether `from` and `to` stay put, so that all the factors go into the same numbers.
    pub(super) accumulate: bool,
}

impl Kernel for Multiply<'_> {
    #[inline(always)]
    fn vector<S: Simd>(self, s: S) {
        let count = self.reducer.primes.len();
        let mut terms = vec![[s.splat(0); 2]; count + 1];
        for offset in (0..self.len).step_by(2 * S::LANES) {
            let place = if self.accumulate { offset % self.numbers.len() } else { offset };
            self.find_terms(s, place, offset, &mut terms);
            for (pair, row) in self.reducer.rows.chunks_exact(count + 1).enumerate() {
                let constants = &self.reducer.constants[2 * pair..][..2];
                let sums = dot_products(s, &terms, row, constants);
                unrolled!(k in [0 1 2 3] => {
                    let residues = self.numbers.row_mut(2 * pair + k / 2);
                    s.store(sums[k], &mut residues[self.to + place + k % 2 * S::LANES..]);
                });
            }
        }
    }
}

impl Multiply<'_> {
    /// The y_i and then t, for two vectors of numbers.
    #[inline(always)]
    fn find_terms<S: Simd>(&self, s: S, place: usize, offset: usize, terms: &mut [[S::Vector; 2]]) {
        let factors = match self.factors {
            Factors::One => None,
            Factors::From(factors, first) => Some((factors, (first + offset) % factors.len())),
        };
        let mut fractions = [s.splat(0); 2];
        for (i, (constants, term)) in self.reducer.constants.iter().zip(&mut *terms).enumerate() {
            let modulus = constants.modulus(s);
            unrolled!(v in [0 1] => {
                let mut residue = s.load(&self.numbers.row(i)[self.from + place + v * S::LANES..]);
                if let Some((factors, index)) = factors {
                    residue = modulus.mul(residue, s.load(&factors.row(i)[index + v * S::LANES..]));
                }
                term[v] = modulus.mul(residue, s.splat(constants.inverse));
                fractions[v] = s.fmadd(term[v], modulus.reciprocal, fractions[v]);
            });
        }
        unrolled!(v in [0 1] => {
            terms[terms.len() - 1][v] = rounded_product(s, fractions[v], constant(s, 1.0));
        });
    }
}

/// Two vectors of numbers by two primes: four sums, whose latencies overlap.
#[inline(always)]
fn dot_products<S: Simd>(
    s: S,
    terms: &[[S::Vector; 2]],
    row: &[[u64; 2]],
    constants: &[Constants],
) -> [S::Vector; 4] {
    let mut sums = [s.splat(0); 4];
    for (terms, row) in terms.chunks(RUN).zip(row.chunks(RUN)) {
        let (mut highs, mut lows) = ([constant(s, SUM_BIAS); 4], [s.splat(0); 4]);
        for (term, entries) in terms.iter().zip(row) {
            unrolled!(k in [0 1 2 3] => {
                let (y, entry) = (term[k % 2], s.splat(entries[k / 2]));
                // What the high sum gained is exact, and so is what that leaves of the product.
                let high = s.fmadd(y, entry, highs[k]);
                lows[k] = s.fadd(lows[k], s.fmsub(y, entry, s.fsub(high, highs[k])));
                highs[k] = high;
            });
        }
        unrolled!(k in [0 1 2 3] => {
            let (modulus, unit) = (constants[k / 2].modulus(s), SUM_UNIT as f64);
            let units = s.fmsub(highs[k], constant(s, 1.0 / unit), constant(s, SUM_BIAS / unit));
            let high = modulus.mul(units, s.splat(constants[k / 2].sum_unit));
            sums[k] = modulus.reduce(s.fadd(s.fadd(sums[k], high), lows[k]));
        });
    }
    sums
}

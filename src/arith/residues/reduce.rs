//! Multiplies arrays, and reduces the products modulo N without leaving the residue number system.
//!
//! This is Montgomery's reduction. The primes are split into two halves, and M is the product of the
//! first half. A number x is stored as xM modulo N. To reduce a product z:
//!
//! 1. Compute q = -z/N modulo M, from the residues of the first half.
//! 2. [Extend](super::extension) q to the second half.
//! 3. Compute (z + qN) / M there. The division is exact, and its result is about as small as N.
//! 4. Extend that result back to the first half.
//!
//! Take N = 11, M = 35 and z = 100. Then q is 10, as 100 + 10 * 11 is a multiple of 35. The result is
//! 210 / 35 = 6.
//!
//! With k primes, steps 2 and 4 each take about (k/2)^2 products, or k^2 / 2 together. A direct
//! reduction by the Chinese remainder theorem would take k^2.

use dashu_int::UBig;

use super::array::ResidueArray;
use super::extension::{Extension, PrimeConstants, VectorPair};
use super::primes::Prime;
use crate::simd::{Kernel, Simd, unrolled};

/// The constants of the reduction modulo one N.
pub(super) struct Reducer {
    /// The first half of the primes, and then the second.
    pub(super) primes: Vec<Prime>,
    constants: Vec<PrimeConstants>,
    /// Steps 1 and 2. It takes z in the first half, and gives qN/M in the second.
    forth: Extension,
    /// Step 4.
    back: Extension,
    /// 1/M modulo each prime of the second half, [encoded](Prime::encode).
    inverses_of_m: Vec<u64>,
    /// One entry for each prime if the numbers have a surd, and otherwise none.
    surds: Vec<SurdConstants>,
}

/// The encoded factors that convert between a, b and the stored a + br, a - br, modulo one prime.
#[derive(Clone, Copy)]
struct SurdConstants {
    /// The square root r of D.
    root: u64,
    /// 1/2, which turns the sum of the stored residues into a.
    sum_to_a: u64,
    /// 1/(2r), which turns their difference into b.
    difference_to_b: u64,
}

impl Reducer {
    /// Each half of `primes` must have an even length, and no prime may divide `modulus`. `roots` holds
    /// a square root of D modulo each prime, or is empty if the numbers have no surd.
    pub(super) fn new(primes: Vec<Prime>, roots: &[u64], modulus: &UBig) -> Self {
        let (first, second) = primes.split_at(primes.len() / 2);
        let inverse_of_m = |prime: Prime| {
            prime.inverse(first.iter().fold(1, |product, other| prime.mul(product, other.value)))
        };
        // This is -1/N in the first half, which turns z into q, and N/M in the second half.
        let forth_factor = |prime: Prime| {
            let n = modulus % prime.value;
            if first.iter().any(|other| other.value == prime.value) {
                prime.value - prime.inverse(n)
            } else {
                prime.mul(n, inverse_of_m(prime))
            }
        };
        let surd = |(prime, &root): (&Prime, &u64)| SurdConstants {
            root: prime.encode(root),
            sum_to_a: prime.encode(prime.inverse(2)),
            difference_to_b: prime.encode(prime.inverse(2 * root)),
        };
        Self {
            constants: PrimeConstants::of_each(&primes),
            forth: Extension::new(first, second, &forth_factor),
            back: Extension::new(second, first, &|_| 1),
            inverses_of_m: second.iter().map(|&prime| prime.encode(inverse_of_m(prime))).collect(),
            surds: primes.iter().zip(roots).map(surd).collect(),
            primes,
        }
    }
}

/// What [`Multiply`] multiplies each number by.
#[derive(Clone, Copy)]
pub(super) enum Multipliers<'a> {
    /// Nothing: the numbers are only reduced.
    None,
    /// The numbers of `array` from the index `first` on. The index wraps round at the array's end.
    Array { array: &'a ResidueArray, first: usize },
}

/// The kernel that multiplies `len` numbers by their multipliers, and reduces the products. It reads
/// `numbers` from the index `from` on, and writes from the index `to` on. Every index and length is a
/// multiple of [`TILE`](super::array::TILE).
pub(super) struct Multiply<'a> {
    pub(super) reducer: &'a Reducer,
    pub(super) numbers: &'a mut ResidueArray,
    pub(super) from: usize,
    pub(super) to: usize,
    pub(super) len: usize,
    pub(super) multipliers: Multipliers<'a>,
    /// Whether the index into `numbers` wraps round at that array's end. If `numbers` is one tile, its
    /// number j is then multiplied by the multipliers j, j + 16, j + 32 and so on.
    pub(super) accumulate: bool,
}

impl Kernel for Multiply<'_> {
    /// Reduces a pair of vectors at a time. [`PairLayout`] says which numbers a pair holds.
    #[inline(always)]
    fn vector<S: Simd>(mut self, s: S) {
        let reducer = self.reducer;
        let layout = PairLayout::new(reducer, S::LANES);
        let half = reducer.inverses_of_m.len();
        let mut scratch = vec![[s.splat(0); 2]; 4 * half + 1];
        let (residues, scratch) = scratch.split_at_mut(2 * half);
        // `multiples` will hold qN/M.
        let (multiples, terms) = scratch.split_at_mut(half);
        for offset in (0..self.len).step_by(layout.numbers) {
            let place = if self.accumulate { offset % self.numbers.len() } else { offset };
            self.load_products(s, layout, place, offset, residues);
            let (first, second) = residues.split_at_mut(half);
            reducer.forth.run(
                s,
                first,
                terms,
                multiples,
                #[inline(always)]
                |prime| self.prefetch_next(layout, prime, offset),
            );
            for (i, residues) in second.iter_mut().enumerate() {
                let modulus = reducer.constants[half + i].modulus(s);
                unrolled!(v in [0 1] => {
                    let quotient = modulus.mul(residues[v], s.splat(reducer.inverses_of_m[i]));
                    residues[v] = modulus.reduce(s.fadd(quotient, multiples[i][v]));
                });
            }
            reducer.back.run(
                s,
                second,
                terms,
                first,
                #[inline(always)]
                |prime| self.prefetch_next(layout, half + prime, offset),
            );
            self.store(s, layout, place, residues);
        }
    }
}

impl Multiply<'_> {
    /// Prefetches the numbers that follow those at `offset`, modulo the primes with the indices `prime`
    /// and `prime + 1`. There are too many rows for the CPU's own prefetcher to follow.
    #[inline(always)]
    fn prefetch_next(&self, layout: PairLayout, prime: usize, offset: usize) {
        let next = offset + layout.numbers;
        unrolled!(k in [0 1 2 3] => {
            let (row, shift) = layout.locate(prime + k / 2, k % 2);
            self.numbers.prefetch(row, self.from + next + shift);
            self.numbers.prefetch(row, self.to + next + shift);
            if let Multipliers::Array { array, first } = self.multipliers {
                array.prefetch(row, first + next + shift);
            }
        });
    }

    /// Sets `products`, modulo each prime, to the numbers at `from + place` times the multipliers at
    /// `offset`. If the numbers have a surd, it converts each product to its a and its b.
    #[inline(always)]
    fn load_products<S: Simd>(
        &self,
        s: S,
        layout: PairLayout,
        place: usize,
        offset: usize,
        products: &mut [VectorPair<S>],
    ) {
        let multipliers = match self.multipliers {
            Multipliers::None => None,
            Multipliers::Array { array, first } => Some((array, (first + offset) % array.len())),
        };
        for (i, (constants, product)) in self.reducer.constants.iter().zip(products).enumerate() {
            let modulus = constants.modulus(s);
            unrolled!(v in [0 1] => {
                let (row, shift) = layout.locate(i, v);
                product[v] = s.load(&self.numbers.row(row)[self.from + place + shift..]);
                if let Some((array, index)) = multipliers {
                    product[v] = modulus.mul(product[v], s.load(&array.row(row)[index + shift..]));
                }
            });
            if let Some(surd) = self.reducer.surds.get(i) {
                let [plus, minus] = *product;
                product[0] = modulus.mul(s.fadd(plus, minus), s.splat(surd.sum_to_a));
                product[1] = modulus.mul(s.fsub(plus, minus), s.splat(surd.difference_to_b));
            }
        }
    }

    /// Writes `results` to the numbers at `to + place`. If the numbers have a surd, it converts each a
    /// and b back to a + br and a - br.
    #[inline(always)]
    fn store<S: Simd>(
        &mut self,
        s: S,
        layout: PairLayout,
        place: usize,
        results: &[VectorPair<S>],
    ) {
        for (i, &(mut result)) in results.iter().enumerate() {
            if let Some(surd) = self.reducer.surds.get(i) {
                let [a, b] = result;
                let br = self.reducer.constants[i].modulus(s).mul(b, s.splat(surd.root));
                result = [s.fadd(a, br), s.fsub(a, br)];
            }
            unrolled!(v in [0 1] => {
                let (row, shift) = layout.locate(i, v);
                s.store(result[v], &mut self.numbers.row_mut(row)[self.to + place + shift..]);
            });
        }
    }
}

/// Where an array keeps the two vectors of a [`VectorPair`].
///
/// If the numbers have a surd, the pair is the a + br and the a - br of one vector of numbers, and
/// lies in two rows. Otherwise it is two neighbouring vectors in one row.
#[derive(Clone, Copy)]
struct PairLayout {
    /// How many numbers a pair covers.
    numbers: usize,
    /// The rows from the first vector to the second.
    row_gap: usize,
    /// The distance along a row from the first vector to the second.
    column_gap: usize,
}

impl PairLayout {
    #[inline(always)]
    fn new(reducer: &Reducer, lanes: usize) -> Self {
        if reducer.surds.is_empty() {
            Self { numbers: 2 * lanes, row_gap: 0, column_gap: lanes }
        } else {
            Self { numbers: lanes, row_gap: reducer.primes.len(), column_gap: 0 }
        }
    }

    /// Finds vector `v` of a pair, for the prime with the index `prime`. Returns the row, and the
    /// distance along the row from the pair's first number.
    #[inline(always)]
    fn locate(self, prime: usize, v: usize) -> (usize, usize) {
        (prime + v * self.row_gap, v * self.column_gap)
    }
}

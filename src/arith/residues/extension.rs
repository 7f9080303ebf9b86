//! Base extension: from a number's residues modulo some primes, to its residues modulo other primes.
//!
//! The method is the explicit Chinese remainder theorem. Let M be the product of the old primes p_i.
//! Let y_i be the number's residue times the inverse of M/p_i, modulo p_i. Let t be the sum of the
//! y_i / p_i, rounded. Then the number is the sum of the y_i M/p_i, minus t M. So each new residue is
//! the dot product of the **terms** y_i and t with fixed **weights**.
//!
//! With the primes 5 and 7, take the residues 1 and 3. Then y is 3 and 2, and t is 3/5 + 2/7 rounded,
//! which is 1. So the number is 3 * 7 + 2 * 5 - 35 = -4. Because t is rounded to the nearest integer,
//! the method finds the number that lies between -M/2 and M/2.

use super::primes::Prime;
use crate::arith::doubles::{Modulus, constant, rounded_product};
use crate::simd::{Simd, unrolled};

/// How many products of a dot product are added up before the sum is reduced.
///
/// Adding a product to the sum leaves a rounding error of at most 2^48, which is half a [`SUM_UNIT`].
/// Those errors are added up in a second double. That double is exact up to 2^53, and so has room for
/// 32 numbers of that size. The errors take 30 of those places. The other two are for the residues that
/// are added at the end: that of the rounded sum, and that of all the earlier products.
const PRODUCTS_PER_SUM: usize = 30;
/// A sum of products starts from this value, which lies midway between 2^101 and 2^102.
///
/// A term is below 2^48 and a weight below 2^47, so [`PRODUCTS_PER_SUM`] products move the sum by less
/// than 2^100. The sum therefore keeps its exponent, and its last bit is always worth [`SUM_UNIT`].
const SUM_BIAS: f64 = (3u128 << 100) as f64;
/// The worth of the last bit of a double near [`SUM_BIAS`].
const SUM_UNIT: u64 = 1 << 49;

/// Two vectors of residues modulo one prime. They are processed together, and share each constant.
pub(super) type VectorPair<S> = [<S as Simd>::Vector; 2];

/// What the kernels need to know of one prime. Each field holds the bits of a double.
#[derive(Clone, Copy)]
pub(super) struct PrimeConstants {
    prime: u64,
    reciprocal: u64,
    /// [`SUM_UNIT`] modulo the prime.
    sum_unit: u64,
}

impl PrimeConstants {
    /// The constants of each of `primes`.
    pub(super) fn of_each(primes: &[Prime]) -> Vec<Self> {
        let of = |prime: &Prime| Self {
            prime: (prime.value as f64).to_bits(),
            reciprocal: (1.0 / prime.value as f64).to_bits(),
            sum_unit: prime.encode(SUM_UNIT % prime.value),
        };
        primes.iter().map(of).collect()
    }

    /// The prime as the modulus of every lane.
    #[inline(always)]
    pub(super) fn modulus<S: Simd>(&self, simd: S) -> Modulus<S> {
        Modulus { simd, value: simd.splat(self.prime), reciprocal: simd.splat(self.reciprocal) }
    }
}

/// The weights for the `new` prime: M/p_i for each of the `old` primes p_i, and then -M. Each is
/// multiplied by `factor`, and encoded modulo the new prime.
fn weights(old: &[Prime], new: Prime, factor: u64) -> Vec<u64> {
    // M/p_i is the product of the primes before p_i, times the product of the primes after it.
    let mut weights = Vec::with_capacity(old.len() + 1);
    let mut before = factor;
    for prime in old {
        weights.push(before);
        before = new.mul(before, prime.value);
    }
    let mut after = 1;
    for (weight, prime) in weights.iter_mut().zip(old).rev() {
        *weight = new.encode(new.mul(*weight, after));
        after = new.mul(after, prime.value);
    }
    weights.push(new.encode((new.value - before) % new.value));
    weights
}

/// The constants for extending from one list of primes to another.
pub(super) struct Extension {
    old: Vec<PrimeConstants>,
    new: Vec<PrimeConstants>,
    /// For each old prime, the factor that turns its residue into its term y_i.
    scales: Vec<u64>,
    /// The new primes are taken in pairs. Each pair has one entry for each term, which holds the term's
    /// weights for the pair's two primes.
    weights: Vec<[u64; 2]>,
}

impl Extension {
    /// An extension from the `old` primes to an even number of `new` primes.
    ///
    /// It also does two multiplications at no cost. Each old residue is multiplied by `factor` of its
    /// prime before the extension, and each new residue by `factor` of its prime afterwards. A factor
    /// must be below its prime.
    pub(super) fn new(old: &[Prime], new: &[Prime], factor: &dyn Fn(Prime) -> u64) -> Self {
        let mut scales = Vec::with_capacity(old.len());
        for (i, &prime) in old.iter().enumerate() {
            let others = old[..i].iter().chain(&old[i + 1..]);
            let product = others.fold(1, |product, other| prime.mul(product, other.value));
            scales.push(prime.encode(prime.mul(prime.inverse(product), factor(prime))));
        }
        let mut pairs = Vec::with_capacity((old.len() + 1) * new.len() / 2);
        for &[left, right] in new.as_chunks().0 {
            let left_weights = weights(old, left, factor(left));
            let right_weights = weights(old, right, factor(right));
            for (&left_weight, &right_weight) in left_weights.iter().zip(&right_weights) {
                pairs.push([left_weight, right_weight]);
            }
        }
        Self {
            old: PrimeConstants::of_each(old),
            new: PrimeConstants::of_each(new),
            scales,
            weights: pairs,
        }
    }

    /// Computes the `new` residues from the `old` residues. `terms` is scratch space, one longer than
    /// `old`.
    ///
    /// The new primes are done two at a time. Before each two, `meanwhile` is called with the index of
    /// the first, so that the caller can spread its prefetches over the work.
    #[inline(always)]
    pub(super) fn run<S: Simd>(
        &self,
        s: S,
        old: &[VectorPair<S>],
        terms: &mut [VectorPair<S>],
        new: &mut [VectorPair<S>],
        meanwhile: impl Fn(usize),
    ) {
        let mut fractions = [s.splat(0); 2];
        for (((constants, &scale), residues), term) in
            self.old.iter().zip(&self.scales).zip(old).zip(&mut *terms)
        {
            let modulus = constants.modulus(s);
            unrolled!(v in [0 1] => {
                term[v] = modulus.mul(residues[v], s.splat(scale));
                fractions[v] = s.fmadd(term[v], modulus.reciprocal, fractions[v]);
            });
        }
        // The last term is t.
        unrolled!(v in [0 1] => {
            terms[terms.len() - 1][v] = rounded_product(s, fractions[v], constant(s, 1.0));
        });
        let twos = self.new.as_chunks().0.iter().zip(new.as_chunks_mut().0);
        for (index, (weights, (constants, new))) in
            self.weights.chunks_exact(terms.len()).zip(twos).enumerate()
        {
            meanwhile(2 * index);
            let [a, b, c, d] = dot_products(s, terms, weights, constants);
            *new = [[a, b], [c, d]];
        }
    }
}

/// The dot products of two vectors of terms with the weights of two primes. Result k is that of vector
/// k % 2 modulo prime k / 2. The four sums are independent, so their latencies overlap.
///
/// A sum is kept exactly in two doubles. `highs` holds the rounded sum, and `lows` its rounding errors.
#[inline(always)]
fn dot_products<S: Simd>(
    s: S,
    terms: &[VectorPair<S>],
    weights: &[[u64; 2]],
    constants: &[PrimeConstants; 2],
) -> [S::Vector; 4] {
    let mut sums = [s.splat(0); 4];
    for (terms, weights) in terms.chunks(PRODUCTS_PER_SUM).zip(weights.chunks(PRODUCTS_PER_SUM)) {
        let mut highs = [constant(s, SUM_BIAS); 4];
        let mut lows = [s.splat(0); 4];
        for (term, two_weights) in terms.iter().zip(weights) {
            unrolled!(k in [0 1 2 3] => {
                let y = term[k % 2];
                let weight = s.splat(two_weights[k / 2]);
                let high = s.fmadd(y, weight, highs[k]);
                // Both of these differences are exact.
                let gain = s.fsub(high, highs[k]);
                let error = s.fmsub(y, weight, gain);
                lows[k] = s.fadd(lows[k], error);
                highs[k] = high;
            });
        }
        unrolled!(k in [0 1 2 3] => {
            // Without its bias, the high sum is a whole number of units that fits in a double.
            let modulus = constants[k / 2].modulus(s);
            let unit = SUM_UNIT as f64;
            let units = s.fmsub(highs[k], constant(s, 1.0 / unit), constant(s, SUM_BIAS / unit));
            let high = modulus.mul(units, s.splat(constants[k / 2].sum_unit));
            sums[k] = modulus.reduce(s.fadd(s.fadd(sums[k], high), lows[k]));
        });
    }
    sums
}

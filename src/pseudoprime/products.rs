//! The search through products of primes, from the largest factor down.
//!
//! Each further factor thins a product's progression by its size and its order. A product
//! is extended while that is cheaper than testing what is left of its progression.

use rayon::prelude::*;

use super::tester::{Multiples, Tester};
use crate::arith::pow2_mod;

/// Live tests that take as long as extending a product by one prime.
const TESTS_PER_EXTENSION: u64 = 5;

/// The small primes that products are made of.
pub(super) struct Products {
    start: u64,
    stop: u64,
    /// Ascending. A prime is listed as often as it can divide a pseudoprime.
    factors: Vec<Multiples>,
}

/// How often an odd prime can divide a pseudoprime: p^e can only if 2 has the same order
/// modulo p^e as modulo p. It is 2 for the Wieferich primes 1093 and 3511.
pub(super) fn largest_exponent(prime: Multiples) -> usize {
    let powers =
        std::iter::successors(Some(prime.divisor), |power| power.checked_mul(prime.divisor));
    1 + powers.skip(1).take_while(|&power| pow2_mod(prime.step, power) == 1).count()
}

impl Products {
    pub(super) fn new(odd_primes: &[u64], start: u64, stop: u64) -> Self {
        let primes = odd_primes.par_iter().map(|&prime| Multiples::of_prime(prime));
        let factors =
            primes.flat_map_iter(|p| std::iter::repeat_n(p, largest_exponent(p))).collect();
        Self { start, stop, factors }
    }

    pub(super) fn factor_count(&self) -> usize {
        self.factors.len()
    }

    /// Finds the pseudoprimes whose largest prime is factor `index`, and perhaps others.
    pub(super) fn search_from(&self, index: usize, tester: &mut Tester) {
        self.extend(self.factors[index], &self.factors[..index], tester);
    }

    fn extend(&self, product: Multiples, smaller: &[Multiples], tester: &mut Tester) {
        let largest_cofactor = self.stop / product.divisor;
        if product.least_cofactor > largest_cofactor {
            return;
        }
        let tests = product.count_in(self.stop - self.start);
        if tests <= TESTS_PER_EXTENSION * largest_cofactor.min(smaller.len() as u64) {
            return tester.test_multiples(product, self.start, self.stop);
        }
        if product.least_cofactor == 1 && product.divisor >= self.start {
            tester.test(product.divisor);
        }
        for (index, &factor) in smaller.iter().enumerate() {
            if factor.divisor > largest_cofactor {
                break;
            }
            if let Some(larger) = product.times(factor) {
                self.extend(larger, &smaller[..index], tester);
            }
        }
    }
}

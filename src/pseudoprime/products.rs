//! The search through products of primes, from the largest factor down.
//!
//! Each further factor thins a product's progression by its size and its order. A product
//! is extended while that is cheaper than testing what is left of its progression.

use std::ops::Range;

use super::costs;
use super::factors::Factors;
use super::multiples::Multiples;
use super::pairs::{MOST_PAIRS, Pairs, can_pair};
use super::target::Target;
use super::tester::Tester;
use crate::job::Slice;

/// A prime that leaves more candidates than this gets a progression of its own, which its
/// order thins. With fewer, the vector filter tries them all in less time than that takes.
const MOST_ROUNDS: u64 = 32;

/// The share of a product's multiples that pass the vector filter if it gets the very smallest
/// primes, whose orders thin little.
const SURVIVING: f64 = 0.3;

/// One worker's walk.
pub(super) struct Products<'a> {
    target: &'a Target,
    factors: &'a Factors,
    scratch: Vec<u64>,
}

/// The multiples of a product up to the stop, and the cost of testing those of the range.
fn size(target: &Target, product: Multiples) -> (u64, f64) {
    let count = target.stop / product.divisor / product.step;
    let in_range = count as f64 * target.width() as f64 / target.stop as f64;
    (count, in_range * costs::test(target, product.divisor))
}

/// The cost of the vector filter, for a product with `count` multiples.
fn pairing(count: u64, primes: usize) -> f64 {
    costs::PAIRS_START + primes as f64 * costs::PAIR + count as f64 * costs::PAIR_ROUND
}

/// A rough model of [`Products::search_from`].
pub(super) fn cost(target: &Target, factors: &Factors, index: usize) -> f64 {
    let ((count, tests), smaller) = (size(target, factors.get(index)), factors.before(index).len());
    let apart = (smaller as f64).min((count / MOST_ROUNDS) as f64 / 8.0);
    // Below those lies a search like the whole, up to `count`, unless the primes run out.
    let below = (24.0 * libm::cbrt(count as f64).powi(2)).min(10.0 * apart.powi(4));
    let paired = pairing(count.min(MOST_ROUNDS * smaller as u64), smaller);
    tests.min(paired + apart * costs::EXTENSION + below) + costs::ORDER
}

impl<'a> Products<'a> {
    pub(super) fn new(target: &'a Target, factors: &'a Factors) -> Self {
        Self { target, factors, scratch: vec![0; 2 * MOST_PAIRS] }
    }

    /// Finds the wanted numbers whose largest prime is factor `index`, and perhaps others.
    pub(super) fn search_from(&mut self, index: usize, slice: Slice, tester: &mut Tester<'_>) {
        if !self.factors.is_repeated(index, self.factors.len()) {
            self.extend(self.factors.get(index), self.factors.before(index), slice, tester);
        }
    }

    fn extend(
        &mut self,
        product: Multiples,
        smaller: Range<usize>,
        slice: Slice,
        tester: &mut Tester<'_>,
    ) {
        let (factors, &Target { start, stop, backend, .. }) = (self.factors, self.target);
        let largest_cofactor = stop / product.divisor;
        if product.least_cofactor > largest_cofactor {
            return;
        }
        let (count, tests) = size(self.target, product);
        let one_by_one = |primes: &Range<usize>| primes.len() as f64 * costs::EXTENSION;
        if tests <= costs::PAIRS_START.min(one_by_one(&smaller)) || !can_pair(product) {
            return tester.test_multiples(product, slice);
        }
        let smaller = factors.up_to(smaller, largest_cofactor);
        let mut apart = factors.up_to(smaller.clone(), count / MOST_ROUNDS);
        let mut paired = apart.end..smaller.end;
        let survivors = tests * SURVIVING / (1.0 + apart.len() as f64);
        let mut filtering =
            survivors + pairing(count.min(MOST_ROUNDS * paired.len() as u64), paired.len());
        if one_by_one(&paired) <= filtering {
            (filtering, apart.end, paired.start) = (0.0, paired.end, paired.end);
        }
        if tests <= one_by_one(&apart) + filtering {
            return tester.test_multiples(product, slice);
        }
        if product.least_cofactor == 1 && product.divisor >= start && slice.is_first() {
            tester.finds.offer(product.divisor);
        }
        for (child, inner) in slice.among(apart.len() + paired.len().div_ceil(MOST_PAIRS)) {
            let index = apart.start + child;
            if index < apart.end {
                if !factors.is_repeated(index, apart.end)
                    && let Some(larger) = product.times(factors.get(index))
                {
                    self.extend(larger, apart.start..index, inner, tester);
                }
            } else if inner.is_first() {
                let first = paired.start + (index - apart.end) * MOST_PAIRS;
                let found = &mut |prime, cofactor| {
                    let n = product.divisor * prime * cofactor;
                    if n >= start {
                        tester.test(n, cofactor);
                    }
                };
                let (range, scratch) =
                    (first..paired.end.min(first + MOST_PAIRS), &mut self.scratch[..]);
                backend.run(Pairs { product, stop, factors, range, scratch, found });
            }
        }
    }
}

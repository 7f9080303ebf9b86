//! Picks the pseudoprimes out of many numbers at once.
//!
//! One modular power is a chain of products, each of which waits for the last. The powers of
//! several numbers can share vector instructions, and overlap in the processor. So each part of a
//! test runs over the whole batch, and only the numbers that pass that part go on to the next.

use super::kind::Kind;
use super::proof::Primality;
use super::test::Test;
use crate::arith::doubles::DOUBLE_END;
use crate::arith::{gcd, is_prime, powers_equal_to_one};
use crate::error::{Result, SearchError};
use crate::simd::Backend;

impl Test {
    /// Keeps the numbers that [fool](Self::is_fooled_by) this test, in their order. Returns how many
    /// others passed and were dropped as probable primes, with no proof.
    ///
    /// If the test asks for a count of factors, it fails at a pseudoprime that cannot be factored. Only
    /// the pseudoprimes before that one are then kept.
    pub(crate) fn keep_pseudoprimes(
        &self,
        numbers: &mut Vec<u128>,
        backend: Backend,
    ) -> Result<u64> {
        // A *narrow* number is one that fits in 64 bits.
        let mut narrow = Vec::from_iter(numbers.iter().filter_map(|&n| u64::try_from(n).ok()));
        let are_all_narrow = narrow.len() == numbers.len();
        self.keep_narrow_pseudoprimes(&mut narrow, backend);
        if are_all_narrow {
            numbers.clear();
            numbers.extend(narrow.into_iter().map(u128::from));
            return Ok(0);
        }
        let mut kept_narrow = narrow.into_iter().map(u128::from).peekable();
        let mut probable_primes = 0;
        let mut unfactored = None;
        numbers.retain(|&n| {
            if unfactored.is_some() {
                return false;
            }
            if n <= u64::MAX.into() {
                return kept_narrow.next_if_eq(&n).is_some();
            }
            if !self.passes_unfactored(n) {
                return false;
            }
            let primality = Primality::of(n);
            probable_primes += u64::from(primality == Primality::ProbablePrime);
            if primality != Primality::Composite {
                return false;
            }
            let is_wanted = self.has_wanted_factors(n);
            unfactored = is_wanted.is_none().then_some(n);
            is_wanted == Some(true)
        });
        unfactored.map_or(Ok(probable_primes), |n| Err(SearchError::NotFactored { n }.into()))
    }

    /// Keeps the 64-bit numbers that fool this test, in their order. At this size every verdict is
    /// proved.
    pub(crate) fn keep_narrow_pseudoprimes(&self, numbers: &mut Vec<u64>, backend: Backend) {
        let is_odd = self.is_odd();
        numbers.retain(|&n| n > 1 && (n % 2 == 1 || !is_odd));

        // Every kind implies Fermat's test to its bases, and that test runs in vectors. The exception is
        // a number that shares a factor with a base, in the weak test. The largest base goes first,
        // because most lists hold only numbers that pass to base 2.
        let is_weak = self.kind == Kind::Weak;
        for &base in self.base_list().iter().rev() {
            let mut verdicts = fermat_verdicts(numbers, base, backend).into_iter();
            numbers
                .retain(|&n| verdicts.next() == Some(true) || (is_weak && gcd(base, n % base) > 1));
        }
        let Some(lucas_test) = self.kind.lucas_test() else {
            let is_fully_tested = self.kind == Kind::Fermat && !self.is_restricted();
            numbers.retain(|&n| (is_fully_tested || self.passes(n.into())) && !is_prime(n));
            return;
        };

        let mut verdicts = lucas_test.verdicts(numbers).into_iter();
        numbers.retain(|_| verdicts.next() == Some(true));
        // Nearly every Lucas pseudoprime fails Fermat's test to base 2. That proves it composite,
        // and spares it the slower `is_prime`.
        let mut may_be_prime = fermat_verdicts(numbers, 2, backend).into_iter();
        // With bases, the strong test to each of them is still to be run.
        let is_fully_tested = self.bases().is_none() && !self.is_restricted();
        numbers.retain(|&n| {
            let is_composite = may_be_prime.next() != Some(true) || !is_prime(n);
            is_composite && (is_fully_tested || self.passes(n.into()))
        });
    }
}

/// Whether each of the numbers, which are above 1, passes Fermat's test to `base`.
fn fermat_verdicts(numbers: &[u64], base: u64, backend: Backend) -> Vec<bool> {
    let mut verdicts = vec![false; numbers.len()];
    // The numbers below `DOUBLE_END` have a faster kernel, in floating point. They are gathered, so
    // that larger numbers among them do not slow them down.
    for wants_small in [true, false] {
        let is_wanted = |&place: &usize| (numbers[place] < DOUBLE_END) == wants_small;
        let mut places = Vec::with_capacity(numbers.len());
        places.extend((0..numbers.len()).filter(is_wanted));
        let moduli = Vec::from_iter(places.iter().map(|&place| numbers[place]));
        let exponents = Vec::from_iter(moduli.iter().map(|n| n - 1));
        let passed = &mut |index: usize| verdicts[places[index]] = true;
        powers_equal_to_one(backend, base, &moduli, &exponents, passed);
    }
    verdicts
}

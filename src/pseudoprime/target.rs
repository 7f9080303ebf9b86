//! What a search looks for, in the form that its methods need.

use serde::{Deserialize, Serialize};

use super::edges::FROZEN;
use super::multiples::Multiples;
use super::tuning::{Costs, TUNED};
use crate::primality::{Bases, Test};
use crate::simd::Backend;

/// Where the largest prime factor lies, beside the square root of the stop.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Side {
    Both,
    Below,
    Above,
}

#[derive(Clone)]
pub(super) struct Target {
    pub(super) start: u64,
    pub(super) stop: u64,
    pub(super) test: Test,
    /// Only the order search can leave one out.
    pub(super) side: Side,
    independent: Bases,
    pub(super) backend: Backend,
    pub(super) tuned: &'static Costs,
}

impl Target {
    pub(super) fn new((start, stop): (u64, u64), test: Test, backend: Backend) -> Self {
        let independent = test.bases.independent();
        Self { start, stop, test, side: Side::Both, independent, backend, tuned: &TUNED }
    }

    /// The bases whose orders matter, ascending.
    pub(super) fn bases(&self) -> &[u64] {
        self.independent.as_slice()
    }

    /// The base that is cheapest to test.
    pub(super) fn first_base(&self) -> u64 {
        self.bases()[0]
    }

    pub(super) fn has_one_base(&self) -> bool {
        self.bases().len() == 1
    }

    pub(super) fn width(&self) -> u64 {
        self.stop - self.start
    }

    /// The costs that choose a method for some work. Slices that share it must all choose alike,
    /// whichever build does each.
    pub(super) fn costs(&self, is_shared: bool) -> &'static Costs {
        if is_shared { &FROZEN } else { self.tuned }
    }

    /// The multiples of a prime that may pass, if any may.
    pub(super) fn multiples_of_prime(&self, prime: u64) -> Option<Multiples> {
        self.test.admits(prime).then(|| Multiples::of(prime, self.test.demand(prime)))
    }

    /// The same for a prime whose order is known.
    #[inline]
    pub(super) fn multiples_of_order(&self, prime: u64, order: u64) -> Multiples {
        Multiples::of(prime, self.test.demand_of_order(order))
    }

    pub(super) fn largest_exponent(&self, prime: Multiples) -> usize {
        self.test.largest_exponent(prime.divisor, prime.step)
    }
}

#[cfg(test)]
impl Target {
    pub(super) fn fermat(start: u64, stop: u64, bases: &[u64]) -> Self {
        let test = Test::new(crate::primality::Kind::Fermat, Bases::new(bases).unwrap());
        Self::new((start, stop), test, Backend::default())
    }
}

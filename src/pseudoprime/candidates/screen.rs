//! Prepares a candidate for Fermat's test, when the search is for weak or for even pseudoprimes.
//!
//! The first test runs in vectors, and asks only whether b^(n-1) = 1. A weak pseudoprime meets that
//! condition modulo its **coprime part**, which is what remains when the primes of b are divided out.
//! To base 2, the coprime part of 161038 is 80519, and 2^161037 = 1 modulo 80519.
//!
//! A candidate is also ruled out if it has the wrong number of factors 2. To base 2, no weak pseudoprime
//! is a multiple of 4. So in a search for the even ones, only one candidate in four needs a test.

use crate::arith::{distinct_primes, word_inverse};
use crate::primality::{Kind, Parity, Test};

/// What a search for weak or for even pseudoprimes must do to each candidate.
#[derive(Clone)]
pub(crate) struct Screen {
    /// Bit e is set if a pseudoprime can be an odd number times 2^e.
    exponents_of_2: u64,
    is_base_even: bool,
    odd_primes_of_base: Vec<ExactDivisor>,
}

/// An odd prime p. Multiplying by its inverse modulo 2^64 takes each multiple kp to k, and takes every
/// other number above the largest such k.
#[derive(Clone, Copy)]
struct ExactDivisor {
    inverse: u64,
    largest_quotient: u64,
}

impl Screen {
    /// The screen for `test`, whose candidates are first tested to `base`. Other searches need none.
    pub(crate) fn of(test: &Test, base: u64) -> Option<Self> {
        let is_even_only = test.parity == Parity::Even;
        if test.kind() != Kind::Weak && !is_even_only {
            return None;
        }
        let largest = test.demand(2).map_or(0, |demand| test.largest_exponent(2, demand.step));
        let up_to_largest = u64::MAX >> (63 - largest);
        let odd_primes = distinct_primes(base).into_iter().filter(|&prime| prime > 2);
        let divisor = |p| ExactDivisor { inverse: word_inverse(p), largest_quotient: u64::MAX / p };
        Some(Self {
            exponents_of_2: up_to_largest & !u64::from(is_even_only),
            is_base_even: base.is_multiple_of(2),
            odd_primes_of_base: odd_primes.map(divisor).collect(),
        })
    }

    /// Whether a pseudoprime can have as many factors 2 as the positive number `n` has.
    #[inline(always)]
    pub(crate) fn allows_twos_of(&self, n: u64) -> bool {
        self.exponents_of_2 >> n.trailing_zeros() & 1 == 1
    }

    /// The largest divisor of the positive number `n` that is coprime to the base.
    #[inline(always)]
    pub(crate) fn coprime_part(&self, n: u64) -> u64 {
        let mut part = if self.is_base_even { n >> n.trailing_zeros() } else { n };
        for prime in &self.odd_primes_of_base {
            while part.wrapping_mul(prime.inverse) <= prime.largest_quotient {
                part = part.wrapping_mul(prime.inverse);
            }
        }
        part
    }
}

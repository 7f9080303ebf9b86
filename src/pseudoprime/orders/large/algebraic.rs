//! Finds the small orders L at which several bases share a large factor of b^L - 1.
//!
//! A plan expects gcd(b^L - 1, c^L - 1) to be tiny, and so allows an order only microseconds. But an
//! identity can make the gcd large: b^2 + b + 1 divides both b^6 - 1 and (b + 1)^6 - 1. Factoring such
//! an **algebraic factor** may take hours. One of its primes may also have billions of multiples to
//! test. Both kinds of work need units of their own, so they are found before the plan is made.

use std::collections::BTreeMap;

use dashu_int::ops::BitTest;

use super::factoring::cyclotomic::primitive_part;
use super::order::Order;
use super::scan::Scanner;
use crate::arith::factorize_independently;
use crate::primality::Kind;
use crate::pseudoprime::candidates::multiples::Multiples;
use crate::pseudoprime::plan::edges::{ALGEBRAIC_LEAST_CANDIDATES, ALGEBRAIC_POWER_BITS};
use crate::pseudoprime::target::Target;

#[derive(Default)]
pub(crate) struct AlgebraicFactors {
    /// Those primes of the algebraic factors that planning has found. They include every such prime up
    /// to the boundary, above which a prime is large.
    pub(crate) primes: Vec<Multiples>,
    /// For each order whose factor still exceeds 64 bits without those primes, the bits that remain.
    pub(super) unfactored_bits: BTreeMap<u64, u64>,
}

impl AlgebraicFactors {
    /// Frozen.
    pub(crate) fn find(target: &Target, boundary: u64) -> Self {
        let mut factors = Self::default();
        if !target.rules.plans_algebraic_factors
            || target.has_one_element()
            || target.test.kind() == Kind::Carmichael
        {
            return factors;
        }
        let last_with_short_power = ALGEBRAIC_POWER_BITS / u64::from(target.bases()[0].ilog2() + 1);
        let last_with_many_candidates = (target.stop / ALGEBRAIC_LEAST_CANDIDATES).isqrt();
        for order in 1..=last_with_short_power.min(last_with_many_candidates) {
            let mut rest = primitive_part(target, order);
            let mut primes = Vec::new();
            if rest.bit_len() > 64 {
                let order = Order { target, boundary, value: order };
                primes = Scanner::new(target).divide_out(&mut rest, order, boundary);
            }
            if let Ok(word) = u64::try_from(&rest) {
                primes.extend(factorize_independently(word));
                primes.dedup();
            } else {
                factors.unfactored_bits.insert(order, rest.bit_len() as u64);
            }
            factors.primes.extend(primes.into_iter().filter_map(|p| target.multiples_of_prime(p)));
        }
        factors
    }
}

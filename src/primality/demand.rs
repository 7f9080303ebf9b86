//! What a test demands of the prime factors of a number that passes it. The searches rest on this.
//!
//! 2 has order 10 modulo 11. So if 11k passes Fermat's test to base 2, then 10 divides 11k - 1,
//! and k is 1 modulo 10. That leaves 11, 21, 31 and so on, of which 31 gives 341.

use super::kind::Kind;
use super::test::Test;
use crate::arith::{order_mod_prime, pow_mod};

/// If a prime times k passes the test, then k is `residue` modulo `step`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Demand {
    pub(crate) step: u64,
    pub(crate) residue: u64,
}

impl Demand {
    /// For a step that divides both n - 1 and p - 1, as in every kind of test to bases.
    pub(crate) fn one_modulo(step: u64) -> Self {
        Self { step, residue: 1 }
    }
}

impl Test {
    /// Whether the prime can divide a number that passes.
    pub(crate) fn admits(&self, prime: u64) -> bool {
        (prime > 2 || !self.is_odd())
            && self.bases.as_slice().iter().all(|&base| base < prime || base % prime != 0)
    }

    /// Its demand of a prime that it admits.
    pub(crate) fn demand(&self, prime: u64) -> Demand {
        let is_of_all_bases = self.kind == Kind::Carmichael;
        let order = || order_mod_prime(self.bases.as_slice(), prime);
        self.demand_of_order(if is_of_all_bases { prime - 1 } else { order() })
    }

    /// Its demand of any prime modulo which this is the least common order of the bases.
    #[inline]
    pub(crate) fn demand_of_order(&self, order: u64) -> Demand {
        Demand::one_modulo(if self.is_odd() { even_step(order) } else { order })
    }

    /// How often a prime of this step can divide a number that passes: p^e can only if the bases
    /// have the same orders modulo p^e as modulo p. To base 2 that is twice for 1093 and 3511.
    pub(crate) fn largest_exponent(&self, prime: u64, step: u64) -> usize {
        let powers = std::iter::successors(Some(prime), |power| power.checked_mul(prime));
        let keeps_order = |&power: &u64| {
            self.kind != Kind::Carmichael
                && self.bases.as_slice().iter().all(|&base| pow_mod(base, step, power) == 1)
        };
        1 + powers.skip(1).take_while(keeps_order).count()
    }
}

/// The least even multiple of an order.
pub(crate) fn even_step(order: u64) -> u64 {
    order << (order % 2)
}

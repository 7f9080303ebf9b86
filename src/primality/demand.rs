//! What a test demands of the prime factors of a number that passes it. The searches rest on this.
//!
//! 2 has order 10 modulo 11. So if 11k passes Fermat's test to base 2, then 10 divides 11k - 1.
//! Since 11 is 1 modulo 10, k must be 1 modulo 10. That leaves 11, 21, 31 and so on, and 31 gives 341.
//! The modulus 10 is called the *step* of the prime 11, and k is called the *cofactor*.
//!
//! A Lucas test with one [parameter](super::parameter) makes the same demand, except for signs.
//! The first Fibonacci number that 19 divides is U(18), so 19 is said to have the order 18. If 19k
//! passes the Lucas test with D = 5, then 19 divides U(19k + 1), so 18 divides 19k + 1. Since 19 is
//! 1 modulo 18, k is -1 modulo 18. The first such k is 17, which gives 323.
//!
//! Under the weak test, a passing number may also have a **shared** prime, which is one that divides a
//! base. Only the other bases count toward its order. So to base 2 the prime 2 has the order 1, and
//! demands nothing of its cofactor.

use super::kind::Kind;
use super::test::{Parity, Test};
use crate::arith::{Element, distinct_primes, order_mod_prime};

/// What one prime demands of its cofactor: if the prime times k passes the test, then k is
/// `residue` modulo `step`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Demand {
    pub(crate) step: u64,
    pub(crate) residue: u64,
}

impl Demand {
    /// The demand that the cofactor be `sign` modulo `step`, where `sign` is 1 or -1.
    #[inline]
    pub(crate) fn signed(step: u64, sign: i64) -> Self {
        Self { step, residue: if sign < 0 { step - 1 } else { 1 } }
    }
}

impl Test {
    /// The residue of a passing number modulo the step of each of its primes. It is 1 for a test
    /// to bases, and the Jacobi symbol (D/n) for a Lucas parameter.
    #[inline]
    pub(crate) fn sign(&self) -> i64 {
        self.parameter().map_or(1, |parameter| parameter.sign)
    }

    /// The residue of a prime p modulo its own step. It is 1 for a test to bases, and (D/p) for a
    /// Lucas parameter. A composite `divisor` gets the product of its primes' signs.
    #[inline]
    pub(crate) fn sign_of(&self, divisor: u64) -> i64 {
        self.parameter().map_or(1, |parameter| parameter.symbol(divisor))
    }

    /// Whether `prime` can divide a passing number, by the checks that do not need its order. For
    /// example, a prime that divides a base cannot. [`allows_order`](Self::allows_order) makes the
    /// checks that need the order. The [shared primes](Self::shared_primes) are not admitted here, and a
    /// search adds them separately.
    #[inline]
    pub(crate) fn admits(&self, prime: u64) -> bool {
        (prime > 2 || !self.is_odd())
            && self.parameter().is_none_or(|parameter| !parameter.bars(prime))
            && self.base_list().iter().all(|&base| base < prime || base % prime != 0)
    }

    /// The primes that divide a base and may yet divide a passing number, ascending. Only the weak test
    /// has any.
    pub(crate) fn shared_primes(&self) -> Vec<u64> {
        if self.kind != Kind::Weak {
            return Vec::new();
        }
        let mut primes = Vec::from_iter(self.base_list().iter().flat_map(|&b| distinct_primes(b)));
        primes.sort_unstable();
        primes.dedup();
        primes
    }

    /// A quick filter for an odd `divisor` of a passing number, whose [sign](Self::sign_of) must be
    /// `sign`. False rules the divisor out, and true proves nothing.
    #[inline]
    pub(crate) fn may_divide(&self, divisor: u64, sign: i64) -> bool {
        self.parameter().is_none_or(|parameter| {
            parameter.symbol(divisor) == sign && !parameter.bars_a_factor_of(divisor)
        })
    }

    /// Whether a prime of this order can divide a passing number. Only a Lucas parameter, and a test
    /// of only even numbers, rule out any order.
    #[inline]
    pub(crate) fn allows_order(&self, order: u64) -> bool {
        if self.parity == Parity::Even {
            // The order divides n - 1, which is odd.
            return order % 2 == 1;
        }
        // No prime has the order 1, as U(1) = 1. A prime of order 2 divides U(2) = P. Every
        // parameter has P = 1 or P = Q, and no prime of Q divides a passing number. So the order
        // must exceed 2. (The extra strong test is searched as a sequence with P = Q: see `parameter`.)
        self.parameter()
            .is_none_or(|parameter| order > 2 && parameter.allows_step(even_step(order)))
    }

    /// What `prime` demands of its cofactor, or `None` if it divides no passing number.
    pub(crate) fn demand(&self, prime: u64) -> Option<Demand> {
        let is_weak = self.kind == Kind::Weak;
        let is_possible = if is_weak { prime > 2 || !self.is_odd() } else { self.admits(prime) };
        if !is_possible {
            return None;
        }
        let order = match self.parameter() {
            None if is_weak => {
                let mut coprime_bases = self.base_list().to_vec();
                coprime_bases.retain(|base| base % prime != 0);
                order_mod_prime(&coprime_bases, prime)
            }
            Some(parameter) => Element::Quotient(parameter.quotient).order(prime),
            None if self.kind == Kind::Carmichael => prime - 1,
            None => order_mod_prime(self.base_list(), prime),
        };
        self.allows_order(order).then(|| self.demand_of_order(prime, order))
    }

    /// What `prime` demands of its cofactor. The caller knows its order, and knows that it can
    /// divide a passing number.
    #[inline]
    pub(crate) fn demand_of_order(&self, prime: u64, order: u64) -> Demand {
        // Modulo the step, prime * k is `sign()` and the prime is `sign_of(prime)`. Both are 1 or -1,
        // so k is their product.
        Demand::signed(self.step(order), self.sign() * self.sign_of(prime))
    }

    /// The step of any prime of this order. Where only odd numbers pass, n - 1 and n + 1 are even,
    /// so an odd order is doubled.
    #[inline]
    pub(crate) fn step(&self, order: u64) -> u64 {
        if self.is_odd() { even_step(order) } else { order }
    }

    /// The largest e for which p^e can divide a passing number, where p is `prime` and has this
    /// step.
    ///
    /// An element's order modulo p^e is its order modulo p times a power of p. That order must divide
    /// n - 1 or n + 1, which p does not divide. So the two orders must be equal, and e is nearly
    /// always 1. To base 2, e is 2 for 1093 and 3511.
    ///
    /// If p divides a base b, then b^n - b has as many factors p as b has. So under the weak test, p^e
    /// must divide b.
    pub(crate) fn largest_exponent(&self, prime: u64, step: u64) -> usize {
        let powers = std::iter::successors(Some(prime), |power| power.checked_mul(prime));
        let may_divide = |&power: &u64| {
            let allows = |element: Element| match element {
                Element::Base(base) if base % prime == 0 => base % power == 0,
                _ => element.is_one(step, power),
            };
            self.kind != Kind::Carmichael && self.elements().all(allows)
        };
        1 + powers.skip(1).take_while(may_divide).count()
    }

    /// The elements that the test raises to a power: its bases, or for a Lucas parameter the
    /// quotient of the sequence's two roots.
    pub(crate) fn elements(&self) -> impl Iterator<Item = Element> {
        let quotient = self.parameter().map(|parameter| Element::Quotient(parameter.quotient));
        quotient.into_iter().chain(self.base_list().iter().copied().map(Element::Base))
    }

    /// Whether the test includes a strong test of each element. An element's order then holds the
    /// same power of 2 modulo every prime of a passing number.
    pub(crate) fn is_strong(&self) -> bool {
        match self.parameter() {
            Some(_) => !matches!(self.kind, Kind::Lucas | Kind::Fibonacci | Kind::Frobenius),
            None => self.kind.implies(Kind::Strong),
        }
    }
}

/// The least even multiple of an order.
#[inline]
pub(crate) fn even_step(order: u64) -> u64 {
    order << (order % 2)
}

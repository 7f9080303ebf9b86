//! What a search looks for, and what that asks of a prime factor.

use serde::{Deserialize, Serialize};

use super::bases::Bases;
use super::classify::Kind;
use super::multiples::{Multiples, even_step};
use crate::arith::{order_mod_prime, pow_mod};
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
    pub(super) kind: Kind,
    /// Whether even numbers are unwanted or impossible.
    pub(super) odd: bool,
    /// Only the order search can leave one out.
    pub(super) side: Side,
    pub(super) given: Bases,
    independent: Bases,
    pub(super) backend: Backend,
}

impl Target {
    pub(super) fn new(
        (start, stop): (u64, u64),
        bases: &Bases,
        kind: Kind,
        odd: bool,
        backend: Backend,
    ) -> Self {
        Self {
            start,
            stop,
            kind,
            odd,
            side: Side::Both,
            given: bases.clone(),
            independent: bases.independent(),
            backend,
        }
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

    /// Whether a composite number of the range is wanted.
    pub(super) fn wants(&self, n: u64) -> bool {
        pow_mod(self.first_base(), n - 1, n) == 1 && self.wants_passed(n)
    }

    /// The same for a number that is known to pass Fermat's test to the first base.
    pub(super) fn wants_passed(&self, n: u64) -> bool {
        (n % 2 == 1 || !self.odd)
            && self.bases()[1..].iter().all(|&base| pow_mod(base, n - 1, n) == 1)
            && self.kind.includes(n, self.given.as_slice())
    }

    /// What must divide n - 1, if a prime of this order divides n.
    pub(super) fn step(&self, order: u64) -> u64 {
        if self.odd { even_step(order) } else { order }
    }

    /// Whether the prime can divide a wanted number.
    pub(super) fn admits(&self, prime: u64) -> bool {
        (prime > 2 || !self.odd)
            && self.bases().iter().all(|&base| base < prime || base % prime != 0)
    }

    /// The wanted multiples of one prime lie among these.
    pub(super) fn multiples_of_prime(&self, prime: u64) -> Option<Multiples> {
        self.admits(prime).then(|| match self.kind {
            Kind::Carmichael => Multiples::of(prime, prime - 1),
            _ => Multiples::of(prime, self.step(order_mod_prime(self.bases(), prime))),
        })
    }

    /// How often a prime can divide a wanted number: p^e can only if the bases have the same
    /// orders modulo p^e as modulo p. To base 2, it is 2 for the Wieferich primes 1093 and 3511.
    pub(super) fn largest_exponent(&self, prime: Multiples) -> usize {
        let powers =
            std::iter::successors(Some(prime.divisor), |power| power.checked_mul(prime.divisor));
        let keeps_order = |&power: &u64| {
            self.kind != Kind::Carmichael
                && self.bases().iter().all(|&base| pow_mod(base, prime.step, power) == 1)
        };
        1 + powers.skip(1).take_while(keeps_order).count()
    }
}

#[cfg(test)]
impl Target {
    pub(super) fn fermat(start: u64, stop: u64, bases: &[u64]) -> Self {
        let odd = bases.iter().any(|base| base % 2 == 0);
        Self::new((start, stop), &Bases::new(bases).unwrap(), Kind::Fermat, odd, Backend::default())
    }
}

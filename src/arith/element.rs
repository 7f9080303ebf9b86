//! One interface to the two things that a test raises to a power.
//!
//! Fermat's test and its relatives raise a base b. A Lucas test raises the [quotient](Quotient) of
//! the two roots of its sequence. The searches ask the same questions of both: whether a power is 1
//! modulo n, and what the multiplicative order is modulo a prime.

use super::binomial::Binomial;
use super::factor::least_order;
use super::integer::jacobi;
use super::montgomery::pow_mod;
use super::powers::powers_equal_to_one;
use super::quotient::Quotient;
use super::traces::{FindOfRank, QuotientPowerIsOne};
use crate::simd::Backend;

/// How many pairs of a modulus and an exponent a full [`PowerQueue`] holds. They take 16 KiB, and so
/// stay in the first-level cache.
const QUEUE_LEN: usize = 1024;

/// The group element that a primality test raises to a power.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Element {
    /// An integer base.
    Base(u64),
    /// The quotient of the roots of a Lucas sequence. Every modulus must be odd. An answer is
    /// meaningful only for a modulus that is coprime to the Q and the D of the sequence.
    Quotient(Quotient),
}

impl From<u64> for Element {
    #[inline]
    fn from(base: u64) -> Self {
        Self::Base(base)
    }
}

impl Element {
    /// Whether the element to the power `exponent` is 1 modulo `modulus`.
    #[inline]
    pub(crate) fn is_one(self, exponent: u64, modulus: u64) -> bool {
        match self {
            Self::Base(base) => pow_mod(base, exponent, modulus) == 1 % modulus,
            Self::Quotient(quotient) => quotient.is_one(exponent, modulus),
        }
    }

    /// Calls `passed` with each index i, ascending, at which the element to the power `exponents[i]`
    /// is 1 modulo `moduli[i]`.
    pub(crate) fn find_ones(
        self,
        backend: Backend,
        moduli: &[u64],
        exponents: &[u64],
        passed: &mut dyn FnMut(usize),
    ) {
        match self {
            Self::Base(base) => powers_equal_to_one(backend, base, moduli, exponents, passed),
            Self::Quotient(quotient) => {
                backend.run(QuotientPowerIsOne { quotient, moduli, exponents, passed })
            }
        }
    }

    /// Searches the candidates `first + offset` for the primes modulo which the element has the order
    /// `order`. The candidates must be odd, above 1, and ascending.
    ///
    /// `found` gets every such prime. It also gets a few other candidates, modulo which the order
    /// divides `order`, so the caller must check each one.
    pub(crate) fn find_of_order(
        self,
        backend: Backend,
        order: u64,
        first: u64,
        offsets: &[u64],
        found: &mut dyn FnMut(u64),
    ) {
        match self {
            // Modulo a prime, an even order means that base^(order/2) = -1. Testing for that saves one
            // squaring.
            Self::Base(base) => {
                let plus_one = order.is_multiple_of(2);
                let exponent = if plus_one { order / 2 } else { order };
                let binomial = Binomial { base, exponent, plus_one };
                binomial.divisors(backend, first, offsets, found);
            }
            Self::Quotient(quotient) => {
                backend.run(FindOfRank { quotient, rank: order, first, offsets, found });
            }
        }
    }

    /// 1 for a base, and the Jacobi symbol (D/`odd`) for a quotient. If `odd` is prime, the element's
    /// order modulo `odd` divides `odd` minus this sign.
    #[inline]
    pub(crate) fn sign(self, odd: u64) -> i64 {
        match self {
            Self::Base(_) => 1,
            Self::Quotient(quotient) => jacobi(quotient.sequence.discriminant(), odd.into()).into(),
        }
    }

    /// The element's multiplicative order modulo `prime`. The prime must not divide the base, or the
    /// Q and the D of a quotient.
    pub(crate) fn order(self, prime: u64) -> u64 {
        let group_order = prime.wrapping_add_signed(-self.sign(prime));
        least_order(group_order, |exponent| self.is_one(exponent, prime))
    }
}

/// A queue of **tests**, each of which asks whether one element to some exponent is 1 modulo some
/// modulus. It runs many tests at once, so that they fill the vectors of a kernel. Call
/// [`flush`](Self::flush) after the last test.
pub(crate) struct PowerQueue {
    backend: Backend,
    element: Element,
    len: usize,
    moduli: Box<[u64; QUEUE_LEN]>,
    exponents: Box<[u64; QUEUE_LEN]>,
}

impl PowerQueue {
    pub(crate) fn new(backend: Backend, element: impl Into<Element>) -> Self {
        Self {
            backend,
            element: element.into(),
            len: 0,
            moduli: Box::new([0; _]),
            exponents: Box::new([0; _]),
        }
    }

    /// Queues a test, for a positive modulus and a positive exponent.
    ///
    /// If that fills the queue, the queue is [flushed](Self::flush) to `passed`. So `passed` also gets
    /// the results of earlier calls.
    #[inline(always)]
    pub(crate) fn push(&mut self, modulus: u64, exponent: u64, passed: impl FnMut(u64, u64)) {
        self.push_if(true, modulus, exponent, passed);
    }

    /// Does a [`push`](Self::push) if `wanted`. It has no branch on `wanted`, and so suits a condition
    /// that the CPU cannot predict.
    #[inline(always)]
    pub(crate) fn push_if(
        &mut self,
        wanted: bool,
        modulus: u64,
        exponent: u64,
        passed: impl FnMut(u64, u64),
    ) {
        self.moduli[self.len] = modulus;
        self.exponents[self.len] = exponent;
        self.len += usize::from(wanted);
        if self.len == QUEUE_LEN {
            self.flush(passed);
        }
    }

    /// Runs the queued tests, and empties the queue. `passed` gets the modulus and the exponent of each
    /// test whose power is 1, in the order of queueing.
    #[inline(never)]
    pub(crate) fn flush(&mut self, mut passed: impl FnMut(u64, u64)) {
        let len = std::mem::take(&mut self.len);
        let moduli = &self.moduli[..len];
        let exponents = &self.exponents[..len];
        let passed = &mut |index: usize| passed(moduli[index], exponents[index]);
        self.element.find_ones(self.backend, moduli, exponents, passed);
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::arith::plain::{self, AWKWARD_BASES, SEQUENCES, any_size, lucas_u};
    use crate::arith::{factorize, gcd};

    #[test]
    fn every_back_end_passes_the_tests_that_plain_division_passes() {
        let mut rng = plain::seeded();
        for (bits, base) in (2..=64).flat_map(|bits| AWKWARD_BASES.map(|base| (bits, base))) {
            let top = u64::MAX >> (64 - bits);
            let moduli = (0..1100)
                .map(|i| if i < 600 { top.saturating_sub(i) } else { rng.random::<u64>() & top });
            // These exponents have many lengths, and many of them pass if the modulus is prime.
            let exponent = |n: u64| match n % 7 {
                0 => (n - 1) / 2,
                1 => (u64::MAX / n / (1 + n % 64)).max(1) * (n - 1),
                _ => n - 1,
            };
            let tests: Vec<(u64, u64)> =
                moduli.map(|n| n.max(1)).map(|n| (n, exponent(n).max(1))).collect();
            let passes = |&(n, e): &(u64, u64)| plain::pow_mod(base, e, n) == 1 % n;
            let expected: Vec<_> = tests.iter().copied().filter(passes).collect();
            assert!(!expected.is_empty());
            for backend in Backend::available() {
                let mut queue = PowerQueue::new(backend, base);
                let mut passed = Vec::new();
                for &(modulus, exponent) in &tests {
                    queue.push(modulus, exponent, |n, e| passed.push((n, e)));
                    queue.push_if(false, 1, 1, |n, e| passed.push((n, e)));
                }
                queue.flush(|n, e| passed.push((n, e)));
                assert_eq!(passed, expected, "{backend}, {bits} bits, base {base}");
            }
        }
    }

    #[test]
    fn every_back_end_finds_the_zeros_of_a_lucas_sequence() {
        let mut rng = plain::seeded();
        for (bits, (p, q)) in (2..=64).flat_map(|bits| SEQUENCES.map(|it| (bits, it))) {
            let element = Element::Quotient(Quotient::new(p, q));
            let top = u64::MAX >> (64 - bits);
            let draw = |i: u64| {
                if i < 100 { top.saturating_sub(2 * i) } else { rng.random::<u64>() & top }
            };
            let mut moduli =
                Vec::from_iter((0..150 + bits).map(draw).map(|n| n.min(u64::MAX - 2) | 1));
            moduli.retain(|&n| gcd(n, (q * (p * p - 4 * q)).unsigned_abs()) == 1);
            let exponent = |&n: &u64| n.wrapping_add_signed(-element.sign(n)) >> (n % 3 / 2);
            let exponents = Vec::from_iter(moduli.iter().map(exponent));
            let is_zero = |&i: &usize| lucas_u((p, q), exponents[i], moduli[i]) == 0;
            let expected = Vec::from_iter((0..moduli.len()).filter(is_zero));
            assert!(!expected.is_empty());
            for backend in Backend::available() {
                let mut passed = Vec::new();
                element.find_ones(backend, &moduli, &exponents, &mut |i| passed.push(i));
                assert_eq!(passed, expected, "{backend}, {bits} bits, P = {p}, Q = {q}");
            }
        }
    }

    #[test]
    fn every_back_end_finds_a_prime_by_its_rank() {
        let mut rng = plain::seeded();
        for (p, q) in SEQUENCES.into_iter().cycle().take(1200) {
            let prime = factorize(any_size(&mut rng).max(2)).pop().unwrap();
            if gcd(prime, (2 * q * (p * p - 4 * q)).unsigned_abs()) > 1 {
                continue;
            }
            let element = Element::Quotient(Quotient::new(p, q));
            let rank = element.order(prime);
            assert_eq!(lucas_u((p, q), rank, prime), 0);
            assert!(factorize(rank).iter().all(|r| lucas_u((p, q), rank / r, prime) != 0));
            let first = prime.saturating_sub(2 * rng.random_range(0..40)).max(3) | 1;
            let offsets = Vec::from_iter((0..=prime - first + 20).step_by(2));
            for backend in Backend::available() {
                let mut found = Vec::new();
                element.find_of_order(backend, rank, first, &offsets, &mut |n| found.push(n));
                found.retain(|&n| gcd(n, (q * (p * p - 4 * q)).unsigned_abs()) == 1);
                assert!(found.contains(&prime), "{backend}: {prime} for P = {p}, Q = {q}");
                assert!(found.iter().all(|&n| lucas_u((p, q), rank, n) == 0));
            }
        }
    }
}

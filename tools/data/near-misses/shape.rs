//! Searches the products (am + 1)(cm + 1) of one shape for strong pseudoprimes to given bases.
//!
//! Products with small a and c have the most liars: for a = 1 and c = 2, a sixth to a quarter of
//! all bases. Whether a base is a square modulo each factor depends only on m modulo 4 times the
//! base. That rules out half of the m for each small base, before any power is computed.

use std::ops::{ControlFlow, Range};

use crate::arithmetic::{Modulus, gcd, jacobi};
use crate::sieve::{Condition, Sieve};

/// A base whose condition has a longer period than this costs more to tabulate than it saves.
const MAX_PERIOD: u64 = 1 << 16;
/// The factors are sieved by the primes below this. Larger ones cost more than the tests they save.
const SIEVE_LIMIT: u64 = 300;
/// The largest product ac of a shape.
const MAX_MULTIPLIER_PRODUCT: u64 = 60;
/// A shape is not tried if its pseudoprimes are more than this many times rarer than p(2p - 1).
const MAX_RARITY: f64 = 50_000.0;

/// The products (am + 1)(cm + 1) for even m, where a < c and they are coprime.
#[derive(Clone, Copy, PartialEq)]
pub struct Shape {
    pub a: u64,
    pub c: u64,
}

/// The shape with the most liars, p(2p - 1).
pub const DOUBLE: Shape = Shape { a: 1, c: 2 };

impl Shape {
    /// The shapes that are worth trying against a set of `base_count` bases. A product's chance
    /// to pass one base is 2/(ac) times the chance for [`DOUBLE`]. That factor applies once for each
    /// base, so a larger set leaves fewer shapes.
    pub fn worth_trying(base_count: usize) -> Vec<Self> {
        let mut shapes = Vec::new();
        for c in 2..=MAX_MULTIPLIER_PRODUCT {
            for a in 1..c {
                let rarity = ((a * c) as f64 / 2.0).powi(base_count as i32);
                if gcd(a, c) == 1 && a * c <= MAX_MULTIPLIER_PRODUCT && rarity <= MAX_RARITY {
                    shapes.push(Self { a, c });
                }
            }
        }
        shapes
    }

    /// Every product of two primes in the range that passes the bases, in no particular order.
    /// Products with a composite factor may be among them.
    pub fn all_in(self, bases: &[u64], range: Range<u128>) -> Vec<u128> {
        self.search(bases, range, |_| (), usize::MAX)
    }

    /// The first `max_count` products that the sieve finds in the range and that pass the bases.
    /// `narrow` may first change the [`conditions`](Self::conditions) on m.
    pub fn search(
        self,
        bases: &[u64],
        range: Range<u128>,
        narrow: impl Fn(&mut Vec<Condition>),
        max_count: usize,
    ) -> Vec<u128> {
        let values_of_m = self.least_m_reaching(range.start)..self.least_m_reaching(range.end);
        let mut conditions = self.conditions(bases, values_of_m.start);
        narrow(&mut conditions);
        let mut found = Vec::new();
        Sieve::new(&conditions, values_of_m).for_each(&mut |m| {
            if m > 0 && self.passes(m, bases) {
                found.push(self.product(m));
            }
            if found.len() < max_count { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        found
    }

    fn factors(self, m: u64) -> [u64; 2] {
        [self.a * m + 1, self.c * m + 1]
    }

    fn product(self, m: u64) -> u128 {
        self.factors(m).map(u128::from).iter().product()
    }

    /// The least m whose product is at least n.
    fn least_m_reaching(self, n: u128) -> u64 {
        let estimate = (n / u128::from(self.a * self.c)).isqrt() as u64;
        let mut m = estimate.saturating_sub(2);
        while self.product(m) < n {
            m += 1;
        }
        m
    }

    /// Whether the product is a strong pseudoprime to the bases.
    ///
    /// Write m = d * 2^s with d odd. Suppose that base^d has the same order 2^k modulo both factors, with
    /// k at most s, and that its squares reach 1 through -1 if k > 0. Since m divides n - 1, the strong
    /// test on the product n starts from an odd power of base^d. That power also has the order 2^k modulo
    /// both factors. So it is 1 modulo n, or its squares reach -1 modulo both at once, and n passes.
    fn passes(self, m: u64, bases: &[u64]) -> bool {
        let [p, q] = self.factors(m);
        bases.iter().all(|&base| {
            let squarings = Modulus::new(q).squarings_to_one(base, m);
            squarings.is_some() && squarings == Modulus::new(p).squarings_to_one(base, m)
        })
    }

    /// A cheap condition on the base's Jacobi symbols, which [`passes`](Self::passes) implies if
    /// both factors are prime.
    ///
    /// If the product passes, base^(m/2) is 1 modulo both primes, or -1 modulo both. By Euler's
    /// criterion, the base's symbol modulo the prime km + 1 is that sign to the power k. So the symbol is
    /// 1 if k is even. If a and c are both odd, the two symbols are equal.
    fn may_pass(self, m: u64, base: u64) -> bool {
        let [symbol_p, symbol_q] = self.factors(m).map(|factor| jacobi(base, factor));
        match (self.a % 2, self.c % 2) {
            (0, _) => symbol_p == 1 && symbol_q != 0,
            (_, 0) => symbol_q == 1 && symbol_p != 0,
            _ => symbol_p * symbol_q == 1,
        }
    }

    /// The conditions on m, in this order: it is even, each small base may pass, and no small prime
    /// divides a factor. They lose no product of two primes whose m is at least `least_m`.
    fn conditions(self, bases: &[u64], least_m: u64) -> Vec<Condition> {
        let is_even = |m: u64| m.is_multiple_of(2);
        let mut conditions = vec![Condition::new(2, is_even)];
        for &base in bases.iter().filter(|&&base| base <= MAX_PERIOD / 4) {
            conditions.push(Condition::new(4 * base, |m| is_even(m) && self.may_pass(m, base)));
        }
        let is_prime = |&n: &u64| (2..n).all(|divisor| n % divisor != 0);
        for prime in (3..SIEVE_LIMIT.min(least_m)).filter(is_prime) {
            let divides_no_factor = |m| self.factors(m).iter().all(|factor| factor % prime != 0);
            conditions.push(Condition::new(prime, divides_no_factor));
        }
        conditions
    }
}

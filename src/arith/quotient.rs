//! The quotient g of the two roots of a Lucas sequence. A search for Lucas pseudoprimes raises g to
//! powers, where a search for Fermat pseudoprimes raises the base.
//!
//! Let n be odd, and coprime to Q and to D = P^2 - 4Q. Then n divides U(k) just if g^k = 1 modulo n.
//! The order of g modulo a prime p is called the **rank** of p, and it divides p - (D/p). So 7 has
//! rank 8 in the Fibonacci sequence, as U(8) = 21 is the first term that it divides.
//!
//! The powers of g are computed as traces T(k) = g^k + g^-k, which [`lucas`](super::lucas) explains.

use super::factor::distinct_primes;
use super::integer::gcd;
use super::lucas::{Ladder, LucasParameters};
use super::montgomery::Montgomery;

/// The quotient g of the roots of x^2 - Px + Q, for a small P and Q.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Quotient {
    pub(crate) sequence: LucasParameters,
    /// The numerator of the trace T(1) = P^2/Q - 2, in lowest terms.
    pub(super) numerator: i64,
    /// The denominator of T(1), in lowest terms.
    pub(super) denominator: u64,
    /// An exponent e for which x^e is the inverse of x modulo the denominator, by Euler's theorem.
    pub(super) inverting_power: u64,
}

impl Quotient {
    pub(crate) fn new(p: i64, q: i64) -> Self {
        let numerator = (p * p - 2 * q) * q.signum();
        let shared = gcd(numerator.unsigned_abs(), q.unsigned_abs());
        let denominator = q.unsigned_abs() / shared;
        let totient = distinct_primes(denominator).iter().fold(denominator, |n, p| n / p * (p - 1));
        Self {
            sequence: LucasParameters { p, q },
            numerator: numerator / shared as i64,
            denominator,
            inverting_power: (totient - 1).max(1),
        }
    }

    /// About how many bits U(k) gains each time that k grows by 1, once any primes of Q are divided out
    /// of U(k). For the Fibonacci numbers it is 0.694, the base-2 logarithm of the golden ratio.
    ///
    /// U(k) grows as a^k, where a is the root with the larger absolute value. Let b be the other root.
    /// Then a^2 = ab * a/b, where ab is Q and a/b is g or 1/g. So each step adds half the base-2
    /// logarithm of |Q| max(|g|, |1/g|).
    ///
    /// A prime of Q divides a U(k) only if it also divides P. To discount such primes, the code replaces
    /// |Q| with the denominator of T(1), which is |Q| / gcd(P^2, Q).
    ///
    /// The formula must not change. A search's [fingerprint](crate::job::Fingerprint) depends on this
    /// value, and shards and checkpoints are matched to their search by that fingerprint.
    pub(crate) fn growth(self) -> f64 {
        let half_trace = (self.numerator.abs() as f64 / self.denominator as f64 / 2.0).max(1.0);
        // The absolute value of g or of 1/g, whichever is larger.
        let magnitude = half_trace + (half_trace * half_trace - 1.0).sqrt();
        libm::log2(magnitude * self.denominator as f64) / 2.0
    }

    /// The ladder that computes g^`exponent` modulo an odd number. There is none if the modulus
    /// shares a factor with the denominator of T(1).
    #[inline(always)]
    pub(super) fn ladder(self, exponent: u64, modulus: u64) -> Option<Ladder<u64>> {
        let ring = Montgomery::new(modulus);
        let magnitude =
            ring.divide(ring.encode(self.numerator.unsigned_abs()), self.denominator)?;
        let trace = if self.numerator < 0 { ring.sub(0, magnitude) } else { magnitude };
        Some(Ladder { ring, two: ring.encode(2), trace, exponent })
    }

    /// Whether g^`exponent` = 1 modulo `modulus`, which is odd and coprime to D.
    pub(crate) fn is_one(self, exponent: u64, modulus: u64) -> bool {
        let ladder = self.ladder(exponent, modulus);
        ladder.is_some_and(|ladder| ladder.is_one(Ladder::climb(&[ladder])[0]))
    }
}

//! The primes of the residue number system, and how many of them a modulus needs.
//!
//! They are the largest primes below 2^48 that are 1 modulo 2^22.

use crate::arith::integer::{jacobi, mul_mod};
use crate::arith::montgomery::pow_mod;
use crate::arith::prime::is_prime;

/// The most numbers in one transform. Every prime is 1 modulo this, and so has the roots of unity that
/// such a transform needs.
pub(crate) const LONGEST_TRANSFORM: usize = 1 << 22;
/// The bits in a prime. Arithmetic in doubles allows 50. The two spare bits let a transform add up
/// several residues before it has to reduce the sum.
const PRIME_BITS: usize = 48;

/// The [reduction](super::reduce) splits the list of primes into two halves. This is how many primes
/// each half needs, for a modulus N of `modulus_bits` bits. The count is even.
pub(super) fn primes_in_half(modulus_bits: usize, discriminant: Option<i64>) -> usize {
    // A reduced number is at most N in absolute value. So an entry of a convolution is at most
    // LONGEST_TRANSFORM * (|D| + 1) * N^2. The reduction divides that entry by the product of the primes
    // in the first half. The quotient must be well below N, so that product gets two spare bits.
    let surd_bits = discriminant.map_or(0, |d| d.unsigned_abs().ilog2() + 1);
    let bits = modulus_bits + (LONGEST_TRANSFORM.ilog2() + surd_bits + 2) as usize;
    // Count in sixteenths of a bit. Each of the first 20,000 primes of `Prime::all` has at least
    // 48 - 1/16 bits. Those primes are enough for a modulus of 200,000 bits.
    (16 * bits).div_ceil(16 * PRIME_BITS - 1).next_multiple_of(2)
}

/// One prime of the system.
#[derive(Clone, Copy)]
pub(super) struct Prime {
    pub(super) value: u64,
    /// A root of unity modulo the prime, whose order is [`LONGEST_TRANSFORM`].
    pub(super) root: u64,
}

impl Prime {
    /// All the primes, from the largest down.
    pub(super) fn all() -> impl Iterator<Item = Self> {
        let step = LONGEST_TRANSFORM as u64;
        let values = (1..(1 << PRIME_BITS) / step).rev().map(move |k| k * step + 1);
        values.filter(|&value| is_prime(value)).filter_map(move |value| {
            // The order of a non-square has as many factors 2 as p - 1 has. So its power (p - 1) / 2^22
            // has the order 2^22.
            let non_square = (3..value).find(|&g| pow_mod(g, value / 2, value) != 1)?;
            Some(Self { value, root: pow_mod(non_square, value / step, value) })
        })
    }

    /// `a * b` modulo the prime.
    #[inline]
    pub(super) fn mul(self, a: u64, b: u64) -> u64 {
        mul_mod(a, b, self.value)
    }

    /// The inverse of `residue` modulo the prime, by Fermat's little theorem.
    #[inline]
    pub(super) fn inverse(self, residue: u64) -> u64 {
        pow_mod(residue, self.value - 2, self.value)
    }

    /// A square root of the small number `n` modulo the prime p, if it has one.
    ///
    /// This is Cipolla's method. Find an a for which w = a^2 - n is not a square. Then a + sqrt(w) to
    /// the power p + 1 is its norm, which is n. So its power (p + 1) / 2 is a square root of n.
    pub(super) fn square_root(self, n: i64) -> Option<u64> {
        let p = self.value;
        if jacobi(n, p.into()) != 1 {
            return None;
        }
        let a = (1..).find(|a| jacobi(a * a - n, p.into()) == -1)?;
        let w = (a * a - n).rem_euclid(p as i64) as u64;
        let a = a as u64;
        let exponent = p.div_ceil(2);
        // The power so far is x + y sqrt(w).
        let mut x = a;
        let mut y = 1;
        for bit in (0..exponent.ilog2()).rev() {
            (x, y) = (self.mul(x, x) + self.mul(self.mul(y, y), w), self.mul(2 * x, y));
            if (exponent >> bit) & 1 == 1 {
                (x, y) = (self.mul(x, a) + self.mul(y, w), x + self.mul(y, a));
            }
        }
        Some(x % p)
    }

    /// Converts `residue`, which is below the prime p, to the **encoded** form that arrays store: the
    /// bits of the congruent double between -p/2 and p/2.
    #[inline]
    pub(super) fn encode(self, residue: u64) -> u64 {
        let shift = if residue > self.value / 2 { self.value } else { 0 };
        (residue as f64 - shift as f64).to_bits()
    }

    /// Converts a stored residue back to an integer below the prime.
    #[inline]
    pub(super) fn decode(self, bits: u64) -> u64 {
        (f64::from_bits(bits) as i64).rem_euclid(self.value as i64) as u64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_primes_are_as_large_as_their_count_assumes() {
        let last = Prime::all().nth(20_000).unwrap();
        assert!((last.value as f64).log2() > PRIME_BITS as f64 - 1.0 / 16.0);
        assert_eq!(pow_mod(last.root, LONGEST_TRANSFORM as u64 / 2, last.value), last.value - 1);
        assert!(4 * primes_in_half(200_000, Some(5)) <= 20_000);
    }
}

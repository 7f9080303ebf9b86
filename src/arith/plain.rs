//! For tests only: slow and obvious arithmetic to compare the fast methods with, and random inputs.

#[path = "../../tests/library/sampled.rs"]
mod sampled;

use num_bigint::BigUint;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

pub(crate) use self::sampled::sampled;
use super::integer::mul_mod;

/// Bases that reach special cases. They include small bases, even bases, perfect powers, a base that
/// is 1 modulo every prime to 13, and bases at the limits of each kind of arithmetic.
pub(crate) const AWKWARD_BASES: [u64; 12] =
    [2, 3, 5, 6, 9, 64, 30_031, 1 << 31, (1 << 50) + 1, 1 << 63, u64::MAX - 58, u64::MAX];

/// `base^exponent` modulo `modulus`, with a division after each product.
pub(crate) fn pow_mod(base: u64, exponent: u64, modulus: u64) -> u64 {
    (0..64).rev().fold(1 % modulus, |power, bit| {
        let square = mul_mod(power, power, modulus);
        if (exponent >> bit) & 1 == 1 { mul_mod(square, base, modulus) } else { square }
    })
}

/// Whether `n` is prime, by trial division.
pub(crate) fn is_prime(n: u64) -> bool {
    n > 1 && (2..=n.isqrt()).all(|d| !n.is_multiple_of(d))
}

/// A generator that gives the same numbers in every run.
pub(crate) fn seeded() -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(10710)
}

/// A random number of up to 64 bits, in which every length is about equally likely.
pub(crate) fn any_size(rng: &mut Xoshiro256PlusPlus) -> u64 {
    rng.random::<u64>() >> rng.random_range(0..64)
}

/// A random number of up to 128 bits, of any length. One in eight lies just below 2^63, 2^64, 2^127
/// or 2^128, where sums overflow.
pub(crate) fn any_wide_size(rng: &mut Xoshiro256PlusPlus) -> u128 {
    match rng.random_range(0..8) {
        0 => (u128::MAX >> [0, 1, 64, 65][rng.random_range(0..4)]) - rng.random_range(0..400),
        _ => rng.random::<u128>() >> rng.random_range(0..128),
    }
}

/// `base^exponent` modulo `modulus`, by a big-integer library.
pub(crate) fn pow_mod_wide(base: u64, exponent: u128, modulus: u128) -> u128 {
    BigUint::from(base).modpow(&exponent.into(), &modulus.into()).try_into().unwrap()
}

/// Whether `n` passes Miller-Rabin to the bases 2 to 41. Below 3.3 * 10^24, only primes do.
pub(crate) fn passes_miller_rabin(n: u128) -> bool {
    let passes = |base: u64| {
        let twos = (n - 1).trailing_zeros();
        u128::from(base) >= n
            || pow_mod_wide(base, (n - 1) >> twos, n) == 1
            || (1..=twos).any(|r| pow_mod_wide(base, (n - 1) >> r, n) == n - 1)
    };
    n > 1 && (2..=41).all(passes)
}

/// A random prime of about `bits` bits, where `bits` is below 128.
pub(crate) fn prime_of(bits: u32, rng: &mut Xoshiro256PlusPlus) -> u128 {
    let start = rng.random_range(1 << (bits - 1)..1 << bits);
    (start..).find(|&n| super::prime::is_probable_prime(n)).unwrap()
}

/// The (P, Q) of some Lucas sequences. The first is Fibonacci's, and the next five are Selfridge's.
///
/// The last two have P = Q, which is how the searches express the extra strong test. That test with the
/// parameter 4 has the first [trace](super::lucas) T(1) = 4. The sequence (6, 6) has T(1) = P^2/Q - 2,
/// which is also 4, so all their traces agree.
pub(crate) const SEQUENCES: [(i64, i64); 8] =
    [(1, -1), (1, 2), (1, -3), (1, 4), (1, -10), (1, 11), (6, 6), (23, 23)];

/// U(`index`) modulo `modulus`, for the sequence with these P and Q.
///
/// It raises x to the power k modulo x^2 - Px + Q, which gives U(k) x + c for some c.
pub(crate) fn lucas_u((p, q): (i64, i64), index: u64, modulus: u64) -> u64 {
    let n = i128::from(modulus);
    let mul = |a: i128, b: i128| (a as u128 * b as u128 % n as u128) as i128;
    let p = i128::from(p);
    let q = i128::from(q);
    let mut u = 0;
    let mut c = 1 % n;
    for bit in (0..64 - index.leading_zeros()).rev() {
        (u, c) = (mul(u, u) * p + 2 * mul(u, c), mul(c, c) - mul(u, u) * q);
        if index >> bit & 1 == 1 {
            (u, c) = (u * p + c, -u * q);
        }
        (u, c) = (u.rem_euclid(n), c.rem_euclid(n));
    }
    u as u64
}

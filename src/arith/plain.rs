//! The slow twins that tests hold the fast arithmetic against.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

/// Small, even, perfect powers, 1 modulo many primes, and at the edges of the arithmetic.
pub(crate) const AWKWARD_BASES: [u64; 12] =
    [2, 3, 5, 6, 9, 64, 30_031, 1 << 31, (1 << 50) + 1, 1 << 63, u64::MAX - 58, u64::MAX];

pub(crate) fn pow_mod(base: u64, exponent: u64, modulus: u64) -> u64 {
    (0..64).rev().fold(1 % modulus, |power, bit| {
        let square = super::integer::mul_mod(power, power, modulus);
        if (exponent >> bit) & 1 == 1 {
            super::integer::mul_mod(square, base, modulus)
        } else {
            square
        }
    })
}

pub(crate) fn is_prime(n: u64) -> bool {
    n > 1 && (2..=n.isqrt()).all(|d| !n.is_multiple_of(d))
}

pub(crate) fn seeded() -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(10710)
}

/// A number whose length in bits is uniform.
pub(crate) fn any_size(rng: &mut Xoshiro256PlusPlus) -> u64 {
    rng.random::<u64>() >> rng.random_range(0..64)
}

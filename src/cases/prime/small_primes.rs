//! The odd primes that the residue sieve uses, with constants that spare it any division.
//!
//! Let r be 2^64 / p, rounded up. Then n / p, rounded down, is the high word of n * r. For a prime
//! below 2^7 that is exact for every n below 2^57.

/// The odd primes below 128. A set of residues modulo one of them fits in the bits of a `u128`.
/// Sieving by larger primes would cost more than the tests that it saves.
pub(super) const ODD_PRIMES: [u64; 30] = [
    3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59, 61, 67, 71, 73, 79, 83, 89, 97,
    101, 103, 107, 109, 113, 127,
];

#[derive(Clone, Copy)]
pub(super) struct SmallPrime {
    pub(super) value: u64,
    /// The prime's index in [`ODD_PRIMES`].
    pub(super) index: u32,
    /// 2^64 divided by the prime, rounded up.
    reciprocal: u64,
    /// 2^48 modulo the prime.
    two_to_48: u64,
    /// 2^96 modulo the prime.
    two_to_96: u64,
    /// Bit r is set if r is a square modulo the prime, and is not 0.
    squares: u128,
}

/// Each of the [`ODD_PRIMES`] with its constants.
pub(super) static SMALL_PRIMES: [SmallPrime; ODD_PRIMES.len()] = {
    let mut all = [SmallPrime::new(0); _];
    let mut index = 1;
    while index < all.len() {
        all[index] = SmallPrime::new(index);
        index += 1;
    }
    all
};

impl SmallPrime {
    const fn new(index: usize) -> Self {
        let value = ODD_PRIMES[index];
        let mut squares = 0;
        let mut root = 1;
        while root < value {
            squares |= 1 << (root * root % value);
            root += 1;
        }
        let two_to_48 = (1 << 48) % value;
        Self {
            value,
            index: index as u32,
            reciprocal: u64::MAX / value + 1,
            two_to_48,
            two_to_96: two_to_48 * two_to_48 % value,
            squares,
        }
    }

    /// `n` modulo the prime, for `n` below 2^57.
    #[inline(always)]
    pub(super) fn residue(&self, n: u64) -> u64 {
        n - self.value * ((u128::from(n) * u128::from(self.reciprocal)) >> 64) as u64
    }

    /// `n` modulo the prime, for any `n`. Its three 48-bit digits are first folded into one sum
    /// below 2^57.
    #[inline(always)]
    pub(super) fn wide_residue(&self, n: u128) -> u64 {
        let [low, middle, high] = [0, 48, 96].map(|shift| (n >> shift) as u64 % (1 << 48));
        self.residue(low + middle * self.two_to_48 + high * self.two_to_96)
    }

    /// Whether `n` is a square modulo the prime and no multiple of it, for `n` below 2^57.
    #[inline]
    pub(super) fn is_square(&self, n: u64) -> bool {
        self.squares >> self.residue(n) & 1 == 1
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::arith::plain::{pow_mod, seeded};

    #[test]
    fn residues_match_division_and_squares_eulers_criterion() {
        let mut rng = seeded();
        for prime in &SMALL_PRIMES {
            for n in (0..1000).map(|shift| rng.random::<u128>() >> (shift % 128)).chain([u128::MAX])
            {
                let residue = (n % u128::from(prime.value)) as u64;
                assert_eq!(prime.wide_residue(n), residue);
                assert_eq!(
                    prime.is_square(residue),
                    pow_mod(residue, prime.value / 2, prime.value) == 1
                );
            }
        }
    }
}

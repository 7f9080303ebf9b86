//! Quadratic characters: the Jacobi symbol (a/n) for a fixed a, as a function of an odd n.
//!
//! By quadratic reciprocity, (a/n) is a product of simpler symbols, which this file calls its
//! **factors**. There is a factor (n/q) for each odd prime q that divides a an odd number of times. Two
//! more factors may occur: (-1/n), which depends on n modulo 4, and (2/n), which depends on n modulo 8.
//! So (15/n) is (n/3) (n/5), negated if n is 3 modulo 4.
//!
//! A character is stored as its set of factors. Two characters are then multiplied by an XOR, and a
//! sieve can look up each factor in a short periodic table.

use super::factor::factorize;
use super::integer::{jacobi_unsigned, set_bits};
use super::trial::TRIAL_PRIMES;

/// How many odd primes q can give a character a factor (n/q): the 96 below 2^9, of which 509 is the last.
///
/// The count is a choice between two bounds. It must be at most 126, so that these factors, (-1/n) and
/// (2/n) fit in a 128-bit set. It must cover every prime of a D that a Lucas search uses, and those
/// primes are below 350. The count also decides which bases have a character. The plans of stored shards
/// depend on that, so it must not change.
pub(crate) const CHARACTER_PRIMES: usize = 96;

/// The odd prime with this index: 3 for 0, 5 for 1, and so on up to 2^11.
#[inline(always)]
pub(crate) const fn odd_prime(index: usize) -> u64 {
    TRIAL_PRIMES[index].prime
}

/// The symbol (a/n) for one a, as a function of an odd n. The default is the trivial character, which
/// is always 1 and belongs to every square a.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Character {
    /// Bit i is set if (n/q) is a factor, for q = [`odd_prime`]`(i)`.
    primes: u128,
    /// Whether the sign flips if n is 3 modulo 4. This factor is (-1/n).
    pub(crate) flips_modulo_4: bool,
    /// Whether the sign flips if n is 3 or 5 modulo 8. This factor is (2/n).
    pub(crate) flips_modulo_8: bool,
}

impl Character {
    /// The character (`a`/n), for an `a` other than 0. There is none if it would have a factor for a
    /// prime above 509, or if the absolute value of `a` does not fit in 64 bits.
    pub(crate) fn of(a: i128) -> Option<Self> {
        let mut character = Self { flips_modulo_4: a < 0, ..Self::default() };
        let primes = factorize(a.unsigned_abs().try_into().ok()?);
        for repeats in primes.chunk_by(|p, q| p == q) {
            let prime = repeats[0];
            if repeats.len() % 2 == 0 {
                continue;
            }
            if prime == 2 {
                character.flips_modulo_8 = true;
            } else {
                let index = (0..CHARACTER_PRIMES).find(|&index| odd_prime(index) == prime)?;
                character.primes |= 1 << index;
                character.flips_modulo_4 ^= prime % 4 == 3;
            }
        }
        Some(character)
    }

    /// The product of two characters. A factor that both have cancels.
    #[inline]
    pub(crate) fn times(self, other: Self) -> Self {
        Self {
            primes: self.primes ^ other.primes,
            flips_modulo_4: self.flips_modulo_4 ^ other.flips_modulo_4,
            flips_modulo_8: self.flips_modulo_8 ^ other.flips_modulo_8,
        }
    }

    /// The index of each odd prime q for which (n/q) is a factor, ascending. See [`odd_prime`].
    #[inline(always)]
    pub(crate) fn prime_indices(self) -> impl Iterator<Item = usize> {
        let high = set_bits((self.primes >> 64) as u64).map(|index| index + 64);
        set_bits(self.primes as u64).chain(high)
    }

    /// All the factors as one bit set. Bit 0 is (-1/n), bit 1 is (2/n), and the odd primes follow.
    #[inline]
    fn factor_bits(self) -> u128 {
        self.primes << 2 | u128::from(self.flips_modulo_8) << 1 | u128::from(self.flips_modulo_4)
    }

    /// The position of the character's last factor in the order (-1/n), (2/n), (n/3), (n/5), ...
    /// The trivial character has none.
    #[inline]
    pub(crate) fn top_factor(self) -> Option<u32> {
        self.factor_bits().checked_ilog2()
    }

    /// Whether this character has the [top factor](Self::top_factor) of `other`. If so, multiplying by
    /// `other` cancels that factor, as in a step of Gaussian elimination.
    #[inline]
    pub(crate) fn has_top_factor_of(self, other: Self) -> bool {
        other.top_factor().is_some_and(|top| (self.factor_bits() >> top) & 1 == 1)
    }

    /// The character's period as a function of n, or `u64::MAX` if the period is longer.
    #[inline]
    pub(crate) fn period(self) -> u64 {
        let power_of_two = match (self.flips_modulo_8, self.flips_modulo_4) {
            (true, _) => 8,
            (false, true) => 4,
            (false, false) => 1,
        };
        self.prime_indices().map(odd_prime).fold(power_of_two, u64::saturating_mul)
    }

    /// The character's value at an odd `n`. It is 1 or -1, or 0 if the prime of a factor divides `n`.
    #[inline]
    pub(crate) fn at(self, n: u64) -> i32 {
        let flips_for_4 = self.flips_modulo_4 && n % 4 == 3;
        let flips_for_8 = self.flips_modulo_8 && matches!(n % 8, 3 | 5);
        let mut value = if flips_for_4 == flips_for_8 { 1 } else { -1 };
        for prime in self.prime_indices().map(odd_prime) {
            value *= jacobi_unsigned(n % prime, prime);
        }
        value
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arith::{gcd, jacobi};

    #[test]
    fn a_character_is_the_jacobi_symbol() {
        for a in (-120..=120).chain([28_178, 509 * 503]).filter(|&a| a != 0) {
            let character = Character::of(a.into()).unwrap();
            assert_eq!(
                character.times(Character::of(-6).unwrap()),
                Character::of((-6 * a).into()).unwrap()
            );
            for n in (1..2000).step_by(2).filter(|&n| gcd(n, i64::unsigned_abs(a)) == 1) {
                assert_eq!(character.at(n), jacobi(a, n.into()), "{a} over {n}");
                assert_eq!(character.at(n), character.at(n + 2 * character.period()));
            }
        }
        assert_eq!([521, 521 * 521].map(Character::of), [None, Some(Character::default())]);
    }
}

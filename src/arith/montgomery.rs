//! Montgomery arithmetic: products modulo an odd number n of 64 or 128 bits, without division.
//!
//! Let R be 2^64 or 2^128. The **Montgomery form** of x is xR modulo n. The product of two forms has
//! one factor R too many. To divide by R, subtract the multiple of n that has the same low word as
//! the product, and keep the high word.
//!
//! In decimal, with R = 100 and n = 17: 7 * 16 is 112, and the multiple of 17 that ends in 12 is 612.
//! The high words give 1 - 6 = -5, so the result is 12. Indeed 12 * 100 = 112 modulo 17.

use std::hint::select_unpredictable;

use super::integer::{inverse_mod, mul_mod};
use super::rounded::{ROUNDED_END, pow_mod_rounded};
use super::word::Word;

/// How many powers scalar code computes at once. Their products are independent, so the CPU can start
/// one before another has finished. More powers would not fit in the registers.
pub(super) const INTERLEAVED: usize = 4;

/// Arithmetic modulo one odd number. A **residue** here is a Montgomery form, below the modulus.
#[derive(Clone, Copy)]
pub(crate) struct Montgomery<W = u64> {
    modulus: W,
    /// The inverse of the modulus modulo R.
    inverse: W,
}

/// The inverse of an odd number modulo 2^64. The first guess, 3 * `odd` XOR 2, is the inverse modulo
/// 2^5. Each step of Newton's method doubles the number of correct low bits.
#[inline]
pub(crate) const fn word_inverse(odd: u64) -> u64 {
    let mut inverse = odd.wrapping_mul(3) ^ 2;
    let mut correct_bits = 5;
    while correct_bits < 64 {
        inverse = inverse.wrapping_mul(2u64.wrapping_sub(odd.wrapping_mul(inverse)));
        correct_bits *= 2;
    }
    inverse
}

impl<W: Word> Montgomery<W> {
    #[inline(always)]
    pub(crate) fn new(odd_modulus: W) -> Self {
        let mut inverse = W::from(word_inverse(odd_modulus.low()));
        if W::BITS > 64 {
            // One more step of Newton's method gives 128 correct bits.
            let (correction, _) = W::from(2).overflowing_sub(odd_modulus.wrapping_mul(inverse));
            inverse = inverse.wrapping_mul(correction);
        }
        Self { modulus: odd_modulus, inverse }
    }

    #[inline(always)]
    pub(crate) fn modulus(self) -> W {
        self.modulus
    }

    /// The Montgomery form of 1.
    #[inline(always)]
    pub(crate) fn one(self) -> W {
        W::ZERO.overflowing_sub(self.modulus).0 % self.modulus
    }

    /// The Montgomery form of any `value`.
    #[inline(always)]
    pub(crate) fn encode(self, value: W) -> W {
        if W::BITS == 64 {
            return W::truncated((value.into() << 64) % self.modulus.into());
        }
        // There is no 256-bit division, so multiply the form of 1 by `value` with doubling and adding.
        let one = self.one();
        (0..value.bit_length()).rev().fold(W::ZERO, |sum, place| {
            self.add(self.add(sum, sum), if value.has_bit(place) { one } else { W::ZERO })
        })
    }

    /// The plain number, below the modulus, that `residue` stands for.
    #[inline(always)]
    pub(crate) fn decode(self, residue: W) -> W {
        self.mul(residue, W::ONE)
    }

    /// The product of two residues.
    #[inline(always)]
    pub(crate) fn mul(self, a: W, b: W) -> W {
        let (low, high) = a.full_product(b);
        self.reduce(low, high)
    }

    /// `a * b - c`. It takes no longer than the product alone. `c` is subtracted from the product's high
    /// word while the reduction is still multiplying the low word.
    #[inline(always)]
    pub(crate) fn mul_sub(self, a: W, b: W, c: W) -> W {
        let (low, high) = a.full_product(b);
        self.reduce(low, self.sub(high, c))
    }

    /// Divides the two-word number `high * R + low` by R, modulo the modulus. `high` must be below
    /// the modulus.
    #[inline(always)]
    fn reduce(self, low: W, high: W) -> W {
        let (_, multiple_high) = low.wrapping_mul(self.inverse).full_product(self.modulus);
        self.sub(high, multiple_high)
    }

    #[inline(always)]
    pub(crate) fn add(self, a: W, b: W) -> W {
        self.sub(a, self.modulus - b)
    }

    #[inline(always)]
    pub(crate) fn sub(self, a: W, b: W) -> W {
        let (difference, borrowed) = a.overflowing_sub(b);
        select_unpredictable(borrowed, difference.wrapping_add(self.modulus), difference)
    }

    /// `residue` divided by `divisor`, which is a plain number from 1 to 2^32. The result is `None`
    /// if the divisor shares a factor with the modulus.
    #[inline(always)]
    pub(super) fn divide(self, residue: W, divisor: u64) -> Option<W> {
        let halve = |x: W| {
            (x >> 1) + select_unpredictable(x.has_bit(0), (self.modulus >> 1) + W::ONE, W::ZERO)
        };
        let residue = (0..divisor.trailing_zeros()).fold(residue, |x, _| halve(x));
        let odd = divisor >> divisor.trailing_zeros();
        if odd == 1 {
            return Some(residue);
        }
        // Add the multiple of the modulus that makes the residue divisible by `odd`. That sum
        // may exceed R, but its quotient by `odd` is below R. So the quotient can be found modulo R, by
        // multiplying the wrapped sum by the inverse of `odd` modulo R.
        let remainder = (residue % odd.into()).low();
        let modulus_remainder = (self.modulus % odd.into()).low();
        let multiple = W::from((odd - remainder) * inverse_mod(modulus_remainder, odd)? % odd);
        let sum = residue.wrapping_add(multiple.wrapping_mul(self.modulus));
        Some(sum.wrapping_mul(Self::new(odd.into()).inverse))
    }

    /// The residue `base` to a positive power.
    #[inline]
    pub(crate) fn pow(self, base: W, exponent: W) -> W {
        (0..exponent.bit_length() - 1).rev().fold(base, |power, place| {
            let square = self.mul(power, power);
            if exponent.has_bit(place) { self.mul(square, base) } else { square }
        })
    }

    /// The residue of `base^exponent`, for a plain number `base` and a positive exponent.
    ///
    /// Base 2 is faster than the others, as a doubling is an addition and needs no branch.
    #[inline(always)]
    pub(crate) fn pow_of(self, base: u64, exponent: W) -> W {
        if base != 2 {
            return self.pow(self.encode(base.into()), exponent);
        }
        // The top six bits of the exponent are a number t below 64. One shift gives 2^t, which saves
        // six squarings.
        let steps = exponent.bit_length().saturating_sub(6);
        let head = self.encode(W::ONE << (exponent >> steps).low() as u32);
        (0..steps).rev().fold(head, |power, place| {
            let square = self.mul(power, power);
            self.add(square, select_unpredictable(exponent.has_bit(place), square, W::ZERO))
        })
    }

    /// Whether the modulus n passes one round of Miller-Rabin to `base`. n is at least 3.
    #[inline]
    pub(crate) fn passes_strong_test(self, base: u64) -> bool {
        self.passes_strong_chain(base, self.modulus - W::ONE)
    }

    /// The strong test with any positive `exponent` in the place of n - 1.
    ///
    /// Write the exponent as d * 2^s, with d odd. The modulus passes if base^d = 1, or if
    /// base^(d * 2^r) = -1 for some r below s.
    #[inline]
    pub(crate) fn passes_strong_chain(self, base: u64, exponent: W) -> bool {
        let twos = exponent.trailing_zeros();
        let one = self.one();
        let odd_power = self.pow_of(base, exponent >> twos);
        let squares = std::iter::successors(Some(odd_power), |&x| Some(self.mul(x, x)));
        odd_power == one || squares.take(twos as usize).any(|x| x == self.modulus - one)
    }
}

/// 2^`exponents[i]` modulo the odd `moduli[i]`, for each i. The N powers are interleaved.
#[inline(always)]
fn pow2_mod_each<const N: usize>(exponents: [u64; N], moduli: [u64; N]) -> [u64; N] {
    // The top six bits of an exponent are a number t below 64. One shift gives 2^t, which saves six
    // squarings.
    let all_bits = exponents.iter().fold(0, |bits, exponent| bits | exponent);
    let steps = (64 - all_bits.leading_zeros()).saturating_sub(6);
    let rings = moduli.map(Montgomery::new);
    let mut powers: [u64; N] =
        std::array::from_fn(|i| rings[i].encode(1 << (exponents[i] >> steps)));
    for bit in (0..steps).rev() {
        for i in 0..N {
            let square = rings[i].mul(powers[i], powers[i]);
            let doubling = ((exponents[i] >> bit) & 1).wrapping_neg();
            powers[i] = rings[i].add(square, square & doubling);
        }
    }
    std::array::from_fn(|i| rings[i].decode(powers[i]))
}

/// `base`^`exponents[i]` modulo the odd `moduli[i]`, for each i. The N powers are interleaved.
#[inline(always)]
pub(super) fn pow_mod_each<const N: usize>(
    base: u64,
    exponents: [u64; N],
    moduli: [u64; N],
) -> [u64; N] {
    if cfg!(target_family = "wasm") && moduli.iter().all(|&n| n < ROUNDED_END) {
        return pow_mod_rounded(base, exponents, moduli);
    }
    if base == 2 {
        return pow2_mod_each(exponents, moduli);
    }
    let all_bits = exponents.iter().fold(0, |bits, exponent| bits | exponent);
    let rings = moduli.map(Montgomery::new);
    // Take the exponent two bits at a time, so that only one product in three is not a squaring.
    // Each table holds the powers 0 to 3 of the base.
    let tables = rings.map(|ring| {
        let base = ring.encode(base);
        let square = ring.mul(base, base);
        [ring.encode(1), base, square, ring.mul(square, base)]
    });
    let digit_power = |i: usize, place: u32| tables[i][(exponents[i] >> (2 * place)) as usize & 3];
    let top = all_bits.checked_ilog2().unwrap_or(0) / 2;
    let mut powers: [u64; N] = std::array::from_fn(|i| digit_power(i, top));
    for place in (0..top).rev() {
        for i in 0..N {
            let square = rings[i].mul(powers[i], powers[i]);
            powers[i] = rings[i].mul(rings[i].mul(square, square), digit_power(i, place));
        }
    }
    std::array::from_fn(|i| rings[i].decode(powers[i]))
}

/// `base^exponent` modulo any positive number. An even modulus takes plain division.
pub(crate) fn pow_mod(base: u64, exponent: u64, modulus: u64) -> u64 {
    if modulus % 2 == 1 {
        return pow_mod_each(base, [exponent], [modulus])[0];
    }
    (0..64 - exponent.leading_zeros()).rev().fold(1, |power, bit| {
        let square = mul_mod(power, power, modulus);
        if (exponent >> bit) & 1 == 1 { mul_mod(square, base, modulus) } else { square }
    })
}

/// `2^exponent` modulo an odd number.
pub(crate) fn pow2_mod(exponent: u64, odd_modulus: u64) -> u64 {
    pow_mod_each(2, [exponent], [odd_modulus])[0]
}

/// `base^exponent` modulo an odd number of up to 128 bits. It works in 64 bits if the exponent and
/// the modulus both fit.
pub(crate) fn pow_mod_wide(base: u64, exponent: u128, odd_modulus: u128) -> u128 {
    match (exponent.try_into(), odd_modulus.try_into()) {
        (Ok(exponent), Ok(modulus)) => pow_mod(base, exponent, modulus).into(),
        (Ok(0), _) => 1,
        _ => {
            let ring = Montgomery::new(odd_modulus);
            ring.decode(ring.pow_of(base, exponent))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arith::plain::{self, any_size, any_wide_size, seeded};

    #[test]
    fn powers_match_plain_division() {
        let mut rng = seeded();
        let edges = [1, 3, u32::MAX.into(), (1 << 63) - 1, (1 << 63) + 1, u64::MAX];
        for round in 0..20_000 {
            let modulus = edges.get(round % 50).copied().unwrap_or(any_size(&mut rng) | 1);
            let base = any_size(&mut rng);
            let exponent = any_size(&mut rng);
            assert_eq!(pow2_mod(exponent, modulus), plain::pow_mod(2, exponent, modulus));
            for modulus in [modulus, modulus.max(3) - 1] {
                assert_eq!(
                    pow_mod(base, exponent, modulus),
                    plain::pow_mod(base, exponent, modulus)
                );
            }
            let ring = Montgomery::new(modulus);
            let exponent = exponent.max(1);
            let power = ring.decode(ring.pow(ring.encode(base), exponent));
            assert_eq!(power, plain::pow_mod(base, exponent, modulus));
        }
    }

    #[test]
    fn wide_powers_and_quotients_match_plain_division() {
        let mut rng = seeded();
        for round in 0..3000 {
            let modulus = any_wide_size(&mut rng) | 1;
            let exponent = any_wide_size(&mut rng);
            for base in [2, any_size(&mut rng)] {
                let expected = plain::pow_mod_wide(base, exponent, modulus);
                assert_eq!(pow_mod_wide(base, exponent, modulus), expected, "{modulus}");
            }
            let ring = Montgomery::new(modulus);
            let divisor = 1 + round % 60;
            let residue = exponent % modulus;
            let product =
                ring.divide(residue, divisor).map(|x| ring.mul(x, ring.encode(divisor.into())));
            assert_eq!(product, (modulus.gcd(divisor.into()) == 1).then_some(residue));
        }
    }
}

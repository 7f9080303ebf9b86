//! Montgomery arithmetic for any odd 64-bit modulus: products without division.

use super::integer::mul_mod;

/// Scalar powers in flight: more would spill registers.
pub(super) const SCALARS: usize = 4;

/// Residues modulo one odd number, each held as `x * 2^64`.
#[derive(Clone, Copy)]
pub(crate) struct Montgomery {
    modulus: u64,
    inverse: u64,
}

/// The inverse of an odd number modulo 2^64. Each Newton step doubles the right bits.
pub(super) const fn word_inverse(odd: u64) -> u64 {
    let mut inverse = odd.wrapping_mul(3) ^ 2;
    let mut right_bits = 5;
    while right_bits < 64 {
        inverse = inverse.wrapping_mul(2u64.wrapping_sub(odd.wrapping_mul(inverse)));
        right_bits *= 2;
    }
    inverse
}

impl Montgomery {
    #[inline(always)]
    pub(crate) fn new(odd_modulus: u64) -> Self {
        Self { modulus: odd_modulus, inverse: word_inverse(odd_modulus) }
    }

    #[inline(always)]
    pub(crate) fn encode(self, value: u64) -> u64 {
        ((u128::from(value) << 64) % u128::from(self.modulus)) as u64
    }

    #[inline(always)]
    pub(crate) fn decode(self, residue: u64) -> u64 {
        self.mul(residue, 1)
    }

    #[inline(always)]
    pub(crate) fn mul(self, a: u64, b: u64) -> u64 {
        let product = u128::from(a) * u128::from(b);
        let quotient = (product as u64).wrapping_mul(self.inverse);
        let multiple = u128::from(quotient) * u128::from(self.modulus);
        self.sub((product >> 64) as u64, (multiple >> 64) as u64)
    }

    #[inline(always)]
    pub(crate) fn add(self, a: u64, b: u64) -> u64 {
        self.sub(a, self.modulus - b)
    }

    #[inline(always)]
    fn sub(self, a: u64, b: u64) -> u64 {
        let (difference, borrowed) = a.overflowing_sub(b);
        std::hint::select_unpredictable(borrowed, difference.wrapping_add(self.modulus), difference)
    }

    /// `base` to a positive power.
    pub(crate) fn pow(self, base: u64, exponent: u64) -> u64 {
        (0..exponent.ilog2()).rev().fold(base, |power, bit| {
            let square = self.mul(power, power);
            if (exponent >> bit) & 1 == 1 { self.mul(square, base) } else { square }
        })
    }

    /// One round of Miller-Rabin on the modulus, which is at least 3.
    pub(crate) fn passes_strong_test(self, base: u64) -> bool {
        let twos = (self.modulus - 1).trailing_zeros();
        let one = self.encode(1);
        let root = self.pow(self.encode(base), (self.modulus - 1) >> twos);
        let squares = std::iter::successors(Some(root), |&x| Some(self.mul(x, x)));
        root == one || squares.take(twos as usize).any(|x| x == self.modulus - one)
    }
}

/// 2^exponent for several odd moduli at once, so that their multiplications overlap.
#[inline(always)]
fn pow2_mod_each<const N: usize>(exponents: [u64; N], moduli: [u64; N]) -> [u64; N] {
    // The top six bits of the exponent need no squaring: their power fits in a word.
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

/// The same for any base.
#[inline(always)]
pub(super) fn pow_mod_each<const N: usize>(
    base: u64,
    exponents: [u64; N],
    moduli: [u64; N],
) -> [u64; N] {
    if base == 2 {
        return pow2_mod_each(exponents, moduli);
    }
    let all_bits = exponents.iter().fold(0, |bits, exponent| bits | exponent);
    let rings = moduli.map(Montgomery::new);
    // Two bits of the exponent at a time, so that only one product in three is not a square.
    let tables = rings.map(|ring| {
        let base = ring.encode(base);
        let square = ring.mul(base, base);
        [ring.encode(1), base, square, ring.mul(square, base)]
    });
    let digit = |i: usize, place: u32| tables[i][(exponents[i] >> (2 * place)) as usize & 3];
    let top = all_bits.checked_ilog2().unwrap_or(0) / 2;
    let mut powers: [u64; N] = std::array::from_fn(|i| digit(i, top));
    for place in (0..top).rev() {
        for i in 0..N {
            let square = rings[i].mul(powers[i], powers[i]);
            powers[i] = rings[i].mul(rings[i].mul(square, square), digit(i, place));
        }
    }
    std::array::from_fn(|i| rings[i].decode(powers[i]))
}

/// A power modulo any positive number.
pub(crate) fn pow_mod(base: u64, exponent: u64, modulus: u64) -> u64 {
    if modulus % 2 == 1 {
        return pow_mod_each(base, [exponent], [modulus])[0];
    }
    (0..64 - exponent.leading_zeros()).rev().fold(1, |power, bit| {
        let square = mul_mod(power, power, modulus);
        if (exponent >> bit) & 1 == 1 { mul_mod(square, base, modulus) } else { square }
    })
}

/// 2^exponent modulo an odd number.
pub(crate) fn pow2_mod(exponent: u64, odd_modulus: u64) -> u64 {
    pow2_mod_each([exponent], [odd_modulus])[0]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arith::plain::{self, any_size, seeded};

    #[test]
    fn powers_match_plain_division() {
        let mut rng = seeded();
        let edges = [1, 3, u32::MAX.into(), (1 << 63) - 1, (1 << 63) + 1, u64::MAX];
        for round in 0..20_000 {
            let modulus = edges.get(round % 50).copied().unwrap_or(any_size(&mut rng) | 1);
            let (base, exponent) = (any_size(&mut rng), any_size(&mut rng));
            assert_eq!(pow2_mod(exponent, modulus), plain::pow_mod(2, exponent, modulus));
            for modulus in [modulus, modulus.max(3) - 1] {
                assert_eq!(
                    pow_mod(base, exponent, modulus),
                    plain::pow_mod(base, exponent, modulus)
                );
            }
            let (ring, exponent) = (Montgomery::new(modulus), exponent.max(1));
            let power = ring.decode(ring.pow(ring.encode(base), exponent));
            assert_eq!(power, plain::pow_mod(base, exponent, modulus));
        }
    }
}

//! Montgomery arithmetic for any odd 64-bit modulus: products without division.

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
pub(super) fn pow2_mod_each<const N: usize>(exponents: [u64; N], moduli: [u64; N]) -> [u64; N] {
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

/// 2^exponent modulo an odd number.
pub(crate) fn pow2_mod(exponent: u64, odd_modulus: u64) -> u64 {
    pow2_mod_each([exponent], [odd_modulus])[0]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arith::plain::*;

    #[test]
    fn powers_match_plain_division() {
        let mut rng = seeded();
        let edges = [1, 3, u32::MAX.into(), (1 << 63) - 1, (1 << 63) + 1, u64::MAX];
        for round in 0..20_000 {
            let modulus = edges.get(round % 50).copied().unwrap_or(any_size(&mut rng) | 1);
            let (base, exponent) = (any_size(&mut rng), any_size(&mut rng));
            assert_eq!(pow2_mod(exponent, modulus), pow_mod(2, exponent, modulus));
            let (ring, exponent) = (Montgomery::new(modulus), exponent.max(1));
            let power = ring.decode(ring.pow(ring.encode(base), exponent));
            assert_eq!(power, pow_mod(base, exponent, modulus));
        }
    }
}

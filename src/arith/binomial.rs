//! Trial division of b^e - 1 or b^e + 1, without computing that large number.
//!
//! A candidate n divides b^e - 1 just if b^e = 1 modulo n. So 47 divides 2^23 - 1, because 2^23 = 1
//! modulo 47. This is quicker than the general test of [`powers`](super::powers) in three ways:
//!
//! - All candidates share the exponent, so one branch on each of its bits decides whether to multiply
//!   by the base. No lane has to select its own factor.
//! - The first few squarings give a number of at most 100 bits. It is computed once, with no modulus.
//! - Reducing modulo n in doubles needs the reciprocal 1/n. The candidates ascend, and are tested a few
//!   vectors at a time. So each lane's last reciprocal is a good guess for its next one, and Newton's
//!   method refines that guess with no division.

use super::doubles::{DOUBLE_END, DoubleDouble};
use super::integer::set_bits;
use super::montgomery::{INTERLEAVED, pow_mod_each};
use super::powers::{LEAST_GUESSED_BITS, Powers, WIDEST_GROUP, is_small_base, padded};
use crate::simd::{Backend, Kernel, Simd, VECTORS, unrolled};

/// The number `base^exponent + 1` if `plus_one`, and otherwise `base^exponent - 1`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Binomial {
    pub(crate) base: u64,
    pub(crate) exponent: u64,
    pub(crate) plus_one: bool,
}

/// The first steps of a power, which are the same for every modulus.
struct PartialPower {
    /// The base to the power of the exponent's leading bits.
    power: u128,
    /// How many of the exponent's bits follow those.
    bits_left: u32,
}

impl Binomial {
    /// Calls `found` with each candidate `first + offset` that divides the binomial. The candidates
    /// must be odd, above 1, and ascending.
    pub(crate) fn divisors(
        self,
        backend: Backend,
        first: u64,
        offsets: &[u64],
        found: &mut dyn FnMut(u64),
    ) {
        backend.run(FindDivisors { binomial: self, first, offsets, found });
    }

    /// Squares and multiplies with no modulus, for as long as the power is at most `limit`.
    #[inline]
    fn partial_power(self, limit: u128) -> PartialPower {
        let mut power = 1u128;
        let mut bits_left = 64 - self.exponent.leading_zeros();
        while bits_left > 0 {
            let factor = if (self.exponent >> (bits_left - 1)) & 1 == 1 { self.base } else { 1 };
            let next = power.saturating_mul(power).saturating_mul(factor.into());
            if next > limit {
                break;
            }
            power = next;
            bits_left -= 1;
        }
        PartialPower { power, bits_left }
    }
}

/// The kernel of [`Binomial::divisors`].
struct FindDivisors<'a> {
    binomial: Binomial,
    first: u64,
    offsets: &'a [u64],
    found: &'a mut dyn FnMut(u64),
}

impl Kernel for FindDivisors<'_> {
    #[inline(always)]
    fn portable(self) {
        let Binomial { base, exponent, plus_one } = self.binomial;
        for offsets in self.offsets.chunks(INTERLEAVED) {
            let moduli: [u64; INTERLEAVED] = padded(offsets).map(|offset| self.first + offset);
            let powers = pow_mod_each(base, [exponent; INTERLEAVED], moduli);
            for (modulus, power) in moduli.into_iter().zip(powers).take(offsets.len()) {
                if power == if plus_one { modulus - 1 } else { 1 } {
                    (self.found)(modulus);
                }
            }
        }
    }

    #[inline(always)]
    fn vector<S: Simd>(self, s: S) {
        let (Some(least), Some(largest)) = (self.offsets.first(), self.offsets.last()) else {
            return;
        };
        // A number up to this has a quotient of at most 2^50 by every candidate, so one reduction
        // gives its residue.
        let reducible = u128::from(self.first + least) * u128::from(DOUBLE_END);
        if self.first + largest >= DOUBLE_END || u128::from(self.binomial.base) > reducible {
            return s.run_scalar(self);
        }
        // The largest candidate is doubled as a margin. The reciprocals come from Newton's method, and
        // are a little less exact than those from a division.
        if is_small_base(self.binomial.base, 2 * (self.first + largest)) {
            self.in_doubles::<S, true>(s, reducible);
        } else {
            self.in_doubles::<S, false>(s, reducible);
        }
    }
}

impl FindDivisors<'_> {
    /// Tests the candidates, a group at a time. `reducible` is the largest number that one reduction
    /// can take, and `SMALL_BASE` says whether the base passes [`is_small_base`].
    #[inline(always)]
    fn in_doubles<S: Simd, const SMALL_BASE: bool>(self, s: S, reducible: u128) {
        let Binomial { base, exponent, plus_one } = self.binomial;
        let partial = self.binomial.partial_power(reducible);
        let start = DoubleDouble::new(s, partial.power as i128);
        let base_in_lanes = DoubleDouble::new(s, base.into());
        let group_len = VECTORS * S::LANES;
        let mut powers = Powers::new(s, self.first, &[0; WIDEST_GROUP]);
        // The least offset of the moduli that `powers` holds.
        let mut held = 0;
        for offsets in self.offsets.chunks(group_len) {
            // Each new modulus exceeds the old one in its lane by at most `gap`. So the old reciprocal
            // is off by less than one part in 2^`correct_bits`.
            let gap = offsets[offsets.len() - 1] - held;
            let correct_bits =
                gap.leading_zeros().saturating_sub((self.first + held).leading_zeros() + 1);
            let is_full = offsets.len() >= group_len;
            if is_full && correct_bits >= LEAST_GUESSED_BITS {
                powers.move_to(self.first, &offsets[..group_len], correct_bits);
            } else {
                let group = if is_full { offsets } else { &padded::<WIDEST_GROUP>(offsets) };
                powers = Powers::new(s, self.first, &group[..group_len]);
            }
            held = offsets[0];

            unrolled!(v => {
                powers.residues[v] = start.modulo(powers.moduli[v]);
            });
            for bit in (0..partial.bits_left).rev() {
                let is_set = (exponent >> bit) & 1 == 1;
                if SMALL_BASE && is_set && base == 2 {
                    // The CPU's multipliers limit the speed, so a doubling is done as an addition.
                    unrolled!(v => {
                        powers.multiply(v, s.fadd(powers.residues[v], powers.residues[v]));
                    });
                } else if SMALL_BASE && is_set {
                    unrolled!(v => {
                        powers.multiply(v, s.fmul(powers.residues[v], base_in_lanes.high));
                    });
                } else {
                    unrolled!(v => {
                        powers.multiply(v, powers.residues[v]);
                    });
                    if !SMALL_BASE && is_set {
                        unrolled!(v => {
                            powers.multiply(v, base_in_lanes.modulo(powers.moduli[v]));
                        });
                    }
                }
            }

            let divisors = powers.lanes_equal_to(if plus_one { -1.0 } else { 1.0 });
            // The lanes past the end of `offsets` are padding.
            for offset in set_bits(divisors).filter_map(|lane| offsets.get(lane)) {
                (self.found)(self.first + offset);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::arith::plain::*;
    use crate::arith::{factorize, order_mod_prime};

    #[test]
    fn every_back_end_finds_the_divisors_that_plain_division_finds() {
        let mut rng = seeded();
        for base in AWKWARD_BASES.into_iter().cycle().take(6000) {
            let prime = factorize(any_size(&mut rng) >> 1 | 3).pop().unwrap();
            if base.is_multiple_of(prime) {
                continue;
            }
            let order = order_mod_prime(&[base], prime);
            let plus_one = order.is_multiple_of(2) && rng.random();
            let exponent = if plus_one { order / 2 } else { order };
            // The gap between candidates varies from 2^-8 to 2^-18 of the prime, so that the guessed
            // reciprocals fall on both sides of `LEAST_GUESSED_BITS`.
            let gap = (prime >> rng.random_range(9..20)).max(1);
            let below = rng.random_range(0..300).min((prime - 3) / 2 / gap);
            let first = prime - 2 * gap * below;
            let offsets =
                Vec::from_iter((0..below + rng.random_range(1..100)).map(|i| 2 * gap * i));
            let divides = |&n: &u64| pow_mod(base, exponent, n) == if plus_one { n - 1 } else { 1 };
            let expected: Vec<u64> = offsets.iter().map(|o| first + o).filter(divides).collect();
            assert!(expected.contains(&prime));
            for backend in Backend::available() {
                let mut found = Vec::new();
                let binomial = Binomial { base, exponent, plus_one };
                binomial.divisors(backend, first, &offsets, &mut |n| found.push(n));
                assert_eq!(found, expected, "{backend}, base {base}");
            }
        }
    }
}

//! Fermat's test to base 2 on consecutive odd numbers below 2^31, in 32-bit vector lanes.
//!
//! A signed Montgomery product, x y / 2^32 modulo n, takes three multiplications and no
//! correction. But its result fills the lane, so there is no room to double it after a
//! squaring, as the usual ladder does. Instead, the division by 2^32 is put to work: the kernel
//! computes 2^-(n-1), which is 1 just when 2^(n-1) is.
//!
//! Say that a lane holding 2^(32-f) modulo n has *depth* f. Then:
//!
//! | Montgomery product | Depth |
//! |---|---|
//! | with itself | f becomes 2f |
//! | with the plain number 2^w, for w from 0 to 31 | f becomes f + 32 - w |
//! | of 1 and 2^w, to start | 64 - w |
//!
//! A *window* is five squarings and one product with 2^w, so it takes f to 32f + 32 - w. After
//! the start and five windows, the depth is [`DEEPEST`] less the number whose base-32 digits are
//! the six w. The lane holds 2^-(n-1) at depth n + 31, and that fixes the digits.

use crate::simd::{Simd, VECTORS, unrolled};

/// The numbers that it can test. Below these, 2^w of the first digit does not fit a 64-bit lane.
pub(super) const START: u64 = 1 << 26;
pub(super) const END: u64 = 1 << 31;

const DIGIT_BITS: u64 = 5;
const DIGIT_MASK: u64 = (1 << DIGIT_BITS) - 1;
/// Where the digit of each window lies, and above those the digit of the start.
const WINDOW_SHIFTS: [u64; 5] = [20, 15, 10, 5, 0];
const START_SHIFT: u64 = 25;
/// The final depth if every w is 0: 64 * 32^5 + 32 * (32^4 + 32^3 + 32^2 + 32 + 1).
const DEEPEST: u64 = (64 << START_SHIFT) + 32 * ((1 << START_SHIFT) - 1) / 31;
/// The digits for n are those of this less n. It is 1 more than a multiple of 1024.
const DIGITS_OF_ZERO: u64 = DEEPEST - 31;

/// The width of the range that one call covers.
pub(super) const fn group_span<S: Simd>() -> u64 {
    2 * (VECTORS * S::LANES) as u64
}

/// One bit for each odd number from `first` on, set if it passes. `first` is 3 modulo the
/// group's span: the lanes' digits then count down without a borrow past the last two.
#[inline(always)]
pub(super) fn test_group<S: Simd>(s: S, first: u64) -> u64 {
    let (one, shared_digits) = (s.splat(1), DIGITS_OF_ZERO - first);
    // Each power is kept as `reduce` leaves it, in the high half of its lane.
    let [mut moduli, mut inverses, mut powers] = [[one; VECTORS]; 3];
    unrolled!(v => {
        let lane_offsets = s.load(&[0, 2, 4, 6, 8, 10, 12, 14]);
        moduli[v] = s.add(lane_offsets, s.splat(first + (2 * v * S::LANES) as u64));
        inverses[v] = inverse(s, moduli[v]);
        powers[v] = reduce(s, s.splat(1 << (shared_digits >> START_SHIFT)), moduli[v], inverses[v]);
    });
    for shift in WINDOW_SHIFTS {
        for _ in 0..DIGIT_BITS {
            unrolled!(v => {
                let power = s.high_half(powers[v]);
                powers[v] = reduce(s, s.mul_i32(power, power), moduli[v], inverses[v]);
            });
        }
        // 2^31 reads as negative, but a squaring then follows, since the last digit is even.
        let mut factors = [s.splat(1 << ((shared_digits >> shift) & DIGIT_MASK)); VECTORS];
        if shift < 2 * DIGIT_BITS {
            unrolled!(v => {
                let own_digits = s.sub(s.splat(DIGITS_OF_ZERO), moduli[v]);
                factors[v] = s.shl(one, s.and(s.shr(own_digits, s.splat(shift)), s.splat(DIGIT_MASK)));
            });
        }
        unrolled!(v => {
            powers[v] = reduce(s, s.mul_i32(s.high_half(powers[v]), factors[v]), moduli[v], inverses[v]);
        });
    }
    let mut passed = 0;
    unrolled!(v => {
        // Residues lie between -n and n, so 1 may also appear as 1 - n, here modulo 2^32.
        let (power, one_less_n) = (s.high_half(powers[v]), s.sub(s.splat((1 << 32) + 1), moduli[v]));
        passed |= (s.equal(power, one) | s.equal(power, one_less_n)) << (v * S::LANES);
    });
    passed
}

/// The inverse modulo 2^32. 3n xor 2 has five right bits, and each Newton step doubles them.
#[inline(always)]
fn inverse<S: Simd>(s: S, odd: S::Vector) -> S::Vector {
    let mut inverse = s.xor(s.add(odd, s.add(odd, odd)), s.splat(2));
    for _ in 0..3 {
        inverse = s.mul_i32(inverse, s.sub(s.splat(2), s.mul_i32(odd, inverse)));
    }
    inverse
}

/// `product / 2^32` modulo `modulus`, signed, in the high half of each lane.
#[inline(always)]
fn reduce<S: Simd>(s: S, product: S::Vector, modulus: S::Vector, inverse: S::Vector) -> S::Vector {
    s.sub(product, s.mul_i32(s.mul_i32(product, inverse), modulus))
}

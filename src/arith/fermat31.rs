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
//! A *window* is five squarings and one product with 2^w, so it takes f to 32f + 32 - w. The fifth
//! window needs no such product: it asks whether its last square is 2^(32-w) modulo n. That holds for
//! a Jimmy number if the depth of that square, less w, is n + 31. This depth is [`DEEPEST`] less the
//! number whose base-32 digits are the six w, which fixes the digits.

use super::montgomery::word_inverse;
use crate::simd::{Simd, VECTORS, unrolled};

/// The numbers that it can test. Below these, 2^w of the first digit does not fit a 64-bit lane.
pub(super) const START: u64 = 1 << 26;
pub(super) const END: u64 = 1 << 31;

const DIGIT_BITS: u64 = 5;
const DIGIT_MASK: u64 = (1 << DIGIT_BITS) - 1;
/// Where the digit of each of the first four windows lies, and above those the digit of the start.
const WINDOW_SHIFTS: [u64; 4] = [20, 15, 10, 5];
const START_SHIFT: u64 = 25;
/// The final depth if every w is 0: 64 * 32^5 + 32 * (32^4 + 32^3 + 32^2 + 32).
const DEEPEST: u64 = (64 << START_SHIFT) + 32 * ((1 << START_SHIFT) - 32) / 31;
/// The digits for n are those of this less n.
const DIGITS_OF_ZERO: u64 = DEEPEST - 31;

/// Numbers that differ by this, such as 3 and 2051, have inverses that agree in their last 11 bits.
const INVERSE_PERIOD: u64 = 1 << 11;
/// The inverses of 1, 3, 5, ... for one such period, and for one group more.
static INVERSES: [u64; INVERSE_PERIOD as usize / 2 + 64] = {
    let (mut inverses, mut index) = ([0; _], 0);
    while index < inverses.len() {
        inverses[index] = word_inverse(2 * index as u64 + 1);
        index += 1;
    }
    inverses
};

/// The width of the range that one call covers.
pub(super) const fn group_span<S: Simd>() -> u64 {
    2 * (VECTORS * S::LANES) as u64
}

/// The first number of the group that holds `n`. From there the lanes' digits count down with no
/// borrow past the last two.
pub(super) fn group_start<S: Simd>(n: u64) -> u64 {
    n - n.wrapping_sub(DIGITS_OF_ZERO + 2) % group_span::<S>()
}

/// One bit for each odd number of the group that starts at `first`, set if it passes.
#[inline(always)]
pub(super) fn test_group<S: Simd>(s: S, first: u64) -> u64 {
    let (one, shared_digits) = (s.splat(1), DIGITS_OF_ZERO - first);
    let rough_inverses = &INVERSES[(first % INVERSE_PERIOD / 2) as usize..][..64];
    // Each power is kept as `reduce` leaves it, in the high half of its lane.
    let [mut moduli, mut inverses, mut powers] = [[one; VECTORS]; 3];
    unrolled!(v => {
        let lane_offsets = s.load(&[0, 2, 4, 6, 8, 10, 12, 14]);
        moduli[v] = s.add(lane_offsets, s.splat(first + (2 * v * S::LANES) as u64));
        inverses[v] = refined(s, s.load(&rough_inverses[v * S::LANES..]), moduli[v]);
        powers[v] = reduce(s, s.splat(1 << (shared_digits >> START_SHIFT)), moduli[v], inverses[v]);
    });
    // Left to itself, the compiler moves these in and out of registers that the powers need.
    let (moduli, inverses) = std::hint::black_box((&moduli, &inverses));
    for shift in WINDOW_SHIFTS {
        square(s, &mut powers, DIGIT_BITS, moduli, inverses);
        // 2^31 reads as negative, but a squaring follows.
        let mut factors = [s.splat(1 << ((shared_digits >> shift) & DIGIT_MASK)); VECTORS];
        if shift == DIGIT_BITS {
            unrolled!(v => { factors[v] = s.shl(one, own_digit(s, moduli[v], shift)); });
        }
        unrolled!(v => {
            powers[v] = reduce(s, s.mul_i32(s.high_half(powers[v]), factors[v]), moduli[v], inverses[v]);
        });
    }
    square(s, &mut powers, DIGIT_BITS - 1, moduli, inverses);
    let mut passed = 0;
    unrolled!(v => {
        let (power, wanted) = (s.high_half(powers[v]), s.shr(s.splat(1 << 32), own_digit(s, moduli[v], 0)));
        let excess = s.sub(s.mul_i32(power, power), wanted);
        // What `reduce` leaves lies strictly between -n and n, so a multiple of n leaves 0.
        passed |= s.equal(reduce(s, excess, moduli[v], inverses[v]), s.splat(0)) << (v * S::LANES);
    });
    passed
}

/// A digit that differs from lane to lane.
#[inline(always)]
fn own_digit<S: Simd>(s: S, modulus: S::Vector, shift: u64) -> S::Vector {
    s.and(s.shr(s.sub(s.splat(DIGITS_OF_ZERO), modulus), s.splat(shift)), s.splat(DIGIT_MASK))
}

#[inline(always)]
fn square<S: Simd>(
    s: S,
    powers: &mut [S::Vector; VECTORS],
    times: u64,
    moduli: &[S::Vector; VECTORS],
    inverses: &[S::Vector; VECTORS],
) {
    for _ in 0..times {
        unrolled!(v => {
            let power = s.high_half(powers[v]);
            powers[v] = reduce(s, s.mul_i32(power, power), moduli[v], inverses[v]);
        });
    }
}

/// The inverse modulo 2^32, from one that has 11 right bits. If x n = 1 - e, then
/// x (1 + e + e^2) n = 1 - e^3, which triples them.
#[inline(always)]
fn refined<S: Simd>(s: S, rough: S::Vector, odd: S::Vector) -> S::Vector {
    let error = s.sub(s.splat(1), s.mul_i32(rough, odd));
    s.mul_i32(rough, s.add(s.add(s.splat(1), error), s.mul_i32(error, error)))
}

/// `product / 2^32` modulo `modulus`, signed, in the high half of each lane.
#[inline(always)]
fn reduce<S: Simd>(s: S, product: S::Vector, modulus: S::Vector, inverse: S::Vector) -> S::Vector {
    s.sub(product, s.mul_i32(s.mul_i32(product, inverse), modulus))
}

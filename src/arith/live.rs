//! The live test: 2^(N-1) modulo N, for one number or for every number of a range.
//!
//! Nothing here sieves or knows about orders, so it is an independent check of the table.

use bitvec::prelude::*;

use super::{PowerQueue, pow2_mod, set_bits};
use crate::Backend;
use crate::simd::{Kernel, Simd, unrolled};

static SMALL_TABLE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/small_table.bin"));

/// Whether `cards - 1` perfect shuffles restore a deck of `cards` cards. 0 is no deck.
///
/// Needs no file: small numbers come from a compiled-in table, the rest from one modular power.
///
/// ```
/// assert!(jimmy::is_jimmy(101) && jimmy::is_jimmy(341) && !jimmy::is_jimmy(54));
/// ```
pub fn is_jimmy(cards: u64) -> bool {
    let known = usize::try_from(cards).ok().and_then(|n| SMALL_TABLE.view_bits::<Lsb0>().get(n));
    known.map_or_else(|| live_test(cards), |bit| *bit)
}

/// An even deck shuffles like one of m = N - 1 cards, and no m > 1 divides 2^m - 1.
fn live_test(cards: u64) -> bool {
    cards == 1 || cards == 2 || (cards % 2 == 1 && pow2_mod(cards - 1, cards) == 1)
}

/// The Jimmy numbers of `start..=stop`, ascending, by one modular power for each odd number.
pub(crate) fn jimmy_numbers_between(backend: Backend, start: u64, stop: u64) -> Vec<u64> {
    let mut found: Vec<u64> = (start..=stop.min(2)).filter(|&n| live_test(n)).collect();
    backend.run(OddRange { backend, first: start.max(3) | 1, stop, found: &mut found });
    found
}

/// Vectors in flight: as many as leave registers to work in.
const VECTORS: usize = 12;

struct OddRange<'a> {
    backend: Backend,
    first: u64,
    stop: u64,
    found: &'a mut Vec<u64>,
}


impl Kernel for OddRange<'_> {
    fn portable(self) {
        let mut queue = PowerQueue::new(self.backend);
        for n in (self.first..=self.stop).step_by(2) {
            queue.push(n, n - 1, |n, _| self.found.push(n));
        }
        queue.flush(|n, _| self.found.push(n));
    }

    #[inline(always)]
    fn vector<S: Simd>(self, s: S) {
        let group_span = 2 * (VECTORS * S::LANES) as u64;
        if self.first < 1 << 26 || self.stop >= (1 << 31) - group_span {
            return self.portable();
        }
        // All verdicts first: reading them out mispredicts, which would drain the kernel.
        let mut verdicts = Vec::new();
        for first in (self.first..=self.stop).step_by(group_span as usize) {
            verdicts.extend(test_31_bit_group(s, first));
        }
        verdicts.resize(verdicts.len().next_multiple_of(8), 0);
        for (word, bytes) in verdicts.as_chunks::<8>().0.iter().enumerate() {
            let odd_index = |bit: usize| (8 * word + bit / 8) * S::LANES + bit % 8;
            let passed = set_bits(u64::from_le_bytes(*bytes));
            self.found.extend(passed.map(|bit| self.first + 2 * odd_index(bit) as u64));
        }
        self.found.truncate(self.found.partition_point(|&n| n <= self.stop));
    }
}

/// A byte for each vector, and in it a bit for each of the odd numbers from `first` on,
/// which are all within 2^26..2^31.
///
/// Signed 32-bit Montgomery squaring takes three multiplications and no correction, but
/// has no room for a doubling. So this computes 2^-(n-1), which is 1 just when 2^(n-1)
/// is. A residue stands for 2^(32-f): squaring doubles f, and multiplying by 2^w adds
/// 32 - w. Five such windows bring f to n + 31; their w are the base-32 digits of
/// `ALL_ZERO_DIGITS - (n + 31)`.
#[inline(always)]
fn test_31_bit_group<S: Simd>(s: S, first: u64) -> [u8; VECTORS] {
    const ALL_ZERO_DIGITS: u64 = (64 << 25) + 32 * ((1 << 25) - 1) / 31;
    let one = s.splat(1);
    let [mut moduli, mut inverses, mut digits, mut powers] = [[one; VECTORS]; 4];
    unrolled!(v in 0..12 => {
        let lane_offsets = s.load(&[0, 2, 4, 6, 8, 10, 12, 14]);
        let n = s.add(lane_offsets, s.splat(first + (2 * v * S::LANES) as u64));
        let mut inverse = s.xor(s.add(n, s.add(n, n)), s.splat(2));
        for _ in 0..3 {
            inverse = s.mul_i32(inverse, s.sub(s.splat(2), s.mul_i32(n, inverse)));
        }
        (moduli[v], inverses[v]) = (n, inverse);
        digits[v] = s.sub(s.splat(ALL_ZERO_DIGITS - 31), n);
        powers[v] = reduce(s, s.shl(one, s.shr(digits[v], s.splat(25))), n, inverse);
    });
    for _window in 0..5 {
        for _ in 0..5 {
            unrolled!(v in 0..12 => {
                powers[v] = reduce(s, s.mul_i32(powers[v], powers[v]), moduli[v], inverses[v]);
            });
        }
        unrolled!(v in 0..12 => {
            // 2^31 reads as negative. A squaring follows: the last digit is even.
            let factor = s.shl(one, s.and(s.shr(digits[v], s.splat(20)), s.splat(31)));
            digits[v] = s.shl(digits[v], s.splat(5));
            powers[v] = reduce(s, s.mul_i32(powers[v], factor), moduli[v], inverses[v]);
        });
    }
    let mut passed = [0; VECTORS];
    unrolled!(v in 0..12 => {
        let one_less_n = s.sub(s.splat((1 << 32) + 1), moduli[v]);
        passed[v] = (s.equal(powers[v], one) | s.equal(powers[v], one_less_n)) as u8;
    });
    passed
}

/// `product / 2^32` modulo `modulus`, signed, in the low half of each lane.
#[inline(always)]
fn reduce<S: Simd>(s: S, product: S::Vector, modulus: S::Vector, inverse: S::Vector) -> S::Vector {
    s.high_half(s.sub(product, s.mul_i32(s.mul_i32(product, inverse), modulus)))
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::arith::plain::*;

    #[test]
    fn the_compiled_in_table_matches_the_live_test() {
        for n in 0..8 * SMALL_TABLE.len() as u64 + 100 {
            assert_eq!(is_jimmy(n), live_test(n), "{n}");
        }
    }

    #[test]
    fn every_back_end_matches_plain_division_wherever_the_arithmetic_changes() {
        let mut rng = seeded();
        let edges = [0, 1 << 26, (1 << 31) - 2194, (1 << 31) - 2098, 1 << 31, 1 << 32, 1 << 50, 1 << 52, 1 << 63];
        let around_edges = edges.into_iter().flat_map(|n: u64| [n.saturating_sub(2001), n.saturating_sub(999), n]);
        let random: Vec<u64> = (0..100).map(|_| rng.random_range(0..1 << 31)).collect();
        for start in around_edges.chain(random).chain([u64::MAX - 2000]) {
            let passes = |&n: &u64| n == 2 || (n % 2 == 1 && pow_mod(2, n - 1, n) == 1 % n);
            let expected: Vec<u64> = (start..=start + 2000).filter(passes).collect();
            for backend in Backend::available() {
                assert_eq!(jimmy_numbers_between(backend, start, start + 2000), expected, "{backend}");
            }
        }
    }
}

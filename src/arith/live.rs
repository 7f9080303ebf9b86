//! The live test, which decides whether N is a Jimmy number by computing 2^(N-1) modulo N.
//!
//! N is a **Jimmy number** if N - 1 perfect shuffles restore a deck of N cards. A shuffle cuts off the
//! top N/2 cards, rounded down, and interleaves the two packets so that the bottom card stays in place.
//! So 1 2 3 4 5 becomes 3 1 4 2 5, and 1 2 3 4 becomes 1 3 2 4.
//!
//! If N is odd, a shuffle doubles each card's position modulo N, where the top card is at 1. So N is
//! then a Jimmy number just if 2^(N-1) = 1 modulo N. That holds for 7, as 2^6 = 64 = 9 * 7 + 1.
//!
//! This file uses no sieve and no multiplicative orders. `jimmy-gen` uses both to make the table file,
//! so the live test is an independent check of that file.

use bitvec::prelude::*;

use super::element::PowerQueue;
use super::fermat31;
use super::integer::set_bits;
use super::montgomery::{pow_mod_wide, pow2_mod};
use crate::simd::{Backend, Kernel, Simd};

/// Bit n is set if n is a Jimmy number, for each n below 2^20. `build.rs` computes the bits.
static SMALL_TABLE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/small_table.bin"));

/// Whether `cards - 1` perfect shuffles restore a deck of `cards` cards. For 0 it is `false`.
///
/// This needs no file. A number below 2^20 is looked up in a table that is part of the library, and a
/// larger number takes one modular power.
///
/// ```
/// assert!(jimmy::is_jimmy(101) && jimmy::is_jimmy(341) && !jimmy::is_jimmy(54));
/// ```
pub fn is_jimmy(cards: u64) -> bool {
    let known = usize::try_from(cards).ok().and_then(|n| SMALL_TABLE.view_bits::<Lsb0>().get(n));
    match known {
        Some(bit) => *bit,
        None => live_test(cards),
    }
}

/// [`is_jimmy`] for up to 2^128-1 cards.
pub fn is_jimmy_wide(cards: u128) -> bool {
    match u64::try_from(cards) {
        Ok(narrow) => is_jimmy(narrow),
        Err(_) => cards % 2 == 1 && pow_mod_wide(2, cards - 1, cards) == 1,
    }
}

/// Whether `cards` is a Jimmy number, with no table at all.
///
/// In an even deck of N cards the top card never moves, and the others move like an odd deck of
/// m = N - 1 cards. So N - 1 shuffles restore the deck just if m divides 2^m - 1. No m above 1 does, so
/// 2 is the only even Jimmy number.
#[inline]
fn live_test(cards: u64) -> bool {
    cards == 1 || cards == 2 || (cards % 2 == 1 && pow2_mod(cards - 1, cards) == 1)
}

/// The Jimmy numbers of `start..=stop`, ascending. Each odd number takes one modular power.
pub(crate) fn jimmy_numbers_between(backend: Backend, start: u64, stop: u64) -> Vec<u64> {
    let mut found: Vec<u64> = (start..=stop.min(2)).filter(|&n| live_test(n)).collect();
    backend.run(TestOddNumbers { backend, first: start.max(3) | 1, stop, found: &mut found });
    found
}

/// The kernel that appends the odd Jimmy numbers of `first..=stop` to `found`. `first` is odd.
struct TestOddNumbers<'a> {
    backend: Backend,
    first: u64,
    stop: u64,
    found: &'a mut Vec<u64>,
}

impl Kernel for TestOddNumbers<'_> {
    /// The vector back ends also come here, for numbers outside the range of [`fermat31`]. They still
    /// use vectors, because the [`PowerQueue`] runs its own kernel on `self.backend`.
    fn portable(self) {
        let mut queue = PowerQueue::new(self.backend, 2);
        for n in (self.first..=self.stop).step_by(2) {
            queue.push(n, n - 1, |n, _| self.found.push(n));
        }
        queue.flush(|n, _| self.found.push(n));
    }

    #[inline(always)]
    fn vector<S: Simd>(self, s: S) {
        let group_span = fermat31::group_span::<S>();
        let is_in_range = (fermat31::START..=self.stop).contains(&self.first)
            && self.stop < fermat31::END - group_span;
        if !is_in_range {
            return self.portable();
        }
        // Test every group before reading any verdicts. Reading them causes mispredicted branches,
        // which would stall the arithmetic.
        let aligned = fermat31::group_start::<S>(self.first);
        let groups = (self.stop + group_span - aligned) as usize / group_span as usize;
        let mut verdicts = vec![0; groups];
        for (first, verdict) in (aligned..).step_by(group_span as usize).zip(&mut verdicts) {
            *verdict = fermat31::test_group(s, first);
        }
        for (first, verdict) in (aligned..).step_by(group_span as usize).zip(verdicts) {
            let passed = set_bits(verdict).map(|lane| first + 2 * lane as u64);
            self.found.extend(passed.filter(|n| (self.first..=self.stop).contains(n)));
        }
    }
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
        let edges = [
            0,
            1 << 26,
            (1 << 31) - 2129,
            (1 << 31) - 2065,
            1 << 31,
            1 << 32,
            1 << 50,
            1 << 52,
            1 << 63,
        ];
        let around_edges =
            edges.into_iter().flat_map(|n: u64| [n.saturating_sub(2001), n.saturating_sub(999), n]);
        let random: Vec<u64> = (0..100).map(|_| rng.random_range(0..1 << 31)).collect();
        for start in around_edges.chain(random).chain([u64::MAX - 2000]) {
            let passes = |&n: &u64| n == 2 || (n % 2 == 1 && pow_mod(2, n - 1, n) == 1 % n);
            let expected: Vec<u64> = (start..=start + 2000).filter(passes).collect();
            for backend in Backend::available() {
                assert_eq!(
                    jimmy_numbers_between(backend, start, start + 2000),
                    expected,
                    "{backend}"
                );
            }
        }
    }
}

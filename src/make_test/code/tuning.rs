//! The numbers in the tuned code that affect only its speed. No proof depends on them.
//!
//! They were found by timing the C and the Rust on random numbers and on primes, on an AMD Zen 5.
//! `cargo bench -- written` repeats that race.

use crate::arith::is_prime;

/// The odd primes that every number is divided by at once, with no branch between them: those up to
/// 19. With 2, they leave 17% of all numbers, so the one branch after them is seldom mispredicted. If
/// this changes, so must the 19 in the templates' comments.
pub(super) const FIRST_DIVISORS: usize = 7;
/// The further primes are tried in rounds of this many, so that the loop's own work is small.
pub(super) const DIVISORS_PER_ROUND: usize = 8;
/// The most bases whose powers are computed side by side. Four keep the multiplier busy, so a fifth
/// would add its full time, even for a composite that the first base rejects.
const MOST_LANES: usize = 4;

/// The odd primes that numbers of up to `bits` bits are divided by.
///
/// Dividing by p takes about one cycle, and spares the strong tests with a chance of 1/p. So it pays
/// up to a p near the cycles of those tests. That is about 131 for 32 bits, and 769 for 64 bits.
pub(super) fn divisors(bits: u32) -> Vec<u64> {
    let rounds = if bits <= 32 { 3 } else { bits as usize / 4 };
    (3..).filter(|&n| is_prime(n)).take(FIRST_DIVISORS + rounds * DIVISORS_PER_ROUND).collect()
}

/// The bases in groups of one size, each of which is computed side by side. The last base is repeated
/// if the groups need it: five bases give two groups of three.
pub(super) fn groups(bases: &[String]) -> Vec<Vec<String>> {
    let count = bases.len().div_ceil(MOST_LANES);
    let lanes = bases.len().div_ceil(count);
    let base = |index: usize| bases[index.min(bases.len() - 1)].clone();
    (0..count).map(|group| (group * lanes..(group + 1) * lanes).map(base).collect()).collect()
}

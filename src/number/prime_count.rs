//! Counts the primes up to n without listing them, in about n^(3/4) / log n steps.
//!
//! The sieve of Eratosthenes is run on counts in place of numbers. Let S(v) be how many of 2 to v are
//! still left. Striking the multiples of a prime p removes p * m for each m from p to v/p that is
//! left. So S(v) falls by S(v/p) - S(p - 1). Every division here rounds down.
//!
//! The answer is S(n), and each update of S(v) reads S(v/p). So only the values v = n/k, for whole
//! numbers k, are ever needed. There are about 2 sqrt(n) of them: each v up to sqrt(n), and n/k for each
//! k up to sqrt(n).
//!
//! For n = 10, S(10) starts at 9. The prime 2 takes S(5) - S(1) = 4 from it, for 4, 6, 8 and 10. The
//! prime 3 takes S(3) - S(2) = 1, for 9. That leaves the 4 primes.

use crate::error::Result;
use crate::run::{Run, map_in_parallel};

/// The largest n whose primes are counted. Counting up to it takes 380 MB, and a minute or two.
pub(super) const LARGEST_COUNTED: u64 = 1_000_000_000_000_000;
/// A pass over fewer counts than this is not worth other threads.
const LEAST_PARALLEL_COUNTS: usize = 1 << 14;
/// How many counts a thread updates at a time.
const COUNTS_PER_TASK: usize = 1 << 12;

/// About how many nanoseconds [`prime_count`] takes for `n`.
pub(super) fn prime_count_cost(n: u64) -> f64 {
    libm::pow(n as f64, 0.75)
}

/// How many primes are at most `n`, which must not exceed [`LARGEST_COUNTED`].
pub(super) fn prime_count(n: u64, run: Run<'_>) -> Result<u64> {
    let root = n.isqrt() as usize;
    // small[v] is S(v), and large[k] is S(n/k).
    let mut small = Vec::from_iter((0..=root as u32).map(|v| v.saturating_sub(1)));
    let mut large =
        Vec::from_iter((0..=root.max(1) as u64).map(|k| (n / k.max(1)).saturating_sub(1)));
    for p in 2..=root {
        let smaller_primes = small[p - 1];
        let is_prime = small[p] > smaller_primes;
        if !is_prime {
            continue;
        }
        run.go_on()?;
        // Most of the work is done by the time p reaches the cube root of n, which is root^(2/3).
        // So the progress is log p / log root^(2/3), which reaches 1 there.
        run.report(1.5 * f64::from(p.ilog2()) / f64::from(root.ilog2()));
        // The large counts go first, because they read small counts from before this prime.
        strike_from_large(&mut large, &small, n, p);
        // v/p is `quotient` for every v from quotient * p to quotient * p + p - 1. So S(v) falls by the
        // same amount for all those v.
        for quotient in (p..=root / p).rev() {
            let struck = small[quotient] - smaller_primes;
            for count in &mut small[quotient * p..=root.min(quotient * p + p - 1)] {
                *count -= struck;
            }
        }
    }
    Ok(large[1])
}

/// Takes the multiples of the prime `p` out of each count `large[k]`, which is S(n/k).
fn strike_from_large(large: &mut [u64], small: &[u32], n: u64, p: usize) {
    let root = small.len() - 1;
    let smaller_primes = small[p - 1];
    // The first number that p strikes is its square, so a smaller n/k loses nothing.
    let last_k = (n / (p as u64).pow(2)).min(root as u64) as usize;

    // While k * p is at most sqrt(n), S(n/k/p) is another of the large counts.
    let last_from_large = last_k.min(root / p);
    for k in 1..=last_from_large {
        large[k] -= large[k * p] - u64::from(smaller_primes);
    }

    // For a larger k, S(n/k/p) is a small count. So these updates do not depend on one another.
    let n_over_p = (n / p as u64) as f64;
    let update = |first_k: usize, counts: &mut [u64]| {
        for (offset, count) in counts.iter_mut().enumerate() {
            // n is below 2^50, so the quotient of `n_over_p` by k is below 2^50 / k. A double is off by
            // at most one part in 2^53, so rounding moves the quotient by less than 1/k. A quotient that
            // is not whole is at least 1/k from a whole number, so its whole part comes out right.
            let v = (n_over_p / (first_k + offset) as f64) as usize;
            *count -= u64::from(small[v] - smaller_primes);
        }
    };
    let first_k = last_from_large + 1;
    let counts = &mut large[first_k..=last_k];
    if counts.len() < LEAST_PARALLEL_COUNTS {
        update(first_k, counts);
    } else {
        map_in_parallel(counts.chunks_mut(COUNTS_PER_TASK).enumerate(), |(task, counts)| {
            update(first_k + task * COUNTS_PER_TASK, counts);
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arith::plain::is_prime;

    #[test]
    fn counts_match_trial_division_and_the_published_ones() {
        let count = |n| prime_count(n, Run::default()).unwrap();
        let mut primes = 0;
        for n in 0..3000 {
            primes += u64::from(is_prime(n));
            assert_eq!(count(n), primes, "{n}");
        }
        assert_eq!(count(2_000_000_000), 98_222_287);
        assert_eq!(count(100_000_000_000), 4_118_054_813);
    }
}

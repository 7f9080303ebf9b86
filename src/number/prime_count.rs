//! The number of primes up to n, without listing them.
//!
//! The sieve of Eratosthenes is run on counts: for each v = n/k, how many of 2..=v are left.
//! Striking a prime p takes from v's count those left up to v/p, less the primes below p.
//! That costs about n^(3/4) / log n steps.

use rayon::prelude::*;

/// Its counts then take 380 MB, and it takes a minute or two.
pub(super) const LARGEST_COUNTED: u64 = 1_000_000_000_000_000;
/// A pass over fewer counts than this is not worth threads.
const PARALLEL_LEN: usize = 1 << 14;

/// About the nanoseconds that it takes.
pub(super) fn prime_count_cost(n: u64) -> f64 {
    libm::pow(n as f64, 0.75)
}

/// For `n` up to [`LARGEST_COUNTED`]. `report` gets the share done.
pub(super) fn prime_count(n: u64, report: impl Fn(f64)) -> u64 {
    let root = n.isqrt() as usize;
    // The counts for v itself, and for n/k.
    let mut small = Vec::from_iter((0..=root as u32).map(|v| v.saturating_sub(1)));
    let mut large =
        Vec::from_iter((0..=root.max(1) as u64).map(|k| (n / k.max(1)).saturating_sub(1)));
    for p in 2..=root {
        let before = small[p - 1];
        if small[p] == before {
            continue;
        }
        report(1.5 * f64::from(p.ilog2()) / f64::from(root.ilog2()));
        let (quotient, last) = (n / p as u64, (n / (p as u64).pow(2)).min(root as u64) as usize);
        let inner = last.min(root / p);
        for k in 1..=inner {
            large[k] -= large[k * p] - u64::from(before);
        }
        // Below 2^50, a quotient of doubles has the right whole part.
        let strike = |(k, count): (usize, &mut u64)| {
            *count -=
                u64::from(small[(quotient as f64 / (inner + 1 + k) as f64) as usize] - before);
        };
        let outer = &mut large[inner + 1..=last];
        if outer.len() < PARALLEL_LEN {
            outer.iter_mut().enumerate().for_each(strike);
        } else {
            outer.par_iter_mut().enumerate().for_each(strike);
        }
        for v in (p..=root / p).rev() {
            let struck = small[v] - before;
            small[v * p..=root.min(v * p + p - 1)].iter_mut().for_each(|count| *count -= struck);
        }
    }
    large[1]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arith::plain::is_prime;

    #[test]
    fn counts_match_trial_division_and_the_published_ones() {
        let mut primes = 0;
        for n in 0..3000 {
            primes += u64::from(is_prime(n));
            assert_eq!(prime_count(n, drop), primes, "{n}");
        }
        assert_eq!(prime_count(2_000_000_000, drop), 98_222_287);
        assert_eq!(prime_count(100_000_000_000, drop), 4_118_054_813);
    }
}

//! Numbers on which a set of Miller-Rabin bases fails, or on which a careless use of one does.
//!
//! The set 2, 7, 61 first fails on the composite 4759123141, which passes all three bases. A
//! program may also misuse a set that holds. The prime 61 reduces the base 61 to 0, so a program
//! that does not skip that base calls 61 composite.

use super::lists::{Explained, parse_numbers};
use crate::arith::{PowerQueue, divisors, is_prime};
use crate::error::Result;
use crate::primality::{Bases, Kind, Test};
use crate::pseudoprime::{Search, first_failure};
use crate::run::{Run, in_order, pieces};
use crate::sieve::Sieve;
use crate::sorting::sorted_by_key;
use crate::text::joined;

/// Well-known sets with their least failures, as lines such as `4759123141: 2 7 61`.
/// tools/data/witness-failures makes the file, and the test below checks it.
static KNOWN_SETS: &str = include_str!("witness_failures.txt");

/// The user's set is searched exhaustively up to this number, which takes a second or two.
const EXHAUSTIVE_END: u64 = 10_000_000_000_000;
/// More failures are sought among the products p * q with q - 1 = r(p - 1), for these ratios r.
/// Most strong pseudoprimes to several bases have that form.
const RATIOS: [u64; 5] = [2, 3, 4, 5, 6];
/// The search among those products ends when it has found this many failures.
const TWO_PRIME_FAILURES: usize = 12;
/// If the set's least failure is known, no product above this multiple of it is tried.
const SEARCH_BEYOND_LEAST: u64 = 1 << 12;
/// How many odd composite divisors of each base are cases. All its odd prime divisors are cases too.
const COMPOSITE_DIVISORS: usize = 2;

/// One line of [`KNOWN_SETS`].
pub(super) struct KnownSet {
    pub(super) least_failure: u64,
    pub(super) bases: Vec<u64>,
}

pub(super) fn known_sets() -> Vec<KnownSet> {
    let mut sets = Vec::new();
    for line in KNOWN_SETS.lines() {
        // The heading does not begin with a number, and so is skipped.
        if let Some((failure, bases)) = line.split_once(':')
            && let Ok(least_failure) = failure.parse()
        {
            sets.push(KnownSet { least_failure, bases: parse_numbers(bases) });
        }
    }
    sets
}

/// The words for a test, such as "Miller-Rabin to the bases 2, 7, 61".
fn test_name(bases: &[u64]) -> String {
    let noun = if bases.len() == 1 { "base" } else { "the bases" };
    format!("Miller-Rabin to {noun} {}", joined(bases, ", "))
}

/// The reason that is given for a failure of these bases.
pub(super) fn reason_for_failure(bases: &[u64]) -> String {
    format!("a composite that passes {}", test_name(bases))
}

/// The least failure of each well-known set, in the reverse of the stored file's order. Another order
/// would change the cases of a seed.
pub(super) fn known_failures() -> Vec<Explained> {
    let mut cases = Vec::new();
    for set in known_sets() {
        cases.push(Explained { n: set.least_failure, why: reason_for_failure(&set.bases) });
    }
    cases.reverse();
    cases
}

/// Odd divisors of the bases of the well-known sets.
pub(super) fn divisors_of_known_bases() -> Vec<Explained> {
    let mut bases = Vec::new();
    for set in known_sets() {
        bases.extend(set.bases);
    }
    odd_divisors(bases)
}

/// The odd prime divisors and the least odd composite divisors of each base. The primes come
/// first. Divisors up to 100 come last, since another list has every number that small.
pub(super) fn odd_divisors(mut bases: Vec<u64>) -> Vec<Explained> {
    bases.sort_unstable();
    bases.dedup();
    let mut cases = Vec::new();
    for base in bases {
        let why = format!("a divisor of the base {base}, which it reduces to 0");
        let mut ascending = divisors(base >> base.trailing_zeros());
        ascending.sort_unstable();
        let mut composites = 0;
        for n in ascending {
            if is_prime(n) {
                cases.push(Explained::new(n, &why));
            } else if n > 1 && composites < COMPOSITE_DIVISORS {
                cases.push(Explained::new(n, &why));
                composites += 1;
            }
        }
    }
    sorted_by_key(cases, |case| 2 * u128::from(case.n <= 100) + u128::from(!is_prime(case.n)))
}

/// Composites that pass a well-known set if the program skips each base that is at least n, where
/// it should reduce that base modulo n. For each set, they are the least and the largest such
/// number among the strong base-2 pseudoprimes up to 2^31.
pub(super) fn below_a_known_base(max: u64, run: Run<'_>) -> Result<Vec<Explained>> {
    let search = Search::new(1..=max.min(1 << 31)).with_test(Test::of(Kind::Strong));
    let pseudoprimes = search.run(run.silent())?;
    let mut cases = Vec::new();
    for KnownSet { bases, .. } in known_sets() {
        let skips = |n: u64| bases.iter().any(|&base| base >= n);
        let skipping = &pseudoprimes[..pseudoprimes.partition_point(|&n| skips(n))];
        // Every one of the pseudoprimes passes base 2.
        let passes = |&&n: &&u64| {
            let mut tested = bases.iter().filter(|&&base| base != 2 && base < n);
            tested.all(|&base| Kind::Strong.passes(n.into(), &[base]))
        };
        if let Some(&least) = skipping.iter().find(passes)
            && let Some(&largest) = skipping.iter().rfind(passes)
        {
            let test = test_name(&bases);
            let why = format!("it passes {test} if those that are not below it are skipped");
            cases.push(Explained::new(least, &why));
            cases.push(Explained::new(largest, &why));
        }
    }
    Ok(cases)
}

/// Failures of the user's own set: the least one if that is cheap to find, and some larger ones.
pub(super) fn failures_of(bases: &Bases, max: u64, run: Run<'_>) -> Result<Vec<Explained>> {
    let mut failures = Vec::new();
    let mut search_end = max;
    if let Some(least) = first_failure(bases, max.min(EXHAUSTIVE_END), run.silent())? {
        failures.push(least);
        search_end = max.min(least.saturating_mul(SEARCH_BEYOND_LEAST));
    }
    failures.extend(two_prime_failures(bases, search_end, run)?);
    let test = Test::strong(bases.clone());
    for set in known_sets() {
        if test.is_fooled_skipping_bases(set.least_failure) {
            failures.push(set.least_failure);
        }
    }

    let why = reason_for_failure(bases.as_slice());
    let mut cases = Vec::new();
    for n in failures {
        cases.push(Explained::new(n, &why));
    }
    Ok(cases)
}

/// The first few failures p * q up to `max` that have one of the [`RATIOS`], in the order of p.
/// If the set has none below 2^64, the search takes some seconds.
fn two_prime_failures(bases: &Bases, max: u64, run: Run<'_>) -> Result<Vec<u64>> {
    /// The values of p that one parallel task sieves.
    const P_PER_TASK: u64 = 1 << 20;
    let largest_p = (max / 2).isqrt() + 1;
    let first_base = bases.as_slice()[0];
    let test = Test::strong(bases.clone());
    let failures_of_task = |(low, high): (u64, u64)| {
        // pq - 1 is p(q - 1) + (p - 1). So if q is prime and p * q passes, then base^(p-1) = 1
        // (mod q). That is tested first, with SIMD, and few candidates survive it.
        let mut queue = PowerQueue::new(run.backend, first_base);
        let mut found = Vec::new();
        let mut test_survivor = |q: u64, p_minus_1: u64| {
            let n = q * (p_minus_1 + 1);
            if test.is_fooled_skipping_bases(n) {
                found.push(n);
            }
        };
        for p in Sieve::new(run.backend, high).primes(low, high) {
            for q in RATIOS.map(|ratio| ratio * (p - 1) + 1) {
                let is_candidate = q.checked_mul(p).is_some_and(|n| n <= max)
                    && [3, 5, 7].iter().all(|&divisor| !q.is_multiple_of(divisor));
                queue.push_if(is_candidate, q, p - 1, &mut test_survivor);
            }
        }
        queue.flush(test_survivor);
        found
    };
    let mut failures = Vec::new();
    // `Err(())` only tells `in_order` to stop early, so its result is ignored.
    _ = in_order(pieces(11, largest_p, P_PER_TASK), 2, failures_of_task, |found| {
        failures.extend(found);
        if failures.len() >= TWO_PRIME_FAILURES || run.is_stopped() { Err(()) } else { Ok(()) }
    });
    run.go_on()?;
    failures.truncate(TWO_PRIME_FAILURES);
    Ok(failures)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_recorded_number_fails_its_set_and_the_small_ones_first() {
        let lines = KNOWN_SETS.lines().filter(|line| !line.starts_with('#'));
        let words = lines.flat_map(str::split_whitespace).count();
        assert_eq!(known_sets().iter().map(|set| 1 + set.bases.len()).sum::<usize>(), words);
        for KnownSet { least_failure: n, bases } in known_sets() {
            let bases = Bases::new(&bases).unwrap();
            assert!(Test::strong(bases.clone()).is_fooled_skipping_bases(n), "{n}");
            if n < 1 << 40 {
                assert_eq!(first_failure(&bases, u64::MAX, Run::default()).unwrap(), Some(n));
            }
        }
    }
}

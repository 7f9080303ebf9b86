//! Judge input that breaks wrong solutions of the contest problem.
//!
//! A solution that tests for primes is wrong on 341 = 11 * 31, which is a Jimmy number. One that
//! tests 2^N = 2 (mod N) is wrong on the even number 161038. One that multiplies in 32 bits is
//! wrong on a large prime. The input has numbers of all three sorts.

use std::ops::RangeInclusive;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::case::Case;
use super::lists::{Random, check_count};
use super::prime::SMALL_PSEUDOPRIMES;
use crate::arith::{PowerQueue, is_jimmy, is_prime};
use crate::error::Result;
use crate::limits::{DEFAULT_LIMIT, LEAST_DECK};
use crate::primality::Kind;
use crate::pseudoprime::Search;
use crate::run::Run;
use crate::simd::Backend;

pub(super) const EVEN_PSEUDOPRIMES: &str = "even pseudoprimes";

/// The least number that the problem's statement allows.
const SMALLEST: u64 = LEAST_DECK;
/// The largest number that the problem's statement allows.
const LARGEST: u64 = DEFAULT_LIMIT;

/// Returns the numbers of a plain `jimmy cases`: `count` numbers within the bounds of the contest
/// problem, in random order. A number may occur twice. The same `seed` gives the same numbers.
///
/// With a count of 12 or more they include both bounds, the squares of the Wieferich primes 1093
/// and 3511, a base-2 pseudoprime for each kind of test that takes a base, an even pseudoprime, a
/// prime that overflows 32-bit products, and ordinary numbers.
pub fn cases(count: u64, seed: u64) -> Result<Vec<u64>> {
    contest_numbers(count, seed, Run::default())
}

/// Computes [`cases`] with the caller's back end, and stops when `run` says so.
pub(crate) fn contest_numbers(count: u64, seed: u64, run: Run<'_>) -> Result<Vec<u64>> {
    check_count(count)?;
    let count = count as usize;
    let mut rng = Random::seed_from_u64(seed);
    let pseudoprimes = Search::new(SMALLEST..=LARGEST).run(run.silent())?;

    let mut numbers = Vec::with_capacity(count);
    for &n in &pseudoprimes {
        if n.isqrt().pow(2) == n {
            numbers.push(n);
        }
    }
    numbers.extend_from_slice(&[SMALLEST, LARGEST]);

    // Each cycle draws one number from each pool, and then three that are no pseudoprimes.
    let pools = pools_of_pseudoprimes(&pseudoprimes, run.backend);
    while numbers.len() < count {
        for pool in &pools {
            if numbers.len() < count {
                numbers.extend(pool.choose(&mut rng));
            }
        }
        for draw in [large_prime, any_number, number_of_any_length] {
            if numbers.len() < count {
                numbers.push(draw(&mut rng));
            }
        }
    }
    numbers.truncate(count);
    numbers.shuffle(&mut rng);
    run.go_on()?;
    Ok(numbers)
}

/// The cases that every test set of the contest problem should have, if the range holds them: the
/// least even pseudoprimes, and the least squares that are Jimmy numbers.
pub(super) fn listed(range: &RangeInclusive<u128>, run: Run<'_>) -> Vec<Case> {
    /// Two even pseudoprimes are below this number: 161038 and 215326.
    const EVEN_END: u64 = 1 << 18;
    /// The squares of two primes below this one are pseudoprimes: those of 1093 and 3511.
    const ROOT_END: u64 = 1 << 12;
    let why = "an even number with 2^N = 2 (mod N), which is no Jimmy number";
    let mut cases = Vec::new();
    for n in even_pseudoprimes(EVEN_END, run.backend) {
        cases.push(Case::composite(n.into(), 2, EVEN_PSEUDOPRIMES).because(why.into()));
    }
    for root in (3..ROOT_END).filter(|&root| is_prime(root) && is_jimmy(root * root)) {
        cases.push(Case::composite((root * root).into(), root, SMALL_PSEUDOPRIMES));
    }
    cases.retain(|case| range.contains(&case.n));
    cases
}

/// One pool of the base-2 pseudoprimes for each kind of test, and a last pool of even ones.
fn pools_of_pseudoprimes(pseudoprimes: &[u64], backend: Backend) -> Vec<Vec<u64>> {
    let mut pools = Vec::new();
    for kind in Kind::TO_A_BASE {
        let mut pool = Vec::new();
        for &n in pseudoprimes {
            let passes = |kind: Kind| kind.passes(n.into(), &[2]);
            // Every pseudoprime passes Fermat's test. So that the pools differ, Fermat's pool takes
            // only those that fail the Euler-Jacobi test.
            if passes(kind) && (kind != Kind::Fermat || !passes(Kind::EulerJacobi)) {
                pool.push(n);
            }
        }
        pools.push(pool);
    }
    pools.push(even_pseudoprimes(1 << 24, backend));
    pools
}

/// The even composites n below `end` with 2^n = 2 (mod n). Such an n is twice an odd number that
/// divides 2^(n-1) - 1.
fn even_pseudoprimes(end: u64, backend: Backend) -> Vec<u64> {
    let mut queue = PowerQueue::new(backend, 2);
    let mut found = Vec::new();
    for half in (3..end / 2).step_by(2) {
        queue.push(half, 2 * half - 1, |half, _| found.push(2 * half));
    }
    queue.flush(|half, _| found.push(2 * half));
    found
}

/// The largest prime below a random point in the upper half of the range.
fn large_prime(rng: &mut Random) -> u64 {
    let mut n = rng.random_range(LARGEST / 2..=LARGEST) - 1;
    while !is_prime(n) {
        n -= 1;
    }
    n
}

fn any_number(rng: &mut Random) -> u64 {
    rng.random_range(SMALLEST..=LARGEST)
}

/// A number below a random bound, so that short numbers are about as common as long ones.
fn number_of_any_length(rng: &mut Random) -> u64 {
    // Halved 24 times, the largest number is 119, which still exceeds the smallest.
    let bound = LARGEST >> rng.random_range(0..25);
    rng.random_range(SMALLEST..=bound)
}

//! Completes a test of two or more strong tests, from the composites that pass its first bases.
//!
//! If the composites' [weight](super::sizing) fits the allowed table, one more strong test, to a
//! base from that table, rejects them all. Otherwise the base that the fewest composites pass
//! becomes a fixed base, and the composites that pass it are weighed in turn.
//!
//! Up to 4,000, for example, only 2047 and 3277 pass base 2. Both fail base 3, so the test is the
//! bases 2 and 3, with no table.

use std::ops::ControlFlow;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::design::{BaseTable, BucketHash, Design, buckets_in};
use super::fill::fill;
use super::limits::Limits;
use super::sizing::{Effort, chosen_bytes};
use crate::arith::Montgomery;
use crate::error::Result;
use crate::run::{Run, map_in_parallel};

/// The bits of a base in the table. It must be wide enough that even the hardest bucket has, among
/// its 2^WIDTH possible bases, some that reject all its composites.
const WIDTH: u32 = 24;
/// The strong tests that are spent on weighing a list. They give its weight to about 2%.
const WEIGHING_TESTS: usize = 1 << 16;
/// The most composites of a list that are weighed, so that each gets at least 8 of those tests.
const MOST_WEIGHED: usize = 1 << 13;
/// While a table is filled, the strong tests between checks of the budget and of a request to stop.
const TESTS_BETWEEN_CHECKS: u64 = 1 << 18;
/// The least base that may be added to the fixed bases.
const FIRST_CANDIDATE: u64 = 3;
/// The fewest and the most candidates that are tried for one fixed base.
const FEWEST_CANDIDATES: u64 = 16;
const MOST_CANDIDATES: u64 = 1 << 20;
/// The number of tasks that parallel work is cut into, which is enough to keep many cores busy.
const TASKS: usize = 256;

/// The result of [`complete`].
pub(super) enum Completion {
    Found(Design),
    /// The composites that were left for the last strong test have this weight, and no table was
    /// found for them.
    TooHeavy {
        weight_bits: f64,
    },
}

/// Adds as few bases as it can to `fixed_bases`, so that none of the `composites` passes them all.
/// Each of the composites must pass `fixed_bases`.
pub(super) fn complete(
    fixed_bases: &[u64],
    composites: &[u64],
    limits: Limits,
    effort: Effort,
    run: Run<'_>,
) -> Result<Completion> {
    let mut bases = fixed_bases.to_vec();
    let mut remaining = composites.to_vec();
    while !remaining.is_empty() {
        let weight_bits = weigh(&remaining);
        // While another fixed base is allowed, a table is worth only a brief try.
        let is_last_test = bases.len() as u32 + 1 == limits.tests;
        let table_effort = if is_last_test { effort } else { Effort::Quick };
        if table_effort.least_bytes(weight_bits) <= limits.bytes {
            let bytes = chosen_bytes(weight_bits, limits.bytes);
            if let Some(last_test) = find_last_test(&remaining, bytes, table_effort, run)? {
                return Ok(Completion::Found(last_test.after(bases)));
            }
        }
        if is_last_test {
            return Ok(Completion::TooHeavy { weight_bits });
        }
        let base = best_base(&remaining, effort.tests_for_fixed_base(composites.len()), run)?;
        remaining.retain(|&n| passes(Montgomery::new(n), base));
        bases.push(base);
    }
    Ok(Completion::Found(Design { bases, table: None }))
}

/// The strong test as the written code runs it: a base that is a multiple of n counts as passed.
#[inline]
fn passes(n: Montgomery, base: u64) -> bool {
    (base >= n.modulus() && base.is_multiple_of(n.modulus())) || n.passes_strong_test(base)
}

/// Estimates the weight of the composites, in bits, from an evenly spaced sample of them.
fn weigh(composites: &[u64]) -> f64 {
    let spacing = composites.len().div_ceil(MOST_WEIGHED);
    let sample: Vec<u64> = composites.iter().copied().step_by(spacing).collect();
    let tries = WEIGHING_TESTS / sample.len();
    let weigh_chunk =
        |chunk: &[u64]| -> Vec<f64> { chunk.iter().map(|&n| weight_in_nats(n, tries)).collect() };
    let weights = map_in_parallel(sample.chunks(sample.len().div_ceil(TASKS)), weigh_chunk);
    // The sum is taken in order, so that its rounding does not depend on the threads.
    let nats: f64 = weights.iter().flatten().sum();
    nats * composites.len() as f64 / sample.len() as f64 / std::f64::consts::LN_2
}

/// Estimates -ln(1 - q) from `tries` random bases, where q is the chance that `n` passes a base.
fn weight_in_nats(n: u64, tries: usize) -> f64 {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(n);
    let n = Montgomery::new(n);
    let passed = (0..tries).filter(|_| passes(n, rng.random_range(2..1 << WIDTH))).count();
    // -ln(1 - q) is q + q^2/2 + q^3/3 + ..., and q is at most 1/4, so three terms are enough.
    // If n passed k of t bases, then (k/t)^2 would overestimate q^2. An unbiased estimate is
    // k(k-1) / (t(t-1)), and that of q^3 has the further factor (k-2) / (t-2).
    let mut power_of_q = 1.0;
    let mut nats = 0.0;
    for drawn in 0..3 {
        power_of_q *= passed.saturating_sub(drawn) as f64 / (tries - drawn) as f64;
        nats += power_of_q / (drawn + 1) as f64;
    }
    nats
}

/// The base that the fewest of the composites pass. A tie goes to the least base. The candidates run
/// from 3 up, as far as a budget of `most_tests` strong tests allows.
fn best_base(composites: &[u64], most_tests: u64, run: Run<'_>) -> Result<u64> {
    /// Scores compare by `passing` first, so the least score is the best.
    #[derive(PartialEq, Eq, PartialOrd, Ord)]
    struct Score {
        passing: usize,
        base: u64,
    }
    let affordable = most_tests / composites.len() as u64;
    let end = FIRST_CANDIDATE + affordable.clamp(FEWEST_CANDIDATES, MOST_CANDIDATES);
    let score = |base| {
        let passing = composites.iter().filter(|&&n| passes(Montgomery::new(n), base)).count();
        Score { passing, base }
    };
    let best_of_task = |task: u64| {
        let candidates = (FIRST_CANDIDATE + task..end).step_by(TASKS);
        candidates.take_while(|_| !run.is_stopped()).map(score).min()
    };
    let best = map_in_parallel(0..TASKS as u64, best_of_task).into_iter().flatten().min();
    run.go_on()?;
    Ok(best.map_or(FIRST_CANDIDATE, |best| best.base))
}

/// The last strong test that a written test runs: a hash, and the base of each of its buckets.
struct LastTest {
    hash: BucketHash,
    base_of_bucket: Vec<u32>,
}

impl LastTest {
    /// The whole test. If there is only one bucket, its base becomes a fixed base.
    fn after(self, mut fixed_bases: Vec<u64>) -> Design {
        if let [only_base] = self.base_of_bucket[..] {
            fixed_bases.push(only_base.into());
            return Design { bases: fixed_bases, table: None };
        }
        let table = BaseTable::new(self.hash, WIDTH, &self.base_of_bucket);
        Design { bases: fixed_bases, table: Some(table) }
    }
}

/// Searches for a table of `bytes` that rejects all the composites, or for one base if `bytes` is 0.
///
/// An unlucky hash puts the buckets with the most composites next to each other. So hashes are tried
/// in turn, and each may use 1.5 times as many strong tests as the hash before it.
fn find_last_test(
    composites: &[u64],
    bytes: u64,
    effort: Effort,
    run: Run<'_>,
) -> Result<Option<LastTest>> {
    let buckets = buckets_in(bytes).max(1);
    let mut tests_left = effort.tests_for_table(composites.len());
    // With one bucket, all hashes are alike, so the first gets the whole budget.
    let mut tests_for_hash =
        if buckets == 1 { tests_left } else { Effort::Quick.tests_for_table(composites.len()) / 2 };
    let mut attempt = 0;
    while tests_left > 0 {
        let hash = BucketHash::of_attempt(attempt, buckets);
        tests_for_hash = tests_for_hash.min(tests_left);
        let found = try_hash(composites, hash, tests_for_hash, run);
        run.go_on()?;
        if let Some(base_of_bucket) = found {
            return Ok(Some(LastTest { hash, base_of_bucket }));
        }
        tests_left -= tests_for_hash;
        tests_for_hash += tests_for_hash / 2;
        attempt += 1;
    }
    Ok(None)
}

/// The base of each bucket of `hash`, if they are found within about `most_tests` strong tests.
fn try_hash(
    composites: &[u64],
    hash: BucketHash,
    most_tests: u64,
    run: Run<'_>,
) -> Option<Vec<u32>> {
    let mut buckets = vec![Vec::new(); hash.buckets];
    for &n in composites {
        buckets[hash.bucket(n)].push(n);
    }
    let mut tests = 0;
    let mut next_check = TESTS_BETWEEN_CHECKS;
    let mut furthest_bucket = 0;
    fill(hash.buckets, WIDTH, |bucket, base| {
        furthest_bucket = bucket.max(furthest_bucket);
        if tests >= next_check {
            next_check += TESTS_BETWEEN_CHECKS;
            run.report(furthest_bucket as f64 / hash.buckets as f64);
            if tests >= most_tests || run.is_stopped() {
                return ControlFlow::Break(());
            }
        }
        let members = &mut buckets[bucket];
        let passing = members.iter().position(|&n| passes(Montgomery::new(n), base.into()));
        tests += 1 + passing.unwrap_or(members.len()) as u64;
        if let Some(index) = passing {
            // A composite that passes one base is likely to pass others, so it moves halfway to
            // the front of its bucket.
            members.swap(index, index / 2);
        }
        ControlFlow::Continue(passing.is_none())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_estimated_weight_matches_trying_every_base() {
        let composites = [2047, 3277, 4033, 8321, 15_841, 29_341, 42_799];
        let bits = |n: u64| {
            let liars =
                (0..n).filter(|&base| base == 0 || passes(Montgomery::new(n), base)).count();
            -(1.0 - liars as f64 / n as f64).log2()
        };
        let exact: f64 = composites.map(bits).iter().sum();
        assert!((weigh(&composites) / exact - 1.0).abs() < 0.05, "{exact}");
    }

    #[test]
    fn a_composite_passes_a_base_that_it_divides() {
        let n = Montgomery::new(2047);
        assert!(passes(n, 3 * 2047) && passes(n, 2047 + 2) && !passes(n, 23) && !passes(n, 3));
    }
}

//! The cases that come from lists, where the other cases are constructed band by band.
//!
//! The lists do not depend on the seed. They hold the numbers that every check should try, such as
//! the small numbers and the failures of well-known sets of bases.

use std::sync::Arc;

use rand::SeedableRng;

use super::stream::Band;
use crate::arith::is_prime;
use crate::cases::case::{Case, PRIMES};
use crate::cases::edges;
use crate::cases::liars;
use crate::cases::lists::{Explained, Random, interleave, parse_numbers};
use crate::cases::witnesses;
use crate::error::Result;
use crate::primality::{Bases, Kind, Test};
use crate::pseudoprime::Search;
use crate::run::{Run, map_in_parallel};

/// Lines of `bases: composites that pass them`. Most sets there are a well-known set with one base
/// left out. tools/data/near-misses makes the file, and the test below checks it.
static NEAR_MISSES: &str = include_str!("../near_misses.txt");

/// The name of the largest family.
pub(super) const STRONG_TO_BASE_2: &str = "strong pseudoprimes to base 2";
pub(crate) const SMALL_PSEUDOPRIMES: &str = "small pseudoprimes";
pub(crate) const KNOWN_FAILURES: &str = "failures of known sets of bases";
pub(crate) const GIVEN_FAILURES: &str = "failures of the given bases";
pub(crate) const DIVISORS_OF_GIVEN_BASES: &str = "divisors of the given bases";

/// Every number up to this one is a case, and so is the square of every prime up to it. Programs
/// often begin with trial division by the primes up to about 1,000.
const SMALL_NUMBERS_END: u128 = 1100;
/// In the bands below this number, only the family of ordinary numbers is sought. Lists supply every
/// Lucas pseudoprime there, and some primes of each bit length.
pub(super) const SMALL_LISTS_END: u128 = 1 << 14;
/// How many primes are listed for each bit length from 11 to 14.
const SHORT_PRIMES_PER_LENGTH: usize = 60;
/// Every Fermat pseudoprime to base 2 up to this number is a case.
const FERMAT_END: u64 = 1 << 20;
/// Every strong pseudoprime to base 2 up to this number is a case. The search for them takes about
/// a tenth of a second.
const STRONG_END: u64 = 1 << 40;

fn saturating_u64(n: u128) -> u64 {
    n.try_into().unwrap_or(u64::MAX)
}

/// The listed cases of the opening rounds. The lists take turns, each with its best case first.
pub(super) fn opening_list(range: &Band, bases: Option<&Bases>, run: Run<'_>) -> Result<Vec<Case>> {
    let max = saturating_u64(*range.end());
    let fixed_rng = || Random::seed_from_u64(0);
    let makers: [&(dyn Fn() -> Result<Vec<Case>> + Sync); _] = [
        &|| {
            let Some(bases) = bases else { return Ok(Vec::new()) };
            let mut cases = with_reasons(GIVEN_FAILURES, witnesses::failures_of(bases, max, run)?);
            let divisors = witnesses::odd_divisors(bases.as_slice().to_vec());
            cases.extend(with_reasons(DIVISORS_OF_GIVEN_BASES, divisors));
            Ok(cases)
        },
        &|| Ok(with_reasons(KNOWN_FAILURES, witnesses::known_failures())),
        &|| Ok(with_reasons("divisors of known bases", witnesses::divisors_of_known_bases())),
        &|| {
            let composites = witnesses::below_a_known_base(max, run)?;
            Ok(with_reasons("numbers below a known base", composites))
        },
        &|| Ok(plain("small numbers", &mut (0..=SMALL_NUMBERS_END))),
        &|| Ok(plain("small numbers", &mut primes_between(2, SMALL_NUMBERS_END).map(|p| p * p))),
        &|| Ok(short_primes()),
        &|| {
            Ok(with_reasons("Carmichael numbers", liars::carmichael_numbers(max, &mut fixed_rng())))
        },
        &|| {
            let pseudoprimes = Search::new(1..=max.min(FERMAT_END)).run(run.silent())?;
            Ok(plain(SMALL_PSEUDOPRIMES, &mut pseudoprimes.into_iter().map(u128::from)))
        },
        &|| Ok(with_reasons("numbers next to a limit", edges::near_limits(max))),
        &|| Ok(with_reasons(SMALL_PSEUDOPRIMES, liars::first_pseudoprimes(max, run)?)),
        &|| Ok(small_lucas_pseudoprimes(range)),
        &|| Ok(plain("numbers next to a limit", &mut (10..128).map(|bits| (1 << bits) + 1))),
        &|| Ok(near_misses(range)),
    ];
    let mut lists = Vec::new();
    for list in map_in_parallel(makers, |make| make()) {
        let mut list = list?;
        list.retain(|case| range.contains(&case.n));
        lists.push(list);
    }
    Ok(interleave(lists))
}

/// The listed cases of the later rounds: every strong base-2 pseudoprime of the range up to
/// [`STRONG_END`], ascending.
pub(super) fn later_list(range: &Band, run: Run<'_>) -> Result<Vec<Case>> {
    let start = saturating_u64(*range.start());
    let stop = saturating_u64(*range.end()).min(STRONG_END);
    let found = Search::new(start..=stop).with_test(Test::of(Kind::Strong)).run(run.silent())?;
    Ok(plain(STRONG_TO_BASE_2, &mut found.into_iter().map(u128::from)))
}

/// Turns numbers into cases of a family, keeping their reasons.
fn with_reasons(family: &'static str, numbers: Vec<Explained>) -> Vec<Case> {
    let mut cases = Vec::new();
    for Explained { n, why } in numbers {
        cases.push(Case::tested(n.into(), family).because(why.into()));
    }
    cases
}

/// Turns numbers into cases of a family. Their reasons are worked out if they are ever needed.
fn plain(family: &'static str, numbers: &mut dyn Iterator<Item = u128>) -> Vec<Case> {
    let mut cases = Vec::new();
    for n in numbers {
        cases.push(Case::tested(n, family));
    }
    cases
}

/// The primes from `low` to `high`, which must be below 2^64.
fn primes_between(low: u128, high: u128) -> impl Iterator<Item = u128> {
    (low..=high).filter(|&n| is_prime(n as u64))
}

/// The least primes of each bit length from 11 to 14.
fn short_primes() -> Vec<Case> {
    let mut lists = Vec::new();
    for top_bit in SMALL_NUMBERS_END.ilog2()..SMALL_LISTS_END.ilog2() {
        let primes = primes_between(1 << top_bit, 2 << top_bit);
        lists.push(plain(PRIMES, &mut primes.take(SHORT_PRIMES_PER_LENGTH)));
    }
    interleave(lists)
}

/// The composites of the range, up to [`SMALL_LISTS_END`], that pass any Lucas test.
fn small_lucas_pseudoprimes(range: &Band) -> Vec<Case> {
    // A strong Lucas pseudoprime is also a Lucas pseudoprime.
    let kinds = [Kind::Lucas, Kind::ExtraStrongLucas, Kind::Fibonacci];
    let is_pseudoprime =
        |&n: &u128| !is_prime(n as u64) && kinds.iter().any(|kind| kind.passes(n, &[]));
    let odd_numbers = (range.start() | 1..=SMALL_LISTS_END.min(*range.end())).step_by(2);
    plain(SMALL_PSEUDOPRIMES, &mut odd_numbers.filter(is_pseudoprime))
}

/// One line of [`NEAR_MISSES`].
struct NearMisses {
    bases: Vec<u64>,
    composites: Vec<u128>,
}

fn stored_near_misses() -> Vec<NearMisses> {
    let mut lines = Vec::new();
    for line in NEAR_MISSES.lines() {
        if !line.starts_with('#')
            && let Some((bases, composites)) = line.split_once(':')
        {
            let bases = parse_numbers(bases);
            lines.push(NearMisses { bases, composites: parse_numbers(composites) });
        }
    }
    lines
}

/// The stored composites that pass all bases but one of a well-known set. If a program has that
/// one base mistyped, some of them are likely to pass the mistyped base too.
fn near_misses(range: &Band) -> Vec<Case> {
    let mut lists = Vec::new();
    for NearMisses { bases, composites } in stored_near_misses() {
        let why = Arc::<str>::from(witnesses::reason_for_failure(&bases));
        let mut cases = Vec::new();
        for n in composites {
            if range.contains(&n) {
                cases.push(Case::tested(n, KNOWN_FAILURES).because(Arc::clone(&why)));
            }
        }
        lists.push(cases);
    }
    interleave(lists)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_near_miss_is_a_composite_that_passes_its_bases() {
        let lines = NEAR_MISSES.lines().filter(|line| !line.starts_with('#'));
        let words = lines.flat_map(str::split_whitespace).count();
        let mut numbers_read = 0;
        for NearMisses { bases, composites } in stored_near_misses() {
            numbers_read += bases.len() + composites.len();
            for n in composites {
                assert!(Kind::Strong.passes(n, &bases) && !Case::from(n).is_prime(), "{n}");
            }
        }
        assert_eq!(numbers_read, words);
    }
}

//! Reads a user's list of base-2 pseudoprimes, which takes the place of the search.
//!
//! A number in the test's range that is no pseudoprime is refused here.
//! [`list_checks`](super::list_checks) looks for the pseudoprimes that the list lacks.

use std::io::Read;

use sha2::{Digest, Sha256};

use super::design::survives_division;
use super::list_checks::{CHECK_SECONDS, ListClaim};
use super::proved::Evidence;
use crate::error::{MakeTestError, Result};
use crate::primality::{Kind, Test};
use crate::pseudoprime::{Format, read_list};
use crate::run::{Run, map_in_parallel, sort_in_parallel};

/// The numbers that a thread tests as one task, at about a microsecond each.
const NUMBERS_PER_TASK: usize = 256;

/// What a proof needs of a given list.
pub(super) struct GivenList {
    /// The list's strong pseudoprimes that are in range and survive trial division, ascending.
    pub(super) composites: Vec<u64>,
    pub(super) evidence: Evidence,
}

impl GivenList {
    pub(super) fn read(
        list: &mut dyn Read,
        format: Format,
        max: u64,
        run: Run<'_>,
    ) -> Result<Self> {
        let mut composites = Vec::new();
        let mut count = 0;
        let mut digest = Sha256::new();
        let mut largest = 0;
        for numbers in read_list(list, format) {
            let numbers = numbers?;
            count += numbers.len() as u64;
            for &n in &numbers {
                digest.update(itoa::Buffer::new().format(n));
                digest.update("\n");
            }
            largest = largest.max(largest_pseudoprime(&numbers));
            let tasks = numbers.chunks(NUMBERS_PER_TASK);
            for strong in map_in_parallel(tasks, |numbers| strong_pseudoprimes(numbers, max)) {
                composites.extend(strong?);
            }
            run.go_on()?;
        }
        sort_in_parallel(&mut composites);
        composites.dedup();
        let check =
            ListClaim { composites: &composites, largest, max }.check(CHECK_SECONDS, run)?;
        let evidence = Evidence::List { count, sha256: format!("{:x}", digest.finalize()), check };
        Ok(Self { composites, evidence })
    }
}

/// The largest of the `numbers` that is a 64-bit pseudoprime, or 0. Any other number, such as a count
/// at the end of the file, says nothing about how far the list goes.
fn largest_pseudoprime(numbers: &[u128]) -> u64 {
    let fermat = Test::default();
    let mut largest = 0;
    // Most lists ascend, so that from the back only one number needs a test.
    for n in numbers.iter().rev().filter_map(|&n| u64::try_from(n).ok()) {
        if n > largest && fermat.is_fooled_by(n.into()) {
            largest = n;
        }
    }
    largest
}

/// The `numbers` up to `max` that survive trial division and pass the strong test to base 2. It is
/// an error if a number up to `max` is not even a Fermat pseudoprime.
fn strong_pseudoprimes(numbers: &[u128], max: u64) -> Result<Vec<u64>, MakeTestError> {
    let fermat = Test::default();
    let strong = Test::of(Kind::Strong);
    let mut kept = Vec::new();
    for &n in numbers.iter().filter(|&&n| n <= max.into()) {
        if !fermat.is_fooled_by(n) {
            return Err(MakeTestError::NotPseudoprime { n });
        }
        if strong.passes(n) && survives_division(n as u64) {
            kept.push(n as u64);
        }
    }
    Ok(kept)
}

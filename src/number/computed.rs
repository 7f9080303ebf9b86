//! Lists and counts the Jimmy numbers of any 64-bit range, with no table.
//!
//! The Jimmy numbers are 1, the primes and the base-2 pseudoprimes. The pseudoprimes of a range come
//! from the [search](crate::pseudoprime), which finds them all. Up to 10^12 the primes come from the
//! sieve. Above that, a prime is a number that passes the live test and is not one of the pseudoprimes.
//! The *live test* of N asks whether 2^(N-1) is 1 modulo N.

use std::ops::RangeInclusive;

use super::prime_count::{LARGEST_COUNTED, prime_count, prime_count_cost};
use super::subset::{Only, keep_full_period};
use crate::arith::PowerQueue;
use crate::error::{NumberError, Result};
use crate::limits::MAX_LIMIT;
use crate::pseudoprime::Search;
use crate::run::{Run, in_order, pieces};
use crate::sieve::Sieve;
use crate::simd::Backend;

/// A *batch* is the part of the range that one thread lists at a time. It spans this many numbers.
const BATCH_WIDTH: u64 = 1 << 23;
/// How many batches each thread lists before the results are handed on. A batch takes megabytes.
const BATCHES_PER_THREAD: usize = 2;
/// A *stretch* is a series of batches whose pseudoprimes are sought in one search. This is the most
/// numbers that a stretch spans.
const WIDEST_STRETCH: u64 = 1 << 40;
/// Above 10^12, the multiples of the primes up to this bound are struck out before the live test.
/// That leaves about a tenth of the odd numbers.
const PARTIAL_SIEVE_BOUND: u64 = 1 << 16;
/// The widest range whose Jimmy numbers are counted by listing them. A range this wide can take hours.
const WIDEST_LISTED_COUNT: u64 = 1_000_000_000_000;

/// Cuts the Jimmy numbers of `range`, or `only` a subset, into ascending batches. Calls `make` with
/// each batch in parallel, and hands the results to `take` in order. The range must not include 0.
pub(crate) fn for_each_batch<T: Send>(
    range: RangeInclusive<u64>,
    only: Option<Only>,
    run: Run<'_>,
    make: impl Fn(Vec<u64>) -> T + Sync,
    mut take: impl FnMut(T) -> Result<()>,
) -> Result<()> {
    if range.is_empty() {
        return Ok(());
    }
    if only == Some(Only::Pseudoprimes) {
        return take(make(Search::new(range).run(run)?));
    }
    let (start, stop) = range.into_inner();
    let meter = run.meter((stop - start) / BATCH_WIDTH + 1);
    // The pseudoprimes are sought in growing stretches, so the first batch need not wait for them all.
    let mut stretch_start = start;
    let mut stretch_width = BATCH_WIDTH;
    loop {
        let stretch_stop = stretch_start.saturating_add(stretch_width - 1).min(stop);
        let pseudoprimes = Search::new(stretch_start..=stretch_stop).run(run.silent())?;
        let make_batch =
            |(low, high)| numbers_between(low, high, only, &pseudoprimes, run).map(&make);
        let batches = pieces(stretch_start, stretch_stop, BATCH_WIDTH);
        in_order(batches, BATCHES_PER_THREAD, make_batch, |batch| {
            meter.step()?;
            take(batch?)
        })?;
        if stretch_stop == stop {
            return Ok(());
        }
        stretch_start = stretch_stop + 1;
        stretch_width = (8 * stretch_width).min(WIDEST_STRETCH);
    }
}

/// The Jimmy numbers from `low` to `high`, or `only` a subset other than the pseudoprimes.
/// `pseudoprimes` is ascending, and includes every pseudoprime of that range.
fn numbers_between(
    low: u64,
    high: u64,
    only: Option<Only>,
    pseudoprimes: &[u64],
    run: Run<'_>,
) -> Result<Vec<u64>> {
    run.go_on()?;
    let pseudoprimes = &pseudoprimes[..pseudoprimes.partition_point(|&n| n <= high)];
    let pseudoprimes = &pseudoprimes[pseudoprimes.partition_point(|&n| n < low)..];
    let mut numbers = if high <= MAX_LIMIT {
        Sieve::new(run.backend, high).primes(low, high)
    } else {
        probable_primes(run.backend, low, high)
    };
    // Without the pseudoprimes, exactly the primes are left.
    numbers.retain(|n| pseudoprimes.binary_search(n).is_err());
    match only {
        None => {
            numbers.extend(pseudoprimes);
            if low <= 1 {
                numbers.push(1);
            }
            numbers.sort();
        }
        Some(Only::FullPeriod) => keep_full_period(&mut numbers, run)?,
        Some(_) => {}
    }
    Ok(numbers)
}

/// The numbers from `low` to `high` that pass the live test and have no factor up to
/// [`PARTIAL_SIEVE_BOUND`]. `low` must be above that bound, or the sieving primes would strike
/// themselves out. The result then includes every prime of the range.
fn probable_primes(backend: Backend, low: u64, high: u64) -> Vec<u64> {
    // is_left[i] stands for the odd number first + 2i.
    let first = low | 1;
    let odd_count = high.checked_sub(first).map_or(0, |span| span / 2 + 1);
    let mut is_left = vec![true; odd_count as usize];
    for prime in Sieve::new(backend, PARTIAL_SIEVE_BOUND).primes(3, PARTIAL_SIEVE_BOUND) {
        // These are distances from `first`, which is odd. So an odd distance leads to an even multiple,
        // and the first odd multiple lies one `prime` further on.
        let to_multiple = (prime - first % prime) % prime;
        let to_odd_multiple = to_multiple + to_multiple % 2 * prime;
        let multiples =
            is_left.iter_mut().skip(to_odd_multiple as usize / 2).step_by(prime as usize);
        multiples.for_each(|is_left| *is_left = false);
    }
    let mut queue = PowerQueue::new(backend, 2);
    let mut passed = Vec::new();
    for (place, is_left) in is_left.into_iter().enumerate() {
        let n = first + 2 * place as u64;
        queue.push_if(is_left, n, n - 1, |n, _| passed.push(n));
    }
    queue.flush(|n, _| passed.push(n));
    passed
}

/// How many Jimmy numbers `range` holds, or how many of `only` a subset. The range must not include 0.
pub(crate) fn count(range: RangeInclusive<u64>, only: Option<Only>, run: Run<'_>) -> Result<u64> {
    if range.is_empty() {
        return Ok(0);
    }
    let width = range.end() - range.start();
    // Listing takes about a nanosecond for each number of the range.
    let is_counting_primes_quicker = matches!(only, None | Some(Only::Primes))
        && *range.end() <= LARGEST_COUNTED
        && prime_count_cost(*range.end()) < width as f64;
    if is_counting_primes_quicker {
        return count_without_listing_primes(range, only, run);
    }
    if only != Some(Only::Pseudoprimes) && width > WIDEST_LISTED_COUNT {
        let widest = WIDEST_LISTED_COUNT;
        return Err(
            NumberError::CountTooLarge { range, widest, largest_stop: LARGEST_COUNTED }.into()
        );
    }
    let mut total = 0;
    let add = |count: usize| {
        total += count as u64;
        Ok(())
    };
    for_each_batch(range, only, run, |numbers| numbers.len(), add)?;
    Ok(total)
}

/// Counts all the Jimmy numbers of `range`, or only its primes, by a difference of two prime counts.
fn count_without_listing_primes(
    range: RangeInclusive<u64>,
    only: Option<Only>,
    run: Run<'_>,
) -> Result<u64> {
    let primes = prime_count(*range.end(), run)? - prime_count(range.start() - 1, run.silent())?;
    if only == Some(Only::Primes) {
        return Ok(primes);
    }
    let has_one = range.contains(&1);
    let pseudoprimes = Search::new(range).run(run.silent())?.len() as u64;
    Ok(primes + pseudoprimes + u64::from(has_one))
}

//! Questions about the Jimmy numbers of a table: list them, count them, or find the n-th.
//!
//! Each block's entry says how many Jimmy numbers the earlier blocks hold. So the count up to N is
//! read from the entry of N's block, plus a count within that block. The n-th number is found by a
//! binary search over the entries.

use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, OnceLock};

use libm::log;

use super::block::{blocks_of, count_blocks};
use super::decimal::decimal_lines;
use super::format::BLOCK_SPAN;
use super::open::Table;
use crate::error::{Error, Result, TableError};
use crate::limits::MAX_LIMIT;
use crate::number::{Only, keep_full_period};
use crate::run::{Run, for_each_index, in_order, locked, pieces};
use crate::simd::Backend;

/// How many blocks each thread works on before their results are handed on, in order. More would hold
/// more results in memory, and fewer would make the threads wait for each other more often.
pub(super) const BLOCKS_PER_THREAD: usize = 32;

/// How many numbers [`Table::nth_of`] counts at a time. Only the stretch that holds the answer is
/// then listed.
const NTH_STRETCH: u64 = 1 << 24;

impl Table {
    /// Calls `each` with the Jimmy numbers of `range`, or `only` a subset, in ascending batches.
    ///
    /// This fails if the range ends past the table's limit, or at the first damaged block.
    pub fn list(
        &self,
        range: RangeInclusive<u64>,
        only: Option<Only>,
        run: Run<'_>,
        mut each: impl FnMut(&[u64]) -> io::Result<()>,
    ) -> Result<()> {
        self.list_to(range, only, run, &mut each)
    }

    pub(super) fn list_to(
        &self,
        range: RangeInclusive<u64>,
        only: Option<Only>,
        run: Run<'_>,
        each: &mut dyn FnMut(&[u64]) -> io::Result<()>,
    ) -> Result<()> {
        self.for_each_batch(range, only, run, |numbers| numbers, |numbers| each(&numbers))
    }

    /// Iterates over the Jimmy numbers of `range`, or `only` a subset, on the calling thread. A
    /// damaged block gives one error in place of its numbers.
    ///
    /// ```
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("jimmy.table");
    /// # jimmy::table::generate(&path, 1000, jimmy::Run::default())?;
    /// let table = jimmy::table::Table::open(&path)?;
    /// let next_three: Vec<u64> = table.iter(332..=1000, None)?.take(3).collect::<Result<_, _>>()?;
    /// assert_eq!(next_three, [337, 341, 347]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn iter(
        &self,
        range: RangeInclusive<u64>,
        only: Option<Only>,
    ) -> Result<impl Iterator<Item = Result<u64>>> {
        Ok(lazily_by_blocks(self.covered(range)?, 1, move |stretch| {
            self.numbers_of_block(stretch.start() / BLOCK_SPAN, &stretch, only, Run::default())
        }))
    }

    /// Writes the Jimmy numbers of `range`, or `only` a subset, in decimal and one to a line.
    pub fn write_list(
        &self,
        range: RangeInclusive<u64>,
        only: Option<Only>,
        run: Run<'_>,
        mut out: impl Write,
    ) -> Result<()> {
        self.write_list_to(range, only, run, &mut out)
    }

    pub(super) fn write_list_to(
        &self,
        range: RangeInclusive<u64>,
        only: Option<Only>,
        run: Run<'_>,
        out: &mut dyn Write,
    ) -> Result<()> {
        // The buffers are reused. A freed buffer would go back to the system, and the next buffer
        // would cost new page faults.
        let spare_buffers = Mutex::new(Vec::new());
        let format = |numbers: Vec<u64>| {
            let buffer = locked(&spare_buffers).pop().unwrap_or_default();
            decimal_lines(&numbers, buffer)
        };
        self.for_each_batch(range, only, run, format, |text| {
            out.write_all(&text)?;
            locked(&spare_buffers).push(text);
            Ok(())
        })
    }

    /// How many Jimmy numbers `range` holds, or how many of `only` a subset.
    ///
    /// This takes constant time, except that [`Only::FullPeriod`] is computed, in parallel.
    pub fn count(
        &self,
        range: RangeInclusive<u64>,
        only: Option<Only>,
        run: Run<'_>,
    ) -> Result<u64> {
        let Some(range) = self.covered(range)? else { return Ok(0) };
        if only == Some(Only::FullPeriod) {
            let total = AtomicU64::new(0);
            for_each_block_in_parallel(&range, 1, run, &|index| {
                let numbers = self.numbers_of_block(index, &range, only, run)?;
                total.fetch_add(numbers.len() as u64, Relaxed);
                Ok(())
            })?;
            return Ok(total.into_inner());
        }
        let up_to_stop = self.stored_count(*range.end(), only)?;
        let before_start = self.stored_count(range.start() - 1, only)?;
        Ok(up_to_stop.saturating_sub(before_start))
    }

    /// The Jimmy number at `index`, counted from 1. So `nth(1)` is 1, and `nth(5)` is 7.
    pub fn nth(&self, index: u64) -> Result<u64> {
        Error::check_range("the index", index, 1..=u64::MAX)?;
        let held = self.header.jimmy_numbers;
        if index > held {
            return Err(self.past_last_index(index, held, None));
        }
        // Finds the last block that has fewer than `index` Jimmy numbers before it.
        let mut low = 0;
        let mut high = self.header.block_count() - 1;
        while low < high {
            let middle = (low + high).div_ceil(2);
            if self.checked_entry(middle)?.entry.jimmy_before < index {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        let block = self.checked_block(low)?;
        let numbers = block.numbers(Backend::default(), &(1..=self.limit()));
        let place = (index - 1).checked_sub(block.entry.jimmy_before);
        match place.and_then(|place| numbers.get(place as usize)) {
            Some(&number) => Ok(number),
            None => Err(self.error(block.checksum_fault())),
        }
    }

    /// The number at `index` in a subset of the Jimmy numbers, counted from 1.
    ///
    /// ```
    /// # use jimmy::{Run, table::{self, Only, Table}};
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("jimmy.table");
    /// # table::generate(&path, 1000, Run::default())?;
    /// assert_eq!(Table::open(&path)?.nth_of(2, Only::Pseudoprimes, Run::default())?, 561);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn nth_of(&self, index: u64, only: Only, run: Run<'_>) -> Result<u64> {
        Error::check_range("the index", index, 1..=u64::MAX)?;
        let mut counted = 0;
        for (first, last) in pieces(1, self.limit(), NTH_STRETCH) {
            run.go_on()?;
            let count = self.count(first..=last, Some(only), run.silent())?;
            if (counted + 1..=counted + count).contains(&index) {
                let mut numbers = Vec::new();
                self.list_to(first..=last, Some(only), run.silent(), &mut |batch| {
                    numbers.extend_from_slice(batch);
                    Ok(())
                })?;
                if let Some(&number) = numbers.get((index - counted - 1) as usize) {
                    return Ok(number);
                }
            }
            counted += count;
        }
        Err(self.past_last_index(index, counted, Some(only)))
    }

    /// The error for an `index` above `held`, which is how many such numbers the table has.
    fn past_last_index(&self, index: u64, held: u64, only: Option<Only>) -> Error {
        let needed = match only {
            None | Some(Only::Primes) => bound_on_nth_prime(index),
            // A prime has a full period if 2 is a primitive root of it. About 37% of the primes do
            // (Artin's constant), so the k-th of them should come before the 3k-th prime.
            Some(Only::FullPeriod) => bound_on_nth_prime(index.saturating_mul(3)),
            // About X^(5/12) numbers up to X are pseudoprimes, so the k-th is near k^(12/5). Adding 20
            // to k and doubling the result leaves a margin for the error of that estimate.
            Some(Only::Pseudoprimes) => (2.0 * libm::pow(index as f64 + 20.0, 12.0 / 5.0)) as u64,
        };
        TableError::PastLastIndex { path: self.path.clone(), held, index, needed }.into()
    }

    /// Calls `make` in parallel with each block's numbers, and hands the results to `take` in order.
    fn for_each_batch<T: Send>(
        &self,
        range: RangeInclusive<u64>,
        only: Option<Only>,
        run: Run<'_>,
        make: impl Fn(Vec<u64>) -> T + Sync,
        mut take: impl FnMut(T) -> io::Result<()>,
    ) -> Result<()> {
        let Some(range) = self.covered(range)? else { return Ok(()) };
        let meter = run.meter(count_blocks(&range));
        let make_batch = |index| self.numbers_of_block(index, &range, only, run).map(&make);
        in_order(blocks_of(&range), BLOCKS_PER_THREAD, make_batch, |batch| {
            meter.step()?;
            take(batch?).map_err(Error::Output)
        })
    }

    /// The Jimmy numbers of block `index` that lie in `range`, or `only` a subset of them.
    fn numbers_of_block(
        &self,
        index: u64,
        range: &RangeInclusive<u64>,
        only: Option<Only>,
        run: Run<'_>,
    ) -> Result<Vec<u64>> {
        if only == Some(Only::Pseudoprimes) {
            let block = self.checked_entry(index)?;
            return Ok(block.pseudoprimes().filter(|n| range.contains(n)).collect());
        }
        let block = self.checked_block(index)?;
        let mut numbers = block.numbers(run.backend, range);
        // `Only::Primes` and `Only::FullPeriod` hold only primes.
        if only.is_some() {
            for not_prime in block.pseudoprimes().chain([1]) {
                if let Ok(place) = numbers.binary_search(&not_prime) {
                    numbers.remove(place);
                }
            }
        }
        if only == Some(Only::FullPeriod) {
            keep_full_period(&mut numbers, run)?;
        }
        Ok(numbers)
    }

    /// How many Jimmy numbers, primes or pseudoprimes are at most `n`, from the running counts.
    fn stored_count(&self, n: u64, only: Option<Only>) -> Result<u64> {
        let block = self.checked_block(n / BLOCK_SPAN)?;
        let jimmy_numbers = block.entry.jimmy_before.saturating_add(block.count_up_to(n));
        let pseudoprimes_within = block.pseudoprimes().filter(|&other| other <= n).count() as u64;
        let pseudoprimes = u64::from(block.entry.pseudoprimes_before) + pseudoprimes_within;
        Ok(match only {
            None => jimmy_numbers,
            Some(Only::Pseudoprimes) => pseudoprimes,
            // The primes are what is left without the pseudoprimes and the number 1.
            Some(_) => jimmy_numbers.saturating_sub(pseudoprimes + 1),
        })
    }
}

/// Calls `work` with the index of each block of `range`, in parallel and in no fixed order. A thread
/// takes `blocks_per_task` blocks at a time. After an error or a stop, no other task begins.
pub(super) fn for_each_block_in_parallel(
    range: &RangeInclusive<u64>,
    blocks_per_task: u64,
    run: Run<'_>,
    work: &(dyn Fn(u64) -> Result<()> + Sync),
) -> Result<()> {
    let blocks = blocks_of(range);
    let block_count = count_blocks(range);
    let meter = run.meter(block_count);
    let do_task = |task: usize| {
        let first = blocks.start() + task as u64 * blocks_per_task;
        let last = (first + blocks_per_task - 1).min(*blocks.end());
        for index in first..=last {
            meter.step()?;
            work(index)?;
        }
        Ok(())
    };
    let first_error = OnceLock::new();
    for_each_index(block_count.div_ceil(blocks_per_task) as usize, &|task| {
        if first_error.get().is_none()
            && let Err(error) = do_task(task)
        {
            _ = first_error.set(error);
        }
    });
    first_error.into_inner().map_or(Ok(()), Err)
}

/// Cuts `range` at block edges into stretches of `blocks_per_stretch` blocks, and iterates over the
/// items that `find` gives for each stretch. `find` is called only when its stretch is reached. If it
/// fails, its error takes the place of the stretch's items.
pub(super) fn lazily_by_blocks<T>(
    range: Option<RangeInclusive<u64>>,
    blocks_per_stretch: u64,
    find: impl Fn(RangeInclusive<u64>) -> Result<Vec<T>>,
) -> impl Iterator<Item = Result<T>> {
    let stretches = range.into_iter().flat_map(move |range| {
        let (start, stop) = range.into_inner();
        let aligned = pieces(start - start % BLOCK_SPAN, stop, blocks_per_stretch * BLOCK_SPAN);
        aligned.map(move |(first, last)| first.max(start)..=last)
    });
    stretches.flat_map(move |stretch| {
        let (items, error) = match find(stretch) {
            Ok(items) => (items, None),
            Err(error) => (Vec::new(), Some(Err(error))),
        };
        items.into_iter().map(Ok).chain(error)
    })
}

/// A number that the `index`-th prime does not exceed. The `index`-th Jimmy number does not either.
///
/// The k-th prime is below k (ln k + ln ln k) for k >= 6 (Rosser). From k = 39,017 on, it is at most
/// k (ln k + ln ln k - 0.9484) (Dusart).
fn bound_on_nth_prime(index: u64) -> u64 {
    let k = index.max(6) as f64;
    let dusart_term = if index < 39_017 { 0.0 } else { 0.9484 };
    let bound = (k * (log(k) + log(log(k)) - dusart_term)).ceil() as u64;
    // The bound overshoots a little. If it exceeds `MAX_LIMIT` by at most 0.1%, the largest table may
    // still hold the prime, so that table's limit is returned.
    if bound <= MAX_LIMIT / 1000 * 1001 { bound.min(MAX_LIMIT) } else { bound }
}

//! Two checks of a whole table.
//!
//! `verify` checks the table against itself: every checksum and every count. It finds damage, but not
//! a generator that wrote wrong bits. `diff` also compares every number with the live test, which
//! shares no sieve and no search with the generator.

use std::io;
use std::ops::RangeInclusive;
use std::sync::Mutex;

use serde::Serialize;
use serde_with::{As, DisplayFromStr};

use super::block::{Block, blocks_of, count_blocks};
use super::format::{BLOCK_SPAN, Entry};
use super::open::Table;
use super::query::{BLOCKS_PER_THREAD, for_each_block_in_parallel, lazily_by_blocks};
use crate::arith::jimmy_numbers_between;
use crate::error::{Error, Result, TableFault};
use crate::run::{Run, in_order, locked};
use crate::simd::Backend;
use crate::sorting::sorted_by_key;

/// How many blocks a thread verifies at a time. One block is too little work to be worth a task.
const BLOCKS_PER_VERIFY_TASK: u64 = 32;

/// How many blocks [`Table::differences`] compares at a time. They are enough to keep the threads
/// busy, and few enough to hold in memory even if all their numbers differ.
const BLOCKS_PER_STRETCH: u64 = 64;

/// A number on which the table and the live test disagree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difference {
    /// The number in question.
    pub number: u64,
    /// Whether the table calls it a Jimmy number. The live test says the opposite.
    pub in_table: bool,
}

/// The outcome of [`Table::diff`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct DiffReport {
    /// How many numbers were compared.
    pub compared: u64,
    /// How many of the compared numbers pass the live test.
    pub jimmy_numbers: u64,
    /// On how many numbers the table disagrees with the live test.
    pub differences: u64,
    /// The blocks that fail their checksums or counts. The numbers of such a block are still compared.
    /// Serde writes each fault as its message.
    #[serde(serialize_with = "As::<Vec<DisplayFromStr>>::serialize")]
    pub damaged: Vec<TableFault>,
}

impl DiffReport {
    /// Whether nothing differs and nothing is damaged.
    pub fn is_clean(&self) -> bool {
        self.differences == 0 && self.damaged.is_empty()
    }
}

/// What `diff` finds in one block.
struct BlockComparison {
    /// How many of the block's numbers pass the live test.
    jimmy_numbers: u64,
    differences: Vec<Difference>,
    fault: Option<TableFault>,
}

/// How many Jimmy numbers and pseudoprimes lie before the start of some block.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct RunningCounts {
    jimmy_numbers: u64,
    pseudoprimes: u64,
}

impl RunningCounts {
    fn before(entry: Entry) -> Self {
        Self { jimmy_numbers: entry.jimmy_before, pseudoprimes: entry.pseudoprimes_before.into() }
    }

    fn after(entry: Entry) -> Self {
        Self {
            jimmy_numbers: entry.jimmy_before.saturating_add(entry.jimmy_within.into()),
            pseudoprimes: u64::from(entry.pseudoprimes_before)
                + u64::from(entry.pseudoprimes_within),
        }
    }
}

impl Table {
    /// Checks every block, in parallel. Returns a fault for each block that fails a checksum or whose
    /// counts do not add up, in the order of the blocks. An empty list means that the table is intact.
    ///
    /// This fails if the run is stopped, or if the file is overwritten while it is open.
    pub fn verify(&self, run: Run<'_>) -> Result<Vec<TableFault>> {
        let found = Mutex::new(Vec::new());
        for_each_block_in_parallel(&(1..=self.limit()), BLOCKS_PER_VERIFY_TASK, run, &|index| {
            if let Some(fault) = self.fault_of(&self.unchecked_block(index), run.backend) {
                locked(&found).push((index, fault));
            }
            Ok(())
        })?;
        let found = std::mem::take(&mut *locked(&found));
        if !found.is_empty() && self.has_changed() {
            return Err(self.error(TableFault::Changed));
        }
        let found = sorted_by_key(found, |&(index, _)| index.into());
        Ok(found.iter().map(|&(_, fault)| fault).collect())
    }

    /// Compares the table with the live test on every number of `range`, in parallel. Calls `each`
    /// with the differences in ascending order.
    ///
    /// This fails if the range ends past the table's limit, or if the file is overwritten while it is
    /// open. A damaged block is no error: the report lists it.
    pub fn diff(
        &self,
        range: RangeInclusive<u64>,
        run: Run<'_>,
        mut each: impl FnMut(Difference) -> io::Result<()>,
    ) -> Result<DiffReport> {
        self.diff_to(range, run, &mut each)
    }

    fn diff_to(
        &self,
        range: RangeInclusive<u64>,
        run: Run<'_>,
        each: &mut dyn FnMut(Difference) -> io::Result<()>,
    ) -> Result<DiffReport> {
        let mut report = DiffReport::default();
        let Some(range) = self.covered(range)? else { return Ok(report) };
        report.compared = range.end() - range.start() + 1;
        let meter = run.meter(count_blocks(&range));
        let compare = |index| self.compare_block(index, &range, run.backend);
        in_order(blocks_of(&range), BLOCKS_PER_THREAD, compare, |found| {
            meter.step()?;
            let is_clean = found.fault.is_none() && found.differences.is_empty();
            if !is_clean && self.has_changed() {
                return Err(self.error(TableFault::Changed));
            }
            report.jimmy_numbers += found.jimmy_numbers;
            report.differences += found.differences.len() as u64;
            report.damaged.extend(found.fault);
            for difference in found.differences {
                each(difference).map_err(Error::Output)?;
            }
            Ok(())
        })?;
        Ok(report)
    }

    /// Iterates over the differences that [`diff`](Self::diff) finds.
    ///
    /// ```
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("jimmy.table");
    /// # jimmy::table::generate(&path, 1000, jimmy::Run::default())?;
    /// let table = jimmy::table::Table::open(&path)?;
    /// assert!(table.differences(1..=1000, jimmy::Run::default())?.next().is_none());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn differences(
        &self,
        range: RangeInclusive<u64>,
        run: Run<'_>,
    ) -> Result<impl Iterator<Item = Result<Difference>>> {
        Ok(lazily_by_blocks(self.covered(range)?, BLOCKS_PER_STRETCH, move |stretch| {
            let mut found = Vec::new();
            self.diff_to(stretch, run.silent(), &mut |difference| {
                found.push(difference);
                Ok(())
            })?;
            Ok(found)
        }))
    }

    /// Compares the numbers of block `index` that lie in `range` with the live test.
    fn compare_block(
        &self,
        index: u64,
        range: &RangeInclusive<u64>,
        backend: Backend,
    ) -> BlockComparison {
        let block = self.unchecked_block(index);
        let first = (index * BLOCK_SPAN).max(*range.start());
        let last = ((index + 1) * BLOCK_SPAN - 1).min(*range.end());
        let live = jimmy_numbers_between(backend, first, last);
        let stored = block.numbers(backend, &(first..=last));
        BlockComparison {
            jimmy_numbers: live.len() as u64,
            differences: differences_between(&stored, &live),
            fault: self.fault_of(&block, backend),
        }
    }

    /// What is wrong with a block, if anything is.
    fn fault_of(&self, block: &Block, backend: Backend) -> Option<TableFault> {
        if !block.is_intact() {
            Some(block.checksum_fault())
        } else if !block.is_consistent(backend) || !self.running_counts_agree(block) {
            Some(TableFault::Counts { index: block.index })
        } else {
            None
        }
    }

    /// Whether the counts after a block are those that the next block starts with. The first block
    /// must start from 0, and the last must end with the totals in the header.
    fn running_counts_agree(&self, block: &Block) -> bool {
        if block.index == 0 && RunningCounts::before(block.entry) != RunningCounts::default() {
            return false;
        }
        let after = RunningCounts::after(block.entry);
        if block.index + 1 == self.header.block_count() {
            return after.jimmy_numbers == self.header.jimmy_numbers
                && after.pseudoprimes == self.header.pseudoprimes;
        }
        match self.checked_entry(block.index + 1) {
            Ok(next) => after == RunningCounts::before(next.entry),
            // A damaged entry is reported with its own block.
            Err(_) => true,
        }
    }
}

/// The numbers that are in just one of two lists, ascending. `live` must be ascending. `stored` may be in
/// any order, since it may come from a damaged block.
fn differences_between(stored: &[u64], live: &[u64]) -> Vec<Difference> {
    // `stored == live` would call the C library's memcmp, and musl's compares one byte at a time.
    let differing_bits = stored.iter().zip(live).fold(0, |bits, (a, b)| bits | (a ^ b));
    if stored.len() == live.len() && differing_bits == 0 {
        return Vec::new();
    }
    let mut stored = stored.to_vec();
    stored.sort_unstable();
    stored.dedup();
    let mut differences = Vec::new();
    for (numbers, others, in_table) in [(&stored[..], live, true), (live, &stored, false)] {
        for &number in numbers {
            if others.binary_search(&number).is_err() {
                differences.push(Difference { number, in_table });
            }
        }
    }
    sorted_by_key(differences, |difference| difference.number.into())
}

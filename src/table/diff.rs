//! Compares a table with the live test.

use std::collections::BTreeSet;
use std::io;
use std::ops::RangeInclusive;

use super::format::BLOCK_SPAN;
use super::open::Table;
use crate::arith::jimmy_numbers_between;
use crate::error::{Error, Result, TableFault};
use crate::run::{Run, in_order};

/// A number on which the table and the live test disagree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difference {
    /// The number.
    pub number: u64,
    /// Whether the table calls it a Jimmy number. The live test says the opposite.
    pub in_table: bool,
}

/// The outcome of [`Table::diff`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct DiffReport {
    /// How many numbers were compared.
    pub compared: u64,
    /// How many of them pass the live test.
    pub jimmy_numbers: u64,
    /// On how many the table disagrees.
    pub differences: u64,
    /// The blocks that fail their checksums or counts. They are compared all the same.
    pub damaged: Vec<TableFault>,
}

impl DiffReport {
    /// Whether nothing differs and nothing is damaged.
    pub fn is_clean(&self) -> bool {
        self.differences == 0 && self.damaged.is_empty()
    }
}

impl Table {
    /// Compares the table with the live test on every number of `range`, which must not
    /// pass the limit, and calls `each` with the differences in ascending order.
    pub fn diff(
        &self,
        range: RangeInclusive<u64>,
        run: Run<'_>,
        mut each: impl FnMut(Difference) -> io::Result<()>,
    ) -> Result<DiffReport> {
        let mut report = DiffReport::default();
        let Some((start, stop)) = self.covered(range)? else { return Ok(report) };
        report.compared = stop - start + 1;
        let meter = run.meter(stop / BLOCK_SPAN - start / BLOCK_SPAN + 1);
        let compare = |index: u64| {
            let block = self.unchecked_block(index);
            let (first, last) =
                (start.max(index * BLOCK_SPAN), stop.min((index + 1) * BLOCK_SPAN - 1));
            let live = jimmy_numbers_between(run.backend, first, last);
            let differences = differences(&block.numbers(run.backend, first, last), &live);
            (live.len() as u64, differences, self.fault_of(&block, run))
        };
        in_order(
            start / BLOCK_SPAN..=stop / BLOCK_SPAN,
            32,
            compare,
            |(passed, differences, fault)| {
                meter.step()?;
                if (fault.is_some() || !differences.is_empty()) && self.is_rewritten() {
                    return Err(self.damaged(TableFault::Changed));
                }
                report.jimmy_numbers += passed;
                report.differences += differences.len() as u64;
                report.damaged.extend(fault);
                differences.into_iter().try_for_each(&mut each).map_err(Error::Output)
            },
        )?;
        Ok(report)
    }

    /// The differences that [`diff`](Self::diff) finds, as an iterator.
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
        /// Enough to keep the threads busy, and few enough to hold if all their numbers differ.
        const BLOCKS: u64 = 64;
        self.in_stretches(range, BLOCKS, move |first, last| {
            let mut found = Vec::new();
            self.diff(first..=last, run.silent(), |difference| {
                found.push(difference);
                Ok(())
            })?;
            Ok(found)
        })
    }
}

fn differences(stored: &[u64], live: &[u64]) -> Vec<Difference> {
    // Not `==`, which is a call to the C library: musl's compares a byte at a time.
    let differing = || stored.iter().zip(live).fold(0, |bits, (a, b)| bits | (a ^ b));
    if stored.len() == live.len() && differing() == 0 {
        return Vec::new();
    }
    let (stored, live) = (BTreeSet::from_iter(stored), BTreeSet::from_iter(live));
    stored
        .symmetric_difference(&live)
        .map(|&n| Difference { number: *n, in_table: stored.contains(n) })
        .collect()
}

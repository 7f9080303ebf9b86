//! The Jimmy numbers of any range: from a table as far as it goes, and computed past it.

use std::io::Write;
use std::ops::RangeInclusive;

use super::decimal::lines;
use super::open::Table;
use super::query::past_nth;
use crate::error::{Error, Result};
use crate::number::{Only, computed};
use crate::run::Run;

/// The Jimmy numbers, or only some.
#[derive(Clone, Copy)]
pub struct Numbers<'a> {
    /// Without one, all are computed.
    pub table: Option<&'a Table>,
    /// Which.
    pub only: Option<Only>,
}

impl Numbers<'_> {
    /// The part of a range that the table covers, and the rest if there is any.
    fn split(&self, range: RangeInclusive<u64>) -> (RangeInclusive<u64>, Option<(u64, u64)>) {
        let (limit, (start, stop)) = (self.table.map_or(0, Table::limit), range.into_inner());
        (
            start..=stop.min(limit),
            Some((start.max(limit + 1), stop)).filter(|(low, high)| low <= high),
        )
    }

    /// Calls `each` with ascending batches.
    pub fn list(
        self,
        range: RangeInclusive<u64>,
        run: Run<'_>,
        mut each: impl FnMut(&[u64]) -> std::io::Result<()>,
    ) -> Result<()> {
        let (covered, rest) = self.split(range);
        let table_run = if rest.is_some() { run.silent() } else { run };
        self.table.map(|table| table.list(covered, self.only, table_run, &mut each)).transpose()?;
        let computed = rest.map(|rest| {
            computed::for_each_batch(
                rest,
                self.only,
                run,
                |numbers| numbers,
                |numbers| each(&numbers).map_err(Error::Output),
            )
        });
        computed.unwrap_or(Ok(()))
    }

    /// Writes them in decimal, one a line.
    pub fn write_list(
        self,
        range: RangeInclusive<u64>,
        run: Run<'_>,
        mut out: impl Write,
    ) -> Result<()> {
        let (covered, rest) = self.split(range);
        let table_run = if rest.is_some() { run.silent() } else { run };
        self.table
            .map(|table| table.write_list(covered, self.only, table_run, &mut out))
            .transpose()?;
        let format = |numbers: Vec<u64>| lines(&numbers, Vec::new());
        let computed = rest.map(|rest| {
            computed::for_each_batch(rest, self.only, run, format, |text| {
                out.write_all(&text).map_err(Error::Output)
            })
        });
        computed.unwrap_or(Ok(()))
    }

    /// Whether [`count`](Self::count) only reads the table's running counts.
    pub fn has_count(self, range: RangeInclusive<u64>) -> bool {
        self.only != Some(Only::FullPeriod) && self.split(range).1.is_none()
    }

    /// How many there are.
    pub fn count(self, range: RangeInclusive<u64>, run: Run<'_>) -> Result<u64> {
        let (covered, rest) = self.split(range);
        let past = rest.map_or(Ok(0), |rest| computed::count(rest, self.only, run))?;
        Ok(past + self.table.map_or(Ok(0), |table| table.count(covered, self.only, run))?)
    }

    fn collect(self, range: RangeInclusive<u64>, run: Run<'_>) -> Result<Vec<u64>> {
        let mut all = Vec::new();
        self.list(range, run.silent(), |numbers| {
            all.extend(numbers);
            Ok(())
        })?;
        Ok(all)
    }

    /// The nearest one above `n`, or below it, sought in growing windows.
    pub fn nearest(self, n: u64, above: bool, run: Run<'_>) -> Result<Option<u64>> {
        let (mut edge, mut width) = (n, 1u64 << 10);
        while edge != if above { u64::MAX } else { 0 } {
            let far = if above { edge.saturating_add(width) } else { edge.saturating_sub(width) };
            let found = self.collect(if above { edge + 1..=far } else { far..=edge - 1 }, run)?;
            if let Some(&nearest) = if above { found.first() } else { found.last() } {
                return Ok(Some(nearest));
            }
            (edge, width) = (far, width.saturating_mul(4));
        }
        Ok(None)
    }
}

/// Like [`Table::nth`], among only some.
pub fn nth_of(table: &Table, index: u64, only: Only, run: Run<'_>) -> Result<u64> {
    /// Full periods are computed, so the count goes forward by stretches of this width.
    const STRETCH: u64 = 1 << 24;
    let (numbers, mut held) = (Numbers { table: Some(table), only: Some(only) }, 0);
    for (low, high) in crate::run::pieces(1, table.limit(), STRETCH) {
        let count = table.count(low..=high, Some(only), run.silent())?;
        if let Some(place) = (index - 1).checked_sub(held).filter(|&place| place < count)
            && let Some(&n) = numbers.collect(low..=high, run)?.get(place as usize)
        {
            return Ok(n);
        }
        held += count;
    }
    let needed = match only {
        Only::Primes => past_nth(index),
        // About 37% of the primes have a full period, and X^(5/12) numbers up to X are pseudoprimes.
        Only::FullPeriod => past_nth(index.saturating_mul(3)),
        Only::Pseudoprimes => (2.0 * libm::pow(index as f64 + 20.0, 2.4)) as u64,
    };
    Err(Error::PastLastIndex { path: table.path.clone(), held, index, needed })
}

//! Counts failures by family and bit length, which usually points at the bug.
//!
//! If the failures are all the primes from 33 bits on, a 64-bit product overflows. If they are the
//! strong base-2 pseudoprimes of every length, the part of the test after base 2 is too weak.

use std::fmt;

use super::findings::Status;
use super::round::Round;
use crate::text::counted;

/// How the numbers of one family and one bit length fared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct SummaryRow {
    /// The family, as [`Case::family`](crate::Case::family) names it.
    pub family: &'static str,
    /// The bit length of the numbers.
    pub bits: u32,
    /// How many such numbers were tried.
    pub numbers: u64,
    /// How many of those numbers went wrong.
    pub failures: u64,
}

/// The counts so far.
pub(super) struct Summary {
    /// For each bit length from 0 to 128, a row for each family that has been met at that length.
    rows_by_length: Vec<Vec<SummaryRow>>,
}

impl Summary {
    pub(super) fn new() -> Self {
        Self { rows_by_length: vec![Vec::new(); u128::BITS as usize + 1] }
    }

    /// Counts the numbers of a round that were tried, and those of them that went wrong.
    pub(super) fn add(&mut self, round: &Round, statuses: &[Status]) {
        for (index, &status) in statuses.iter().enumerate() {
            if status != Status::Untried {
                let row = self.row(round.number(index), round.family(index));
                row.numbers += 1;
                row.failures += u64::from(status != Status::Right);
            }
        }
    }

    fn row(&mut self, n: u128, family: &'static str) -> &mut SummaryRow {
        let bits = u128::BITS - n.leading_zeros();
        let rows = &mut self.rows_by_length[bits as usize];
        let index = rows.iter().position(|row| row.family == family).unwrap_or(rows.len());
        if index == rows.len() {
            rows.push(SummaryRow { family, bits, numbers: 0, failures: 0 });
        }
        &mut rows[index]
    }

    /// The rows that have a failure, by the family's name and then by length.
    pub(super) fn failed_rows(&self) -> Vec<SummaryRow> {
        let mut sorted: Vec<SummaryRow> = Vec::new();
        for rows in &self.rows_by_length {
            for &row in rows.iter().filter(|row| row.failures > 0) {
                sorted.insert(sorted.partition_point(|other| other.family <= row.family), row);
            }
        }
        sorted
    }
}

/// Writes a line for each family's run of consecutive lengths, such as
/// `primes, 33 to 64 bits: 950 of 960`.
pub(super) fn write_rows(f: &mut fmt::Formatter<'_>, rows: &[SummaryRow]) -> fmt::Result {
    for run in rows.chunk_by(|a, b| a.family == b.family && a.bits + 1 == b.bits) {
        let first = run[0];
        let last = run[run.len() - 1];
        let lengths = if run.len() == 1 {
            counted(first.bits.into(), "bit")
        } else {
            format!("{} to {} bits", first.bits, last.bits)
        };
        let mut failures = 0;
        let mut numbers = 0;
        for row in run {
            failures += row.failures;
            numbers += row.numbers;
        }
        write!(f, "\n  {}, {lengths}: {failures} of {numbers}", first.family)?;
    }
    Ok(())
}

//! The Jimmy numbers next to a number. Gaps between 64-bit primes are under 1600.

use super::lookup::{guarded, look_up};
use super::open::Table;
use crate::error::Result;

/// The least Jimmy number above `n`, if 64 bits hold one: from `table` as far as that
/// goes, and otherwise by the live test.
pub fn next(table: Option<&Table>, n: u64) -> Result<Option<u64>> {
    guarded(table, |table| first_of(table, (n..=u64::MAX).skip(1)))
}

/// The greatest Jimmy number below `n`, if there is one; found as by [`next`].
pub fn prev(table: Option<&Table>, n: u64) -> Result<Option<u64>> {
    guarded(table, |table| first_of(table, (1..n).rev()))
}

fn first_of(table: Option<&Table>, numbers: impl Iterator<Item = u64>) -> Result<Option<u64>> {
    for n in numbers {
        if look_up(table, n)? {
            return Ok(Some(n));
        }
    }
    Ok(None)
}

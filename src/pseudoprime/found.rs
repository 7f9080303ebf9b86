//! The list of numbers that a search, or a part of one, has found.
//!
//! A search may find one number from several of its primes, and a whole result may take a
//! gigabyte. So a long list drops its repeats before it grows, and then grows in small steps.

use serde::{Deserialize, Serialize};

use crate::json::ListOfDigits;
use crate::run::{map_in_parallel, sort_in_parallel};

/// From this many numbers on, a list that has reached its capacity drops its repeats before it grows.
const LONG_LIST: usize = 1 << 13;
/// A long list grows by half, but by no more than this many numbers (16 MiB) at a time. Once a
/// sixteenth of its length is more than that, it grows by a sixteenth.
const GROWTH_STEP: usize = 1 << 21;
/// The numbers that one parallel task checks.
const NUMBERS_PER_TASK: usize = 1024;

/// Numbers that a search has found. They are in any order, and may repeat, until they are
/// [finished](Self::finish).
#[derive(Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Found(#[serde(with = "ListOfDigits")] pub(crate) Vec<u64>);

impl Found {
    /// Adds the numbers of `part`. A long part is moved over in pieces, so that it is never held twice.
    pub(crate) fn add(&mut self, Self(mut part): Self) {
        if self.0.is_empty() {
            self.0 = part;
            return;
        }
        while part.len() > GROWTH_STEP {
            self.extend(&part.split_off(part.len() - GROWTH_STEP));
            part.shrink_to_fit();
        }
        self.extend(&part);
    }

    fn extend(&mut self, more: &[u64]) {
        if self.0.len() >= LONG_LIST && self.0.len() + more.len() > self.0.capacity() {
            self.drop_repeats();
            let len = self.0.len();
            let growth = (len / 2).min(GROWTH_STEP.max(len / 16));
            self.0.reserve_exact(growth + more.len());
        }
        self.0.extend_from_slice(more);
    }

    /// Sorts the list and drops its repeats. This uses one thread, because the caller may hold a
    /// lock that the other threads are waiting for.
    fn drop_repeats(&mut self) {
        let all = &mut self.0;
        let mut sorted_len = all.chunk_by(|a, b| a <= b).next().map_or(0, <[_]>::len);
        if sorted_len < all.len() / 8 * 7 {
            all.sort_unstable();
        } else {
            // Only a short tail is out of order. Sort a copy of it, and merge that in from the top.
            let mut tail = all[sorted_len..].to_vec();
            tail.sort_unstable();
            for (smaller_in_tail, n) in tail.into_iter().enumerate().rev() {
                while sorted_len > 0 && all[sorted_len - 1] > n {
                    all[sorted_len + smaller_in_tail] = all[sorted_len - 1];
                    sorted_len -= 1;
                }
                all[sorted_len + smaller_in_tail] = n;
            }
        }
        all.dedup();
    }

    /// Makes the numbers ascending and distinct.
    pub(crate) fn finish(&mut self) {
        sort_in_parallel(&mut self.0);
        self.0.dedup();
    }

    /// Checks numbers that were read from a file. The error names the first that fails `is_valid`,
    /// and says that it is not `what`.
    pub(super) fn check(
        &self,
        what: &str,
        is_valid: &(dyn Fn(u64) -> bool + Sync),
    ) -> Result<(), String> {
        let first_invalid = |numbers: &[u64]| numbers.iter().copied().find(|&n| !is_valid(n));
        let of_each_task = map_in_parallel(self.0.chunks(NUMBERS_PER_TASK), first_invalid);
        match of_each_task.into_iter().flatten().next() {
            Some(n) => Err(format!("{n} is not {what}")),
            None => Ok(()),
        }
    }
}

impl From<Found> for Vec<u64> {
    fn from(found: Found) -> Self {
        found.0
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::arith::plain::seeded;

    #[test]
    fn no_way_of_adding_loses_a_number_or_makes_one() {
        let mut rng = seeded();
        let mut sum = Found::default();
        let mut all = Vec::new();
        for len in [LONG_LIST, 5, 9000, GROWTH_STEP + 7, 0, 300_000] {
            let part = Vec::from_iter((0..len).map(|_| rng.random_range(0..1 << 22)));
            all.extend_from_slice(&part);
            sum.add(Found(part));
            sum.drop_repeats();
            all.sort_unstable();
            all.dedup();
            assert!(sum.0 == all, "{len}");
        }
    }
}

//! The result of some of a search's work.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::job::Exact;

/// A number is found from several of its primes. From this length on, a list drops its
/// repeats before it grows.
const LONG_LIST: usize = 1 << 16;

/// Numbers in any order, and perhaps repeated, until they are [finished](Self::finish).
#[derive(Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Found(pub(super) Vec<Exact>);

impl Found {
    pub(super) fn add(&mut self, Self(part): Self) {
        let sum = &mut self.0;
        if sum.len() >= LONG_LIST && sum.len() + part.len() > sum.capacity() {
            // Not in parallel: the caller may hold a lock that other workers wait for.
            sum.sort_unstable();
            sum.dedup();
            sum.reserve_exact(sum.len() / 2 + part.len());
        }
        sum.extend(part);
    }

    /// Makes them ascending and distinct.
    pub(super) fn finish(&mut self) {
        self.0.par_sort_unstable();
        self.0.dedup();
    }

    /// Names the first that is not `what` it should be.
    pub(super) fn check(
        &self,
        what: &str,
        fits: impl Fn(u64) -> bool + Sync,
    ) -> Result<(), String> {
        let stray = self.0.par_iter().find_first(|&&Exact(n)| !fits(n));
        stray.map_or(Ok(()), |Exact(n)| Err(format!("{n} is not {what}")))
    }
}

impl From<Found> for Vec<u64> {
    fn from(found: Found) -> Self {
        found.0.into_iter().map(|Exact(n)| n).collect()
    }
}

//! Finds the least few pseudoprimes of a range. That costs about as much as a search that stops at the
//! largest of them.
//!
//! The range is searched in consecutive parts, called *stages*, until they hold enough. Each stage ends
//! where the number found so far suggests that the last wanted one lies. For the least 1000 to base 2,
//! the first stage ends near 2^20 with about 250. That suggests 2^25, but a stage widens the range at
//! most eightfold, so the second ends near 2^23.
//!
//! Each stage runs as a job of its own. Its checkpoint names the stage, and also holds what the
//! earlier stages found.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::found::Found;
use super::search::Search;
use crate::error::Result;
use crate::job::{self, Checkpoint, Description, Plan, Shard};
use crate::json::Digits;
use crate::run::Run;
use crate::simd::Backend;

/// The least width of the first stage, in numbers. A narrower stage would cost no less.
pub(crate) const FIRST_WIDTH: u64 = 1 << 20;
/// Far from zero, the first stage's width is this many times the square root of its start. A window
/// search there lists every prime up to that root, so a narrower stage would save little.
const FIRST_WIDTH_IN_ROOTS: u64 = 2;
/// Each stage multiplies the width that has been searched by at least this, so that stages are few.
const LEAST_GROWTH: f64 = 1.3;
/// A stage multiplies the width by at most this, in a range from zero. There, each stage repeats the work
/// of those before it. For a narrow range far from zero, the limit falls towards [`LEAST_GROWTH`].
const MOST_GROWTH: f64 = 8.0;
/// About X^(5/12) pseudoprimes lie below X. So to hold r times as many, a range from zero must be
/// r^(12/5) times as wide.
const THINNING_EXPONENT: f64 = 2.4;

impl Search {
    /// The `count` least pseudoprimes of the range, ascending, or all of them if there are fewer.
    /// It searches ever wider parts of the range, and the progress starts from 0 for each part.
    ///
    /// ```
    /// use jimmy::primality::{Kind, Test};
    /// use jimmy::pseudoprime::Search;
    ///
    /// let search = Search::new(1..=u64::MAX).with_test(Test::of(Kind::StrongLucas));
    /// assert_eq!(search.first(3, jimmy::Run::default())?, [5459, 5777, 10877]);
    /// # Ok::<(), jimmy::Error>(())
    /// ```
    pub fn first(&self, count: u64, run: Run<'_>) -> Result<Vec<u64>> {
        self.first_saving(count, &Checkpoint::none(), run)
    }

    /// Finds the `count` least pseudoprimes as [`first`](Self::first) does, resuming from `checkpoint`
    /// and saving to it. Only a call with the same search and the same count can resume that file.
    pub fn first_saving(
        &self,
        count: u64,
        checkpoint: &Checkpoint,
        run: Run<'_>,
    ) -> Result<Vec<u64>> {
        if count == 0 {
            return Ok(Vec::new());
        }
        let opening = FirstFew::opening(self, count);
        let mut claim = checkpoint.claim(&opening, Shard::WHOLE);
        // Only the stage is read from the checkpoint here. `job::whole` reads the rest, and refuses a
        // checkpoint of another job.
        let saved = claim.saved_stage::<FirstFew>(run).map(|saved| saved.stage);
        let stage = saved.filter(|stage| stage.is_within(self.range())).unwrap_or(opening.stage);
        let mut job = FirstFew { stage, ..opening };
        let mut found = Found::default();
        loop {
            found = job::whole(&job, found, &mut claim, run)?;
            let Some(stage) = job.next_stage(&found) else {
                found.0.truncate(count.try_into().unwrap_or(usize::MAX));
                return Ok(found.into());
            };
            job.stage = stage;
            claim.begin_next_stage(run);
        }
    }
}

/// The search for the `count` least pseudoprimes, at one of its stages. A checkpoint stores these
/// fields by name.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct FirstFew {
    search: Search,
    #[serde(with = "Digits")]
    count: u64,
    stage: Part,
}

/// The part of the range that one stage searches, from `low` to `high` inclusive.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Part {
    #[serde(with = "Digits")]
    low: u64,
    #[serde(with = "Digits")]
    high: u64,
}

impl Part {
    fn is_within(&self, range: RangeInclusive<u64>) -> bool {
        [*range.start(), self.low, self.high, *range.end()].is_sorted()
    }
}

impl FirstFew {
    /// The job at its first stage.
    fn opening(search: &Search, count: u64) -> Self {
        let (start, stop) = search.range().into_inner();
        let width = FIRST_WIDTH.max(start.isqrt() * FIRST_WIDTH_IN_ROOTS);
        let high = start.saturating_add(width).min(stop);
        Self { search: search.clone(), count, stage: Part { low: start, high } }
    }

    /// The stage that follows this one, given all that has been `found` so far. There is none once
    /// that is enough, or the whole range has been searched.
    fn next_stage(&self, found: &Found) -> Option<Part> {
        let (start, stop) = self.search.range().into_inner();
        let searched_to = self.stage.high;
        if found.0.len() as u64 >= self.count || searched_to == stop {
            return None;
        }
        let high = next_stop(start, searched_to, found.0.len(), self.count).min(stop);
        Some(Part { low: searched_to + 1, high })
    }

    /// The search from `low` to the end of this stage.
    fn search_from(&self, low: u64) -> Search {
        Search::new(low..=self.stage.high).with_test(self.search.test().clone())
    }
}

impl Description for FirstFew {
    // A job recognises its files by how their command begins. So this must not begin with
    // "jimmy pseudoprimes", or `Search` would take these files for its own.
    const COMMAND: &'static str = "jimmy psp --first";
    const FORMAT_1_PLANS: &'static [(&'static str, u32, &'static str)] = &[];
    type Subtotal = Found;

    fn splits(&self) -> RangeInclusive<u32> {
        self.search.splits()
    }

    fn plan(&self, split: u32, backend: Backend) -> Box<dyn Plan<Found> + '_> {
        self.search_from(self.stage.low).owned_plan(split, backend)
    }

    fn nothing(&self) -> Found {
        Found::default()
    }

    fn add(&self, sum: &mut Found, part: Found) {
        sum.add(part);
    }

    fn finish(&self, sum: &mut Found) {
        sum.finish();
    }

    fn check(&self, part: &Found) -> Result<(), String> {
        self.search_from(*self.search.range().start()).check(part)
    }
}

/// Where the next stage should end, if `start..=searched_to` holds `found` pseudoprimes and `wanted`
/// are sought. It is past `searched_to`, unless that is 2^64-1.
pub(crate) fn next_stop(start: u64, searched_to: u64, found: usize, wanted: u64) -> u64 {
    let width = (searched_to - start) as f64 * growth(start, searched_to, found, wanted);
    start.saturating_add(width as u64).max(searched_to.saturating_add(1))
}

/// The factor by which to widen the range from `start` to `high`, which holds `found` pseudoprimes,
/// so that it probably holds `wanted`.
fn growth(start: u64, high: u64, found: usize, wanted: u64) -> f64 {
    // Aim two standard deviations past the wanted count. The 0.5 keeps the ratio finite if `found` is 0.
    let ratio = (wanted as f64 + 2.0 * (wanted as f64).sqrt()) / (found as f64 + 0.5);
    // This is 1 for a range from zero, and near 0 for a narrow window, whose density is constant.
    let share_from_zero = (high - start) as f64 / high.max(1) as f64;
    let factor = libm::pow(ratio, 1.0 + (THINNING_EXPONENT - 1.0) * share_from_zero);
    factor.clamp(LEAST_GROWTH, LEAST_GROWTH + (MOST_GROWTH - LEAST_GROWTH) * share_from_zero)
}

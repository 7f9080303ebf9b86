//! The search for the pseudoprimes of a range: its public interface, and its form in a file.
//! The choice of a method is in [`method`](super::method).

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::found::Found;
use super::lucas::remaining::RemainingParameters;
use super::lucas::search::LucasSearch;
use super::method::Method;
use super::plan::splits::{SEARCHES_OF_FORMAT_1, SPLITS};
use super::target::Target;
use crate::choice::Choice;
use crate::error::{Result, SearchError};
use crate::job::{self, Checkpoint, Description, Estimate, Job, Plan, Shard};
use crate::json::Digits;
use crate::primality::{Bases, Kind, Parity, Test};
use crate::run::{Run, map_in_parallel};
use crate::simd::Backend;

/// [`Search::may_skip_terms`] searches below a range that starts at this number or before, which takes
/// only milliseconds. Below a later start, it assumes that there is a pseudoprime.
const LARGEST_CHECKED_START: u64 = 100_000;
/// The numbers that one parallel task tests when a result is narrowed.
const NUMBERS_PER_TASK: usize = 1024;

/// A search for the pseudoprimes of a range, to any test. It is a [`Job`], so it can be estimated,
/// saved and split into shards.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(into = "StoredSearch", try_from = "StoredSearch")]
pub struct Search {
    range: RangeInclusive<u64>,
    test: Test,
}

impl Search {
    /// The search for the Fermat pseudoprimes to base 2 in `range`.
    pub fn new(range: RangeInclusive<u64>) -> Self {
        // The methods need a start that is at most the stop, and 0..=0 holds no pseudoprime.
        let range = if range.is_empty() { 0..=0 } else { range };
        Self { range, test: Test::default() }
    }

    /// Searches for the pseudoprimes to `test` instead.
    #[must_use]
    pub fn with_test(self, test: Test) -> Self {
        Self { test, ..self }
    }

    /// Leaves out the even pseudoprimes, which only the weak test and Fermat's test to odd bases have.
    /// Call this after [`with_test`](Self::with_test), which would undo it.
    #[must_use]
    pub fn odd_only(self) -> Self {
        Self { test: self.test.odd_only(), ..self }
    }

    /// The range that is searched.
    pub fn range(&self) -> RangeInclusive<u64> {
        self.range.clone()
    }

    /// The test that the pseudoprimes fool.
    pub fn test(&self) -> &Test {
        &self.test
    }

    /// Every pseudoprime of the range, ascending.
    ///
    /// A narrow range takes a time that grows with its width. No range takes much longer than a
    /// search from 1 to its end.
    pub fn run(&self, run: Run<'_>) -> Result<Vec<u64>> {
        job::whole_unsaved(self, run).map(Vec::from)
    }

    /// Narrows `found`, which is this search's result, to the pseudoprimes of a stricter `test`.
    /// Returns the search that would have found just those. So one set of shards serves several
    /// kinds of test.
    ///
    /// It fails if `test` may have pseudoprimes that this search did not look for.
    ///
    /// ```
    /// use jimmy::primality::{Kind, Test};
    ///
    /// let search = jimmy::pseudoprime::Search::new(1..=1000);
    /// let mut found = vec![341, 561, 645];
    /// search.narrow(&mut found, Test::of(Kind::Carmichael))?;
    /// assert_eq!(found, [561]);
    /// # Ok::<(), jimmy::Error>(())
    /// ```
    pub fn narrow(&self, found: &mut Vec<u64>, test: Test) -> Result<Self> {
        let test = test.within_restrictions_of(&self.test)?;
        if !test.implies(&self.test) {
            return Err(SearchError::CannotNarrow {
                searched: self.test.kind.name(),
                wanted: test.kind.name(),
                has_other_bases: self.test.bases().is_some()
                    && test.chosen_bases() != self.test.chosen_bases(),
            }
            .into());
        }
        if test != self.test {
            // The list may take a gigabyte, so the numbers that fail are marked in place, with 0.
            map_in_parallel(found.chunks_mut(NUMBERS_PER_TASK), |numbers| {
                for n in numbers {
                    if !test.passes((*n).into()) {
                        *n = 0;
                    }
                }
            });
            found.retain(|&n| n > 0);
        }
        Ok(self.clone().with_test(test))
    }

    /// Whether the test may have a pseudoprime below the range. If it has, then indices and counts
    /// of this search's result differ from those of the whole sequence, as the OEIS has them.
    ///
    /// The answer is exact for a range that starts at 100,000 or below. For a later start, it is
    /// always `true`.
    pub fn may_skip_terms(&self, run: Run<'_>) -> Result<bool> {
        match *self.range.start() {
            0 | 1 => Ok(false),
            start @ ..=LARGEST_CHECKED_START => {
                let below = Self::new(1..=start - 1).with_test(self.test.clone());
                Ok(!below.run(run)?.is_empty())
            }
            _ => Ok(true),
        }
    }

    /// The plan of this search, in a form that may outlive the search.
    pub(super) fn owned_plan(&self, split: u32, backend: Backend) -> Box<dyn Plan<Found>> {
        let target = Target::new(self.range(), self.test.clone(), split, backend);
        // A Lucas test with bases is searched by its bases, and what they pass gets the Lucas test.
        if self.test.bases().is_none() {
            return Box::new(LucasSearch::new(target));
        }
        Method::cheapest(&target).plan(target)
    }

    /// A plan by a slower method, to confirm what [`owned_plan`](Self::owned_plan) finds in a wide range.
    /// For a test with bases it is the window search. For a Lucas test it tests every odd number.
    pub(crate) fn confirming_plan(&self, split: u32, backend: Backend) -> Box<dyn Plan<Found>> {
        let target = Target::new(self.range(), self.test.clone(), split, backend);
        match self.test.by_parameter().next() {
            Some(first) => {
                Box::new(RemainingParameters::new(target.of_parameter(first), self.test.clone()))
            }
            None => Method::Window.plan(target),
        }
    }
}

impl Job for Search {
    type Answer = Vec<u64>;

    job::shard_methods!();

    fn solve_saving(&self, checkpoint: &Checkpoint, run: Run<'_>) -> Result<Vec<u64>> {
        job::solve(self, checkpoint, run).map(Vec::from)
    }

    fn estimate(&self, shard: Shard, run: Run<'_>) -> Estimate {
        job::estimate(self, shard, run)
    }
}

impl Description for Search {
    const COMMAND: &'static str = "jimmy pseudoprimes";
    const FORMAT_1_PLANS: &'static [(&'static str, u32, &'static str)] = &SEARCHES_OF_FORMAT_1;
    type Subtotal = Found;

    fn splits(&self) -> RangeInclusive<u32> {
        SPLITS
    }

    fn plan(&self, split: u32, backend: Backend) -> Box<dyn Plan<Self::Subtotal> + '_> {
        self.owned_plan(split, backend)
    }

    fn plan_for_estimate(&self, backend: Backend) -> Box<dyn Plan<Self::Subtotal> + '_> {
        if self.test.bases().is_some() {
            return self.plan(*SPLITS.end(), backend);
        }
        let target = Target::newest(self.range(), self.test.clone(), backend);
        Box::new(LucasSearch::for_estimate(target))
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
        part.check("a pseudoprime of its range", &|n| {
            self.range.contains(&n) && self.test.is_fooled_by(n.into())
        })
    }
}

/// A search as a shard or a checkpoint names it. A field is left out if it has its default value or
/// makes no difference, so that two ways to ask for one search give the same text.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredSearch {
    #[serde(with = "Digits")]
    start: u64,
    #[serde(with = "Digits")]
    stop: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    bases: Option<Bases>,
    #[serde(skip_serializing_if = "Option::is_none")]
    kind: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    odd: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    even: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    factors: Option<u64>,
}

impl From<Search> for StoredSearch {
    fn from(Search { range, test }: Search) -> Self {
        Self {
            start: *range.start(),
            stop: *range.end(),
            bases: test.chosen_bases().cloned(),
            kind: (test.kind != Kind::Fermat).then(|| test.kind.name().into()),
            odd: (test.parity == Parity::Odd && test.can_pass_even()).then_some(true),
            even: (test.parity == Parity::Even).then_some(true),
            factors: test.factor_count,
        }
    }
}

impl TryFrom<StoredSearch> for Search {
    type Error = String;

    fn try_from(stored: StoredSearch) -> Result<Self, String> {
        let kind = match &stored.kind {
            Some(name) => Kind::named(name).map_err(|_| format!("unknown kind `{name}`"))?,
            None => Kind::Fermat,
        };
        let test = Test::with_optional_bases(kind, stored.bases)
            .restricted(stored.odd == Some(true), stored.even == Some(true), stored.factors)
            .map_err(|error| error.to_string())?;
        Ok(Self::new(stored.start..=stored.stop).with_test(test))
    }
}

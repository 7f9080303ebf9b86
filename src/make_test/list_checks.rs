//! Holds a user's list of base-2 pseudoprimes against Jimmy's own search.
//!
//! A test that is made from a list is wrong if the list lacks a composite which the test accepts. Only
//! the whole search could show that nothing is missing. So the whole search is run where it is quick.
//! For a longer range, these parts of it are run:
//!
//! | Part | Catches |
//! |---|---|
//! | From the list's last number to the end of the range | Any list that stops short |
//! | The numbers up to 2^36 | A list of the wrong kind, or one that lacks its start |
//! | The list's widest gap, if that is quick | A lost block of lines |
//! | Evenly spaced slices of the whole search | A list that lacks a large share of the composites |
//!
//! Every choice here rests on [the model](super::model), so one list gives one result on all machines.

use std::ops::RangeInclusive;

use super::design::survives_division;
use super::finding::fixed_base_search;
use super::model::{expected_pseudoprimes, seconds_for_base_2, seconds_for_window};
use super::proved::ListCheck;
use crate::error::{MakeTestError, Result};
use crate::job::{Description, Slice};
use crate::primality::{Kind, Test};
use crate::pseudoprime::Search;
use crate::run::{Run, map_in_parallel, sort_in_parallel};

/// Up to this number a list is always compared with the search, which takes a tenth of a second.
const ALWAYS_COMPARED_TO: u64 = 1 << 36;
/// The core seconds that each optional check may take: a wait that nobody minds. Up to about
/// 2 * 10^12, that is enough for the whole search.
pub(super) const CHECK_SECONDS: f64 = 2.0;
/// The core seconds that may be spent on searching past the end of a list. An hour covers the usual
/// gap between two strong pseudoprimes even near 2^64, where such a gap takes about 12 minutes.
const MOST_SECONDS_PAST_END: f64 = 3600.0;
/// A list is refused with no search if more strong pseudoprimes than this are expected between its
/// last one and the end of the range. A complete list has such a gap by a chance of about 10^-8.
const MOST_EXPECTED_PAST_END: f64 = 20.0;
/// How many slices of the search are sampled. They share [`CHECK_SECONDS`].
const SAMPLED_SLICES: usize = 64;

/// A list that claims to hold every strong pseudoprime to base 2 up to `max`.
pub(super) struct ListClaim<'a> {
    /// The list's strong pseudoprimes that are in range and survive trial division, ascending.
    pub(super) composites: &'a [u64],
    /// The list's largest pseudoprime of any kind, which may lie past `max`.
    pub(super) largest: u64,
    pub(super) max: u64,
}

impl ListClaim<'_> {
    /// Fails if the search finds a composite that the list lacks. Otherwise it says how much of the
    /// list was confirmed. Each optional check may take `seconds`.
    pub(super) fn check(&self, seconds: f64, run: Run<'_>) -> Result<ListCheck> {
        let run = run.silent();
        self.compare(1..=self.max.min(ALWAYS_COMPARED_TO), run)?;
        if self.max <= ALWAYS_COMPARED_TO {
            return Ok(ListCheck::Whole);
        }
        if seconds_for_base_2(self.max) <= seconds {
            self.compare(ALWAYS_COMPARED_TO..=self.max, run)?;
            return Ok(ListCheck::Whole);
        }
        self.check_end(run)?;
        self.check_widest_gap(seconds, run)?;
        let sample = sample_of_search(self.max, seconds, run)?;
        self.check_holds(&sample)?;
        Ok(ListCheck::Sampled {
            trusted_from: ALWAYS_COMPARED_TO,
            trusted_to: self.largest.min(self.max),
            sampled: sample.len() as u64,
        })
    }

    /// Searches from the list's end to `max`, or fails if that would take too long.
    fn check_end(&self, run: Run<'_>) -> Result<()> {
        let Self { largest, max, .. } = *self;
        let last = self.composites.last().copied().unwrap_or_default();
        if expected_between(last.max(ALWAYS_COMPARED_TO), max) > MOST_EXPECTED_PAST_END {
            return Err(MakeTestError::ListEndsEarly { max, last }.into());
        }
        if largest >= max {
            return Ok(());
        }
        if seconds_for_window(largest, max) > MOST_SECONDS_PAST_END {
            return Err(MakeTestError::ListEndsEarly { max, last }.into());
        }
        self.compare(largest..=max, run)
    }

    /// Searches the gap between neighbours of the list in which the most composites are expected. The
    /// end of the range counts as the last neighbour.
    fn check_widest_gap(&self, seconds: f64, run: Run<'_>) -> Result<()> {
        let start = self.composites.partition_point(|&n| n <= ALWAYS_COMPARED_TO);
        let mut widest = (ALWAYS_COMPARED_TO, ALWAYS_COMPARED_TO);
        let mut most_expected = 0.0;
        let mut low = ALWAYS_COMPARED_TO;
        let mut expected_to_low = expected_pseudoprimes(low);
        for &high in self.composites[start..].iter().chain([&self.max]) {
            let expected_to_high = expected_pseudoprimes(high);
            if expected_to_high - expected_to_low > most_expected {
                most_expected = expected_to_high - expected_to_low;
                widest = (low, high);
            }
            low = high;
            expected_to_low = expected_to_high;
        }
        // If the gap is too wide to search, its start is searched.
        let (low, high) = widest;
        let mut ends = (0..64).map(|halvings| low + ((high - low) >> halvings));
        match ends.find(|&end| seconds_for_window(low, end) <= seconds) {
            Some(end) => self.compare(low..=end, run),
            None => Ok(()),
        }
    }

    /// Fails if the list lacks a strong pseudoprime of the `range`.
    fn compare(&self, range: RangeInclusive<u64>, run: Run<'_>) -> Result<()> {
        self.check_holds(&Search::new(range).with_test(Test::of(Kind::Strong)).run(run)?)
    }

    fn check_holds(&self, found: &[u64]) -> Result<()> {
        let is_missing =
            |&&n: &&u64| survives_division(n) && self.composites.binary_search(&n).is_err();
        match found.iter().find(is_missing) {
            Some(&missing) => Err(MakeTestError::ListLacks { max: self.max, missing }.into()),
            None => Ok(()),
        }
    }
}

/// About how many composites that pass base 2 lie between the two numbers.
fn expected_between(low: u64, high: u64) -> f64 {
    expected_pseudoprimes(high) - expected_pseudoprimes(low)
}

/// Runs slices of the search for base 2 up to `max`, for about `seconds` in all. Returns the composites
/// past [`ALWAYS_COMPARED_TO`] that they find and that survive trial division, ascending.
fn sample_of_search(max: u64, seconds: f64, run: Run<'_>) -> Result<Vec<u64>> {
    let search = fixed_base_search(&[2], max)?;
    let plan = search.plan(*search.splits().end(), run.backend);
    let seconds_per_slice = seconds / SAMPLED_SLICES as f64;
    let units = Vec::from_iter(
        (0..plan.units()).filter(|&unit| plan.can_slice(unit) || plan.cost(unit) <= seconds),
    );
    // The slices are evenly spaced by the time of the search, so a long unit may get several.
    let mut total_seconds = 0.0;
    let unit_ends = Vec::from_iter(units.iter().map(|&unit| {
        total_seconds += plan.cost(unit);
        total_seconds
    }));
    let run_slice = |place: usize| {
        let moment = (place as f64 + 0.5) / SAMPLED_SLICES as f64 * total_seconds;
        let Some(&unit) = units.get(unit_ends.partition_point(|&end| end < moment)) else {
            return Vec::new();
        };
        let slices = (plan.cost(unit) / seconds_per_slice).ceil().max(1.0) as u64;
        let slices = if plan.can_slice(unit) { slices } else { 1 };
        Vec::from(plan.worker(run)(unit, Slice::new(place as u64 % slices, slices)))
    };
    let mut found = map_in_parallel(0..SAMPLED_SLICES, run_slice).concat();
    run.go_on()?;
    found.retain(|&n| n > ALWAYS_COMPARED_TO && survives_division(n));
    sort_in_parallel(&mut found);
    found.dedup();
    Ok(found)
}

#[cfg(test)]
mod tests {
    use std::sync::LazyLock;

    use super::*;
    use crate::error::Error;

    const MAX: u64 = 1 << 38;
    /// Too little time for the whole search up to `MAX`, so that only its parts are run.
    const SECONDS: f64 = 0.1;

    static COMPOSITES: LazyLock<Vec<u64>> = LazyLock::new(|| {
        let search = Search::new(1..=MAX).with_test(Test::of(Kind::Strong));
        search.run(Run::default()).unwrap().into_iter().filter(|&n| survives_division(n)).collect()
    });

    /// Checks the true list, less the composites at the places that `is_lost` names.
    fn check_without(is_lost: impl Fn(usize) -> bool) -> Result<ListCheck> {
        let kept = (0..COMPOSITES.len()).filter(|&place| !is_lost(place));
        let composites = Vec::from_iter(kept.map(|place| COMPOSITES[place]));
        let largest = *composites.last().unwrap();
        ListClaim { composites: &composites, largest, max: MAX }.check(SECONDS, Run::default())
    }

    fn missing(outcome: Result<ListCheck>) -> u64 {
        match outcome {
            Err(Error::MakeTest(MakeTestError::ListLacks { missing, .. })) => missing,
            other => panic!("{other:?}"),
        }
    }

    #[test]
    fn a_complete_list_is_trusted_only_up_to_its_last_number() {
        let Ok(ListCheck::Sampled { trusted_to, sampled, .. }) = check_without(|_| false) else {
            panic!("the list should have been sampled");
        };
        assert_eq!(Some(&trusted_to), COMPOSITES.last());
        assert!(sampled > 100, "{sampled}");
    }

    #[test]
    fn the_loss_of_the_last_composite_is_seen() {
        let last = COMPOSITES.len() - 1;
        assert_eq!(missing(check_without(|place| place == last)), COMPOSITES[last]);
        let error = check_without(|place| place > last - 100).unwrap_err();
        assert!(error.to_string().contains("end at"), "{error}");
    }

    #[test]
    fn a_lost_block_is_seen_as_the_widest_gap() {
        assert_eq!(missing(check_without(|place| (9000..9030).contains(&place))), COMPOSITES[9000]);
    }

    #[test]
    fn scattered_losses_are_seen_by_the_sample() {
        let is_lost = |place| (8000..12_000).contains(&place) && place % 10 == 0;
        let found = missing(check_without(is_lost));
        assert!(is_lost(COMPOSITES.binary_search(&found).unwrap()));
    }
}

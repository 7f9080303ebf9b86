//! Chooses how to meet a request: by a stored test, by quick searches, or by one long search.
//!
//! For the bound 2^32 a single strong test is stored, so nothing is searched. For 2^36 the search for
//! a single test would be long, so the quick search of base 2 is run, which gives two strong tests. A
//! request for one strong test with the bound 2^36 gets the long search.
//!
//! The choice rests on the formulas of [`model`](super::model), and never on a clock.

use super::limits::{DEFAULT_BYTES, Limits, MOST_BYTES, MOST_TESTS, check_limits};
use super::model::{Approach, Forecast, Margin, forecasts};
use super::proved::ProvedTest;
use super::sizing::Effort;
use super::stored::stored_tests;
use crate::error::{AskedLimits, Error, MakeTestError, Obstacle, Result};
use crate::sorting::sorted_by_key;

// The three limits below were chosen, and not measured: they say how long a user is taken to be willing
// to wait. They are compared with the model's core seconds. No proof depends on them, but changing one
// changes which test some requests get.

/// A stored test ranks as a search of this many core seconds. So a shorter search wins, if its
/// test has no more strong tests. A table that is made for the requested range may be smaller than
/// the stored table. Half a second is a wait that goes unnoticed, and covers base 2 up to 3 * 10^11.
const STORED_SECONDS: f64 = 0.5;
/// A search of up to this many core seconds is *quick*: worth running just to save a strong test.
/// Six are about three seconds on two cores, and cover base 2 up to 10^13.
const QUICK_SECONDS: f64 = 6.0;
/// A search of more core seconds than this, a day, is refused. That allows the bases 2 and 15 up to
/// 2^64, which take hours, but not base 2 alone, which takes days.
const MOST_SECONDS: f64 = 86_400.0;

/// One way to get a test.
pub(super) enum Attempt {
    Stored(&'static ProvedTest),
    Search(Approach, Effort),
}

/// How a request will be met.
pub(super) struct Strategy {
    pub(super) limits: Limits,
    /// What to try, in order, until a test is found.
    pub(super) attempts: Vec<Attempt>,
    /// Whether the search is not quick. A long search is the only attempt, and may have a checkpoint.
    pub(super) is_long: bool,
}

/// Chooses the strategy for a request, or words its refusal.
#[derive(Clone, Copy)]
pub(super) struct Chooser {
    pub(super) asked: AskedLimits,
    pub(super) may_use_stored: bool,
}

impl Chooser {
    pub(super) fn choose(self) -> Result<Strategy> {
        check_limits(self.asked)?;
        // The two sets of limits differ only if no size was asked for. A table above the default
        // size is then better than a search that may fail, or than a long search.
        let small_limits = Limits::new(self.asked, DEFAULT_BYTES);
        let large_limits = Limits::new(self.asked, MOST_BYTES);
        let may_be_small = self.asked.bytes.is_some() || self.can_promise(small_limits);
        let small = self.within(small_limits, Margin::Optimistic).filter(|_| may_be_small);
        let large = self.within(large_limits, Margin::Optimistic);
        match (small, large) {
            (Some(small), Some(large)) if small.is_long && !large.is_long => Ok(large),
            (Some(strategy), _) | (None, Some(strategy)) => Ok(strategy),
            (None, None) => Err(self.refusal()),
        }
    }

    /// Whether a test within the limits will be found even if its table needs more room than the
    /// model expects.
    fn can_promise(self, limits: Limits) -> bool {
        self.within(limits, Margin::Pessimistic).is_some()
    }

    /// The strategy for these limits, or `None` if no test is expected to fit them.
    fn within(self, limits: Limits, margin: Margin) -> Option<Strategy> {
        let fitting = stored_tests().iter().filter(|test| self.may_use_stored && test.fits(limits));
        let stored = fitting.min_by_key(|test| (test.tests(), test.table_bytes()));
        let sure_searches = forecasts(limits, Margin::Pessimistic, Effort::Quick);
        if stored.is_some() || sure_searches.iter().any(is_quick) {
            Some(quick_attempts(stored, limits, margin))
        } else {
            one_full_search(limits, margin)
        }
    }

    /// The error for a request that cannot be met. It names the nearest requests that can: one
    /// with more bytes, one with more strong tests, and one whose range ends at a lower power of 2.
    pub(super) fn refusal(self) -> Error {
        let asked = self.asked;
        let limits = Limits::new(asked, MOST_BYTES);
        let mut nearest = Vec::new();

        let has_room = |bytes| self.can_promise(Limits { bytes, ..limits });
        if let Some(bytes) = least_that_holds(limits.bytes + 1, MOST_BYTES, has_room) {
            nearest.push(AskedLimits { bytes: Some(bytes), ..asked });
        }
        let mut more_tests = limits.tests + 1..=MOST_TESTS;
        if let Some(tests) = more_tests.find(|&tests| self.can_promise(Limits { tests, ..limits }))
        {
            nearest.push(AskedLimits { tests: Some(tests), ..asked });
        }
        let mut lower_powers = (0..64).rev().map(|bits| 1 << bits).filter(|&max| max < limits.max);
        if let Some(max) = lower_powers.find(|&max| self.can_promise(Limits { max, ..limits })) {
            nearest.push(AskedLimits { max, ..asked });
        }

        let table_fits = !forecasts(limits, Margin::Pessimistic, Effort::Full).is_empty();
        let is_too_long = table_fits && !self.can_promise(limits);
        let obstacle = if is_too_long { Obstacle::SearchTooLong } else { Obstacle::TableTooSmall };
        MakeTestError::Unmet { asked, obstacle, nearest }.into()
    }

    /// The error for a search that found no table for composites of this weight. It names a size
    /// that has room for them.
    pub(super) fn table_not_found(self, weight_bits: f64) -> Error {
        let asked = self.asked;
        // Whatever the weight, the size that is named exceeds the size that the user asked for.
        let a_little_larger = asked.bytes.unwrap_or_default().saturating_add(4);
        let bytes = Effort::Quick.least_bytes(weight_bits).max(a_little_larger);
        let nearest = vec![AskedLimits { bytes: Some(bytes), ..asked }];
        MakeTestError::Unmet { asked, obstacle: Obstacle::TableNotFound, nearest }.into()
    }
}

fn is_quick(forecast: &Forecast) -> bool {
    forecast.core_seconds <= QUICK_SECONDS
}

/// The stored test and every quick search: those with the fewest strong tests first, and among
/// those the shortest first.
fn quick_attempts(stored: Option<&'static ProvedTest>, limits: Limits, margin: Margin) -> Strategy {
    struct Ranked {
        tests: u32,
        core_seconds: f64,
        attempt: Attempt,
    }
    let mut ranked = Vec::new();
    if let Some(test) = stored {
        let attempt = Attempt::Stored(test);
        ranked.push(Ranked { tests: test.tests(), core_seconds: STORED_SECONDS, attempt });
    }
    for forecast in forecasts(limits, margin, Effort::Quick).into_iter().filter(is_quick) {
        let Forecast { approach, tests, core_seconds } = forecast;
        let attempt = Attempt::Search(approach, Effort::Quick);
        ranked.push(Ranked { tests, core_seconds, attempt });
    }
    // Doubles that are not negative have the same order as their bits.
    let ranked = sorted_by_key(ranked, |it| {
        u128::from(it.tests) << 64 | u128::from(it.core_seconds.to_bits())
    });
    let attempts = ranked.into_iter().map(|ranked| ranked.attempt).collect();
    Strategy { limits, attempts, is_long: false }
}

/// The shortest search whose table is sure to fit. If none is sure, it is the search whose test
/// has the most strong tests, since more fixed bases leave fewer composites for the table.
fn one_full_search(limits: Limits, margin: Margin) -> Option<Strategy> {
    let mut possible = forecasts(limits, margin, Effort::Full);
    possible.retain(|forecast| forecast.core_seconds <= MOST_SECONDS);
    let sure = forecasts(limits, Margin::Pessimistic, Effort::Full);
    let is_sure = |forecast: &&Forecast| sure.iter().any(|it| it.approach == forecast.approach);
    let by_time = |a: &&Forecast, b: &&Forecast| a.core_seconds.total_cmp(&b.core_seconds);

    let shortest_sure = possible.iter().filter(is_sure).min_by(by_time);
    // Of two searches for two tests, the longer is of base 15, which needs the smaller table.
    let most_room = possible.iter().max_by(|a, b| a.tests.cmp(&b.tests).then(by_time(a, b)));
    let chosen = shortest_sure.or(most_room)?;
    let attempts = vec![Attempt::Search(chosen.approach, Effort::Full)];
    Some(Strategy { limits, attempts, is_long: !is_quick(chosen) })
}

/// A binary search for the least number of `low..=high` for which `holds` is true. `holds` must
/// be true for all larger numbers too.
fn least_that_holds(mut low: u64, mut high: u64, holds: impl Fn(u64) -> bool) -> Option<u64> {
    if low > high || !holds(high) {
        return None;
    }
    while low < high {
        let middle = low.midpoint(high);
        if holds(middle) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    Some(low)
}

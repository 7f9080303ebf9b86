//! Seeks the least number on which the program exceeds its time limit.
//!
//! Bisecting 10,000 numbers could take 14 whole time limits. So the search walks up from the least
//! number in *probes*, which are runs on a few numbers. A probe gets only about twice the time that the
//! program's speed so far calls for. A number is blamed only if it exceeds the whole limit by itself.

use std::time::Duration;

use super::runner::{Runner, Trial};
use crate::check::round::Round;
use crate::error::Result;

/// The search may take this many time limits, in addition to [`SEARCH_STARTS`].
const SEARCH_TIME_LIMITS: u32 = 3;
/// The search is also allowed the time that this many starts of the program take.
const SEARCH_STARTS: u32 = 60;
/// After a probe that ends in time, the next has this many times more numbers. After a probe that is
/// stopped, the next has this many times fewer.
const PROBE_FACTOR: usize = 4;
/// The extra time that each probe gets, for a busy machine. If a probe is stopped too early, that
/// only costs more probes.
const PROBE_MARGIN: Duration = Duration::from_millis(25);

/// A walk over some numbers, which yields the trials that it makes.
pub(super) struct HangSearch<'a> {
    runner: &'a Runner<'a>,
    round: &'a Round,
    /// The indices of the numbers that no probe has finished yet, ascending by number.
    suspects: &'a [u32],
    /// How long the program takes on an input with no number.
    startup_time: Duration,
    time_left: Duration,
    probe_len: usize,
    time_per_number: Duration,
    /// How many suspects come after the numbers of the last probe that was stopped. One of that probe's
    /// numbers may hang, so `probe_len` does not grow until shorter probes have finished them all.
    after_stopped: usize,
}

impl<'a> HangSearch<'a> {
    pub(super) fn new(
        runner: &'a Runner<'a>,
        round: &'a Round,
        ascending: &'a [u32],
        startup_time: Duration,
    ) -> Self {
        let limits = runner.time_limit(ascending.len()).saturating_mul(SEARCH_TIME_LIMITS);
        Self {
            runner,
            round,
            suspects: ascending,
            startup_time,
            time_left: limits.saturating_add(startup_time * SEARCH_STARTS),
            probe_len: 1,
            time_per_number: Duration::ZERO,
            after_stopped: usize::MAX,
        }
    }

    /// The next probe that ended, or else a trial that timed out on a single number. It returns `None`
    /// when the numbers or the time are used up.
    pub(super) fn next_trial(&mut self) -> Result<Option<Trial>> {
        while !self.suspects.is_empty() && !self.time_left.is_zero() {
            let (probe, rest) = self.suspects.split_at(self.probe_len.min(self.suspects.len()));
            let expected =
                self.startup_time * 3 / 2 + self.time_per_number * 2 * probe.len() as u32;
            let whole_limit = self.runner.time_limit(probe.len());
            let limit = match probe {
                [_] => whole_limit,
                _ => whole_limit.min(expected + PROBE_MARGIN),
            };
            let trial = self.runner.trial_within(self.round, probe.to_vec(), limit)?;
            self.time_left = self.time_left.saturating_sub(trial.outcome.time);
            if trial.is_timeout() && probe.len() > 1 {
                self.probe_len = probe.len().div_ceil(PROBE_FACTOR);
                self.after_stopped = rest.len();
                continue;
            }
            self.suspects = rest;
            if !trial.is_timeout() {
                let time = trial.outcome.time.saturating_sub(self.startup_time);
                self.time_per_number = time / probe.len() as u32;
                if rest.len() <= self.after_stopped {
                    self.probe_len *= PROBE_FACTOR;
                }
            }
            return Ok(Some(trial));
        }
        Ok(None)
    }

    /// Tries the largest prime that is left, and returns the trial if it timed out. A program that is
    /// merely slow, such as trial division, is slowest on that number.
    pub(super) fn timeout_on_largest_prime(&self) -> Result<Option<Trial>> {
        let is_prime = |&&index: &&u32| self.round.is_prime(index as usize);
        let Some(&prime) = self.suspects.iter().rfind(is_prime) else { return Ok(None) };
        Ok(Some(self.runner.trial(self.round, vec![prime])?).filter(Trial::is_timeout))
    }
}

//! Projects the length of a run from its progress.

/// A run that takes more seconds than this is *long*.
const LONG_SECONDS: f64 = 60.0;
/// Before this many seconds, a run's own speed says little about its length.
const WARM_UP_SECONDS: f64 = 5.0;

/// What is known of a run's speed. It is fed from the callbacks of a [`Run`](crate::Run).
///
/// ```
/// let mut pace = jimmy::Pace::default();
/// pace.report(0.0);
/// pace.report(0.125);
/// // An eighth took 10 seconds, so the rest will take 70.
/// assert_eq!(pace.seconds_left(10.0), Some(70.0));
/// assert!(pace.is_long(10.0));
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Pace {
    /// The fraction that was already done when this run began, as after resuming from a checkpoint. It
    /// is taken from the first report.
    at_start: Option<f64>,
    done: f64,
    /// This run's whole time in seconds, if that was estimated beforehand.
    expected: Option<f64>,
}

impl Pace {
    /// Records the fraction that is done, from 0 to 1. Reports may come out of order.
    pub fn report(&mut self, done: f64) {
        self.at_start.get_or_insert(done);
        self.done = self.done.max(done);
    }

    /// Records an estimate of the run's whole time. It is used until the run's own speed is known.
    pub fn expect(&mut self, seconds: f64) {
        self.expected = Some(seconds);
    }

    /// The largest fraction that has been reported.
    pub fn done(self) -> f64 {
        self.done
    }

    /// The time left, once the run has lasted `elapsed` seconds. It is `None` if there is neither an
    /// estimate nor any progress.
    pub fn seconds_left(self, elapsed: f64) -> Option<f64> {
        let advance = self.done - self.at_start.unwrap_or(0.0);
        match self.expected {
            Some(expected) if elapsed < WARM_UP_SECONDS || advance <= 0.0 => {
                Some((expected - elapsed).max(0.0))
            }
            _ => (advance > 0.0).then(|| elapsed * (1.0 - self.done) / advance),
        }
    }

    /// Whether the whole run is known to take over a minute, once it has lasted `elapsed` seconds. A long
    /// job saves its progress at once, and the programs announce its length.
    pub fn is_long(self, elapsed: f64) -> bool {
        let is_known = self.expected.is_some() || elapsed >= WARM_UP_SECONDS;
        is_known && self.seconds_left(elapsed).is_some_and(|left| elapsed + left > LONG_SECONDS)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_is_long_by_its_estimate_at_first_and_then_by_its_own_speed() {
        let pace = |expected, done| Pace { at_start: Some(0.5), done, expected };
        assert!(pace(Some(61.0), 0.5).is_long(0.0));
        assert!(!pace(Some(59.0), 0.501).is_long(4.0));
        assert!(!pace(None, 0.501).is_long(4.0));
        // Half of the job was left at the start. If 0.04 takes 5 seconds, that half takes 62.5.
        assert!(pace(Some(10.0), 0.54).is_long(5.0));
        assert!(!pace(Some(100.0), 0.55).is_long(5.0));
    }
}

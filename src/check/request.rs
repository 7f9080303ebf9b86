//! The settings of a check, their defaults, and the rules by which they must agree.

use std::fmt;
use std::io::{self, Read};
use std::ops::RangeInclusive;
use std::time::Duration;

use super::failure::Failure;
use super::user_list::UserList;
use crate::cases::{Cases, check_count};
use crate::error::{CheckError, Result};
use crate::judge::Problem;
use crate::pseudoprime::Format;

/// The most numbers that a proof tries one by one. At ten million numbers a second, they take over
/// ten days.
const MAX_PROVED: u128 = 10_000_000_000_000;

/// The settings of a check. Make one with [`new`](Self::new), set the fields that are to differ,
/// and give it a [`function`](Self::function) or a [`program`](Self::program).
///
/// Settings that contradict each other are refused with a [`CheckError`].
#[derive(Default)]
pub struct Check<'a> {
    /// The problem, the range, the seed and the bases. With a count, the check tries that many numbers,
    /// however long they take. Without one it tries the problem's default list.
    pub cases: Cases,
    /// The processor time after which a slow program's list is cut short, if that is not
    /// [`DEFAULT_TIME`](Self::DEFAULT_TIME). The numbers of three runs are always tried.
    ///
    /// If this is set, a program that finishes the list gets further cases, until the check has taken
    /// this long by the clock.
    pub time: Option<Duration>,
    /// Whether to go on after a failure. Each failure is an [`Event`], and the verdict sums them up.
    pub all: bool,
    /// Whether to try every number up to the `max` of the cases, which must be set. If they have bases,
    /// the check instead tries the opening rounds and then every composite that passes those bases.
    pub prove: bool,
    pub(super) list: Option<UserList<'a>>,
    pub(super) listener: Option<Listener<'a>>,
}

pub(super) type Listener<'a> = Box<dyn FnMut(Event<'_>) -> io::Result<()> + 'a>;

/// What a running check tells the listener of [`Check::with_listener`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// A proof begins, and will take about this long.
    Expected(Duration),
    /// The program or the function went wrong.
    Failure(&'a Failure),
}

/// Converts a user's number of seconds to a [time](Check::time) or a time limit. The number must be
/// positive.
pub fn seconds(seconds: f64) -> Result<Duration> {
    match Duration::try_from_secs_f64(seconds) {
        Ok(time) if !time.is_zero() => Ok(time),
        _ => Err(CheckError::BadSeconds { seconds }.into()),
    }
}

impl<'a> Check<'a> {
    /// The processor time that a program or a function may use on the default list.
    pub const DEFAULT_TIME: Duration = Duration::from_secs(10);

    /// A check on the problem's default list, with the seed 0.
    pub fn new(problem: Problem) -> Self {
        Self::of(Cases::new(problem))
    }

    /// A check on these cases.
    pub fn of(cases: Cases) -> Self {
        Self { cases, ..Self::default() }
    }

    /// Tries the numbers of a list, in its order, in the place of hard cases. If `min` or `max` is
    /// set, the numbers outside that bound are skipped.
    ///
    /// For a program that reads a count, a plain list may be a whole input. Its first number is skipped
    /// if exactly that many numbers follow it.
    #[must_use]
    pub fn with_list(self, list: impl Read + 'a, format: Format) -> Self {
        Self { list: Some(UserList { reader: Box::new(list), format }), ..self }
    }

    /// Calls `listener` with each [`Event`]. If it fails, the check ends with
    /// [`Error::Output`](crate::Error::Output).
    #[must_use]
    pub fn with_listener(self, listener: impl FnMut(Event<'_>) -> io::Result<()> + 'a) -> Self {
        Self { listener: Some(Box::new(listener)), ..self }
    }

    /// Whether the time has no effect, because a count says when the check ends.
    pub fn is_time_unused(&self) -> bool {
        self.cases.count.is_some() && self.time.is_some()
    }

    /// Whether a seed was chosen that has no effect, because no number is drawn at random.
    pub fn is_seed_unused(&self) -> bool {
        self.cases.seed != 0 && (self.list.is_some() || self.tries_every_number())
    }

    /// Whether the check is a proof that tries every number of its range.
    pub(super) fn tries_every_number(&self) -> bool {
        self.prove && self.cases.bases.is_none()
    }

    fn has_count_or_time(&self) -> bool {
        self.cases.count.is_some() || self.time.is_some()
    }

    /// Checks that the settings agree, and returns the range of the numbers.
    pub(super) fn validated_range(&self) -> Result<RangeInclusive<u128>> {
        let Cases { min, max, .. } = self.cases;
        if self.list.is_some() {
            let has_cases = self.cases.bases.is_some() || !self.cases.own.is_empty();
            if self.prove || self.has_count_or_time() || has_cases {
                return Err(CheckError::ListWithOtherCases.into());
            }
            let min = min.unwrap_or(0);
            let max = max.unwrap_or(u128::MAX);
            return if min > max {
                Err(CheckError::EmptyRange { min, max }.into())
            } else {
                Ok(min..=max)
            };
        }
        let range = self.cases.range()?;
        if self.prove {
            self.validate_proof(&range)?;
        }
        self.validate_count_and_time()?;
        if let (Problem::Jimmy, Some(count)) = (self.cases.problem, self.cases.count) {
            check_count(count)?;
        }
        Ok(range)
    }

    fn validate_proof(&self, range: &RangeInclusive<u128>) -> Result<(), CheckError> {
        let min = *range.start();
        let max = *range.end();
        if self.cases.max.is_none() {
            Err(CheckError::ProofNeedsMax)
        } else if self.has_count_or_time() {
            Err(CheckError::ProofWithCountOrTime)
        } else if self.cases.bases.is_none() && max - min >= MAX_PROVED {
            Err(CheckError::ProofTooLong { min, max })
        } else if self.cases.bases.is_some() && self.cases.problem != Problem::Prime {
            Err(CheckError::ProofFromBasesNeedsPrimeProblem)
        } else if self.cases.bases.is_some() && max > u64::MAX.into() {
            Err(CheckError::ProofFromBasesTooWide { max })
        } else {
            Ok(())
        }
    }

    fn validate_count_and_time(&self) -> Result<(), CheckError> {
        if self.cases.count == Some(0) {
            Err(CheckError::ZeroCount)
        } else if self.time.is_none() {
            Ok(())
        } else if self.cases.problem == Problem::Jimmy {
            Err(CheckError::TimeNeedsPrimeProblem)
        } else if cfg!(target_family = "wasm") {
            // In WebAssembly, reading the clock panics.
            Err(CheckError::NoClock)
        } else {
            Ok(())
        }
    }
}

impl fmt::Debug for Check<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Check").field("problem", &self.cases.problem).finish_non_exhaustive()
    }
}

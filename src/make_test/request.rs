//! A request for a primality test: its arguments, their checks, and the calls that meet it.

use std::io::Read;
use std::path::Path;

use super::base_lists::BaseLists;
use super::code::Style;
use super::design::NARROW_END;
use super::finding::{Finder, Outcome, fixed_base_search};
use super::given_list::GivenList;
use super::limits::{self, DEFAULT_BYTES, Limits, MOST_BYTES, check_limits};
use super::model::Approach;
use super::proved::ProvedTest;
use super::sizing::Effort;
use super::stored::{stored_for_request, with_short_path};
use super::strategy::{Attempt, Chooser, Strategy};
use crate::error::{AskedLimits, MakeTestError, Result};
use crate::job::{self, Checkpoint, Estimate, Job, Shard};
use crate::pseudoprime::Format;
use crate::run::Run;

/// A request for a primality test.
///
/// Among the tests within its limits that are stored or quick to find, it gets the one with the
/// fewest strong tests. If there is none, it gets a test from one long search.
#[derive(Clone, Copy, Debug)]
pub struct Request {
    asked: AskedLimits,
    is_fresh: bool,
}

/// The files that a user gave with a request. [`Request::basis`] checks them.
#[derive(Clone, Copy, Debug, Default)]
pub struct RequestFiles<'a> {
    /// A complete list of base-2 pseudoprimes, to be trusted in place of the search.
    pub list: Option<&'a Path>,
    /// What a line of the list holds. The default is the number alone.
    pub list_format: Option<Format>,
    /// Where a long search saves its progress.
    pub checkpoint: Option<&'a Path>,
}

/// What a request's test will rest on, and so which call makes the test.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis<'a> {
    /// A given list, for [`Request::make_from_list`].
    List {
        /// The list's file.
        path: &'a Path,
        /// What a line of the list holds.
        format: Format,
    },
    /// A stored test or a search of a few seconds, for [`Request::make`]. No checkpoint is used.
    Quick,
    /// A long search, for [`Request::make_saving`].
    LongSearch,
}

impl From<AskedLimits> for Request {
    /// A request within these limits. They may be a user's own, or one of the alternatives that the
    /// error of a refused request suggests.
    fn from(asked: AskedLimits) -> Self {
        Self { asked, is_fresh: false }
    }
}

impl Request {
    /// The most strong tests that [`with_tests`](Self::with_tests) takes.
    pub const MOST_TESTS: u32 = limits::MOST_TESTS;

    /// Asks for a test of every number from 0 to `max`.
    pub fn new(max: u64) -> Self {
        AskedLimits { max, tests: None, bytes: None }.into()
    }

    /// Allows at most `tests` strong tests, from 1 to 16.
    #[must_use]
    pub fn with_tests(self, tests: u32) -> Self {
        Self { asked: AskedLimits { tests: Some(tests), ..self.asked }, ..self }
    }

    /// Allows tables of at most `bytes` in all. 0 asks for fixed bases alone. The default is 4 KiB. That
    /// default becomes 512 KiB if the limit on strong tests cannot be met within it, or if a larger table
    /// avoids a long search.
    #[must_use]
    pub fn with_bytes(self, bytes: u64) -> Self {
        Self { asked: AskedLimits { bytes: Some(bytes), ..self.asked }, ..self }
    }

    /// If `is_fresh`, no stored test is used, not even as a short path for small numbers.
    #[must_use]
    pub fn with_fresh(self, is_fresh: bool) -> Self {
        Self { is_fresh, ..self }
    }

    /// Uses no stored test.
    #[must_use]
    pub fn fresh(self) -> Self {
        self.with_fresh(true)
    }

    /// Whether the request needs a search of more than a few seconds. Only such a search uses a
    /// checkpoint.
    pub fn is_long(&self) -> Result<bool> {
        Ok(self.chooser().choose()?.is_long)
    }

    /// Checks the request together with its files, and says what its test will rest on.
    pub fn basis<'a>(&self, files: RequestFiles<'a>) -> Result<Basis<'a>> {
        let RequestFiles { list, list_format, checkpoint } = files;
        match list {
            Some(_) if checkpoint.is_some() => Err(MakeTestError::ListWithCheckpoint.into()),
            Some(path) => {
                self.check_for_list()?;
                Ok(Basis::List { path, format: list_format.unwrap_or(Format::Plain) })
            }
            None if list_format.is_some() => Err(MakeTestError::FormatWithoutList.into()),
            None if self.is_long()? => Ok(Basis::LongSearch),
            None => Ok(Basis::Quick),
        }
    }

    /// Fails if the request's long search would give a test that cannot be written in this style. A
    /// caller can thus learn before that search what [`ProvedTest::written`] would say after it.
    pub fn check_style(&self, style: &Style, basis: Basis<'_>) -> Result<()> {
        if !style.is_verifier || basis != Basis::LongSearch || self.asked.max <= NARROW_END {
            return Ok(());
        }
        match self.chooser().choose()?.attempts.first() {
            Some(Attempt::Search(Approach::FixedBases([2, ..]), _)) => Ok(()),
            _ => Err(MakeTestError::VerifierNeedsBase2.into()),
        }
    }

    /// What the search for the composites would take on this machine. Filling a table that is near
    /// the least possible size adds up to some minutes.
    pub fn estimate(&self, run: Run<'_>) -> Result<Estimate> {
        let max = self.asked.max;
        let estimate = match self.chooser().choose()?.attempts.first() {
            Some(&Attempt::Search(Approach::EachBase { width, .. }, _)) => {
                job::estimate(&BaseLists { max, width }, Shard::WHOLE, run)
            }
            Some(&Attempt::Search(Approach::FixedBases(bases), _)) => {
                fixed_base_search(bases, max)?.estimate(Shard::WHOLE, run)
            }
            Some(Attempt::Stored(_)) | None => Estimate { core_seconds: 0.0, memory_bytes: 0 },
        };
        run.go_on()?;
        Ok(estimate)
    }

    /// Finds the test and proves it. A request that is out of reach fails at once, and the error
    /// names the nearest requests that can be met.
    ///
    /// A long search uses the `checkpoint` as any [`Job`] does. The file is left holding the search's
    /// whole list, which serves every request with the same `max` and fixed bases.
    pub fn make_saving(&self, checkpoint: &Checkpoint, run: Run<'_>) -> Result<ProvedTest> {
        let Strategy { limits, attempts, is_long } = self.chooser().choose()?;
        let unsaved = Checkpoint::none();
        let checkpoint = if is_long { checkpoint } else { &unsaved };
        let mut outcome = Outcome::NoSingleTest;
        for attempt in attempts {
            outcome = match attempt {
                Attempt::Stored(test) => Outcome::Proved(stored_for_request(test, self.asked)),
                Attempt::Search(approach, effort) => {
                    self.finder(limits, effort, run).by_search(approach, checkpoint)?
                }
            };
            if matches!(outcome, Outcome::Proved(_)) {
                break;
            }
        }
        let test = self.conclude(outcome)?;
        Ok(if self.is_fresh { test } else { with_short_path(test, limits.bytes) })
    }

    /// Finds the test and proves it, as [`make_saving`](Self::make_saving) does. A long search saves
    /// its progress in the file `checkpoint`, if one is given.
    pub fn make(&self, checkpoint: Option<&Path>, run: Run<'_>) -> Result<ProvedTest> {
        self.make_saving(&checkpoint.into(), run)
    }

    /// Finds and proves a test whose first base is 2, with a complete list of base-2 pseudoprimes in
    /// place of the search. The strong pseudoprimes alone are enough. The list may go past `max`.
    ///
    /// It fails if the list stops short, or if it lacks a composite that a sample of the search finds.
    /// The test uses no stored test, and so has no short path.
    pub fn make_from_list(
        &self,
        mut list: impl Read,
        format: Format,
        run: Run<'_>,
    ) -> Result<ProvedTest> {
        self.check_for_list()?;
        self.make_from(GivenList::read(&mut list, format, self.asked.max, run)?, run)
    }

    /// Tries briefly for a table of the default size, and then at length for one of any size.
    fn make_from(&self, list: GivenList, run: Run<'_>) -> Result<ProvedTest> {
        let attempt = |default_bytes, effort| {
            let finder = self.finder(Limits::new(self.asked, default_bytes), effort, run);
            finder.several_tests(&[2], &list.composites, list.evidence.clone())
        };
        match attempt(DEFAULT_BYTES, Effort::Quick)? {
            Outcome::Proved(test) => Ok(test),
            _ => self.conclude(attempt(MOST_BYTES, Effort::Full)?),
        }
    }

    fn check_for_list(&self) -> Result<()> {
        check_limits(self.asked)?;
        if self.asked.tests == Some(1) {
            return Err(MakeTestError::ListForSingleTest.into());
        }
        Ok(())
    }

    /// The test of the last attempt, or the error that says why that attempt found no test.
    fn conclude(&self, last_outcome: Outcome) -> Result<ProvedTest> {
        match last_outcome {
            Outcome::Proved(test) => Ok(test),
            Outcome::NoSingleTest => Err(self.chooser().refusal()),
            Outcome::TooHeavy { weight_bits } => Err(self.chooser().table_not_found(weight_bits)),
        }
    }

    fn chooser(&self) -> Chooser {
        Chooser { asked: self.asked, may_use_stored: !self.is_fresh }
    }

    fn finder<'a>(&self, limits: Limits, effort: Effort, run: Run<'a>) -> Finder<'a> {
        Finder { asked: self.asked, is_fresh: self.is_fresh, limits, effort, run }
    }
}

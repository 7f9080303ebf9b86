//! Seeks a number on which one of the user's wrong programs fails, so that a test set can include it.

use super::request::Check;
use super::verdict::Verdict;
use crate::cases::{Case, Cases};
use crate::error::Result;

/// The outcome of [`Kill::seek`].
#[derive(Clone, Debug)]
pub enum Kill {
    /// The program fails on this number, which is now among the cases.
    Found(u128),
    /// No number is to blame. The verdict is right, or has a failure that no number causes, such as
    /// output in another format.
    NotFound(Box<Verdict>),
}

impl Kill {
    /// Checks a wrong program on the default list of the range of `cases`, and adds the number on which
    /// it fails to `cases`. `judge` gets that check, and runs it on the program or on a function. `name`
    /// is used in the reason why the number is present.
    ///
    /// ```
    /// use jimmy::Run;
    /// use jimmy::check::{Cases, Check, Kill, Problem};
    ///
    /// let is_prime = |n: u64| n != 1009 && jimmy::factorize(n).len() == 1;
    /// let mut cases = Cases::new(Problem::Prime);
    /// let judge = |check: Check<'_>| check.function(is_prime, Run::default());
    /// assert!(matches!(Kill::seek(&mut cases, "mine", judge)?, Kill::Found(1009)));
    /// # Ok::<(), jimmy::Error>(())
    /// ```
    pub fn seek(
        cases: &mut Cases,
        name: &str,
        judge: impl FnOnce(Check<'_>) -> Result<Verdict>,
    ) -> Result<Self> {
        let mut check = Check::of(cases.clone());
        check.cases.count = None;
        // If `min` is unset, a check of `prime` also tries 0, which the tests could not include.
        check.cases.min = Some(*cases.range()?.start());
        let verdict = judge(check)?;
        let failure = verdict.failure.as_ref().filter(|failure| failure.hint.is_none());
        let Some((n, failure)) = failure.and_then(|failure| Some((failure.n?, failure))) else {
            return Ok(Self::NotFound(Box::new(verdict)));
        };
        let reason = format!("{name} fails on it ({})", failure.fault);
        cases.include_cases(&mut [Case::own(n, &reason)].into_iter());
        Ok(Self::Found(n))
    }
}

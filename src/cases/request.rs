//! The request for hard cases, which a check and a test set share.

use std::ops::RangeInclusive;

use super::case::Case;
use crate::error::{CheckError, Result};
use crate::judge::Problem;
use crate::primality::Bases;

/// Says which hard cases are wanted. Make one with [`new`](Self::new), and set the fields that are
/// to differ. Then give it to a [`Check`](crate::check::Check) or to a
/// [`TestSet`](crate::check::TestSet), or take the [`batches`](Self::batches) of cases themselves.
///
/// The cases come in one order, strongest first, and `count` takes the beginning of that order.
///
/// ```
/// use jimmy::{Cases, Run, check::Problem};
///
/// let mut cases = Cases::new(Problem::Prime);
/// cases.max = Some(1 << 32);
/// cases.count = Some(100);
/// let batch = cases.batches(Run::default())?.next().expect("there are 100 cases")?;
/// let case = batch.iter().find(|case| case.n == 3_215_031_751).expect("it is a strong case");
/// assert!(case.why().contains("Miller-Rabin to the bases 2, 3, 5, 7"));
/// # Ok::<(), jimmy::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Cases {
    /// What is asked about each number.
    pub problem: Problem,
    /// The least number, if that is not the least of [`Problem::default_range`].
    pub min: Option<u128>,
    /// The largest number, if that is not the largest of [`Problem::default_range`].
    pub max: Option<u128>,
    /// How many numbers are wanted, unless the range has fewer. Without a count, a test set has the
    /// numbers of one run, and a check has the problem's default list.
    pub count: Option<u64>,
    /// A set of Miller-Rabin bases whose failures are to be among the numbers.
    pub bases: Option<Bases>,
    /// The same seed gives the same cases, on any machine.
    pub seed: u64,
    /// The user's own numbers, which come first. No number is here twice.
    pub(crate) own: Vec<Case>,
}

impl Cases {
    /// Asks for the problem's default range, with the seed 0.
    pub fn new(problem: Problem) -> Self {
        Self { problem, ..Self::default() }
    }

    /// Adds numbers of your own. They come before the hard cases, and are part of the count.
    pub fn include(&mut self, numbers: &[u128]) {
        let own = numbers.iter().map(|&n| Case::own(n, "it is one of your own numbers"));
        self.include_cases(&mut own.into_iter());
    }

    /// Adds the cases whose numbers are not among the user's own yet.
    pub(crate) fn include_cases(&mut self, cases: &mut dyn Iterator<Item = Case>) {
        let mut known = std::collections::HashSet::new();
        known.extend(self.own.iter().map(|case| case.n));
        self.own.extend(cases.filter(|case| known.insert(case.n)));
    }

    /// The range of the numbers. It fails if the range is empty, holds a number for which the
    /// problem has no answer, or lacks one of the user's own numbers.
    pub fn range(&self) -> Result<RangeInclusive<u128>> {
        let (default_min, default_max) = self.problem.default_range().into_inner();
        let min = self.min.unwrap_or(default_min);
        let max = self.max.unwrap_or(default_max);
        if min > max {
            return Err(CheckError::EmptyRange { min, max }.into());
        }
        self.problem.check_number(min)?;
        self.problem.check_number(max)?;
        match self.own.iter().find(|case| case.n < min || case.n > max) {
            Some(&Case { n, .. }) => Err(CheckError::OwnNumberOutOfRange { n, min, max }.into()),
            None => Ok(min..=max),
        }
    }

    /// Fails if `count` numbers have no room for all the user's own.
    pub(crate) fn check_room(&self, count: u64) -> Result<()> {
        let own = self.own.len() as u64;
        if own > count { Err(CheckError::TooManyOwnNumbers { own, count }.into()) } else { Ok(()) }
    }
}

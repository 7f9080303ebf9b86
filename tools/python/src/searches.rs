//! Finding pseudoprimes, filtering lists of them, and finding where a set of Miller-Rabin bases fails.

use jimmy::job::Job;
use jimmy::primality::{Bases, Test};
use jimmy::pseudoprime::{self, Format, Search, Witness};
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;

use crate::convert::{exception, test_of};
use crate::long_call::{Progress, Saving, long_call, long_job};

/// The arguments that name a test. Python passes them as the named tuple `_TestArguments`.
#[derive(FromPyObject)]
pub struct TestArguments {
    kind: String,
    bases: Option<Vec<u64>>,
    /// Whether every even number is to fail.
    odd: bool,
    /// Whether every odd number is to fail.
    even: bool,
    /// The number of prime factors, if only one is wanted.
    factors: Option<u64>,
}

impl TestArguments {
    fn into_test(self) -> PyResult<Test> {
        let test = test_of(&self.kind, self.bases)?;
        test.restricted(self.odd, self.even, self.factors).map_err(exception)
    }
}

/// The pseudoprimes of an inclusive range, or the `first` few of them.
#[pyfunction]
pub fn pseudoprimes<'py>(
    py: Python<'py>,
    range: (u64, u64),
    test: TestArguments,
    first: Option<u64>,
    checkpoint: Option<Saving>,
    progress: Progress<'_>,
) -> PyResult<Bound<'py, PyArray1<u64>>> {
    let (start, stop) = range;
    let search = Search::new(start..=stop).with_test(test.into_test()?);
    let found = long_job(py, checkpoint, progress, move |checkpoint, run| match first {
        Some(count) => search.first_saving(count, checkpoint, run),
        None => search.solve_saving(checkpoint, run),
    })?;
    Ok(found.into_pyarray(py))
}

/// Returns the pseudoprimes in `text`, which has a number on each line. It also returns a warning if any
/// number was dropped as prime with no proof.
#[pyfunction]
pub fn filter(
    py: Python<'_>,
    text: String,
    test: TestArguments,
) -> PyResult<(Vec<u128>, Option<String>)> {
    let test = test.into_test()?;
    long_call(py, None, move |run| {
        let mut kept = Vec::new();
        let summary = pseudoprime::filter(text.as_bytes(), Format::Plain, &test, run, |batch| {
            kept.extend(batch);
            Ok(())
        })?;
        Ok((kept, summary.warning()))
    })
}

/// The composites up to `stop` that pass all the `bases`. Unless `all` is true, only the least is listed.
#[pyfunction]
pub fn witness(
    py: Python<'_>,
    bases: Vec<u64>,
    stop: u64,
    all: bool,
    checkpoint: Option<Saving>,
    progress: Progress<'_>,
) -> PyResult<Vec<u64>> {
    let bases = Bases::new(&bases).map_err(exception)?;
    let job = if all { Witness::all(bases, stop) } else { Witness::least(bases, stop) };
    long_job(py, checkpoint, progress, move |checkpoint, run| job.solve_saving(checkpoint, run))
}

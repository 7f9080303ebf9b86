//! Making a table, and looking up in one.

use std::path::PathBuf;
use std::sync::Arc;

use jimmy::TableFault;
use jimmy::table::Info;
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;

use crate::convert::exception;
use crate::long_call::{Progress, long_call, new_pool};

/// The library looks up this many on the calling thread, so they need no pool.
const FEW: usize = 1 << 15;
/// Lookups between two looks at the signals: under a second even if the live test does them all.
const STRETCH: usize = 1 << 20;

#[pyfunction]
pub fn default_path() -> Option<PathBuf> {
    jimmy::table::default_path()
}

#[pyfunction]
pub fn generate(py: Python<'_>, path: PathBuf, limit: u64, progress: Progress<'_>) -> PyResult<()> {
    long_call(py, progress, move |run| jimmy::table::generate(path, limit, run).map(drop))
}

#[pyclass(frozen, module = "jimmy._native")]
pub struct Table(pub Arc<jimmy::table::Table>);

#[pymethods]
impl Table {
    #[new]
    fn new(path: PathBuf) -> PyResult<Self> {
        jimmy::table::Table::open(path).map(|table| Self(table.into())).map_err(exception)
    }

    #[getter]
    fn limit(&self) -> u64 {
        self.0.limit()
    }

    /// The version, the bytes, and the counts of Jimmy numbers, primes and pseudoprimes.
    fn info(&self) -> (u32, u64, u64, u64, u64) {
        let Info { version, bytes, jimmy_numbers, primes, pseudoprimes, .. } = self.0.info();
        (version, bytes, jimmy_numbers, primes, pseudoprimes)
    }

    fn verify(&self, py: Python<'_>, progress: Progress<'_>) -> PyResult<Vec<String>> {
        let table = self.0.clone();
        long_call(py, progress, move |run| Ok(in_words(&table.verify(run))))
    }

    /// How many were compared and how many passed, the differences, and the damaged blocks.
    fn diff(
        &self,
        py: Python<'_>,
        start: u64,
        stop: u64,
        progress: Progress<'_>,
    ) -> PyResult<(u64, u64, Vec<u64>, Vec<String>)> {
        let (table, mut differences) = (self.0.clone(), Vec::new());
        long_call(py, progress, move |run| {
            let report = table.diff(start..=stop, run, |difference| {
                differences.push(difference.number);
                Ok(())
            })?;
            Ok((report.compared, report.jimmy_numbers, differences, in_words(&report.damaged)))
        })
    }

    /// A batch of one, since a batch notices a file that was overwritten or cut short.
    fn contains(&self, n: u64) -> PyResult<bool> {
        Ok(self.0.contains_each(&[n]).map_err(exception)?[0])
    }

    fn contains_each<'py>(
        &self,
        py: Python<'py>,
        numbers: PyReadonlyArray1<'py, u64>,
    ) -> PyResult<Bound<'py, PyArray1<bool>>> {
        let numbers = numbers.as_slice()?;
        let pool = (numbers.len() > FEW).then(new_pool).transpose()?;
        let mut answers = Vec::with_capacity(numbers.len());
        for stretch in numbers.chunks(STRETCH) {
            let look_up = || self.0.contains_each(stretch);
            let found = py.detach(|| pool.as_ref().map_or_else(look_up, |p| p.install(look_up)));
            answers.extend(found.map_err(exception)?);
            py.check_signals()?;
        }
        Ok(answers.into_pyarray(py))
    }
}

fn in_words(faults: &[TableFault]) -> Vec<String> {
    faults.iter().map(TableFault::to_string).collect()
}

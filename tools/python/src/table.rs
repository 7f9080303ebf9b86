//! Making a table, and looking up in one.

use std::path::PathBuf;

use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;

use crate::convert::exception;
use crate::long_call::{long_call, new_pool};

/// The library looks up this many on the calling thread, so they need no pool.
const FEW: usize = 1 << 15;
/// Lookups between two looks at the signals: under a second even if the live test does them all.
const STRETCH: usize = 1 << 20;

#[pyfunction]
pub fn generate(py: Python<'_>, path: PathBuf, limit: u64) -> PyResult<()> {
    long_call(py, move |run| jimmy::table::generate(path, limit, run).map(drop))
}

#[pyclass(frozen, module = "jimmy._native")]
pub struct Table(jimmy::table::Table);

#[pymethods]
impl Table {
    #[new]
    fn new(path: PathBuf) -> PyResult<Self> {
        jimmy::table::Table::open(path).map(Self).map_err(exception)
    }

    #[getter]
    fn limit(&self) -> u64 {
        self.0.limit()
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

//! Making a table, and reading one. `_table.py` checks the arguments, and documents each function.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use jimmy::table::Location;
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::exceptions::PyFileNotFoundError;
use pyo3::prelude::*;
use serde_json::json;

use crate::convert::exception;
use crate::long_call::{Progress, answer_in_batches, long_call};

/// The place of the table at `path`, or of the programs' table if there is no path.
fn locate(path: Option<&Path>) -> PyResult<Location> {
    Location::find(path)
        .map_err(|no_cache| PyFileNotFoundError::new_err(format!("{no_cache}, or give a path")))
}

#[pyfunction]
pub fn generate(
    py: Python<'_>,
    path: Option<PathBuf>,
    limit: u64,
    progress: Progress<'_>,
) -> PyResult<()> {
    let location = locate(path.as_deref())?;
    long_call(py, progress, move |run| jimmy::table::generate(location.path(), limit, run))?;
    Ok(())
}

#[pyclass(frozen, module = "jimmy._native")]
pub struct Table(Arc<jimmy::table::Table>);

impl Table {
    /// The library's table, for the thread of a long call.
    pub fn shared(&self) -> Arc<jimmy::table::Table> {
        self.0.clone()
    }
}

/// Why a table could not be opened: an error of the library, or an exception such as Ctrl-C that
/// came while the table was generated.
struct OpenError(PyErr);

impl From<jimmy::Error> for OpenError {
    fn from(error: jimmy::Error) -> Self {
        Self(exception(error))
    }
}

#[pymethods]
impl Table {
    #[new]
    fn new(py: Python<'_>, path: Option<PathBuf>) -> PyResult<Self> {
        let opened = locate(path.as_deref())?.open_or_generate(|path, limit| {
            generate(py, Some(path.to_owned()), limit, None).map_err(OpenError)
        });
        let table = opened.map_err(|OpenError(exception)| exception)?;
        Ok(Self(Arc::new(table)))
    }

    #[getter]
    fn path(&self) -> &Path {
        self.0.path()
    }

    #[getter]
    fn limit(&self) -> u64 {
        self.0.limit()
    }

    /// Returns the library's `Info` as JSON.
    fn info(&self) -> String {
        json!(self.0.info()).to_string()
    }

    /// Returns a message for each damaged block of the table.
    fn verify(&self, py: Python<'_>, progress: Progress<'_>) -> PyResult<Vec<String>> {
        let table = self.shared();
        let faults = long_call(py, progress, move |run| table.verify(run))?;
        Ok(faults.iter().map(ToString::to_string).collect())
    }

    /// Returns the library's `DiffReport` as JSON, and the numbers that differ.
    fn diff(
        &self,
        py: Python<'_>,
        start: u64,
        stop: u64,
        progress: Progress<'_>,
    ) -> PyResult<(String, Vec<u64>)> {
        let table = self.shared();
        long_call(py, progress, move |run| {
            let mut differences = Vec::new();
            let report = table.diff(start..=stop, run, |difference| {
                differences.push(difference.number);
                Ok(())
            })?;
            Ok((json!(report).to_string(), differences))
        })
    }

    /// Looks `n` up through `contains_each`, which also checks that the file has not been overwritten or
    /// cut short.
    fn contains(&self, n: u64) -> PyResult<bool> {
        Ok(self.0.contains_each(&[n]).map_err(exception)?[0])
    }

    fn contains_each<'py>(
        &self,
        py: Python<'py>,
        numbers: PyReadonlyArray1<'py, u64>,
    ) -> PyResult<Bound<'py, PyArray1<bool>>> {
        let look_up = |batch: &[u64]| self.0.contains_each(batch);
        let longest_serial = jimmy::table::Table::LONGEST_SERIAL_BATCH;
        Ok(answer_in_batches(py, numbers.as_slice()?, longest_serial, look_up)?.into_pyarray(py))
    }
}

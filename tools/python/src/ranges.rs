//! The Jimmy numbers in order, from a table or computed.

use jimmy::table::Only;
use jimmy::{Numbers, Run};
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;

use crate::convert::{chosen, exception};
use crate::long_call::{Progress, long_call};
use crate::table::Table;

fn only_of(name: Option<&str>) -> PyResult<Option<Only>> {
    let subsets = [
        ("primes", Only::Primes),
        ("pseudoprimes", Only::Pseudoprimes),
        ("full-period", Only::FullPeriod),
    ];
    name.map(|name| chosen("only", name, &subsets)).transpose()
}

/// Which numbers, and from which table.
#[derive(FromPyObject)]
pub struct Selection<'py>(Option<String>, Option<PyRef<'py, Table>>);

impl Selection<'_> {
    fn ask<T: Send + 'static>(
        self,
        py: Python<'_>,
        progress: Progress<'_>,
        question: impl FnOnce(Numbers<'_>, Run<'_>) -> jimmy::Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let (only, table) = (only_of(self.0.as_deref())?, self.1.map(|table| table.0.clone()));
        long_call(py, progress, move |run| question(Numbers::new(table.as_deref(), only), run))
    }
}

#[pyfunction]
pub fn numbers<'py>(
    py: Python<'py>,
    range: (u64, u64),
    selection: Selection<'_>,
    progress: Progress<'_>,
) -> PyResult<Bound<'py, PyArray1<u64>>> {
    let found = selection.ask(py, progress, move |numbers, run| {
        let mut found = Vec::new();
        numbers.list(range.0..=range.1, run, |batch| {
            found.extend(batch);
            Ok(())
        })?;
        Ok(found)
    })?;
    Ok(found.into_pyarray(py))
}

#[pyfunction]
pub fn count(
    py: Python<'_>,
    range: (u64, u64),
    selection: Selection<'_>,
    progress: Progress<'_>,
) -> PyResult<u64> {
    selection.ask(py, progress, move |numbers, run| numbers.count(range.0..=range.1, run))
}

#[pyfunction]
pub fn neighbour(
    py: Python<'_>,
    n: u64,
    is_above: bool,
    selection: Selection<'_>,
) -> PyResult<Option<u64>> {
    let find = move |numbers: Numbers<'_>, run: Run<'_>| {
        if is_above { numbers.next(n, run) } else { numbers.prev(n, run) }
    };
    match &selection {
        // That takes microseconds, and starting threads far longer.
        Selection(None, table) => {
            let numbers = Numbers::new(table.as_ref().map(|table| &*table.0), None);
            find(numbers, Run::default()).map_err(exception)
        }
        _ => selection.ask(py, None, find),
    }
}

#[pyfunction]
pub fn nth(py: Python<'_>, index: u64, only: Option<&str>, table: &Table) -> PyResult<u64> {
    let table = table.0.clone();
    match only_of(only)? {
        None => table.nth(index).map_err(exception),
        Some(only) => long_call(py, None, move |run| table.nth_of(index, only, run)),
    }
}

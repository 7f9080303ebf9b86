//! The questions that need no table.

use jimmy::Reason;
use jimmy::pseudoprime::{Bases, Kind, Search, first_failure};
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;

use crate::convert::{chosen, exception};
use crate::long_call::long_call;

#[pyfunction]
pub fn is_jimmy(n: u64) -> bool {
    jimmy::is_jimmy(n)
}

/// The verdict, reason, kinds, residue, factors and order.
type Explained = (bool, &'static str, Vec<&'static str>, Option<u64>, Vec<u64>, u64);

#[pyfunction]
pub fn explain(n: u64) -> PyResult<Explained> {
    let found = jimmy::explain(n).map_err(exception)?;
    let (reason, kinds, residue) = match found.reason {
        Reason::One => ("one", Vec::new(), None),
        Reason::Prime => ("prime", Vec::new(), None),
        Reason::Pseudoprime(kinds) => ("pseudoprime", kinds, None),
        Reason::Even => ("even", Vec::new(), None),
        Reason::Residue(residue) => ("residue", Vec::new(), Some(residue)),
    };
    let kinds = kinds.into_iter().map(Kind::name).collect();
    Ok((found.is_jimmy, reason, kinds, residue, found.factors, found.order))
}

#[pyfunction]
pub fn pseudoprimes<'py>(
    py: Python<'py>,
    start: u64,
    stop: u64,
    bases: Vec<u64>,
    kind: &str,
) -> PyResult<Bound<'py, PyArray1<u64>>> {
    let kinds = [Kind::Fermat, Kind::EulerJacobi, Kind::Strong, Kind::Carmichael];
    let kind = chosen("kind", kind, &kinds.map(|kind| (kind.name(), kind)))?;
    let search = Search::new(start..=stop).with_kind(kind);
    let found = long_call(py, move |run| Ok(search.with_bases(Bases::new(&bases)?).run(run)))?;
    Ok(found.into_pyarray(py))
}

#[pyfunction]
pub fn witness(py: Python<'_>, bases: Vec<u64>, stop: u64) -> PyResult<Option<u64>> {
    long_call(py, move |run| Ok(first_failure(&Bases::new(&bases)?, stop, run)))
}

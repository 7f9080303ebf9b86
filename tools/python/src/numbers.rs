//! Questions about one number, or about each number of an array. `_numbers.py` checks the arguments, and documents each function.

use jimmy::primality::Chain;
use jimmy::{Factors, Primality};
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;

use crate::convert::{exception, test_of};
use crate::long_call::answer_in_batches;

#[pyfunction]
pub fn is_jimmy(n: u128) -> bool {
    jimmy::is_jimmy_wide(n)
}

/// Returns whether `n` is taken for prime, and whether that lacks a proof.
#[pyfunction]
pub fn is_prime(py: Python<'_>, n: u128) -> (bool, bool) {
    if let Ok(n) = u64::try_from(n) {
        return (jimmy::is_prime(n), false);
    }
    let found = py.detach(|| Primality::of(n));
    (found.is_prime(), found == Primality::ProbablePrime)
}

#[pyfunction]
pub fn is_prime_each<'py>(
    py: Python<'py>,
    numbers: PyReadonlyArray1<'py, u64>,
) -> PyResult<Bound<'py, PyArray1<bool>>> {
    let test = |batch: &[u64]| Ok(jimmy::is_prime_each(batch));
    let longest_serial = jimmy::fast_prime::LONGEST_SERIAL_BATCH;
    Ok(answer_in_batches(py, numbers.as_slice()?, longest_serial, test)?.into_pyarray(py))
}

/// Returns the library's explanation as JSON, and its reason in words.
#[pyfunction]
pub fn explain(py: Python<'_>, n: u128) -> PyResult<(String, String)> {
    let found = py.detach(|| jimmy::explain_wide(n)).map_err(exception)?;
    Ok((serde_json::json!(found).to_string(), found.why()))
}

/// Returns the prime factors, and the composite parts that could not be split.
#[pyfunction]
pub fn factors(py: Python<'_>, n: u128) -> (Vec<u128>, Vec<u128>) {
    let Factors { primes, unsplit, .. } = py.detach(|| Factors::of(n));
    (primes, unsplit)
}

#[pyfunction]
pub fn passes(n: u128, bases: Option<Vec<u64>>, kind: &str) -> PyResult<bool> {
    Ok(test_of(kind, bases)?.passes(n))
}

/// Returns `None` if `n` is even or 1.
#[pyfunction]
pub fn chain(n: u128, base: u64) -> Option<Vec<u128>> {
    Chain::new(n, base).map(|chain| chain.residues)
}

//! The sequences of the OEIS.

use jimmy::oeis::{Request, Sequence};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::convert::exception;
use crate::long_call::{Progress, Saving, long_job};

/// The fields of Python's `OeisSequence`, by name.
#[derive(IntoPyObject)]
pub struct SequenceFields {
    id: &'static str,
    name: &'static str,
    offset: u64,
    terms_in_a_minute: u64,
    reach: u64,
    note: Option<&'static str>,
}

impl From<&Sequence> for SequenceFields {
    fn from(sequence: &Sequence) -> Self {
        let &Sequence { id, name, offset, terms_in_a_minute, reach, note, .. } = sequence;
        Self { id, name, offset, terms_in_a_minute, reach, note }
    }
}

/// What Python's `OeisTerms` is made from, by name.
#[derive(IntoPyObject)]
pub struct TermsFields {
    values: Vec<u128>,
    sequence: SequenceFields,
    heading: String,
    /// How many terms the second method confirmed.
    confirmed: u64,
    /// That method's outcome in words, if it was run.
    confirmation: Option<String>,
}

/// Every sequence that can be computed.
#[pyfunction]
pub fn sequences() -> Vec<SequenceFields> {
    Sequence::all().iter().map(SequenceFields::from).collect()
}

/// The first terms of a sequence. A disagreement of the two methods raises `RuntimeError`.
#[pyfunction]
pub fn oeis(
    py: Python<'_>,
    name: &str,
    terms: Option<u64>,
    confirm: bool,
    checkpoint: Option<Saving>,
    progress: Progress<'_>,
) -> PyResult<TermsFields> {
    let request =
        Sequence::named(name).and_then(|it| Request::new(it, terms)).map_err(exception)?;
    let request = if confirm { request.confirming() } else { request };
    let sequence = request.sequence().into();
    let heading = request.heading();
    let found = long_job(py, checkpoint, progress, move |checkpoint, run| {
        request.solve_saving(checkpoint, run, &mut |_, _| Ok(()))
    })?;
    let outcome = found.confirmation.as_ref();
    if let Some(failed) = outcome.filter(|it| it.disagreement.is_some()) {
        return Err(PyRuntimeError::new_err(failed.to_string()));
    }
    let confirmed = outcome.map_or(0, |it| it.confirmed);
    let confirmation = outcome.map(ToString::to_string);
    Ok(TermsFields { values: found.values, sequence, heading, confirmed, confirmation })
}

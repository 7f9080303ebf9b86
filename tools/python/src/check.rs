//! Hard cases, and judging a Python callable on them.

use std::sync::Arc;
use std::time::Duration;

use jimmy::check::{Check, Event, Exam, Problem, Questions};
use jimmy::pseudoprime::Format;
use pyo3::exceptions::PyException;
use pyo3::prelude::*;

use crate::convert::{bases_of, chosen};
use crate::long_call::{Progress, long_call, long_call_with_errands};

/// What `cases` and `check` share.
#[derive(FromPyObject)]
pub struct Choice {
    problem: String,
    count: Option<u64>,
    min: Option<u128>,
    max: Option<u128>,
    bases: Option<Vec<u64>>,
    seed: u64,
}

impl Choice {
    fn exam(self) -> PyResult<Exam> {
        let problems = [("jimmy", Problem::Jimmy), ("prime", Problem::Prime)];
        let mut exam = Exam::new(chosen("problem", &self.problem, &problems)?);
        (exam.count, exam.min, exam.max) = (self.count, self.min, self.max);
        (exam.bases, exam.seed) = (bases_of(self.bases)?, self.seed);
        Ok(exam)
    }
}

#[pyfunction]
pub fn cases(py: Python<'_>, choice: Choice) -> PyResult<Vec<u128>> {
    let exam = choice.exam()?;
    long_call(py, None, move |run| Ok(exam.set(run)?.numbers().to_vec()))
}

/// How far a check goes. `cases` has a number on each line.
#[derive(FromPyObject)]
pub struct Extent {
    time: Option<Duration>,
    all: bool,
    prove: bool,
    cases: Option<String>,
}

#[derive(IntoPyObject)]
pub struct Failure {
    fault: String,
    n: Option<u128>,
    why: Option<String>,
    family: Option<&'static str>,
    text: String,
}

impl From<&jimmy::check::Failure> for Failure {
    fn from(failure: &jimmy::check::Failure) -> Self {
        let jimmy::check::Failure { fault, n, why, family, .. } = failure.clone();
        Self { fault: fault.to_string(), n, why, family, text: failure.to_string() }
    }
}

/// How many numbers were tried, what that proved, the failures, and the whole in words.
/// `describe` takes a number and its exception, and returns the words for that.
#[pyfunction]
pub fn check(
    py: Python<'_>,
    function: Py<PyAny>,
    describe: Py<PyAny>,
    choice: Choice,
    extent: Extent,
    progress: Progress<'_>,
) -> PyResult<(u64, Option<String>, Vec<Failure>, String)> {
    let Exam { problem, count, min, max, bases, seed, .. } = choice.exam()?;
    let (callables, Extent { time, all, prove, cases }) = (Arc::new((function, describe)), extent);
    long_call_with_errands(py, progress, move |run, caller| {
        let (mut failures, mut check) = (Vec::new(), Check::new(problem));
        (check.count, check.min, check.max, check.time) = (count, min, max, time);
        (check.bases, check.seed, check.all, check.prove) = (bases, seed, all, prove);
        if let Some(cases) = &cases {
            check = check.with_list(cases.as_bytes(), Format::Plain);
        }
        if all {
            check = check.with_listener(|event| {
                if let Event::Failure(failure) = event {
                    failures.push(failure.into());
                }
                Ok(())
            });
        }
        let deliver = |questions: Questions| {
            let callables = callables.clone();
            caller.run(move |py| questions.ask(|n| reply(callables.0.bind(py), &callables.1, n)))
        };
        let verdict = check.by_rounds(deliver, run)?;
        failures.extend(verdict.failure.iter().filter(|_| !all).map(Failure::from));
        let text = if all { format!("{verdict:#}") } else { verdict.to_string() };
        Ok((verdict.numbers, verdict.what_is_proved(), failures, text))
    })
}

/// Ctrl-C, and whatever else is no `Exception`, ends the check and is no verdict.
fn reply(
    function: &Bound<'_, PyAny>,
    describe: &Py<PyAny>,
    n: u128,
) -> PyResult<Result<bool, String>> {
    let py = function.py();
    py.check_signals()?;
    match function.call1((n,)).and_then(|answer| answer.is_truthy()) {
        Err(error) if error.is_instance_of::<PyException>(py) => {
            Ok(Err(describe.call1(py, (n, error.into_value(py)))?.extract(py)?))
        }
        outcome => outcome.map(Ok),
    }
}

//! Making hard inputs, and checking a Python callable's answers to them. `_check.py` wraps these
//! functions.

use std::path::PathBuf;
use std::slice;
use std::sync::Arc;

use jimmy::check::{
    Cases, Check, Event, Failure, FormatOptions, Kill, Problem, Questions, Reply, TestFolder,
    TestSet, Verdict, seconds,
};
use jimmy::pseudoprime::Format;
use jimmy::{Choice, Run};
use pyo3::exceptions::{PyException, PyValueError};
use pyo3::prelude::*;

use crate::convert::{bases_of, exception};
use crate::long_call::{Caller, Progress, long_call, long_call_with_errands};

/// The fields of the library's `Cases`.
#[derive(FromPyObject)]
pub struct CaseSettings {
    problem: String,
    count: Option<u64>,
    min: Option<u128>,
    max: Option<u128>,
    bases: Option<Vec<u64>>,
    seed: u64,
    include: Vec<u128>,
}

impl CaseSettings {
    fn into_cases(self) -> PyResult<Cases> {
        let mut cases = Cases::new(Problem::named(&self.problem).map_err(exception)?);
        cases.count = self.count;
        cases.min = self.min;
        cases.max = self.max;
        cases.bases = bases_of(self.bases)?;
        cases.seed = self.seed;
        cases.include(&self.include);
        Ok(cases)
    }
}

/// The other arguments of `check`.
#[derive(FromPyObject)]
pub struct CheckSettings {
    seconds: Option<f64>,
    all: bool,
    prove: bool,
    /// The user's own numbers, one on each line.
    cases: Option<String>,
}

/// The other arguments of `write_cases`.
#[derive(FromPyObject)]
pub struct FolderSettings {
    path: PathBuf,
    files: u64,
    yes: Option<String>,
    no: Option<String>,
    no_count: bool,
    line: Option<String>,
}

/// A function under test.
#[derive(FromPyObject)]
pub struct CheckedCallable {
    name: String,
    function: Py<PyAny>,
    /// If the function raises an exception, this gets the number and that exception, and returns the text
    /// that reports the crash.
    describe: Py<PyAny>,
}

/// A verdict, which Python receives as a dict.
#[derive(IntoPyObject)]
pub struct VerdictFields {
    numbers: u64,
    min: u128,
    max: u128,
    proved: Option<String>,
    note: Option<String>,
    whole_list: Option<u64>,
    failures: Vec<FailureFields>,
    text: String,
}

/// The fields of Python's class `Failure`.
#[derive(IntoPyObject)]
struct FailureFields {
    fault: &'static str,
    n: Option<u128>,
    why: Option<String>,
    family: Option<&'static str>,
    depends_on_order: bool,
    text: String,
}

impl From<&Failure> for FailureFields {
    fn from(failure: &Failure) -> Self {
        Self {
            fault: failure.fault.into(),
            n: failure.n,
            why: failure.why.clone(),
            family: failure.family,
            depends_on_order: failure.depends_on_order,
            text: failure.to_string(),
        }
    }
}

#[pyfunction]
pub fn cases(
    py: Python<'_>,
    settings: CaseSettings,
    kill: Vec<CheckedCallable>,
) -> PyResult<Vec<u128>> {
    let wrong = Vec::from_iter(kill.into_iter().map(Arc::new));
    let cases = with_kills(py, settings.into_cases()?, &wrong)?;
    let set = long_call(py, None, move |run| TestSet::new(&cases, &FormatOptions::default(), run))?;
    confirm_kills(py, slice::from_ref(&set), &wrong)?;
    Ok(set.numbers().collect())
}

#[pyfunction]
pub fn write_cases(
    py: Python<'_>,
    settings: CaseSettings,
    kill: Vec<CheckedCallable>,
    folder: FolderSettings,
) -> PyResult<()> {
    TestFolder::check_path(&folder.path).map_err(exception)?;
    let wrong = Vec::from_iter(kill.into_iter().map(Arc::new));
    let cases = with_kills(py, settings.into_cases()?, &wrong)?;
    let mut options = FormatOptions::default();
    options.yes = folder.yes;
    options.no = folder.no;
    options.no_count = folder.no_count;
    options.line = folder.line;
    let FolderSettings { path, files, .. } = folder;
    let tests = long_call(py, None, move |run| TestFolder::new(&cases, files, &options, run))?;
    confirm_kills(py, tests.sets(), &wrong)?;
    long_call(py, None, move |run| tests.write(&path, run))
}

/// Adds a number on which each wrong function fails. It raises `ValueError` if one has no such number.
fn with_kills(py: Python<'_>, mut cases: Cases, wrong: &[Arc<CheckedCallable>]) -> PyResult<Cases> {
    for callable in wrong {
        let name = &callable.name;
        let callable = Arc::clone(callable);
        let kill;
        (cases, kill) = long_call_with_errands(py, None, move |run, caller| {
            let judge = |check: Check<'_>| callable.judge(check, caller, run);
            let kill = Kill::seek(&mut cases, &callable.name, judge)?;
            Ok((cases, kill))
        })?;
        if let Kill::NotFound(verdict) = kill {
            let words = format!("no number was found on which {name} fails; it is {verdict}");
            return Err(PyValueError::new_err(words));
        }
    }
    Ok(cases)
}

/// Raises `ValueError` if a wrong function passes all the finished tests, as a random one may.
fn confirm_kills(py: Python<'_>, sets: &[TestSet], wrong: &[Arc<CheckedCallable>]) -> PyResult<()> {
    'functions: for callable in wrong {
        for set in sets {
            if !set.is_passed_by(|n| callable.reply(py, set.format().problem(), n))? {
                continue 'functions;
            }
        }
        let name = &callable.name;
        let words = format!("{name} failed on a number once, but passes the tests that hold it");
        return Err(PyValueError::new_err(words));
    }
    Ok(())
}

#[pyfunction]
pub fn check(
    py: Python<'_>,
    callable: CheckedCallable,
    case_settings: CaseSettings,
    check_settings: CheckSettings,
    progress: Progress<'_>,
) -> PyResult<VerdictFields> {
    let cases = case_settings.into_cases()?;
    let time = check_settings.seconds.map(seconds).transpose().map_err(exception)?;
    long_call_with_errands(py, progress, move |run, caller| {
        let mut failures = Vec::new();
        let mut check = Check::of(cases);
        check.time = time;
        check.all = check_settings.all;
        check.prove = check_settings.prove;
        if let Some(cases) = &check_settings.cases {
            check = check.with_list(cases.as_bytes(), Format::Plain);
        }
        // Only `all` needs a listener, to collect the failures. A check that has a listener also spends
        // time on estimating how long its proof will take.
        if check.all {
            check = check.with_listener(|event| {
                if let Event::Failure(failure) = event {
                    failures.push(failure.into());
                }
                Ok(())
            });
        }

        let verdict = Arc::new(callable).judge(check, caller, run)?;
        if !check_settings.all
            && let Some(failure) = &verdict.failure
        {
            failures.push(failure.into());
        }
        let whole_list = verdict.cut.map(|cut| cut.list_len);
        Ok(VerdictFields {
            numbers: verdict.numbers,
            min: *verdict.range.start(),
            max: *verdict.range.end(),
            proved: verdict.what_is_proved(),
            note: verdict.note_on_zero(),
            whole_list,
            failures,
            text: verdict
                .with_advice_on_cut(&format!("count={} does it all", whole_list.unwrap_or(0))),
        })
    })
}

impl CheckedCallable {
    /// Runs a check, in which the function is called on the calling thread.
    fn judge(
        self: &Arc<Self>,
        check: Check<'_>,
        caller: &Caller,
        run: Run<'_>,
    ) -> jimmy::Result<Verdict> {
        let problem = check.cases.problem;
        let ask_on_calling_thread = |questions: Questions| {
            let callable = Arc::clone(self);
            caller.run(move |py| questions.ask(|n| callable.reply(py, problem, n)))
        };
        check.by_rounds(ask_on_calling_thread, run)
    }

    /// Calls the function on `n`. If it raises an `Exception`, that is a crash. Anything else that it
    /// raises, such as `KeyboardInterrupt`, ends the check with no verdict.
    fn reply(&self, py: Python<'_>, problem: Problem, n: u128) -> PyResult<Reply> {
        py.check_signals()?;
        let read = |answer: Bound<'_, PyAny>| match problem {
            Problem::Factorize => {
                let factors = answer.try_iter()?.map(|factor| factor?.extract());
                factors.collect::<PyResult<_>>().map(Reply::Factors)
            }
            _ => answer.is_truthy().map(Reply::Decision),
        };
        match self.function.bind(py).call1((n,)).and_then(read) {
            Err(error) if error.is_instance_of::<PyException>(py) => {
                let words = self.describe.call1(py, (n, error.into_value(py)))?;
                Ok(Reply::Crash(words.extract(py)?))
            }
            reply => reply,
        }
    }
}

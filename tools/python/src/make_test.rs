//! Writing a proved primality test.

use std::fs::File;
use std::path::PathBuf;

use jimmy::make_test::{AskedLimits, Basis, Language, Request, RequestFiles, Style, WrittenTest};
use jimmy::pseudoprime::Format;
use jimmy::{Choice, Error};
use pyo3::prelude::*;

use crate::convert::exception;
use crate::long_call::{Progress, Saving, long_job};

/// The arguments of `jimmy.make_test`, from a dict.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct TestArguments {
    max: u64,
    tests: Option<u32>,
    bytes: Option<u64>,
    language: String,
    name: Option<String>,
    short: bool,
    verifier: bool,
    fresh: bool,
    list: Option<PathBuf>,
    list_format: Option<String>,
}

/// The fields of Python's `ProvedTest`, as a dict.
#[derive(IntoPyObject)]
pub struct TestFields {
    max: u64,
    tests: u32,
    table_bytes: u64,
    code: String,
}

#[pyfunction]
pub fn make_test(
    py: Python<'_>,
    arguments: TestArguments,
    checkpoint: Option<Saving>,
    progress: Progress<'_>,
) -> PyResult<TestFields> {
    let TestArguments {
        max,
        tests,
        bytes,
        language,
        name,
        short,
        verifier,
        fresh,
        list,
        list_format,
    } = arguments;
    let language = Language::named(&language).map_err(exception)?;
    let mut style =
        Style::from(language).with_short(short).with_verifier(verifier).map_err(exception)?;
    if let Some(name) = name {
        style = style.with_name(&name).map_err(exception)?;
    }
    let list_format = list_format.as_deref().map(Format::named).transpose().map_err(exception)?;
    let request = Request::from(AskedLimits { max, tests, bytes }).with_fresh(fresh);
    long_job(py, checkpoint, progress, move |checkpoint, run| {
        let files =
            RequestFiles { list: list.as_deref(), list_format, checkpoint: checkpoint.path() };
        let basis = request.basis(files)?;
        request.check_style(&style, basis)?;
        let test = if let Basis::List { path, format } = basis {
            let cannot_read = |source| Error::File { action: "read", path: path.into(), source };
            request.make_from_list(File::open(path).map_err(cannot_read)?, format, run)?
        } else {
            request.make_saving(checkpoint, run)?
        };
        let WrittenTest { max, tests, table_bytes, code, .. } = test.written(&style)?;
        Ok(TestFields { max, tests, table_bytes, code })
    })
}

//! Runs work without the GIL, and gives it up on Ctrl-C.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, mpsc};
use std::time::Duration;

use jimmy::Run;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::convert::exception;

/// How often Python's signal handlers get their turn.
const POLL: Duration = Duration::from_millis(50);
/// How long stopped work may take to tidy up. A longer step ends in the background.
const GRACE: Duration = Duration::from_secs(1);

/// Each call has threads of its own. A shared pool would be gone in a forked child, and could be
/// busy with a step that was left behind.
pub fn new_pool() -> PyResult<ThreadPool> {
    let built = ThreadPoolBuilder::new().build();
    built.map_err(|cause| PyRuntimeError::new_err(format!("cannot start threads: {cause}")))
}

pub fn long_call<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce(Run<'_>) -> jimmy::Result<T> + Send + 'static,
) -> PyResult<T> {
    let (is_interrupted, (sender, receiver)) = (Arc::new(AtomicBool::new(false)), mpsc::channel());
    let (pool, flag, receiver) = (new_pool()?, is_interrupted.clone(), Mutex::new(receiver));
    pool.spawn(move || {
        let stoppable = || Run::default().until(|| flag.load(Relaxed), work)?;
        // Rayon aborts on a panic that nothing catches.
        _ = sender.send(catch_unwind(AssertUnwindSafe(stoppable)));
    });
    let wait = |time| py.detach(|| receiver.lock().ok()?.recv_timeout(time).ok());
    loop {
        match wait(POLL) {
            Some(Ok(outcome)) => return outcome.map_err(exception),
            Some(Err(_)) => return Err(PyRuntimeError::new_err("a bug in jimmy caused a panic")),
            None => py.check_signals().inspect_err(|_| {
                is_interrupted.store(true, Relaxed);
                wait(GRACE);
            })?,
        }
    }
}

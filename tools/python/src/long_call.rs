//! Runs a long computation on other threads, without the GIL.
//!
//! Python delivers Ctrl-C only to the thread that made the call, and callbacks should run there too.
//! So that thread waits in a loop. It reports progress, checks for signals, and runs *errands*:
//! closures that the computation sends to it because they need Python.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Mutex, mpsc};
use std::time::{Duration, Instant};

use jimmy::job::Checkpoint;
use jimmy::{Error, Notice, Run};
use pyo3::exceptions::{PyRuntimeError, PyTypeError};
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::convert::exception;

/// How often Python's signal handlers get their turn.
const POLL: Duration = Duration::from_millis(50);
/// How long an interrupted call waits for its threads. A thread that is still busy after that
/// finishes its current step in the background.
const GRACE: Duration = Duration::from_secs(1);

/// A callable that takes the fraction done, if the caller gave `progress=`.
pub type Progress<'py> = Option<Bound<'py, PyAny>>;
type Errand = Box<dyn FnOnce(Python<'_>) -> PyResult<()> + Send>;

/// What the computation sends to the calling thread.
enum Message {
    Errand(Errand),
    Ended,
}

/// The calling thread, as the computation sees it.
pub struct Caller {
    messages: mpsc::Sender<Message>,
    is_interrupted: AtomicBool,
    /// Whether some work is not yet in the checkpoint. If so, an interrupted call waits until the
    /// checkpoint is saved, even past `GRACE`.
    is_unsaved: AtomicBool,
    /// The most progress that any thread has reported, in thousandths.
    done: AtomicU32,
}

impl Caller {
    /// Runs `errand` on the calling thread, and waits for its result. An exception in the errand ends
    /// the whole call.
    pub fn run<T: Send + 'static>(
        &self,
        errand: impl FnOnce(Python<'_>) -> PyResult<T> + Send + 'static,
    ) -> jimmy::Result<T> {
        let (sender, receiver) = mpsc::channel();
        self.send(Box::new(move |py| errand(py).map(|result| _ = sender.send(result))));
        receiver.recv().map_err(|_| Error::Stopped)
    }

    fn send(&self, errand: Errand) {
        _ = self.messages.send(Message::Errand(errand));
    }

    /// Acts on a notice from the library: it updates this state, or has Python log or warn.
    fn handle_notice(&self, notice: Notice<'_>) {
        match notice {
            Notice::NextStage => self.done.store(0, Relaxed),
            Notice::Working => self.is_unsaved.store(true, Relaxed),
            Notice::Settled { .. } => self.is_unsaved.store(false, Relaxed),
            Notice::Saving(path) => self.log(format!("saving progress in {}", path.display())),
            Notice::Resuming(path) => self.log(format!("resuming from {}", path.display())),
            Notice::NotSaved(error) | Notice::NotResumed(error) => {
                let cause = std::error::Error::source(error).map(|cause| format!(": {cause}"));
                let words = format!("{error}{}", cause.unwrap_or_default());
                self.send(Box::new(|py| {
                    py.import("warnings")?.call_method1("warn", (words,)).map(drop)
                }));
            }
            _ => {}
        }
    }

    /// Logs as a warning, which is the lowest level that Python shows by default.
    fn log(&self, words: String) {
        self.send(Box::new(|py| {
            let logger = py.import("logging")?.call_method1("getLogger", ("jimmy",))?;
            logger.call_method1("warning", ("%s", words)).map(drop)
        }));
    }
}

/// Each call gets a pool of its own, for two reasons. A child that is made by `fork` inherits no threads,
/// so a shared pool would not work there. And a shared pool could still be busy with a step of an
/// interrupted call.
pub fn new_pool() -> PyResult<ThreadPool> {
    let built = ThreadPoolBuilder::new().build();
    built.map_err(|cause| PyRuntimeError::new_err(format!("cannot start threads: {cause}")))
}

/// A `checkpoint=` argument other than `None`.
#[derive(FromPyObject)]
pub enum Saving {
    #[pyo3(annotation = "False")]
    Flag(bool),
    #[pyo3(annotation = "a path")]
    File(PathBuf),
}

/// Runs a job as a [`long_call`], and then removes its checkpoint. If the call raises an exception,
/// such as `KeyboardInterrupt`, the checkpoint is kept, even if the job had just finished.
pub fn long_job<T: Send + 'static>(
    py: Python<'_>,
    saving: Option<Saving>,
    progress: Progress<'_>,
    work: impl FnOnce(&Checkpoint, Run<'_>) -> jimmy::Result<T> + Send + 'static,
) -> PyResult<T> {
    let checkpoint = match saving {
        None => Checkpoint::automatic(),
        Some(Saving::File(path)) => Checkpoint::at(path),
        Some(Saving::Flag(false)) => Checkpoint::none(),
        Some(Saving::Flag(true)) => {
            return Err(PyTypeError::new_err("checkpoint must be a path, None or False"));
        }
    };
    let (answer, checkpoint) =
        long_call(py, progress, move |run| Ok((work(&checkpoint, run)?, checkpoint)))?;
    checkpoint.remove().map_err(exception)?;
    Ok(answer)
}

/// Runs `work` on a new pool, and returns its result or raises its error.
pub fn long_call<T: Send + 'static>(
    py: Python<'_>,
    progress: Progress<'_>,
    work: impl FnOnce(Run<'_>) -> jimmy::Result<T> + Send + 'static,
) -> PyResult<T> {
    long_call_with_errands(py, progress, |run, _| work(run))
}

/// Runs a [`long_call`] whose `work` may send errands to the [`Caller`].
pub fn long_call_with_errands<T: Send + 'static>(
    py: Python<'_>,
    progress: Progress<'_>,
    work: impl FnOnce(Run<'_>, &Caller) -> jimmy::Result<T> + Send + 'static,
) -> PyResult<T> {
    let (messages, inbox) = mpsc::channel();
    let caller = Arc::new(Caller {
        messages,
        is_interrupted: false.into(),
        is_unsaved: false.into(),
        done: 0.into(),
    });
    let outcome = Arc::new(Mutex::new(None));
    let pool = new_pool()?;
    pool.spawn({
        let caller = caller.clone();
        let outcome = outcome.clone();
        let is_watched = progress.is_some();
        move || {
            let report = |done: f64| _ = caller.done.fetch_max((1000.0 * done) as u32, Relaxed);
            let on_notice = |notice: Notice<'_>| caller.handle_notice(notice);
            let run = Run::default().with_notices(&on_notice);
            let run = if is_watched { run.with_progress(&report) } else { run };
            let stoppable =
                || run.until(|| caller.is_interrupted.load(Relaxed), |run| work(run, &caller));
            // Rayon aborts the process on a panic that nothing catches.
            let result = catch_unwind(AssertUnwindSafe(stoppable)).ok();
            if let Ok(mut outcome) = outcome.lock() {
                *outcome = result;
            }
            _ = caller.messages.send(Message::Ended);
        }
    });
    wait_for_computation(py, &caller, inbox, &progress)?;
    let result = outcome.lock().ok().and_then(|mut outcome| outcome.take());
    let result = result.ok_or_else(|| PyRuntimeError::new_err("a bug in jimmy caused a panic"))?;
    let answer = result.map_err(exception)?;
    // The last report may raise an exception too, so it comes before a job's checkpoint is removed.
    if let Some(progress) = progress {
        progress.call1((1.0,))?;
    }
    Ok(answer)
}

/// The calling thread's loop. An exception, such as `KeyboardInterrupt`, stops the computation.
fn wait_for_computation(
    py: Python<'_>,
    caller: &Caller,
    inbox: mpsc::Receiver<Message>,
    progress: &Progress<'_>,
) -> PyResult<()> {
    let inbox = Mutex::new(inbox);
    let wait = || py.detach(|| inbox.lock().ok()?.recv_timeout(POLL).ok());
    let until_ended = || loop {
        match wait() {
            Some(Message::Ended) => return Ok(()),
            Some(Message::Errand(errand)) => errand(py)?,
            None => {}
        }
        py.check_signals()?;
        if let Some(progress) = progress {
            progress.call1((f64::from(caller.done.load(Relaxed)) / 1000.0,))?;
        }
    };
    until_ended().inspect_err(|_: &PyErr| {
        caller.is_interrupted.store(true, Relaxed);
        let deadline = Instant::now() + GRACE;
        let is_worth_waiting = || Instant::now() < deadline || caller.is_unsaved.load(Relaxed);
        while is_worth_waiting() && !matches!(wait(), Some(Message::Ended)) {}
    })
}

/// How many numbers are answered between two checks for Ctrl-C. They take under a second, even if every
/// answer needs a modular power.
const NUMBERS_PER_SIGNAL_CHECK: usize = 1 << 20;

/// Asks a question of each number of an array, with the GIL released. `answer_each` answers a batch, and
/// uses threads only if the batch is longer than `longest_serial`.
pub fn answer_in_batches(
    py: Python<'_>,
    numbers: &[u64],
    longest_serial: usize,
    answer_each: impl Fn(&[u64]) -> jimmy::Result<Vec<bool>> + Sync,
) -> PyResult<Vec<bool>> {
    let pool = (numbers.len() > longest_serial).then(new_pool).transpose()?;
    let mut answers = Vec::with_capacity(numbers.len());
    for batch in numbers.chunks(NUMBERS_PER_SIGNAL_CHECK) {
        let found = py.detach(|| match &pool {
            Some(pool) => pool.install(|| answer_each(batch)),
            None => answer_each(batch),
        });
        answers.extend(found.map_err(exception)?);
        py.check_signals()?;
    }
    Ok(answers)
}

//! How a long computation runs: its back end, its progress, and whether it should stop.

use std::fmt;
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

use crate::error::{Error, Result};
use crate::simd::Backend;

/// The settings of a long computation, which runs on the current rayon pool. The default reports
/// nothing and never stops early. It uses the [`Backend`] with the widest vectors that the processor has.
#[derive(Clone, Copy, Default)]
pub struct Run<'a> {
    pub(crate) backend: Backend,
    progress: Option<&'a (dyn Fn(f64) + Sync)>,
    listener: Option<&'a (dyn Fn(Notice<'_>) + Sync)>,
    pool_starter: Option<&'a (dyn Fn() + Sync)>,
    stop: Option<&'a (dyn Fn() -> bool + Sync)>,
}

/// What a running [job](crate::job::Job) reports to the listener given to [`Run::with_notices`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Notice<'a> {
    /// The work that is left will take about this long. This notice comes only if the job's cost model
    /// expects over 30 seconds, and the run has a progress callback.
    Expected(Duration),
    /// A search that runs in stages begins its next range of numbers, and the progress starts from 0
    /// again.
    NextStage,
    /// The search for the least *failure* of a set of Miller-Rabin bases begins a stage. A failure is a
    /// composite that passes all the bases. The fields say what the earlier stages have proved.
    #[non_exhaustive]
    Proved {
        /// No number up to this one is a failure.
        up_to: u64,
        /// The least failure that is known so far.
        failure: Option<u64>,
    },
    /// An automatic checkpoint has been written to this path for the first time.
    Saving(&'a Path),
    /// The job goes on from an automatic checkpoint that an earlier run left at this path.
    Resuming(&'a Path),
    /// The job begins to compute results that are not yet saved. Ending the process would lose some of
    /// them, until [`Settled`](Self::Settled) comes.
    Working,
    /// The last save has been tried, so waiting longer would save nothing more. After a stop this
    /// notice comes at once, before the worker threads have ended.
    #[non_exhaustive]
    Settled {
        /// The checkpoint file, if that save succeeded.
        saved_in: Option<&'a Path>,
    },
    /// The checkpoint could not be saved. An earlier save stays in place, and the work goes on.
    NotSaved(&'a Error),
    /// An automatic checkpoint could not be read, so the job starts from its beginning.
    NotResumed(&'a Error),
}

impl<'a> Run<'a> {
    /// Uses `backend` instead of the widest one.
    #[must_use]
    pub fn with_backend(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }

    /// Calls `progress` from the worker threads with the fraction done, from 0 to 1.
    #[must_use]
    pub fn with_progress(self, progress: &'a (dyn Fn(f64) + Sync)) -> Self {
        Self { progress: Some(progress), ..self }
    }

    /// Calls `listener`, from any thread, with each [`Notice`].
    #[must_use]
    pub fn with_notices(self, listener: &'a (dyn Fn(Notice<'_>) + Sync)) -> Self {
        Self { listener: Some(listener), ..self }
    }

    /// Calls `start` before the first use of threads, in computations that are often too short to
    /// need any, such as judging a few numbers. A program can build its global pool in `start`, so
    /// that a short run never pays for starting threads. `start` may be called more than once.
    #[must_use]
    pub fn with_pool_starter(self, start: &'a (dyn Fn() + Sync)) -> Self {
        Self { pool_starter: Some(start), ..self }
    }

    /// Runs `work` with a `Run` that gives up once `should_stop` is true. A library function that
    /// was given this `Run` then returns [`Error::Stopped`], and so does `until`.
    ///
    /// The threads call `should_stop` between steps. A step takes about a second at most. In a search
    /// for pseudoprimes above 10^15 it can take longer: up to a minute near 2^64. Stopping
    /// [`generate`](crate::table::generate) leaves the old table in place.
    ///
    /// ```
    /// use std::time::{Duration, Instant};
    /// use jimmy::{Error, Run, pseudoprime::Search};
    ///
    /// let deadline = Instant::now() + Duration::from_millis(50);
    /// let is_late = || Instant::now() > deadline;
    /// let found = Run::default().until(is_late, |run| Search::new(1..=1 << 48).run(run));
    /// assert!(matches!(found, Err(Error::Stopped)));
    /// ```
    pub fn until<T>(
        self,
        should_stop: impl Fn() -> bool + Sync,
        work: impl FnOnce(Run<'_>) -> Result<T>,
    ) -> Result<T> {
        // Once one thread has left work undone, all must stop, whatever `should_stop` says later.
        let is_stopped = AtomicBool::new(false);
        let ask = || {
            if self.is_stopped() || should_stop() {
                is_stopped.store(true, Ordering::SeqCst);
            }
            is_stopped.load(Ordering::SeqCst)
        };
        let outcome = work(Run { stop: Some(&ask), ..self });
        if is_stopped.into_inner() { Err(Error::Stopped) } else { outcome }
    }

    pub(crate) fn is_stopped(self) -> bool {
        self.stop.is_some_and(|ask| ask())
    }

    /// Fails with [`Error::Stopped`] if the work is to stop. Call it after any step that may have
    /// ended early for that reason, before using the step's result.
    pub(crate) fn go_on(self) -> Result<()> {
        if self.is_stopped() { Err(Error::Stopped) } else { Ok(()) }
    }

    /// This run without its progress and notices, for an inner step that must not report its own.
    pub(crate) fn silent(self) -> Self {
        Self { progress: None, listener: None, ..self }
    }

    /// Calls the [pool starter](Self::with_pool_starter), if there is one.
    pub(crate) fn need_threads(self) {
        if let Some(start) = self.pool_starter {
            start();
        }
    }

    pub(crate) fn report(self, done: f64) {
        if let Some(progress) = self.progress {
            progress(done.clamp(0.0, 1.0));
        }
    }

    pub(crate) fn tell(self, notice: Notice<'_>) {
        if let Some(listener) = self.listener {
            listener(notice);
        }
    }

    /// Whether there are callbacks for both progress and notices. Only then is it worth measuring the
    /// time for [`Notice::Expected`].
    pub(crate) fn is_watched(self) -> bool {
        self.progress.is_some() && self.listener.is_some()
    }

    /// A meter for work that consists of `steps` equal steps.
    pub(crate) fn meter(self, steps: u64) -> Meter<'a> {
        Meter { run: self, done: AtomicU64::new(0), steps }
    }
}

impl fmt::Debug for Run<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Run").field("backend", &self.backend).finish_non_exhaustive()
    }
}

/// Turns finished steps into calls of the progress callback.
pub(crate) struct Meter<'a> {
    run: Run<'a>,
    done: AtomicU64,
    steps: u64,
}

impl Meter<'_> {
    /// Counts one finished step, and fails if the work is to stop.
    pub(crate) fn step(&self) -> Result<()> {
        if let Some(progress) = self.run.progress {
            let done = self.done.fetch_add(1, Ordering::Relaxed) + 1;
            progress(done as f64 / self.steps as f64);
        }
        self.run.go_on()
    }
}

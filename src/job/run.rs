//! How a long computation runs: its back end and its progress.

use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::simd::Backend;

/// The settings of a long computation. It runs on the current rayon pool.
#[derive(Clone, Copy, Default)]
pub struct Run<'a> {
    pub(crate) backend: Backend,
    progress: Option<&'a (dyn Fn(f64) + Sync)>,
    pool_starter: Option<&'a (dyn Fn() + Sync)>,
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

    /// The same back end, for a step that reports no progress of its own.
    pub(crate) fn silent(self) -> Self {
        Self { progress: None, ..self }
    }

    /// Leaves the start of the pool to [`need_threads`](Self::need_threads).
    #[cfg(feature = "cli")]
    pub(crate) fn with_pool_starter(self, start: &'a (dyn Fn() + Sync)) -> Self {
        Self { pool_starter: Some(start), ..self }
    }

    /// Work that is often too short for threads calls this before it uses them.
    pub(crate) fn need_threads(self) {
        self.pool_starter.into_iter().for_each(|start| start());
    }

    pub(crate) fn report(self, done: f64) {
        self.progress.into_iter().for_each(|progress| progress(done.clamp(0.0, 1.0)));
    }

    pub(crate) fn meter(self, steps: u64) -> Meter<'a> {
        Meter { progress: self.progress, done: AtomicU64::new(0), steps }
    }
}

impl fmt::Debug for Run<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Run").field("backend", &self.backend).finish_non_exhaustive()
    }
}

/// Turns finished steps into calls of the progress callback.
pub(crate) struct Meter<'a> {
    progress: Option<&'a (dyn Fn(f64) + Sync)>,
    done: AtomicU64,
    steps: u64,
}

impl Meter<'_> {
    pub(crate) fn step(&self) {
        if let Some(progress) = self.progress {
            let done = self.done.fetch_add(1, Ordering::Relaxed) + 1;
            progress(done as f64 / self.steps as f64);
        }
    }
}

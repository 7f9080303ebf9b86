//! How a long computation runs: its back end and its progress.

use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;

use crate::simd::Backend;

/// The settings of a long computation. It runs on the current rayon pool.
#[derive(Clone, Copy, Default)]
pub struct Run<'a> {
    pub(crate) backend: Backend,
    progress: Option<&'a (dyn Fn(f64) + Sync)>,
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

    pub(crate) fn meter(self, steps: u64) -> Meter<'a> {
        Meter { progress: self.progress, done: AtomicU64::new(0), steps }
    }

    /// Works through `units` in parallel and returns each worker's state.
    ///
    /// Neighbouring units cost about the same and distant ones do not, so they are taken
    /// in a scattered order: the fraction of units done then tracks the fraction of time.
    pub(crate) fn work_through<U: Sync, S: Send>(
        self,
        units: &[U],
        new_state: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, &U) + Sync,
    ) -> Vec<S> {
        const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
        let turns = units.len().next_power_of_two().max(2) as u64;
        let stride = (GOLDEN >> (64 - turns.ilog2())) | 1;
        let meter = self.meter(units.len() as u64);
        let next_turn = AtomicU64::new(0);
        let worker = |_| {
            let mut state = new_state();
            loop {
                let turn = next_turn.fetch_add(1, Ordering::Relaxed);
                if turn >= turns {
                    return state;
                }
                if let Some(unit) = units.get((turn.wrapping_mul(stride) % turns) as usize) {
                    work(&mut state, unit);
                    meter.step();
                }
            }
        };
        (0..rayon::current_num_threads().min(units.len())).into_par_iter().map(worker).collect()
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_unit_is_worked_once_and_progress_ends_at_one() {
        for len in [0, 1, 2, 3, 64, 1000] {
            let units: Vec<u32> = (0..len).collect();
            let highest = AtomicU64::new(0);
            let progress = |done: f64| {
                highest.fetch_max((done * 1000.0) as u64, Ordering::Relaxed);
            };
            let run = Run::default().with_progress(&progress);
            let mut seen = run.work_through(&units, Vec::new, |seen, &u| seen.push(u)).concat();
            seen.sort();
            assert_eq!(seen, units);
            assert_eq!(highest.into_inner(), if len == 0 { 0 } else { 1000 });
        }
    }
}

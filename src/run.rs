//! How a long computation runs: its back end, its progress and its share of the job.

use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use rayon::prelude::*;

use crate::{Backend, Error, Result};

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

/// One of several parts of a job, of about equal cost.
///
/// The split depends on the job alone, not on the machine, threads or back end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: u32,
    count: u32,
}

impl Shard {
    /// The whole job.
    pub const WHOLE: Shard = Shard { index: 1, count: 1 };

    /// Part `index` of `count`, counting from 1.
    pub fn new(index: u32, count: u32) -> Result<Self> {
        Error::check_range("the number of shards", count.into(), 1..=1_000_000)?;
        Error::check_range("the shard's index", index.into(), 1..=count.into())?;
        Ok(Self { index, count })
    }

    /// Which part this is, from 1.
    pub fn index(self) -> u32 {
        self.index
    }

    /// How many parts there are.
    pub fn count(self) -> u32 {
        self.count
    }

    /// This shard's units: they are dealt to the shards in turn.
    pub(crate) fn deal<U>(self, units: impl IntoIterator<Item = U>) -> Vec<U> {
        units.into_iter().skip(self.index as usize - 1).step_by(self.count as usize).collect()
    }
}

/// Poisoning is ignored: rayon passes the panic that caused it on to the caller.
pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Cuts `start..=stop` into consecutive inclusive ranges of at most `width` numbers.
pub(crate) fn pieces(start: u64, stop: u64, width: u64) -> impl Iterator<Item = (u64, u64)> {
    std::iter::successors(Some(start), move |first| first.checked_add(width))
        .take_while(move |&first| first <= stop)
        .map(move |first| (first, first.saturating_add(width - 1).min(stop)))
}

/// Computes `make` for each unit in parallel and hands the results to `take` in order.
/// Only two batches are held at a time: one is taken while the next is made.
pub(crate) fn in_order<U: Send, T: Send, E>(
    mut units: impl Iterator<Item = U>,
    units_per_thread: usize,
    make: impl Fn(U) -> T + Sync,
    mut take: impl FnMut(T) -> std::result::Result<(), E>,
) -> std::result::Result<(), E> {
    let batch_len = units_per_thread * rayon::current_num_threads();
    let mut made: Vec<T> = Vec::new();
    loop {
        let batch: Vec<U> = units.by_ref().take(batch_len).collect();
        if batch.is_empty() {
            return made.into_iter().try_for_each(take);
        }
        let ready = std::mem::take(&mut made);
        rayon::in_place_scope(|scope| {
            scope.spawn(|_| made = batch.into_par_iter().with_max_len(1).map(&make).collect());
            ready.into_iter().try_for_each(&mut take)
        })?;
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

    #[test]
    fn pieces_reach_the_end_of_u64() {
        let max = u64::MAX;
        assert_eq!(
            pieces(max - 4, max, 3).collect::<Vec<_>>(),
            [(max - 4, max - 2), (max - 1, max)]
        );
        assert_eq!(pieces(5, 4, 3).count(), 0);
    }

    #[test]
    fn results_come_in_order_and_an_error_stops_them() {
        let mut seen = Vec::new();
        let outcome = in_order(
            0..,
            4,
            |n: u32| n * n,
            |square| {
                seen.push(square);
                if square < 10_000 { Ok(()) } else { Err("enough") }
            },
        );
        assert_eq!(outcome, Err("enough"));
        assert_eq!(seen, (0..=100).map(|n| n * n).collect::<Vec<_>>());
    }
}

//! Runs a job on the current rayon pool, and keeps account of what is done.
//!
//! When a slice ends, its result is added to the sum, and the slice is removed from the unfinished work.
//! Both happen under one lock. So the ledger is consistent at every moment, and a checkpoint can be taken
//! from it while the workers go on. The slices under way count as not done.

use std::sync::Mutex;

use super::description::{Description, Plan};
use super::schedule::{Span, Turns, WorkLeft};
use super::shard::Shard;
use crate::run::{Run, for_each_index, locked};

/// One shard of a job, in any state from not begun to done.
pub(super) struct Ledger<'a, J: Description> {
    job: &'a J,
    shard: Shard,
    /// The sum of the results up to the last save. It is locked while a save writes it out, which may
    /// be slow, so the workers never use it.
    settled: Mutex<J::Subtotal>,
    current: Mutex<Current<J::Subtotal>>,
}

struct Current<Subtotal> {
    /// The work that no thread has begun.
    left: WorkLeft,
    /// The slices under way.
    running: Vec<Span>,
    /// The sum of the results since the last save.
    fresh: Option<Subtotal>,
    progress: Progress,
}

/// How far a run has come, in seconds of the plan's cost model.
#[derive(Clone, Copy, Default)]
pub(super) struct Progress {
    /// The cost of the slices that have ended in this run.
    cost_done: f64,
    /// The cost of the work that is not finished.
    cost_left: f64,
}

impl Progress {
    /// The fraction of this run's own work that is done, from 0 to 1.
    pub(super) fn share_done(self) -> f64 {
        self.cost_done / (self.cost_done + self.cost_left).max(f64::MIN_POSITIVE)
    }
}

impl<'a, J: Description> Ledger<'a, J> {
    /// A ledger with the work `left` to do, and the result `done` so far.
    pub(super) fn new(job: &'a J, shard: Shard, left: WorkLeft, done: J::Subtotal) -> Self {
        let current =
            Current { left, running: Vec::new(), fresh: None, progress: Progress::default() };
        Self { job, shard, settled: Mutex::new(done), current: Mutex::new(current) }
    }

    /// The fraction of the shard's cost that no thread has taken, from 0 to 1. Before
    /// [`work`](Self::work) is called, that is all the unfinished work.
    pub(super) fn share_left(&self, plan: &dyn Plan<J::Subtotal>) -> f64 {
        let turns = Turns::new(self.shard, plan.units());
        let whole = WorkLeft::default().cost(plan, turns);
        locked(&self.current).left.cost(plan, turns) / whole.max(f64::MIN_POSITIVE)
    }

    pub(super) fn progress(&self) -> Progress {
        locked(&self.current).progress
    }

    /// Does all that is left. The progress that it reports includes earlier runs' work.
    pub(super) fn work(&self, plan: &dyn Plan<J::Subtotal>, run: Run<'_>) {
        let turns = Turns::new(self.shard, plan.units());
        let whole = WorkLeft::default().cost(plan, turns).max(f64::MIN_POSITIVE);
        let cost_left = locked(&self.current).left.cost(plan, turns);
        locked(&self.current).progress = Progress { cost_done: 0.0, cost_left };
        run.report(1.0 - cost_left / whole);
        for_each_index(rayon::current_num_threads(), &|_| {
            let mut worker = None;
            while !run.is_stopped()
                && let Some((unit, span)) = self.begin(plan, turns)
            {
                let part = worker.get_or_insert_with(|| plan.worker(run))(unit, span.first_slice());
                if run.is_stopped() {
                    break;
                }
                let cost_left = self.end(span, part, span.share() * plan.cost(unit));
                run.report(1.0 - cost_left / whole);
            }
        });
        if !run.is_stopped() {
            run.report(1.0);
        }
    }

    fn begin(&self, plan: &dyn Plan<J::Subtotal>, turns: Turns) -> Option<(usize, Span)> {
        let mut current = locked(&self.current);
        current.left.take(plan, turns).inspect(|&(_, span)| current.running.push(span))
    }

    /// Records a finished slice, and returns the cost of the work that is then left.
    fn end(&self, span: Span, part: J::Subtotal, cost: f64) -> f64 {
        let mut current = locked(&self.current);
        current.running.retain(|&other| other != span);
        self.job.add(current.fresh.get_or_insert_with(|| self.job.nothing()), part);
        current.progress.cost_done += cost;
        current.progress.cost_left -= cost;
        current.progress.cost_left
    }

    /// Calls `look` with the work that is left and the sum of the results of all finished work.
    pub(super) fn with_all_results<T>(&self, look: impl FnOnce(WorkLeft, &J::Subtotal) -> T) -> T {
        let mut settled = locked(&self.settled);
        let (left, fresh) = self.take_fresh();
        self.job.add(&mut settled, fresh);
        look(left, &settled)
    }

    /// Calls `look` with the work that is left and the sum of what was finished since the last call of
    /// this method or of [`with_all_results`](Self::with_all_results).
    pub(super) fn with_new_results<T>(&self, look: impl FnOnce(WorkLeft, &J::Subtotal) -> T) -> T {
        let mut settled = locked(&self.settled);
        let (left, fresh) = self.take_fresh();
        let seen = look(left, &fresh);
        self.job.add(&mut settled, fresh);
        seen
    }

    fn take_fresh(&self) -> (WorkLeft, J::Subtotal) {
        let mut current = locked(&self.current);
        let mut left = current.left.clone();
        left.unfinished.extend(&current.running);
        (left, current.fresh.take().unwrap_or_else(|| self.job.nothing()))
    }

    /// The sum of the results of all finished work, in its final form.
    pub(super) fn into_result(self) -> J::Subtotal {
        let mut sum = std::mem::replace(&mut *locked(&self.settled), self.job.nothing());
        if let Some(fresh) = locked(&self.current).fresh.take() {
            self.job.add(&mut sum, fresh);
        }
        self.job.finish(&mut sum);
        sum
    }
}

#[cfg(test)]
mod tests {
    use serde::{Deserialize, Serialize};

    use super::*;
    use crate::job::{Fingerprint, Slice, Worker};
    use crate::simd::Backend;

    /// A job with this many units. Unit u lists the ten numbers from 10u to 10u + 9.
    #[derive(Serialize, Deserialize)]
    struct Listing(usize);

    impl Description for Listing {
        const COMMAND: &'static str = "numbers";
        const FORMAT_1_PLANS: &'static [(&'static str, u32, &'static str)] = &[];
        type Subtotal = Vec<u64>;

        fn splits(&self) -> std::ops::RangeInclusive<u32> {
            1..=1
        }

        fn plan(&self, _: u32, _: Backend) -> Box<dyn Plan<Vec<u64>> + '_> {
            Box::new(Self(self.0))
        }

        fn nothing(&self) -> Vec<u64> {
            Vec::new()
        }

        fn add(&self, sum: &mut Vec<u64>, part: Vec<u64>) {
            sum.extend(part);
        }

        fn finish(&self, sum: &mut Vec<u64>) {
            sum.sort();
        }

        fn check(&self, _: &Vec<u64>) -> Result<(), String> {
            Ok(())
        }
    }

    impl Plan<Vec<u64>> for Listing {
        fn units(&self) -> usize {
            self.0
        }

        fn describe(&self, _: &mut Fingerprint) {}

        fn cost(&self, unit: usize) -> f64 {
            0.5 + (unit % 13) as f64
        }

        fn memory(&self, _: usize, _: f64) -> f64 {
            0.0
        }

        fn worker<'a>(&'a self, _: Run<'a>) -> Worker<'a, Vec<u64>> {
            Box::new(|unit, slice: Slice| {
                let range = slice.of_range(10 * unit as u64, 10 * unit as u64 + 9);
                range.into_iter().flat_map(|(first, last)| first..=last).collect()
            })
        }
    }

    #[test]
    fn the_shards_do_every_unit_once() {
        for (units, count) in [0, 1, 2, 3, 64, 1000].into_iter().flat_map(|n| [(n, 1), (n, 7)]) {
            let job = Listing(units);
            let part = |index| {
                let shard = Shard::new(index, count).unwrap();
                let ledger = Ledger::new(&job, shard, WorkLeft::default(), Vec::new());
                ledger.work(&job, Run::default());
                ledger.into_result()
            };
            let mut found: Vec<u64> = (1..=count).flat_map(part).collect();
            found.sort();
            assert!(found.into_iter().eq(0..10 * units as u64), "{units} in {count}");
        }
    }

    #[test]
    fn a_snapshot_from_any_moment_resumes_to_the_whole() {
        let job = Listing(30);
        let ledger = Ledger::new(&job, Shard::WHOLE, WorkLeft::default(), Vec::new());
        let snapshots = Mutex::new(Vec::new());
        let progress = |done: f64| {
            let snapshot = ledger.with_all_results(|left, part| (done, left, part.clone()));
            locked(&snapshots).push(snapshot);
        };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(5).build().unwrap();
        pool.install(|| ledger.work(&job, Run::default().with_progress(&progress)));
        let snapshots = snapshots.into_inner().unwrap();
        assert!(snapshots.len() > 150 && snapshots[0].0 == 0.0);
        assert_eq!(snapshots.last().unwrap().0, 1.0);
        for (done, left, part) in snapshots {
            assert!(left.fits(&job, Turns::new(Shard::WHOLE, 30)));
            let resumed = Ledger::new(&job, Shard::WHOLE, left, part);
            assert!(resumed.share_left(&job) <= 1.0 - done + 1e-9);
            resumed.work(&job, Run::default());
            assert!(resumed.into_result().into_iter().eq(0..300));
        }
    }
}

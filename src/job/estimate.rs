//! Estimates a job's time on this machine, by timing small slices of units from all over the job.
//!
//! A plan has a cost model, which may be wrong for this machine. Units are drawn in proportion to
//! their modelled cost. If the samples take 1.5 times their modelled cost, the whole job is expected
//! to take 1.5 times its modelled cost.
//! The samples are timed in processor time, so other programs on the machine do not inflate them.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde::Serialize;

use super::description::{Description, Plan, Worker};
use super::schedule::slice_count;
use super::shard::Shard;
use super::slice::Slice;
use crate::run::{HAS_CLOCK, Notice, Run, map_in_parallel, processor_seconds};

/// The modelled seconds of one timed slice. Shorter slices would be mostly set-up, and longer ones
/// would leave time for too few samples.
const PROBE_SECONDS: f64 = 0.02;
/// A unit is short if its modelled seconds are fewer than this. A short unit is done once before it is
/// timed, so that the worker's preparation is not counted. The worker of a Lucas search takes about
/// 0.3 ms to prepare for each parameter, and some of its units take a hundredth of that.
const SHORT_UNIT_SECONDS: f64 = 2e-3;
/// More samples than this would add nothing but time.
const MOST_SAMPLES: usize = 4096;
/// The time for planning and sampling. A sample that has begun is finished even after this time, so a
/// whole estimate takes about two seconds.
const ESTIMATE_TIME: Duration = Duration::from_millis(1400);
/// A run is measured before it starts only if the model expects it to take more seconds than this on
/// the wall clock, with all the pool's threads.
const WORTH_MEASURING: f64 = 30.0;

/// What a job is expected to take.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Estimate {
    /// The processor time of all threads together, in seconds.
    pub core_seconds: f64,
    /// The most memory that the job's data takes at once, with the current pool's threads.
    pub memory_bytes: u64,
}

/// A shard's seconds on one thread by the cost model alone, which may be off by a large factor.
pub(crate) fn modelled_seconds<P>(plan: &(impl Plan<P> + ?Sized), shard: Shard) -> f64 {
    shard.units(plan.units()).map(|unit| plan.cost(unit)).sum()
}

/// Plans a shard of a job, and measures it.
pub(crate) fn estimate<J: Description>(job: &J, shard: Shard, run: Run<'_>) -> Estimate {
    // Planning is timed on a thread of the pool, by that thread's processor time. Planning may itself
    // use the pool, and a thread outside the pool would sleep meanwhile, and so measure too little.
    let plan = || job.plan_for_estimate(run.backend);
    let (plan, planning) = rayon::scope(|_| processor_seconds(plan));
    let budget =
        ESTIMATE_TIME.saturating_sub(Duration::from_secs_f64(planning)).max(ESTIMATE_TIME / 3);
    let measured = measure(&*plan, shard, budget);
    let planning = planning.max(plan.skipped_planning_seconds());
    Estimate { core_seconds: measured.core_seconds + planning, ..measured }
}

/// The seconds that the rest of a shard is expected to take on the current pool. `share_left` is the
/// fraction of the shard's cost that remains, from 0 to 1.
///
/// The answer is usually the cost model's. But if the model expects a long run, and `run` has callbacks
/// for both progress and notices, samples of the work are timed. The sampling lasts a hundredth of the
/// modelled time, and at most half a second. The measured answer is also sent as a notice.
pub(super) fn expected_seconds<P>(
    plan: &dyn Plan<P>,
    shard: Shard,
    share_left: f64,
    run: Run<'_>,
) -> f64 {
    let on_pool =
        |core_seconds: f64| core_seconds * share_left / rayon::current_num_threads() as f64;
    let modelled = on_pool(modelled_seconds(plan, shard));
    if modelled <= WORTH_MEASURING || !run.is_watched() {
        return modelled;
    }
    let budget = Duration::from_secs_f64((modelled / 100.0).min(0.5));
    let measured = on_pool(measure(plan, shard, budget).core_seconds);
    run.tell(Notice::Expected(Duration::try_from_secs_f64(measured).unwrap_or(Duration::MAX)));
    measured
}

/// Measures on the current pool for about `budget`.
fn measure<P>(plan: &dyn Plan<P>, shard: Shard, budget: Duration) -> Estimate {
    let modelled = modelled_seconds(plan, shard);
    let threads = rayon::current_num_threads();
    let memory_bytes = plan.memory(threads, 1.0 / f64::from(shard.count())) as u64;
    if !HAS_CLOCK {
        return Estimate { core_seconds: modelled, memory_bytes };
    }
    let began = Instant::now();
    let drawn = draw(plan, shard, modelled);
    let next = AtomicUsize::new(0);
    let sample = |thread: usize| {
        let mut worker = plan.worker(Run::default());
        let mut ratios = Vec::new();
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(thread as u64);
        while (ratios.is_empty() || began.elapsed() < budget)
            && let Some(&unit) = drawn.get(next.fetch_add(1, Relaxed))
        {
            ratios.push(measured_over_modelled(plan, &mut worker, unit, &mut rng));
        }
        ratios
    };
    let ratios = map_in_parallel(0..threads, sample).concat();
    let mean_ratio = ratios.iter().sum::<f64>() / ratios.len().max(1) as f64;
    Estimate { core_seconds: modelled * mean_ratio, memory_bytes }
}

/// Chooses the units to time, in proportion to their modelled cost. `total` is the shard's whole cost.
/// A unit with a quarter of that cost gets a quarter of the draws.
///
/// The time may run out before the list does. So the draws are listed in bit-reversed order (0, 4, 2, 6,
/// 1, ... of 8), in which the first few are already spread evenly over the shard.
fn draw<P>(plan: &dyn Plan<P>, shard: Shard, total: f64) -> Vec<usize> {
    // One draw for each unit or for each modelled second, whichever gives more. The cap of 1e9 keeps
    // the next power of two within a 32-bit `usize`.
    let count = shard.units(plan.units()).len().max(total.min(1e9) as usize);
    let count = count.next_power_of_two().clamp(2, MOST_SAMPLES);
    let mut drawn = Vec::new();
    let mut passed = 0.0;
    for unit in shard.units(plan.units()) {
        passed += plan.cost(unit);
        drawn.resize((passed / total * count as f64).round() as usize, unit);
    }
    let reversed = |index: usize| index.reverse_bits() >> (usize::BITS - count.ilog2());
    // The order starts a third of the way along, since the first units are seldom typical.
    (0..count)
        .filter_map(|index| drawn.get((reversed(index) + count / 3) % count))
        .copied()
        .collect()
}

/// Times some of a unit, and returns the ratio of its real time to its modelled time.
fn measured_over_modelled<P>(
    plan: &dyn Plan<P>,
    worker: &mut Worker<'_, P>,
    unit: usize,
    rng: &mut Xoshiro256PlusPlus,
) -> f64 {
    if let (Some(modelled), measured) =
        processor_seconds(|| plan.rehearse(unit, 4.0 * PROBE_SECONDS))
    {
        return measured / modelled;
    }
    let count = slice_count(plan, unit, PROBE_SECONDS);
    let mut time_a_slice = || {
        let slice = Slice { index: rng.random_range(0..count), count };
        processor_seconds(|| worker(unit, slice)).1
    };
    // A worker may prepare for a kind of unit when it first meets one. A real run pays for that once, but
    // here it could dwarf a short unit. So such a unit is done once before it is timed.
    if plan.cost(unit) < SHORT_UNIT_SECONDS {
        time_a_slice();
    }
    // Some workers keep a unit's set-up for its next slice. That set-up must be counted only once, and the
    // first slice that is timed includes it. So a second slice is timed, and stands for all the others.
    let first = time_a_slice();
    let others = if count > 1 { (count - 1) as f64 * time_a_slice() } else { 0.0 };
    (first + others) / plan.cost(unit)
}

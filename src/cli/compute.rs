//! Runs a job's stages under watch, from a checkpoint if there is one.

use std::time::{Duration, Instant};

use super::output::note;
use super::progress::LONG_RUN;
use super::watch::{Gauge, Saver};
use super::work::Work;
use crate::job::{self, Checkpoint, Job, Ledger, Plan, Shard};
use crate::text::{joined, shell_word};

/// A job that is over before this says nothing of its stages.
const PATIENCE: Duration = Duration::from_secs(2);

pub(super) fn compute_stages<J: Job>(
    job: &J,
    shard: Shard,
    checkpoint: Option<Checkpoint<'_>>,
    work: &Work,
) -> anyhow::Result<J::Part> {
    work.start_threads();
    let (began, mut said, mut to_load) = (Instant::now(), None, checkpoint);
    let mut stage = checkpoint.and_then(|checkpoint| checkpoint.stage(job));
    loop {
        let current = stage.as_ref().unwrap_or(job);
        let loaded =
            to_load.take().map(|checkpoint| checkpoint.load(current, shard)).transpose()?;
        let ledger = loaded.flatten().unwrap_or_else(|| Ledger::new(current, shard));
        let result = compute(ledger, current, shard, checkpoint, work)?;
        let Some(next) = current.next_stage(&result) else { return Ok(result) };
        if !work.quiet && began.elapsed() > PATIENCE && next.so_far() != said {
            said = next.so_far();
            said.iter().for_each(note);
        }
        stage = Some(next);
    }
}

fn compute<J: Job>(
    ledger: Ledger<'_, J>,
    job: &J,
    shard: Shard,
    checkpoint: Option<Checkpoint<'_>>,
    work: &Work,
) -> anyhow::Result<J::Part> {
    let save = || checkpoint.map_or(Ok(()), |checkpoint| checkpoint.save(&ledger));
    let saver = || {
        let resumes =
            checkpoint.map(|file| format!("the same command resumes from {}", shell_word(file.0)));
        let news = Vec::from_iter(job.so_far().into_iter().chain(resumes));
        let farewell = (!work.quiet).then(|| format!("interrupted; {}", joined(&news, "; ")));
        (!news.is_empty()).then_some(Saver { save: &save, farewell })
    };
    work.run_watched(saver(), |run, gauge| -> anyhow::Result<()> {
        let plan = job.plan(run.backend);
        if let Some(checkpoint) = checkpoint {
            checkpoint.check(&ledger, &*plan)?;
            // From now on the file exists, and so tells a user that the job has begun.
            if !checkpoint.0.exists() {
                save()?;
            }
        }
        if !work.quiet {
            foresee(&*plan, shard, ledger.share_left(&*plan), gauge);
        }
        ledger.work(&*plan, run);
        // If the result then cannot be written, no work is lost.
        saver().as_ref().map(Saver::try_save);
        Ok(())
    })??;
    Ok(ledger.into_result())
}

/// Measures a job that may be long, for up to a hundredth of its time.
fn foresee<P>(plan: &dyn Plan<P>, shard: Shard, share_left: f64, gauge: &Gauge) {
    let wall = |core_seconds: f64| core_seconds * share_left / rayon::current_num_threads() as f64;
    let modelled = wall(job::modelled_seconds(plan, shard));
    if modelled > LONG_RUN / 2.0 {
        let budget = Duration::from_secs_f64((modelled / 100.0).min(0.5));
        gauge.expect(wall(job::estimate(plan, shard, budget).core_seconds));
    }
}

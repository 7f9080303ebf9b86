//! The steps of running a job, or one shard of it.

use std::io::Write;
use std::path::Path;
use std::sync::{Mutex, OnceLock};

use super::additions::Appendable;
use super::checkpoint::{Checkpoint, Claim, Loaded};
use super::description::{Description, Plan};
use super::estimate::expected_seconds;
use super::file::{self, Header};
use super::ledger::Ledger;
use super::plan_name::PlanName;
use super::saver::{FileState, Saver};
use super::schedule::WorkLeft;
use super::shard::Shard;
use crate::error::{Error, FileFault, JobError, JobFile, Result};
use crate::run::Run;

/// A job that is expected to take fewer seconds than this creates no automatic checkpoint, and so need
/// not start a thread for saving. It still saves to a checkpoint from which it has resumed.
const TOO_SHORT_TO_SAVE: f64 = 0.1;

/// The whole answer of a job that has no stages, for [`Job::solve_saving`](super::Job::solve_saving).
pub(crate) fn solve<J: Description>(
    job: &J,
    checkpoint: &Checkpoint,
    run: Run<'_>,
) -> Result<J::Subtotal> {
    whole(job, job.nothing(), &mut checkpoint.claim(job, Shard::WHOLE), run)
}

/// The body of [`Job::write_shard_saving`](super::Job::write_shard_saving).
pub(crate) fn write_shard<J: Description>(
    job: &J,
    shard: Shard,
    checkpoint: &Checkpoint,
    out: &mut dyn Write,
    run: Run<'_>,
) -> Result<()> {
    let mut claim = checkpoint.claim(job, shard);
    let adopted = adopted_job(job, &claim);
    let job = adopted.as_ref().unwrap_or(job);
    let started = Started::new(job, shard, job.nothing(), &mut claim, run)?;
    let header = started.header();
    let result = started.finish(&claim, run)?;
    file::write(JobFile::Shard, file::VERSION, &header, &result, out).map_err(Error::Output)
}

/// The body of [`Job::needs_writing`](super::Job::needs_writing).
pub(crate) fn needs_writing<J: Description>(
    job: &J,
    shard: Shard,
    path: &Path,
    run: Run<'_>,
) -> Result<bool> {
    let refusal = |fault| JobError::OtherShard { path: path.to_owned(), fault };
    if !path.is_file() {
        return Ok(true);
    }
    let found = match file::read_shard::<J>(path) {
        Ok(found) => found,
        Err(
            FileFault::Empty | FileFault::Foreign | FileFault::Checksum | FileFault::Impossible(_),
        ) => return Ok(true),
        Err(fault) => return Err(refusal(fault).into()),
    };
    let job = if job.may_adopt(&found.job) { &found.job } else { job };
    let plan = found.header.plan();
    found.header.check_is(&Header::new(job, shard, plan.clone())).map_err(refusal)?;
    Ok(!plan.is_current(job, run.backend))
}

/// The result of all of a job's units, added to `earlier`.
///
/// Some searches run a series of jobs, called *stages*: see [`Claim`]. `earlier` is then what the
/// earlier stages found. A checkpoint's result includes that, so `earlier` is ignored when the job
/// resumes.
pub(crate) fn whole<J: Description>(
    job: &J,
    earlier: J::Subtotal,
    claim: &mut Claim<'_>,
    run: Run<'_>,
) -> Result<J::Subtotal> {
    let adopted = adopted_job(job, claim);
    let job = adopted.as_ref().unwrap_or(job);
    Started::new(job, Shard::WHOLE, earlier, claim, run)?.finish(claim, run)
}

/// The result of all of a job's units, with no checkpoint.
///
/// [`whole`] can do this too. But a program that never saves, such as `jimmy-gen`, is smaller if it
/// links none of the code for job files.
pub(crate) fn whole_unsaved<J: Description>(job: &J, run: Run<'_>) -> Result<J::Subtotal> {
    let Started { plan, ledger, .. } = Started::fresh(job, Shard::WHOLE, job.nothing(), run);
    // This tells `run` if the job is expected to be long.
    expected_seconds(&*plan, Shard::WHOLE, 1.0, run);
    ledger.work(&*plan, run);
    run.go_on()?;
    Ok(ledger.into_result())
}

/// The job that the checkpoint names, if [`Description::may_adopt`] lets it stand in for `job`.
fn adopted_job<J: Description>(job: &J, claim: &Claim<'_>) -> Option<J> {
    claim.saved_job().filter(|named| job.may_adopt(named))
}

/// One shard of a job, with its plan made and any checkpoint read.
struct Started<'a, J: Description> {
    job: &'a J,
    shard: Shard,
    split: u32,
    plan: Box<dyn Plan<J::Subtotal> + 'a>,
    /// Computing the fingerprint takes time, so it waits until a file needs it.
    plan_name: OnceLock<PlanName>,
    ledger: Ledger<'a, J>,
    appendable: Option<Appendable>,
}

impl<'a, J: Description> Started<'a, J> {
    /// A job that has no saved work takes its newest plan.
    fn fresh(job: &'a J, shard: Shard, earlier: J::Subtotal, run: Run<'_>) -> Self {
        let split = *job.splits().end();
        Self {
            job,
            shard,
            split,
            plan: job.plan(split, run.backend),
            plan_name: OnceLock::new(),
            ledger: Ledger::new(job, shard, WorkLeft::default(), earlier),
            appendable: None,
        }
    }

    /// Resumes from the checkpoint, if it holds work. The job then keeps the plan that it was begun with.
    fn new(
        job: &'a J,
        shard: Shard,
        earlier: J::Subtotal,
        claim: &mut Claim<'_>,
        run: Run<'_>,
    ) -> Result<Self> {
        let Some(Loaded { plan, plan_name, saved, appendable }) = claim.load(job, shard, run)?
        else {
            return Ok(Self::fresh(job, shard, earlier, run));
        };
        let ledger = Ledger::new(job, shard, saved.left, saved.result);
        let split = plan_name.split;
        Ok(Self { job, shard, split, plan, plan_name: plan_name.into(), ledger, appendable })
    }

    fn header(&self) -> Header {
        let name = self.plan_name.get_or_init(|| PlanName::of(self.split, &*self.plan));
        Header::new(self.job, self.shard, name.clone())
    }

    /// Does the work that is left, and returns the shard's result.
    fn finish(mut self, claim: &Claim<'_>, run: Run<'_>) -> Result<J::Subtotal> {
        let appendable = self.appendable.take();
        let plan = &*self.plan;
        let ledger = &self.ledger;
        let work = || ledger.work(plan, run);
        let expected_seconds = expected_seconds(plan, self.shard, ledger.share_left(plan), run);
        let is_worth_saving = claim.is_automatic() && expected_seconds > TOO_SHORT_TO_SAVE;
        if claim.path().is_some() || is_worth_saving {
            let state = Mutex::new(FileState { appendable, is_failing: false });
            let saver = Saver { claim, ledger, header: &|| self.header(), state, run };
            saver.during(expected_seconds, &work)?;
        } else {
            work();
        }
        run.go_on()?;
        Ok(self.ledger.into_result())
    }
}

//! What can be done with any job, and the steps of running one.

use std::io::Write;
use std::path::Path;
use std::sync::{Mutex, OnceLock};

use super::additions::Appendable;
use super::checkpoint::{Checkpoint, Claim, Loaded};
use super::description::{Description, Plan};
use super::estimate::{Estimate, estimate, expected_seconds};
use super::file::{self, Header};
use super::ledger::Ledger;
use super::merge::{first_command, merge};
use super::plan_name::PlanName;
use super::saver::{FileState, Saver};
use super::schedule::WorkLeft;
use super::shard::Shard;
use crate::error::{Error, FileFault, JobError, JobFile, Result};
use crate::run::Run;

/// A job that is expected to take fewer seconds than this creates no automatic checkpoint, and so need
/// not start a thread for saving. It still saves to a checkpoint from which it has resumed.
const TOO_SHORT_TO_SAVE: f64 = 0.1;

/// A long computation: a [`Search`](crate::pseudoprime::Search), a
/// [`Witness`](crate::pseudoprime::Witness) or a Mousetrap [`Count`](crate::mousetrap::Count).
/// The command-line programs use the same shard files and checkpoints as this trait. So a job that was
/// begun here can be resumed or merged by a program, and the other way round.
pub trait Job: Description {
    /// What the whole job finds.
    type Answer: From<Self::Subtotal>;

    /// Does the whole job, resuming from `checkpoint` and saving to it.
    fn solve_saving(&self, checkpoint: &Checkpoint, run: Run<'_>) -> Result<Self::Answer> {
        let mut claim = checkpoint.claim(self, Shard::WHOLE);
        whole(self, self.nothing(), &mut claim, run).map(Self::Answer::from)
    }

    /// Does the whole job, with a checkpoint [at](Checkpoint::at) the given path or with none.
    ///
    /// ```
    /// use jimmy::{Run, job::Job, pseudoprime::Search};
    ///
    /// let found = Search::new(1..=1_000_000_000).solve(None, Run::default())?;
    /// assert_eq!(found.len(), 5597);
    /// # Ok::<(), jimmy::Error>(())
    /// ```
    fn solve(&self, checkpoint: Option<&Path>, run: Run<'_>) -> Result<Self::Answer> {
        self.solve_saving(&checkpoint.into(), run)
    }

    /// Does one shard of the job, resuming from `checkpoint` and saving to it. The result goes to
    /// `out` as a shard file for [`merge`](Self::merge).
    fn write_shard_saving(
        &self,
        shard: Shard,
        checkpoint: &Checkpoint,
        out: &mut dyn Write,
        run: Run<'_>,
    ) -> Result<()> {
        let mut claim = checkpoint.claim(self, shard);
        let adopted = adopted_job(self, &claim);
        let job = adopted.as_ref().unwrap_or(self);
        let started = Started::new(job, shard, job.nothing(), &mut claim, run)?;
        let header = started.header();
        let result = started.finish(&claim, run)?;
        file::write(JobFile::Shard, file::VERSION, &header, &result, out).map_err(Error::Output)
    }

    /// Writes one shard file, with a checkpoint [at](Checkpoint::at) the given path or with none.
    fn write_shard(
        &self,
        shard: Shard,
        checkpoint: Option<&Path>,
        mut out: impl Write,
        run: Run<'_>,
    ) -> Result<()> {
        self.write_shard_saving(shard, &checkpoint.into(), &mut out, run)
    }

    /// Whether this shard still has to be written to `path`.
    ///
    /// The answer is false if the file is what [`write_shard`](Self::write_shard) would write. It is
    /// true if the file is missing, is damaged, is not a shard file, or holds this shard under an older
    /// plan. The call fails if the file holds another shard or another job, since writing there would
    /// destroy finished work.
    fn needs_writing(&self, shard: Shard, path: &Path, run: Run<'_>) -> Result<bool> {
        let refusal = |fault| JobError::OtherShard { path: path.to_owned(), fault };
        if !path.is_file() {
            return Ok(true);
        }
        let found = match file::read_shard::<Self>(path) {
            Ok(found) => found,
            Err(
                FileFault::Empty
                | FileFault::Foreign
                | FileFault::Checksum
                | FileFault::Impossible(_),
            ) => {
                return Ok(true);
            }
            Err(fault) => return Err(refusal(fault).into()),
        };
        let job = if self.may_adopt(&found.job) { &found.job } else { self };
        let plan = found.header.plan();
        found.header.check_is(&Header::new(job, shard, plan.clone())).map_err(refusal)?;
        Ok(!plan.is_current(job, run.backend))
    }

    /// Whether the file at `path` is what [`write_shard`](Self::write_shard) would write.
    fn has_written(&self, shard: Shard, path: &Path, run: Run<'_>) -> bool {
        matches!(self.needs_writing(shard, path, run), Ok(false))
    }

    /// The job and its answer, from all its shard files. A folder stands for the files in it that
    /// begin like a shard or end in `.shard`, except hidden ones.
    ///
    /// ```
    /// use jimmy::{Run, Shard, job::Job, pseudoprime::Search};
    ///
    /// let search = Search::new(1..=1_000_000);
    /// let folder = tempfile::tempdir()?;
    /// for index in 1..=3 {
    ///     let file = std::fs::File::create(folder.path().join(format!("{index}.shard")))?;
    ///     search.write_shard(Shard::new(index, 3)?, None, file, Run::default())?;
    /// }
    /// let (_search, found) = Search::merge(&[folder.path()])?;
    /// assert_eq!(found.len(), 245);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn merge(paths: &[impl AsRef<Path>]) -> Result<(Self, Self::Answer)> {
        let (job, sum) = merge::<Self>(&Vec::from_iter(paths.iter().map(AsRef::as_ref)))?;
        Ok((job, sum.into()))
    }

    /// Whether the first shard among these files and folders is of this kind of job.
    fn can_merge(paths: &[impl AsRef<Path>]) -> bool {
        first_command(&Vec::from_iter(paths.iter().map(AsRef::as_ref)))
            .is_some_and(|command| command.starts_with(Self::COMMAND))
    }

    /// What a shard, or [`Shard::WHOLE`], would take on this machine. It times samples of the
    /// work for about two seconds. WebAssembly has no clock, so there the time is the cost model's.
    ///
    /// ```
    /// use jimmy::{Run, Shard, job::Job, pseudoprime::Search};
    ///
    /// let estimate = Search::new(1..=1 << 50).estimate(Shard::WHOLE, Run::default());
    /// assert!(estimate.core_seconds > 1.0 && estimate.memory_bytes > 1 << 20);
    /// ```
    fn estimate(&self, shard: Shard, run: Run<'_>) -> Estimate {
        estimate(self, shard, run)
    }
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

//! What a user of the library can do with any job.

use std::io::Write;
use std::path::Path;

use super::checkpoint::Checkpoint;
use super::description::Description;
use super::estimate::Estimate;
use super::merge::first_command;
use super::shard::Shard;
use crate::error::Result;
use crate::run::Run;

/// A long computation: a [`Search`](crate::pseudoprime::Search), a
/// [`Witness`](crate::pseudoprime::Witness) or a Mousetrap [`Count`](crate::mousetrap::Count).
/// The command-line programs use the same shard files and checkpoints as this trait. So a job that was
/// begun here can be resumed or merged by a program, and the other way round.
pub trait Job: Description {
    /// What the whole job finds.
    type Answer;

    /// Does the whole job, resuming from `checkpoint` and saving to it.
    fn solve_saving(&self, checkpoint: &Checkpoint, run: Run<'_>) -> Result<Self::Answer>;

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
    ) -> Result<()>;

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
    /// true if the file is missing, is damaged, is not a shard file, or holds this shard under
    /// another plan than this build would use. The call fails if the file holds another shard or another
    /// job, since writing there would destroy finished work.
    fn needs_writing(&self, shard: Shard, path: &Path, run: Run<'_>) -> Result<bool>;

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
        Self::merge_paths(&Vec::from_iter(paths.iter().map(AsRef::as_ref)))
    }

    /// [`merge`](Self::merge), for paths of one type.
    #[doc(hidden)]
    fn merge_paths(paths: &[&Path]) -> Result<(Self, Self::Answer)>;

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
    fn estimate(&self, shard: Shard, run: Run<'_>) -> Estimate;
}

/// Implements those required methods of [`Job`] that deal with shard files, and are alike for all jobs.
/// The caller must have imported `job`, `Checkpoint`, `Shard`, `Run` and `Result`.
///
/// They could be default methods of the trait. But a default method is generic, so every program that
/// called one would compile all the code for job files again.
macro_rules! shard_methods {
    () => {
        fn write_shard_saving(
            &self,
            shard: Shard,
            checkpoint: &Checkpoint,
            out: &mut dyn std::io::Write,
            run: Run<'_>,
        ) -> Result<()> {
            job::write_shard(self, shard, checkpoint, out, run)
        }

        fn needs_writing(
            &self,
            shard: Shard,
            path: &std::path::Path,
            run: Run<'_>,
        ) -> Result<bool> {
            job::needs_writing(self, shard, path, run)
        }

        fn merge_paths(paths: &[&std::path::Path]) -> Result<(Self, Self::Answer)> {
            job::merge(paths).map(|(job, sum): (Self, _)| (job, sum.into()))
        }
    };
}
pub(crate) use shard_methods;

//! Where a job saves its progress, and how a later run reads it back.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock};
use std::{fs, io};

use serde::{Deserialize, Serialize};

use super::additions::{self, Appendable};
use super::cache::{Slot, Slots};
use super::description::{Description, Plan};
use super::file::{self, Header};
use super::plan_name::PlanName;
use super::schedule::{Turns, WorkLeft};
use super::shard::Shard;
use crate::error::{Error, FileFault, JobError, JobFile, Result};
use crate::files::{atomic, cache_folder};
use crate::run::{Notice, Run, locked};

/// Where a job saves its progress, and resumes from.
///
/// If the job has a checkpoint file when it ends, it saves its whole answer there. Call
/// [`remove`](Self::remove) once that answer is safe elsewhere.
///
/// ```
/// use jimmy::job::{Checkpoint, Job};
/// use jimmy::{Run, pseudoprime::Search};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("1e9.checkpoint");
/// let checkpoint = Checkpoint::at(path);
/// let found = Search::new(1..=1_000_000_000).solve_saving(&checkpoint, Run::default())?;
/// println!("{}", found.len());
/// checkpoint.remove()?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Checkpoint {
    place: Place,
    /// The files that jobs have resumed from or saved to.
    used: Mutex<Vec<UsedFile>>,
}

#[derive(Debug)]
enum Place {
    Nowhere,
    File(PathBuf),
    /// The folder of automatic checkpoints, or `None` if the user has no cache folder.
    Folder(Option<PathBuf>),
}

#[derive(Debug)]
enum UsedFile {
    Named(PathBuf),
    /// The slot stays locked until the checkpoint is removed or dropped.
    Automatic(Slot, Slots),
}

impl Checkpoint {
    fn new(place: Place) -> Self {
        Self { place, used: Mutex::default() }
    }

    /// Saves nothing.
    pub fn none() -> Self {
        Self::new(Place::Nowhere)
    }

    /// Saves in this file: at the start, every 30 seconds, when the run is stopped, and at the end.
    /// The job fails at once if the file cannot be written, is damaged or is another job's.
    pub fn at(path: impl Into<PathBuf>) -> Self {
        Self::new(Place::File(path.into()))
    }

    /// Saves in the folder `checkpoints` of the [cache folder](cache_folder), as
    /// [`in_folder`](Self::in_folder) does.
    pub fn automatic() -> Self {
        Self::new(Place::Folder(cache_folder().map(|cache| cache.join("checkpoints"))))
    }

    /// Saves in this folder, in a file that is named after the job.
    ///
    /// A job saves as soon as it is expected to take more than a minute, which is usually at its start.
    /// A shorter job saves only once it has run for 30 seconds, or when it is stopped. A job that is expected
    /// to take under a tenth of a second creates no file.
    ///
    /// A file that cannot be read or written gives a [`Notice`], and never an error. The automatic
    /// checkpoints in the folder are deleted once no run has saved them for 30 days.
    pub fn in_folder(folder: impl Into<PathBuf>) -> Self {
        Self::new(Place::Folder(Some(folder.into())))
    }

    /// Deletes the files that jobs have used through this checkpoint. It also deletes any other automatic
    /// checkpoint of those jobs that no run holds. A file that was named with [`at`](Self::at) is left
    /// alone if no job has used it.
    pub fn remove(self) -> Result<()> {
        for used in locked(&self.used).drain(..) {
            match used {
                // If the path is a symbolic link, its target is the file to delete.
                UsedFile::Named(path) => match fs::canonicalize(&path).and_then(fs::remove_file) {
                    Err(error) if error.kind() == io::ErrorKind::NotFound => {}
                    removed => removed.map_err(Error::file("remove the checkpoint", &path))?,
                },
                // The job is done, so what other interrupted runs saved of it is of no use either.
                UsedFile::Automatic(slot, slots) => {
                    for slot in slots.take_saved().chain([slot]) {
                        _ = fs::remove_file(&slot.path);
                    }
                }
            }
        }
        Ok(())
    }

    /// The file that was named with [`at`](Self::at), if one was.
    pub fn path(&self) -> Option<&Path> {
        match &self.place {
            Place::File(path) => Some(path),
            Place::Nowhere | Place::Folder(_) => None,
        }
    }

    /// The job in the header of the file that was given to [`at`](Self::at), if that can be read.
    pub(crate) fn named_job<J: Description>(&self) -> Option<J> {
        job_in(self.path()?)
    }

    /// The latest file among `slots` that an earlier call with this checkpoint has used. Its slot is still
    /// locked, so [`Slots::take_saved`] would pass over it.
    fn held_file(&self, slots: &Slots) -> Option<PathBuf> {
        locked(&self.used).iter().rev().find_map(|used| match used {
            UsedFile::Automatic(slot, held) if held == slots && slot.path.exists() => {
                Some(slot.path.clone())
            }
            _ => None,
        })
    }

    /// Finds the file for one shard of one job. Nothing is saved yet.
    pub(crate) fn claim<J: Description>(&self, job: &J, shard: Shard) -> Claim<'_> {
        let slots = match &self.place {
            Place::Folder(Some(folder)) => {
                let identity = serde_json::json!([job, shard.index(), shard.count()]);
                Some(Slots::new(folder, J::COMMAND, &identity.to_string()))
            }
            _ => None,
        };
        Claim::new(self, slots)
    }
}

/// A path is [`Checkpoint::at`] that path, and no path is [`Checkpoint::none`].
impl From<Option<&Path>> for Checkpoint {
    fn from(path: Option<&Path>) -> Self {
        path.map_or_else(Self::none, Self::at)
    }
}

/// The third line of a checkpoint file, or one later [addition](additions).
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Saved<Subtotal> {
    pub(super) left: WorkLeft,
    /// In the third line, the sum of the results of all the work that `left` does not list. In an
    /// addition, only the results since the previous save.
    pub(super) result: Subtotal,
}

/// What a checkpoint file holds. The file only names its plan, so `plan` has been made again here.
pub(super) struct Loaded<'job, Subtotal> {
    pub(super) plan: Box<dyn Plan<Subtotal> + 'job>,
    pub(super) plan_name: PlanName,
    pub(super) saved: Saved<Subtotal>,
    pub(super) appendable: Option<Appendable>,
}

/// The file of a [`Checkpoint`] that one computation resumes from and saves to.
///
/// Most computations are one job. But some, such as the search for the least failure of a set of
/// Miller-Rabin bases, run a series of jobs over successive ranges. Those jobs are called *stages*.
/// All the stages share one claim, and each writes over the file of the stage before it.
pub(crate) struct Claim<'a> {
    checkpoint: &'a Checkpoint,
    /// The slots to choose from, if the checkpoint is automatic.
    slots: Option<Slots>,
    /// The file. An automatic checkpoint has none until one is found or first saved.
    path: OnceLock<PathBuf>,
    /// Whether the next job may resume from the file. It is false once a stage has ended, because the
    /// file then holds that finished stage.
    resumes: bool,
}

impl<'a> Claim<'a> {
    fn new(checkpoint: &'a Checkpoint, slots: Option<Slots>) -> Self {
        let claim = Self { checkpoint, slots, path: OnceLock::new(), resumes: true };
        if let Some(path) = checkpoint.path() {
            _ = claim.path.set(path.to_owned());
        }
        if let Some(slots) = &claim.slots {
            if let Some(path) = checkpoint.held_file(slots) {
                _ = claim.path.set(path);
            } else if let Some(slot) = slots.take_saved().next() {
                claim.hold(slot, slots);
            }
            slots.delete_abandoned();
        }
        claim
    }

    fn hold(&self, slot: Slot, slots: &Slots) -> &Path {
        let path = self.path.get_or_init(|| slot.path.clone());
        locked(&self.checkpoint.used).push(UsedFile::Automatic(slot, slots.clone()));
        path
    }

    /// The file, if there is one yet.
    pub(super) fn path(&self) -> Option<&Path> {
        self.path.get().map(PathBuf::as_path)
    }

    /// The file to save in. An automatic checkpoint takes a slot the first time.
    pub(super) fn path_for_saving(&self) -> Result<&Path> {
        if let Some(path) = self.path() {
            return Ok(path);
        }
        let slots = self.slots.as_ref().ok_or(JobError::NoCacheFolder)?;
        let slot = slots.take_empty();
        Ok(self.hold(slot.map_err(Error::file("write a checkpoint in", slots.folder()))?, slots))
    }

    pub(super) fn is_automatic(&self) -> bool {
        matches!(self.checkpoint.place, Place::Folder(_))
    }

    /// The job that the file's header names. Nothing else of the file is checked.
    pub(super) fn saved_job<J: Description>(&self) -> Option<J> {
        job_in(self.path()?)
    }

    /// The stage that the file's header names, from which a computation in stages resumes.
    ///
    /// Resuming there skips all the earlier stages. That is right only if their results are then loaded
    /// from the file. If a file that the user named cannot be loaded, the job fails later, so no harm is
    /// done. But if an automatic checkpoint cannot be loaded, the job warns and starts that stage afresh.
    /// The answer would then lack the results of the earlier stages. So an automatic checkpoint is read
    /// whole here, and gives a stage only if it is intact.
    pub(crate) fn saved_stage<J: Description>(&self, run: Run<'_>) -> Option<J> {
        let path = self.path()?;
        job_in(path)
            .filter(|job| !self.is_automatic() || read(path, job, Shard::WHOLE, run).is_ok())
    }

    /// The results that the file holds, with those of earlier stages, for a caller that shows them before
    /// `stage` resumes.
    /// A file that the user named must be of that stage. A bad automatic checkpoint is passed over.
    pub(crate) fn saved_result<J: Description>(
        &self,
        stage: &J,
        run: Run<'_>,
    ) -> Result<Option<J::Subtotal>> {
        let Some(path) = self.path() else { return Ok(None) };
        let result = read(path, stage, Shard::WHOLE, run).map(|loaded| loaded.saved.result);
        if self.is_automatic() { Ok(result.ok()) } else { result.map(Some) }
    }

    /// Says that the stage in the file is over, so that the next stage writes over it.
    pub(crate) fn begin_next_stage(&mut self, run: Run<'_>) {
        run.tell(Notice::NextStage);
        self.resumes = false;
    }

    /// Reads what was saved of this shard, if there is anything.
    pub(super) fn load<'job, J: Description>(
        &mut self,
        job: &'job J,
        shard: Shard,
        run: Run<'_>,
    ) -> Result<Option<Loaded<'job, J::Subtotal>>> {
        let Some(path) = self.path().filter(|_| self.resumes) else { return Ok(None) };
        if self.is_automatic() {
            match read(path, job, shard, run) {
                Ok(loaded) => {
                    run.tell(Notice::Resuming(path));
                    return Ok(Some(loaded));
                }
                // Another release may be able to use the file, so this run saves in another slot.
                Err(error) => run.tell(Notice::NotResumed(&error)),
            }
            self.path.take();
            return Ok(None);
        }
        // This only tests that the file can be written. The new file is dropped, and replaces nothing.
        atomic::create(path).map_err(Error::file("write the checkpoint", path))?;
        let loaded = if path.exists() { Some(read(path, job, shard, run)?) } else { None };
        locked(&self.checkpoint.used).push(UsedFile::Named(path.to_owned()));
        Ok(loaded)
    }
}

fn job_in<J: Description>(path: &Path) -> Option<J> {
    // Opening a pipe would wait for a writer.
    if !path.is_file() {
        return None;
    }
    file::read_header(JobFile::Checkpoint, path)?.job().ok()
}

fn read<'job, J: Description>(
    path: &Path,
    job: &'job J,
    shard: Shard,
    run: Run<'_>,
) -> Result<Loaded<'job, J::Subtotal>> {
    read_checked(path, job, shard, run).map_err(|fault| match fault {
        FileFault::Unreadable(cause) => Error::file("read", path)(cause),
        _ => JobError::BadCheckpoint { path: path.to_owned(), fault }.into(),
    })
}

/// Reads a checkpoint, and checks that this shard of this job can go on from it.
fn read_checked<'job, J: Description>(
    path: &Path,
    job: &'job J,
    shard: Shard,
    run: Run<'_>,
) -> Result<Loaded<'job, J::Subtotal>, FileFault> {
    let before_reading = fs::metadata(path)?;
    let contents = file::read::<J, Saved<J::Subtotal>>(JobFile::Checkpoint, path)?;
    let saved_plan = contents.header.plan();
    contents.header.check_is(&Header::new(job, shard, saved_plan.clone()))?;
    let other_plan = || FileFault::OtherPlan(saved_plan.to_string());
    if !job.splits().contains(&saved_plan.split) {
        return Err(other_plan());
    }

    let mut saved = contents.body;
    let additions = additions::read(contents.rest, |Saved { left, result }| {
        saved.left = left;
        job.add(&mut saved.result, result);
    })?;
    job.check(&saved.result).map_err(FileFault::Impossible)?;

    let plan = job.plan(saved_plan.split, run.backend);
    let plan_name = PlanName::of(saved_plan.split, &*plan);
    if !saved_plan.is_same::<J>(&plan_name) {
        return Err(other_plan());
    }
    if !saved.left.fits(&*plan, Turns::new(shard, plan.units())) {
        return Err(FileFault::Impossible("it names work that the job lacks".into()));
    }
    let appendable =
        file::takes_additions(path).then(|| Appendable::new(&before_reading, additions));
    Ok(Loaded { plan, plan_name, saved, appendable })
}

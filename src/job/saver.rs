//! Saves a job's progress while it runs.
//!
//! A thread of its own does the saving, so a slow disk never holds up the workers.

use std::io::Write;
use std::path::Path;
use std::sync::Mutex;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{fs, io, thread};

use super::additions::Appendable;
use super::checkpoint::{Claim, Saved};
use super::description::Description;
use super::file::{self, Header};
use super::ledger::Ledger;
use crate::error::{Error, JobFile, Result};
use crate::files::atomic;
use crate::run::{Notice, Pace, Run, locked};

/// A killed process loses the results of at most this much time, plus the time of one save.
const SAVE_EVERY: Duration = Duration::from_secs(30);
/// How often the saving thread asks whether the run is to stop.
const TICK: Duration = Duration::from_millis(50);
/// Once a file has this many bytes, the next save rewrites it in the format that takes additions. Later
/// saves append to it.
const LARGE_FILE: u64 = 1 << 20;

/// What saving needs of a [`Ledger`]. It hides the type of the job, so that [`Saver`] is compiled once.
pub(super) trait AnyLedger: Sync {
    /// The fraction of this run's own work that is done, from 0 to 1.
    fn share_done(&self) -> f64;

    /// Writes a whole checkpoint file.
    fn write_whole(&self, version: u32, header: &Header, out: &mut dyn Write) -> io::Result<()>;

    /// Appends the results since the last save to the checkpoint at `path`.
    fn append(&self, path: &Path, file: Appendable) -> io::Result<Appendable>;
}

impl<J: Description> AnyLedger for Ledger<'_, J> {
    fn share_done(&self) -> f64 {
        self.progress().share_done()
    }

    fn write_whole(&self, version: u32, header: &Header, out: &mut dyn Write) -> io::Result<()> {
        self.with_all_results(|left, result| {
            file::write(JobFile::Checkpoint, version, header, &Saved { left, result }, out)
        })
    }

    fn append(&self, path: &Path, file: Appendable) -> io::Result<Appendable> {
        self.with_new_results(|left, result| file.append(path, &Saved { left, result }))
    }
}

/// Saves the job's progress to the claimed file.
pub(super) struct Saver<'a> {
    pub(super) claim: &'a Claim<'a>,
    pub(super) ledger: &'a dyn AnyLedger,
    /// Makes the file's header. A short job never needs one, and so computes no fingerprint.
    pub(super) header: &'a (dyn Fn() -> Header + Sync),
    pub(super) state: Mutex<FileState>,
    pub(super) run: Run<'a>,
}

/// What the next save needs to know about the earlier ones.
#[derive(Default)]
pub(super) struct FileState {
    /// Present if the next save may append to the file.
    pub(super) appendable: Option<Appendable>,
    /// Whether the last save failed. Of several failures in a row, only the first gives a notice.
    pub(super) is_failing: bool,
}

impl Saver<'_> {
    /// Runs `work`, which is expected to take `expected_seconds`, and saves as [`Checkpoint::at`] and
    /// [`Checkpoint::in_folder`] say.
    ///
    /// [`Checkpoint::at`]: super::Checkpoint::at
    /// [`Checkpoint::in_folder`]: super::Checkpoint::in_folder
    pub(super) fn during(&self, expected_seconds: f64, work: &dyn Fn()) -> Result<()> {
        self.run.tell(Notice::Working);
        let mut pace = Pace::default();
        pace.expect(expected_seconds);
        pace.report(0.0);
        match self.claim.path() {
            // The user asked for this file, so a failure to make it ends the job before its work.
            Some(path) if !self.claim.is_automatic() && !path.exists() => self.save().map(drop)?,
            None if pace.is_long(0.0) => drop(self.try_save()),
            _ => {}
        }
        thread::scope(|scope| {
            // Nothing is sent. `_running` is dropped when the work ends, which ends the thread's loop.
            let (_running, ended) = mpsc::channel::<()>();
            let saving = thread::Builder::new().spawn_scoped(scope, move || {
                let began = Instant::now();
                let mut last_save = began;
                while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                    // Workers may be slow to stop, so the save does not wait for them.
                    if self.run.is_stopped() {
                        return self.save_last();
                    }
                    // The estimate may have been too low, as it is on a slow or busy machine.
                    pace.report(self.ledger.share_done());
                    let turns_out_long = last_save == began
                        && self.claim.path().is_none()
                        && pace.is_long(began.elapsed().as_secs_f64());
                    if turns_out_long || last_save.elapsed() >= SAVE_EVERY {
                        last_save = Instant::now();
                        self.try_save();
                    }
                }
            });
            if let (Err(cause), Some(path)) = (saving, self.claim.path()) {
                let error = Error::file("start the thread that saves", path)(cause);
                if !self.claim.is_automatic() {
                    return Err(error);
                }
                self.run.tell(Notice::NotSaved(&error));
            }
            work();
            Ok(())
        })?;
        if self.claim.path().is_some() || self.run.is_stopped() {
            self.save_last();
        } else {
            self.run.tell(Notice::Settled { saved_in: None });
        }
        Ok(())
    }

    fn save_last(&self) {
        self.run.tell(Notice::Settled { saved_in: self.try_save() });
    }

    /// Saves, and returns the file's path if that succeeded. A failure does not end the job, which would
    /// lose the results that are in memory. The previous save stays in place.
    fn try_save(&self) -> Option<&Path> {
        let is_first = self.claim.path().is_none();
        let saved = self.save();
        let was_failing = std::mem::replace(&mut locked(&self.state).is_failing, saved.is_err());
        match &saved {
            Ok(path) if is_first && !self.run.is_stopped() => self.run.tell(Notice::Saving(path)),
            Err(error) if !was_failing => self.run.tell(Notice::NotSaved(error)),
            _ => {}
        }
        saved.ok()
    }

    fn save(&self) -> Result<&Path> {
        let path = self.claim.path_for_saving()?;
        let mut state = locked(&self.state);
        // If this save fails, the file's state is unknown, and the next save must rewrite the whole
        // file. `take` ensures that, by leaving `None` until this save succeeds.
        let appended = state.appendable.take().and_then(|file| self.ledger.append(path, file).ok());
        state.appendable = match appended {
            Some(file) => Some(file),
            None => self.replace(path).map_err(Error::file("write the checkpoint", path))?,
        };
        Ok(path)
    }

    fn replace(&self, path: &Path) -> io::Result<Option<Appendable>> {
        let is_large = fs::metadata(path).is_ok_and(|old| old.len() >= LARGE_FILE);
        let version = if is_large { file::VERSION_WITH_ADDITIONS } else { file::VERSION };
        let header = (self.header)();
        let new = atomic::create(path)?;
        self.ledger.write_whole(version, &header, &mut new.as_file())?;
        let written = new.as_file().metadata()?;
        new.commit()?;
        Ok(is_large.then(|| Appendable::new(&written, 0)))
    }
}

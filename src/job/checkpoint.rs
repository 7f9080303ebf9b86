//! A ledger on disk, from which a later run goes on.

use std::fs;
use std::io;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::description::{Job, Plan};
use super::file::{CHECKPOINT, Fault, Header, Refusal};
use super::ledger::Ledger;
use super::schedule::{Left, Turns};
use super::shard::Shard;
use crate::error::{Error, Result};
use crate::files::atomic;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Saved<Part> {
    left: Left,
    result: Part,
}

/// The place of a checkpoint file.
#[derive(Clone, Copy, Debug)]
pub struct Checkpoint<'a>(pub &'a Path);

impl Checkpoint<'_> {
    /// The stage of the job that the file holds, if it holds one. Its faults are for
    /// [`load`](Self::load) to name.
    pub fn stage<J: Job>(self, job: &J) -> Option<J> {
        let header = self.0.is_file().then(|| CHECKPOINT.header(self.0))??;
        header.job().ok().filter(|saved| job.has_stage(saved))
    }

    /// The ledger that was saved, or `None` if there is no file. Nothing is written.
    pub fn load<J: Job>(self, job: &J, shard: Shard) -> Result<Option<Ledger<'_, J>>, Refusal> {
        let load = || {
            match fs::metadata(self.0) {
                Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
                Ok(found) if !found.is_file() => return Err(Fault::Foreign),
                _ => {}
            }
            let (header, _, Saved { left, result }) = CHECKPOINT.read::<J, _>(self.0)?;
            let wanted = Header::new(job, shard);
            if header != wanted {
                let [found, expected] =
                    [header, wanted].map(|h| format!("shard {} of the job {}", h.shard, h.set()));
                return Err(Fault::Mismatched { found, expected });
            }
            job.check(&result).map_err(Fault::Impossible)?;
            Ok(Some(Ledger::resumed(job, shard, left, result)))
        };
        load().map_err(|fault| self.refusal(fault))
    }

    /// Refuses a loaded ledger that names work which the plan does not have.
    pub fn check<J: Job>(
        self,
        ledger: &Ledger<'_, J>,
        plan: &dyn Plan<J::Part>,
    ) -> Result<(), Refusal> {
        let fits =
            ledger.snapshot(|left, _| left.fits(plan, Turns::new(ledger.shard, plan.units())));
        let misfit = || self.refusal(Fault::Impossible("it names work that the job lacks".into()));
        fits.then_some(()).ok_or_else(misfit)
    }

    /// Fails as a save would for want of a place, but writes nothing.
    pub fn check_writable(self) -> Result<()> {
        atomic::create(self.0).map(drop).map_err(Error::file("write the checkpoint", self.0))
    }

    /// Replaces the file atomically. The job may be running.
    pub fn save<J: Job>(self, ledger: &Ledger<'_, J>) -> Result<()> {
        let saved = ledger.snapshot(|left, result| {
            let mut file = atomic::create(self.0)?;
            let header = Header::new(ledger.job, ledger.shard);
            CHECKPOINT.write(&mut file, &header, &Saved { left, result })?;
            file.commit()
        });
        saved.map_err(Error::file("write the checkpoint", self.0))
    }

    /// Removes the file, and not just a link to it.
    pub fn remove(self) -> Result<()> {
        match fs::canonicalize(self.0).and_then(fs::remove_file) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            removed => removed.map_err(Error::file("remove the checkpoint", self.0)),
        }
    }

    fn refusal(self, fault: Fault) -> Refusal {
        Refusal { path: self.0.to_owned(), format: CHECKPOINT, fault }
    }
}

//! The folder of automatic checkpoints.
//!
//! A job's checkpoint is named by a hash of the job, so the same command finds it again: for example
//! `pseudoprimes-3f9c0a17d2e4b865-1.checkpoint`. The last number is the *slot*. A run holds its slot
//! by locking a file of the same name that ends in `.lock`. The checkpoint itself cannot be locked,
//! because each save replaces it. A second run of the same job finds slot 1 locked and takes slot 2,
//! so two runs never write to one file, as long as the file system has locks.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, UNIX_EPOCH};

use sha2::{Digest, Sha256};

use crate::sorting::sorted_by_key;

/// A checkpoint that no run has saved for this long counts as abandoned, and is deleted.
const KEPT_FOR: Duration = Duration::from_secs(30 * 24 * 60 * 60);

/// The hexadecimal digits of a job's hash in a file's name.
const HASH_DIGITS: usize = 16;

/// The slots of one shard of one job.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Slots {
    folder: PathBuf,
    /// The start of each slot's file name.
    prefix: String,
}

/// A slot that this run holds until the value is dropped.
#[derive(Debug)]
pub(super) struct Slot {
    /// The checkpoint, which need not exist yet.
    pub(super) path: PathBuf,
    _lock: File,
}

impl Slots {
    /// `identity` must differ between any two jobs. `command` only makes the names readable.
    pub(super) fn new(folder: &Path, command: &str, identity: &str) -> Self {
        let name = command.trim_start_matches("jimmy ").replace(' ', "-");
        let hash = format!("{:x}", Sha256::digest(format!("{command} {identity}")));
        Self { folder: folder.to_owned(), prefix: format!("{name}-{}-", &hash[..HASH_DIGITS]) }
    }

    /// Takes each slot that has a checkpoint and that no run holds, the most recently saved first. So a
    /// checkpoint that a run could not use does not hide the one that it saved instead.
    pub(super) fn take_saved(&self) -> impl Iterator<Item = Slot> {
        let mut paths = files_in(&self.folder);
        paths.retain(|path| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            name.starts_with(&self.prefix) && name.ends_with(".checkpoint")
        });
        let saved_at = |path: &Path| {
            let time = fs::metadata(path).and_then(|file| file.modified()).ok();
            time.and_then(|time| time.duration_since(UNIX_EPOCH).ok()).unwrap_or_default()
        };
        let oldest_first = sorted_by_key(paths, |path| saved_at(path).as_nanos());
        oldest_first.into_iter().rev().filter_map(|path| Slot::take(path).ok()?)
    }

    /// Takes the lowest slot that has no checkpoint and that no run holds.
    pub(super) fn take_empty(&self) -> io::Result<Slot> {
        fs::create_dir_all(&self.folder)?;
        let mut number = 0;
        loop {
            number += 1;
            let path = self.folder.join(format!("{}{number}.checkpoint", self.prefix));
            if let Some(slot) = Slot::take(path)?
                && !fs::exists(&slot.path)?
            {
                return Ok(slot);
            }
        }
    }

    pub(super) fn folder(&self) -> &Path {
        &self.folder
    }

    /// Deletes the abandoned checkpoints of every job, and the old lock files of killed processes.
    /// A lock file is deleted by taking its [`Slot`] and dropping it.
    pub(super) fn delete_abandoned(&self) {
        let is_old = |path: &Path| {
            let saved = fs::metadata(path).and_then(|file| file.modified());
            saved.is_ok_and(|time| time.elapsed().is_ok_and(|age| age > KEPT_FOR))
        };
        for path in files_in(&self.folder) {
            if is_file_of_a_slot(&path)
                && is_old(&path)
                && let Ok(Some(slot)) = Slot::take(path.with_extension("checkpoint"))
                && is_old(&slot.path)
            {
                _ = fs::remove_file(&slot.path);
            }
        }
    }
}

impl Slot {
    /// Takes the slot whose checkpoint is `path`, unless another run holds it.
    fn take(path: PathBuf) -> io::Result<Option<Self>> {
        let lock = File::create(path.with_extension("lock"))?;
        Self::with_lock(path, lock)
    }

    /// Takes the slot by locking `lock`, which is its open lock file.
    fn with_lock(path: PathBuf, lock: File) -> io::Result<Option<Self>> {
        match lock.try_lock() {
            // The slot's last holder may have deleted the lock file since it was opened here. A third run
            // could then create a new lock file, and hold the slot too.
            #[cfg(unix)]
            Ok(()) if std::os::unix::fs::MetadataExt::nlink(&lock.metadata()?) == 0 => Ok(None),
            Ok(()) => Ok(Some(Self { path, _lock: lock })),
            Err(TryLockError::WouldBlock) => Ok(None),
            // Some network file systems have no locks. Two runs may then share a file, but each
            // save still leaves it whole.
            Err(TryLockError::Error(_)) => Ok(Some(Self { path, _lock: lock })),
        }
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        _ = fs::remove_file(self.path.with_extension("lock"));
    }
}

/// Whether the file is named like a slot's checkpoint or lock. The folder may hold the user's own files,
/// such as `Cargo.lock`.
fn is_file_of_a_slot(path: &Path) -> bool {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let [slot, hash, _command] = Vec::from_iter(stem.rsplitn(3, '-'))[..] else { return false };
    path.extension().is_some_and(|end| end == "checkpoint" || end == "lock")
        && slot.parse::<u32>().is_ok()
        && hash.len() == HASH_DIGITS
        && hash.bytes().all(|digit| digit.is_ascii_hexdigit())
}

/// A folder that is missing or unreadable has no files.
fn files_in(folder: &Path) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(folder) else { return Vec::new() };
    entries.filter_map(|entry| Some(entry.ok()?.path())).collect()
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_lock_file_that_its_holder_has_deleted_gives_no_slot() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("job.checkpoint");
        let first = Slot::take(path.clone()).unwrap().unwrap();
        let opened_by_second = File::create(path.with_extension("lock")).unwrap();
        drop(first);
        let _third = Slot::take(path.clone()).unwrap().unwrap();
        assert!(Slot::with_lock(path, opened_by_second).unwrap().is_none());
    }
}

//! Writes a [`TestFolder`] to disk, whole or not at all. WebAssembly has no files, and leaves this out.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use super::test_folder::TestFolder;
use crate::error::{CheckError, Error, Result};
use crate::files::atomic::{folder_of, links};
use crate::run::Run;

impl TestFolder {
    /// Fails unless `path` is free, or is an empty folder. [`write`](Self::write) checks that too, but
    /// a caller can check it before the work.
    pub fn check_path(path: &Path) -> Result<()> {
        let is_free = match fs::read_dir(path) {
            Ok(mut entries) => entries.next().is_none(),
            Err(error) if error.kind() == io::ErrorKind::NotFound => true,
            Err(_) if path.exists() => false,
            Err(error) => return Err(Error::file("write", path)(error)),
        };
        if is_free { Ok(()) } else { Err(CheckError::FolderExists { path: path.into() }.into()) }
    }

    /// Writes the files into a temporary folder beside `path`, and then renames that folder to `path`.
    /// So the folder appears whole or not at all.
    pub fn write(&self, path: &Path, run: Run<'_>) -> Result<()> {
        Self::check_path(path)?;
        let cannot_write = Error::file("write", path);
        let absolute = std::path::absolute(path).map_err(&cannot_write)?;
        // Collecting the components drops a final separator, which would hide a symbolic link.
        let target = links(&std::path::PathBuf::from_iter(absolute.components())).last();
        let target = target.unwrap_or(absolute);
        fs::create_dir_all(folder_of(&target)).map_err(&cannot_write)?;
        let draft = tempfile::tempdir_in(folder_of(&target)).map_err(&cannot_write)?;
        self.for_each_file(run, &mut |name, text| {
            write_to_disk(&draft.path().join(name), text).map_err(&cannot_write)
        })?;
        run.go_on()?;
        // Windows cannot rename onto an empty folder.
        if cfg!(windows) && target.exists() {
            fs::remove_dir(&target).map_err(&cannot_write)?;
        }
        fs::rename(draft.path(), &target).map_err(&cannot_write)?;
        _ = draft.keep();
        Ok(())
    }
}

/// Writes a file and flushes it to the disk, so that a crash after the rename cannot leave it short.
fn write_to_disk(path: &Path, text: &[u8]) -> io::Result<()> {
    let mut file = File::create(path)?;
    file.write_all(text)?;
    file.sync_all()
}

//! Files that appear whole or not at all.

use std::path::Path;
use std::{fs, io};

use atomic_write_file::AtomicWriteFile;

/// A file that replaces `path`, synced, when it is committed. On Linux it has no name
/// until then, so a kill leaves nothing behind.
pub(crate) fn create(path: &Path) -> io::Result<AtomicWriteFile> {
    // A rename would replace a link or a device itself, not write to it.
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    if fs::metadata(&target).is_ok_and(|existing| !existing.is_file()) {
        return Err(io::Error::other("it is not a regular file"));
    }
    if let Some(folder) = target.parent() {
        fs::create_dir_all(folder)?;
    }
    AtomicWriteFile::open(target)
}

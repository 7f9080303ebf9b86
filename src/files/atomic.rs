//! Files that appear whole or not at all.

use std::path::Path;
use std::{fs, io};

use atomic_write_file::AtomicWriteFile;

/// A file that replaces `path`, synced, when it is committed. On Linux it has no name
/// until then, so a kill leaves nothing behind.
pub(crate) fn create(path: &Path) -> io::Result<AtomicWriteFile> {
    // A rename would replace a link or a device itself, not write to it.
    let is_special = match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => false,
        existing => !existing?.is_file(),
    };
    if is_special || path.to_string_lossy().ends_with(std::path::is_separator) {
        return Err(io::Error::other("it is not a regular file"));
    }
    // The file that a link names may not exist yet. A loop of links has failed above.
    let mut target = path.to_owned();
    while let Ok(linked) = fs::read_link(&target) {
        target.set_file_name(linked);
    }
    if let Some(folder) = target.parent() {
        fs::create_dir_all(folder)?;
    }
    AtomicWriteFile::open(target)
}

//! Files that appear whole or not at all.
//!
//! The new content goes to a temporary file in the target's folder. A rename then puts that file in
//! the target's place, so a crash leaves either the old file or the new one.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

/// A new file, which takes its target's name when it is committed. If it is dropped instead, it vanishes.
#[derive(Debug)]
pub struct Replacement {
    file: AtomicWriteFile,
    #[cfg(windows)]
    target: PathBuf,
}

/// Begins a file that replaces `path` when it is committed, and makes any missing folders.
///
/// On Linux the new file has no name until the commit, so a kill leaves nothing behind. If `path` is
/// a symbolic link, the file that it names is replaced. A path that could not be replaced is refused
/// here, so that a long job fails before its work and not after.
pub fn create(path: &Path) -> io::Result<Replacement> {
    let old = match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        existing => Some(existing?),
    };
    let names_folder = path.to_string_lossy().ends_with(std::path::is_separator);
    if names_folder || old.as_ref().is_some_and(|old| !old.is_file()) {
        return Err(io::Error::other("it is not a regular file"));
    }
    // A rename needs only the right to write in the folder, so it could replace a read-only file. But
    // such a file is meant to be protected.
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
    }
    let target = links(path).last().unwrap_or_default();
    fs::create_dir_all(folder_of(&target))?;
    check_commit_can_succeed(&target, old.is_some())?;
    Ok(Replacement {
        file: AtomicWriteFile::open(&target)?,
        #[cfg(windows)]
        target,
    })
}

impl Replacement {
    /// The new file.
    pub fn as_file(&self) -> &File {
        self.file.as_file()
    }

    /// Syncs the new file, and gives it the target's name. A program that has the old file open keeps it.
    pub fn commit(self) -> io::Result<()> {
        #[cfg(windows)]
        if is_open(&self.target) {
            return self.commit_past_readers();
        }
        self.file.commit()
    }

    /// Windows may refuse a rename onto an open file, such as a mapped table. But it can rename that file
    /// aside first.
    #[cfg(windows)]
    fn commit_past_readers(self) -> io::Result<()> {
        let Self { file, target } = self;
        // The sync comes first, so that the target's name is free only between two renames.
        file.sync_all()?;
        // A file that was renamed aside earlier keeps its name while it is open, so each needs another.
        let now = std::time::UNIX_EPOCH.elapsed().unwrap_or_default();
        let aside = temporary_path(&target, &format!("{:06}", now.subsec_micros()));
        fs::rename(&target, &aside)?;
        let committed = file.commit();
        _ = if committed.is_ok() { fs::remove_file(aside) } else { fs::rename(aside, target) };
        committed
    }
}

impl Write for Replacement {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// Whether any program has the file open, so that it cannot be opened without sharing.
#[cfg(windows)]
fn is_open(path: &Path) -> bool {
    use std::os::windows::fs::OpenOptionsExt;
    const SHARING_VIOLATION: i32 = 32;
    let refusal = File::options().read(true).share_mode(0).open(path).err();
    refusal.and_then(|error| error.raw_os_error()) == Some(SHARING_VIOLATION)
}

/// The path `.NAME.TAG` beside the file `NAME`.
fn temporary_path(target: &Path, tag: &str) -> PathBuf {
    let name = target.file_name().unwrap_or_default();
    target.with_file_name(OsString::from_iter([".".as_ref(), name, ".".as_ref(), tag.as_ref()]))
}

/// Tests whether the system will allow the commit, which renames the new file onto `target`. None of
/// these tests changes a file.
fn check_commit_can_succeed(target: &Path, exists: bool) -> io::Result<()> {
    // The commit uses the temporary name `.NAME.XXXXXX`. Looking that name up fails if it is too long
    // for the file system.
    fs::exists(temporary_path(target, "XXXXXX"))?;
    if exists {
        File::options().write(true).open(target)?;
        // The rename needs the right to remove the old file. That right is denied for another user's
        // file in a sticky folder, such as /tmp. `remove_dir` tests the right harmlessly: it always fails
        // on a file, but Linux checks the right first, and reports that it is denied.
        #[cfg(target_os = "linux")]
        if let Err(error) = fs::remove_dir(target)
            && error.kind() == ErrorKind::PermissionDenied
        {
            return Err(error);
        }
        // A file that is mounted into a container can be written, but not renamed onto.
        #[cfg(target_os = "linux")]
        {
            use rustix::fs::{AtFlags, CWD, StatxAttributes, StatxFlags, statx};
            let status = statx(CWD, target, AtFlags::empty(), StatxFlags::empty());
            if status.is_ok_and(|it| it.stx_attributes.contains(StatxAttributes::MOUNT_ROOT)) {
                return Err(io::Error::other("it is a mount point; mount its folder instead"));
            }
        }
    }
    Ok(())
}

/// `path` itself, and then each path that it leads to as a symbolic link. The last need not exist.
pub fn links(path: &Path) -> impl Iterator<Item = PathBuf> {
    /// More links than any system follows, so only a loop of links is cut short.
    const MOST_LINKS: usize = 64;
    let follow = |link: &PathBuf| Some(link.with_file_name(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS)
}

/// The folder that holds `path`. It is `.` for a bare name.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

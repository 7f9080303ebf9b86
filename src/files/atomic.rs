//! Files that appear whole or not at all.

use std::ffi::OsString;
use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

/// A file that replaces its target when it is committed. On Linux it has no name until then,
/// so a kill leaves nothing behind.
pub(crate) struct Replacement {
    file: AtomicWriteFile,
    #[cfg(windows)]
    target: PathBuf,
}

/// What would fail the commit fails here.
pub(crate) fn create(path: &Path) -> io::Result<Replacement> {
    let old = match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        existing => Some(existing?),
    };
    // A rename would replace a link or a device itself, not write to it.
    let names_folder = path.to_string_lossy().ends_with(std::path::is_separator);
    if names_folder || old.as_ref().is_some_and(|old| !old.is_file()) {
        return Err(io::Error::other("it is not a regular file"));
    }
    // The file that a link names may not exist yet. A loop of links has failed above.
    let target = links(path).last().unwrap_or_default();
    fs::create_dir_all(folder_of(&target))?;
    check_temporary_name(&target)?;
    if let Some(old) = old {
        check_replaceable(&target, &old)?;
    }
    Ok(Replacement {
        file: AtomicWriteFile::open(&target)?,
        #[cfg(windows)]
        target,
    })
}

impl Replacement {
    pub(crate) fn as_file(&self) -> &File {
        self.file.as_file()
    }

    /// Syncs it, and gives it the target's name. Whoever has the old file open keeps that.
    pub(crate) fn commit(self) -> io::Result<()> {
        #[cfg(windows)]
        {
            // With the sync done, the path is empty only between two renames.
            self.file.sync_all()?;
            if is_open(&self.target) {
                return self.commit_past_readers();
            }
        }
        self.file.commit()
    }

    /// Not every Windows can rename onto an open file, but each can rename that file aside first.
    #[cfg(windows)]
    fn commit_past_readers(self) -> io::Result<()> {
        let Self { file, target } = self;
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

#[cfg(windows)]
fn is_open(path: &Path) -> bool {
    use std::os::windows::fs::OpenOptionsExt;
    const SHARING_VIOLATION: i32 = 32;
    let refusal = File::options().read(true).share_mode(0).open(path).err();
    refusal.and_then(|error| error.raw_os_error()) == Some(SHARING_VIOLATION)
}

/// `path`, and each path that it leads to as a symbolic link.
pub(crate) fn links(path: &Path) -> impl Iterator<Item = PathBuf> {
    const MOST_LINKS: usize = 64;
    let follow = |link: &PathBuf| Some(link.with_file_name(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS)
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn temporary_path(target: &Path, tag: &str) -> PathBuf {
    let (name, dot) = (target.file_name().unwrap_or_default(), ".".as_ref());
    target.with_file_name(OsString::from_iter([dot, name, dot, tag.as_ref()]))
}

/// The commit goes through the name `.NAME.XXXXXX`.
fn check_temporary_name(target: &Path) -> io::Result<()> {
    match fs::symlink_metadata(temporary_path(target, "XXXXXX")) {
        Err(error) if error.kind() == io::ErrorKind::InvalidFilename => Err(io::Error::other(
            "its name is too long, as a temporary file needs 8 characters more",
        )),
        _ => Ok(()),
    }
}

/// A rename asks only the folder's permission, but the file's own is meant to protect it.
fn check_replaceable(target: &Path, old: &Metadata) -> io::Result<()> {
    let refuse = |why| Err(io::Error::new(io::ErrorKind::PermissionDenied, why));
    if old.permissions().readonly() {
        return refuse("it is read-only");
    }
    File::options().write(true).open(target)?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        const STICKY: u32 = 0o1000;
        let (folder, user) =
            (fs::metadata(folder_of(target))?, rustix::process::geteuid().as_raw());
        if folder.mode() & STICKY != 0 && ![0, old.uid(), folder.uid()].contains(&user) {
            return refuse("it is another user's file in a sticky folder");
        }
    }
    #[cfg(target_os = "linux")]
    {
        use rustix::fs::{AtFlags, CWD, StatxAttributes, StatxFlags, statx};
        let status = statx(CWD, target, AtFlags::empty(), StatxFlags::empty());
        if status.is_ok_and(|status| status.stx_attributes.contains(StatxAttributes::MOUNT_ROOT)) {
            return refuse("it is a mount point, which cannot be replaced; mount its folder");
        }
    }
    Ok(())
}

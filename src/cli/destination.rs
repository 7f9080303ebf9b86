//! What a path given for output stands for.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use crate::files::atomic::{self, Replacement, folder_of, links};

pub(super) enum Destination {
    /// `-`, or a name of the process's own standard output.
    Stdout,
    Stderr,
    /// A device, a pipe or another open descriptor: it is appended to, and never replaced.
    Stream(File),
    /// An ordinary file, which is replaced when this is committed.
    File(Replacement),
}

impl Destination {
    pub(super) fn open(path: &Path) -> io::Result<Self> {
        let descriptor = if path.as_os_str() == "-" { Some(1) } else { descriptor(path) };
        let is_special = fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir());
        match descriptor {
            Some(1) => Ok(Self::Stdout),
            Some(2) => Ok(Self::Stderr),
            None if !is_special => atomic::create(path).map(Self::File),
            _ => File::options().append(true).open(path).map(Self::Stream),
        }
    }

    /// Whether two paths lead to one file, which need not exist yet.
    pub(super) fn is_same(first: &Path, second: &Path) -> bool {
        let place = |path| {
            let target = links(path).last()?;
            Some(fs::canonicalize(folder_of(&target)).ok()?.join(target.file_name()?))
        };
        place(first).is_some_and(|first| Some(first) == place(second))
    }
}

/// The open descriptor that a path such as `/dev/stdout` or `/dev/fd/3` leads to.
fn descriptor(path: &Path) -> Option<u32> {
    let descriptors = fs::canonicalize("/dev/fd").ok()?;
    let is_there = |link: &Path| fs::canonicalize(folder_of(link)).is_ok_and(|f| f == descriptors);
    links(path).find(|link| is_there(link))?.file_name()?.to_str()?.parse().ok()
}

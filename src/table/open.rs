//! An open table: its file, map and header.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicU8, AtomicU64};

use memmap2::Mmap;

use super::format::{Header, Info};
use super::stamp::Stamp;
use crate::error::{Error, Result, TableFault};

/// An open table.
///
/// The file may be replaced by a rename, as [`generate`](crate::table::generate) does. If it is
/// overwritten in place, each call gives a right answer or an error, except that
/// [`contains`](Self::contains) trusts a block that it has checked before. If it shrinks, a read
/// of the map may raise SIGBUS on Unix: a library cannot own that signal, so a program that
/// must survive this installs a handler.
#[derive(Debug)]
pub struct Table {
    pub(super) path: PathBuf,
    pub(super) header: Header,
    pub(super) file: File,
    pub(super) map: Mmap,
    /// As it was just before the file was mapped.
    pub(super) stamp: Stamp,
    /// Whether the stamp is known to be old enough to show a later write.
    pub(super) is_settled: AtomicBool,
    /// What is known to be sound in each block; see `lookup`.
    pub(super) checked: Vec<AtomicU8>,
    /// How many lookups have found their block unchecked.
    pub(super) cold_lookups: AtomicU64,
}

impl Table {
    /// Maps a table and checks its header and length.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref().to_owned();
        let refuse = |limit, fault| Error::BadTable { path: path.clone(), limit, fault };
        match fs::metadata(&path) {
            Ok(metadata) if !metadata.is_file() => return Err(refuse(None, TableFault::Foreign)),
            Err(error)
                if matches!(
                    error.kind(),
                    io::ErrorKind::NotFound | io::ErrorKind::NotADirectory
                ) =>
            {
                return Err(Error::MissingTable { path });
            }
            _ => {}
        }
        let (file, stamp, map) = map_file(&path).map_err(Error::file("read the table", &path))?;
        let header = Header::decode(&map).map_err(|fault| refuse(None, fault))?;
        header.check_length(map.len() as u64).map_err(|fault| refuse(Some(header.limit), fault))?;
        let checked = (0..header.block_count()).map(|_| AtomicU8::new(0)).collect();
        Ok(Self {
            path,
            header,
            file,
            map,
            stamp,
            is_settled: stamp.is_settled().into(),
            checked,
            cold_lookups: AtomicU64::new(0),
        })
    }

    /// Where it was opened.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The last number covered.
    pub fn limit(&self) -> u64 {
        self.header.limit
    }

    /// Its version, size and counts.
    pub fn info(&self) -> Info {
        self.header.info()
    }

    /// Whether the file's stamp still vouches for the blocks that have been checked.
    /// It costs a system call.
    pub(super) fn is_untouched(&self) -> bool {
        Stamp::of(&self.file).is_ok_and(|stamp| stamp == self.stamp)
    }

    /// Whether a change of the file may explain a fault.
    pub(super) fn is_rewritten(&self) -> bool {
        !self.is_untouched() || !self.header.begins(&self.map)
    }

    /// The error for a fault, unless a change of the file explains it.
    pub(super) fn damaged(&self, fault: TableFault) -> Error {
        let fault = if self.is_rewritten() { TableFault::Changed } else { fault };
        Error::BadTable { path: self.path.clone(), limit: Some(self.limit()), fault }
    }
}

fn map_file(path: &Path) -> io::Result<(File, Stamp, Mmap)> {
    let file = File::open(path)?;
    let stamp = Stamp::of(&file)?;
    // SAFETY: the generator never writes to a mapped file: it renames a new one into place.
    // Another program may. The map is read only as plain bytes, at places that follow from the
    // copied header and copied entries, so that can change answers but reach no other memory.
    let map = unsafe { Mmap::map(&file) }?;
    Ok((file, stamp, map))
}

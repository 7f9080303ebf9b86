//! An open table: its file, map and header.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU8, AtomicU64};

use memmap2::Mmap;

use super::format::{Header, Info};
use crate::error::{Error, Result, TableFault};

/// An open table. Each block is checked against its checksum when it is first read.
#[derive(Debug)]
pub struct Table {
    pub(super) path: PathBuf,
    pub(super) header: Header,
    #[cfg_attr(not(unix), expect(dead_code))]
    pub(super) file: File,
    pub(super) map: Mmap,
    /// What is known to be sound in each block; see `lookup`.
    pub(super) checked: Vec<AtomicU8>,
    /// How many lookups have found their block unchecked.
    pub(super) cold_lookups: AtomicU64,
}

impl Table {
    /// Maps a table and checks its header and length.
    ///
    /// The file may be replaced, as [`generate`](crate::table::generate) does, but not rewritten in place, while open.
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
        let (file, map) = map_file(&path).map_err(Error::file("read the table", &path))?;
        let header = Header::decode(&map).map_err(|fault| refuse(None, fault))?;
        header.check_length(map.len() as u64).map_err(|fault| refuse(Some(header.limit), fault))?;
        let checked = (0..header.block_count()).map(|_| AtomicU8::new(0)).collect();
        Ok(Self { path, header, file, map, checked, cold_lookups: AtomicU64::new(0) })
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

    pub(super) fn damaged(&self, fault: TableFault) -> Error {
        Error::BadTable { path: self.path.clone(), limit: Some(self.limit()), fault }
    }
}

fn map_file(path: &Path) -> io::Result<(File, Mmap)> {
    let file = File::open(path)?;
    // SAFETY: the map is sound while nobody writes to the file. The generator never does:
    // it renames a new file into place, and this map keeps the old one.
    let map = unsafe { Mmap::map(&file) }?;
    Ok((file, map))
}

//! The lines that a large checkpoint gains at each save, so that it need not be written again whole.
//!
//! An *addition* holds the number of additions before it, the work that is left, the results since
//! the last save, and its own checksum. A line that a crash cut short fails its checksum. It is
//! skipped, and its work is done again.
//!
//! The number of earlier additions reveals a damaged line, if an intact addition follows that line. If an
//! addition says that three came before it, and only two can be read, the file is refused.

use std::fs::{File, Metadata};
use std::io::{self, Read, Write};
use std::path::Path;
use std::time::SystemTime;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::body::{Body, read_json};
use super::lines::LineReader;
use crate::error::FileFault;

/// A checkpoint file as this run last read or wrote it.
///
/// An addition holds only the results since this run's last save. So it may be appended only if the
/// file still holds exactly this run's earlier results. Another run of the same job may have saved to
/// the file meanwhile. The file's length or its time of modification would show that.
#[derive(PartialEq)]
pub(super) struct Appendable {
    bytes: u64,
    modified: Option<SystemTime>,
    additions: u64,
}

impl Appendable {
    pub(super) fn new(file: &Metadata, additions: u64) -> Self {
        Self { bytes: file.len(), modified: file.modified().ok(), additions }
    }

    /// Appends one line and syncs the file. It fails, and writes nothing, if the file has changed.
    pub(super) fn append(self, path: &Path, addition: &impl Serialize) -> io::Result<Self> {
        self.append_body(path, &(self.additions, addition))
    }

    fn append_body(&self, path: &Path, body: &dyn Body) -> io::Result<Self> {
        let mut json = Vec::new();
        body.write_json(&mut json)?;
        let mut file = File::options().read(true).append(true).open(path)?;
        // The lock keeps another run from appending between this check and this write. Some network
        // file systems have no locks, and there the check alone must do.
        _ = file.lock();
        if Self::new(&file.metadata()?, self.additions) != *self {
            return Err(io::Error::other("another run has saved to it"));
        }
        // The line feed comes first, to end any line that was cut short.
        file.write_all(&[b"\n", &json[..], b" ", checksum(&json).as_bytes()].concat())?;
        file.sync_data()?;
        Ok(Self::new(&file.metadata()?, self.additions + 1))
    }
}

fn checksum(json: &[u8]) -> String {
    format!("{:08x}", crc32fast::hash(json))
}

/// Calls `take` with each addition whose checksum holds, in order, and returns their number.
pub(super) fn read<T: DeserializeOwned>(
    mut lines: LineReader,
    mut take: impl FnMut(T),
) -> Result<u64, FileFault> {
    let mut count = 0;
    while let Some(json) = next_intact(&mut lines)? {
        let (earlier, addition): (u64, T) =
            read_json(&mut json.as_bytes()).map_err(FileFault::Unknown)?;
        if earlier != count {
            return Err(FileFault::Checksum);
        }
        take(addition);
        count += 1;
    }
    Ok(count)
}

/// The JSON of the next addition whose checksum holds.
fn next_intact(lines: &mut LineReader) -> io::Result<Option<String>> {
    while lines.begin_line()? {
        let mut line = Vec::new();
        lines.read_to_end(&mut line)?;
        let line = String::from_utf8_lossy(line.trim_ascii_end());
        if let Some((json, stated)) = line.rsplit_once(' ')
            && stated == checksum(json.as_bytes())
        {
            return Ok(Some(json.to_owned()));
        }
    }
    Ok(None)
}

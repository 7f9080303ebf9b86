//! Shard and checkpoint files: self-describing and checksummed. docs/jobs.md specifies them.

use std::fmt;
use std::fs::File;
use std::io::{self, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::description::Job;
use super::lines::{LineReader, LineWriter};
use super::shard::Shard;
use crate::files::decoded;
use crate::text::{escaped, quoted, shell_word};

/// A kind of file.
#[derive(Clone, Copy, Debug)]
pub(super) struct Format {
    name: &'static str,
    version: u32,
    remedy: &'static str,
}

pub(super) const SHARD: Format =
    Format { name: "shard", version: 1, remedy: "run its shard again" };
pub(super) const CHECKPOINT: Format =
    Format { name: "checkpoint", version: 1, remedy: "delete it to start afresh" };

/// Which part of which job a file holds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Header {
    pub(super) command: String,
    job: serde_json::Value,
    split: u32,
    pub(super) shard: u32,
    pub(super) of: u32,
}

impl Header {
    pub(super) fn new<J: Job>(job: &J, shard: Shard) -> Self {
        let (command, job) = (job.command().into(), serde_json::json!(job));
        Self { command, job, split: J::SPLIT, shard: shard.index(), of: shard.count() }
    }

    pub(super) fn job<J: Job>(&self) -> serde_json::Result<J> {
        J::deserialize(&self.job)
    }

    /// What all the shards of a set have in common.
    pub(super) fn set(&self) -> String {
        format!("{} in {} shards (split {})", escaped(&self.job.to_string()), self.of, self.split)
    }
}

/// Why a file is not taken.
#[derive(Debug)]
pub struct Refusal {
    pub(super) path: PathBuf,
    pub(super) format: Format,
    pub(super) fault: Fault,
}

#[derive(Debug)]
pub(super) enum Fault {
    Unreadable(io::Error),
    Empty,
    Foreign,
    NewerVersion(u32),
    Damaged,
    /// The checksum holds, but not this part of the content.
    Unknown(serde_json::Error),
    Impossible(String),
    Mismatched {
        found: String,
        expected: String,
    },
}

impl std::error::Error for Refusal {}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (path, Format { name, version, remedy }) = (shell_word(&self.path), self.format);
        match &self.fault {
            Fault::Unreadable(cause) => write!(f, "cannot read {path}: {cause}"),
            Fault::Empty => write!(f, "{path} is empty; {remedy}"),
            Fault::Foreign => write!(f, "{path} is not a {name} file"),
            Fault::NewerVersion(found) => {
                write!(f, "{path} has format version {found}, newer than {version}; upgrade jimmy")
            }
            Fault::Damaged => write!(f, "{path} is damaged: it fails its checksum; {remedy}"),
            Fault::Unknown(cause) => {
                let cause = escaped(&cause.to_string());
                write!(f, "{path} holds what this release does not know: {cause}")
            }
            Fault::Impossible(why) => write!(f, "{path} is damaged: {why}; {remedy}"),
            Fault::Mismatched { found, expected } => {
                write!(f, "{path} is mismatched: it is of {found}, not of {expected}")
            }
        }
    }
}

impl Format {
    pub(super) fn write(
        self,
        out: impl Write,
        header: &Header,
        body: &impl Serialize,
    ) -> io::Result<()> {
        let mut out = BufWriter::with_capacity(1 << 16, LineWriter::new(out));
        writeln!(out, "jimmy-{} {}\n{}", self.name, self.version, serde_json::to_string(header)?)?;
        serde_json::to_writer(&mut out, body)?;
        writeln!(out)?;
        out.flush()?;
        out.get_mut().write_checksum()
    }

    /// The header alone, unchecked.
    pub(super) fn header(self, path: &Path) -> Option<Header> {
        let mut lines = LineReader::new(BufReader::new(decoded(File::open(path).ok()?)));
        lines.short_line().ok()?.strip_prefix(&format!("jimmy-{}", self.name))?;
        serde_json::from_str(&lines.short_line().ok()?).ok()
    }

    pub(super) fn read<J: Job, Body: DeserializeOwned>(
        self,
        path: &Path,
    ) -> Result<(Header, J, Body), Fault> {
        let mut lines = LineReader::new(BufReader::new(decoded(File::open(path)?)));
        let first = lines.short_line()?;
        let foreign = if first.is_empty() { Fault::Empty } else { Fault::Foreign };
        let version = first.strip_prefix(&format!("jimmy-{}", self.name)).ok_or(foreign)?;
        match version.trim().parse() {
            Ok(found) if found > self.version => return Err(Fault::NewerVersion(found)),
            Ok(1..) => {}
            _ => return Err(Fault::Damaged),
        }
        let header = serde_json::from_str::<Header>(&lines.short_line()?);
        lines.begin_line()?;
        let body = serde_json::from_reader(BufReader::new(&mut lines));
        lines.end_line()?;
        if !lines.ends_with_checksum()? {
            return Err(Fault::Damaged);
        }
        let header = header.map_err(Fault::Unknown)?;
        let mismatched = |expected| Fault::Mismatched {
            found: quoted(&header.command),
            expected: quoted(expected),
        };
        if !header.command.starts_with(J::COMMAND) {
            return Err(mismatched(J::COMMAND));
        }
        Shard::new(header.shard, header.of).map_err(|why| Fault::Impossible(why.to_string()))?;
        let job = header.job::<J>().map_err(Fault::Unknown)?;
        if header.command != job.command() {
            return Err(mismatched(job.command()));
        }
        Ok((header, job, body.map_err(Fault::Unknown)?))
    }
}

impl From<io::Error> for Fault {
    fn from(cause: io::Error) -> Self {
        Self::Unreadable(cause)
    }
}

/// Reads a shard file, and has its job check the result.
pub(super) fn read_shard<J: Job>(path: &Path) -> Result<(Header, J, J::Part), Fault> {
    let (header, job, part) = SHARD.read::<J, J::Part>(path)?;
    job.check(&part).map_err(Fault::Impossible)?;
    Ok((header, job, part))
}

/// Writes a shard file.
pub fn write_shard<J: Job>(
    out: impl Write,
    job: &J,
    shard: Shard,
    part: &J::Part,
) -> io::Result<()> {
    SHARD.write(out, &Header::new(job, shard), part)
}

/// Whether the file is sound, and is this very shard.
pub fn holds_shard<J: Job>(path: &Path, job: &J, shard: Shard) -> bool {
    path.is_file()
        && read_shard::<J>(path).is_ok_and(|(header, ..)| header == Header::new(job, shard))
}

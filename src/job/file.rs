//! The format that shard files and checkpoints share. docs/internals/jobs.md specifies it.
//!
//! A file has four lines: its kind and version, a [`Header`] as JSON, a body as JSON, and a checksum
//! of those three.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::body::{Body, read_json};
use super::description::Description;
use super::lines::{LineReader, LineWriter};
use super::plan_name::PlanName;
use super::shard::Shard;
use crate::error::{FileFault, JobFile};
use crate::files::decoded;
use crate::text::{escaped, quoted};

/// The format of every shard and of a small checkpoint. Format 1 lacks only the fingerprint.
pub(super) const VERSION: u32 = 2;
/// The format of a large checkpoint, in which [additions](super::additions) follow the four lines.
pub(super) const VERSION_WITH_ADDITIONS: u32 = 3;

/// Which shard of which job a file holds, and under which plan.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Header {
    pub(super) command: String,
    job: serde_json::Value,
    split: u32,
    fingerprint: Option<String>,
    /// The shard's index, from 1.
    pub(super) shard: u32,
    /// The number of shards.
    pub(super) of: u32,
}

impl Header {
    pub(super) fn new<J: Description>(job: &J, shard: Shard, plan: PlanName) -> Self {
        Self {
            command: J::COMMAND.into(),
            job: serde_json::json!(job),
            split: plan.split,
            fingerprint: plan.fingerprint,
            shard: shard.index(),
            of: shard.count(),
        }
    }

    pub(super) fn job<J: Description>(&self) -> serde_json::Result<J> {
        J::deserialize(&self.job)
    }

    pub(super) fn plan(&self) -> PlanName {
        PlanName { split: self.split, fingerprint: self.fingerprint.clone() }
    }

    /// The job and the number of shards, in words. All the shards of one set give the same text.
    pub(super) fn set(&self) -> String {
        format!("{} in {} shards", escaped(&self.job.to_string()), self.of)
    }

    /// Fails unless this header, which was read from a file, is the `expected` one.
    pub(super) fn check_is(&self, expected: &Self) -> Result<(), FileFault> {
        if self == expected {
            return Ok(());
        }
        let described =
            |header: &Self| format!("shard {} of the job {}", header.shard, header.set());
        Err(FileFault::Mismatched { found: described(self), expected: described(expected) })
    }
}

/// A file whose checksum holds, and whose header names a job of type `J`.
pub(super) struct Contents<J, B> {
    pub(super) header: Header,
    pub(super) job: J,
    pub(super) body: B,
    /// What follows the checksum: a large checkpoint's additions, or nothing.
    pub(super) rest: LineReader,
}

pub(super) fn write(
    kind: JobFile,
    version: u32,
    header: &Header,
    body: &dyn Body,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut out = LineWriter::new(out);
    writeln!(out, "{} {version}", magic_word(kind))?;
    for line in [header, body] {
        line.write_json(&mut out)?;
        writeln!(out)?;
    }
    out.write_checksum()
}

fn magic_word(kind: JobFile) -> String {
    format!("jimmy-{}", kind.name())
}

fn open(path: &Path) -> io::Result<LineReader> {
    Ok(LineReader::new(decoded(File::open(path)?)))
}

/// Reads the header alone, without checking the file's checksum.
pub(super) fn read_header(kind: JobFile, path: &Path) -> Option<Header> {
    let mut lines = open(path).ok()?;
    lines.short_line().ok()?.strip_prefix(&magic_word(kind))?;
    serde_json::from_str(&lines.short_line().ok()?).ok()
}

pub(super) fn begins_like_shard(path: &Path) -> bool {
    let first = open(path).and_then(|mut lines| lines.short_line());
    first.is_ok_and(|line| line.starts_with(&magic_word(JobFile::Shard)))
}

/// Whether additions can be appended to a checkpoint. The file must have the format that allows them,
/// and must be UTF-8, as the additions are. The first line is read without decoding, so that a file
/// that an editor has turned into UTF-16 does not match.
pub(super) fn takes_additions(path: &Path) -> bool {
    let first = File::open(path).and_then(|file| LineReader::new(file).short_line());
    let expected = format!("{} {VERSION_WITH_ADDITIONS}", magic_word(JobFile::Checkpoint));
    first.is_ok_and(|line| line == expected)
}

pub(super) fn read<J: Description, B: DeserializeOwned>(
    kind: JobFile,
    path: &Path,
) -> Result<Contents<J, B>, FileFault> {
    let mut lines = open(path)?;
    let version = version_of(kind, &lines.short_line()?)?;
    // JSON that does not parse is most likely a sign of damage. So the checksum is tested first, and
    // an error in the JSON is reported only if the checksum holds.
    let header = lines.short_line()?;
    lines.begin_line()?;
    let body = read_json(&mut lines);
    check_end(&mut lines, version)?;
    let header = checked_header(&header, version, J::COMMAND)?;
    let job = header.job().map_err(FileFault::Unknown)?;
    Ok(Contents { header, job, body: body.map_err(FileFault::Unknown)?, rest: lines })
}

/// Reads from the end of the body through the checksum. Only a large checkpoint may have lines after that.
fn check_end(lines: &mut LineReader, version: u32) -> Result<(), FileFault> {
    lines.end_line()?;
    if !lines.is_next_line_the_checksum()?
        || (version < VERSION_WITH_ADDITIONS && lines.begin_line()?)
    {
        return Err(FileFault::Checksum);
    }
    Ok(())
}

fn version_of(kind: JobFile, first_line: &str) -> Result<u32, FileFault> {
    if first_line.is_empty() {
        return Err(FileFault::Empty);
    }
    let version = first_line.strip_prefix(&magic_word(kind)).ok_or(FileFault::Foreign)?;
    let newest = match kind {
        JobFile::Shard => VERSION,
        JobFile::Checkpoint => VERSION_WITH_ADDITIONS,
    };
    match version.trim().parse() {
        Ok(found) if found > newest => Err(FileFault::NewerVersion { found, newest }),
        Ok(found @ 1..) => Ok(found),
        _ => Err(FileFault::Checksum),
    }
}

fn checked_header(line: &str, version: u32, command: &str) -> Result<Header, FileFault> {
    let mut header: Header = serde_json::from_str(line).map_err(FileFault::Unknown)?;
    if header.fingerprint.is_none() && version > 1 {
        return Err(FileFault::Impossible("it has no fingerprint".into()));
    }
    // Files of release 1.0.0 add flags to the command, as in "jimmy pseudoprimes --base". The job's
    // fields hold the same information, so the flags are dropped.
    if !header.command.starts_with(command) {
        let found = quoted(&header.command);
        return Err(FileFault::Mismatched { found, expected: quoted(command) });
    }
    header.command = command.into();
    Shard::new(header.shard, header.of).map_err(|why| FileFault::Impossible(why.to_string()))?;
    Ok(header)
}

/// Reads a shard file, and has its job check the result.
pub(super) fn read_shard<J: Description>(
    path: &Path,
) -> Result<Contents<J, J::Subtotal>, FileFault> {
    let contents = read::<J, J::Subtotal>(JobFile::Shard, path)?;
    contents.job.check(&contents.body).map_err(FileFault::Impossible)?;
    Ok(contents)
}

//! Shard files: one part of a job's result, self-describing and checksummed.
//! docs/shards.md specifies them.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail, ensure};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::number;
use crate::files::decoded;
use crate::job::Shard;
use crate::text::{quoted, shell_word as shown};

const MAGIC: &str = "jimmy-shard";
const VERSION: u32 = 1;

/// A computation that can be sharded. Its fields say which one.
pub trait Job: Serialize + DeserializeOwned + PartialEq {
    /// The command that writes its shards.
    const COMMAND: &'static str;
    /// Names the way that the work is dealt to shards, and changes whenever that does:
    /// shards of two splits would overlap and leave gaps.
    const SPLIT: u32;
    /// One shard's result.
    type Part: Serialize + DeserializeOwned;
}

#[derive(Serialize, Deserialize)]
struct Header {
    command: String,
    job: serde_json::Value,
    split: u32,
    shard: u32,
    of: u32,
}

/// Reads `I/N`.
pub fn parse(text: &str) -> anyhow::Result<Shard> {
    let (index, count) = text.split_once('/').context("write it as I/N, such as 3/16")?;
    let number = |text| number::within(0..=u32::MAX.into())(text).map(|n| n as u32);
    Ok(Shard::new(number(index)?, number(count)?)?)
}

fn checksum_line(lines: [&str; 3]) -> String {
    let mut checksum = crc32fast::Hasher::new();
    for line in lines {
        checksum.update(line.as_bytes());
        checksum.update(b"\n");
    }
    format!("crc32 {:08x}", checksum.finalize())
}

/// Writes a shard file.
pub fn write<J: Job>(
    out: &mut dyn Write,
    job: &J,
    shard: Shard,
    part: &J::Part,
) -> anyhow::Result<()> {
    let (command, job) = (J::COMMAND.into(), serde_json::to_value(job)?);
    let header = Header { command, job, split: J::SPLIT, shard: shard.index(), of: shard.count() };
    let (magic, header) = (format!("{MAGIC} {VERSION}"), serde_json::to_string(&header)?);
    let part = serde_json::to_string(part)?;
    Ok(writeln!(out, "{magic}\n{header}\n{part}\n{}", checksum_line([&magic, &header, &part]))?)
}

fn read<J: Job>(path: &Path) -> anyhow::Result<(Header, J::Part)> {
    let name = shown(path);
    let cannot_read = || format!("cannot read {name}");
    let mut input = decoded(File::open(path).with_context(cannot_read)?);
    // A large file of another kind is refused without reading it all.
    let mut bytes = Vec::new();
    input.by_ref().take(256).read_to_end(&mut bytes).with_context(cannot_read)?;
    ensure!(!bytes.is_empty(), "{name} is empty; run its shard again");
    ensure!(bytes.trim_ascii_start().starts_with(MAGIC.as_bytes()), "{name} is not a shard file");
    input.read_to_end(&mut bytes).with_context(cannot_read)?;

    let text = String::from_utf8_lossy(&bytes);
    let lines: Vec<&str> =
        text.split(['\r', '\n']).map(str::trim).filter(|line| !line.is_empty()).collect();
    if let Ok(version) = lines[0][MAGIC.len()..].trim().parse::<u32>() {
        ensure!(
            version <= VERSION,
            "{name} has format version {version}, newer than {VERSION}; upgrade jimmy"
        );
    }
    let damaged = || anyhow!("{name} is damaged: it fails its checksum; run its shard again");
    let [magic, header, part, checksum] = lines[..] else { return Err(damaged()) };
    ensure!(checksum == checksum_line([magic, header, part]), damaged());
    let header: Header = serde_json::from_str(header).map_err(|_| damaged())?;
    ensure!(Shard::new(header.shard, header.of).is_ok(), damaged());
    ensure!(
        header.command == J::COMMAND,
        "{name} is mismatched: it is a shard of {}, not of {:?}",
        quoted(&header.command),
        J::COMMAND
    );
    Ok((header, serde_json::from_str(part).map_err(|_| damaged())?))
}

/// The job of a complete set of shard files, and their results in the order of the shards.
/// Otherwise the error names every missing, repeated, damaged and mismatched one.
pub fn read_all<J: Job>(paths: &[PathBuf]) -> anyhow::Result<(J, Vec<J::Part>)> {
    let mut problems = Vec::new();
    let readable =
        |path| read::<J>(path).map_err(|problem| problems.push(format!("{problem:#}"))).ok();
    let files: Vec<_> = paths.iter().map(PathBuf::as_path).map(readable).zip(paths).collect();

    // The job of most files is taken as the one that was meant.
    let describe = |h: &Header| format!("{} in {} shards (split {})", h.job, h.of, h.split);
    let mut jobs: BTreeMap<String, Vec<_>> = BTreeMap::new();
    for ((header, part), path) in files.into_iter().filter_map(|(file, path)| Some((file?, path))) {
        jobs.entry(describe(&header)).or_default().push((header, part, path));
    }
    let meant = jobs.iter().max_by_key(|(_, files)| files.len()).map(|(job, _)| job.clone());
    let files = meant.as_ref().and_then(|job| jobs.remove(job)).unwrap_or_default();
    for (job, path) in
        jobs.iter().flat_map(|(job, files)| files.iter().map(move |file| (job, file.2)))
    {
        let meant = meant.as_deref().unwrap_or_default();
        problems.push(format!("{} is mismatched: it is of {job}, not of {meant}", shown(path)));
    }

    let (job, count) =
        files.first().map(|(header, ..)| (header.job.clone(), header.of)).unwrap_or_default();
    let mut parts = BTreeMap::new();
    for (header, part, path) in files {
        if let Some((_, earlier)) = parts.insert(header.shard, (part, path)) {
            problems.push(format!(
                "shard {}/{count} is repeated: {} and {}",
                header.shard,
                shown(earlier),
                shown(path)
            ));
        }
    }
    let missing: Vec<u32> = (1..=count).filter(|index| !parts.contains_key(index)).collect();
    problems.extend(missing.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
        [first, .., last] => format!("shards {first}/{count} to {last}/{count} are missing"),
        _ => format!("shard {}/{count} is missing", run[0]),
    }));
    if !problems.is_empty() {
        bail!("cannot merge:\n  {}", problems.join("\n  "));
    }
    let job = serde_json::from_value(job)
        .context("the shards are of a job that this release does not know")?;
    Ok((job, parts.into_values().map(|(part, _)| part).collect()))
}

//! Adds up a set of shard files, one file at a time, trusting none.

use std::collections::BTreeMap;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::description::Job;
use super::file::{Fault, Refusal, SHARD, read_shard};
use crate::text::shell_word;

/// Every missing, repeated, damaged and mismatched shard.
#[derive(Debug, thiserror::Error)]
#[error("cannot merge:\n  {}", .0.join("\n  "))]
pub struct CannotMerge(Vec<String>);

/// The files that claim to be of one job.
struct Set<J: Job> {
    job: J,
    count: u32,
    sum: J::Part,
    files: Vec<(u32, PathBuf)>,
}

struct Merger<J: Job> {
    sets: BTreeMap<String, Set<J>>,
    problems: Vec<String>,
}

/// The job and whole result of a complete set of shards. A folder stands for the files in it
/// that begin like a shard or end in `.shard`, except hidden ones.
pub fn merge<J: Job>(paths: &[PathBuf]) -> Result<(J, J::Part), CannotMerge> {
    let mut merger = Merger { sets: BTreeMap::new(), problems: Vec::new() };
    for path in paths {
        if !path.is_dir() {
            merger.add_file(path.clone(), true);
        } else if let Err(cause) = merger.add_folder(path) {
            merger.refuse(path.clone(), cause.into());
        }
    }
    merger.finish()
}

/// Whether the first shard among these files and folders is of this kind of job.
pub fn holds_shards_of<J: Job>(paths: &[PathBuf]) -> bool {
    let files = paths.iter().flat_map(|path| files_in(path).unwrap_or_else(|_| vec![path.clone()]));
    let first = files.filter(|path| path.is_file()).find_map(|path| SHARD.header(&path));
    first.is_some_and(|header| header.command.starts_with(J::COMMAND))
}

/// Those that are not hidden, sorted.
fn files_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let names = fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name()));
    let mut names = names.collect::<io::Result<Vec<_>>>()?;
    names.retain(|name| !name.as_encoded_bytes().starts_with(b"."));
    names.sort();
    Ok(names.into_iter().map(|name| folder.join(name)).filter(|path| path.is_file()).collect())
}

impl<J: Job> Merger<J> {
    fn add_folder(&mut self, folder: &Path) -> io::Result<()> {
        let mut found = false;
        for path in files_in(folder)? {
            let must_be_shard = path.extension().is_some_and(|extension| extension == "shard");
            found |= self.add_file(path, must_be_shard);
        }
        self.problems
            .extend((!found).then(|| format!("{} holds no shard file", shell_word(folder))));
        Ok(())
    }

    /// Says whether the file was taken for a shard, sound or not.
    fn add_file(&mut self, path: PathBuf, must_be_shard: bool) -> bool {
        match read_shard::<J>(&path) {
            Err(Fault::Empty | Fault::Foreign | Fault::Unreadable(_)) if !must_be_shard => {
                return false;
            }
            Err(fault) => self.refuse(path, fault),
            Ok((header, job, part)) => {
                let new = || Set { sum: job.nothing(), job, count: header.of, files: Vec::new() };
                let set = self.sets.entry(header.set()).or_insert_with(new);
                set.job.add(&mut set.sum, part);
                set.files.push((header.shard, path));
            }
        }
        true
    }

    fn refuse(&mut self, path: PathBuf, fault: Fault) {
        self.problems.push(Refusal { path, format: SHARD, fault }.to_string());
    }

    fn finish(mut self) -> Result<(J, J::Part), CannotMerge> {
        // The job of most files is taken as the one that was meant.
        let mut sets = Vec::from_iter(std::mem::take(&mut self.sets));
        sets.sort_by_key(|(_, set)| set.files.len());
        let Some((meant, mut set)) = sets.pop() else { return Err(CannotMerge(self.problems)) };
        for (name, other) in sets {
            for (_, path) in other.files {
                self.refuse(
                    path,
                    Fault::Mismatched { found: name.clone(), expected: meant.clone() },
                );
            }
        }
        self.problems.extend(set.gaps_and_repeats());
        if self.problems.is_empty() {
            set.job.finish(&mut set.sum);
            self.problems.extend(set.job.check_whole(&set.sum).err());
        }
        if self.problems.is_empty() {
            Ok((set.job, set.sum))
        } else {
            Err(CannotMerge(self.problems))
        }
    }
}

impl<J: Job> Set<J> {
    fn gaps_and_repeats(&mut self) -> Vec<String> {
        self.files.sort_by_key(|&(index, _)| index);
        let (count, mut problems, mut next) = (self.count, Vec::new(), 1);
        for pair in self.files.windows(2).filter(|pair| pair[0].0 == pair[1].0) {
            let (index, first, second) =
                (pair[0].0, shell_word(&pair[0].1), shell_word(&pair[1].1));
            problems.push(format!("shard {index}/{count} is repeated: {first} and {second}"));
        }
        for index in self.files.iter().map(|&(index, _)| index).chain([count + 1]) {
            problems.extend(match index.saturating_sub(next) {
                0 => None,
                1 => Some(format!("shard {next}/{count} is missing")),
                _ => Some(format!("shards {next}/{count} to {}/{count} are missing", index - 1)),
            });
            next = index + 1;
        }
        problems
    }
}

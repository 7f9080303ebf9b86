//! Adds up a set of shard files, one file at a time, and checks that they are one whole set.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::description::Description;
use super::file::{Header, begins_like_shard, read_header, read_shard};
use super::plan_name::PlanName;
use crate::error::{FileFault, JobError, JobFile, MergeProblem, Result};
use crate::simd::Backend;
use crate::sorting::sorted_by_key;

/// The shard files that name one job and one number of shards, with the sum of their results.
struct Set<J: Description> {
    job: J,
    sum: J::Subtotal,
    /// What [`Header::set`] gives for each of the files.
    name: String,
    files: Vec<ShardFile>,
}

struct ShardFile {
    path: PathBuf,
    header: Header,
}

/// The job and the whole result of a complete set of shards.
pub(crate) fn merge<J: Description>(paths: &[&Path]) -> Result<(J, J::Subtotal)> {
    let mut problems = Vec::new();
    let mut sets: Vec<Set<J>> = Vec::new();
    for path in list_files(paths, &mut problems) {
        match read_shard::<J>(&path) {
            Err(fault) => problems.push(problem_of(path, fault)),
            Ok(contents) => {
                let name = contents.header.set();
                let place = sets.iter().position(|set| set.name == name).unwrap_or(sets.len());
                if place == sets.len() {
                    let sum = contents.job.nothing();
                    sets.push(Set { job: contents.job, sum, name, files: Vec::new() });
                }
                let set = &mut sets[place];
                set.job.add(&mut set.sum, contents.body);
                set.files.push(ShardFile { path, header: contents.header });
            }
        }
    }

    // The set with the most files is taken as the one that was meant.
    let largest = (0..sets.len()).max_by_key(|&place| (sets[place].files.len(), &sets[place].name));
    let Some(mut meant) = largest.map(|place| sets.remove(place)) else {
        if problems.is_empty() {
            problems.push(MergeProblem::NoShard);
        }
        return Err(JobError::CannotMerge { problems }.into());
    };
    for other in sets {
        for ShardFile { path, .. } in other.files {
            let found = other.name.clone();
            let fault = FileFault::Mismatched { found, expected: meant.name.clone() };
            problems.push(problem_of(path, fault));
        }
    }
    meant.files = sorted_by_key(meant.files, |file| file.header.shard.into());
    problems.extend(gaps_and_repeats(&meant.files));
    problems.extend(mixed_plans(&meant.files, &|plan| {
        plan.fingerprint_for(&meant.job, Backend::default())
    }));
    if problems.is_empty() {
        meant.job.finish(&mut meant.sum);
        problems.extend(meant.job.check_whole(&meant.sum).err().map(MergeProblem::ImpossibleSum));
    }
    if !problems.is_empty() {
        return Err(JobError::CannotMerge { problems }.into());
    }
    Ok((meant.job, meant.sum))
}

/// The files that a merge of these files and folders reads. A folder stands for the files in it that
/// begin like a shard or end in `.shard`, except hidden ones.
pub fn shard_files(paths: &[&Path]) -> Vec<PathBuf> {
    list_files(paths, &mut Vec::new())
}

/// The command that the first readable shard among these files and folders names.
pub(super) fn first_command(paths: &[&Path]) -> Option<String> {
    // A pipe can be read only once, so it is left for the merge.
    let mut files = shard_files(paths).into_iter().filter(|path| path.is_file());
    Some(files.find_map(|path| read_header(JobFile::Shard, &path))?.command)
}

fn list_files(paths: &[&Path], problems: &mut Vec<MergeProblem>) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for path in paths.iter().map(PathBuf::from) {
        if !path.is_dir() {
            files.push(path);
            continue;
        }
        match shards_in(&path) {
            Ok(found) if found.is_empty() => {
                problems.push(MergeProblem::EmptyFolder { folder: path })
            }
            Ok(found) => files.extend(found),
            Err(cause) => problems.push(MergeProblem::Unreadable { path, cause }),
        }
    }
    files
}

fn shards_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let path = entry.path();
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        let is_named_as_shard = path.extension().is_some_and(|extension| extension == "shard");
        if !is_hidden && path.is_file() && (is_named_as_shard || begins_like_shard(&path)) {
            files.push(path);
        }
    }
    files.sort_unstable();
    Ok(files)
}

fn problem_of(path: PathBuf, fault: FileFault) -> MergeProblem {
    match fault {
        FileFault::Unreadable(cause) => MergeProblem::Unreadable { path, cause },
        _ => MergeProblem::BadFile { path, fault },
    }
}

/// The shards that are missing from `files` or are there twice. The files are in the order of their shards.
fn gaps_and_repeats(files: &[ShardFile]) -> Vec<MergeProblem> {
    let count = files.first().map_or(0, |file| file.header.of);
    let mut problems = Vec::new();
    for pair in files.windows(2).filter(|pair| pair[0].header.shard == pair[1].header.shard) {
        problems.push(MergeProblem::Repeated {
            index: pair[0].header.shard,
            count,
            first: pair[0].path.clone(),
            second: pair[1].path.clone(),
        });
    }
    let mut expected = 1;
    for index in files.iter().map(|file| file.header.shard).chain([count + 1]) {
        if index > expected {
            problems.push(MergeProblem::Missing { first: expected, last: index - 1, count });
        }
        expected = index + 1;
    }
    problems
}

/// The problem to report if the files were not all cut by one plan.
///
/// Two different plan names may stand for one plan. Two splits may cut this job into the same units.
/// Also, a file of format 1 states no fingerprint, where a later file of the same plan states one. So
/// the names are compared by the fingerprint that `fingerprint_of` finds for each.
fn mixed_plans(
    files: &[ShardFile],
    fingerprint_of: &dyn Fn(&PlanName) -> Option<String>,
) -> Option<MergeProblem> {
    let mut plans: Vec<(PlanName, Vec<PathBuf>)> = Vec::new();
    for ShardFile { path, header } in files {
        match plans.iter_mut().find(|(plan, _)| *plan == header.plan()) {
            Some((_, paths)) => paths.push(path.clone()),
            None => plans.push((header.plan(), vec![path.clone()])),
        }
    }
    if plans.len() == 1 {
        return None;
    }
    let mut fingerprints = Vec::from_iter(plans.iter().map(|(plan, _)| fingerprint_of(plan)));
    fingerprints.dedup();
    if matches!(fingerprints[..], [Some(_)]) {
        return None;
    }
    let plans = plans.into_iter().map(|(plan, paths)| (plan.to_string(), paths)).collect();
    Some(MergeProblem::MixedPlans { plans })
}

//! The flags of every job, and the steps of running one from the command line.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use super::destination::write_to;
use super::json::Json;
use super::number;
use super::output::{Output, note};
use super::progress::duration;
use super::roles::{self, Role};
use super::work::{Mode, Work};
use crate::job::{Checkpoint, Estimate, Job, Shard, shard_files};
use crate::text::{counted, joined, shell_word};

/// The memory that a program needs beside its job's data: its code, stacks and buffers.
const PROGRAM_BYTES: u64 = 4 << 20;

// Where a job saves its progress.
#[derive(clap::Args, Debug)]
pub struct CheckpointFlags {
    /// Save progress in this file, and resume from it; it is removed at the end [default: a file in
    /// the cache folder, for a long job]
    #[arg(long, value_name = "FILE")]
    pub checkpoint: Option<PathBuf>,

    /// Neither save progress nor resume
    #[arg(long, conflicts_with = "checkpoint")]
    no_checkpoint: bool,
}

impl CheckpointFlags {
    /// Prints a note that an estimate ignores `--output` and `--checkpoint`, if either was given. They
    /// are not refused, so that a user can add `--estimate` to the very command that is to be run.
    pub fn note_unused_by_estimate(&self, output: Option<&Path>, work: &Work) {
        let files = Vec::from_iter(output.into_iter().chain(self.checkpoint.as_deref()));
        if !files.is_empty() && !work.quiet {
            let names = joined(files.into_iter().map(shell_word), " or ");
            note(format_args!("note: an estimate does not read or write {names}"));
        }
    }

    /// Calls `write` to run a job and print its result, which goes to `output` or else to `out`. The
    /// checkpoint is removed once the result has been written.
    pub fn write_result(
        &self,
        output: Option<&Path>,
        out: &mut Output,
        write: impl FnOnce(&Checkpoint, &mut dyn Write) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let checkpoint = match &self.checkpoint {
            Some(path) => Checkpoint::at(path),
            None if self.no_checkpoint => Checkpoint::none(),
            None => Checkpoint::automatic(),
        };
        write_to(output, out, |out| {
            if let Some(path) = &self.checkpoint {
                ensure!(path != Path::new("-"), "a checkpoint needs a file, not standard output");
                roles::declare(Role::Checkpoint, path)?;
            }
            write(&checkpoint, out)
        })?;
        out.flush()?;
        Ok(checkpoint.remove()?)
    }
}

// Where a job's result goes, and how the job is split and kept safe.
#[derive(clap::Args, Debug)]
pub struct JobFlags {
    /// Write to this file, atomically; - is standard output
    #[arg(long, short, value_name = "FILE")]
    pub output: Option<PathBuf>,

    /// Do only shard I of N, into a shard file for `merge`
    #[arg(long, value_name = "I/N", value_parser = parse_shard)]
    pub shard: Option<Shard>,

    /// Do nothing if the output already holds this shard of this job
    #[arg(long, requires = "shard")]
    skip_finished: bool,

    #[command(flatten)]
    pub saving: CheckpointFlags,

    /// Do not run the job: print its expected core time and peak memory on this machine
    #[arg(long)]
    estimate: bool,
}

fn parse_shard(text: &str) -> anyhow::Result<Shard> {
    let (index, count) = text.split_once('/').context("write it as I/N, such as 3/16")?;
    let number = |text| number::within(0..=u32::MAX.into())(text).map(|n| n as u32);
    Ok(Shard::new(number(index)?, number(count)?)?)
}

impl JobFlags {
    /// Runs the job as the flags say. `print` gets its result, unless that goes to a shard file.
    pub fn run<J: Job>(
        &self,
        job: &J,
        work: &Work,
        json: Json,
        out: &mut Output,
        print: impl FnOnce(J::Answer, &mut dyn Write) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let output = self.output.as_deref();
        if self.estimate {
            let shard = self.shard.unwrap_or(Shard::WHOLE);
            let estimate = work.run(Mode::Silent, |run| Ok(job.estimate(shard, run)))?;
            self.saving.note_unused_by_estimate(output, work);
            return print_estimate(estimate, json, out);
        }
        let Some(shard) = self.shard else {
            // clap usually refuses `--skip-finished` without `--shard`. But it omits that check if a flag
            // that conflicts with `--shard` is given, such as `--count`. So the check is repeated here.
            ensure!(!self.skip_finished, "--skip-finished needs --shard I/N");
            return self.saving.write_result(output, out, |checkpoint, out| {
                print(work.run(Mode::Job, |run| job.solve_saving(checkpoint, run))?, out)
            });
        };
        let path = output.context("--shard needs --output FILE")?;
        anyhow::ensure!(!json.wanted, "--shard takes no --json; give it to `merge`");
        if self.skip_finished
            && !work.run(Mode::Silent, |run| job.needs_writing(shard, path, run))?
        {
            return Ok(());
        }
        self.saving.write_result(output, out, |checkpoint, out| {
            work.run(Mode::Job, |run| job.write_shard_saving(shard, checkpoint, out, run))
        })
    }
}

/// Prints an estimate, with the time that it means on the current pool's threads.
pub fn print_estimate(estimate: Estimate, json: Json, out: &mut Output) -> anyhow::Result<()> {
    let seconds = estimate.core_seconds;
    let bytes = estimate.memory_bytes + PROGRAM_BYTES;
    let threads = rayon::current_num_threads();
    let plain = format!(
        "core time: about {} ({} on {})\npeak memory: about {} MiB",
        duration(seconds),
        duration(seconds / threads as f64),
        counted(threads as u64, "thread"),
        bytes.div_ceil(1 << 20)
    );
    let value =
        serde_json::json!({ "core_seconds": seconds, "memory_bytes": bytes, "threads": threads });
    Ok(json.print(out, value, plain)?)
}

/// Adds up shard files and folders of them, and has `print` write the result to `output`.
pub fn merge<J: Job>(
    paths: &[PathBuf],
    output: Option<&Path>,
    work: &Work,
    out: &mut Output,
    print: impl FnOnce(J, J::Answer, &mut dyn Write) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    // The back end is asked for only so that a wrong `JIMMY_BACKEND` is refused, as in other commands.
    work.backend()?;
    work.start_threads();
    let replaces_file = output.is_some_and(Path::is_file);
    write_to(output, out, |out| {
        if replaces_file {
            for shard in shard_files(&Vec::from_iter(paths.iter().map(PathBuf::as_path))) {
                roles::check_input(&shard)?;
            }
        }
        let (job, result) = J::merge(paths)?;
        print(job, result, out)
    })
}

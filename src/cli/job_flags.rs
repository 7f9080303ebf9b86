//! The flags of every job, and the steps of running one from the command line.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};

use super::compute::compute_stages;
use super::json::Json;
use super::number;
use super::output::{Output, write_to};
use super::work::Work;
use crate::files::Destination;
use crate::job::{self, Checkpoint, Estimate, Job, Shard};
use crate::text::{counted, duration};

/// With the last samples' overrun, this keeps `--estimate` near two seconds.
const ESTIMATE_TIME: Duration = Duration::from_millis(1400);
/// The programs' own code, stacks and buffers.
const PROGRAM_BYTES: u64 = 4 << 20;

// Where a job's result goes, and how the job is split and kept safe.
#[derive(clap::Args, Debug)]
pub struct JobFlags {
    /// Write to this file, atomically; - is standard output
    #[arg(long, short, value_name = "FILE")]
    pub output: Option<PathBuf>,

    /// Do only part I of N, into a shard file for `merge`
    #[arg(long, value_name = "I/N", value_parser = parse_shard)]
    pub shard: Option<Shard>,

    /// Do nothing if the output already holds this shard of this job
    #[arg(long, requires = "shard")]
    skip_finished: bool,

    /// Save progress in this file, and resume from it; it is removed at the end
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,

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
        (work, json): (&Work, Json),
        out: &mut Output,
        print: impl FnOnce(J::Part, &mut dyn Write) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let (shard, output) = (self.shard.unwrap_or(Shard::WHOLE), self.output.as_deref());
        if self.estimate {
            return print_estimate(job, shard, work, json, out);
        }
        ensure!(self.shard.is_none() || output.is_some(), "--shard needs --output FILE");
        work.backend()?;
        let checkpoint = self.checkpoint.as_deref().map(Checkpoint);
        if self.skip_finished {
            work.start_threads();
            if output.is_some_and(|path| job::holds_shard(path, job, shard)) {
                return Ok(());
            }
        }
        write_to(output, out, |out| {
            checkpoint.map(|checkpoint| self.check_place(checkpoint)).transpose()?;
            let result = compute_stages(job, shard, checkpoint, work)?;
            match self.shard {
                Some(shard) => Ok(job::write_shard(out, job, shard, &result)?),
                None => print(result, out),
            }
        })?;
        out.flush()?;
        Ok(checkpoint.map_or(Ok(()), Checkpoint::remove)?)
    }

    fn check_place(&self, checkpoint: Checkpoint<'_>) -> anyhow::Result<()> {
        ensure!(checkpoint.0 != Path::new("-"), "a checkpoint needs a file, not standard output");
        checkpoint.check_writable()?;
        ensure!(
            !self.output.as_ref().is_some_and(|output| Destination::is_same(output, checkpoint.0)),
            "--checkpoint and --output name the same file"
        );
        Ok(())
    }
}

fn print_estimate<J: Job>(
    job: &J,
    shard: Shard,
    work: &Work,
    json: Json,
    out: &mut Output,
) -> anyhow::Result<()> {
    work.start_threads();
    let (began, threads) = (Instant::now(), rayon::current_num_threads());
    let priced = job.priced_as();
    let (job, factor) = priced.as_ref().map_or((job, 1.0), |(job, factor)| (job, *factor));
    let plan = job.plan(work.backend()?);
    let planning = began.elapsed();
    let budget = ESTIMATE_TIME.saturating_sub(planning).max(ESTIMATE_TIME / 3);
    let Estimate { core_seconds, memory_bytes, .. } = job::estimate(&*plan, shard, budget);
    let (seconds, bytes) =
        (factor * (core_seconds + planning.as_secs_f64()), memory_bytes + PROGRAM_BYTES);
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
    print: impl FnOnce(J, J::Part, &mut dyn Write) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    work.start_threads();
    write_to(output, out, |out| {
        let (job, result) = job::merge::<J>(paths)?;
        print(job, result, out)
    })
}

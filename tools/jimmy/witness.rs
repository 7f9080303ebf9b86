//! `jimmy witness`

use std::io::{self, Write};
use std::process::ExitCode;

use jimmy::cli::{self, Exact, JobFlags, Json, Output, Work, exact, joined, number};
use jimmy::pseudoprime::Witness;
use serde_json::json;

use crate::bases::Pasted;

const EXAMPLES: &str = "\
The search is exhaustive. The exit code is 1 if the set fails, and 0 if it holds up to the stop.
A base is reduced modulo n, and skipped if that leaves 0.

Examples:
  jimmy witness 2 7 61                   4759123141 = 48781 * 97561
  jimmy witness '{2, 7, 61}' --stop 2^32
  jimmy witness 2 3 --stop 1e7 --all";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("shard", |shard| shard.requires("stop")))]
pub struct Arguments {
    /// Up to 64 bases, with spaces, commas or braces, and suffixes such as ULL
    #[arg(required = true, value_name = "BASE")]
    bases: Vec<Pasted>,

    /// The last number to try [default: 2^64-1]
    #[arg(long, value_name = "N", value_parser = number::unsigned)]
    stop: Option<u64>,

    /// List every failure up to the stop, and not only the least
    #[arg(long)]
    all: bool,

    #[command(flatten)]
    json: Json,

    #[command(flatten)]
    flags: JobFlags,

    #[command(flatten)]
    work: Work,
}

impl Arguments {
    pub fn run(self, out: &mut Output) -> anyhow::Result<ExitCode> {
        let (bases, stop) = (Pasted::joined(&self.bases)?, self.stop.unwrap_or(u64::MAX));
        let job = if self.all { Witness::all(bases, stop) } else { Witness::least(bases, stop) };
        let mut holds = true;
        let printed = self.flags.run(&job, (&self.work, self.json), out, |failures, out| {
            holds = failures.is_empty();
            Ok(print(&job, &failures, (&self.work, self.json), out)?)
        });
        cli::verdict(holds, printed)
    }
}

pub fn print(
    job: &Witness,
    failures: &[u64],
    (work, json): (&Work, Json),
    mut out: &mut dyn Write,
) -> io::Result<()> {
    let stop = job.stop();
    if failures.is_empty() {
        let value = json!({ "n": null, "factors": [], "stop": Exact(stop) });
        return json.print(&mut out, value, format!("the set holds up to {stop}"));
    }
    let skipped =
        |&n: &u64| Some((n, job.bases().as_slice().iter().find(|base| base.is_multiple_of(n))?));
    if let Some((n, base)) = failures.iter().find_map(skipped).filter(|_| !work.quiet) {
        let later = "; to see the later failures, add --all and a --stop";
        let advice = if job.is_for_all() { "" } else { later };
        cli::note(format_args!(
            "note: {n} divides the base {base}, which is therefore skipped{advice}"
        ));
    }
    failures.iter().try_for_each(|&n| {
        let factors = jimmy::factorize(n);
        let value = json!({ "n": Exact(n), "factors": exact(&factors), "stop": Exact(stop) });
        json.print(&mut out, value, format!("{n} = {}", joined(factors, " * ")))
    })
}

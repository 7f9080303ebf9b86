//! `jimmy check`

use std::ffi::OsString;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Context;
use jimmy::cli::check::{Problem, Program, check};
use jimmy::cli::{self, BaseFlag, Json, Output, Work, counted, number};
use serde_json::json;

const EXAMPLES: &str = "\
The exit code is 0 if all is right, 1 if not, and 2 if the program cannot be started.

Examples:
  jimmy check -- ./solution
  jimmy check --problem prime --time-limit 30 -- python3 is_prime.py
  jimmy check --problem prime --max 1e18 --base 2,3,5,7,11 -- ./miller_rabin";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The format and range of the input
    #[arg(long, value_enum, default_value_t)]
    problem: Problem,

    /// How long one run may take
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    time_limit: Duration,

    /// The largest number [default: the problem's]
    #[arg(long, value_name = "N", value_parser = number::positive)]
    max: Option<u64>,

    /// How many numbers [default: 4000 for jimmy, 10000 for prime]
    #[arg(long, value_parser = number::positive)]
    count: Option<u64>,

    #[command(flatten)]
    bases: BaseFlag,

    /// The same seed gives the same input
    #[arg(long, value_name = "S", default_value_t = 0, value_parser = number::unsigned)]
    seed: u64,

    #[command(flatten)]
    json: Json,

    #[command(flatten)]
    work: Work,

    /// The program and its arguments; no shell is used
    #[arg(required = true, trailing_var_arg = true, value_name = "COMMAND")]
    command: Vec<OsString>,
}

fn seconds(text: &str) -> anyhow::Result<Duration> {
    let limit = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    limit
        .filter(|limit| !limit.is_zero())
        .context("write a positive number of seconds, such as 2 or 0.5")
}

impl Arguments {
    pub fn run(self, out: &mut Output) -> anyhow::Result<ExitCode> {
        let Self { problem, time_limit, max, count, seed, .. } = self;
        let bases = self.bases.given()?;
        let cases = self.work.run_quietly(|run| problem.cases(max, count, seed, bases, run))??;
        let failure = check(&Program { words: self.command, time_limit }, problem, &cases)?;
        let printed = match &failure {
            Some(failure) => self.json.print(out, json!(failure), failure),
            None => {
                let plain = format!("right on {}", counted(cases.len() as u64, "number"));
                self.json.print(
                    out,
                    json!({ "verdict": "right", "n": null, "cases": cases.len() }),
                    plain,
                )
            }
        };
        cli::verdict(failure.is_none(), printed)
    }
}

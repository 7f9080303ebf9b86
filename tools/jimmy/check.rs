//! `jimmy check`

use std::ffi::OsString;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Context;
use clap::builder::TypedValueParser;
use jimmy::check::{Check, Failure, Problem, Program};
use jimmy::cli::{self, Exact, Json, Output, Work, number};
use serde_json::json;

use crate::bases::BaseFlag;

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
    #[arg(long, value_parser = problems(), default_value = "jimmy")]
    problem: Problem,

    /// How long one run may take
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    time_limit: Duration,

    /// The largest number [default: the problem's]
    #[arg(long, value_name = "N", value_parser = number::positive)]
    max: Option<u64>,

    /// How many numbers to draw; jimmy draws some twice, and tries them once [default: 10000 for
    /// prime; 4000 for jimmy, which leaves about 3600]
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

fn problems() -> impl TypedValueParser<Value = Problem> {
    let jimmy = r#"UVa 10710: numbers from 54 to 2e9 until -1, and "N is a Jimmy-number" or "N is not a Jimmy-number""#;
    let prime =
        "A count and that many numbers up to 2^64-1, and Yes or No for whether each is prime";
    cli::choice([(Problem::Jimmy, "jimmy", jimmy), (Problem::Prime, "prime", prime)])
}

fn seconds(text: &str) -> anyhow::Result<Duration> {
    let limit = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    limit
        .filter(|limit| !limit.is_zero())
        .context("write a positive number of seconds, such as 2 or 0.5")
}

impl Arguments {
    pub fn run(self, out: &mut Output) -> anyhow::Result<ExitCode> {
        let (mut check, mut work) = (Check::new(self.problem), self.work);
        (check.max, check.count, check.seed) = (self.max, self.count, self.seed);
        (check.bases, work.quiet) = (self.bases.given()?, true);
        let program = Program::new(self.command, self.time_limit).ending_orphans();
        let verdict = work.run_stoppably(|run| check.program(&program, run))??;
        let value = match &verdict.failure {
            Some(Failure { fault, n, expected, given, why, detail, .. }) => json!({
                "verdict": fault.to_string(), "n": n.map(Exact), "expected": expected,
                "given": given, "why": why, "detail": detail,
            }),
            None => json!({ "verdict": "right", "n": null, "cases": verdict.cases }),
        };
        cli::verdict(verdict.failure.is_none(), self.json.print(out, value, &verdict))
    }
}

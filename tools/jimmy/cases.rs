//! `jimmy cases`

use std::path::PathBuf;

use jimmy::HardCases;
use jimmy::cli::{self, Json, Output, Work, exact, number};
use jimmy::table::DEFAULT_LIMIT;

use crate::bases::BaseFlag;

const EXAMPLES: &str = "\
Examples:
  jimmy cases --seed 7 > test.in && jimmy judge test.in > test.ans
  jimmy cases --max 2^64-1                  for any primality test
  jimmy cases --max 1e18 --base 2,3,5,7,11  with failures of your own set";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// How many numbers, up to 1e7; the statement allows 2000
    #[arg(long, default_value_t = 2000, value_parser = number::unsigned)]
    count: u64,

    /// Make distinct hard inputs for any primality test, from 1 to N
    #[arg(long, value_name = "N", value_parser = number::positive)]
    max: Option<u64>,

    #[command(flatten)]
    bases: BaseFlag,

    /// The same seed gives the same input
    #[arg(long, value_name = "S", default_value_t = 0, value_parser = number::unsigned)]
    seed: u64,

    /// Write to this file, atomically; - is standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    json: Json,

    #[command(flatten)]
    work: Work,
}

impl Arguments {
    pub fn run(self, out: &mut Output) -> anyhow::Result<()> {
        let Self { count, max, seed, .. } = self;
        let bases = self.bases.given()?;
        let hard = (max.is_some() || bases.is_some()).then(|| {
            let mut hard = HardCases::new(1..=max.unwrap_or(DEFAULT_LIMIT), count);
            (hard.seed, hard.bases) = (seed, bases);
            hard
        });
        cli::write_to(self.output.as_deref(), out, |out| {
            let cases = self.work.run_quietly(|run| match &hard {
                Some(hard) => hard.make(run).map(|cases| cases.into_keys().collect()),
                None => jimmy::cases(count, seed),
            })??;
            if self.json.wanted {
                let is_large = max.is_some_and(|max| max > 1 << 53);
                let array = if is_large {
                    serde_json::to_string(&exact(&cases))
                } else {
                    serde_json::to_string(&cases)
                };
                return Ok(writeln!(out, "{}", array?)?);
            }
            cases.iter().try_for_each(|n| writeln!(out, "{n}"))?;
            Ok(writeln!(out, "-1")?)
        })
    }
}

//! `jimmy cases`

use std::io::Write;

use jimmy::cli::{Json, Output, number};

const EXAMPLES: &str = "\
Example:
  jimmy cases --seed 7 > test.in && jimmy judge test.in > test.ans";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// How many numbers, up to 1e7; the statement allows 2000
    #[arg(long, default_value_t = 2000, value_parser = number::unsigned)]
    count: u64,

    /// The same seed gives the same input
    #[arg(long, value_name = "S", default_value_t = 0, value_parser = number::unsigned)]
    seed: u64,

    #[command(flatten)]
    json: Json,
}

impl Arguments {
    pub fn run(self, out: &mut Output) -> anyhow::Result<()> {
        let cases = jimmy::cases(self.count, self.seed)?;
        if self.json.wanted {
            return Ok(writeln!(out, "{}", serde_json::to_string(&cases)?)?);
        }
        cases.iter().try_for_each(|n| writeln!(out, "{n}"))?;
        Ok(writeln!(out, "-1")?)
    }
}

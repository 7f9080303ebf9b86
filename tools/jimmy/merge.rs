//! `jimmy merge`

use std::path::PathBuf;

use jimmy::cli::listing::Listing;
use jimmy::cli::{self, Exact, Output, Work, shard};

use crate::pseudoprimes::Search;

const EXAMPLES: &str = "\
Example:
  parallel jimmy psp 1e14 --shard {}/16 --output {}.shard ::: $(seq 16)
  jimmy merge *.shard --kind carmichael --count";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Every shard of one search, in any order
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    #[command(flatten)]
    listing: Listing,

    /// Write to this file, atomically
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    work: Work,
}

impl Arguments {
    pub fn run(self, out: &mut Output) -> anyhow::Result<()> {
        let (_, parts) = shard::read_all::<Search>(&self.files)?;
        let mut found: Vec<u64> = parts.into_iter().flatten().map(|Exact(n)| n).collect();
        found.sort_unstable();
        found.dedup();
        cli::write_to(self.output.as_deref(), out, |out| {
            Ok(self.work.run_printing(|_| self.listing.print(found, out))??)
        })
    }
}

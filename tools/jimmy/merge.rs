//! `jimmy merge`

use std::path::PathBuf;

use jimmy::cli::listing::Listing;
use jimmy::cli::{self, Output, Work};
use jimmy::pseudoprime::Search;

const EXAMPLES: &str = "\
Example:
  seq 16 | parallel jimmy psp 1e14 --shard {}/16 --output parts/{}.shard &&
    jimmy merge parts --kind carmichael --count";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Every shard of one search, in any order, or folders of them
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    #[command(flatten)]
    listing: Listing,

    /// Write to this file, atomically; - is standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    work: Work,
}

impl Arguments {
    pub fn run(self, out: &mut Output) -> anyhow::Result<()> {
        cli::merge(
            &self.files,
            self.output.as_deref(),
            &self.work,
            out,
            |job: Search, found, out| self.listing.print(&job, found, out),
        )
    }
}

//! `jimmy pseudoprimes`

use std::path::PathBuf;

use jimmy::cli::listing::Listing;
use jimmy::cli::number::Bounds;
use jimmy::cli::{self, Exact, Output, Work, exact, shard};
use jimmy::{Shard, pseudoprime};

const EXAMPLES: &str = "\
Examples:
  jimmy psp 1e12 --count                         101629
  jimmy psp 1e4 --kind strong --format factored
  jimmy psp 2^64-1e10 2^64-1                     a window costs what its width costs
  jimmy psp 1e15 --shard 3/16 --output 3.shard   one part, for `jimmy merge`";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, override_usage = "jimmy pseudoprimes [OPTIONS] [START] STOP")]
pub struct Arguments {
    #[command(flatten)]
    bounds: Bounds,

    #[command(flatten)]
    listing: Listing,

    /// Write to this file, atomically
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Do only part I of N, into a shard file; `jimmy merge` takes the kind and format
    #[arg(long, value_name = "I/N", value_parser = shard::parse, requires = "output")]
    #[arg(conflicts_with_all = ["count", "kind", "format"])]
    shard: Option<Shard>,

    #[command(flatten)]
    work: Work,
}

/// What a shard file says of its search.
#[derive(PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Search {
    start: Exact,
    stop: Exact,
}

impl shard::Job for Search {
    const COMMAND: &'static str = "jimmy pseudoprimes";
    const SPLIT: u32 = 1;
    type Part = Vec<Exact>;
}

impl Arguments {
    pub fn run(self, out: &mut Output) -> anyhow::Result<()> {
        let range = self.bounds.range()?;
        let job = Search { start: Exact(*range.start()), stop: Exact(*range.end()) };
        cli::write_to(self.output.as_deref(), out, |out| {
            let part = self.shard.unwrap_or(Shard::WHOLE);
            let found = self.work.run(|run| pseudoprime::in_shard(range, part, run))?;
            match self.shard {
                Some(shard) => shard::write(out, &job, shard, &exact(&found)),
                None => Ok(self.listing.print(found, out)?),
            }
        })
    }
}

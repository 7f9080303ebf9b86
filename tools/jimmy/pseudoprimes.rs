//! `jimmy pseudoprimes`

use jimmy::cli::listing::Listing;
use jimmy::cli::number::Bounds;
use jimmy::cli::{JobFlags, Output, Search, Work};

const EXAMPLES: &str = "\
Examples:
  jimmy psp 1e12 --count                         101629
  jimmy psp 1e4 --kind strong --format factored
  jimmy psp 2^64-1e10 2^64-1                     a window costs what its width costs
  jimmy psp 1e15 --shard 3/16 --output 3.shard   one part, for `jimmy merge`";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, override_usage = "jimmy pseudoprimes [OPTIONS] [START] STOP")]
#[command(mut_arg("shard", |shard| shard.conflicts_with_all(["count", "kind", "format"])))]
pub struct Arguments {
    #[command(flatten)]
    bounds: Bounds,

    #[command(flatten)]
    listing: Listing,

    #[command(flatten)]
    flags: JobFlags,

    #[command(flatten)]
    work: Work,
}

impl Arguments {
    pub fn run(self, out: &mut Output) -> anyhow::Result<()> {
        let job = Search::new(self.bounds.range()?);
        self.flags.run(&job, (&self.work, self.listing.json), out, |found, out| {
            Ok(self.listing.print(found, out)?)
        })
    }
}

//! `jimmy merge`, which prints the result of a search from its shard files.

use std::path::PathBuf;
use std::process::ExitCode;

use jimmy::cli::{self, Output, Work};
use jimmy::job::Job;
use jimmy::pseudoprime::{Search, Witness};

use crate::listing::Listing;

const KIND_HELP: &str = "Print only those that pass this stricter test [default: the shards' test]";

const EXAMPLES: &str = "\
Example:
  seq 16 | parallel jimmy psp 1e14 --shard {}/16 --output parts/{}.shard &&
    jimmy merge parts --kind carmichael --count";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("kind", |kind| kind.help(KIND_HELP)))]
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
    pub fn run(self, out: &mut Output) -> anyhow::Result<ExitCode> {
        if Witness::can_merge(&self.files) {
            self.merge_witness(out)
        } else {
            self.merge_search(out).map(|()| ExitCode::SUCCESS)
        }
    }

    /// Prints the verdict of `jimmy witness`, and gives its exit code.
    fn merge_witness(&self, out: &mut Output) -> anyhow::Result<ExitCode> {
        anyhow::ensure!(
            self.listing.is_default(),
            "the shards of `jimmy witness` take only --json and --output"
        );
        let mut holds = true;
        let output = self.output.as_deref();
        let printed =
            cli::merge(&self.files, output, &self.work, out, |job: Witness, failures, out| {
                holds = failures.is_empty();
                Ok(crate::witness::print(&job, &failures, &self.work, self.listing.json, out)?)
            });
        cli::verdict(holds, printed)
    }

    fn merge_search(&self, out: &mut Output) -> anyhow::Result<()> {
        self.listing.check()?;
        let output = self.output.as_deref();
        cli::merge(&self.files, output, &self.work, out, |job: Search, mut found, out| {
            // The test of `--kind` takes over the shards' bases only if they are not the default. A
            // Lucas kind with bases also runs Miller-Rabin to them. So taking over the default base 2
            // would make `--kind lucas` stricter than the user asked.
            let bases = job.test().chosen_bases().cloned();
            let narrowed = job.narrow(&mut found, self.listing.test(job.test().kind(), bases)?)?;
            self.listing.print(&narrowed, &found, &self.work, out)
        })
    }
}

//! `jimmy filter`

use std::path::PathBuf;

use jimmy::cli::listing::Listing;
use jimmy::cli::{self, BaseFlag, LineFormat, Output, Work};

const EXAMPLES: &str = "\
Examples:
  jimmy psp 1e10 | jimmy filter --base 2,3,5 --kind strong
  bzcat annotated-list.txt.bz2 | jimmy filter --from annotated --base 2,7,61 --kind strong --count";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("bases", |bases| bases.help("The bases, up to 64, each from 2 to 2^64-1 [default: 2]")))]
pub struct Arguments {
    /// A list of numbers, one a line [default: standard input]
    file: Option<PathBuf>,

    /// What a line of the list holds
    #[arg(long, value_enum, default_value_t, value_name = "FORMAT")]
    from: LineFormat,

    #[command(flatten)]
    bases: BaseFlag,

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
        let bases = self.bases.given()?.unwrap_or_default();
        cli::read_from(self.file.as_deref(), |input| {
            cli::write_to(self.output.as_deref(), out, |out| {
                self.work
                    .run_quietly(|run| self.listing.filter((input, self.from), &bases, run, out))?
            })
        })
    }
}

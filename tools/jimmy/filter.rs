//! `jimmy filter`, which picks the pseudoprimes out of a list.

use std::path::PathBuf;

use jimmy::cli::{self, Mode, Output, Work};
use jimmy::primality::Kind;
use jimmy::pseudoprime::{FilterSummary, Format, filter};
use jimmy::text::counted;

use crate::bases::{BaseFlag, KIND_BASES};
use crate::listing::{Listing, formats};

const EXAMPLES: &str = "\
Examples:
  jimmy psp 1e10 | jimmy filter --base 2,3,5 --kind strong
  jimmy filter list.txt --kind strong-lucas
  jimmy filter factors.txt --from factored --kind carmichael --count";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("bases", |bases| bases.help(KIND_BASES)))]
pub struct Arguments {
    /// A list of numbers up to 2**128-1, one on each line [default: standard input]
    file: Option<PathBuf>,

    /// What a line of the list holds
    #[arg(long, value_parser = formats(), default_value = "plain", value_name = "FORMAT")]
    from: Format,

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
        self.listing.check()?;
        self.bases.show(&self.work);
        let test = self.listing.test(Kind::Fermat, self.bases.given()?)?;
        cli::read_from(self.file.as_deref(), |input| {
            cli::write_to(self.output.as_deref(), out, |out| {
                let mut printer = self.listing.printer(&test, out);
                let print = |numbers: &[u128]| printer.print(numbers);
                let summary = self
                    .work
                    .run(Mode::Silent, |run| filter(input, self.from, &test, run, print))?;
                printer.finish(None)?;
                // On a terminal, the summary should follow the results.
                out.flush()?;
                self.note_what_was_read(&summary);
                Ok(())
            })
        })
    }

    /// Says on stderr what was read. The empty result of an empty list would otherwise look like a
    /// proof that a test holds.
    fn note_what_was_read(&self, summary: &FilterSummary) {
        if let Some(warning) = summary.warning() {
            cli::note(format_args!("warning: {warning}"));
        }
        if self.work.quiet {
            return;
        }
        let count = counted(summary.read, "number");
        match summary.largest {
            Some(largest) => cli::note(format_args!("read {count}; the largest is {largest}")),
            None => cli::note(format_args!("read {count}: the list is empty")),
        }
    }
}

//! `jimmy pseudoprimes`, which lists or counts the pseudoprimes of a range.

use clap::builder::ArgPredicate;
use jimmy::cli::{JobFlags, Mode, Output, Work, number};
use jimmy::primality::Kind;
use jimmy::pseudoprime::Search;

use crate::bases::{BaseFlag, KIND_BASES};
use crate::bounds::Bounds;
use crate::listing::Listing;

const EXAMPLES: &str = "\
Examples:
  jimmy psp 1e12 --count                         101629
  jimmy psp 1e4 --kind strong --format factored
  jimmy psp 1e12 --base 3 --count --by decade
  jimmy psp 1e14 --base 2,3,5 --kind strong      those that pass to all three bases
  jimmy psp --kind strong-lucas --first 10
  jimmy psp 1e9 --kind weak --even               161038 and the other even pseudoprimes
  jimmy psp --kind carmichael --factors 4 --first 3
  jimmy psp 2**64-1e10 2**64-1                   a narrow range is quick, even this far out
  jimmy psp 1e15 --shard 3/16 --output 3.shard   one of 16 parts, for `jimmy merge`";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, override_usage = "jimmy pseudoprimes [OPTIONS] [START] STOP\n       jimmy pseudoprimes [OPTIONS] --first K")]
// In clap's ids, "first" is the first positional argument of `Bounds`, and "least" is the flag --first.
// With that flag the positional argument is optional, and its default makes STOP 2**64-1.
#[command(mut_arg("first", |bound| bound.required(false).default_value_if("least", ArgPredicate::IsPresent, "2**64-1").required_unless_present("least")))]
#[command(mut_arg("bases", |bases| bases.help(KIND_BASES)))]
#[command(mut_arg("shard", |shard| shard.conflicts_with_all(["count", "by", "format"])))]
#[command(mut_arg("estimate", |estimate| estimate.conflicts_with("format")))]
pub struct Arguments {
    #[command(flatten)]
    bounds: Bounds,

    /// Find only the K least; STOP is then 2**64-1 unless given
    #[arg(id = "least", long = "first", value_name = "K", value_parser = number::within(1..=u64::MAX))]
    #[arg(conflicts_with_all = ["shard", "skip_finished", "estimate"], allow_negative_numbers = true)]
    least: Option<u64>,

    #[command(flatten)]
    bases: BaseFlag,

    #[command(flatten)]
    listing: Listing,

    #[command(flatten)]
    flags: JobFlags,

    #[command(flatten)]
    work: Work,
}

impl Arguments {
    pub fn run(self, out: &mut Output) -> anyhow::Result<()> {
        self.listing.check()?;
        self.bases.show(&self.work);
        let test = self.listing.test(Kind::Fermat, self.bases.given()?)?;
        let search = Search::new(self.bounds.range()?).with_test(test);
        match self.least {
            Some(count) => self.print_first(&search, count, out),
            None => self.flags.run(&search, &self.work, self.listing.json, out, |found, out| {
                self.listing.print(&search, &found, &self.work, out)
            }),
        }
    }

    /// Finds and prints the `count` least pseudoprimes.
    fn print_first(&self, search: &Search, count: u64, out: &mut Output) -> anyhow::Result<()> {
        self.flags.saving.write_result(self.flags.output.as_deref(), out, |checkpoint, out| {
            let found =
                self.work.run(Mode::Job, |run| search.first_saving(count, checkpoint, run))?;
            // If `count` numbers were found, the search stopped at the last of them. The rows of
            // `--count --by` must then end there, and not at STOP.
            let (start, stop) = search.range().into_inner();
            let last = found.last().filter(|_| found.len() as u64 == count).unwrap_or(&stop);
            let covered = Search::new(start..=*last).with_test(search.test().clone());
            self.listing.print(&covered, &found, &self.work, out)
        })
    }
}

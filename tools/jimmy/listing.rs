//! The flags that choose which pseudoprimes `jimmy pseudoprimes`, `merge` and `filter` print, and
//! the printing itself.

use std::io::{self, Write};

use anyhow::ensure;
use clap::builder::TypedValueParser;
use jimmy::cli::{self, Json, Mode, Work, number};
use jimmy::primality::{Bases, Kind, Test};
use jimmy::pseudoprime::{CountRow, Counts, Format, Grouping, Search};
use jimmy::{Choice, Error};
use serde_json::{Value, json};

/// The parser of a flag that names a list's format.
pub fn formats() -> impl TypedValueParser<Value = Format> {
    cli::choice()
}

// Which pseudoprimes to print, and how.
#[derive(clap::Args, Clone, Copy, Debug)]
pub struct Listing {
    /// Print only how many pseudoprimes there are
    #[arg(long)]
    count: bool,

    /// With --count, print a table: each line has a key k, a tab and a count
    #[arg(long, value_parser = cli::choice::<Grouping>(), requires = "count")]
    by: Option<Grouping>,

    /// The test that the pseudoprimes pass [default: fermat]
    #[arg(long, value_parser = cli::choice::<Kind>())]
    kind: Option<Kind>,

    /// Leave out the even pseudoprimes, which only the weak test and Fermat's test to odd bases have
    #[arg(long)]
    odd: bool,

    /// Take only the even pseudoprimes; a search for them alone is faster
    #[arg(long, conflicts_with = "odd")]
    even: bool,

    /// Take only the pseudoprimes with exactly K prime factors, repeats included
    #[arg(long, value_name = "K", value_parser = number::within(0..=u64::MAX))]
    #[arg(allow_negative_numbers = true)]
    factors: Option<u64>,

    /// What a line of the output holds; a table of counts can be plain or bfile
    #[arg(long, value_parser = formats(), default_value = "plain", conflicts_with = "wanted")]
    format: Format,

    #[command(flatten)]
    pub json: Json,
}

impl Listing {
    /// Refuses a `--format` that a count cannot be printed in. Call this before any work.
    pub fn check(self) -> anyhow::Result<()> {
        let is_bfile_table = self.format == Format::Bfile && self.by.is_some();
        ensure!(
            !self.count || self.format == Format::Plain || is_bfile_table,
            "--count cannot be printed with --format {}; it takes --json, or --format bfile \
             together with --by",
            self.format.name()
        );
        Ok(())
    }

    /// The test that the flags name. Without `--kind`, it is of `default_kind`.
    pub fn test(self, default_kind: Kind, bases: Option<Bases>) -> jimmy::Result<Test> {
        let test = Test::with_optional_bases(self.kind.unwrap_or(default_kind), bases);
        test.restricted(self.odd, self.even, self.factors)
    }

    /// Whether every flag but `--json` has its default value.
    pub fn is_default(self) -> bool {
        let names_test = self.odd || self.even || self.kind.is_some() || self.factors.is_some();
        !self.count && !names_test && self.format == Format::Plain
    }

    /// Prints `found`, which is the whole result of `search`.
    pub fn print(
        self,
        search: &Search,
        found: &[u64],
        work: &Work,
        out: &mut dyn Write,
    ) -> anyhow::Result<()> {
        if self.format == Format::Bfile
            && work.run(Mode::Silent, |run| search.may_skip_terms(run))?
        {
            cli::note(if self.count {
                "warning: the counts begin at START, so they are not the sequence's own"
            } else {
                "warning: a b-file's index counts from START, so it is not the sequence's own"
            });
        }
        let mut printer = self.printer(search.test(), out);
        printer.print(found)?;
        Ok(printer.finish(Some(search))?)
    }

    /// A printer for pseudoprimes to `test` that arrive in batches.
    pub fn printer<'a>(self, test: &Test, out: &'a mut dyn Write) -> Printer<'a> {
        let bases = test.bases().cloned().unwrap_or_default();
        Printer { listing: self, bases, out, total: 0, counts: self.by.map(Counts::new) }
    }
}

/// Prints pseudoprimes a batch at a time: as lines, as one JSON array, or as counts.
pub struct Printer<'a> {
    listing: Listing,
    /// Some formats say which kinds of test a number passes. Those tests are to these bases.
    bases: Bases,
    out: &'a mut dyn Write,
    /// How many pseudoprimes have arrived.
    total: u64,
    /// The table for `--by`.
    counts: Option<Counts>,
}

impl Printer<'_> {
    /// Prints or counts the next batch.
    pub fn print<N: Copy + Into<u128> + Sync>(&mut self, numbers: &[N]) -> io::Result<()> {
        let first_index = self.total + 1;
        self.total += numbers.len() as u64;
        if let Some(counts) = &mut self.counts {
            counts.add(numbers).map_err(io::Error::other)?;
        }
        if self.listing.count {
            return Ok(());
        }
        if self.listing.json.wanted {
            // The array is streamed, because a filter's result need not fit in memory.
            for (index, &n) in (first_index..).zip(numbers) {
                write!(self.out, "{}\"{}\"", if index == 1 { '[' } else { ',' }, n.into())?;
            }
            return Ok(());
        }
        match self.listing.format.write(numbers, &self.bases, first_index, &mut self.out) {
            Err(Error::Output(cause)) => Err(cause),
            outcome => outcome.map_err(io::Error::other),
        }
    }

    /// Prints the counts, or the end of a JSON array. If a `search` found the numbers, its range
    /// decides which rows a table has.
    pub fn finish(mut self, search: Option<&Search>) -> io::Result<()> {
        let Listing { count, json, .. } = self.listing;
        match self.counts.take() {
            Some(counts) => self.print_table(&counts, search),
            None if count => json.print(&mut self.out, json!({ "count": self.total }), self.total),
            None if json.wanted => {
                writeln!(self.out, "{}]", if self.total == 0 { "[" } else { "" })
            }
            None => Ok(()),
        }
    }

    fn print_table(self, counts: &Counts, search: Option<&Search>) -> io::Result<()> {
        if self.listing.json.wanted {
            let rows = counts.rows(search).into_iter();
            let rows = Value::from_iter(rows.map(|row| (row.key.to_string(), row.count)));
            writeln!(self.out, "{}", json!({ "count": self.total, "counts": rows }))?;
        } else if self.listing.format == Format::Bfile {
            for CountRow { key, count } in counts.consecutive_rows(search) {
                writeln!(self.out, "{key} {count}")?;
            }
        } else {
            for CountRow { key, count } in counts.rows(search) {
                writeln!(self.out, "{key}\t{count}")?;
            }
        }
        Ok(())
    }
}

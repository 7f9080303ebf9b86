//! How `jimmy pseudoprimes` and `jimmy merge` print what was found.

use std::collections::BTreeMap;
use std::io::{self, Write};

use anyhow::ensure;
use rayon::prelude::*;
use serde_json::{Value, json};

use super::json::Json;
use super::line_format::LineFormat;
use crate::arith::factorize;
use crate::job::{Exact, in_order};
use crate::pseudoprime::{Kind, Search};

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum By {
    /// For each k, those up to 10^k
    Decade,
    /// For each k, those up to 2^k
    Bits,
    /// For each k, those with k prime factors
    Factors,
}

// Which pseudoprimes to print, and how.
#[derive(clap::Args, Clone, Copy, Debug)]
pub struct Listing {
    /// Print only how many there are
    #[arg(long)]
    count: bool,

    /// Print a table of counts: a key, a tab and a count on each line
    #[arg(long, value_enum, requires = "count")]
    by: Option<By>,

    /// The test that they pass [default: fermat]
    #[arg(long, value_enum)]
    kind: Option<Kind>,

    /// Leave out even numbers, which only odd bases have
    #[arg(long)]
    odd: bool,

    /// What a line holds
    #[arg(long, value_enum, default_value_t, conflicts_with = "wanted")]
    format: LineFormat,

    /// Whether JSON is wanted.
    #[command(flatten)]
    pub json: Json,
}

impl Listing {
    /// The search for no more than is to be printed.
    pub fn narrowed(self, search: Search) -> Search {
        let search = search.with_kind(self.kind.unwrap_or_default());
        if self.odd { search.odd_only() } else { search }
    }

    /// Prints the chosen ones of all that a search found.
    pub fn print(
        self,
        search: &Search,
        mut found: Vec<Exact>,
        mut out: &mut dyn Write,
    ) -> anyhow::Result<()> {
        let (kind, bases) = (self.kind.unwrap_or(search.kind), search.bases.as_slice());
        ensure!(
            kind.implies(search.kind),
            "these shards hold only the {} pseudoprimes, and so not all the {} ones",
            search.kind.name(),
            kind.name()
        );
        if kind != search.kind {
            found = found.into_par_iter().filter(|&Exact(n)| kind.includes(n, bases)).collect();
        }
        found.retain(|Exact(n)| n % 2 == 1 || !self.odd);
        match self.by {
            Some(by) => {
                let chosen = Self { kind: Some(kind), ..self }.narrowed(search.clone());
                self.print_table(found.len(), by.rows(&chosen, &found), out)?;
            }
            None if self.count => {
                self.json.print(&mut out, json!({ "count": found.len() }), found.len())?
            }
            None if self.json.wanted => {
                serde_json::to_writer(&mut out, &found).map_err(io::Error::from)?;
                writeln!(out)?;
            }
            None => self.print_lines(&found, bases, out)?,
        }
        Ok(())
    }

    fn print_table(
        self,
        total: usize,
        rows: Vec<(u32, usize)>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        if self.json.wanted {
            let counts =
                Value::from_iter(rows.into_iter().map(|(key, count)| (key.to_string(), count)));
            return writeln!(out, "{}", json!({ "count": total, "counts": counts }));
        }
        rows.into_iter().try_for_each(|(key, count)| writeln!(out, "{key}\t{count}"))
    }

    fn print_lines(self, found: &[Exact], bases: &[u64], out: &mut dyn Write) -> io::Result<()> {
        const LINES: usize = 1024;
        let lines = |(chunk, numbers): (usize, &[Exact])| -> String {
            let line = |(index, &Exact(n))| self.format.line(index, n, bases) + "\n";
            (chunk * LINES + 1..).zip(numbers).map(line).collect()
        };
        in_order(found.chunks(LINES).enumerate(), 8, lines, |text| out.write_all(text.as_bytes()))
    }
}

impl By {
    fn rows(self, search: &Search, found: &[Exact]) -> Vec<(u32, usize)> {
        match self {
            Self::Decade => running_counts(10, search, found),
            Self::Bits => running_counts(2, search, found),
            Self::Factors => {
                let sizes: Vec<u8> =
                    found.par_iter().map(|&Exact(n)| factorize(n).len() as u8).collect();
                let mut rows = BTreeMap::new();
                sizes.into_iter().for_each(|size| *rows.entry(size.into()).or_insert(0) += 1);
                Vec::from_iter(rows)
            }
        }
    }
}

/// A row for each power in the range. One just past its end has a row too, as in 2^64-1,
/// unless it would itself have been counted.
fn running_counts(radix: u128, search: &Search, found: &[Exact]) -> Vec<(u32, usize)> {
    let (start, stop) = search.range().into_inner();
    let is_covered = |power: u128| {
        power <= stop.into()
            || (power - 1 == stop.into() && !u64::try_from(power).is_ok_and(|n| search.wants(n)))
    };
    let powers = (1..).map(|k| (k, radix.pow(k))).take_while(|&(_, power)| is_covered(power));
    let row =
        |(k, power): (u32, u128)| (k, found.partition_point(|&Exact(n)| u128::from(n) <= power));
    powers.filter(|&(_, power)| power >= start.into()).map(row).collect()
}

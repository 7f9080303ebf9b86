//! Which pseudoprimes `jimmy pseudoprimes`, `merge` and `filter` print, and how.

use std::io::{Read, Write};

use anyhow::ensure;
use rayon::prelude::*;

use super::json::Json;
use super::line_format::LineFormat;
use super::output::note;
use super::printer::{By, Printer, Style};
use crate::error::Error;
use crate::files::Lines;
use crate::pseudoprime::{Bases, Kind, Search};
use crate::run::{Run, in_order};

/// The numbers that one thread formats at a time.
const BATCH: usize = 1024;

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

    /// Whether no flag but `--json` was given.
    pub fn is_default(self) -> bool {
        !self.count && !self.odd && self.kind.is_none() && self.format == LineFormat::Plain
    }

    fn style(self, bases: &Bases) -> Style<'_> {
        Style {
            count: self.count,
            by: self.by,
            format: self.format,
            json: self.json,
            bases: bases.as_slice(),
        }
    }

    /// Prints the chosen ones of all that a search found.
    pub fn print(
        self,
        search: &Search,
        found: Vec<u64>,
        out: &mut dyn Write,
    ) -> anyhow::Result<()> {
        let (kind, style) = (self.kind.unwrap_or(search.kind), self.style(&search.bases));
        ensure!(
            kind.implies(search.kind),
            "these shards hold only the {} pseudoprimes, and so not all the {} ones",
            search.kind.name(),
            kind.name()
        );
        let chosen = Self { kind: Some(kind), ..self }.narrowed(search.clone());
        if self.format == LineFormat::Bfile && !self.count && may_skip_terms(&chosen) {
            note("warning: a b-file's index counts from START, so it is not the sequence's own");
        }
        let is_chosen = |&n: &u64| {
            (n % 2 == 1 || !self.odd) && (kind == search.kind || kind.includes(n, style.bases))
        };
        let prepare =
            |batch: &[u64]| style.prepare(batch.iter().copied().filter(is_chosen).collect());
        let mut printer = Printer::new(style, out);
        in_order(found.chunks(BATCH), 8, prepare, |batch| printer.print(batch))?;
        Ok(printer.finish(Some(&chosen))?)
    }

    /// Prints the chosen pseudoprimes of a list, in its order. Those before a bad line are printed.
    pub fn filter(
        self,
        (input, from): (impl Read, LineFormat),
        bases: &Bases,
        run: Run<'_>,
        out: &mut dyn Write,
    ) -> anyhow::Result<()> {
        let (style, mut lines) = (self.style(bases), 0);
        let prepare = |text: std::io::Result<Vec<u8>>| {
            text.map(|text| {
                let mut read = from.read(&text);
                read.numbers.retain(|n| n % 2 == 1 || !self.odd);
                let kept = bases.pseudoprimes_among(
                    read.numbers,
                    self.kind.unwrap_or_default(),
                    run.backend,
                );
                (style.prepare(kept), read.lines, read.fault)
            })
        };
        let mut printer = Printer::new(style, out);
        in_order(Lines::new(input), 4, prepare, |prepared| {
            let (batch, passed, fault) = prepared.map_err(Error::Input)?;
            printer.print(batch)?;
            lines += passed;
            fault.map_or(Ok(()), |fault| Err(anyhow::anyhow!("line {}: {fault}", lines + 1)))
        })?;
        Ok(printer.finish(None)?)
    }
}

/// Whether a term of the sequence may lie before the range. Past a few, one is taken to.
fn may_skip_terms(search: &Search) -> bool {
    let start = *search.range().start();
    start > 100_000 || (0..start).into_par_iter().any(|n| search.wants(n))
}

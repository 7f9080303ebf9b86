//! Prints pseudoprimes a batch at a time: as lines, as JSON, or as counts.

use std::collections::BTreeMap;
use std::io::{self, Write};

use serde_json::{Value, json};

use super::json::Json;
use super::line_format::LineFormat;
use crate::arith::factorize;
use crate::pseudoprime::Search;

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub(super) enum By {
    /// For each k, those up to 10^k
    Decade,
    /// For each k, those up to 2^k
    Bits,
    /// For each k, those with k prime factors
    Factors,
}

#[derive(Clone, Copy)]
pub(super) struct Style<'a> {
    pub(super) count: bool,
    pub(super) by: Option<By>,
    pub(super) format: LineFormat,
    pub(super) json: Json,
    pub(super) bases: &'a [u64],
}

/// Some numbers, with the work done that any thread can do.
pub(super) struct Batch {
    numbers: Vec<u64>,
    keys: Vec<u32>,
    lines: Option<String>,
}

impl Style<'_> {
    pub(super) fn prepare(self, numbers: Vec<u64>) -> Batch {
        let keys = self.by.iter().flat_map(|by| numbers.iter().map(|&n| by.key(n))).collect();
        // A b-file's index is known only in order.
        let has_lines = !self.count && !self.json.wanted && self.format != LineFormat::Bfile;
        let lines = has_lines
            .then(|| numbers.iter().map(|&n| self.format.line(0, n, self.bases) + "\n").collect());
        Batch { numbers, keys, lines }
    }
}

pub(super) struct Printer<'a> {
    style: Style<'a>,
    out: &'a mut dyn Write,
    total: u64,
    by_key: BTreeMap<u32, u64>,
}

impl<'a> Printer<'a> {
    pub(super) fn new(style: Style<'a>, out: &'a mut dyn Write) -> Self {
        Self { style, out, total: 0, by_key: BTreeMap::new() }
    }

    pub(super) fn print(&mut self, Batch { numbers, keys, lines }: Batch) -> io::Result<()> {
        let (Style { count, format, json, bases, .. }, out) = (self.style, &mut self.out);
        let mut indexed = (self.total + 1..).zip(&numbers);
        self.total += numbers.len() as u64;
        keys.into_iter().for_each(|key| *self.by_key.entry(key).or_insert(0) += 1);
        match lines {
            Some(lines) => out.write_all(lines.as_bytes()),
            None if count => Ok(()),
            None if json.wanted => indexed.try_for_each(|(index, n)| {
                write!(out, "{}\"{n}\"", if index == 1 { '[' } else { ',' })
            }),
            None => indexed
                .try_for_each(|(index, &n)| writeln!(out, "{}", format.line(index, n, bases))),
        }
    }

    /// A search's range decides which rows a table has. A list's table goes up to its largest.
    pub(super) fn finish(mut self, search: Option<&Search>) -> io::Result<()> {
        let (Style { count, by, json, .. }, total) = (self.style, self.total);
        match by.map(|by| by.rows(&self.by_key, search)) {
            Some(rows) if json.wanted => {
                let counts =
                    Value::from_iter(rows.into_iter().map(|(key, count)| (key.to_string(), count)));
                writeln!(self.out, "{}", json!({ "count": total, "counts": counts }))
            }
            Some(rows) => {
                rows.into_iter().try_for_each(|(key, count)| writeln!(self.out, "{key}\t{count}"))
            }
            None if count => json.print(&mut self.out, json!({ "count": total }), total),
            None if json.wanted => writeln!(self.out, "{}]", if total == 0 { "[" } else { "" }),
            None => Ok(()),
        }
    }
}

impl By {
    fn radix(self) -> u64 {
        if self == Self::Decade { 10 } else { 2 }
    }

    /// For a composite number.
    fn key(self, n: u64) -> u32 {
        if self == Self::Factors {
            factorize(n).len() as u32
        } else {
            (n - 1).ilog(self.radix()) + 1
        }
    }

    fn rows(self, by_key: &BTreeMap<u32, u64>, search: Option<&Search>) -> Vec<(u32, u64)> {
        if self == Self::Factors {
            return Vec::from_iter(by_key.clone());
        }
        let has_row = |&key: &u32| match search {
            Some(search) => {
                u128::from(self.radix()).checked_pow(key).is_some_and(|power| covers(search, power))
            }
            None => by_key.range(key..).next().is_some(),
        };
        (1..=64)
            .filter(has_row)
            .map(|key| (key, by_key.range(..=key).map(|(_, count)| count).sum()))
            .collect()
    }
}

/// A power just past the range's end counts as in it, as 2^64 does after 2^64-1, unless it
/// would itself have been counted.
fn covers(search: &Search, power: u128) -> bool {
    let (start, stop) = search.range().into_inner();
    (start.into()..=stop.into()).contains(&power)
        || (power - 1 == stop.into() && !u64::try_from(power).is_ok_and(|n| search.wants(n)))
}

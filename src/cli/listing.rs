//! How `jimmy pseudoprimes` and `jimmy merge` print what was found.

use std::io::{self, Write};

use rayon::prelude::*;
use serde_json::json;

use super::json::{Json, exact};
use crate::job::{Exact, in_order};
use crate::pseudoprime::{Kind, Pseudoprime};
use crate::text::joined;

#[derive(Clone, Copy, Debug, Default, clap::ValueEnum)]
enum Format {
    /// The number: 2047
    #[default]
    Plain,
    /// Its prime factors: 23 89
    Factored,
    /// C if Carmichael, S if strong, the number and its factors: " S 2047 23 89"
    Annotated,
    /// An OEIS b-file: the line's index, from 1, and the number
    Bfile,
    /// A JSON object a line, with the numbers as strings
    Jsonl,
}

// Which pseudoprimes to print, and how.
#[derive(clap::Args, Clone, Copy, Debug)]
pub struct Listing {
    /// Print only how many there are
    #[arg(long)]
    count: bool,

    /// The test that they pass
    #[arg(long, value_enum, default_value_t)]
    kind: Kind,

    /// What a line holds
    #[arg(long, value_enum, default_value_t, conflicts_with = "wanted")]
    format: Format,

    /// Whether JSON is wanted.
    #[command(flatten)]
    pub json: Json,
}

impl Listing {
    /// Prints those of the ascending Fermat pseudoprimes `found` that are of the chosen kind.
    pub fn print(self, found: Vec<Exact>, mut out: &mut dyn Write) -> io::Result<()> {
        let all = found.into_par_iter().map(|Exact(n)| Pseudoprime::known(n));
        let chosen: Vec<Pseudoprime> =
            all.filter(|pseudoprime| pseudoprime.is(self.kind)).collect();
        if self.count {
            return self.json.print(&mut out, json!({ "count": chosen.len() }), chosen.len());
        }
        if self.json.wanted {
            serde_json::to_writer(
                &mut out,
                &Vec::from_iter(chosen.iter().map(|p| Exact(p.get()))),
            )?;
            return writeln!(out);
        }
        const LINES: usize = 1024;
        let lines = |(chunk, pseudoprimes): (usize, &[Pseudoprime])| -> String {
            (chunk * LINES + 1..)
                .zip(pseudoprimes)
                .map(|(index, &p)| self.line(index, p) + "\n")
                .collect()
        };
        in_order(chosen.chunks(LINES).enumerate(), 8, lines, |text| out.write_all(text.as_bytes()))
    }

    fn line(self, index: usize, pseudoprime: Pseudoprime) -> String {
        let n = pseudoprime.get();
        let mark = |kind: Kind, letter: char| if pseudoprime.is(kind) { letter } else { ' ' };
        let factors = || joined(pseudoprime.factors(), " ");
        match self.format {
            Format::Plain => n.to_string(),
            Format::Factored => factors(),
            Format::Annotated => format!(
                "{}{} {n} {}",
                mark(Kind::Carmichael, 'C'),
                mark(Kind::Strong, 'S'),
                factors()
            ),
            Format::Bfile => format!("{index} {n}"),
            Format::Jsonl => {
                let kinds: Vec<&str> = pseudoprime.kinds().into_iter().map(Kind::name).collect();
                json!({ "n": Exact(n), "factors": exact(&pseudoprime.factors()), "kinds": kinds })
                    .to_string()
            }
        }
    }
}

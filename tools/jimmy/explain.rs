//! `jimmy explain`

use anyhow::Context;
use jimmy::cli::{self, Exact, Json, Output, exact, joined, number};
use jimmy::primality::{Bases, Chain};
use jimmy::{Explanation, Reason};
use serde_json::json;

use crate::bases::BaseFlag;

const EXAMPLES: &str = "\
Examples:
  jimmy explain 341 561 1999999975 2^64-1
  jimmy explain 2047 --base 2,3       with the Miller-Rabin chain to each base
  jimmy psp 2000 | jimmy explain";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Deck sizes, from 1 to 2^64-1 [default: those on standard input, up to -1]
    #[arg(value_name = "N", value_parser = number::positive, allow_negative_numbers = true)]
    decks: Vec<u64>,

    #[command(flatten)]
    bases: BaseFlag,

    #[command(flatten)]
    json: Json,
}

impl Arguments {
    pub fn run(self, out: &mut Output) -> anyhow::Result<()> {
        let bases = self.bases.given()?;
        if !self.decks.is_empty() {
            return self.decks.iter().try_for_each(|&n| self.explain(n, bases.as_ref(), out));
        }
        cli::read_from(None, |input| {
            cli::for_each_line(input, out, |line, out| {
                for word in line.split(cli::is_blank).filter(|word| !word.is_empty()) {
                    if number::signed(word) == Ok(-1) {
                        return Ok(false);
                    }
                    let n = number::positive(word).with_context(|| cli::quoted(word))?;
                    self.explain(n, bases.as_ref(), out)?;
                }
                Ok(true)
            })
        })
    }

    fn explain(&self, n: u64, bases: Option<&Bases>, out: &mut Output) -> anyhow::Result<()> {
        let Explanation { is_jimmy, reason, factors, order, .. } = jimmy::explain(n)?;
        let (mut kinds, mut residue) = (Vec::new(), None);
        let (name, why) = match reason {
            Reason::One => ("one", "one card is always in order".to_owned()),
            Reason::Prime => ("prime", "it is prime".to_owned()),
            Reason::Even => {
                ("even", "it is even, and N-1 shuffles restore no even deck above 2".to_owned())
            }
            Reason::Pseudoprime(passed) => {
                kinds.extend(passed.into_iter().map(|kind| kind.name()));
                ("pseudoprime", format!("it is a base-2 pseudoprime ({})", kinds.join(", ")))
            }
            Reason::Residue(left) => {
                residue = Some(Exact(left));
                ("residue", format!("2^{} mod {n} is {left}, not 1", n - 1))
            }
        };
        let mut json = json!({
            "n": Exact(n), "jimmy": is_jimmy, "reason": name, "kinds": kinds, "residue": residue,
            "factors": exact(&factors), "order": Exact(order),
        });
        let verdict = if is_jimmy { "is" } else { "is not" };
        let factors = if factors.is_empty() { "none".to_owned() } else { joined(factors, " * ") };
        let mut plain = format!(
            "{n} {verdict} a Jimmy-number\n  why: {why}\n  factors: {factors}\n  shuffles to restore: {order}"
        );
        if let Some(bases) = bases {
            let (values, lines): (Vec<_>, String) =
                bases.as_slice().iter().map(|&base| round(n, base)).unzip();
            (json["bases"], plain) = (values.into(), plain + &lines);
        }
        Ok(self.json.print(out, json, plain)?)
    }
}

/// One base's round of Miller-Rabin, as JSON and as a line.
fn round(n: u64, base: u64) -> (serde_json::Value, String) {
    let chain = Chain::new(n, base);
    let (residues, passes) =
        chain.as_ref().map_or((&[][..], None), |chain| (&chain.residues, chain.passes));
    let text = match &chain {
        None => "Miller-Rabin is for odd numbers above 1".into(),
        Some(Chain { passes: None, .. }) => format!("skipped, as it is 0 modulo {n}"),
        Some(Chain { odd_part, .. }) => {
            let shown = |&x: &u64| if x == n - 1 { "-1".into() } else { x.to_string() };
            let verdict = if passes == Some(true) { "passes" } else { "proves it composite" };
            format!(
                "{verdict}; {base}^{odd_part} and its squares are {}",
                joined(residues.iter().map(shown), ", ")
            )
        }
    };
    (
        json!({ "base": Exact(base), "chain": exact(residues), "passes": passes }),
        format!("\n  base {base}: {text}"),
    )
}

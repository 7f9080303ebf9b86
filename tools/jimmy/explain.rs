//! `jimmy explain`

use jimmy::cli::{Exact, Json, Output, exact, joined, number};
use jimmy::{Explanation, Reason};
use serde_json::json;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  jimmy explain 341 561 1999999975 2^64-1")]
pub struct Arguments {
    /// Deck sizes, from 1 to 2^64-1
    #[arg(required = true, value_name = "N", value_parser = number::positive, allow_negative_numbers = true)]
    decks: Vec<u64>,

    #[command(flatten)]
    json: Json,
}

impl Arguments {
    pub fn run(self, out: &mut Output) -> anyhow::Result<()> {
        for n in self.decks {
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
            let json = json!({
                "n": Exact(n), "jimmy": is_jimmy, "reason": name, "kinds": kinds, "residue": residue,
                "factors": exact(&factors), "order": Exact(order),
            });
            let verdict = if is_jimmy { "is" } else { "is not" };
            let factors =
                if factors.is_empty() { "none".to_owned() } else { joined(factors, " * ") };
            let plain = format!(
                "{n} {verdict} a Jimmy-number\n  why: {why}\n  factors: {factors}\n  shuffles to restore: {order}"
            );
            self.json.print(out, json, plain)?;
        }
        Ok(())
    }
}

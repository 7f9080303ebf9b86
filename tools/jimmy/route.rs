//! `jimmy route`

use jimmy::cli::{Json, Output, number};
use jimmy::shuffle::{self, Kind};

const EXAMPLES: &str = "\
Positions count from 1 at the top. A card that is already there gets an empty line.
  in   the top card goes second    6 cards: 4 1 5 2 6 3    5 cards: 3 1 4 2 5
  out  the top card stays on top   6 cards: 1 4 2 5 3 6    5 cards: 1 4 2 5 3

Example:
  jimmy route 52 1 7    in in out";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub struct Arguments {
    /// How many cards
    #[arg(value_name = "N", value_parser = number::positive)]
    cards: u64,

    /// Where the card is
    #[arg(value_parser = number::unsigned)]
    from: u64,

    /// Where it should go
    #[arg(value_parser = number::unsigned)]
    to: u64,

    #[command(flatten)]
    json: Json,
}

impl Arguments {
    pub fn run(self, out: &mut Output) -> anyhow::Result<()> {
        let words: Vec<&str> =
            shuffle::route(self.cards, self.from, self.to)?.into_iter().map(Kind::name).collect();
        Ok(self.json.print(out, serde_json::json!({ "route": words }), words.join(" "))?)
    }
}

//! `jimmy order`

use jimmy::cli::{Exact, Json, Output, number};
use jimmy::shuffle::{Kind, Shuffle};

const EXAMPLES: &str = "\
Examples:
  jimmy order 52 53          8 and 52
  jimmy order 52 --kind in   52";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Deck sizes, from 1 to 2^64-1
    #[arg(required = true, value_name = "N", value_parser = number::positive, allow_negative_numbers = true)]
    decks: Vec<u64>,

    /// Which shuffle
    #[arg(long, value_enum, default_value_t)]
    kind: Kind,

    #[command(flatten)]
    json: Json,
}

impl Arguments {
    pub fn run(self, out: &mut Output) -> anyhow::Result<()> {
        for n in self.decks {
            let order = Shuffle::new(n, self.kind)?.order();
            self.json.print(
                out,
                serde_json::json!({ "n": Exact(n), "order": Exact(order) }),
                order,
            )?;
        }
        Ok(())
    }
}

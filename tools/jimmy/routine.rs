//! The flags that say which shuffle is meant.

use jimmy::cli::number;
use jimmy::shuffle::{Kind, Move, Routine};

#[derive(clap::Args)]
#[group(multiple = false)]
pub struct RoutineFlags {
    /// Which perfect shuffle [default: jimmy]
    #[arg(long, value_enum)]
    kind: Option<Kind>,

    /// Several perfect shuffles as one: letters such as IOOI, or what `jimmy route` prints
    #[arg(long, value_name = "SHUFFLES")]
    sequence: Option<String>,

    /// Riffle the top K cards with the rest, from the bottom up and the top packet first
    #[arg(long, value_name = "K", value_parser = number::unsigned, allow_negative_numbers = true)]
    cut: Option<u64>,
}

impl RoutineFlags {
    pub fn for_deck(&self, cards: u64) -> jimmy::Result<Routine> {
        match (&self.sequence, self.cut) {
            (Some(text), _) => Routine::new(cards, Move::sequence(text)?),
            (_, Some(top)) => Routine::new(cards, [Move::Cut(top)]),
            _ => Routine::new(cards, [Move::perfect(self.kind.unwrap_or_default(), cards)]),
        }
    }
}

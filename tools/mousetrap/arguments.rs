//! The two ways that a command is given cards.

use std::io::{self, IsTerminal};

use jimmy::cli::{self, number};
use jimmy::mousetrap::{Deck, Pack};

#[derive(clap::Args)]
pub struct DeckArguments {
    /// The ranks, top first, between spaces or commas; A J Q K are 1 11 12 13 [default: standard input]
    #[arg(value_name = "DECK")]
    cards: Vec<String>,
}

impl DeckArguments {
    pub fn deck(&self) -> jimmy::Result<Deck> {
        if !self.cards.is_empty() && self.cards != ["-"] {
            return self.cards.join(" ").parse();
        }
        if io::stdin().is_terminal() {
            cli::note("type the deck, top first, and end the input with Ctrl-D");
        }
        Deck::read(io::stdin().lock())
    }
}

#[derive(clap::Args)]
pub struct PackArguments {
    /// The highest rank
    #[arg(long, value_name = "M", value_parser = number::unsigned)]
    ranks: u64,

    /// The copies of each rank; ranks times suits may be up to 120
    #[arg(long, value_name = "S", default_value_t = 1, value_parser = number::unsigned)]
    suits: u64,
}

impl PackArguments {
    pub fn pack(&self) -> jimmy::Result<Pack> {
        Pack::new(self.ranks, self.suits)
    }
}

//! `mousetrap unreform`

use std::ops::ControlFlow::{Break, Continue};

use jimmy::cli::Output;
use jimmy::mousetrap::{self, Deck};
use serde_json::json;

use crate::arguments::DeckArguments;
use crate::common::Common;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  mousetrap unreform 2 1 3 4    4 2 1 3")]
pub struct Arguments {
    #[command(flatten)]
    deck: DeckArguments,

    /// Print every such deck, one a line: the modular game may have many
    #[arg(long, conflicts_with = "each")]
    all: bool,
}

impl Arguments {
    pub fn run(self, common: &Common, out: &mut Output) -> anyhow::Result<()> {
        self.deck.answer(out, |deck, out| self.print(deck, common, out))
    }

    fn print(&self, deck: &Deck, common: &Common, out: &mut Output) -> anyhow::Result<()> {
        let mut printed = None;
        mousetrap::unreform(common.game(), deck, |deck| {
            let outcome =
                printed.insert(common.json.print(out, json!({ "deck": deck.cards() }), deck));
            if self.all && outcome.is_ok() { Continue(()) } else { Break(()) }
        })?;
        let none = || {
            common.json.print(out, json!({ "deck": null }), "none: no deck reforms into this one")
        };
        Ok(printed.unwrap_or_else(none)?)
    }
}

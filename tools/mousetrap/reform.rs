//! `mousetrap reform`

use std::io::Write;

use jimmy::cli::{Output, number};
use jimmy::mousetrap::{self, Deck, Fate};
use serde_json::json;

use crate::arguments::DeckArguments;
use crate::common::Common;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  mousetrap reform 4 2 1 3 --steps")]
pub struct Arguments {
    #[command(flatten)]
    deck: DeckArguments,

    /// List the decks, up to the lost or the first repeated one
    #[arg(long, conflicts_with = "each")]
    steps: bool,

    /// Give up after this many reforms
    #[arg(long, value_name = "N", default_value_t = 1_000_000, value_parser = number::unsigned)]
    max_steps: u64,
}

impl Arguments {
    pub fn run(self, common: &Common, out: &mut Output) -> anyhow::Result<()> {
        self.deck.answer(out, |deck, out| self.print(deck, common, out))
    }

    fn print(&self, deck: &Deck, common: &Common, out: &mut Output) -> anyhow::Result<()> {
        let (game, deck) = (common.game(), *deck);
        let fate = mousetrap::follow(game, &deck, self.max_steps);
        let mut json = json!({ "reforms": null, "preperiod": null, "cycle": null, "lost": null });
        json["max_steps_reached"] = (fate == Fate::Unknown).into();
        let (steps, plain) = match fate {
            Fate::Lost { reforms, last } => {
                (json["reforms"], json["lost"]) = (reforms.into(), last.cards().into());
                (reforms, format!("reforms: {reforms}\nlost deck: {last}"))
            }
            Fate::Cycle { preperiod, length } => {
                (json["preperiod"], json["cycle"]) = (preperiod.into(), length.into());
                (
                    preperiod + length,
                    format!("reforms: endless\npreperiod: {preperiod}\ncycle: {length}"),
                )
            }
            Fate::Unknown => (
                self.max_steps,
                format!("--max-steps {} was reached with no lost deck or cycle", self.max_steps),
            ),
        };
        if self.deck.each {
            let line = match fate {
                Fate::Lost { reforms, last } => format!("{reforms}\t{last}"),
                Fate::Cycle { preperiod, length } => format!("endless\t{preperiod}\t{length}"),
                Fate::Unknown => "unknown".into(),
            };
            return Ok(common.json.print(out, json, line)?);
        }
        if !self.steps {
            return Ok(common.json.print(out, json, plain)?);
        }
        // The decks are made again as they are printed, so memory stays constant.
        let mut decks = (0..=steps).zip(mousetrap::trajectory(game, &deck));
        if !common.json.wanted {
            decks.try_for_each(|(_, deck)| writeln!(out, "{deck}"))?;
            return Ok(writeln!(out, "{plain}")?);
        }
        write!(out, r#"{},"steps":["#, json.to_string().trim_end_matches('}'))?;
        decks.try_for_each(|(step, deck)| {
            write!(out, "{}{}", if step == 0 { "" } else { "," }, json!(deck.cards()))
        })?;
        Ok(writeln!(out, "]}}")?)
    }
}

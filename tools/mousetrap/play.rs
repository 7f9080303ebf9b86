//! `mousetrap play`

use std::io::Write;

use jimmy::cli::{Output, joined};
use jimmy::mousetrap::{self, Deck, Event, Play};
use serde_json::json;

use crate::arguments::DeckArguments;
use crate::common::Common;

const EXAMPLES: &str = "\
Examples:
  mousetrap play 4 2 1 3 --trace
  echo A,2,3,A,2,3 | mousetrap play --game hlm
  mousetrap count --ranks 5 --list | mousetrap play --each";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    deck: DeckArguments,

    /// Show each count
    #[arg(long, conflicts_with = "each")]
    trace: bool,
}

impl Arguments {
    pub fn run(self, common: &Common, out: &mut Output) -> anyhow::Result<()> {
        self.deck.answer(out, |deck, out| self.print(deck, common, out))
    }

    fn print(&self, deck: &Deck, common: &Common, out: &mut Output) -> anyhow::Result<()> {
        let mut events = Vec::new();
        let observe = |event| events.extend(self.trace.then_some(event));
        let Play { won, hits, score, .. } = mousetrap::trace(common.game(), deck, observe);
        let described = events.into_iter().map(|event| match event {
            Event::Count { count, card } => (
                json!({ "count": count, "card": card, "hit": count == card }),
                format!("count {count}: card {card}{}", if count == card { ", hit" } else { "" }),
            ),
            Event::Discard => {
                (json!({ "discard": true }), "no hit: these cards are discarded".to_owned())
            }
        });
        let (steps, lines): (Vec<_>, Vec<_>) = described.unzip();

        if common.json.wanted {
            let mut json = json!({ "won": won, "hits": hits, "score": score });
            if self.trace {
                json["trace"] = steps.into();
            }
            return Ok(writeln!(out, "{json}")?);
        }
        lines.iter().try_for_each(|line| writeln!(out, "{line}"))?;
        let hits = if hits.is_empty() { "none".to_owned() } else { joined(hits, " ") };
        let outcome = if won { "won" } else { "lost" };
        if self.deck.each {
            return Ok(writeln!(out, "{outcome}\t{score}\t{hits}")?);
        }
        Ok(writeln!(out, "hits: {hits}\noutcome: {outcome}\nscore: {score}")?)
    }
}

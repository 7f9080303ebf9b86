//! `mousetrap count`

use std::path::PathBuf;

use jimmy::Shard;
use jimmy::cli::{self, Output, shard};
use jimmy::mousetrap::{self, By, Deck};
use serde_json::json;

use crate::arguments::PackArguments;
use crate::common::Common;
use crate::tally::{Count, Tally};

const EXAMPLES: &str = "\
Examples:
  mousetrap count --ranks 13                  28886593
  mousetrap count --ranks 30 --by only-hit
  mousetrap count --game modular --ranks 9 --by cycles
  mousetrap count --ranks 18 --shard 3/64 --output 3.shard";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    pack: PackArguments,

    /// Print a distribution: a key, a tab and a count on each line
    #[arg(long, value_enum)]
    by: Option<By>,

    /// Print the won decks themselves, one a line
    #[arg(long, conflicts_with_all = ["by", "shard"])]
    list: bool,

    /// Write to this file, atomically
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Do only part I of N, into a shard file for `mousetrap merge`
    #[arg(long, value_name = "I/N", value_parser = shard::parse, requires = "output")]
    shard: Option<Shard>,
}

impl Arguments {
    pub fn run(self, common: &Common, out: &mut Output) -> anyhow::Result<()> {
        let (game, pack, part) =
            (common.game(), self.pack.pack()?, self.shard.unwrap_or(Shard::WHOLE));
        cli::write_to(self.output.as_deref(), out, |out| {
            if self.list {
                let print = |deck: &Deck| match common.json.wanted {
                    true => writeln!(out, "{}", json!({ "deck": deck.cards() })),
                    false => writeln!(out, "{deck}"),
                };
                return Ok(mousetrap::list(game, pack, print)?);
            }
            let tally = common.work.run(|run| match self.by {
                None => mousetrap::count(game, pack, part, run).map(|won| Tally::Won(won.into())),
                Some(by) => mousetrap::distribution(game, pack, by, part, run).map(Tally::By),
            })??;
            let job = Count::new(game, pack, self.by);
            match self.shard {
                Some(shard) => shard::write(out, &job, shard, &tally),
                None => Ok(tally.print(&job, common, out)?),
            }
        })
    }
}

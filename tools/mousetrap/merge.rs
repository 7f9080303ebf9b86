//! `mousetrap merge`

use std::path::PathBuf;

use anyhow::{Context, ensure};
use jimmy::cli::{self, Output, shard};

use crate::common::Common;
use crate::tally::{Count, Tally, name};

const EXAMPLES: &str = "\
Example:
  parallel mousetrap count --ranks 17 --shard {}/16 --output {}.shard ::: $(seq 16)
  mousetrap merge *.shard";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Every shard of one count, in any order
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Write to this file, atomically
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Arguments {
    pub fn run(self, common: &Common, out: &mut Output) -> anyhow::Result<()> {
        let (job, parts) = shard::read_all::<Count>(&self.files)?;
        if let Some(game) = common.chosen_game.map(name) {
            ensure!(
                game == job.game,
                "these are shards of the {:?} game, not of {game:?}",
                job.game
            );
        }
        let tally = Tally::merge(parts)
            .context("cannot merge: the shards hold results of different kinds")?;
        cli::write_to(self.output.as_deref(), out, |out| Ok(tally.print(&job, common, out)?))
    }
}

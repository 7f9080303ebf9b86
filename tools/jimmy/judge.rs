//! `jimmy judge`

use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;

use anyhow::Context;
use jimmy::cli::{self, Output, TableLocation, Work};

const EXAMPLES: &str = "\
Examples:
  jimmy judge input.txt
  printf '54\\n101\\n-1\\n' | jimmy judge";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Numbers from 1 to 2^64-1, between spaces or on lines [default: standard input]
    pub file: Option<PathBuf>,

    #[command(flatten)]
    pub table: TableLocation,

    #[command(flatten)]
    pub work: Work,
}

impl Arguments {
    pub fn run(self, out: &mut Output) -> anyhow::Result<()> {
        let file = self.file.filter(|path| path.as_os_str() != "-");
        let cannot_read = || {
            format!("cannot read {}", file.as_deref().map_or("standard input".into(), cli::shown))
        };
        let input: Box<dyn Read> = match &file {
            Some(path) => Box::new(File::open(path).with_context(cannot_read)?),
            None => Box::new(io::stdin().lock()),
        };
        let table = self.table.open_if_possible(&self.work)?;
        match self.work.run_briefly(|run| jimmy::judge::answer(table.as_ref(), input, out, run))? {
            Err(jimmy::Error::Input(cause)) => Err(cause).with_context(cannot_read),
            outcome => Ok(outcome?),
        }
    }
}

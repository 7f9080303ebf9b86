//! `jimmy next` and `jimmy prev`

use anyhow::Context;
use jimmy::cli::{Exact, Json, Output, TableLocation, Work, number};

#[derive(clap::Args)]
pub struct Arguments {
    /// Any 64-bit number; past the table, the live test answers
    #[arg(value_parser = number::unsigned, allow_negative_numbers = true)]
    n: u64,

    #[command(flatten)]
    table: TableLocation,

    #[command(flatten)]
    json: Json,
}

impl Arguments {
    pub fn next(self, out: &mut Output) -> anyhow::Result<()> {
        let next = jimmy::next(self.table.open_if_possible(&Work::default())?.as_ref(), self.n)?;
        self.print(
            next.with_context(|| format!("no Jimmy number above {} fits in 64 bits", self.n))?,
            out,
        )
    }

    pub fn prev(self, out: &mut Output) -> anyhow::Result<()> {
        let prev = jimmy::prev(self.table.open_if_possible(&Work::default())?.as_ref(), self.n)?;
        self.print(
            prev.with_context(|| format!("no Jimmy number is below {}: the first is 1", self.n))?,
            out,
        )
    }

    fn print(&self, n: u64, out: &mut Output) -> anyhow::Result<()> {
        Ok(self.json.print(out, serde_json::json!({ "n": Exact(n) }), n)?)
    }
}

//! `jimmy nth`

use jimmy::cli::{Exact, Json, Output, TableLocation, Work, number};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  jimmy nth 1e6")]
pub struct Arguments {
    /// Which one, from 1
    #[arg(value_name = "K", value_parser = number::positive, allow_negative_numbers = true)]
    index: u64,

    #[command(flatten)]
    table: TableLocation,

    #[command(flatten)]
    json: Json,
}

impl Arguments {
    pub fn run(self, out: &mut Output) -> anyhow::Result<()> {
        let n = self.table.open_or_generate(&Work::default())?.nth(self.index)?;
        Ok(self.json.print(out, serde_json::json!({ "n": Exact(n) }), n)?)
    }
}

//! The flags that `list`, `count`, `nth`, `next` and `prev` share.

use std::io::Write;
use std::path::PathBuf;

use jimmy::cli::{self, Json, Numbers, Output, TableLocation, Work};
use jimmy::table::Only;

// Which numbers, from which table, and where they go.
#[derive(clap::Args)]
pub struct Selection {
    /// Take only these
    #[arg(long, value_enum)]
    pub only: Option<Only>,

    #[command(flatten)]
    pub table: TableLocation,

    /// Write to this file, atomically; - is standard output
    #[arg(long, short, value_name = "FILE")]
    pub output: Option<PathBuf>,

    #[command(flatten)]
    pub json: Json,

    #[command(flatten)]
    pub work: Work,
}

impl Selection {
    /// Opens the output and the table, and has `answer` write to the one from the other.
    pub fn answer(
        &self,
        out: &mut Output,
        answer: impl FnOnce(Numbers<'_>, &mut dyn Write) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        cli::write_to(self.output.as_deref(), out, |out| {
            let table = self.table.open_if_possible(&self.work)?;
            answer(Numbers { table: table.as_ref(), only: self.only }, out)
        })
    }
}

//! The flags that `list`, `count`, `nth`, `next` and `prev` share.

use std::io::Write;
use std::path::PathBuf;

use jimmy::Numbers;
use jimmy::cli::{self, Json, Output, TableLocation, Work};
use jimmy::table::{Only, Table};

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
    /// Opens the output and the table, and has `answer` write to the one from the other. It also
    /// gets the table's limit.
    pub fn answer(
        &self,
        out: &mut Output,
        answer: impl FnOnce(Numbers<'_>, u64, &mut dyn Write) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        cli::write_to(self.output.as_deref(), out, |out| {
            let table = self.table.open_if_possible(&self.work)?;
            let limit = table.as_ref().map_or(0, Table::limit);
            answer(Numbers::new(table.as_ref(), self.only), limit, out)
        })
    }
}

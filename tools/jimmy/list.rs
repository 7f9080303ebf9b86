//! `jimmy list`

use std::io::Write;

use jimmy::cli::number::Bounds;
use jimmy::cli::{Json, Output, TableLocation, Work};
use jimmy::table::Only;

pub const EXAMPLES: &str = "\
Examples:
  jimmy list 330 350                  331 337 341 347 349, one a line
  jimmy list 53 --only full-period";

// Some of a table's numbers.
#[derive(clap::Args)]
pub struct Selection {
    #[command(flatten)]
    pub bounds: Bounds,

    /// Take only these
    #[arg(long, value_enum)]
    pub only: Option<Only>,

    #[command(flatten)]
    pub table: TableLocation,

    #[command(flatten)]
    pub json: Json,

    #[command(flatten)]
    pub work: Work,
}

pub fn run(
    Selection { bounds, only, table, json, work }: Selection,
    out: &mut Output,
) -> anyhow::Result<()> {
    let range = bounds.range()?;
    let table = table.open_or_generate(&work)?;
    if !json.wanted {
        return Ok(work.run_printing(|run| table.write_list(range, only, run, out))??);
    }
    // The bracket waits for the first number, so that a refused range prints nothing.
    let mut before = '[';
    let mut print = |n: &u64| write!(out, "{}{n}", std::mem::replace(&mut before, ','));
    work.run_printing(|run| {
        table.list(range, only, run, |numbers| numbers.iter().try_for_each(&mut print))
    })??;
    Ok(writeln!(out, "{}]", if before == '[' { "[" } else { "" })?)
}

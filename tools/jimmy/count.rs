//! `jimmy count`

use jimmy::cli::Output;

use crate::list::Selection;

pub const EXAMPLES: &str = "\
Examples:
  jimmy count 2e9                          98229824
  jimmy count 1e9 2e9 --only pseudoprimes";

pub fn run(
    Selection { bounds, only, table, json, work }: Selection,
    out: &mut Output,
) -> anyhow::Result<()> {
    let range = bounds.range()?;
    let table = table.open_or_generate(&work)?;
    let count = work.run(|run| table.count(range, only, run))??;
    Ok(json.print(out, serde_json::json!({ "count": count }), count)?)
}

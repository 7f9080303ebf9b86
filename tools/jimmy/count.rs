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
    let count = |run: jimmy::Run<'_>| table.count(range, only, run);
    let is_computed = only == Some(jimmy::table::Only::FullPeriod);
    let count = if is_computed { work.run(count) } else { work.run_briefly(count) }??;
    Ok(json.print(out, serde_json::json!({ "count": count }), count)?)
}

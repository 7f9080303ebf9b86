//! What every job gets: estimates and checkpoints.

use anyhow::{Context, Result};

use crate::measure::{Job, Row, race};
use crate::pseudoprimes::LARGE_BASE;
use crate::workshop::Workshop;

pub fn jobs(shop: &Workshop) -> Result<Vec<Row>> {
    let large = format!("psp 1e12 --base {LARGE_BASE}");
    let searches = [
        "psp 5e13",
        "psp 3e13 --base 3",
        &large,
        "psp 1e15 --base 2,3,5 --kind strong",
        "psp 4e14 --kind carmichael",
        "psp 1e18 1e18+6e9",
        "psp 1e18 --shard 7/1000 --output part",
    ];
    let counts = [
        "count --ranks 17 --shard 1/5 --output part",
        "count --ranks 15 --by reforms",
        "count --ranks 14 --by hits",
        "count --ranks 13 --game modular",
        "count --ranks 18 --method backward --shard 5/100 --output part",
    ];
    let jobs = (searches.map(|line| (line, shop.jimmy(line))).into_iter())
        .chain(counts.map(|line| (line, shop.mousetrap(line))));
    let mut rows = jobs.map(|(line, job)| estimate(line, job)).collect::<Result<Vec<_>>>()?;
    // A short job is the harder case: it saves twice in a few seconds.
    let (search, count) = ("psp 1e13", "count --ranks 16");
    for (line, job) in [(search, shop.jimmy(search)), (count, shop.mousetrap(count))] {
        let saving = job.clone().with_word("--checkpoint=progress");
        let [with, without] = race(9, [&saving, &job])?;
        rows.push(
            Row::time_ratio(&format!("`{line}` with a checkpoint against without"), with, without)
                .must(1.03),
        );
    }
    Ok(rows)
}

/// The factor by which an estimate is off, either way.
fn estimate(line: &str, job: Job) -> Result<Row> {
    let (_, printed) =
        job.clone().with_word("--estimate").with_word("--json").printing("").run()?;
    let estimate: serde_json::Value = serde_json::from_str(&printed)?;
    let field = |name: &str| estimate[name].as_f64().context("the estimate lacks a field");
    let (seconds, memory, usage) =
        (field("core_seconds")?, field("memory_bytes")? / f64::from(1 << 20), job.usage()?);
    let error = (seconds / usage.core_seconds).max(usage.core_seconds / seconds);
    let detail = format!(
        "{seconds:.1} s and {memory:.0} MiB against {:.1} s and {:.0} MiB",
        usage.core_seconds, usage.peak_memory
    );
    let work = format!("`--estimate` of `{}`", line.trim_end_matches(" --output part"));
    Ok(Row::amount(&work, error, "x off").with_detail(detail).must(3.0).aim(1.5))
}

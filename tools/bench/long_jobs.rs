//! What every job gets: estimates and checkpoints.

use anyhow::{Context, Result};

use crate::job::Job;
use crate::pseudoprimes::LARGE_BASE;
use crate::report::{MIB, Row, Unit};
use crate::workshop::Workshop;

/// A short job is the harder case: it saves twice in a few seconds.
pub fn checkpoints(shop: &Workshop) -> Result<()> {
    let search = ("jimmy psp 1e13", shop.count_pseudoprimes("1e13", 264_239));
    for (line, job) in [search, ("mousetrap count --ranks 16", shop.mousetrap("count --ranks 16"))]
    {
        let saving = job.clone().with_word("--checkpoint=progress").after_removing("progress");
        shop.time_beside(&format!("`{line}` with a checkpoint"), &saving, &[("without", &job)])?;
    }
    Ok(())
}

pub fn estimates(shop: &Workshop) -> Result<()> {
    if !shop.can_tell_usage() {
        return Ok(());
    }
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
    let mut jobs = (searches.map(|line| (line, shop.jimmy(line))).into_iter())
        .chain(counts.map(|line| (line, shop.mousetrap(line))));
    jobs.try_for_each(|(line, job)| estimate(shop, line, job))
}

/// A real run's processor time, beside its estimate.
fn estimate(shop: &Workshop, line: &str, job: Job) -> Result<()> {
    let (_, printed) =
        job.clone().with_word("--estimate").with_word("--json").printing("").run()?;
    let estimate: serde_json::Value = serde_json::from_str(&printed)?;
    let field = |name: &str| estimate[name].as_f64().context("the estimate lacks a field");
    let (usage, earlier) = shop.once_each(&job, Job::usage)?;
    let work = format!("`{}`", line.trim_end_matches(" --output part"));
    let mut row = Row::new(&work, usage.core_seconds, Unit::Named("core-seconds"))
        .against(earlier.map(|usage| usage.core_seconds))
        .beside("`--estimate`", field("core_seconds")?);
    let estimated = field("memory_bytes")? / f64::from(1 << 20);
    row.beside.push(format!(
        "{} estimated, {} used",
        MIB.show(estimated),
        MIB.show(usage.peak_memory)
    ));
    shop.report.row(row);
    Ok(())
}

//! Measures what checkpoints cost, and how close `--estimate` comes to a real run.

use anyhow::Result;
use serde::Deserialize;

use crate::harness::Harness;
use crate::invocation::Invocation;
use crate::pseudoprimes::LARGE_BASE;
use crate::report::{CORE_SECONDS, MIB, Row};

/// The part of `--estimate --json` that is needed here.
#[derive(Deserialize)]
struct Estimate {
    core_seconds: f64,
    memory_bytes: f64,
}

/// Times two jobs with and without a checkpoint. Each job runs for a few seconds, and saves at its start
/// and at its end. A long job saves only every 30 seconds, so these rows overstate the share of a long
/// job's time that saving takes.
pub fn checkpoints(harness: &Harness) -> Result<()> {
    for (line, plain) in [
        ("jimmy psp 1e13", harness.count_pseudoprimes("1e13", 264_239)),
        ("mousetrap count --ranks 16", harness.mousetrap("count --ranks 16")),
    ] {
        let saving = plain.clone().with_word("--checkpoint=progress").after_removing("progress");
        let work = format!("`{line}` with a checkpoint");
        harness.time_beside(&work, &saving, &[("without", &plain)])?;
    }
    Ok(())
}

pub fn estimates(harness: &Harness) -> Result<()> {
    if !harness.has_gnu_time() {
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
    for line in searches {
        compare_with_estimate(harness, line, &harness.jimmy(line))?;
    }
    for line in counts {
        compare_with_estimate(harness, line, &harness.mousetrap(line))?;
    }
    Ok(())
}

/// Prints the processor time and the memory of a real run of `job`, beside their estimates. `line`
/// is the job's arguments.
fn compare_with_estimate(harness: &Harness, line: &str, job: &Invocation) -> Result<()> {
    let estimate: Estimate = job.clone().with_word("--estimate").with_word("--json").json()?;
    let usage = harness.on_both_builds(job, Invocation::usage)?;

    let work = format!("`{}`", line.trim_end_matches(" --output part"));
    let mut row = Row::new(&work, usage.ours.core_seconds, CORE_SECONDS)
        .against(usage.earlier.map(|earlier| earlier.core_seconds))
        .beside("`--estimate`", estimate.core_seconds);
    let estimated = MIB.show(estimate.memory_bytes / f64::from(1 << 20));
    let used = MIB.show(usage.ours.peak_mib);
    row.beside.push(format!("{estimated} estimated, {used} used"));
    harness.report.row(row);
    Ok(())
}

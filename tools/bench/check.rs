//! Times `jimmy check --problem prime` on `is_prime.c`, which is fast and right.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{BufWriter, Write};

use anyhow::Result;
use jimmy::check::Problem;
use jimmy::primality::{Bases, Kind, Test};
use jimmy::{Cases, Run};
use serde::Deserialize;

use crate::harness::Harness;
use crate::invocation::Invocation;
use crate::report::{Row, Unit};

/// The timed `jimmy check --prove` tries the program on every number from 1 to this one.
const PROOF_MAX: u32 = 1 << 28;

/// The part of `jimmy check --json` that is needed here.
#[derive(Deserialize)]
struct Tried {
    numbers: u64,
}

pub fn check(harness: &Harness) -> Result<()> {
    if !harness.path("is_prime").exists() {
        eprintln!("these rows need a C compiler, and so are left out");
        return Ok(());
    }
    let tried: Tried = check_with(harness, "--json").json()?;
    let print_millions = |work, count: u64| {
        harness.report.row(Row::new(work, count as f64 / 1e6, Unit::Named("million")))
    };
    print_millions("Numbers tried by default", tried.numbers);
    print_millions(
        "Of those, distinct strong base-2 pseudoprimes above 2^50",
        count_large_pseudoprimes(tried.numbers)?,
    );

    // A round is the batch of numbers for one run of the checked program. `is_prime.c` prints Yes and
    // No. These flags make the check expect true and false, so it finds a wrong answer in the first
    // round.
    let caught = check_with(harness, "--yes true --no false");
    let caught = caught.printing("wrong answer on 1\n").exiting(1);
    harness.time("The verdict on a program that the first round catches", &caught)?;
    let wide = harness.jimmy("cases --problem prime --max 2^128-1");
    harness.time("Making that round up to 2^128-1", &wide)?;
    proof(harness)
}

fn check_with(harness: &Harness, flags: &str) -> Invocation {
    harness.jimmy(&format!("check --problem prime --quiet {flags} -- ./is_prime"))
}

/// Times `--prove` beside the program alone, which reads the same numbers from a file.
fn proof(harness: &Harness) -> Result<()> {
    let mut input = BufWriter::new(File::create(harness.path("every"))?);
    // The input starts with the count of its numbers.
    writeln!(input, "{PROOF_MAX}")?;
    for n in 1..=PROOF_MAX {
        writeln!(input, "{n}")?;
    }
    input.into_inner()?.sync_all()?;

    let proof = check_with(harness, "--prove --max 2^28");
    let proof = proof.printing(&format!("right on {PROOF_MAX} numbers"));
    let alone = harness.c_program("is_prime", "every");
    harness.time_beside("`--prove --max 2^28`", &proof, &[("the program alone", &alone)])?;
    Ok(fs::remove_file(harness.path("every"))?)
}

/// Counts the distinct strong base-2 pseudoprimes above 2^50 among the first `tried` cases. The
/// cases depend only on the seed, so the library makes the same ones that `jimmy check` made.
fn count_large_pseudoprimes(tried: u64) -> Result<u64> {
    let test = Test::new(Kind::Strong, Bases::default());
    let mut found = HashSet::new();
    let mut cases = Cases::new(Problem::Prime);
    cases.count = Some(tried);
    for round in cases.batches(Run::default())? {
        found.extend(
            round?.iter().map(|case| case.n).filter(|&n| n > 1 << 50 && test.is_fooled_by(n)),
        );
    }
    Ok(found.len() as u64)
}

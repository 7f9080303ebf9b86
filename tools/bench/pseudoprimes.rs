//! Times the searches for pseudoprimes. Each search must find the right count.

use anyhow::{Result, ensure};
use jimmy::Primality;
use jimmy::primality::Test;
use rand::RngExt;

use crate::harness::{Harness, seeded_rng};
use crate::invocation::{Invocation, Usage};
use crate::report::{Earlier, MIB, Row, Unit};

/// A 64-bit base with no special form.
pub const LARGE_BASE: &str = "9345883071009581737";

/// The published numbers of pseudoprimes to one Lucas test.
struct LucasCounts {
    kind: &'static str,
    to_1e12: u64,
    to_1e13: u64,
}

const LUCAS_COUNTS: [LucasCounts; 4] = [
    LucasCounts { kind: "lucas", to_1e12: 116_928, to_1e13: 319_687 },
    LucasCounts { kind: "strong-lucas", to_1e12: 25_542, to_1e13: 67_045 },
    LucasCounts { kind: "extra-strong-lucas", to_1e12: 16_231, to_1e13: 42_547 },
    LucasCounts { kind: "fibonacci", to_1e12: 77_188, to_1e13: 202_161 },
];

const SECONDS_PER_DAY: f64 = 86_400.0;

/// A Perl script that can call Math::Prime::Util. `flags` are perl's, and must end with the
/// flag that takes the script, as `-E` and `-nE` do.
fn perl(harness: &Harness, flags: &str, script: &str) -> Invocation {
    harness.peer("perl", &format!("-MMath::Prime::Util=:all {flags}")).with_word(script)
}

/// Times `ours` beside the Perl script `peer`, or alone if Math::Prime::Util is not installed.
fn time_beside_perl(
    harness: &Harness,
    work: &str,
    ours: &Invocation,
    peer: &Invocation,
) -> Result<()> {
    if perl(harness, "-E", "1").run().is_err() {
        eprintln!("Math::Prime::Util is not installed, so it is left out");
        return harness.time(work, ours);
    }
    harness.time_beside(work, ours, &[("Math::Prime::Util, testing each", peer)])
}

pub fn base_2(harness: &Harness) -> Result<()> {
    let script = "my $n = 0; foroddcomposites { $n++ if is_pseudoprime($_, 2) } 1e8; say $n";
    let peer = perl(harness, "-E", script).printing("2057\n");
    time_beside_perl(harness, "To 1e8", &harness.count_pseudoprimes("1e8", 2057), &peer)?;
    harness.time_for_scale("To 1e12", &harness.count_pseudoprimes("1e12", 101_629))?;
    harness.time("To 1e13", &harness.count_pseudoprimes("1e13", 264_239))?;
    // The largest base-2 pseudoprime below 2^64.
    let last = "18446744066047760377";
    let window = harness.jimmy(&format!("psp {last}-1e9 {last}")).printing(&format!("{last}\n"));
    harness.time("The 1e9 numbers up to the last one below 2^64", &window)?;
    shard_balance(harness)
}

/// Times each shard of one search, to show how evenly the work is split.
fn shard_balance(harness: &Harness) -> Result<()> {
    const SHARDS: u32 = 16;
    let mut our_times = Vec::new();
    let mut earlier_times = Vec::new();
    let mut rounds = usize::MAX;
    let mut merge = harness.jimmy("merge --count");
    for index in 1..=SHARDS {
        let file = format!("{index}.shard");
        let shard = harness.jimmy(&format!("psp 1e13 --shard {index}/{SHARDS} --output {file}"));
        let row = harness.measure("", &shard, &[], 1.0 / f64::from(SHARDS))?.row;
        our_times.push(row.value);
        if let Earlier::Measured { value, .. } = row.earlier {
            earlier_times.push(value);
        }
        rounds = rounds.min(row.rounds);
        merge = merge.with_word(&file);
    }
    merge.printing("264239\n").run()?;

    let has_earlier = earlier_times.len() == our_times.len();
    let print_row = |work, summary: fn(&[f64]) -> f64| {
        let row = Row { rounds, ..Row::new(work, summary(&our_times), Unit::Seconds) };
        harness.report.row(row.against(has_earlier.then(|| summary(&earlier_times))));
    };
    print_row("The mean of 16 shards of 1e13", |times| {
        times.iter().sum::<f64>() / f64::from(SHARDS)
    });
    print_row("The slowest of them", |times| times.iter().copied().fold(0.0, f64::max));
    Ok(())
}

pub fn other_bases(harness: &Harness) -> Result<()> {
    for (work, arguments, count) in [
        ("Base 2 to 1e14", "1e14", 687_007),
        ("Base 3 to 1e12", "1e12 --base 3", 102_839),
        ("Base 3 to 1e14", "1e14 --base 3", 688_267),
        ("A 64-bit base to 1e12", &format!("1e12 --base {LARGE_BASE}"), 70_594),
        ("Bases 2, 3 to 1e14", "1e14 --base 2,3", 125_284),
        ("Strong to 2, 3, 5 to 1e16", "1e16 --base 2,3,5 --kind strong", 4603),
    ] {
        harness.time(work, &harness.count_pseudoprimes(arguments, count))?;
    }
    Ok(())
}

pub fn lucas(harness: &Harness) -> Result<()> {
    let base_3 = harness.count_pseudoprimes("1e12 --base 3", 102_839);
    for LucasCounts { kind, to_1e12, .. } in LUCAS_COUNTS {
        let search = harness.count_pseudoprimes(&format!("1e12 --kind {kind}"), to_1e12);
        harness.time_beside(
            &format!("`--kind {kind}` to 1e12"),
            &search,
            &[("base 3", &base_3)],
        )?;
    }
    lucas_filter(harness)
}

/// Applies the strong Lucas test to a list of base-2 pseudoprimes, as a check of Baillie-PSW does.
///
/// If p = 1 (mod 12), and p and 2p - 1 are both prime, then p(2p - 1) is a base-2 pseudoprime.
/// Write q = 2p - 1. Since q = 1 (mod 8), 2 is a square modulo q. Since p - 1 = (q - 1)/2, Euler's
/// criterion gives 2^(p-1) = 1 (mod q). Fermat's theorem gives 2^(p-1) = 1 (mod p). And p - 1 divides
/// pq - 1 = (p - 1)(2p + 1), so 2^(pq-1) = 1 (mod pq).
///
/// The proof needs only p = 1 (mod 4). But if p = 2 (mod 3), then 3 divides q, so only p = 1 (mod 12) is
/// tried. The first p is chosen to make the products exceed 2^63.
fn lucas_filter(harness: &Harness) -> Result<()> {
    let is_prime = |n| Primality::of(n).is_prime();
    let primes = (2_150_000_005u128..).step_by(12).filter(|&p| is_prime(p) && is_prime(2 * p - 1));
    let list = Vec::from_iter(primes.map(|p| p * (2 * p - 1)).take(1_000_000));
    let is_wanted = |&n: &u128| n >> 63 == 1 && Test::default().passes(n);
    ensure!(list.iter().all(is_wanted), "the list is not of 64-bit pseudoprimes");
    let text = String::from_iter(list.iter().map(|n| format!("{n}\n")));
    std::fs::write(harness.path("list"), text)?;

    let script = "chomp; $n++ if is_strong_lucas_pseudoprime($_); END { say $n + 0 }";
    let peer = perl(harness, "-nE", script).reading("list").printing("0\n");
    let ours = harness.jimmy("filter list --kind strong-lucas --count").printing("0\n");
    let work = "`jimmy filter --kind strong-lucas` of a million 64-bit pseudoprimes";
    time_beside_perl(harness, work, &ours, &peer)
}

/// Times the Lucas tests to 10^13 and base 2 to 10^16, and projects the time of base 2 to 2^64.
pub fn far(harness: &Harness) -> Result<()> {
    for LucasCounts { kind, to_1e13, .. } in LUCAS_COUNTS {
        let search = harness.count_pseudoprimes(&format!("1e13 --kind {kind}"), to_1e13);
        harness.time(&format!("`--kind {kind}` to 1e13"), &search)?;
    }
    harness.time("Base 2 to 1e16", &harness.jimmy("psp 1e16 --shard 1/1 --output all"))?;
    for (kind, count) in [
        ("fermat", 4_744_920),
        ("euler-jacobi", 2_526_795),
        ("strong", 1_135_860),
        ("carmichael", 246_683),
    ] {
        let merge = harness.jimmy(&format!("merge all --count --kind {kind}"));
        merge.printing(&format!("{count}\n")).run()?;
    }
    if harness.has_gnu_time() {
        project_to_2_64(harness)?;
    }
    Ok(())
}

/// Runs a random sample of the shards of the search to 2^64, and scales up their processor time.
fn project_to_2_64(harness: &Harness) -> Result<()> {
    const SHARDS: u32 = 10_000;
    const SAMPLE: u32 = 24;
    let mut rng = seeded_rng();
    let mut ours = Vec::new();
    let mut earlier = Vec::new();
    for _ in 0..SAMPLE {
        let index = rng.random_range(1..=SHARDS);
        let shard = harness.jimmy(&format!("psp 2^64-1 --shard {index}/{SHARDS} --output part -q"));
        let usage = harness.on_both_builds(&shard, Invocation::usage)?;
        ours.push(usage.ours);
        earlier.extend(usage.earlier);
    }
    let last_shard_bytes = std::fs::metadata(harness.path("part"))?.len();
    ensure!(last_shard_bytes > 10_000, "a shard of 2^64 found nothing");

    let has_earlier = earlier.len() == ours.len();
    let print_row = |work, unit, summary: fn(&[Usage]) -> f64| {
        let row = Row::new(work, summary(&ours), unit);
        harness.report.row(row.against(has_earlier.then(|| summary(&earlier))));
    };
    let work = "Base 2 to 2^64, from 24 random shards of 10,000";
    print_row(work, Unit::Named("core-days"), |usages| {
        let seconds: f64 = usages.iter().map(|usage| usage.core_seconds).sum();
        seconds * f64::from(SHARDS) / f64::from(SAMPLE) / SECONDS_PER_DAY
    });
    print_row("Their peak memory, on two threads", MIB, |usages| {
        usages.iter().map(|usage| usage.peak_mib).fold(0.0, f64::max)
    });
    Ok(())
}

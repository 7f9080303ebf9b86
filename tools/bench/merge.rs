//! Times a merge of 119 million numbers, about as many as the base-2 pseudoprimes below 2^64.
//!
//! A merge tests each number, so the numbers must be real pseudoprimes. To base 2^60 they are easy
//! to make. Let a and b divide 60, and let p = am + 1 and q = bm + 1 be coprime Jimmy numbers.
//! Then 2^(am) = 1 (mod p), and a divides 60, so (2^60)^m = 1 (mod p). Likewise (2^60)^m = 1 (mod q).
//! Since m divides pq - 1 = m(abm + a + b), pq is a pseudoprime to base 2^60.

use std::fs;

use anyhow::{Result, ensure};
use jimmy::table::Table;
use num_integer::{Roots, gcd};
use rayon::prelude::*;
use serde::Serializer;
use serde_json::json;

use crate::harness::Harness;
use crate::report::{CORE_SECONDS, MIB, Row};

const COUNT: usize = 119_000_000;
const SHARDS: u64 = 16;
/// 2 * 3 * 5 * 7 * 11 * 13. An m is skipped if it makes p or q a multiple of one of those primes.
const WHEEL: u64 = 30_030;

pub fn merge(harness: &Harness) -> Result<()> {
    if !harness.has_gnu_time() {
        return Ok(());
    }
    write_shards(harness, &make_pseudoprimes(harness)?)?;
    let usage = harness.jimmy("merge parts --kind fermat --output merged").usage()?;
    let lines = fs::read(harness.path("merged"))?.iter().filter(|&&byte| byte == b'\n').count();
    ensure!(lines == COUNT, "the merge printed {lines} numbers");
    let work = "Merging 119 million numbers from 16 shards, into a file";
    harness.report.row(Row::new(work, usage.core_seconds, CORE_SECONDS));
    harness.report.row(Row::new("Its peak memory", usage.peak_mib, MIB));
    fs::remove_file(harness.path("merged"))?;
    Ok(fs::remove_dir_all(harness.path("parts"))?)
}

/// Returns [`COUNT`] pseudoprimes to base 2^60, in ascending order.
fn make_pseudoprimes(harness: &Harness) -> Result<Vec<u64>> {
    // The table must hold the larger factor q. Since q/p is at most about 60, and pq is below 2^64,
    // q is at most about sqrt(60 * 2^64), which is 33.3e9.
    harness.generator("--limit 34e9 --output large.table").run()?;
    let table = Table::open(harness.path("large.table"))?;
    let divisors = || (1..=60u64).filter(|divisor| 60 % divisor == 0);
    let pairs = divisors().flat_map(|b| divisors().map(move |a| (a, b)));
    let pairs = Vec::from_iter(pairs.filter(|&(a, b)| a < b && gcd(a, b) == 1));
    let mut all: Vec<u64> =
        pairs.into_par_iter().flat_map_iter(|(a, b)| products(&table, a, b)).collect();
    drop(table);
    fs::remove_file(harness.path("large.table"))?;

    all.par_sort_unstable();
    all.dedup();
    ensure!(all.len() >= COUNT, "only {} pseudoprimes were made", all.len());
    all.truncate(COUNT);
    Ok(all)
}

/// The products (am + 1)(bm + 1) below 2^64 whose two factors are coprime Jimmy numbers.
fn products(table: &Table, a: u64, b: u64) -> Vec<u64> {
    let is_jimmy = |n| matches!(table.contains(n), Ok(true));
    let residues =
        Vec::from_iter((1..=WHEEL).filter(|m| gcd((a * m + 1) * (b * m + 1), WHEEL) == 1));
    // The product is about ab * m^2, which bounds m. A turn is WHEEL consecutive values of m, of which
    // only the `residues` are tried. The last turn is dropped, so that no product overflows.
    let turns = (u64::MAX / (a * b)).sqrt() / WHEEL - 1;
    let mut products = Vec::new();
    for turn in 0..turns {
        for residue in &residues {
            let m = turn * WHEEL + residue;
            let p = a * m + 1;
            let q = b * m + 1;
            if is_jimmy(p) && is_jimmy(q) && gcd(p, q) == 1 {
                products.push(p * q);
            }
        }
    }
    products
}

fn write_shards(harness: &Harness, all: &[u64]) -> Result<()> {
    let folder = harness.path("parts");
    fs::create_dir(&folder)?;
    (1..=SHARDS).into_par_iter().try_for_each(|shard| {
        Ok(fs::write(folder.join(format!("{shard}.shard")), shard_file(shard, all)?)?)
    })
}

/// The contents of one shard file, in the format that docs/internals/jobs.md describes. As in a
/// real search, each shard has numbers of every size, and some numbers are in two shards.
fn shard_file(shard: u64, all: &[u64]) -> Result<Vec<u8>> {
    let header = json!({
        "command": "jimmy pseudoprimes --base",
        "job": { "start": "1", "stop": u64::MAX.to_string(), "bases": [(1u64 << 60).to_string()] },
        // The version of the rules that cut a search into units of work.
        "split": 4,
        "fingerprint": "made up",
        "shard": shard,
        "of": SHARDS,
    });
    // The numbers are dealt to the shards in turn, so shard 1 gets the places 0, 16, 32 and so on. The
    // second condition also gives it the places 1, 49, 97 and so on, which shard 2 has too. In all, a
    // third of the numbers are in two shards.
    let is_in_shard = |place: u64| place % SHARDS == shard - 1 || place % (3 * SHARDS) == shard;
    let numbers = (0..).zip(all).filter(|&(place, _)| is_in_shard(place));

    let mut bytes = format!("jimmy-shard 2\n{header}\n").into_bytes();
    serde_json::Serializer::new(&mut bytes).collect_seq(numbers.map(|(_, n)| n.to_string()))?;
    bytes.push(b'\n');
    let checksum = crc32fast::hash(&bytes);
    bytes.extend(format!("crc32 {checksum:08x}\n").bytes());
    Ok(bytes)
}

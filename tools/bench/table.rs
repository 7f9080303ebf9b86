//! The main job: the generator, the judge, the diff and the queries.

use std::fs;

use anyhow::{Result, ensure};

use crate::measure::{Row, race};
use crate::workshop::{LONG_INPUT_LINES, Workshop};

pub fn generate(shop: &Workshop) -> Result<Vec<Row>> {
    let replacing = shop.generator("--output timed.table").printing(" 98229824 Jimmy numbers");
    let fresh = replacing.clone().after_removing("timed.table");
    let larger = shop.generator("--limit 2e10 --output larger.table").printing("(882206716 primes");
    let larger = larger.after_removing("larger.table");
    let [fresh_time, peer, replacing_time] = race(21, [&fresh, &shop.count_primes(), &replacing])?;
    let [larger_time, smaller_time] = race(5, [&larger, &fresh])?;
    shop.jimmy("diff 2e10-1e8 2e10 --table larger.table").printing(" 0 differences").run()?;
    let bytes = fs::metadata(shop.path("timed.table"))?.len();
    Ok(vec![
        Row::time_ratio(
            "Generate 2e9, written and synced, against `primesieve 2e9`",
            fresh_time,
            peer,
        )
        .must(1.5)
        .aim(0.8),
        Row::time_ratio("The same, also deleting the table that it replaces", replacing_time, peer),
        Row::amount("That file's size", bytes as f64 / 1e6, " MB").must(68.0),
        Row::amount("The generator's peak memory", fresh.peak_memory()?, " MiB").must(32.0),
        Row::time_ratio("Generate 2e10 against 2e9", larger_time, smaller_time).must(14.0),
        Row::amount("Its peak memory", larger.peak_memory()?, " MiB").must(64.0),
    ])
}

pub fn judge(shop: &Workshop) -> Result<Vec<Row>> {
    let times = |input: &str, peer: &str, rounds: usize| {
        let (ours, theirs) = (shop.jimmy("").reading(input), shop.c_judge(peer, input));
        ensure!(
            ours.digest()? == theirs.digest()?,
            "the answers to {input} differ from {peer}.c's"
        );
        race(rounds, [&ours, &theirs])
    };
    let [long, long_baseline] = times("long.txt", "baseline", 5)?;
    let [long_again, tuned] = times("long.txt", "tuned", 11)?;
    let [short, short_baseline] = times("short.txt", "baseline", 501)?;
    Ok(vec![
        Row::speed_up("Judge 10 million random lines against the C baseline", long, long_baseline)
            .must(20.0)
            .aim(80.0),
        Row::speed_up("The same against the tuned C judge", long_again, tuned).must(3.0).aim(6.0),
        Row::time_ratio("Judge 2,000 random lines against the C baseline", short, short_baseline)
            .must(1.5)
            .aim(0.8),
    ])
}

pub fn diff(shop: &Workshop) -> Result<Vec<Row>> {
    let diff = shop
        .jimmy("diff")
        .printing("2000000000 numbers compared, 98229824 Jimmy numbers, 0 differences");
    let [ours, baseline] = race(5, [&diff, &shop.c_judge("baseline", "long.txt")])?;
    let projected = baseline * 2e9 / f64::from(LONG_INPUT_LINES);
    Ok(vec![
        Row::speed_up(
            "Diff the whole table against the C baseline's time a number",
            ours,
            projected,
        )
        .must(200.0)
        .aim(500.0),
    ])
}

pub fn queries(shop: &Workshop) -> Result<Vec<Row>> {
    let (list, peer_list) =
        (shop.jimmy("list 2e9 --only primes"), shop.job("primesieve", "2e9 -p --threads=2"));
    ensure!(list.digest()? == peer_list.digest()?, "the lists of primes differ");
    let [list_time, peer_list_time] = race(5, [&list, &peer_list])?;
    let [count, peer_count] =
        race(11, [&shop.jimmy("count 2e9").printing("98229824\n"), &shop.count_primes()])?;
    Ok(vec![
        Row::speed_up(
            "`jimmy list 2e9 --only primes` against `primesieve 2e9 -p`",
            list_time,
            peer_list_time,
        )
        .must(2.0)
        .aim(5.0),
        Row::speed_up("`jimmy count 2e9` against `primesieve 2e9`", count, peer_count).must(20.0),
    ])
}

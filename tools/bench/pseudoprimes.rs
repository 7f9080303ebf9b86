//! The search for pseudoprimes.

use anyhow::{Result, ensure};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::measure::{Job, Row, race};
use crate::workshop::Workshop;

/// A 64-bit base with no special form.
pub const LARGE_BASE: &str = "9345883071009581737";

/// The last pseudoprime below 2^64 is the only one in it.
pub fn top_window(shop: &Workshop) -> Job {
    let last = "18446744066047760377";
    shop.jimmy(&format!("psp {last}-1e9 {last}")).printing(&format!("{last}\n"))
}

pub fn pseudoprimes(shop: &Workshop) -> Result<Vec<Row>> {
    let count = |range: &str, count| shop.count_pseudoprimes(range, count);
    let jobs =
        [&shop.yardstick(), &count("1e12", 101_629), &count("1e13", 264_239), &top_window(shop)];
    let [yardstick, to_12, to_13, window] = race(5, jobs)?;

    let shards: [Job; 16] = std::array::from_fn(|i| {
        shop.jimmy(&format!("psp 1e13 --shard {}/16 --output {i}.shard", i + 1))
    });
    let shard_times = race(5, shards.each_ref())?;
    let files: String = (0..16).map(|i| format!(" {i}.shard")).collect();
    shop.jimmy(&format!("merge --count{files}")).printing("264239\n").run()?;
    let (slowest, mean) =
        (shard_times.into_iter().fold(0.0, f64::max), shard_times.iter().sum::<f64>() / 16.0);

    let mut rows = vec![
        Row::time_ratio("Pseudoprimes to 1e12 against `primesieve 1e10`", to_12, yardstick)
            .must(3.0)
            .aim(0.7),
        Row::time_ratio("To 1e13 against 1e12", to_13, to_12).must(10.0).aim(5.0),
        Row::time_ratio(
            "The 1e9 numbers up to the last below 2^64 against `primesieve 1e10`",
            window,
            yardstick,
        )
        .must(30.0)
        .aim(5.0),
        Row::time_ratio("The slowest of 16 shards of 1e13 against their mean", slowest, mean)
            .must(1.5),
    ];
    let perl = |script: &str| shop.job("perl", "-MMath::Prime::Util=:all -E").with_word(script);
    if perl("1").run().is_ok() {
        let peer =
            perl("my $n = 0; foroddcomposites { $n++ if is_pseudoprime($_, 2) } 1e8; say $n")
                .printing("2057\n");
        let [ours, peer] = race(1, [&count("1e8", 2057), &peer])?;
        rows.push(Row::speed_up("To 1e8 against Math::Prime::Util", ours, peer));
    } else {
        eprintln!("Math::Prime::Util is not installed, so its row is left out");
    }
    Ok(rows)
}

/// Against R(X), the first release's time for base 2 to X.
pub fn bases(shop: &Workshop) -> Result<Vec<Row>> {
    let count = |arguments: &str, count| shop.count_pseudoprimes(arguments, count);
    let (to_12, to_14) = (count("1e12", 101_629), count("1e14", 687_007));
    let (Some(old_12), Some(old_14)) = (shop.released(&to_12), shop.released(&to_14)) else {
        return Ok(Vec::new());
    };
    let large = count(&format!("1e12 --base {LARGE_BASE}"), 70_594);
    let [r_12, three_12, large_12] = race(5, [&old_12, &count("1e12 --base 3", 102_839), &large])?;
    let (three, both) = (count("1e14 --base 3", 688_267), count("1e14 --base 2,3", 125_284));
    let [r_14, two_14, three_14, both_14] = race(3, [&old_14, &to_14, &three, &both])?;
    let [strong] = race(1, [&count("1e16 --base 2,3,5 --kind strong", 4603)])?;
    let row = |work, ours, other, must, aim| Row::time_ratio(work, ours, other).must(must).aim(aim);
    Ok(vec![
        row("Base 2 to 1e14 against R(1e14)", two_14, r_14, 0.7, 0.4),
        row("Base 3 to 1e12 against R(1e12)", three_12, r_12, 6.0, 2.0),
        row("Base 3 to 1e14 against R(1e14)", three_14, r_14, 3.5, 1.3),
        row("A 64-bit base to 1e12 against R(1e12)", large_12, r_12, 30.0, 8.0),
        row("Bases 2, 3 to 1e14 against R(1e14)", both_14, r_14, 0.6, 0.25),
        row("Strong to 2, 3, 5 to 1e16 against R(1e14)", strong, r_14, 12.0, 3.0),
    ])
}

/// Base 2 to 10^16, once, and a random sample of the shards of 2^64.
pub fn far(shop: &Workshop) -> Result<Vec<Row>> {
    const SHARDS: u32 = 10_000;
    const SAMPLE: u32 = 24;
    let mut rows = Vec::new();
    if let Some(old) = shop.released(&shop.count_pseudoprimes("1e14", 687_007)) {
        let [r_14, ours] = race(1, [&old, &shop.jimmy("psp 1e16 --shard 1/1 --output all")])?;
        for (kind, count) in [
            ("fermat", 4_744_920),
            ("euler-jacobi", 2_526_795),
            ("strong", 1_135_860),
            ("carmichael", 246_683),
        ] {
            shop.jimmy(&format!("merge all --count --kind {kind}"))
                .printing(&format!("{count}\n"))
                .run()?;
        }
        rows.push(
            Row::time_ratio("Base 2 to 1e16, once, against R(1e14)", ours, r_14)
                .must(50.0)
                .aim(20.0),
        );
    }
    let shard =
        |index, of| shop.jimmy(&format!("psp 2^64-1 --shard {index}/{of} --output part -q"));
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(10710);
    let usages = (0..SAMPLE).map(|_| shard(rng.random_range(1..=SHARDS), SHARDS).usage());
    let usages = usages.collect::<Result<Vec<_>>>()?;
    ensure!(std::fs::metadata(shop.path("part"))?.len() > 10_000, "a shard of 2^64 found nothing");
    let seconds: f64 = usages.iter().map(|usage| usage.core_seconds).sum();
    let days = seconds * f64::from(SHARDS) / f64::from(SAMPLE) / 86_400.0;
    let memory = usages.iter().map(|usage| usage.peak_memory).fold(0.0, f64::max);
    rows.extend([
        Row::amount("Base 2 to 2^64, from 24 random shards of 10,000", days, " core-days")
            .must(20.0)
            .aim(4.0),
        Row::amount("Their peak memory, on two threads", memory, " MiB").must(2048.0),
    ]);
    Ok(rows)
}

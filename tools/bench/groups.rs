//! What is measured against what, and the targets.

use std::fs::{self, File};
use std::io::{BufWriter, Write};

use anyhow::{Result, ensure};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use tempfile::TempDir;

use crate::measure::{Job, Row, race};

type Group = fn(&Workshop) -> Result<Vec<Row>>;

pub const GROUPS: [(&str, Group); 6] = [
    ("generate", generate),
    ("judge", judge),
    ("diff", diff),
    ("queries", queries),
    ("pseudoprimes", pseudoprimes),
    ("mousetrap", mousetrap),
];

const LONG_INPUT_LINES: u32 = 10_000_000;

/// A folder on the project's disk, with a table, the C baseline and judge inputs.
pub struct Workshop(TempDir);

impl Workshop {
    pub fn new() -> Result<Self> {
        let workshop = Self(TempDir::new_in(env!("CARGO_TARGET_TMPDIR"))?);
        let folder = workshop.0.path();
        fs::write(folder.join("baseline.c"), include_str!("baseline.c"))?;
        workshop.job("cc", "-O2 baseline.c -o baseline").run()?;
        workshop.generator("").run()?;
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(10710);
        for (name, lines) in [("short.txt", 2000), ("long.txt", LONG_INPUT_LINES)] {
            let mut file = BufWriter::new(File::create(folder.join(name))?);
            (0..lines)
                .try_for_each(|_| writeln!(file, "{}", rng.random_range(54..=2_000_000_000)))?;
            writeln!(file, "-1")?;
            file.into_inner()?.sync_all()?;
        }
        Ok(workshop)
    }

    fn job(&self, program: &str, arguments: &str) -> Job {
        Job::new(self.0.path(), program, arguments)
    }

    fn generator(&self, arguments: &str) -> Job {
        self.job(env!("CARGO_BIN_EXE_jimmy-gen"), arguments)
    }

    fn jimmy(&self, arguments: &str) -> Job {
        self.job(env!("CARGO_BIN_EXE_jimmy"), arguments)
    }

    fn baseline(&self, input: &str) -> Job {
        self.job(&self.0.path().join("baseline").to_string_lossy(), "").reading(input)
    }

    fn count_primes(&self) -> Job {
        self.job("primesieve", "2e9 --threads=2 --quiet").printing("98222287\n")
    }

    fn yardstick(&self) -> Job {
        self.job("primesieve", "1e10 --threads=2 --quiet").printing("455052511\n")
    }
}

fn generate(shop: &Workshop) -> Result<Vec<Row>> {
    let replacing = shop.generator("--output timed.table").printing(" 98229824 Jimmy numbers");
    let fresh = replacing.clone().after_removing("timed.table");
    let larger = shop.generator("--limit 2e10 --output larger.table").printing("(882206716 primes");
    let larger = larger.after_removing("larger.table");
    let [fresh_time, peer, replacing_time] = race(21, [&fresh, &shop.count_primes(), &replacing])?;
    let [larger_time, smaller_time] = race(5, [&larger, &fresh])?;
    shop.jimmy("diff 2e10-1e8 2e10 --table larger.table").printing(" 0 differences").run()?;
    let bytes = fs::metadata(shop.0.path().join("timed.table"))?.len();
    Ok(vec![
        Row::time_ratio(
            "Generate 2e9, written and synced, against `primesieve 2e9`",
            fresh_time,
            peer,
        )
        .must(1.5)
        .aim(1.0),
        Row::time_ratio("The same, also deleting the table that it replaces", replacing_time, peer),
        Row::amount("That file's size", bytes as f64 / 1e6, " MB").must(68.0),
        Row::amount("The generator's peak memory", fresh.peak_memory()?, " MiB").must(32.0),
        Row::time_ratio("Generate 2e10 against 2e9", larger_time, smaller_time).must(14.0),
        Row::amount("Its peak memory", larger.peak_memory()?, " MiB").must(64.0),
    ])
}

fn judge(shop: &Workshop) -> Result<Vec<Row>> {
    let times = |input: &str, rounds: usize| {
        let (ours, baseline) = (shop.jimmy("").reading(input), shop.baseline(input));
        ensure!(
            ours.digest()? == baseline.digest()?,
            "the answers to {input} differ from the baseline's"
        );
        race(rounds, [&ours, &baseline])
    };
    let ([long, long_baseline], [short, short_baseline]) =
        (times("long.txt", 5)?, times("short.txt", 501)?);
    Ok(vec![
        Row::speed_up("Judge 10 million random lines against the C baseline", long, long_baseline)
            .must(20.0)
            .aim(40.0),
        Row::time_ratio("Judge 2,000 random lines against the C baseline", short, short_baseline)
            .must(1.5)
            .aim(1.0),
    ])
}

fn diff(shop: &Workshop) -> Result<Vec<Row>> {
    let diff = shop
        .jimmy("diff")
        .printing("2000000000 numbers compared, 98229824 Jimmy numbers, 0 differences");
    let [ours, baseline] = race(5, [&diff, &shop.baseline("long.txt")])?;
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

fn queries(shop: &Workshop) -> Result<Vec<Row>> {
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

fn pseudoprimes(shop: &Workshop) -> Result<Vec<Row>> {
    let count = |range: &str, count: u64| {
        shop.jimmy(&format!("psp {range} --count")).printing(&format!("{count}\n"))
    };
    // The last 10^9 hold none, so the same search is checked on the window of the very last one.
    shop.jimmy("psp 18446744066047760377-5e8 18446744066047760377+5e8")
        .printing("18446744066047760377\n")
        .run()?;
    let jobs = [
        &shop.yardstick(),
        &count("1e12", 101_629),
        &count("1e13", 264_239),
        &count("2^64-1e9 2^64-1", 0),
    ];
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
            "The last 1e9 numbers below 2^64 against `primesieve 1e10`",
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

fn mousetrap(shop: &Workshop) -> Result<Vec<Row>> {
    let count =
        |arguments: &str| shop.job(env!("CARGO_BIN_EXE_mousetrap"), &format!("count {arguments}"));
    let plain = count("--ranks 14").printing("266242729\n");
    let reforms =
        count("--ranks 14 --by reforms").printing("1\t265434293\n2\t805947\n3\t2485\n4\t4\n");
    let [yardstick, plain_time, reforms_time] = race(9, [&shop.yardstick(), &plain, &reforms])?;
    let large = count("--ranks 19 --by reforms --shard 20000/46189 --output 19.shard");
    let memory = plain.peak_memory()?.max(reforms.peak_memory()?).max(large.peak_memory()?);
    Ok(vec![
        Row::time_ratio(
            "Mousetrap's count for 14 cards against `primesieve 1e10`",
            plain_time,
            yardstick,
        )
        .must(4.0)
        .aim(1.0),
        Row::time_ratio(
            "The same `--by reforms` against the plain count",
            reforms_time,
            plain_time,
        )
        .must(4.0)
        .aim(2.0),
        Row::amount(
            "Peak memory of those, and of a shard of 19 cards `--by reforms`",
            memory,
            " MiB",
        )
        .must(64.0),
    ])
}

//! The main job: the generator, the judge, the diff and the queries.

use std::{fs, io};

use anyhow::Result;
use jimmy::table::Table;

use crate::report::{Row, Unit};
use crate::workshop::{LONG_INPUT_LINES, Workshop};

pub fn generate(shop: &Workshop) -> Result<()> {
    let replacing = shop.generator("--output timed.table").printing(" 98229824 Jimmy numbers");
    let fresh = replacing.clone().after_removing("timed.table");
    let peer = ("`primesieve 2e9`", &shop.count_primes());
    shop.time_beside("Generate 2e9, written and synced", &fresh, &[peer])?;
    shop.time("The same, also deleting the table that it replaces", &replacing)?;
    let bytes = fs::metadata(shop.path("timed.table"))?.len();
    shop.report.row(Row::new("That file's size", bytes as f64 / 1e6, Unit::Named("MB")));
    shop.memory("The generator's peak memory", &[&fresh])?;

    let larger = shop.generator("--limit 2e10 --output larger.table").printing("(882206716 primes");
    let larger = larger.after_removing("larger.table");
    shop.time("Generate 2e10", &larger)?;
    shop.jimmy("diff 2e10-1e8 2e10 --table larger.table").printing(" 0 differences").run()?;
    shop.memory("Its peak memory", &[&larger])
}

pub fn judge(shop: &Workshop) -> Result<()> {
    let [long, short] = ["long.txt", "short.txt"].map(|input| shop.jimmy("").reading(input));
    let [baseline, tuned] = ["baseline", "tuned"].map(|name| shop.c_judge(name, "long.txt"));
    let short_baseline = shop.c_judge("baseline", "short.txt");
    let stream = shop.this_program("--judge-as-stream").reading("long.txt");
    let piped = long.clone().through_a_pipe();
    shop.check_same_output(&long, &[&baseline, &tuned, &stream, &piped])?;
    shop.check_same_output(&short, &[&short_baseline])?;

    let peers = [("the C baseline", &baseline), ("the tuned C judge", &tuned)];
    shop.time_beside("Judge 10 million random lines", &long, &peers)?;
    let work = "The same, in which each thread reads its own pieces of the file";
    shop.time_beside(work, &long, &[("one reader, as in `judge::answer`", &stream)])?;
    shop.time("The same through a pipe from `cat`", &piped)?;
    shop.time_beside("Judge 2,000 random lines", &short, &[("the C baseline", &short_baseline)])
}

/// What `jimmy < FILE` would be without its own way of reading files. A pipe would not show that,
/// as it adds a copy and a process.
pub fn judge_as_stream() -> Result<()> {
    let (table, run) = (Table::open("jimmy.table")?, jimmy::Run::default());
    Ok(jimmy::judge::answer(Some(&table), io::stdin().lock(), io::stdout().lock(), run)?)
}

pub fn diff(shop: &Workshop) -> Result<()> {
    let summary = "2000000000 numbers compared, 98229824 Jimmy numbers, 0 differences";
    let (diff, baseline) =
        (shop.jimmy("diff").printing(summary), shop.c_judge("baseline", "long.txt"));
    let (mut row, peer) = shop.measure("Diff the whole table", &diff, &[&baseline], 1.0)?;
    if let [Some(seconds)] = peer[..] {
        row = row.beside("the C baseline, projected", seconds * 2e9 / f64::from(LONG_INPUT_LINES));
    }
    shop.report.row(row);
    Ok(())
}

pub fn queries(shop: &Workshop) -> Result<()> {
    let (list, peer) =
        (shop.jimmy("list 2e9 --only primes"), shop.job("primesieve", "2e9 -p --threads=2"));
    shop.check_same_output(&list, &[&peer])?;
    shop.time_beside("`jimmy list 2e9 --only primes`", &list, &[("`primesieve 2e9 -p`", &peer)])?;
    let count = shop.jimmy("count 2e9").printing("98229824\n");
    shop.time_beside("`jimmy count 2e9`", &count, &[("`primesieve 2e9`", &shop.count_primes())])
}

//! The main job: the generator, the judge, the diff and the queries.

use std::fs;
use std::io::{self, Read, Write};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use jimmy::cli::Output;
use jimmy::table::Table;

use crate::job::Job;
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
    shop.check_same_output(&long, &[&baseline, &tuned, &stream, &long.clone().between_pipes()])?;
    shop.check_same_output(&short, &[&short_baseline])?;
    long.clone().writing_a_file().run()?;
    shop.check_same_output(&long, &[&shop.job("cat", "answers.txt").not_a_peer()])?;
    let bytes = fs::metadata(shop.path("answers.txt"))?.len();
    let floor = shop.this_program(&format!("--only-move {bytes}")).reading("long.txt");

    let ways = [
        ("Judge 10 million random lines, from pipe to pipe", Job::between_pipes as fn(Job) -> Job),
        ("The same from file to file", Job::writing_a_file),
        ("The same from a file into `/dev/null`", std::convert::identity),
    ];
    for (work, way) in ways {
        let [ours, floor, baseline, tuned, stream] =
            [&long, &floor, &baseline, &tuned, &stream].map(|job| way(job.clone()));
        let others = [
            ("the floor", &floor),
            ("the C baseline", &baseline),
            ("the tuned C judge", &tuned),
            ("`judge::answer`", &stream),
        ];
        shop.time_beside(work, &ours, &others)?;
    }
    shop.time_beside("Judge 2,000 random lines", &short, &[("the C baseline", &short_baseline)])
}

/// What the judge would be without its own way of reading files and pipes.
pub fn judge_as_stream() -> Result<()> {
    let (table, run) = (Table::open("jimmy.table")?, jimmy::Run::default());
    as_a_program(|out| Ok(jimmy::judge::answer(Some(&table), io::stdin().lock(), out, run)?))
}

/// The judge's floor: it reads all its input and writes `bytes` as it goes, with no work between.
pub fn only_move(mut bytes: usize) -> Result<()> {
    let (mut input, answers) = (vec![0; 128 << 10], vec![b'\n'; 512 << 10]);
    as_a_program(|out| {
        while let count @ 1.. = io::stdin().read(&mut input)? {
            // An answer is about 3.1 times as long as its line. The last write makes up the rest.
            let share = bytes.min(count * 31 / 10);
            out.write_all(&answers[..share])?;
            bytes -= share;
        }
        Ok(out.write_all(&vec![b'\n'; bytes])?)
    })
}

/// With the programs' own standard output, which widens pipes.
fn as_a_program(body: impl FnOnce(&mut Output) -> Result<()>) -> Result<()> {
    let code = jimmy::cli::with_output(|out| body(out).map(|()| ExitCode::SUCCESS));
    ensure!(code == ExitCode::SUCCESS, "it failed");
    Ok(())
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

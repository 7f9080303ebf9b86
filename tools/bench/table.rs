//! Times the work on the table of Jimmy numbers: generating it, answering contest inputs from it,
//! comparing it with answers that are computed afresh (`jimmy diff`), and querying it.

use std::fs;
use std::io::{self, Read, Write};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use jimmy::cli::Output;
use jimmy::table::Table;

use crate::harness::{Harness, LONG_INPUT_LINES, Measured};
use crate::invocation::Invocation;
use crate::report::{Row, Unit};

/// The peer of the generator. It counts the primes up to the table's limit, and writes no file.
fn count_primes(harness: &Harness) -> Invocation {
    harness.peer("primesieve", "2e9 --threads=2 --quiet").printing("98222287\n")
}

pub fn generate(harness: &Harness) -> Result<()> {
    let replacing = harness.generator("--output timed.table").printing(" 98229824 Jimmy numbers");
    let fresh = replacing.clone().after_removing("timed.table");
    let peer = ("`primesieve 2e9`", &count_primes(harness));
    harness.time_beside("Generate 2e9, written and synced", &fresh, &[peer])?;
    harness.time("The same, also deleting the table that it replaces", &replacing)?;
    let bytes = fs::metadata(harness.path("timed.table"))?.len();
    harness.report.row(Row::new("That file's size", bytes as f64 / 1e6, Unit::Named("MB")));
    harness.peak_memory("The generator's peak memory", &[&fresh])?;

    let larger =
        harness.generator("--limit 2e10 --output larger.table").printing("(882206716 primes");
    let larger = larger.after_removing("larger.table");
    harness.time("Generate 2e10", &larger)?;
    harness.jimmy("diff 2e10-1e8 2e10 --table larger.table").printing(" 0 differences").run()?;
    harness.peak_memory("Its peak memory", &[&larger])
}

pub fn judge(harness: &Harness) -> Result<()> {
    judge_long_input(harness)?;
    let short = harness.jimmy("").reading("short.txt");
    let baseline = harness.c_program("baseline", "short.txt");
    harness.check_same_output(&short, &[&baseline])?;
    harness.time_beside("Judge 2,000 random lines", &short, &[("the C baseline", &baseline)])
}

fn judge_long_input(harness: &Harness) -> Result<()> {
    let long = harness.jimmy("").reading("long.txt");
    let baseline = harness.c_program("baseline", "long.txt");
    let tuned = harness.c_program("tuned", "long.txt");
    let stream = harness.benchmark_itself("--judge-as-stream")?.reading("long.txt");
    harness
        .check_same_output(&long, &[&baseline, &tuned, &stream, &long.clone().between_pipes()])?;
    long.clone().writing_a_file().run()?;
    harness.check_same_output(&long, &[&harness.tool("cat", "answers.txt")])?;
    let bytes = fs::metadata(harness.path("answers.txt"))?.len();
    let floor = harness.benchmark_itself(&format!("--only-move {bytes}"))?.reading("long.txt");

    let connections = [
        (
            "Judge 10 million random lines, from pipe to pipe",
            Invocation::between_pipes as fn(Invocation) -> Invocation,
        ),
        ("The same from file to file", Invocation::writing_a_file),
        ("The same from a file into `/dev/null`", std::convert::identity),
    ];
    for (work, connect) in connections {
        let others = [
            ("the floor", &connect(floor.clone())),
            ("the C baseline", &connect(baseline.clone())),
            ("the tuned C judge", &connect(tuned.clone())),
            ("`judge::answer`", &connect(stream.clone())),
        ];
        harness.time_beside(work, &connect(long.clone()), &others)?;
    }
    Ok(())
}

/// Judges standard input with `judge::answer`, which takes any reader. Its time shows what
/// `jimmy` gains by treating files and pipes specially.
pub fn judge_as_stream() -> Result<()> {
    let table = Table::open("jimmy.table")?;
    let run = jimmy::Run::default();
    as_a_program(|out| Ok(jimmy::judge::answer(Some(&table), io::stdin().lock(), out, run)?))
}

/// Reads all of standard input and writes `bytes` bytes meanwhile, with no other work. Its time is
/// the floor: no judge that reads and writes as much can be faster.
pub fn only_move(mut bytes: usize) -> Result<()> {
    let mut input = vec![0; 128 << 10];
    let answers = vec![b'\n'; 512 << 10];
    as_a_program(|out| {
        while let count @ 1.. = io::stdin().read(&mut input)? {
            // An answer is about 3.1 times as long as its input line. Any bytes that are still owed at
            // the end of the input are written after the loop.
            let share = bytes.min(count * 31 / 10);
            out.write_all(&answers[..share])?;
            bytes -= share;
        }
        Ok(out.write_all(&vec![b'\n'; bytes])?)
    })
}

/// Runs `body` with the writer that our programs use for standard output. That writer enlarges a pipe's
/// buffer, so `body` gets the same advantage as `jimmy`.
fn as_a_program(body: impl FnOnce(&mut Output) -> Result<()>) -> Result<()> {
    let code = jimmy::cli::with_output(|out| body(out).map(|()| ExitCode::SUCCESS));
    ensure!(code == ExitCode::SUCCESS, "the stand-in for the judge failed");
    Ok(())
}

pub fn diff(harness: &Harness) -> Result<()> {
    let summary = "2000000000 numbers compared, 98229824 Jimmy numbers, 0 differences";
    let diff = harness.jimmy("diff").printing(summary);
    let baseline = harness.c_program("baseline", "long.txt");
    let Measured { mut row, others } =
        harness.measure("Diff the whole table", &diff, &[&baseline], 1.0)?;
    if let [Some(seconds)] = others[..] {
        // The baseline answers only the long input. Its time is scaled up to all 2e9 numbers.
        row = row.beside("the C baseline, projected", seconds * 2e9 / f64::from(LONG_INPUT_LINES));
    }
    harness.report.row(row);
    Ok(())
}

pub fn queries(harness: &Harness) -> Result<()> {
    let list = harness.jimmy("list 2e9 --only primes");
    let peer = harness.peer("primesieve", "2e9 -p --threads=2");
    harness.check_same_output(&list, &[&peer])?;
    harness.time_beside(
        "`jimmy list 2e9 --only primes`",
        &list,
        &[("`primesieve 2e9 -p`", &peer)],
    )?;

    let count = harness.jimmy("count 2e9").printing("98229824\n");
    harness.time_beside(
        "`jimmy count 2e9`",
        &count,
        &[("`primesieve 2e9`", &count_primes(harness))],
    )
}

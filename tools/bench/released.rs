//! The same commands against the first release.

use anyhow::Result;

use crate::measure::{Job, Row, race};
use crate::pseudoprimes::top_window;
use crate::workshop::Workshop;

/// Two medians of one program differ by up to this on a shared machine.
const NO_SLOWER: f64 = 1.05;

pub fn main_job(shop: &Workshop) -> Result<Vec<Row>> {
    let generate = shop.generator("--output timed.table").printing(" 98229824 Jimmy numbers");
    let cases = [
        ("Generate 2e9", 41, 0.85, generate.after_removing("timed.table")),
        ("Judge 10 million lines", 41, 0.7, shop.jimmy("").reading("long.txt")),
        ("Judge 2,000 lines", 1001, 0.85, shop.jimmy("").reading("short.txt")),
        ("Diff the whole table", 5, NO_SLOWER, shop.jimmy("diff").printing(" 0 differences")),
    ];
    cases
        .iter()
        .filter_map(|(work, rounds, must, job)| row(shop, work, *rounds, *must, job))
        .collect()
}

pub fn released(shop: &Workshop) -> Result<Vec<Row>> {
    let cases = [
        ("List the primes to 2e9", 11, shop.jimmy("list 2e9 --only primes")),
        ("Count to 2e9", 501, shop.jimmy("count 2e9").printing("98229824\n")),
        ("Pseudoprimes to 1e8", 101, shop.count_pseudoprimes("1e8", 2057)),
        ("Pseudoprimes to 1e12", 5, shop.count_pseudoprimes("1e12", 101_629)),
        ("The window below 2^64", 3, top_window(shop)),
        ("Mousetrap, 14 cards", 11, shop.mousetrap("count --ranks 14").printing("266242729\n")),
        (
            "The same `--by reforms`",
            7,
            shop.mousetrap("count --ranks 14 --by reforms").printing("4\t4\n"),
        ),
    ];
    cases
        .iter()
        .filter_map(|(work, rounds, job)| row(shop, work, *rounds, NO_SLOWER, job))
        .collect()
}

/// Nothing, unless the first release's path was given.
fn row(shop: &Workshop, work: &str, rounds: usize, must: f64, job: &Job) -> Option<Result<Row>> {
    let (old, work) = (shop.released(job)?, format!("{work}, against the first release"));
    Some(race(rounds, [job, &old]).map(|[ours, old]| Row::time_ratio(&work, ours, old).must(must)))
}

//! The same commands against the first release.

use anyhow::Result;

use crate::measure::{Row, race};
use crate::pseudoprimes::top_window;
use crate::workshop::Workshop;

/// Two medians of one program differ by up to this on a shared machine.
const NO_SLOWER: f64 = 1.05;

pub fn released(shop: &Workshop) -> Result<Vec<Row>> {
    let generate = shop.generator("--output timed.table").printing(" 98229824 Jimmy numbers");
    let cases = [
        ("Generate 2e9", 31, generate.after_removing("timed.table")),
        ("Judge 10 million lines", 31, shop.jimmy("").reading("long.txt")),
        ("Judge 2,000 lines", 1001, shop.jimmy("").reading("short.txt")),
        ("Diff the whole table", 5, shop.jimmy("diff").printing(" 0 differences")),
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
    let mut rows = Vec::new();
    for (work, rounds, job) in cases {
        let Some(old) = shop.released(&job) else { break };
        let [ours, theirs] = race(rounds, [&job, &old])?;
        rows.push(
            Row::time_ratio(&format!("{work}, against the first release"), ours, theirs)
                .must(NO_SLOWER),
        );
    }
    Ok(rows)
}

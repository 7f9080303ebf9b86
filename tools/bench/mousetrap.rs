//! The card games.

use anyhow::Result;

use crate::measure::{Row, race};
use crate::workshop::Workshop;

/// Each count with a line of its output, its rounds, and its must and aim against the yardstick.
const COUNTS: [(&str, &str, usize, f64, f64); 6] = [
    ("--ranks 14", "266242729\n", 9, 4.0, 1.0),
    ("--game modular --ranks 12", "50436488\n", 5, 1.0, 0.3),
    ("--game modular --ranks 14", "21487954601\n", 1, 200.0, 30.0),
    ("--game modular --ranks 11 --by reforms", "endless\t3702258\n", 3, 20.0, 5.0),
    ("--game modular --ranks 6 --suits 2 --by hits", "0\t925705\n", 5, 1.0, 0.3),
    ("--game hlm --ranks 13 --suits 2 --at-bound", "986994\n", 5, 1.0, 0.3),
];

pub fn mousetrap(shop: &Workshop) -> Result<Vec<Row>> {
    let count = |arguments: &str| shop.mousetrap(&format!("count {arguments}"));
    let mut rows = Vec::new();
    for (arguments, line, rounds, must, aim) in COUNTS {
        let [ours, yardstick] =
            race(rounds, [&count(arguments).printing(line), &shop.yardstick()])?;
        let work = format!("`count {arguments}` against `primesieve 1e10`");
        rows.push(Row::time_ratio(&work, ours, yardstick).must(must).aim(aim));
    }
    let plain = count("--ranks 14 --method backward").printing("266242729\n");
    let reforms =
        count("--ranks 14 --by reforms").printing("1\t265434293\n2\t805947\n3\t2485\n4\t4\n");
    let [plain_time, reforms_time] = race(7, [&plain, &reforms])?;
    let work = "`count --ranks 14 --by reforms` against the backward count that it extends";
    rows.push(Row::time_ratio(work, reforms_time, plain_time).must(4.0).aim(2.0));

    let large = count("--ranks 19 --by reforms --shard 20000/46189 --output 19.shard");
    let memory =
        count("--ranks 14").peak_memory()?.max(reforms.peak_memory()?).max(large.peak_memory()?);
    let work = "Peak memory of 14 cards, and of a shard of 19 cards `--by reforms`";
    rows.push(Row::amount(work, memory, " MiB").must(64.0));
    let (cut, _) = shop.jimmy("order 1e6 --cut 333333").run()?;
    rows.push(Row::amount("`jimmy order 1e6 --cut 333333`", cut, " s").must(1.0));
    Ok(rows)
}

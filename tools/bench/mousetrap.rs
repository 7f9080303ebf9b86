//! The card games.

use anyhow::Result;

use crate::measure::{Row, race};
use crate::workshop::Workshop;

pub fn mousetrap(shop: &Workshop) -> Result<Vec<Row>> {
    let count = |arguments: &str| shop.mousetrap(&format!("count {arguments}"));
    let plain = count("--ranks 14").printing("266242729\n");
    let reforms =
        count("--ranks 14 --by reforms").printing("1\t265434293\n2\t805947\n3\t2485\n4\t4\n");
    let [yardstick, plain_time, reforms_time] = race(9, [&shop.yardstick(), &plain, &reforms])?;
    let at_bound = count("--game hlm --ranks 13 --suits 2 --at-bound").printing("986994\n");
    let [at_bound_yardstick, at_bound_time] = race(5, [&shop.yardstick(), &at_bound])?;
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
        Row::time_ratio(
            "He Loves Me, 13 x 2, `--at-bound` against `primesieve 1e10`",
            at_bound_time,
            at_bound_yardstick,
        )
        .must(1.0)
        .aim(0.3),
        Row::amount(
            "Peak memory of 14 cards, and of a shard of 19 cards `--by reforms`",
            memory,
            " MiB",
        )
        .must(64.0),
    ])
}

//! The tools for authors of primality tests.

use std::fs::{self, File};
use std::io::{BufWriter, Write};

use anyhow::{Result, ensure};
use jimmy::pseudoprime::{Bases, Kind};

use crate::measure::{Row, race};
use crate::workshop::Workshop;

/// Of each half of the filter's list.
const HALF_LIST: usize = 5_000_000;

pub fn witness(shop: &Workshop) -> Result<Vec<Row>> {
    let witness = |bases: &str, n: u64| {
        shop.jimmy(&format!("witness {bases}")).printing(&format!("{n} = ")).exiting(1)
    };
    let filter = shop.jimmy("filter list --base 2,3,5 --kind strong --count");
    let filter = filter.printing(&format!("{}\n", write_list(shop)?));
    let jobs = [
        &shop.yardstick(),
        &witness("2 7 61", 4_759_123_141),
        &witness("2 3 7 61 24251", 669_094_855_201),
        &witness("2 3 5 7 11 13 17", 341_550_071_728_321),
        &filter,
        &shop.jimmy("cases --max 2^64-1").printing("3825123056546413051\n"),
    ];
    let [yardstick, three, five, seven, filtered, cases] = race(3, jobs)?;
    let row = |work: &str, ours, must, aim| {
        Row::time_ratio(&format!("{work} against `primesieve 1e10`"), ours, yardstick)
            .must(must)
            .aim(aim)
    };
    Ok(vec![
        row("`witness 2 7 61`", three, 0.2, 0.05),
        row("`witness 2 3 7 61 24251`", five, 1.5, 0.3),
        row("`witness` of the primes to 17", seven, 40.0, 5.0),
        row("`filter --base 2,3,5 --kind strong` of 10 million", filtered, 6.0, 2.0),
        row("`cases --max 2^64-1`", cases, 5.0, 0.5),
        Row::amount("That filter's peak memory", filter.peak_memory()?, " MiB"),
    ])
}

/// Repeats the pseudoprimes to 10^12, and those above 2^50 of a shard, and returns how many pass.
fn write_list(shop: &Workshop) -> Result<usize> {
    shop.jimmy("psp 1e12 --output small").run()?;
    shop.jimmy("psp 1e18 --shard 1/3000 --output part").run()?;
    let (small, shard) =
        (fs::read_to_string(shop.path("small"))?, fs::read_to_string(shop.path("part"))?);
    let numbers = |text: &str| {
        Vec::from_iter(text.split(['\n', '"']).filter_map(|word| word.parse::<u64>().ok()))
    };
    let (small, mut large) = (numbers(&small), numbers(shard.lines().nth(2).unwrap_or_default()));
    large.retain(|&n| n > 1 << 50);
    ensure!(large.len() > 1000, "the shard holds too few large pseudoprimes");
    let (mut file, bases, mut passing) =
        (BufWriter::new(File::create(shop.path("list"))?), Bases::new(&[2, 3, 5])?, 0);
    for half in [small, large] {
        let verdicts =
            Vec::from_iter(half.iter().map(|&n| (n, bases.is_pseudoprime(n, Kind::Strong))));
        for (n, passes) in verdicts.into_iter().cycle().take(HALF_LIST) {
            writeln!(file, "{n}")?;
            passing += usize::from(passes);
        }
    }
    file.flush()?;
    Ok(passing)
}

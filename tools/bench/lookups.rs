//! Lookups from a program of one's own, in Rust or in Python.

use std::time::Instant;

use anyhow::{Context, Result, ensure};
use jimmy::table::{DEFAULT_LIMIT, Table};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use rayon::ThreadPoolBuilder;

use crate::measure::{Row, median};
use crate::workshop::Workshop;

const ROUNDS: usize = 21;

pub fn lookups(shop: &Workshop) -> Result<Vec<Row>> {
    let table = Table::open(shop.path("jimmy.table"))?;
    let sieve = primal::Sieve::new(DEFAULT_LIMIT as usize);
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(10710);
    let numbers = Vec::from_iter((0..10_000_000).map(|_| rng.random_range(2..=DEFAULT_LIMIT)));
    let times = |threads: usize| {
        let pool = ThreadPoolBuilder::new().num_threads(threads).build()?;
        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        for _ in 0..ROUNDS {
            let began = Instant::now();
            let answers = pool.install(|| table.contains_each(&numbers))?;
            ours.push(began.elapsed().as_secs_f64());
            let began = Instant::now();
            let primes = Vec::from_iter(numbers.iter().map(|&n| sieve.is_prime(n as usize)));
            theirs.push(began.elapsed().as_secs_f64());
            let is_pseudoprime = |n| jimmy::pseudoprime::Pseudoprime::new(n).is_some();
            let agrees = |at: usize| answers[at] == primes[at] || is_pseudoprime(numbers[at]);
            ensure!((0..numbers.len()).all(agrees), "the lookups differ from primal's");
        }
        Ok((median(ours), median(theirs)))
    };
    let ((two, peer), (one, peer_again)) = (times(2)?, times(1)?);
    let work = "`contains_each` of 10 million random numbers against a loop of `primal`'s sieve";
    Ok(vec![
        Row::speed_up(work, two, peer).must(2.0).aim(4.0),
        Row::speed_up("The same on one thread, as that loop is", one, peer_again),
    ])
}

pub fn python(shop: &Workshop) -> Result<Vec<Row>> {
    if shop.job("python3", "-c").with_word("import jimmy").run().is_err() {
        eprintln!("python3 cannot import jimmy, so its row is left out");
        return Ok(Vec::new());
    }
    let script = shop.job("python3", "-c").with_word(include_str!("contains.py"));
    let (_, printed) = script.with_word("jimmy.table").printing("").run()?;
    let (ours, theirs) = printed.trim().split_once(' ').context("two times were expected")?;
    let work = "Python's `contains` of a million random numbers against a loop of `pow`";
    Ok(vec![Row::speed_up(work, ours.parse()?, theirs.parse()?)])
}

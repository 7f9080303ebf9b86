//! Whether a small test set kills the wrong programs that contestants write. A set *kills* a program
//! if the program is wrong, or too slow, on at least one of its numbers.
//!
//! The programs here are written out as contestants write them, and share nothing with the models in
//! `src/cases/mistakes.rs` that choose the order of the cases. No model may be added for one of
//! these programs, or the scores would mean nothing.

mod factoring;
mod primality;

use std::collections::BTreeSet;

use jimmy::Run;
use jimmy::check::{Cases, FormatOptions, Problem, TestFolder, TestSet};

const MAX: u64 = 1_000_000_000_000_000_000;

/// The numbers of `jimmy cases --min 1 --max 1e18`.
fn test_set(problem: Problem, count: u64, seed: u64) -> Vec<u64> {
    let mut cases = Cases::new(problem);
    cases.min = Some(1);
    cases.max = Some(MAX.into());
    cases.count = Some(count);
    cases.seed = seed;
    let set = TestSet::new(&cases, &FormatOptions::default(), Run::default()).unwrap();
    set.numbers().map(|n| n as u64).collect()
}

fn multiply(a: u64, b: u64, n: u64) -> u64 {
    (u128::from(a) * u128::from(b) % u128::from(n)) as u64
}

/// Prints a score, and asserts that at least `least` programs were killed.
#[track_caller]
fn assert_score(set: &str, programs: usize, survivors: &[&str], least: usize) {
    let killed = programs - survivors.len();
    println!("{set}: killed {killed} of {programs}, but not {survivors:?}");
    assert!(killed >= least);
}

#[test]
fn other_seeds_give_other_numbers() {
    let [first, second] =
        [1, 2].map(|seed| BTreeSet::from_iter(test_set(Problem::Prime, 1000, seed)));
    let shared = first.intersection(&second).count();
    println!("two seeds share {shared} of 1000");
    assert!(first.len() == 1000 && shared < 300);
    let single = BTreeSet::from_iter((1..=10).map(|seed| test_set(Problem::Prime, 1, seed)));
    assert!(single.len() >= 5, "{single:?}");
}

/// It takes about 4^k products p(2p-1) to expose k random bases.
#[test]
fn a_range_of_one_bit_length_gets_many_products_against_random_bases() {
    let mut cases = Cases::new(Problem::Prime);
    cases.min = Some(1 << 63);
    cases.count = Some(300);
    let batch = cases.batches(Run::default()).unwrap().next().unwrap().unwrap();
    let products = batch.iter().filter(|case| case.family() == "products p(2p-1)").count();
    assert!(products >= 64, "{products}");
}

#[test]
fn a_smaller_count_takes_the_beginning_of_the_order_and_files_share_it_out() {
    let mut cases = Cases::new(Problem::Prime);
    cases.max = Some(1 << 30);
    cases.count = Some(120);
    let batch = cases.batches(Run::default()).unwrap().next().unwrap().unwrap();
    let order = Vec::from_iter(batch.iter().map(|case| case.n));

    cases.count = Some(40);
    let options = FormatOptions::default();
    let set = Vec::from_iter(TestSet::new(&cases, &options, Run::default()).unwrap().numbers());
    assert_eq!(BTreeSet::from_iter(&set), BTreeSet::from_iter(&order[..40]));
    assert!(set != order[..40] && !set.is_sorted());

    let folder = TestFolder::new(&cases, 3, &options, Run::default()).unwrap();
    for (index, set) in folder.sets().iter().enumerate() {
        let dealt = order.iter().copied().skip(index).step_by(3);
        assert_eq!(BTreeSet::from_iter(set.numbers()), BTreeSet::from_iter(dealt));
    }
}

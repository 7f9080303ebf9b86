//! Tests that take one base from a hashed table, in which one bucket is wrong. Most apply base 2 first.
//!
//! The wrong bucket holds a random base. It is *exposed* by a strong base-2 pseudoprime that hashes
//! to that bucket and also passes the random base.

use std::borrow::Borrow;

use jimmy::Case;
use rand::RngExt;

use super::parts::{PRIMES, miller_rabin, trial_division};
use super::{CASES_TO_64_BITS, cases};

/// Asserts that the cases expose at least nine buckets in ten, if each in turn is the wrong one.
/// `tables` has the number of buckets of each table that is tried.
fn assert_score(cases: impl Iterator<Item = impl Borrow<Case>>, tables: &[usize]) {
    // Such tests treat the numbers below 2^32 separately, and a prime passes any base.
    let composites = cases.filter(|case| case.borrow().n >> 32 != 0 && !case.borrow().is_prime());
    let reaches_table = |&n: &u128| miller_rabin(n, &[2]) && trial_division(n, &PRIMES).is_none();
    let reaching = Vec::from_iter(composites.map(|case| case.borrow().n).filter(reaches_table));
    let mut random = crate::seeded();
    let mut failures = Vec::new();
    for &buckets in tables {
        let bases = Vec::from_iter((0..buckets).map(|_| random.random_range(3..1 << 16)));
        let mut is_exposed = vec![false; buckets];
        for &n in &reaching {
            let bucket = ((n as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40) as usize % buckets;
            is_exposed[bucket] = is_exposed[bucket] || miller_rabin(n, &[bases[bucket]]);
        }
        let escaped = Vec::from_iter((0..buckets).filter(|&bucket| !is_exposed[bucket]));
        let score = format!("caught {} of {buckets}", buckets - escaped.len());
        println!("{score}");
        if escaped.len() * 10 > buckets {
            failures.push(format!("{score}, but not the buckets {escaped:?}"));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn a_small_table_has_a_bad_bucket() {
    assert_score(CASES_TO_64_BITS.iter(), &[16, 128]);
}

#[test]
fn six_hundred_thousand_cases_expose_a_table_of_16_384() {
    assert_score(cases(64, 600_000), &[16_384]);
}

#[test]
#[ignore = "makes three million cases"]
fn a_large_table_has_a_bad_bucket() {
    assert_score(cases(64, 3_000_000), &[16_384, 65_536]);
}

/// A test for 32 bits may have just one base, after a division by the primes up to 7. Each bucket gets
/// 40 wrong bases in turn.
#[test]
#[ignore = "makes the beginning of the default list, and tries 40 tables on it"]
fn a_table_of_256_bases_with_no_base_2_before_it_has_a_bad_bucket() {
    const BUCKETS: usize = 256;
    const TABLES: usize = 40;
    let mut buckets = vec![Vec::new(); BUCKETS];
    for case in cases(32, 4_200_000).take(1_200_000) {
        if !case.is_prime() && trial_division(case.n, &PRIMES[..4]).is_none() {
            buckets[((case.n as u32).wrapping_mul(0x9e37_79b1) >> 24) as usize].push(case.n);
        }
    }
    let mut random = crate::seeded();
    let mut caught = 0;
    for composites in &buckets {
        for _ in 0..TABLES {
            let base = random.random_range(2..1 << 16);
            caught += usize::from(composites.iter().any(|&n| miller_rabin(n, &[base])));
        }
    }
    println!("caught {caught} of {}", BUCKETS * TABLES);
    assert!(caught * 100 >= BUCKETS * TABLES * 99);
}

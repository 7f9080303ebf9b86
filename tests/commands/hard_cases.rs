//! `jimmy cases --max`, against the wrong primality tests that people write.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::Sandbox;

const PRIMES: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];
const SEVEN: [u64; 7] = [2, 325, 9375, 28178, 450_775, 9_780_504, 1_795_265_022];

type Product = fn(u64, u64, u64) -> u64;

fn exact(a: u64, b: u64, n: u64) -> u64 {
    (u128::from(a) * u128::from(b) % u128::from(n)) as u64
}

fn power(base: u64, exponent: u64, n: u64, mul: Product) -> u64 {
    (0..64).rev().fold(1, |x, bit| {
        if exponent >> bit & 1 == 1 { mul(mul(x, x, n), base % n, n) } else { mul(x, x, n) }
    })
}

fn round(n: u64, base: u64, mul: Product) -> bool {
    let twos = (n - 1).trailing_zeros();
    let first = power(base, n >> twos, n, mul);
    first == 1
        || std::iter::successors(Some(first), |&x| Some(mul(x, x, n)))
            .take(twos as usize)
            .any(|x| x == n - 1)
}

pub fn miller_rabin(n: u64, bases: &[u64]) -> bool {
    bases.iter().all(|&base| base % n == 0 || round(n, base, exact))
}

fn cases(flags: &str) -> Vec<u64> {
    let printed = Sandbox::new().stdout(&format!("jimmy cases {flags}"));
    printed.strip_suffix("-1\n").unwrap().lines().map(|line| line.parse().unwrap()).collect()
}

/// Whether a test of odd numbers above 1 is wrong on one of the cases.
fn catches(cases: &[u64], mut test: impl FnMut(u64) -> bool) -> bool {
    cases.iter().any(|&n| n > 1 && n % 2 == 1 && test(n) != miller_rabin(n, &PRIMES))
}

#[test]
fn the_cases_are_distinct_in_range_and_seeded() {
    for (max, count, len) in [
        (1, 2000, 1),
        (500, 2000, 500),
        (2001, 2000, 2000),
        (1 << 31, 5, 5),
        (u64::MAX, 9000, 9000),
    ] {
        let found = cases(&format!("--max {max} --count {count}"));
        assert!(
            found.len() == len
                && found.is_sorted_by(|a, b| a < b)
                && found[0] >= 1
                && found[len - 1] <= max
        );
    }
    let found = cases("--max 1e12");
    assert!(found == cases("--max 1e12 --threads 1") && found != cases("--max 1e12 --seed 1"));
    assert!(
        [1, 2, 4, 9, 341, 561, 1891, 2047, 1_194_649, 1_373_653, 25_326_001]
            .iter()
            .all(|n| found.contains(n))
    );
}

#[test]
fn tests_of_fermat_and_euler_and_random_bases_are_caught() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(10710);
    for max in ["2^32", "2^64-1"] {
        let cases = cases(&format!("--max {max}"));
        assert!(catches(&cases, |n| PRIMES
            .iter()
            .all(|&b| b % n == 0 || power(b, n - 1, n, exact) == 1)));
        assert!(catches(&cases, |n| PRIMES
            .iter()
            .all(|&b| b % n == 0 || [1, n - 1].contains(&power(b, n / 2, n, exact)))));
        for _ in 0..20 {
            let bases: [u64; 3] = rng.random();
            assert!(catches(&cases, |n| miller_rabin(n, &bases)), "{max} {bases:?}");
        }
    }
}

#[test]
fn witness_sets_that_are_too_short_or_wrongly_used_are_caught() {
    let cases = cases("--max 2^64-1");
    assert!(!catches(&cases, |n| miller_rabin(n, &SEVEN)));
    assert!((1..12).all(|len| catches(&cases, |n| miller_rabin(n, &PRIMES[..len]))));
    for left_out in SEVEN {
        assert!(
            catches(&cases, |n| miller_rabin(n, &SEVEN.map(|b| if b == left_out { 0 } else { b }))),
            "{left_out}"
        );
    }
    // A short set in one range, which may begin past its first failure.
    for (bases, range) in [
        (&[2, 7, 61][..], 0..=4_759_123_141),
        (&[2, 3], 1 << 30..=1 << 32),
        (&[31, 73], 0..=9_080_191),
    ] {
        assert!(
            catches(&cases, |n| miller_rabin(n, if range.contains(&n) { bases } else { &SEVEN })),
            "{bases:?}"
        );
    }
    assert!(catches(&cases, |n| n < 1000 && miller_rabin(n, &SEVEN)
        || SEVEN.iter().all(|&b| round(n, b, exact))));
    assert!(catches(&cases, |n| SEVEN.iter().all(|&b| b >= n || round(n, b, exact))
        || (n < 400 && miller_rabin(n, &SEVEN))));
}

#[test]
fn overflow_and_rounding_are_caught_just_past_where_they_begin() {
    let by_doubling: Product = |a, b, n| {
        (0..64)
            .rev()
            .fold(0, |x: u64, bit| (x.wrapping_mul(2) % n).wrapping_add(a * (b >> bit & 1)) % n)
    };
    let products: [(&str, Product); 5] = [
        ("2^17", |a, b, n| u64::from((a * b) as u32) % n),
        ("2^32", |a, b, n| (a.wrapping_mul(b) as i64 % n as i64) as u64),
        ("2^33", |a, b, n| a.wrapping_mul(b) % n),
        ("2^54", |a, b, n| exact(a, b, n) as f64 as u64),
        ("2^64-1", by_doubling),
    ];
    for (max, mul) in products {
        assert!(
            catches(&cases(&format!("--max {max} --count 300")), |n| PRIMES
                .iter()
                .all(|&b| b % n == 0 || round(n, b, mul))),
            "{max}"
        );
    }
}

#[test]
fn failures_of_the_user_s_own_set_are_added() {
    // The second is a well-known set with one base mistyped.
    for bases in [
        &[1_234_567, 7_654_321, 99, 100][..],
        &[2, 325, 9375, 28178, 450_775, 9_780_504, 1_795_265_023],
    ] {
        let words = Vec::from_iter(bases.iter().map(u64::to_string)).join(",");
        assert!(
            catches(&cases(&format!("--max 1e17 --count 30 --base {words}")), |n| miller_rabin(
                n, bases
            )),
            "{bases:?}"
        );
    }
}

//! The families of numbers that are hard to factor.
//!
//! Most programs divide by some small primes, test what is left for primality, and split it with
//! Pollard's rho. Rho fails when it finds all the primes of n at once. That is likely if they are
//! small, as in 101 * 103 after a trial division to 100. It is also likely if they are equal.
//!
//! Each family here draws the prime factors of a number, so no case needs to be factored.

use std::ops::RangeInclusive;

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::case::Case;
use super::lists::{Random, interleave};
use super::rho_cycles;
use crate::arith::{is_prime, root};
use crate::run::map_in_parallel;

/// How many numbers each family draws for one round.
const DRAWS_PER_FAMILY: usize = 400;
/// The bounds to which programs commonly divide before they use rho.
const TRIAL_BOUNDS: [u64; 9] = [2, 10, 40, 100, 300, 1000, 10_000, 100_000, 1_000_000];

/// A family whose numbers are drawn at random.
struct Family {
    name: &'static str,
    why: &'static str,
    /// Draws the prime factors of a number that is at most the given size.
    draw: fn(u64, &mut Random) -> Option<Vec<u64>>,
}

static FAMILIES: [Family; 8] = [
    Family {
        name: "two primes of equal size",
        why: "two primes of equal size, on which Pollard's rho is slowest",
        draw: |size, rng| equal_primes(2, size, rng),
    },
    Family {
        name: "squares of primes",
        why: "the square of a prime, where the cycles of Pollard's rho may coincide",
        draw: |size, rng| Some(vec![prime_near(size.isqrt(), rng)?; 2]),
    },
    Family {
        name: "higher powers of primes",
        why: "a power of a prime, where the cycles of Pollard's rho may coincide",
        draw: |size, rng| {
            let exponent = *[3, 3, 4, 5, 6, 7, 11].choose(rng)?;
            Some(vec![prime_near(root(size, exponent), rng)?; exponent as usize])
        },
    },
    Family {
        name: "primes just past a trial division",
        why: "it has small primes that a trial division may just miss, and that Pollard's rho may \
              find all at once",
        draw: |_, rng| {
            let bound = *TRIAL_BOUNDS.choose(rng)?;
            let mut prime = || (rng.random_range(bound..2 * bound) + 1..).find(|&n| is_prime(n));
            Some(vec![prime()?, prime()?])
        },
    },
    Family {
        name: "repeated factors",
        why: "one of its primes is repeated, and another is not",
        draw: |size, rng| {
            let repeated = prime_near(root(size, rng.random_range(3..=6)), rng)?;
            Some(vec![repeated, repeated, prime_near(size / (repeated * repeated), rng)?])
        },
    },
    Family {
        name: "several primes of equal size",
        why: "several primes of equal size, so a divisor that Pollard's rho finds may be composite",
        draw: |size, rng| equal_primes(rng.random_range(3..=6), size, rng),
    },
    Family {
        name: "many small factors",
        why: "it has many factors",
        draw: |size, rng| {
            let choices = &[2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37][..rng.random_range(1..=12)];
            let mut factors = Vec::new();
            let mut room = size;
            while let Some(&prime) = choices.choose(rng).filter(|&&prime| prime <= room) {
                factors.push(prime);
                room /= prime;
            }
            Some(factors)
        },
    },
    Family {
        name: "a small and a large prime",
        why: "a large prime is left when its small factor is removed",
        draw: |size, rng| {
            let small = prime_near(root(size, rng.random_range(3..=30)) + 1, rng)?;
            Some(vec![small, prime_near(size / small, rng)?])
        },
    },
];

/// The families of [`listed`].
const MOST_FACTORS: &str = "the most factors";
const CYCLES_FOR_1: &str = "equal cycles of x^2 + 1";
const CYCLES_FOR_ANOTHER: &str = "equal cycles for another constant";
const CYCLES_FOR_TWO: &str = "equal cycles for two constants";

/// Whether `name` is that of a family of this file.
pub(super) fn is_family(name: &str) -> bool {
    [MOST_FACTORS, CYCLES_FOR_1, CYCLES_FOR_ANOTHER, CYCLES_FOR_TWO].contains(&name)
        || FAMILIES.iter().any(|family| family.name == name)
}

/// The cases that only the first batch has: the numbers with the most factors, and the products on
/// which rho fails with a fixed constant.
pub(super) fn listed(range: &RangeInclusive<u128>, rng: &mut Random) -> Vec<Case> {
    let max = *range.end() as u64;
    let mut cases = Vec::new();

    let twos = vec![2; max.ilog2() as usize];
    cases.extend(product(
        twos,
        MOST_FACTORS,
        "no number of the range has more factors",
        range,
        rng,
    ));
    let mut first_primes = Vec::new();
    let mut room = max;
    for prime in (2..).filter(|&n| is_prime(n)) {
        if prime > room {
            break;
        }
        first_primes.push(prime);
        room /= prime;
    }
    let why = "no number of the range has more distinct factors";
    cases.extend(product(first_primes, MOST_FACTORS, why, range, rng));

    let searches = rho_cycles::SEARCHES.iter().map(|search| (search, rng.random::<u64>()));
    let found = map_in_parallel(searches, |(search, seed)| search.pairs(max, seed));
    for (search, pairs) in rho_cycles::SEARCHES.iter().zip(found) {
        let family = match search.constants {
            [1] => CYCLES_FOR_1,
            [_] => CYCLES_FOR_ANOTHER,
            _ => CYCLES_FOR_TWO,
        };
        for pair in pairs {
            cases.extend(product(pair.to_vec(), family, &search.why(), range, rng));
        }
    }
    cases
}

/// The random cases of one round. The families take turns.
pub(super) fn drawn(range: &RangeInclusive<u128>, rng: &mut Random) -> Vec<Case> {
    let min = *range.start() as u64;
    let max = *range.end() as u64;
    let mut lists = Vec::new();
    for family in &FAMILIES {
        let mut cases = Vec::new();
        for _ in 0..DRAWS_PER_FAMILY {
            // A third of the numbers are as long as the range allows, and the rest have any length.
            let shift = rng.random_range(0..=max.ilog2() - min.ilog2());
            let size = if rng.random_ratio(1, 3) { max } else { max >> shift };
            if let Some(factors) = (family.draw)(size, rng) {
                let case = product(factors, family.name, family.why, range, rng);
                cases.extend(case.map(|case| Case { is_drawn: true, ..case }));
            }
        }
        lists.push(cases);
    }
    interleave(lists)
}

/// The product of some primes as a case, if it can be brought into the range. A product that is
/// below the range gets one more prime factor.
fn product(
    mut factors: Vec<u64>,
    family: &'static str,
    why: &str,
    range: &RangeInclusive<u128>,
    rng: &mut Random,
) -> Option<Case> {
    let mut n = factors.iter().try_fold(1u64, |product, &factor| product.checked_mul(factor))?;
    if u128::from(n) < *range.start() {
        let least = (*range.start() as u64).div_ceil(n);
        let largest = *range.end() as u64 / n;
        let from = rng.random_range(least..=largest.max(least));
        let cofactor = (from..=largest).find(|&candidate| is_prime(candidate))?;
        factors.push(cofactor);
        n *= cofactor;
    }
    let divisor = *factors.iter().min()?;
    (factors.len() > 1 && range.contains(&n.into()))
        .then(|| Case::composite(n.into(), divisor, family).because(why.into()))
}

/// A random prime that is at most `bound`, and not far below it.
fn prime_near(bound: u64, rng: &mut Random) -> Option<u64> {
    (2..=rng.random_range(bound - bound / 4..=bound)).rev().find(|&n| is_prime(n))
}

/// `count` primes of about equal size, whose product is at most `size`.
fn equal_primes(count: u32, size: u64, rng: &mut Random) -> Option<Vec<u64>> {
    let mut factors = Vec::new();
    let mut room = size;
    for left in (1..=count).rev() {
        let prime = prime_near(if left == 1 { room } else { root(room, left) }, rng)?;
        factors.push(prime);
        room /= prime;
    }
    Some(factors)
}

//! Composites that have many liars. A *liar* for a composite is a base to which it passes a test.
//!
//! At most a quarter of the bases are liars in Miller-Rabin. A product p(2p-1) of two primes with
//! p = 3 (mod 4) reaches that share: 91 = 7 * 13 passes 18 of the 72 bases that are coprime to it.
//! In Fermat's test, every coprime base is a liar for a Carmichael number.

use std::ops::RangeInclusive;

use rand::seq::SliceRandom;

use super::case::Case;
use super::lists::{Explained, Random};
use super::why::MANY_LIARS;
use crate::arith::{PowerQueue, gcd, is_prime, jacobi};
use crate::choice::Choice;
use crate::error::Result;
use crate::primality::{Bases, Kind, Test};
use crate::pseudoprime::Search;
use crate::run::{Run, map_in_parallel, pieces};
use crate::simd::Backend;
use crate::sorting::sorted_by_key;
use crate::text::joined;

/// The bases that programs use most. Together they make Miller-Rabin right below 2^64.
const FIRST_PRIMES: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];

/// Common choices of bases, each with the bound up to which its pseudoprimes are searched. The
/// bound for base 2 takes in 3511^2 = 12327121.
const COMMON_BASES: [(&[u64], u64); 5] =
    [(&[2], 20_000_000), (&[3], 100_000), (&[5], 100_000), (&[7], 100_000), (&[2, 3], 20_000_000)];

/// How many of the least pseudoprimes are taken for each choice of bases and each kind of test.
const LEAST_PER_KIND: usize = 6;
/// How long the list of Carmichael numbers is.
const CARMICHAEL_NUMBERS: usize = 160;
/// The largest ab of a product (am + 1)(bm + 1) in [`of_32_bits`]. It gives about 100,000 composites.
const MAX_MULTIPLIER_PRODUCT: u64 = 300;

/// How many of the [`FIRST_PRIMES`] satisfy `holds` before one does not.
fn leading_primes(holds: impl Fn(u64) -> bool) -> usize {
    FIRST_PRIMES.iter().take_while(|&&base| holds(base)).count()
}

/// The least pseudoprimes of each kind to the [`COMMON_BASES`], the squares among the larger ones,
/// and the least products p(2p-1). These sorts take turns: first comes the least number of each
/// sort, then the second least of each, and so on.
pub(super) fn first_pseudoprimes(max: u64, run: Run<'_>) -> Result<Vec<Explained>> {
    let mut ranked = Vec::new();
    for (bases, bound) in COMMON_BASES {
        let test = Test::new(Kind::Fermat, Bases::new(bases)?);
        let pseudoprimes = Search::new(1..=max.min(bound)).with_test(test).run(run.silent())?;
        for kind in Kind::TO_A_BASE {
            let why = format!("a pseudoprime to base {} ({})", joined(bases, " and "), kind.name());
            let mut rank = 0;
            for &n in &pseudoprimes {
                if !kind.passes(n.into(), bases) {
                    continue;
                }
                if rank < LEAST_PER_KIND || n.isqrt().pow(2) == n {
                    ranked.push((rank.min(LEAST_PER_KIND), Explained::new(n, &why)));
                }
                rank += 1;
            }
        }
    }
    for (rank, n) in products_of(3..=200, Backend::PORTABLE).into_iter().enumerate() {
        ranked.push((rank, Explained::new(n, MANY_LIARS)));
    }
    let mut cases = Vec::new();
    for (_, case) in sorted_by_key(ranked, |&(rank, _)| rank as u128) {
        cases.push(case);
    }
    Ok(cases)
}

/// Carmichael numbers of Chernick's form (6k+1)(12k+1)(18k+1), with k odd and three prime factors.
/// Most have no factor that trial division would find.
///
/// For odd k, b^((n-1)/2) = 1 for every coprime base b. So n also passes the Euler-Jacobi test to
/// each base whose Jacobi symbol is 1. The list alternates between random numbers and those for
/// which the most of the [`FIRST_PRIMES`] have that symbol.
pub(super) fn carmichael_numbers(max: u64, rng: &mut Random) -> Vec<Explained> {
    let mut shuffled = chernick_numbers(max);
    shuffled.shuffle(rng);
    let best_first = sorted_by_key(shuffled.clone(), |&n| {
        let passed = leading_primes(|base| jacobi(base as i64, n.into()) == 1);
        (FIRST_PRIMES.len() - passed) as u128
    });
    let why = "a Carmichael number, which passes Fermat's and Euler's tests to every coprime base";
    let mut cases = Vec::new();
    for index in 0..shuffled.len().min(CARMICHAEL_NUMBERS / 2) {
        cases.push(Explained::new(best_first[index], why));
        cases.push(Explained::new(shuffled[index], why));
    }
    cases
}

/// Every (6k+1)(12k+1)(18k+1) up to `max` for which k is odd and the factors are prime, ascending.
fn chernick_numbers(max: u64) -> Vec<u64> {
    /// The values of k that one parallel task tries. Below 2^64, k ends near 242,000.
    const K_PER_TASK: u64 = 1 << 12;
    let product = |k: u64| (6 * k + 1).checked_mul(12 * k + 1)?.checked_mul(18 * k + 1);
    let mut last_k = 0;
    while product(last_k + 1).is_some_and(|n| n <= max) {
        last_k += 1;
    }
    let numbers_of_task = |(first, last): (u64, u64)| {
        let mut numbers = Vec::new();
        for k in first..=last {
            let factors = [6 * k + 1, 12 * k + 1, 18 * k + 1];
            // Dividing all three factors first spares most of the primality tests.
            let has_divisor = |p: u64| factors.iter().any(|&n| n > p && n.is_multiple_of(p));
            if k % 2 == 1
                && ![5, 7, 11, 13, 17, 19, 23].into_iter().any(has_divisor)
                && factors.into_iter().all(is_prime)
            {
                numbers.extend(product(k));
            }
        }
        numbers
    };
    map_in_parallel(pieces(1, last_k, K_PER_TASK), numbers_of_task).concat()
}

/// The composites of the range below 2^32 that have the most liars, those with the most first.
///
/// A test with one base from a hashed table has no base 2 to aim at. A wrong entry of its table is
/// exposed only by a composite for which that entry happens to be a liar. If am + 1 and bm + 1 are
/// prime, and a and b are coprime, then about one base in 3ab is a liar for their product. So these
/// are all such products for which ab is at most [`MAX_MULTIPLIER_PRODUCT`].
pub(super) fn of_32_bits(range: &RangeInclusive<u128>) -> Vec<Case> {
    let max = u128::from(u32::MAX).min(*range.end()) as u64;
    let mut cases = Vec::new();
    for product in 2..=MAX_MULTIPLIER_PRODUCT {
        for a in (1..=product.isqrt()).filter(|&a| product % a == 0 && gcd(a, product / a) == 1) {
            let pairs = (2..).step_by(2).map(|m| (a * m + 1, product / a * m + 1));
            for (p, q) in pairs.take_while(|(p, q)| p * q <= max) {
                if range.contains(&(p * q).into()) && is_prime(p) && is_prime(q) {
                    cases.push(Case::composite((p * q).into(), p, "composites with many liars"));
                }
            }
        }
    }
    cases
}

/// The products p(2p-1) for which both factors are prime and p = 7 (mod 12).
///
/// The most liars need p = 3 (mod 4). Also p = 1 (mod 3), or else 3 would divide p or 2p-1. Together
/// those give p = 7 (mod 12). The only product that this leaves out is 15 = 3 * 5.
fn products_of(values_of_p: RangeInclusive<u64>, backend: Backend) -> Vec<u64> {
    // A Fermat test, run on several p at once with SIMD, drops most composite p cheaply.
    let mut queue = PowerQueue::new(backend, 2);
    let mut probable_primes = Vec::new();
    let first = values_of_p.start().saturating_sub(7).next_multiple_of(12) + 7;
    for p in (first..=*values_of_p.end()).step_by(12) {
        queue.push(p, p - 1, |p, _| probable_primes.push(p));
    }
    queue.flush(|p, _| probable_primes.push(p));

    let mut products = Vec::new();
    for p in probable_primes {
        if is_prime(2 * p - 1) && is_prime(p) {
            products.extend(p.checked_mul(2 * p - 1));
        }
    }
    products
}

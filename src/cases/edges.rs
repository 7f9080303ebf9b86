//! Numbers at which a program's arithmetic or its loops go wrong.
//!
//! A program that multiplies residues in 64 bits is right up to 2^32, and overflows above it. So
//! the primes next to 2^32 are cases: 4294967291 and 4294967311. A loop that stops one divisor too
//! early takes the square of a prime for a prime, so those squares are cases too.

use super::lists::{Explained, interleave};
use crate::arith::{is_prime, root};

/// The numbers at which an integer type or a double ends, or at which a product of two residues
/// exceeds such an end. Each comes with its name, as in "a prime next to the end of 64 bits".
pub(super) const LIMITS: [(u64, &str); 10] = [
    (u64::MAX, "the end of 64 bits"),
    (1 << 63, "2^63, where a signed 64-bit number or an unsigned sum overflows"),
    (1 << 32, "2^32, where 32 bits end and a 64-bit product overflows"),
    (1 << 31, "2^31, where a signed 32-bit number overflows"),
    (1 << 53, "2^53, past which a double skips integers"),
    (3_037_000_500, "the square root of 2^63, where a signed 64-bit product overflows"),
    (1 << 62, "2^62, where a signed 64-bit sum overflows"),
    (94_906_266, "the square root of 2^53, where a product in doubles is rounded"),
    (1 << 16, "2^16, where a 32-bit product overflows"),
    (46_341, "the square root of 2^31, where a signed 32-bit product overflows"),
];

/// The largest prime that is at most `n`.
fn prime_at_most(n: u64) -> Option<u64> {
    (2..=n).rev().find(|&candidate| is_prime(candidate))
}

/// The `count` largest primes that are at most `from`, descending. There may be fewer.
fn primes_down(from: u64, count: usize) -> Vec<u64> {
    let mut primes = Vec::new();
    let mut bound = from;
    while primes.len() < count
        && let Some(prime) = prime_at_most(bound)
    {
        primes.push(prime);
        bound = prime - 1;
    }
    primes
}

/// The `count` least primes that are at least `from`, ascending. Near 2^64 there may be fewer.
fn primes_up(from: u64, count: usize) -> Vec<u64> {
    (from..=u64::MAX).filter(|&n| is_prime(n)).take(count).collect()
}

/// `pairs` primes from each side of `center`, the nearest first. For 10 and two pairs they are
/// 7, 11, 5, 13. If a prime above `center` would not fit in 64 bits, the list has `None` in its place.
fn primes_around(center: u64, pairs: usize) -> Vec<Option<u64>> {
    let above = primes_up(center.saturating_add(1), pairs);
    let mut primes = Vec::new();
    for (index, below) in primes_down(center, pairs).into_iter().enumerate() {
        primes.push(Some(below));
        primes.push(above.get(index).copied());
    }
    primes
}

/// Numbers on both sides of `max`, and of each of the [`LIMITS`] up to about twice `max`. The
/// caller drops those outside its range.
pub(super) fn near_limits(max: u64) -> Vec<Explained> {
    // A range that ends past 64 bits comes here as `u64::MAX` too.
    let end_name = if max == u64::MAX { "the end of 64 bits" } else { "the end of the range" };
    let mut lists = vec![near_limit(max, end_name)];
    for (limit, name) in LIMITS {
        if limit / 2 <= max {
            lists.push(near_limit(limit, name));
        }
    }
    interleave(lists).into_iter().flatten().collect()
}

/// Primes, powers of primes, products of two primes and plain numbers, on both sides of a limit. A prime
/// that does not fit in 64 bits keeps its place in the list, as `None`.
fn near_limit(limit: u64, limit_name: &str) -> Vec<Option<Explained>> {
    let mut cases = Vec::new();
    let explained =
        |n: u64, what: &str| Explained { n, why: format!("{what} next to {limit_name}") };
    for prime in primes_around(limit, 3) {
        cases.push(prime.map(|n| explained(n, "a prime")));
    }
    // A number is `None` if it does not fit in 64 bits.
    let mut add = |number: Option<u64>, what: &str| {
        if let Some(n) = number {
            cases.push(Some(explained(n, what)));
        }
    };
    let square_root = limit.isqrt();
    for prime in primes_around(square_root, 2).into_iter().flatten() {
        add(prime.checked_pow(2), "the square of a prime");
    }
    for primes in [primes_down(square_root, 2), primes_up(square_root + 1, 2)] {
        if let [p, q] = primes[..] {
            add(p.checked_mul(q), "a product of two close primes");
        }
    }
    for prime in primes_around(root(limit, 3), 1).into_iter().flatten() {
        add(prime.checked_pow(3), "the cube of a prime");
    }
    for n in [limit, limit.saturating_sub(1), limit.saturating_add(1)] {
        add(Some(n), "a number");
    }
    // Just above a limit few products overflow. At 1.5 times the limit, a modular power is nearly
    // certain to have one that does.
    for prime in primes_up(limit.saturating_add(limit / 2), 2) {
        add(Some(prime), "a prime half as large again as one");
    }
    cases
}

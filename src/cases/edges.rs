//! Numbers at which arithmetic and loops go wrong.

use std::ops::RangeInclusive;

use rand::{Rng, RngExt};

use crate::arith::{is_prime, root};

/// Where an integer type or a double ends, or where a product of two residues passes that.
const LIMITS: [(u64, &str); 10] = [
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

fn primes_down(from: u64) -> impl Iterator<Item = u64> {
    (2..=from).rev().filter(|&n| is_prime(n))
}

fn primes_up(from: u64) -> impl Iterator<Item = u64> {
    (from..=u64::MAX).filter(|&n| is_prime(n))
}

pub(super) fn small() -> Vec<(u64, String)> {
    let why = |n: u64| match n {
        1 => "1 is neither prime nor composite",
        2 => "the only even prime",
        _ => "a small number, which a base or a trial divisor can equal or pass",
    };
    let squares = primes_up(11).take(20).map(|p| (p * p, "the square of a small prime".into()));
    (1..=100).map(|n| (n, why(n).into())).chain(squares).collect()
}

/// On both sides of each limit: primes, powers of primes, products of two, and the numbers themselves.
pub(super) fn near_limits(max: u64) -> Vec<(u64, String)> {
    let near = |(limit, name): (u64, &str)| {
        let both = |center: u64, count| {
            primes_down(center)
                .zip(primes_up(center.saturating_add(1)).chain([0; 4]))
                .take(count)
                .flat_map(<[u64; 2]>::from)
        };
        let (square_root, cube_root) = (limit.isqrt(), root(limit, 3));
        let pair =
            |mut primes: Box<dyn Iterator<Item = u64>>| primes.next()?.checked_mul(primes.next()?);
        let kinds: [(Vec<u64>, &str); 6] = [
            (both(limit, 3).collect(), "a prime"),
            (
                both(square_root, 2).filter_map(|p| p.checked_pow(2)).collect(),
                "the square of a prime",
            ),
            (
                [
                    pair(Box::new(primes_down(square_root))),
                    pair(Box::new(primes_up(square_root + 1))),
                ]
                .into_iter()
                .flatten()
                .collect(),
                "a product of two close primes",
            ),
            (both(cube_root, 1).filter_map(|p| p.checked_pow(3)).collect(), "the cube of a prime"),
            (vec![limit, limit.saturating_sub(1), limit.saturating_add(1)], "a number"),
            // An overflow that is rare just past a limit is certain half as far again.
            (
                primes_up(limit.saturating_add(limit / 2)).take(2).collect(),
                "a prime half as large again as one",
            ),
        ];
        let labelled = |(numbers, what): (Vec<u64>, &str)| {
            Vec::from_iter(numbers.into_iter().map(|n| (n, format!("{what} next to {name}"))))
        };
        Vec::from_iter(kinds.into_iter().flat_map(labelled))
    };
    let limits = [(max, "the end of the range")]
        .into_iter()
        .chain(LIMITS.into_iter().filter(|&(limit, _)| limit / 2 <= max));
    let lists = Vec::from_iter(limits.map(near));
    let longest = lists.iter().map(Vec::len).max().unwrap_or(0);
    (0..longest)
        .flat_map(|place| lists.iter().filter_map(move |list| list.get(place).cloned()))
        .collect()
}

/// Primes k 2^s + 1, modulo which a base may reach -1 only at the last squaring.
pub(super) fn long_chains(max: u64) -> Vec<(u64, String)> {
    let least = |twos: u32| {
        let numbers =
            (1..).step_by(2).map_while(|odd: u64| odd.checked_mul(1 << twos)?.checked_add(1));
        numbers
            .take_while(|&n| n <= max)
            .find(|&n| is_prime(n))
            .map(|n| (n, format!("a prime whose Miller-Rabin chain has {twos} squarings")))
    };
    (2..64).rev().step_by(2).filter_map(least).collect()
}

/// Primes and other numbers of every length, without end.
pub(super) fn ordinary(
    range: &RangeInclusive<u64>,
    rng: &mut impl Rng,
) -> impl Iterator<Item = (u64, String)> {
    let (low, high) = (*range.start(), *range.end());
    (0u8..3).cycle().filter_map(move |turn| {
        // Half of them are of the full length.
        let shift = if rng.random() { 0 } else { rng.random_range(0..=high.max(1).ilog2()) };
        let n = rng.random_range(low..=(high >> shift).max(low));
        match turn {
            0 => Some((n, "an ordinary number".into())),
            _ => {
                primes_down(n).next().filter(|&p| p >= low).map(|p| (p, "an ordinary prime".into()))
            }
        }
    })
}

//! Wrong primality tests for numbers up to 10^18.

use std::cell::RefCell;
use std::collections::BTreeSet;

use jimmy::Run;
use jimmy::check::{Cases, Problem};
use rand::RngExt;

use super::{MAX, assert_score, multiply, test_set};

const TWELVE: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];
const SINCLAIR: [u64; 7] = [2, 325, 9375, 28178, 450_775, 9_780_504, 1_795_265_022];

type Multiply = fn(u64, u64, u64) -> u64;
type Test = fn(u64) -> bool;
type Program = (&'static str, Box<dyn Fn(u64) -> bool>);

fn power(mut base: u64, mut exponent: u64, n: u64, mul: Multiply) -> u64 {
    let mut result = 1;
    base %= n;
    while exponent > 0 {
        if exponent % 2 == 1 {
            result = mul(result, base, n);
        }
        base = mul(base, base, n);
        exponent /= 2;
    }
    result
}

/// One round of Miller-Rabin, which looks at no more than `max_squarings` squares.
fn round(n: u64, base: u64, mul: Multiply, max_squarings: u32) -> bool {
    let twos = (n - 1).trailing_zeros();
    let mut x = power(base, (n - 1) >> twos, n, mul);
    if x == 1 || x == n - 1 {
        return true;
    }
    (1..twos).take(max_squarings as usize).any(|_| {
        x = mul(x, x, n);
        x == n - 1
    })
}

fn strong(n: u64, base: u64) -> bool {
    round(n, base, multiply, 64)
}

/// Divides by each number from 2 to `bound`, and then asks `test`.
fn after_division(n: u64, bound: u64, test: impl Fn() -> bool) -> bool {
    n > 1 && (2..=bound).find(|&d| n.is_multiple_of(d)).map_or_else(test, |d| d == n)
}

fn miller_rabin(n: u64, bases: &[u64]) -> bool {
    after_division(n, 3, || bases.iter().all(|&base| base.is_multiple_of(n) || strong(n, base)))
}

fn right(n: u64) -> bool {
    miller_rabin(n, &TWELVE)
}

/// Miller-Rabin to the first twelve primes, with `mul` as its modular multiplication.
fn with_product(n: u64, mul: Multiply) -> bool {
    after_division(n, 37, || TWELVE.iter().all(|&base| round(n, base, mul, 64)))
}

fn jacobi(mut a: u64, mut n: u64) -> i32 {
    let mut sign = 1;
    a %= n;
    while a != 0 {
        while a.is_multiple_of(2) {
            a /= 2;
            sign *= if matches!(n % 8, 3 | 5) { -1 } else { 1 };
        }
        sign *= if a % 4 == 3 && n % 4 == 3 { -1 } else { 1 };
        (a, n) = (n % a, a);
    }
    if n == 1 { sign } else { 0 }
}

fn fermat(n: u64, base: u64) -> bool {
    power(base, n - 1, n, multiply) == 1
}

fn solovay_strassen(n: u64, base: u64) -> bool {
    let symbol = jacobi(base, n);
    symbol != 0 && power(base, n / 2, n, multiply) == if symbol == 1 { 1 } else { n - 1 }
}

/// Whether n divides the Fibonacci number with the index n - (5/n).
fn fibonacci(n: u64) -> bool {
    let index = n.wrapping_add_signed((-jacobi(5, n)).into());
    // These are the Fibonacci numbers F(k) and F(k + 1), where k is the bits of the index so far.
    let mut a = 0;
    let mut b = 1;
    for bit in (0..64).rev() {
        (a, b) = (multiply(a, (2 * b + n - a) % n, n), (multiply(a, a, n) + multiply(b, b, n)) % n);
        if index >> bit & 1 == 1 {
            (a, b) = (b, (a + b) % n);
        }
    }
    a == 0
}

fn with_random_bases(count: usize, test: fn(u64, u64) -> bool) -> Box<dyn Fn(u64) -> bool> {
    let rng = RefCell::new(crate::seeded());
    let passes = move |n| (0..count).all(|_| test(n, rng.borrow_mut().random_range(2..n - 1)));
    Box::new(move |n| after_division(n, 5, || passes(n)))
}

/// Uses trial division below 10^9, with the divisors that `is_tried` allows, and is right above that.
fn dividing(n: u64, is_tried: fn(u64, u64) -> bool) -> bool {
    let divides = |d: u64| is_tried(d, n) && n.is_multiple_of(d);
    if n < 1_000_000_000 { n > 1 && !(2..=n.isqrt()).any(divides) } else { right(n) }
}

fn programs() -> Vec<Program> {
    let plain: [(&str, Test); _] = [
        ("1 is prime", |n| n == 1 || right(n)),
        ("2 is even", |n| n % 2 == 1 && right(n)),
        ("3 is a multiple of 3", |n| n != 3 && right(n)),
        ("up to 4 is prime", |n| (2..=4).contains(&n) || right(n)),
        ("i * i < n", |n| dividing(n, |d, n| d * d < n)),
        ("only odd divisors", |n| dividing(n, |d, _| d % 2 == 1)),
        ("6k - 1 without 6k + 1", |n| dividing(n, |d, _| d < 4 || d % 6 == 5)),
        ("6k +- 1 without 3", |n| dividing(n, |d, _| d == 2 || d % 6 == 1 || d % 6 == 5)),
        ("division only to 10^4", |n| dividing(n, |d, _| d <= 10_000)),
        ("division to 1000 trusted to 1009^2", |n| n == 1009 * 1009 || right(n)),
        ("a sieve that stops below 10^6", |n| n == 1_000_000 || right(n)),
        ("read as an int", |n| right(n.min(i32::MAX as u64))),
        ("read as a double", |n| right(n as f64 as u64)),
        ("Fermat to 2", |n| after_division(n, 2, || fermat(n, 2))),
        ("Fermat to 2, 3, 5, 7", |n| {
            after_division(n, 7, || [2, 3, 5, 7].iter().all(|&b| fermat(n, b)))
        }),
        ("Fermat after division", |n| after_division(n, 5000, || (2..30).all(|b| fermat(n, b)))),
        ("Euler to twelve primes", |n| {
            after_division(n, 37, || {
                TWELVE.iter().all(|&b| [1, n - 1].contains(&power(b, n / 2, n, multiply)))
            })
        }),
        ("Solovay-Strassen to five primes", |n| {
            after_division(n, 11, || TWELVE[..5].iter().all(|&b| solovay_strassen(n, b)))
        }),
        ("Fibonacci", |n| after_division(n, 100, || fibonacci(n))),
        ("base 2", |n| after_division(n, 1000, || strong(n, 2))),
        ("2, 3", |n| miller_rabin(n, &TWELVE[..2])),
        ("2, 3, 5, 7", |n| miller_rabin(n, &TWELVE[..4])),
        ("five primes", |n| miller_rabin(n, &TWELVE[..5])),
        ("six primes", |n| miller_rabin(n, &TWELVE[..6])),
        ("eight primes", |n| miller_rabin(n, &TWELVE[..8])),
        ("2 to 10", |n| miller_rabin(n, &[2, 3, 4, 5, 6, 7, 8, 9, 10])),
        ("2, 7, 61", |n| miller_rabin(n, &[2, 7, 61])),
        ("2, 3, 7, 61, 24251", |n| miller_rabin(n, &[2, 3, 7, 61, 24251])),
        ("2, 13, 23, 1662803", |n| miller_rabin(n, &[2, 13, 23, 1_662_803])),
        ("31, 73", |n| miller_rabin(n, &[31, 73])),
        ("3, 5, 7", |n| miller_rabin(n, &[3, 5, 7])),
        ("2, 3, 5, 233", |n| miller_rabin(n, &[2, 3, 5, 233])),
        ("2, 19, 61, 2333", |n| miller_rabin(n, &[2, 19, 61, 2333])),
        ("2, 3, 7, 61 above 2^32", |n| {
            if n >> 32 == 0 { right(n) } else { miller_rabin(n, &[2, 3, 7, 61]) }
        }),
        ("three of Sinclair's", |n| miller_rabin(n, &SINCLAIR[..3])),
        ("Sinclair's without the last", |n| miller_rabin(n, &SINCLAIR[..6])),
        ("Sinclair's with 9735 for 9375", |n| {
            miller_rabin(n, &SINCLAIR.map(|b| if b == 9375 { 9735 } else { b }))
        }),
        ("a base that n divides", |n| {
            after_division(n, 200, || SINCLAIR.iter().all(|&b| strong(n, b)))
        }),
        ("n is a base", |n| {
            after_division(n, 7, || [2, 7, 61].iter().all(|&b| strong(n, b)) && right(n))
        }),
        ("a base above n ends the test", |n| {
            after_division(n, 3, || SINCLAIR.iter().take_while(|&&b| b < n).all(|&b| strong(n, b)))
        }),
        ("only one squaring", |n| {
            after_division(n, 37, || TWELVE.iter().all(|&b| round(n, b, multiply, 1)))
        }),
        ("at most ten squarings", |n| {
            after_division(n, 37, || TWELVE.iter().all(|&b| round(n, b, multiply, 10)))
        }),
        ("a product in 64 bits", |n| with_product(n, |a, b, n| a.wrapping_mul(b) % n)),
        ("a signed product below 2^32", |n| {
            let signed: Multiply = |a, b, n| ((a * b) as i64).rem_euclid(n as i64) as u64;
            if n >> 32 == 0 { with_product(n, signed) } else { right(n) }
        }),
        ("a quotient from a double", |n| {
            with_product(n, |a, b, n| {
                let quotient = (a as f64 * b as f64 / n as f64) as u64;
                let rest = a.wrapping_mul(b).wrapping_sub(quotient.wrapping_mul(n)) as i64;
                (if rest < 0 { rest + n as i64 } else { rest }) as u64 % n
            })
        }),
        ("a product split at 20 bits", |n| {
            with_product(n, |a, b, n| {
                let high = (a.wrapping_mul(b >> 20) % n) << 20;
                high.wrapping_add(a.wrapping_mul(b & 0xfffff)) % n
            })
        }),
    ];
    let mut programs =
        Vec::from_iter(plain.map(|(name, test)| -> Program { (name, Box::new(test)) }));
    programs.extend([
        ("one random base", with_random_bases(1, strong)),
        ("two random bases", with_random_bases(2, strong)),
        ("three random bases", with_random_bases(3, strong)),
        ("four random bases", with_random_bases(4, strong)),
        ("five random bases", with_random_bases(5, strong)),
        ("Fermat to 50 random bases", with_random_bases(50, fermat)),
        ("Solovay-Strassen to four random bases", with_random_bases(4, solovay_strassen)),
    ]);
    programs
}

fn assert_kills(problem: Problem, count: u64, seed: u64, least: usize) {
    let set = test_set(problem, count, seed);
    let programs = programs();
    let survives = |(_, test): &&Program| set.iter().all(|&n| test(n) == primal::is_prime(n));
    let survivors = Vec::from_iter(programs.iter().filter(survives).map(|&(name, _)| name));
    let name = format!("{problem:?}, {count} numbers, seed {seed}");
    assert_score(&name, programs.len(), &survivors, least);
}

#[test]
fn a_hundred_numbers_kill_most_and_a_thousand_nearly_all() {
    assert_kills(Problem::Prime, 100, 0, 45);
    assert_kills(Problem::Prime, 1000, 0, 50);
}

/// The manual of version 1.0.0 offers `jimmy cases --max`, with no `--problem`, for primality tests.
/// A verdict names the family of the numbers that a program got wrong, so that name must be true of them.
#[test]
fn every_number_with_a_late_lucas_parameter_defeats_the_first_tries() {
    let mut families_seen = BTreeSet::new();
    for (min, max) in [(1, MAX), (1 << 29, 1 << 33), (MAX - 200, MAX)] {
        let mut cases = Cases::new(Problem::Prime);
        cases.min = Some(min.into());
        cases.max = Some(max.into());
        cases.count = Some(10_000.min(max - min));
        let round = cases.batches(Run::default()).unwrap().flat_map(Result::unwrap);
        for case in round.filter(|case| case.family().contains("late Lucas parameter")) {
            let n = case.n as u64;
            for d in [5, n - 7, 9, n - 11, 13, n - 15] {
                assert_eq!(jacobi(d, n), 1, "{n}, of the {}", case.family());
            }
            families_seen.insert(case.family());
        }
    }
    assert_eq!(families_seen.len(), 2);
}

#[test]
fn the_numbers_for_the_contest_problem_kill_nearly_all_too() {
    assert_kills(Problem::Jimmy, 2000, 0, 50);
}

#[test]
#[ignore = "makes eighteen test sets"]
fn other_seeds_kill_as_many() {
    for seed in 1..10 {
        assert_kills(Problem::Prime, 100, seed, 45);
        assert_kills(Problem::Prime, 1000, seed, 50);
    }
}

//! Says what makes a number hard. The words come from tests of the number itself, and not from its
//! family, so they are also true of a number that the user gave.
//!
//! 2047 passes Miller-Rabin to base 2 and fails it to base 3, so it is "a strong pseudoprime to
//! base 2".

use crate::arith::{is_prime, jacobi};
use crate::primality::Kind;
use crate::text::joined;

/// The reason that is given for a product p(2p-1).
pub(super) const MANY_LIARS: &str =
    "of the form p(2p-1), which a quarter of all bases pass as a prime";
/// A prime's chain of squarings or doublings is mentioned from this length on.
const LONG_CHAIN: u32 = 12;
/// The search for a Lucas parameter is mentioned from this many failed tries on.
const LONG_SEARCH: usize = 8;

pub(super) fn describe_prime(n: u128) -> String {
    if n == 2 {
        return "the only even prime".into();
    }
    // These are the factors of 2 in n - 1 and in n + 1.
    let squarings = (n - 1).trailing_zeros();
    let doublings = n.trailing_ones();
    if squarings >= LONG_CHAIN {
        format!("a prime whose Miller-Rabin chain has {squarings} squarings")
    } else if doublings >= LONG_CHAIN {
        format!("a prime whose Lucas chain has {doublings} doublings")
    } else if let Some(search) = describe_parameter_search(n) {
        format!("a prime, {search}")
    } else {
        format!("a prime of {} bits", n.ilog2() + 1)
    }
}

/// `primes` are the prime factors of `n`, ascending. The list is empty if some are unknown.
pub(super) fn describe_composite(n: u128, primes: &[u128]) -> String {
    let mut phrases = tests_fooled(n, primes);
    let is_square = n.isqrt().pow(2) == n;
    if is_square && Kind::Strong.passes(n, &[2]) {
        // Baillie-PSW goes on to its Lucas test, whose search for a parameter then never ends.
        phrases.push("a square, for which no Lucas parameter exists".into());
    } else if is_square {
        phrases.push("a square".into());
    }
    match *primes {
        [p, _, r] if p == r => phrases.push("the cube of a prime".into()),
        [p, q] if p % 4 == 3 && q == 2 * p - 1 => phrases.push(MANY_LIARS.into()),
        _ => {}
    }
    if phrases.is_empty() {
        return format!("a composite number of {} bits", n.ilog2() + 1);
    }
    if !is_square {
        phrases.extend(describe_parameter_search(n));
    }
    phrases.join(", and ")
}

/// A phrase for each test that the composite `n` passes, unless an earlier phrase implies it.
fn tests_fooled(n: u128, primes: &[u128]) -> Vec<String> {
    let mut phrases = Vec::new();

    let mut strong_bases = Vec::new();
    for base in (2..1000).filter(|&base| is_prime(base)) {
        if !Kind::Strong.passes(n, &[base]) {
            break;
        }
        strong_bases.push(base);
    }
    if !strong_bases.is_empty() {
        let noun = if strong_bases.len() == 1 { "base" } else { "the bases" };
        phrases.push(format!("a strong pseudoprime to {noun} {}", joined(&strong_bases, ", ")));
    }

    // Korselt's criterion: n has no repeated prime, and each p - 1 divides n - 1.
    let is_carmichael = primes.len() > 2
        && primes.is_sorted_by(|a, b| a < b)
        && primes.iter().all(|p| (n - 1).is_multiple_of(p - 1));
    if is_carmichael {
        phrases
            .push("a Carmichael number, which passes Fermat's test to every coprime base".into());
    } else if strong_bases.is_empty() && Kind::Fermat.passes(n, &[2]) {
        phrases.push("a Fermat pseudoprime to base 2".into());
    }

    if Kind::StrongLucas.passes(n, &[]) {
        phrases.push("a strong Lucas pseudoprime".into());
    } else if Kind::Lucas.passes(n, &[]) {
        phrases.push("a Lucas pseudoprime".into());
    }
    if Kind::ExtraStrongLucas.passes(n, &[]) {
        phrases.push("an extra strong Lucas pseudoprime".into());
    }
    if Kind::Fibonacci.passes(n, &[]) {
        phrases.push("a Fibonacci pseudoprime".into());
    }
    phrases
}

/// Words for Selfridge's search for a Lucas parameter, if it is long. That search tries
/// D = 5, -7, 9, -11, ... for as long as the Jacobi symbol (D/n) is 1.
fn describe_parameter_search(n: u128) -> Option<String> {
    if n.is_multiple_of(2) {
        return None;
    }
    let candidates = (5..1000).step_by(2).map(|d: i64| if d % 4 == 1 { d } else { -d });
    let failed = candidates.take_while(|&d| jacobi(d, n) == 1).count();
    (failed >= LONG_SEARCH)
        .then(|| format!("for which the first {failed} tries at a Lucas parameter D all fail"))
}

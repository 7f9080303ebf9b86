//! Primality, factors and orders, for any 64-bit number.

use super::integer::{gcd, lcm};
use super::montgomery::{Montgomery, pow_mod, pow2_mod, word_inverse};

/// Tests divisibility by multiplying: the multiples of an odd prime are exactly the
/// numbers that its inverse maps to `largest_quotient` or less.
#[derive(Clone, Copy)]
struct TrialPrime {
    prime: u64,
    inverse: u64,
    largest_quotient: u64,
}

impl TrialPrime {
    fn divides(&self, n: u64) -> bool {
        n.wrapping_mul(self.inverse) <= self.largest_quotient
    }
}

/// The odd primes below 2^11. Past them, Pollard's rho is the quicker way to a factor.
const TRIAL_PRIMES: [TrialPrime; 308] = {
    let mut primes = [TrialPrime { prime: 0, inverse: 0, largest_quotient: 0 }; 308];
    let (mut found, mut n) = (0, 3);
    while found < primes.len() {
        let mut divisor = 3;
        while divisor * divisor <= n && n % divisor != 0 {
            divisor += 2;
        }
        if divisor * divisor > n {
            primes[found] =
                TrialPrime { prime: n, inverse: word_inverse(n), largest_quotient: u64::MAX / n };
            found += 1;
        }
        n += 2;
    }
    primes
};

/// Whether an odd prime below 2^11 divides `n`, and is not `n` itself.
pub(crate) fn has_small_odd_factor(n: u64) -> bool {
    TRIAL_PRIMES.iter().any(|trial| trial.divides(n) && trial.prime != n)
}

/// Miller-Rabin with bases that are proved to suffice: three below 2^32 (Jaeschke),
/// and the first twelve primes for 64 bits (Sorenson and Webster).
pub(crate) fn is_prime(n: u64) -> bool {
    if n < 3 || n.is_multiple_of(2) {
        return n == 2;
    }
    let bases: &[u64] =
        if n < 1 << 32 { &[2, 7, 61] } else { &[2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37] };
    bases.iter().all(|&base| base == n || Montgomery::new(n).passes_strong_test(base))
}

/// The prime factors in ascending order, each as often as it divides. 0 and 1 have none.
///
/// ```
/// assert_eq!(jimmy::factorize(1_194_649), [1093, 1093]);
/// ```
pub fn factorize(n: u64) -> Vec<u64> {
    if n == 0 {
        return Vec::new();
    }
    let mut factors = Vec::with_capacity(16);
    factors.resize(n.trailing_zeros() as usize, 2);
    let mut rest = n >> n.trailing_zeros();
    for trial in &TRIAL_PRIMES {
        if trial.prime * trial.prime > rest {
            factors.extend((rest > 1).then_some(rest));
            return factors;
        }
        while trial.divides(rest) {
            rest = rest.wrapping_mul(trial.inverse);
            factors.push(trial.prime);
        }
    }
    split_into(rest, &mut factors);
    factors.sort_unstable();
    factors
}

/// The same, each once.
pub(crate) fn distinct_primes(n: u64) -> Vec<u64> {
    let mut primes = factorize(n);
    primes.dedup();
    primes
}

/// All the divisors of a positive number, in no order.
pub(crate) fn divisors(n: u64) -> Vec<u64> {
    let mut divisors = vec![1];
    for repeats in factorize(n).chunk_by(|a, b| a == b) {
        let without = divisors.len();
        for index in 0..without * repeats.len() {
            divisors.push(divisors[index] * repeats[0]);
        }
    }
    divisors
}

fn split_into(n: u64, factors: &mut Vec<u64>) {
    if is_prime(n) {
        factors.push(n);
    } else if let Some(divisor) = (1..n).find_map(|increment| rho(n, increment)) {
        split_into(divisor, factors);
        split_into(n / divisor, factors);
    }
}

/// Pollard's rho with Brent's cycle search: a proper divisor of the odd composite `n`,
/// unless this `increment` closes the cycles of all its primes at once.
fn rho(n: u64, increment: u64) -> Option<u64> {
    const STEPS_PER_GCD: u64 = 64;
    let ring = Montgomery::new(n);
    let step = |x: u64| ring.add(ring.mul(x, x), increment);
    let (mut walker, mut lap) = (2, 1);
    loop {
        let anchor = walker;
        for _ in 0..lap {
            let mut replay = walker;
            let mut product = 1;
            for _ in 0..STEPS_PER_GCD {
                walker = step(walker);
                product = ring.mul(product, anchor.abs_diff(walker));
            }
            if gcd(product, n) == 1 {
                continue;
            }
            loop {
                replay = step(replay);
                match gcd(anchor.abs_diff(replay), n) {
                    1 => {}
                    divisor => return (divisor < n).then_some(divisor),
                }
            }
        }
        lap *= 2;
    }
}

/// The least k > 0 with b^k = 1 for every base b, modulo a prime that divides none of them.
pub(crate) fn order_mod_prime(bases: &[u64], prime: u64) -> u64 {
    let mut order = prime - 1;
    for repeats in factorize(prime - 1).chunk_by(|a, b| a == b) {
        for factor in repeats {
            if bases.iter().any(|&base| pow_mod(base, order / factor, prime) != 1) {
                break;
            }
            order /= factor;
        }
    }
    order
}

/// The least k > 0 with 2^k = 1 modulo an odd number.
pub(crate) fn order_of_two(odd_modulus: u64) -> u64 {
    let prime_power_order = |repeats: &[u64]| {
        let (prime, power) = (repeats[0], repeats.iter().product());
        let mut order = order_mod_prime(&[2], prime);
        while pow2_mod(order, power) != 1 {
            order *= prime;
        }
        order
    };
    factorize(odd_modulus).chunk_by(|a, b| a == b).map(prime_power_order).fold(1, lcm)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arith::plain;

    #[test]
    fn primality_matches_trial_division() {
        for n in (0..30_000).chain((1 << 32) - 500..(1 << 32) + 500) {
            assert_eq!(is_prime(n), plain::is_prime(n), "{n}");
        }
        // Strong pseudoprimes to the first 4, 7 and 11 prime bases, and to 2, 7 and 61.
        for n in [3_215_031_751, 341_550_071_728_321, 3_825_123_056_546_413_051, 4_759_123_141] {
            assert!(!is_prime(n), "{n}");
        }
    }

    #[test]
    fn factors_are_prime_sorted_and_complete() {
        let mut rng = plain::seeded();
        let powers = (2000..2400).flat_map(|n: u64| [n.pow(2), n.pow(3), n.pow(5)]);
        let random = (0..3000).map(|_| plain::any_size(&mut rng).max(1));
        for n in (1..3000).chain(powers).chain(random) {
            let factors = factorize(n);
            assert_eq!(factors.iter().product::<u64>(), n);
            assert!(factors.is_sorted() && factors.iter().all(|&p| is_prime(p)), "{n}");
        }
    }

    #[test]
    fn orders_match_repeated_doubling() {
        for modulus in (1..4000).step_by(2).chain([1093 * 1093, 3511 * 3511 * 3]) {
            let mut power = 1;
            let order = (1..).find(|_| {
                power = power * 2 % modulus;
                power == 1 % modulus
            });
            assert_eq!(Some(order_of_two(modulus)), order, "{modulus}");
        }
    }
}

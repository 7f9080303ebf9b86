//! The search of a window, at a cost that follows its width.
//!
//! Every pseudoprime has prime factors up to the square root, and is found from the largest
//! of those. No prime is ever tested, so nothing has to be proved prime.

use super::prime_ranges::prime_ranges;
use super::tester::{Multiples, Tester, Units};
use crate::arith::PowerQueue;
use crate::job::{Exact, Plan, pieces};
use crate::sieve::Sieve;
use crate::simd::Backend;

/// Primes up to this have dense progressions, so their products are taken instead.
const LARGEST_TINY: u64 = 58;
/// Up to this, one prime's progression is long enough to be cut into several units.
const LARGEST_SMALL: u64 = 2000;
/// Tests of multiples modulo a prime that take as long as finding the prime's order.
const TESTS_PER_ORDER: u64 = 128;

enum Unit {
    /// The multiples in a range of a product of tiny primes, by 1 or a prime.
    Tiny(Multiples, (u64, u64)),
    /// The multiples in a range of one small prime.
    Small(Multiples, (u64, u64)),
    /// The multiples of all primes in a range.
    Primes((u64, u64)),
}

struct Worker {
    sieve: Sieve,
    modulo_prime: PowerQueue,
    tester: Tester,
}

pub(super) fn search(start: u64, stop: u64, backend: Backend) -> Box<dyn Plan<Vec<Exact>>> {
    let root = stop.isqrt().max(LARGEST_SMALL);
    let new_worker = move || Worker {
        sieve: Sieve::new(backend, root),
        modulo_prime: PowerQueue::new(backend),
        tester: Tester::new(backend),
    };
    let mut sieve = Sieve::new(backend, LARGEST_SMALL);
    let tiny = tiny_products(&sieve.primes(3, LARGEST_TINY), stop);
    let small = sieve.primes(LARGEST_TINY + 1, LARGEST_SMALL).into_iter().map(Multiples::of_prime);

    let tests_in_unit = ((stop - start) >> 20).max(1 << 15);
    let cut = |multiples: Multiples, last: u64| {
        let width = multiples.divisor.saturating_mul(multiples.step).saturating_mul(tests_in_unit);
        pieces(start, last.min(stop), width)
    };
    let units = (tiny.into_iter())
        .flat_map(|s| cut(s, last_with_prime_cofactor(s)).map(move |range| Unit::Tiny(s, range)))
        .chain(small.flat_map(|prime| cut(prime, stop).map(move |range| Unit::Small(prime, range))))
        .chain(prime_ranges(LARGEST_SMALL + 1, root).map(Unit::Primes));

    let units = units.collect();
    let work = move |worker: &mut Worker, unit: &Unit| {
        match *unit {
            Unit::Tiny(product, (first, last)) => worker.test_prime_cofactors(product, first, last),
            Unit::Small(prime, (first, last)) => worker.tester.test_multiples(prime, first, last),
            Unit::Primes(primes) => worker.test_multiples_of(primes, start, stop),
        }
        worker.tester.finish()
    };
    Box::new(Units(units, new_worker, work))
}

/// Every product of distinct tiny primes that can divide a pseudoprime up to `stop`.
fn tiny_products(primes: &[u64], stop: u64) -> Vec<Multiples> {
    let mut products: Vec<Multiples> = Vec::new();
    for prime in primes.iter().copied().map(Multiples::of_prime) {
        let fitting = products.iter().filter(|product| product.divisor <= stop / prime.divisor);
        let larger: Vec<Multiples> = fitting.filter_map(|product| product.times(prime)).collect();
        products.extend(larger);
        products.push(prime);
    }
    products
}

/// If s times a prime is a pseudoprime, that prime divides 2^(s-1) - 1.
fn last_with_prime_cofactor(product: Multiples) -> u64 {
    let exponent = (product.divisor - 1).min(64) as u32;
    2u64.saturating_pow(exponent).saturating_mul(product.divisor)
}

/// Modulo a prime p, 2^(pk-1) is 2^(k-1): a short test that nearly every multiple fails.
/// Those that pass it come here for the full test.
fn passed_modulo_prime(tester: &mut Tester) -> impl FnMut(u64, u64) {
    |prime, exponent| tester.test(prime * (exponent + 1))
}

impl Worker {
    fn test_prime_cofactors(&mut self, product: Multiples, start: u64, stop: u64) {
        for cofactor in product.cofactors(start, stop) {
            if cofactor == 1 {
                self.tester.test(product.divisor);
            } else {
                self.modulo_prime.push(
                    cofactor,
                    product.divisor - 1,
                    passed_modulo_prime(&mut self.tester),
                );
            }
        }
        self.modulo_prime.flush(passed_modulo_prime(&mut self.tester));
    }

    fn test_multiples_of(&mut self, (low, high): (u64, u64), start: u64, stop: u64) {
        let Self { sieve, modulo_prime, tester } = self;
        let primes = sieve.primes(low, high);
        let (dense, sparse) =
            primes.split_at(primes.partition_point(|&p| 2 * p * TESTS_PER_ORDER < stop - start));
        for &prime in dense {
            tester.test_multiples(Multiples::of_prime(prime), start, stop);
        }
        let mut passed = passed_modulo_prime(tester);
        for &prime in sparse {
            let mut cofactor = start.div_ceil(prime).max(3) | 1;
            while cofactor.checked_mul(prime).is_some_and(|multiple| multiple <= stop) {
                modulo_prime.push(prime, cofactor - 1, &mut passed);
                cofactor += 2;
            }
        }
        modulo_prime.flush(passed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pseudoprime::products::largest_exponent;

    #[test]
    fn no_tiny_prime_divides_a_pseudoprime_twice() {
        let primes = Sieve::new(Backend::PORTABLE, 4000).primes(3, 4000);
        let repeating =
            primes.into_iter().filter(|&p| largest_exponent(Multiples::of_prime(p)) > 1);
        assert_eq!(
            repeating.map(|p| (p, p > LARGEST_TINY)).collect::<Vec<_>>(),
            [(1093, true), (3511, true)]
        );
    }
}

//! The search from zero: every pseudoprime is found from its largest prime factor.

use std::collections::BTreeMap;

use super::factored_orders::primes_by_order;
use super::large_primes::{Scanner, WHEEL_PRIMES, largest_candidate};
use super::prime_ranges::prime_ranges;
use super::products::Products;
use super::tester::{Multiples, Tester, Units, even_step};
use crate::arith::cube_root;
use crate::job::{Exact, Plan, pieces};
use crate::sieve::Sieve;
use crate::simd::Backend;

/// A piece of work, named by where the largest prime factor lies.
enum Unit {
    /// It is this one of the small primes that [`Products`] holds.
    Small(usize),
    /// It is in this range, which is below the square root.
    Medium(u64, u64),
    /// It is above the square root, and of a factored order.
    Recorded,
    /// It is in the range `primes`, above the square root, and of an order in `orders`.
    Large { orders: (u64, u64), primes: (u64, u64) },
}

struct Search {
    start: u64,
    stop: u64,
    /// The square root of `stop`, or more.
    boundary: u64,
    products: Products,
    factored: BTreeMap<u64, Vec<u64>>,
}

struct Worker {
    sieve: Sieve,
    scanner: Scanner,
    tester: Tester,
}

pub(super) fn search(start: u64, stop: u64, backend: Backend) -> Box<dyn Plan<Vec<Exact>>> {
    let boundary = stop.isqrt().max(WHEEL_PRIMES[WHEEL_PRIMES.len() - 1]);
    // Well past the cube root, a prime's own progression is too short to be worth thinning.
    let largest_small = (8 * cube_root(stop)).clamp(3, boundary);
    let small_primes = Sieve::new(backend, boundary).primes(3, largest_small);
    let products = Products::new(&small_primes, start, stop);
    let search = Search { start, stop, boundary, products, factored: primes_by_order(boundary) };

    let units = (0..search.products.factor_count())
        .map(Unit::Small)
        .chain(prime_ranges(largest_small + 1, boundary).map(|(low, high)| Unit::Medium(low, high)))
        .chain([Unit::Recorded])
        .chain(search.large_units());
    let new_worker = move || Worker {
        sieve: Sieve::new(backend, boundary),
        scanner: Scanner::new(backend),
        tester: Tester::new(backend),
    };
    let units = units.collect();
    let work = move |worker: &mut Worker, unit: &Unit| {
        search.work(worker, unit);
        worker.tester.finish()
    };
    Box::new(Units(units, new_worker, work))
}

impl Search {
    /// Cuts the scans into units of about equally many candidates.
    fn large_units(&self) -> Vec<Unit> {
        let unit_size = (self.stop >> 24).max(1 << 22);
        let mut units = Vec::new();
        let mut order = 2;
        // The cofactor exceeds the order, and is smaller than the prime.
        while order <= self.boundary {
            // Short scans cost several times as much for each candidate.
            let orders_in_unit = unit_size / (4 * (self.stop / order / order + 4));
            let last = (order + orders_in_unit.min(order / 8)).min(self.boundary);
            if last > order {
                units.push(Unit::Large {
                    orders: (order, last),
                    primes: (self.boundary + 1, self.stop),
                });
            } else if !self.factored.contains_key(&order) {
                let high = largest_candidate(order, self.stop);
                let ranges =
                    pieces(self.boundary + 1, high, unit_size.saturating_mul(even_step(order)));
                units.extend(ranges.map(|primes| Unit::Large { orders: (order, order), primes }));
            }
            order = last + 1;
        }
        units
    }

    fn work(&self, worker: &mut Worker, unit: &Unit) {
        let Worker { sieve, scanner, tester } = worker;
        let mut test =
            |multiples: Multiples| tester.test_multiples(multiples, self.start, self.stop);
        let mut found = |prime: u64, order: u64| test(Multiples::of(prime, even_step(order)));
        match *unit {
            Unit::Small(index) => self.products.search_from(index, tester),
            Unit::Medium(low, high) => {
                sieve.primes(low, high).into_iter().map(Multiples::of_prime).for_each(test)
            }
            Unit::Recorded => {
                for (&order, primes) in &self.factored {
                    primes
                        .iter()
                        .filter(|&&prime| prime > self.boundary)
                        .for_each(|&p| found(p, order));
                }
            }
            Unit::Large { orders: (first, last), primes: (low, high) } => {
                for order in (first..=last).filter(|order| !self.factored.contains_key(order)) {
                    scanner.scan(
                        order,
                        low,
                        high.min(largest_candidate(order, self.stop)),
                        &mut found,
                    );
                }
                scanner.flush(found);
            }
        }
    }
}

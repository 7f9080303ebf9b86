//! The search from zero: every pseudoprime is found from its largest prime factor.

use super::classify::Kind;
use super::costs;
use super::factors::Factors;
use super::found::Found;
use super::large::{Finder, LargePrimes, SMALLEST_BOUNDARY};
use super::prime_orders::{PrimeOrders, prime_ranges};
use super::products::{self, Products};
use super::target::{Side, Target};
use super::tester::Tester;
use crate::arith::root;
use crate::job::{Plan, Slice, Worker};

/// Primes up to this many cube roots of the stop are listed for products. Past that, only one
/// of very small order has more multiples than there are primes to pair it with.
const SMALL_CUBE_ROOTS: u64 = 24;
/// This bounds the list at 110 MB, and its making at about a second.
const LARGEST_SMALL: u64 = 40_000_000;
/// A thread's sieve, its tests of orders, and its wheel.
const WORKER_BYTES: f64 = 3e6;

/// Its units are each small prime, ranges of the other primes up to the square root, and
/// those that find the primes above it.
pub(super) struct OrderSearch {
    target: Target,
    /// The square root of the stop, or more.
    boundary: u64,
    small: Factors,
    /// The modelled nanoseconds of each small prime.
    small_costs: Vec<f32>,
    medium: Vec<(u64, u64)>,
    large: LargePrimes,
}

enum Unit {
    Small(usize),
    Medium((u64, u64)),
    Large(usize),
}

impl OrderSearch {
    pub(super) fn new(target: Target) -> Self {
        let boundary = target.stop.isqrt().max(SMALLEST_BOUNDARY);
        let largest_medium = if target.side == Side::Above { 1 } else { boundary };
        let largest_small =
            (SMALL_CUBE_ROOTS * root(target.stop, 3)).clamp(3, LARGEST_SMALL).min(largest_medium);
        let (small, large) = rayon::join(
            || Factors::new(&target, largest_small),
            || LargePrimes::new(&target, boundary),
        );
        let small_costs =
            (0..small.len()).map(|i| products::cost(&target, &small, i) as f32).collect();
        let medium = prime_ranges(largest_small + 1, largest_medium).collect();
        Self { target, boundary, small, small_costs, medium, large }
    }

    /// About the nanoseconds of the whole, without planning it.
    pub(super) fn rough_cost(target: &Target) -> f64 {
        let square_root = (target.stop as f64).sqrt();
        let large = match target.kind {
            Kind::Carmichael => 0.0,
            _ if target.has_one_base() => 0.6 * costs::scan(target, 1 << 14),
            _ => 0.2 * costs::scan(target, 1 << 14),
        };
        2.0 * root(target.stop, 3).pow(2) as f64
            + square_root * (100.0 + large * square_root.sqrt())
            + 1e5
    }

    fn unit(&self, index: usize) -> Unit {
        match index.checked_sub(self.small.len()) {
            None => Unit::Small(index),
            Some(index) if index < self.medium.len() => Unit::Medium(self.medium[index]),
            Some(index) => Unit::Large(index - self.medium.len()),
        }
    }
}

impl Plan<Found> for OrderSearch {
    fn units(&self) -> usize {
        self.small.len() + self.medium.len() + self.large.units()
    }

    fn cost(&self, unit: usize) -> f64 {
        1e-9 * match self.unit(unit) {
            Unit::Small(index) => self.small_costs[index].into(),
            Unit::Medium((low, high)) => costs::multiples_of_primes(&self.target, low, high),
            Unit::Large(index) => self.large.cost(index),
        }
    }

    fn can_slice(&self, unit: usize) -> bool {
        !matches!(self.unit(unit), Unit::Large(index) if !self.large.can_slice(index))
    }

    fn rehearse(&self, unit: usize, seconds: f64) -> Option<f64> {
        let Unit::Large(index) = self.unit(unit) else { return None };
        Some(1e-9 * self.large.rehearse(index, 1e9 * seconds)?)
    }

    fn memory(&self, threads: usize, share: f64) -> f64 {
        let workers = threads as f64 * (WORKER_BYTES + self.large.worker_bytes());
        self.small.bytes() + workers + share * costs::result_bytes(&self.target)
    }

    fn worker(&self) -> Worker<'_, Found> {
        let (mut tester, mut finder) = (Tester::new(&self.target), Finder::new(&self.large));
        let mut products = Products::new(&self.target, &self.small);
        let mut orders = PrimeOrders::new(&self.target, self.boundary);
        Box::new(move |unit, slice| {
            let mut test = |prime| tester.test_multiples(prime, Slice::WHOLE);
            match self.unit(unit) {
                Unit::Small(index) => products.search_from(index, slice, &mut tester),
                Unit::Medium((low, high)) => {
                    let ranges = slice.of_range(low, high).into_iter();
                    ranges.flat_map(|(low, high)| orders.between(low, high)).for_each(test);
                }
                Unit::Large(index) => finder.find(index, slice, &mut test),
            }
            tester.finish()
        })
    }
}

//! Case 3 for several strong bases, which goes from the cofactor k to the large prime P.
//!
//! All the primes of k must lie in one class, which leaves few possible k. Each such k fixes P modulo
//! the step of k, which for several bases is nearly k itself. It also fixes which bases are squares
//! modulo P. Both kP and P are 1 modulo the order of P, so that order divides k - 1. One scan for the
//! divisors of b^(k-1) - 1 therefore serves every order.
//!
//! For a small example, take the bases 2 and 3, and the stop 2*10^6. The cofactor 829 has the step 828.
//! Its first candidate above the square root is 1657, which gives the pseudoprime 1373653.
//!
//! A small k has too many candidates to scan. It is **covered by factoring** instead: each order that
//! divides k - 1 gets a unit that takes the gcd of the numbers b^order - 1.
//!
//! A k with a medium prime is left to case 2, which tests all the multiples of that prime.

use std::collections::BTreeMap;
use std::ops::Range;

use super::scan::Scanner;
use crate::arith::{divisors, gcd};
use crate::job::Slice;
use crate::primality::even_step;
use crate::pseudoprime::candidates::characters::SoughtPrimes;
use crate::pseudoprime::candidates::multiples::{Multiples, Progression};
use crate::pseudoprime::candidates::tester::Tester;
use crate::pseudoprime::orders::small::primes::SmallPrimes;
use crate::pseudoprime::plan::edges::LONGEST_GCD_NS;
use crate::pseudoprime::plan::tuning::Costs;
use crate::pseudoprime::target::Target;
use crate::run::map_in_parallel;

/// The time of a unit is modelled from its small prime and this many of that prime's products.
const SAMPLED_PRODUCTS: usize = 12;
/// While planning, one parallel task takes this many small primes.
const PRIMES_PER_TASK: usize = 256;

/// Walks the tree of those products of small primes that leave room for a large prime.
#[derive(Clone, Copy)]
pub(crate) struct CofactorSearch<'a> {
    pub(crate) target: &'a Target,
    pub(crate) small: &'a SmallPrimes,
    /// Every large prime exceeds this.
    pub(crate) boundary: u64,
}

/// A cofactor that the walk has reached.
#[derive(Clone, Copy)]
struct Node {
    cofactor: Multiples,
    /// True if it is covered by factoring, and false if it is scanned.
    is_factored: bool,
    /// The share of its work, and of its subtree, that belongs to this walk.
    slice: Slice,
}

impl CofactorSearch<'_> {
    /// The candidates for the large prime of `cofactor`.
    fn candidates(self, cofactor: Multiples) -> Progression {
        let Target { start, stop, .. } = *self.target;
        let low = start.div_ceil(cofactor.divisor).max(self.boundary + 1);
        Progression::within(cofactor.least_cofactor, cofactor.step, low, stop / cofactor.divisor)
    }

    /// Frozen.
    fn scan_ns(self, costs: &Costs, cofactor: Multiples) -> f64 {
        let count = self.target.width() as f64 / cofactor.divisor as f64 / cofactor.step as f64;
        costs.cofactor_scan_ns(self.target, cofactor.divisor, count)
    }

    /// Whether factoring covers `cofactor` more cheaply than a scan. Frozen.
    fn prefers_factoring(self, cofactor: Multiples) -> bool {
        let costs = self.target.frozen_costs();
        costs.gcd_of_powers_ns(self.target, cofactor.divisor)
            < self.scan_ns(costs, cofactor).min(LONGEST_GCD_NS)
    }

    /// The largest factor by which `cofactor` can grow and still leave room for a large prime.
    fn room(self, cofactor: Multiples) -> u64 {
        self.target.stop / (self.boundary + 1) / cofactor.divisor
    }

    /// Visits `cofactor`. If `visit` returns true, it goes on to the products of the cofactor and the
    /// `smaller` primes. Factoring may cover a cofactor only if it covers the cofactor's parent in the
    /// tree. `may_factor` says whether it does. Frozen.
    fn walk(
        self,
        cofactor: Multiples,
        may_factor: bool,
        smaller: Range<usize>,
        slice: Slice,
        visit: &mut impl FnMut(Node) -> bool,
    ) {
        let is_factored = may_factor && self.prefers_factoring(cofactor);
        if self.room(cofactor) == 0 || !visit(Node { cofactor, is_factored, slice }) {
            return;
        }
        let next = self.small.up_to(smaller, self.room(cofactor));
        for (child, child_slice) in slice.among(next.len()) {
            let index = next.start + child;
            if !self.small.is_repeated(index, next.end)
                && let Some(larger) = self.target.times(cofactor, self.small.get(index))
            {
                self.walk(larger, is_factored, next.start..index, child_slice, visit);
            }
        }
    }

    /// Walks the cofactors whose largest prime is the small prime at `index`.
    fn walk_from(self, index: usize, slice: Slice, visit: &mut impl FnMut(Node) -> bool) {
        if !self.small.is_repeated(index, self.small.len()) {
            self.walk(self.small.get(index), true, self.small.before(index), slice, visit);
        }
    }

    /// The indices of the small primes, cut into parallel tasks.
    fn tasks(self) -> impl Iterator<Item = Range<usize>> {
        let len = self.small.len();
        (0..len).step_by(PRIMES_PER_TASK).map(move |first| first..len.min(first + PRIMES_PER_TASK))
    }

    /// The orders that must be factored, each with the least cofactor that needs it. Frozen.
    pub(crate) fn orders_to_factor(self) -> BTreeMap<u64, u64> {
        let needs_of_tasks = map_in_parallel(self.tasks(), |indices| {
            let mut needs = Vec::new();
            let mut visit = |node: Node| {
                let Multiples { divisor, step, .. } = node.cofactor;
                if node.is_factored {
                    for order in divisors(divisor - 1) {
                        // The large prime has the class of its cofactor.
                        if even_step(order).trailing_zeros() == step.trailing_zeros() {
                            needs.push((order, divisor));
                        }
                    }
                }
                node.is_factored
            };
            for index in indices {
                self.walk_from(index, Slice::WHOLE, &mut visit);
            }
            needs
        });
        let mut least_cofactors = BTreeMap::new();
        for (order, cofactor) in needs_of_tasks.into_iter().flatten() {
            let least = least_cofactors.entry(order).or_insert(cofactor);
            *least = cofactor.min(*least);
        }
        least_cofactors
    }

    /// Does the unit of the small prime at `index`: scans for each cofactor whose largest prime it is,
    /// unless factoring covers that cofactor.
    pub(crate) fn search_from(
        self,
        index: usize,
        slice: Slice,
        scanner: &mut Scanner<'_>,
        tester: &mut Tester<'_>,
    ) {
        // A scan's exponent is its cofactor minus 1.
        let mut found = |prime: u64, exponent: u64| tester.test_fully(prime * (exponent + 1));
        self.walk_from(index, slice, &mut |Node { cofactor, is_factored, slice }| {
            if !is_factored {
                let sought = SoughtPrimes {
                    order: cofactor.divisor - 1,
                    cofactor: Some(cofactor),
                    ..SoughtPrimes::of_order(cofactor.step, 1)
                };
                scanner.scan(sought, self.candidates(cofactor).share(slice), &mut found);
            }
            true
        });
        scanner.flush(found);
    }

    /// A rough time for each small prime's unit.
    pub(crate) fn units_ns(self) -> Vec<f32> {
        let of_task =
            |indices: Range<usize>| Vec::from_iter(indices.map(|i| self.unit_ns(i) as f32));
        map_in_parallel(self.tasks(), of_task).concat()
    }

    fn unit_ns(self, index: usize) -> f64 {
        let costs = self.target.tuned;
        let prime = self.small.get(index);
        let next = self.small.up_to(self.small.before(index), self.room(prime));
        let own_scan_ns = |cofactor: Multiples| {
            if self.prefers_factoring(cofactor) { 0.0 } else { self.scan_ns(costs, cofactor) }
        };
        // The first products that are scanned have the most candidates, so the later scans are left out.
        let products_ns = next.clone().map(|index| {
            let other = self.small.get(index);
            let step = other.step / gcd(other.step, prime.step) * prime.step;
            own_scan_ns(Multiples { divisor: other.divisor * prime.divisor, step, ..prime })
        });
        let sampled_ns: f64 = products_ns.filter(|&ns| ns > 0.0).take(SAMPLED_PRODUCTS).sum();
        own_scan_ns(prime) + sampled_ns + (2 * next.len() + 1) as f64 * costs.extension_ns
    }
}

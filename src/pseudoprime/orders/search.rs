//! The plan of an order search: the units of its three cases, and the worker that does them.

use super::large::{
    AlgebraicFactors, CofactorSearch, LargePrimeFinder, LargePrimes, SMALLEST_BOUNDARY, Scanner,
};
use super::small::primes::SmallPrimes;
use super::small::product_costs::ProductCosts;
use super::small::products::ProductSearch;
use crate::arith::root;
use crate::job::{Fingerprint, Plan, Slice, Worker};
use crate::primality::Kind;
use crate::pseudoprime::candidates::multiples::Multiples;
use crate::pseudoprime::candidates::prime_orders::PrimeOrders;
use crate::pseudoprime::candidates::tester::Tester;
use crate::pseudoprime::found::Found;
use crate::pseudoprime::plan::costs::primes_between;
use crate::pseudoprime::plan::edges::{
    FEWEST_SLICED_MULTIPLES, FROZEN, LARGEST_SMALL, MANY_MULTIPLES, PrimeRange, SMALL_CUBE_ROOTS,
    TYPICAL_ORDER, prime_ranges,
};
use crate::pseudoprime::plan::result_size::result_bytes;
use crate::pseudoprime::target::{Side, Target};
use crate::run::Run;

/// The memory of one thread, apart from factoring: its sieves, and its tests of orders.
const WORKER_BYTES: f64 = 3e6;
/// The time to plan one Lucas parameter's search, divided by the number of primes up to `small_bound`.
/// It is measured at a stop of 2^64, and includes the planning of case 3.
const LUCAS_PLANNING_NS_PER_PRIME: f64 = 600.0;

pub(crate) struct OrderSearch {
    target: Target,
    /// The primes above this are large. It is the square root of the stop, but at least
    /// [`SMALLEST_BOUNDARY`].
    boundary: u64,
    pub(crate) small: SmallPrimes,
    /// The memory of the small primes. It includes those that [`Shortcuts`] leave unlisted.
    small_bytes: f64,
    /// The modelled time of each small prime's unit in case 1. It is empty if case 1 is not wanted.
    small_ns: Vec<f32>,
    medium: Vec<PrimeRange>,
    pub(crate) large: LargePrimes,
    /// The primes that each get a unit of their own. Some are the primes of algebraic factors that have
    /// over [`MANY_MULTIPLES`] possible multiples. The others divide a base of a weak test, and are not
    /// small.
    separate_primes: Vec<Multiples>,
    /// The modelled time of each small prime's unit in a search by cofactor. Otherwise it is empty.
    cofactors_ns: Vec<f32>,
}

/// The kinds of unit, in the order in which a plan numbers them.
pub(crate) enum OrderUnit {
    /// Case 1, for the small prime at this index.
    Small(usize),
    /// Case 2, for a range of medium primes.
    Medium(PrimeRange),
    /// Case 3, for the unit at this index of [`LargePrimes::units`].
    Large(usize),
    /// The multiples of one prime that has a unit of its own.
    SeparatePrime(Multiples),
    /// Case 3, for the cofactors whose largest prime is the small prime at this index.
    Cofactors(usize),
}

/// Ways to make a plan quickly, for an estimate. Such a plan costs about as much to run as the real
/// one, but it may miss pseudoprimes.
#[derive(Clone, Copy)]
pub(crate) struct Shortcuts {
    /// No prime above this is listed as small. Case 2 takes those primes instead.
    pub(crate) largest_small: u64,
    /// Of the orders that may be factored, one in this many is planned. Its units stand for them all.
    pub(crate) orders_per_sample: usize,
}

impl Shortcuts {
    const NONE: Self = Self { largest_small: u64::MAX, orders_per_sample: 1 };
}

/// The bound on the small primes of a search up to `stop`. Frozen.
fn small_bound(stop: u64) -> u64 {
    (SMALL_CUBE_ROOTS * root(stop, 3)).clamp(3, LARGEST_SMALL)
}

impl OrderSearch {
    pub(crate) fn new(target: Target) -> Self {
        Self::with_shortcuts(target, Shortcuts::NONE)
    }

    /// Frozen, where there are no shortcuts.
    pub(crate) fn with_shortcuts(target: Target, shortcuts: Shortcuts) -> Self {
        let boundary = target.stop.isqrt().max(SMALLEST_BOUNDARY);
        let is_by_cofactor = target.is_by_cofactor() && target.side != Side::Below;
        // A search by cofactor leaves the cofactors with a medium prime to case 2, so it needs that case.
        let has_only_case_3 = target.side == Side::Above && !is_by_cofactor;
        let largest_medium = if has_only_case_3 { 1 } else { boundary };
        let real_largest_small = small_bound(target.stop).min(largest_medium);
        let largest_small = real_largest_small.min(shortcuts.largest_small);

        let algebraic = AlgebraicFactors::find(&target, boundary);
        let (small, mut large) = rayon::join(
            || SmallPrimes::new(&target, largest_small),
            || LargePrimes::new(&target, boundary, &algebraic, shortcuts.orders_per_sample),
        );
        let mut small_bytes = small.bytes();
        if largest_small < real_largest_small {
            small_bytes *= primes_between(2, real_largest_small) / primes_between(2, largest_small);
        }

        let mut small_ns = Vec::new();
        if target.side != Side::Above {
            small_ns.extend((0..small.len()).map(|index| {
                let costs = ProductCosts::new(target.tuned, &target, small.get(index));
                costs.whole_tree_ns(small.before(index).len()) as f32
            }));
        }
        let mut cofactors_ns = Vec::new();
        if is_by_cofactor {
            let search = CofactorSearch { target: &target, small: &small, boundary };
            large.plan_factorings(search.orders_to_factor(), &algebraic);
            cofactors_ns = search.units_ns();
        }

        // These bound the primes whose multiples cases 2 and 3 test.
        let least_tested = if has_only_case_3 { boundary } else { largest_small } + 1;
        let largest_tested = if target.side == Side::Below { boundary } else { target.stop };
        let mut separate_primes = algebraic.primes;
        separate_primes.retain(|prime| {
            (least_tested..=largest_tested).contains(&prime.divisor)
                && prime.cofactors(target.start, target.stop).count > MANY_MULTIPLES
        });
        separate_primes.extend(target.multiples_of_shared(least_tested..=largest_tested));

        let medium = prime_ranges(largest_small + 1, largest_medium);
        Self {
            target,
            boundary,
            small,
            small_bytes,
            small_ns,
            medium,
            large,
            separate_primes,
            cofactors_ns,
        }
    }

    /// About the time of the whole search, found without planning it. Frozen.
    ///
    /// For the stop X, case 1 grows as X^(2/3), case 2 as X^(1/2) and case 3 as X^(3/4).
    ///
    /// | Term, in nanoseconds | Stands for |
    /// |---|---|
    /// | 2 X^(2/3) | Case 1 |
    /// | 100 X^(1/2) | Case 2 |
    /// | 0.6 X^(3/4) terms of a scan | Case 3 for one base or one Lucas parameter |
    /// | 0.2 X^(3/4) terms of a scan | Case 3 for several bases, where a gcd replaces the longest scans |
    /// | 100,000 | Starting |
    ///
    /// The factors are round figures, and are not derived from the other costs. They only choose among
    /// complete methods, and no estimate is made from them.
    pub(crate) fn rough_ns(target: &Target) -> f64 {
        let square_root = (target.stop as f64).sqrt();
        let large_ns = match target.test.kind() {
            Kind::Carmichael => 0.0,
            _ if target.has_one_element() => 0.6 * FROZEN.scan_term_ns(target, TYPICAL_ORDER),
            _ => 0.2 * FROZEN.scan_term_ns(target, TYPICAL_ORDER),
        };
        2.0 * root(target.stop, 3).pow(2) as f64
            + square_root * (100.0 + large_ns * square_root.sqrt())
            + 1e5
    }

    /// About the time to make the plan of one Lucas parameter.
    pub(crate) fn lucas_planning_ns(target: &Target) -> f64 {
        LUCAS_PLANNING_NS_PER_PRIME * primes_between(2, small_bound(target.stop))
    }

    /// What the unit with this number does.
    pub(crate) fn unit(&self, unit: usize) -> OrderUnit {
        let first_medium = self.small_ns.len();
        let first_large = first_medium + self.medium.len();
        let first_separate = first_large + self.large.units.len();
        let first_cofactors = first_separate + self.separate_primes.len();
        if unit < first_medium {
            OrderUnit::Small(unit)
        } else if unit < first_large {
            OrderUnit::Medium(self.medium[unit - first_medium])
        } else if unit < first_separate {
            OrderUnit::Large(unit - first_large)
        } else if unit < first_cofactors {
            OrderUnit::SeparatePrime(self.separate_primes[unit - first_separate])
        } else {
            OrderUnit::Cofactors(unit - first_cofactors)
        }
    }

    /// Tests every possible multiple of a medium or large prime, unless the prime has its own unit.
    fn test_multiples(&self, prime: Multiples, tester: &mut Tester<'_>) {
        if !self.separate_primes.contains(&prime) {
            tester.test_multiples(prime, Slice::WHOLE);
        }
    }
}

impl Plan<Found> for OrderSearch {
    fn units(&self) -> usize {
        self.small_ns.len()
            + self.medium.len()
            + self.large.units.len()
            + self.separate_primes.len()
            + self.cofactors_ns.len()
    }

    /// Frozen.
    fn describe(&self, fingerprint: &mut Fingerprint) {
        let Target { start, stop, .. } = self.target;
        fingerprint.add_name("orders");
        fingerprint.add([start, stop, self.boundary]);
        let products = ProductSearch::new(&self.target, &self.small);
        for index in 0..self.small.len() {
            let Multiples { divisor, step, .. } = self.small.get(index);
            fingerprint.add([divisor, step]);
            if (divisor * step).saturating_mul(FEWEST_SLICED_MULTIPLES) <= stop {
                products.describe(index, fingerprint);
            }
        }
        fingerprint.add(self.medium.iter().flat_map(|range| [range.low, range.high]));
        self.large.describe(fingerprint);
        fingerprint.add(self.separate_primes.iter().map(|prime| prime.divisor));
    }

    fn cost(&self, unit: usize) -> f64 {
        let target = &self.target;
        1e-9 * match self.unit(unit) {
            OrderUnit::Small(index) => self.small_ns[index].into(),
            OrderUnit::Medium(range) => target.tuned.multiples_of_primes_ns(target, range),
            OrderUnit::Large(index) => self.large.units[index].ns,
            OrderUnit::SeparatePrime(prime) => {
                let count = prime.cofactors(target.start, target.stop).count;
                target.tuned.tests_ns(target, prime.divisor, count as f64)
            }
            OrderUnit::Cofactors(index) => self.cofactors_ns[index].into(),
        }
    }

    fn can_slice(&self, unit: usize) -> bool {
        match self.unit(unit) {
            OrderUnit::Large(index) => self.large.can_slice(index),
            _ => true,
        }
    }

    fn rehearse(&self, unit: usize, seconds: f64) -> Option<f64> {
        let OrderUnit::Large(index) = self.unit(unit) else { return None };
        Some(1e-9 * self.large.rehearse(index, 1e9 * seconds)?)
    }

    fn memory(&self, threads: usize, share: f64) -> f64 {
        let workers_bytes = threads as f64 * (WORKER_BYTES + self.large.worker_bytes);
        self.small_bytes + workers_bytes + share * result_bytes(&self.target)
    }

    fn worker<'a>(&'a self, run: Run<'a>) -> Worker<'a, Found> {
        let Self { target, small, boundary, .. } = self;
        let mut tester = Tester::new(target, run);
        let mut finder = LargePrimeFinder::new(&self.large, run);
        let mut products = ProductSearch::new(target, small);
        let mut orders = PrimeOrders::new(target, *boundary);
        let by_cofactor = CofactorSearch { target, small, boundary: *boundary };
        let mut scanner = None;
        Box::new(move |unit, slice| {
            match self.unit(unit) {
                OrderUnit::Small(index) => products.search_from(index, slice, &mut tester),
                OrderUnit::Medium(range) => {
                    if let Some((low, high)) = slice.of_range(range.low, range.high) {
                        for prime in orders.multiples_of_primes(low, high) {
                            self.test_multiples(prime, &mut tester);
                        }
                    }
                }
                OrderUnit::Large(index) => {
                    finder.find(index, slice, &mut |prime| self.test_multiples(prime, &mut tester));
                }
                OrderUnit::SeparatePrime(prime) => tester.test_multiples(prime, slice),
                OrderUnit::Cofactors(index) => {
                    let scanner = scanner.get_or_insert_with(|| Scanner::new(target));
                    by_cofactor.search_from(index, slice, scanner, &mut tester);
                }
            }
            tester.finish()
        })
    }
}

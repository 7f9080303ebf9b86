//! The window search, whose time grows with the width of the range. A *window* is a narrow range.
//!
//! Every composite has a prime factor up to its square root. So the pseudoprimes of a window are
//! among the multiples of those primes, and the lemma of docs/internals/search.md allows only a few
//! of the multiples. To base 2, the prime 97 has step 48. Its only allowed multiple between 23,000
//! and 24,000 is 97 * 241 = 23377, which is a pseudoprime. Every number that is tested is composite
//! by construction, so no primality test is needed.
//!
//! The **tiny** primes, up to 58, would have too many multiples. They matter only for a pseudoprime
//! that has no other prime up to the square root. Such a number is a product of tiny primes times 1
//! or one large prime, so the search takes the multiples of each product instead.

use super::candidates::multiples::{Multiples, Progression};
use super::candidates::prime_orders::PrimeOrders;
use super::candidates::tester::Tester;
use super::found::Found;
use super::plan::costs::primes_between;
use super::plan::edges::{
    FROZEN, LARGEST_TINY, LARGEST_WITH_OWN_UNITS, PrimeRange, multiples_per_unit, prime_ranges,
};
use super::plan::result_size::result_bytes;
use super::target::Target;
use crate::arith::{Element, LucasParameters, PowerQueue, is_prime};
use crate::job::{Fingerprint, Plan, Slice, Worker};
use crate::run::Run;

/// Finding a prime's order takes as long as this many tests modulo the prime.
const TESTS_PER_ORDER: u64 = 16;
/// The memory of one thread: its sieve of primes, and its tests of their orders.
const WORKER_BYTES: f64 = 4e6;

#[derive(Clone, Copy)]
pub(super) enum WindowUnit {
    /// Some multiples of a product of tiny primes. Only the cofactors that are 1 or prime matter.
    TinyProduct { product: u64, cofactors: Progression },
    /// Some multiples of one prime.
    OnePrime { prime: u64, cofactors: Progression },
    /// All multiples of all primes in a range.
    Primes(PrimeRange),
}

pub(super) struct WindowSearch {
    target: Target,
    /// The primes up to this have their multiples tested.
    largest_prime: u64,
    /// A prime of at least this size has too few multiples in the window to repay finding its order.
    first_sparse: u64,
    pub(super) units: Vec<WindowUnit>,
}

impl WindowSearch {
    pub(super) fn new(target: Target) -> Self {
        let parts_of = |all: Progression| {
            let parts = all.count.div_ceil(multiples_per_unit(target.width()));
            Slice::all(parts).map(move |part| all.share(part))
        };
        let mut units = Vec::new();
        for product in tiny_products(&target) {
            let last = last_with_prime_cofactor(&target, product.divisor).min(target.stop);
            for cofactors in parts_of(product.cofactors(target.start, last)) {
                units.push(WindowUnit::TinyProduct { product: product.divisor, cofactors });
            }
        }
        let mut with_own_units = possible_primes(&target, LARGEST_TINY + 1, LARGEST_WITH_OWN_UNITS);
        // Under the weak test, a prime may divide a base. The short test modulo that prime could reject a
        // pseudoprime, so the prime gets units of its own, which use no short test.
        with_own_units.extend(target.multiples_of_shared(LARGEST_WITH_OWN_UNITS + 1..=target.stop));
        for prime in with_own_units {
            for cofactors in parts_of(prime.cofactors(target.start, target.stop)) {
                units.push(WindowUnit::OnePrime { prime: prime.divisor, cofactors });
            }
        }
        let largest_prime = target.stop.isqrt().max(LARGEST_WITH_OWN_UNITS);
        for range in prime_ranges(LARGEST_WITH_OWN_UNITS + 1, largest_prime) {
            units.push(WindowUnit::Primes(range));
        }
        let first_sparse = possible_numbers(&target) / TESTS_PER_ORDER;
        Self { target, largest_prime, first_sparse, units }
    }

    /// About the time of the whole search, found without planning it. Frozen.
    pub(super) fn rough_ns(target: &Target) -> f64 {
        // About one number in 50 is tested. A large base adds to that, since nearly any prime can
        // then be the cofactor of a tiny product.
        let base_bits = target.bases().first().map_or(0, |base| base.ilog2());
        let tested_share = 0.02 + f64::from(base_bits) / 500.0;
        let tests_ns = target.width() as f64 * tested_share * FROZEN.test_ns(target, LARGEST_TINY);
        let listing_primes_ns = target.stop.isqrt() as f64 * 0.8;
        tests_ns + listing_primes_ns + 1e6
    }

    /// Tests every multiple of each prime, without finding the prime's order.
    fn test_sparse(&self, primes: Vec<u64>, queue: &mut PowerQueue, tester: &mut Tester<'_>) {
        let Target { start, stop, .. } = self.target;
        let is_odd = self.target.test.is_odd();
        for prime in primes {
            let mut cofactor = start.div_ceil(prime).max(2) | u64::from(is_odd);
            while cofactor.checked_mul(prime).is_some_and(|multiple| multiple <= stop) {
                self.test_modulo_prime(prime, cofactor, queue, tester);
                cofactor += 1 + u64::from(is_odd);
            }
        }
    }

    /// Queues a short test of `prime * cofactor`, which nearly every multiple fails. Modulo a prime
    /// p, b^(pk-1) equals b^(k-1), so both the modulus and the exponent are small.
    #[inline(always)]
    fn test_modulo_prime(
        &self,
        prime: u64,
        cofactor: u64,
        queue: &mut PowerQueue,
        tester: &mut Tester<'_>,
    ) {
        let exponent = cofactor.wrapping_add_signed(-self.sign_of_cofactor(prime));
        let is_wanted = tester.may_be_of_parameter(prime * cofactor);
        queue.push_if(is_wanted, prime, exponent, self.after_short_test(tester));
    }

    /// The callback that gives the full test to a multiple that has passed the short one.
    fn after_short_test(&self, tester: &mut Tester<'_>) -> impl FnMut(u64, u64) {
        |prime, exponent| {
            let cofactor = exponent.wrapping_add_signed(self.sign_of_cofactor(prime));
            tester.test_fully(prime * cofactor);
        }
    }

    /// The residue, 1 or -1, that a cofactor of `prime` must have modulo the prime's order.
    #[inline(always)]
    fn sign_of_cofactor(&self, prime: u64) -> i64 {
        self.target.test.sign() * self.target.test.sign_of(prime)
    }
}

/// How many numbers of the window could pass: all, or the odd ones.
fn possible_numbers(target: &Target) -> u64 {
    target.width() >> u8::from(target.test.is_odd())
}

/// The primes of a short range that can divide a pseudoprime.
fn possible_primes(target: &Target, low: u64, high: u64) -> Vec<Multiples> {
    (low..=high).filter(|&n| is_prime(n)).filter_map(|p| target.multiples_of_prime(p)).collect()
}

/// Every product of tiny primes that can divide a pseudoprime. Frozen, with the order of the list.
fn tiny_products(target: &Target) -> Vec<Multiples> {
    let mut products = Vec::new();
    for prime in possible_primes(target, 2, LARGEST_TINY) {
        // In round e of the loop, these are the products in which the prime has exponent e.
        let mut with_prime = each_times(target, &products, prime);
        with_prime.push(prime);
        for _ in 0..target.largest_exponent(prime) {
            products.extend_from_slice(&with_prime);
            with_prime = each_times(target, &with_prime, prime);
        }
    }
    products
}

/// Each product times `prime`, if that has a possible multiple up to the stop.
fn each_times(target: &Target, products: &[Multiples], prime: Multiples) -> Vec<Multiples> {
    let mut results = Vec::new();
    for &product in products {
        if product.divisor <= target.stop / prime.divisor
            && let Some(larger) = target.times(product, prime)
            && larger.least_cofactor <= target.stop / larger.divisor
        {
            results.push(larger);
        }
    }
    results
}

/// An upper bound on the pseudoprimes that are `product` times a prime. Frozen.
///
/// For the product s, that prime divides b^(s-1) - 1, or in a Lucas test U(s-1) or U(s+1). By the
/// sequence's recurrence, neither of those terms exceeds (|P| + |Q|)^s in size. The exception is a prime
/// that divides a base of a weak test. Other units find its multiples.
fn last_with_prime_cofactor(target: &Target, product: u64) -> u64 {
    let power = |base: u64, exponent: u64| base.saturating_pow(exponent.min(64) as u32);
    let largest_prime = match target.first_element() {
        Element::Base(base) => power(base, product - 1),
        Element::Quotient(quotient) => {
            let LucasParameters { p, q } = quotient.sequence;
            power(p.unsigned_abs() + q.unsigned_abs(), product)
        }
    };
    largest_prime.saturating_mul(product)
}

impl Plan<Found> for WindowSearch {
    fn units(&self) -> usize {
        self.units.len()
    }

    /// Frozen.
    fn describe(&self, fingerprint: &mut Fingerprint) {
        fingerprint.add_name("window");
        for &unit in &self.units {
            fingerprint.add(match unit {
                WindowUnit::TinyProduct { product, cofactors } => {
                    [0, product, cofactors.first, cofactors.count]
                }
                WindowUnit::OnePrime { prime, cofactors } => {
                    [1, prime, cofactors.first, cofactors.count]
                }
                WindowUnit::Primes(PrimeRange { low, high }) => [2, low, high, 0],
            });
        }
    }

    fn cost(&self, unit: usize) -> f64 {
        let target = &self.target;
        let costs = target.tuned;
        1e-9 * match self.units[unit] {
            WindowUnit::TinyProduct { product, cofactors } => {
                cofactors.count as f64 * (4.0 + costs.power_ns(target, product, cofactors.first))
            }
            WindowUnit::OnePrime { prime, cofactors } => {
                costs.tests_ns(target, prime, cofactors.count as f64)
            }
            WindowUnit::Primes(range) if range.low < self.first_sparse => {
                costs.multiples_of_primes_ns(target, range)
            }
            WindowUnit::Primes(PrimeRange { low, high }) => {
                let multiples = possible_numbers(target) as f64 / low as f64;
                let prime_ns = 8.0 + multiples * costs.power_ns(target, target.stop / low, high);
                let sieve_ns = (high - low + 1) as f64 * costs.prime_sieve_ns;
                sieve_ns + primes_between(low, high) * prime_ns
            }
        }
    }

    fn memory(&self, threads: usize, share: f64) -> f64 {
        size_of_val(&self.units[..]) as f64
            + threads as f64 * WORKER_BYTES
            + share * result_bytes(&self.target)
    }

    fn worker<'a>(&'a self, run: Run<'a>) -> Worker<'a, Found> {
        let mut tester = Tester::new(&self.target, run);
        let mut orders = PrimeOrders::new(&self.target, self.largest_prime);
        let mut queue = PowerQueue::new(self.target.backend, self.target.first_element());
        Box::new(move |unit, slice| {
            match self.units[unit] {
                WindowUnit::TinyProduct { product, cofactors } => {
                    // Here the cofactor plays the prime's part, so the short test is modulo the cofactor.
                    // A pseudoprime with a composite cofactor may fail that test, but another unit
                    // finds that pseudoprime.
                    for cofactor in cofactors.share(slice).iter() {
                        self.test_modulo_prime(cofactor, product, &mut queue, &mut tester);
                    }
                }
                WindowUnit::OnePrime { prime, cofactors } => {
                    tester.test_cofactors(prime, cofactors.share(slice));
                }
                WindowUnit::Primes(range) => match slice.of_range(range.low, range.high) {
                    Some((low, high)) if range.low < self.first_sparse => {
                        for prime in orders.multiples_of_primes(low, high) {
                            tester.test_multiples(prime, Slice::WHOLE);
                        }
                    }
                    Some((low, high)) => {
                        self.test_sparse(orders.primes(low, high), &mut queue, &mut tester);
                    }
                    None => {}
                },
            }
            queue.flush(self.after_short_test(&mut tester));
            tester.finish()
        })
    }
}

//! The scan: trial division of b^L - 1 by a progression of candidates.
//!
//! The number b^L - 1 is never computed. A candidate P divides it just when b^L = 1 modulo P, and
//! those powers run in vectors. For L = 11 and base 2, the candidates 23, 45, 67, 89 give 23 and 89.
//! The sieve first strikes the candidates that cannot be primes of order L.

use std::cell::OnceCell;

use dashu_int::UBig;

use super::factoring::cyclotomic::without_primes_of;
use super::order::Order;
use super::short_scans::ShortScanFilter;
use crate::arith::{Binomial, PowerQueue, factorize_independently};
use crate::pseudoprime::candidates::characters::{CharacterRules, SoughtPrimes};
use crate::pseudoprime::candidates::multiples::Progression;
use crate::pseudoprime::candidates::sieve::ProgressionSieve;
use crate::pseudoprime::target::Target;

/// Every candidate exceeds this. A short scan strikes all multiples of a few primes such as 3, 5 and 7,
/// so those primes must not be candidates. Frozen.
pub(crate) const SMALLEST_BOUNDARY: u64 = 13;
/// A scan with fewer candidates is short. It skips the sieve, and shares its vectors with other scans.
const FEWEST_SIEVED: u64 = 300;

/// One worker's scans. A `found` callback gets a divisor of b^order - 1, and that order.
pub(crate) struct Scanner<'a> {
    target: &'a Target,
    rules: CharacterRules<'a>,
    sieve: ProgressionSieve,
    short_filter: OnceCell<ShortScanFilter>,
    /// The candidates of short scans, which wait until they fill the vectors.
    queue: PowerQueue,
}

impl<'a> Scanner<'a> {
    pub(crate) fn new(target: &'a Target) -> Self {
        Self {
            target,
            rules: CharacterRules::new(target),
            sieve: ProgressionSieve::new(target.backend),
            short_filter: OnceCell::new(),
            queue: PowerQueue::new(target.backend, target.first_element()),
        }
    }

    /// Reports every candidate that is a sought prime, now or by the next [`flush`](Self::flush). It may
    /// also report other divisors of b^order - 1, such as composites.
    ///
    /// The candidates must be odd, exceed [`SMALLEST_BOUNDARY`], and have the sought sign.
    #[inline]
    pub(super) fn scan(
        &mut self,
        sought: SoughtPrimes,
        candidates: Progression,
        mut found: impl FnMut(u64, u64),
    ) {
        if candidates.count >= FEWEST_SIEVED {
            self.scan_sieved(sought, candidates, &mut |divisor| found(divisor, sought.order));
        } else if candidates.count > 0 {
            let filter = self.short_filter.get_or_init(|| ShortScanFilter::new(self.target));
            for (candidate, fits) in filter.judge(candidates, sought) {
                self.queue.push_if(fits, candidate, sought.order, &mut found);
            }
        }
    }

    /// Tests the candidates that are still waiting.
    pub(super) fn flush(&mut self, found: impl FnMut(u64, u64)) {
        self.queue.flush(found);
    }

    /// Divides out of `n` its primes of this order up to `largest`, and lists them. No candidate may be
    /// waiting for a flush.
    pub(super) fn divide_out(&mut self, n: &mut UBig, order: Order<'_>, largest: u64) -> Vec<u64> {
        let order = Order { boundary: SMALLEST_BOUNDARY, ..order };
        let mut primes = Vec::new();
        for &sign in self.target.signs() {
            let sought = SoughtPrimes::of_order(order.value, sign);
            self.scan(sought, order.candidates_up_to(sign, largest), |divisor, _| {
                primes.push(divisor);
            });
        }
        self.flush(|divisor, _| primes.push(divisor));
        // If a composite were divided out, its primes would never be reported.
        primes
            .retain(|&divisor| &*n % divisor == 0 && factorize_independently(divisor) == [divisor]);
        for &prime in &primes {
            *n = without_primes_of(std::mem::take(n), &prime.into());
        }
        primes
    }

    fn scan_sieved(
        &mut self,
        sought: SoughtPrimes,
        candidates: Progression,
        found: &mut dyn FnMut(u64),
    ) {
        let target = self.target;
        let order = sought.order;
        self.rules.set_for_primes(sought, &mut self.sieve.conditions);
        // `power_ns` prices a test of a pseudoprime. A scan's power starts from a precomputed one, which
        // saves about four steps, so the exponent is priced as 4 bits shorter. Each of its other steps
        // takes about half as long as a test's.
        self.sieve.conditions.survivor_ns =
            0.5 * target.tuned.power_ns(target, order >> 4, candidates.first);
        self.sieve.sift(1, candidates, &mut |first, offsets| {
            if let [base, _, ..] = *target.bases() {
                // The first of several bases may have any order that divides the sought one.
                let power_less_one = Binomial { base, exponent: order, plus_one: false };
                power_less_one.divisors(target.backend, first, offsets, found);
            } else {
                target.first_element().find_of_order(target.backend, order, first, offsets, found);
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::arith::plain::{AWKWARD_BASES, any_size, seeded};
    use crate::arith::{factorize, is_prime};
    use crate::primality::even_step;
    use crate::simd::Backend;

    #[test]
    fn a_scan_of_any_length_finds_a_prime_of_its_order() {
        let mut rng = seeded();
        let sets =
            AWKWARD_BASES.iter().map(std::slice::from_ref).chain([&[2, 3][..], &[7], &[1001]]);
        let targets = sets.map(|bases| Target::fermat(0, u64::MAX, bases));
        for mut target in targets.chain(Target::lucas(0, u64::MAX, &[0, 3, 9])) {
            let element = target.first_element();
            for backend in Backend::available() {
                target.backend = backend;
                let mut scanner = Scanner::new(&target);
                for _ in 0..100 {
                    let prime = factorize((any_size(&mut rng) >> 24).max(2)).pop().unwrap();
                    if prime <= SMALLEST_BOUNDARY || !target.test.admits(prime) {
                        continue;
                    }
                    let order = target.order_modulo(prime);
                    let step = even_step(order) * rng.random_range(1..4);
                    let [below, above] = [0, 1].map(|_| step * (any_size(&mut rng) >> 46));
                    let low = prime.saturating_sub(below).max(SMALLEST_BOUNDARY + 1);
                    let candidates = Progression::within(prime % step, step, low, prime + above);
                    let sought = SoughtPrimes::of_order(order, element.sign(prime));
                    let mut found = Vec::new();
                    scanner.scan(sought, candidates, |divisor, _| found.push(divisor));
                    scanner.flush(|divisor, _| found.push(divisor));
                    assert!(found.contains(&prime), "{backend}: {prime} for {:?}", target.test);
                    assert!(found.iter().all(|divisor| (low..=prime + above).contains(divisor)));
                    found.retain(|&divisor| is_prime(divisor) && target.test.admits(divisor));
                    assert!(found.iter().all(|&divisor| element.is_one(order, divisor)));
                }
            }
        }
    }
}

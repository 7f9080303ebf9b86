//! The direct search: a test of every number, for the narrowest ranges.
//!
//! Fermat's test to the first base runs in batches. The numbers that pass are the primes and a few
//! pseudoprimes, and a primality test tells 337 from 341.

use super::candidates::multiples::Progression;
use super::candidates::tester::Tester;
use super::found::Found;
use super::plan::edges::{DIRECT_UNIT_LEN, FROZEN};
use super::target::Target;
use crate::arith::{PowerQueue, is_prime};
use crate::job::{Fingerprint, Plan, Worker};
use crate::run::Run;

pub(super) struct DirectSearch {
    target: Target,
    /// The numbers of the range from 4 on. If no even number can pass, they are its odd numbers from 9 on.
    numbers: Progression,
}

impl DirectSearch {
    pub(super) fn new(target: Target) -> Self {
        let numbers = if target.test.is_odd() {
            Progression::within(9, 2, target.start, target.stop)
        } else {
            Progression::within(4, 1, target.start, target.stop)
        };
        Self { target, numbers }
    }

    /// About the time of the whole search. Frozen.
    pub(super) fn rough_ns(target: &Target) -> f64 {
        let numbers_per_test = if target.test.is_odd() { 2.0 } else { 1.0 };
        let test_ns = FROZEN.test_ns(target, 1) / numbers_per_test;
        target.width() as f64 * (test_ns + FROZEN.prime_proof_ns)
    }

    fn numbers_of_unit(&self, unit: usize) -> Progression {
        let Progression { first, step, count } = self.numbers;
        let before = unit as u64 * DIRECT_UNIT_LEN;
        Progression {
            first: first + before * step,
            step,
            count: DIRECT_UNIT_LEN.min(count - before),
        }
    }
}

impl Plan<Found> for DirectSearch {
    fn units(&self) -> usize {
        self.numbers.count.div_ceil(DIRECT_UNIT_LEN) as usize
    }

    /// Frozen.
    fn describe(&self, fingerprint: &mut Fingerprint) {
        let Progression { first, step, count } = self.numbers;
        fingerprint.add_name("direct");
        fingerprint.add([first, step, count, DIRECT_UNIT_LEN]);
    }

    fn cost(&self, _unit: usize) -> f64 {
        1e-9 * (1.0 + Self::rough_ns(&self.target)) / self.units() as f64
    }

    fn can_slice(&self, _unit: usize) -> bool {
        false
    }

    fn memory(&self, _threads: usize, _share: f64) -> f64 {
        0.0
    }

    fn worker<'a>(&'a self, run: Run<'a>) -> Worker<'a, Found> {
        let mut queue = PowerQueue::new(self.target.backend, self.target.first_element());
        let mut tester = Tester::new(&self.target, run);
        Box::new(move |unit, _| {
            let mut passed = |_modulus, exponent| {
                let n = exponent + 1;
                if !is_prime(n) {
                    tester.test_fully(n);
                }
            };
            for n in self.numbers_of_unit(unit).iter() {
                let modulus = self.target.screen.as_ref().map_or(n, |it| it.coprime_part(n));
                queue.push(modulus, n - 1, &mut passed);
            }
            queue.flush(passed);
            tester.finish()
        })
    }
}

//! The progressions in which pseudoprimes lie, and the live test of their members.

use crate::arith::{PowerQueue, inverse_mod, lcm, order_mod_prime};
use crate::job::{Exact, Plan, Worker};
use crate::simd::Backend;

/// The numbers `divisor * k` that are 1 modulo `step`. Where `step` is even and the order
/// of 2 modulo `divisor` divides it, these are the only multiples that need a test.
#[derive(Clone, Copy, Debug)]
pub(super) struct Multiples {
    pub(super) divisor: u64,
    pub(super) step: u64,
    /// The least k that gives a composite number.
    pub(super) least_cofactor: u64,
}

/// The least even multiple of an order: n - 1 is even as well.
pub(super) fn even_step(order: u64) -> u64 {
    order << (order % 2)
}

impl Multiples {
    /// For a `divisor` that is 1 modulo `step`, as a prime is. It is not its own multiple.
    pub(super) fn of(divisor: u64, step: u64) -> Self {
        Self { divisor, step, least_cofactor: step + 1 }
    }

    pub(super) fn of_prime(prime: u64) -> Self {
        Self::of(prime, even_step(order_mod_prime(prime)))
    }

    /// The multiples of both, unless one's divisor would have to divide n - 1 too.
    pub(super) fn times(self, other: Self) -> Option<Self> {
        let (divisor, step) = (self.divisor * other.divisor, lcm(self.step, other.step));
        Some(Self { divisor, step, least_cofactor: inverse_mod(divisor, step)? })
    }

    /// The k of those in `start..=stop`.
    #[inline(always)]
    pub(super) fn cofactors(self, start: u64, stop: u64) -> impl Iterator<Item = u64> {
        let (mut first, last) = (self.least_cofactor, stop / self.divisor);
        if first <= last && self.divisor * first < start {
            first += (start.div_ceil(self.divisor) - first).next_multiple_of(self.step);
        }
        std::iter::successors(Some(first), move |k| Some(k.saturating_add(self.step)))
            .take_while(move |&k| k <= last)
    }

    /// About how many lie in a range of this width.
    pub(super) fn count_in(self, width: u64) -> u64 {
        width / self.divisor / self.step
    }
}

/// One worker's tests and finds.
pub(super) struct Tester {
    queue: PowerQueue,
    found: Vec<u64>,
}

impl Tester {
    pub(super) fn new(backend: Backend) -> Self {
        Self { queue: PowerQueue::new(backend), found: Vec::new() }
    }

    /// Keeps an odd composite number if it is a pseudoprime.
    #[inline(always)]
    pub(super) fn test(&mut self, composite: u64) {
        self.queue.push(composite, composite - 1, |n, _| self.found.push(n));
    }

    pub(super) fn test_multiples(&mut self, multiples: Multiples, start: u64, stop: u64) {
        multiples
            .cofactors(start, stop)
            .for_each(|cofactor| self.test(multiples.divisor * cofactor));
    }

    pub(super) fn finish(&mut self) -> Vec<u64> {
        self.queue.flush(|n, _| self.found.push(n));
        std::mem::take(&mut self.found)
    }
}

/// Units of about equal cost, how to make a worker, and how it does one.
pub(super) struct Units<U, New, Work>(pub(super) Vec<U>, pub(super) New, pub(super) Work);

impl<U: Sync, W: 'static, New: Fn() -> W + Sync, Work: Fn(&mut W, &U) -> Vec<u64> + Sync>
    Plan<Vec<Exact>> for Units<U, New, Work>
{
    fn units(&self) -> usize {
        self.0.len()
    }

    fn cost(&self, _unit: usize) -> f64 {
        1e-4
    }

    fn can_slice(&self, _unit: usize) -> bool {
        false
    }

    fn memory(&self, _threads: usize, _share: f64) -> f64 {
        size_of_val(&self.0[..]) as f64
    }

    fn worker(&self) -> Worker<'_, Vec<Exact>> {
        let mut worker = self.1();
        Box::new(move |unit, _| self.2(&mut worker, &self.0[unit]).into_iter().map(Exact).collect())
    }
}

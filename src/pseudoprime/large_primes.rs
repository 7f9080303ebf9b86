//! Finds the primes above the square root whose order is small enough to matter.
//!
//! Such a prime P of order L is 1 modulo L, and its cofactor is too, so P is below stop / L.
//! The candidates of each L are thinned by a wheel and tested with the short exponent L.
//! A composite that passes is harmless: its multiples get the full live test like any other.

use super::tester::even_step;
use crate::arith::{PowerQueue, divisors_of_power};
use crate::simd::Backend;

/// Candidates are larger than these, so none of their multiples is prime.
pub(super) const WHEEL_PRIMES: [u64; 5] = [3, 5, 7, 11, 13];
/// A wheel must turn this often to repay its making.
const LEAST_TURNS: u64 = 128;
/// With fewer candidates than this, an order shares its vectors with other orders.
const LEAST_SCAN: u64 = 256;
/// Offsets handed to the kernel at once, where there are that many.
const BATCH: usize = 1024;

/// The largest prime of this order that can divide a pseudoprime up to `stop`.
pub(super) fn largest_candidate(order: u64, stop: u64) -> u64 {
    stop / (even_step(order) + 1)
}

/// 2 is a square modulo P just when its order divides (P - 1) / 2, and just when P is
/// 1 or 7 modulo 8. For a candidate that is 1 modulo `order`, the two must agree.
fn fits_quadratic_character(candidate: u64, order: u64) -> bool {
    let order_divides_half = (candidate - 1).trailing_zeros() > order.trailing_zeros();
    order_divides_half == matches!(candidate % 8, 1 | 7)
}

/// One worker's scans. Its `found` callbacks get a divisor of 2^order - 1 and that order.
pub(super) struct Scanner {
    backend: Backend,
    queue: PowerQueue,
    offsets: Vec<u64>,
}

impl Scanner {
    pub(super) fn new(backend: Backend) -> Self {
        Self { backend, queue: PowerQueue::new(backend), offsets: Vec::new() }
    }

    /// Reports, now or by the next `flush`, every prime in `low..=high` of this order.
    pub(super) fn scan(
        &mut self,
        order: u64,
        low: u64,
        high: u64,
        mut found: impl FnMut(u64, u64),
    ) {
        let step = even_step(order);
        let first = (low - 1).next_multiple_of(step) + 1;
        if first > high {
            return;
        }
        let count = (high - first) / step + 1;
        if count < LEAST_SCAN {
            for candidate in (0..count).map(|i| first + i * step) {
                if fits_quadratic_character(candidate, order) {
                    self.queue.push(candidate, order, &mut found);
                }
            }
            return;
        }
        // Under an even order, half of it already gives -1.
        let power = if order == step { (order / 2, true) } else { (order, false) };
        let span = self.make_wheel(order, first, count);
        for base in (0..=(high - first) / span).map(|turn| first + turn * span) {
            let offsets = &self.offsets[..self.offsets.partition_point(|&o| o <= high - base)];
            divisors_of_power(self.backend, power, base, offsets, &mut |divisor| {
                found(divisor, order)
            });
        }
    }

    pub(super) fn flush(&mut self, found: impl FnMut(u64, u64)) {
        self.queue.flush(found);
    }

    /// Lists the offsets from `first` that are worth testing, and returns their period.
    fn make_wheel(&mut self, order: u64, first: u64, count: u64) -> u64 {
        let step = even_step(order);
        let offsets = &mut self.offsets;
        offsets.clear();
        offsets.extend(
            (0..4).map(|i| i * step).filter(|o| fits_quadratic_character(first + o, order)),
        );
        let mut span = 4 * step;
        for prime in WHEEL_PRIMES {
            if !step.is_multiple_of(prime) && span / step * prime * LEAST_TURNS <= count {
                span = repeat(offsets, span, prime);
                offsets.retain(|offset| !(first + offset).is_multiple_of(prime));
            }
        }
        while offsets.len() < BATCH && span / step < count {
            span = repeat(offsets, span, 2);
        }
        span
    }
}

/// Lengthens a wheel to `times` of its turns, and returns its new period.
fn repeat(offsets: &mut Vec<u64>, span: u64, times: u64) -> u64 {
    let len = offsets.len();
    for turn in 1..times {
        offsets.extend_from_within(..len);
        offsets[turn as usize * len..].iter_mut().for_each(|offset| *offset += turn * span);
    }
    span * times
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::pseudoprime::factored_orders::primes_by_order;

    #[test]
    fn scans_find_every_recorded_prime_in_their_range() {
        for backend in Backend::available() {
            let mut scanner = Scanner::new(backend);
            for (order, primes) in primes_by_order(400) {
                for (prime, reach) in primes
                    .into_iter()
                    .filter(|&p| p > 13 && p < 1 << 62)
                    .zip([40_000, 100, 2000].iter().cycle())
                {
                    let (low, high) =
                        (prime.saturating_sub(reach * order).max(14), prime + 9 * order);
                    let mut found = BTreeSet::new();
                    scanner.scan(order, low, high, |divisor, _| _ = found.insert(divisor));
                    scanner.flush(|divisor, _| _ = found.insert(divisor));
                    assert!(found.contains(&prime), "{backend}: {prime} of order {order}");
                    assert!(found.iter().all(|divisor| (low..=high).contains(divisor)));
                }
            }
        }
    }
}

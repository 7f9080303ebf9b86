//! Trial division of b^L - 1 by a progression of candidates: P divides it if b^L = 1 modulo P.
//!
//! A wheel first strikes the candidates that cannot be primes of order L. It is a list of the
//! offsets that are left in one period of the progression, and serves for every later period.

use dashu_int::UBig;

use super::characters::{AtOddIndex, Characters, WHEEL_PRIMES};
use super::cyclotomic::without_primes_of;
use super::order::Order;
use crate::arith::{Binomial, PowerQueue, gcd, is_prime, lcm};
use crate::pseudoprime::multiples::Progression;
use crate::pseudoprime::target::Target;

/// Candidates are larger than this, so no multiple of a wheel's prime is prime.
pub(in crate::pseudoprime) const SMALLEST_BOUNDARY: u64 = 13;
/// A wheel must be used this often to repay its making.
const LEAST_USES: u64 = 48;
/// With fewer candidates than this, an order shares its vectors with other orders.
const LEAST_SCAN: u64 = 400;
/// Offsets handed to the kernel at once, where there are that many.
const BATCH: usize = 1024;
/// The longest wheel, in candidates: a longer one would leave the second-level cache.
const LONGEST_WHEEL: u64 = 1 << 18;

/// One worker's scans. Its `found` callbacks get a divisor of b^order - 1 and that order.
pub(super) struct Scanner<'a> {
    target: &'a Target,
    characters: Characters,
    queue: PowerQueue,
    offsets: Vec<u64>,
}

impl<'a> Scanner<'a> {
    pub(super) fn new(target: &'a Target) -> Self {
        let queue = PowerQueue::new(target.backend, target.first_base());
        Self { target, characters: Characters::new(target), queue, offsets: Vec::new() }
    }

    /// Reports, now or by the next `flush`, every candidate that is a prime of this order.
    /// The candidates are odd, above [`SMALLEST_BOUNDARY`], and 1 modulo the order.
    #[inline]
    pub(super) fn scan(
        &mut self,
        order: u64,
        candidates: Progression,
        found: impl FnMut(u64, u64),
    ) {
        self.scan_knowing(order, candidates, AtOddIndex::any(self.target), found);
    }

    /// The same, for only the primes that have these characters.
    #[inline]
    pub(super) fn scan_knowing(
        &mut self,
        order: u64,
        candidates: Progression,
        known: AtOddIndex,
        mut found: impl FnMut(u64, u64),
    ) {
        if candidates.count >= LEAST_SCAN {
            self.scan_by_wheel(order, candidates, known, &mut |divisor| found(divisor, order));
        } else if candidates.count > 0 {
            for (candidate, fits) in self.characters.sift(candidates, order, known) {
                self.queue.push_if(fits, candidate, order, &mut found);
            }
        }
    }

    pub(super) fn flush(&mut self, found: impl FnMut(u64, u64)) {
        self.queue.flush(found);
    }

    /// Takes out of `n` its primes of this order up to `largest`, and lists them. Nothing may be
    /// waiting for a flush.
    pub(super) fn divide_out(&mut self, n: &mut UBig, order: Order<'_>, largest: u64) -> Vec<u64> {
        let candidates = Progression::within(1, order.stride(), SMALLEST_BOUNDARY + 1, largest);
        let mut primes = Vec::new();
        self.scan(order.order, candidates, |divisor, _| primes.push(divisor));
        self.flush(|divisor, _| primes.push(divisor));
        // Taking out a composite would lose its primes.
        primes.retain(|&divisor| is_prime(divisor) && &*n % divisor == 0);
        *n = primes.iter().fold(n.clone(), |n, &prime| without_primes_of(n, &prime.into()));
        primes
    }

    fn scan_by_wheel(
        &mut self,
        order: u64,
        candidates: Progression,
        known: AtOddIndex,
        found: &mut dyn FnMut(u64),
    ) {
        // Under an even order, half of it already gives -1.
        let plus_one = order.is_multiple_of(2) && self.target.has_one_base();
        let binomial = Binomial {
            base: self.target.first_base(),
            exponent: order >> u8::from(plus_one),
            plus_one,
        };
        let Progression { first, step, count } = candidates;
        let period = self.make_wheel(order, candidates, known);
        for done in (0..count).step_by(period as usize) {
            let last = (count - 1 - done).min(period) * step;
            let offsets = &self.offsets[..self.offsets.partition_point(|&offset| offset <= last)];
            binomial.divisors(self.target.backend, first + done * step, offsets, found);
        }
    }

    /// Lists the offsets from the first candidate that are worth testing, and returns after
    /// how many candidates they repeat.
    fn make_wheel(&mut self, order: u64, candidates: Progression, known: AtOddIndex) -> u64 {
        let (characters, offsets) = (&self.characters, &mut self.offsets);
        let Progression { first, step, count } = candidates;
        let longest = (count / LEAST_USES).clamp(8, LONGEST_WHEEL);
        // Two candidates are a period of the index's parity, and of the residue modulo 4.
        let mut period = lcm(2, characters.period() / gcd(characters.period(), step));
        offsets.clear();
        if period <= longest {
            offsets.extend((0..period).map(|i| i * step));
            offsets.retain(|offset| characters.first_fits(first + offset, order, known));
        } else {
            period = 2;
            offsets.extend([0, step]);
        }
        for (index, prime) in WHEEL_PRIMES.into_iter().enumerate() {
            if !(period * step).is_multiple_of(prime) && period * prime <= longest {
                repeat(offsets, period * step, prime);
                period *= prime;
            }
            if (period * step).is_multiple_of(prime) {
                offsets.retain(|offset| {
                    characters.wheel_prime_fits(index, first + offset, order, known)
                });
            }
        }
        while offsets.len() < BATCH && 2 * period <= count {
            repeat(offsets, period * step, 2);
            period *= 2;
        }
        period
    }
}

/// Lengthens a wheel of this span to `times` its length.
fn repeat(offsets: &mut Vec<u64>, span: u64, times: u64) {
    let len = offsets.len();
    for copy in 1..times {
        offsets.extend_from_within(..len);
        offsets[copy as usize * len..].iter_mut().for_each(|offset| *offset += copy * span);
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::arith::plain::{AWKWARD_BASES, any_size, pow_mod, seeded};
    use crate::arith::{factorize, order_mod_prime};
    use crate::primality::even_step;
    use crate::simd::Backend;

    #[test]
    fn a_scan_of_any_length_finds_a_prime_of_its_order() {
        let mut rng = seeded();
        let sets =
            AWKWARD_BASES.iter().map(std::slice::from_ref).chain([&[2, 3][..], &[7], &[1001]]);
        for (bases, backend) in sets.flat_map(|set| Backend::available().map(move |b| (set, b))) {
            let mut target = Target::fermat(0, u64::MAX, bases);
            target.backend = backend;
            let mut scanner = Scanner::new(&target);
            for _ in 0..150 {
                let prime = factorize((any_size(&mut rng) >> 24).max(2)).pop().unwrap();
                if prime <= SMALLEST_BOUNDARY || !target.test.admits(prime) {
                    continue;
                }
                let order = order_mod_prime(bases, prime);
                let step = even_step(order) * rng.random_range(1..4);
                let [below, above] = [0, 1].map(|_| step * (any_size(&mut rng) >> 48));
                let low = prime.saturating_sub(below).max(SMALLEST_BOUNDARY + 1);
                let candidates = Progression::within(prime % step, step, low, prime + above);
                let mut found = Vec::new();
                scanner.scan(order, candidates, |divisor, _| found.push(divisor));
                scanner.flush(|divisor, _| found.push(divisor));
                assert!(found.contains(&prime), "{backend}: {prime} for {bases:?}");
                let divides = |&d: &u64| {
                    (low..=prime + above).contains(&d) && pow_mod(bases[0], order, d) == 1
                };
                assert!(found.iter().all(divides));
            }
        }
    }
}

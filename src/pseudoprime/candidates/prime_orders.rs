//! Finds the orders modulo all the primes of a range at once.
//!
//! The order modulo p divides the **group order** p - 1, and a sieve factors all the group orders of
//! a range together. Start from p - 1. For each of its prime factors q, divide by q as long as every
//! base to the resulting power is still 1. Those trials run in vectors.
//!
//! For p = 31 and base 2, the exponents 30/2 and 30/3 give 1, and 30/5 does not. So the order is
//! 30 / 2 / 3 = 5. In a Lucas test, the group order is p + 1 for the primes with (D/p) = -1.

use super::multiples::Multiples;
use crate::arith::Element;
use crate::primality::Kind;
use crate::pseudoprime::target::Target;
use crate::sieve::Sieve;

/// One worker's sieve of primes and their orders, for primes below 2^32.
pub(crate) struct PrimeOrders<'a> {
    target: &'a Target,
    sieve: Sieve,
    /// The odd primes up to the square root of the largest prime. They factor the group orders.
    sieving_primes: Vec<u64>,
}

/// A batch of trials, each of whether the order modulo a prime divides an exponent.
#[derive(Default)]
struct Trials {
    primes: Vec<u64>,
    exponents: Vec<u64>,
    questions: Vec<Question>,
}

/// What a trial decides: whether the order of one prime can be divided by `factor`.
#[derive(Clone, Copy)]
struct Question {
    /// The prime's position in its range.
    position: u32,
    factor: u32,
}

impl Trials {
    #[inline]
    fn push(&mut self, prime: u64, exponent: u64, question: Question) {
        self.primes.push(prime);
        self.exponents.push(exponent);
        self.questions.push(question);
    }

    /// The trials in which the power of `element` is 1.
    fn passed_by(self, element: Element, target: &Target) -> Self {
        let mut passed = Self::default();
        element.find_ones(target.backend, &self.primes, &self.exponents, &mut |i| {
            passed.push(self.primes[i], self.exponents[i], self.questions[i]);
        });
        passed
    }
}

impl<'a> PrimeOrders<'a> {
    /// For ranges that end at `largest` or before.
    pub(crate) fn new(target: &'a Target, largest: u64) -> Self {
        let mut sieve = Sieve::new(target.backend, largest.max(3));
        let sieving_primes = sieve.primes(3, largest.isqrt().max(3));
        Self { target, sieve, sieving_primes }
    }

    pub(crate) fn primes(&mut self, low: u64, high: u64) -> Vec<u64> {
        self.sieve.primes(low, high)
    }

    /// The possible multiples of each odd prime of `low..=high` that has any, by ascending prime.
    pub(crate) fn multiples_of_primes(&mut self, low: u64, high: u64) -> Vec<Multiples> {
        let test = &self.target.test;
        let mut primes = self.primes(low.max(3), high);
        primes.retain(|&prime| test.admits(prime));
        if !self.target.is_lucas() {
            let mut multiples = self.multiples_of_sign(primes, 1);
            for shared in self.target.multiples_of_shared(low.max(3)..=high) {
                let place = multiples.partition_point(|other| other.divisor < shared.divisor);
                multiples.insert(place, shared);
            }
            return multiples;
        }
        let (plus, minus) = primes.into_iter().partition(|&prime| test.sign_of(prime) > 0);
        let mut both = self.multiples_of_sign(plus, 1);
        both.extend(self.multiples_of_sign(minus, -1));
        both.sort_by_key(|prime| prime.divisor);
        both
    }

    /// The possible multiples of primes p whose group orders are all p - `sign`.
    fn multiples_of_sign(&self, primes: Vec<u64>, sign: i64) -> Vec<Multiples> {
        let target = self.target;
        let mut orders = Vec::from_iter(primes.iter().map(|&prime| (prime as i64 - sign) as u32));
        // A Carmichael number passes to every coprime base, and one of those has the order p - 1.
        if target.test.kind() != Kind::Carmichael {
            self.reduce_to_orders(&primes, &mut orders);
        }
        let mut multiples = Vec::with_capacity(primes.len());
        for (prime, order) in primes.into_iter().zip(orders) {
            if target.test.allows_order(order.into()) {
                multiples.push(target.multiples_of_order(prime, order.into()));
            }
        }
        multiples
    }

    /// Replaces the group order of each prime by the order of the target's elements.
    fn reduce_to_orders(&self, primes: &[u64], orders: &mut [u32]) {
        let mut trials = self.first_trials(primes, orders);
        while !trials.primes.is_empty() {
            let mut passed = std::mem::take(&mut trials);
            for tested in &self.target.elements {
                passed = passed.passed_by(tested.element, self.target);
            }
            for (&exponent, &question) in passed.exponents.iter().zip(&passed.questions) {
                let position = question.position as usize;
                let exponent = exponent as u32;
                orders[position] /= question.factor;
                if exponent.is_multiple_of(question.factor) {
                    trials.push(primes[position], (exponent / question.factor).into(), question);
                }
            }
        }
    }

    /// One trial for each distinct prime factor of each group order. The group orders must be even and
    /// ascending.
    fn first_trials(&self, primes: &[u64], group_orders: &[u32]) -> Trials {
        let mut trials = Trials::default();
        let (Some(&low), Some(&high)) = (group_orders.first(), group_orders.last()) else {
            return trials;
        };
        // For each even number of `low..=high`: 0, or 1 more than its position among the group orders.
        let mut marks = vec![0u32; (high - low) as usize / 2 + 1];
        let mut unfactored = Vec::with_capacity(primes.len());
        for ((position, &prime), &group_order) in (0..).zip(primes).zip(group_orders) {
            marks[(group_order - low) as usize / 2] = position + 1;
            unfactored.push(group_order >> group_order.trailing_zeros());
            trials.push(prime, (group_order / 2).into(), Question { position, factor: 2 });
        }

        // For one factor at a time, the marks of the group orders that it divides.
        let mut hits = vec![0; primes.len() + 1];
        for &factor in self.sieving_primes.iter().take_while(|&&q| q * q < high.into()) {
            let factor = factor as u32;
            let first = ((low / 2).next_multiple_of(factor) - low / 2) as usize;
            // Every mark is written and only those above 0 are counted, which avoids a branch.
            let mut count = 0;
            for &mark in marks.iter().skip(first).step_by(factor as usize) {
                hits[count] = mark;
                count += usize::from(mark > 0);
            }
            for &mark in &hits[..count] {
                let position = mark as usize - 1;
                while unfactored[position].is_multiple_of(factor) {
                    unfactored[position] /= factor;
                }
                let question = Question { position: position as u32, factor };
                trials.push(primes[position], (group_orders[position] / factor).into(), question);
            }
        }

        // What the sieving primes leave is 1 or a prime.
        for (position, factor) in unfactored.into_iter().enumerate() {
            if factor > 1 {
                let question = Question { position: position as u32, factor };
                trials.push(primes[position], (group_orders[position] / factor).into(), question);
            }
        }
        trials
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arith::plain::AWKWARD_BASES;
    use crate::simd::Backend;

    #[test]
    fn the_sieve_finds_the_orders_that_factoring_finds() {
        let sets = AWKWARD_BASES.iter().map(std::slice::from_ref).chain([&[2, 3][..], &[4, 9, 25]]);
        let targets = sets.map(|bases| Target::fermat(0, u64::MAX, bases));
        let targets = targets.chain(Target::lucas(0, u64::MAX, &[1, 8]));
        let backends = Vec::from_iter(Backend::available());
        for (mut target, &backend) in targets.zip(backends.iter().cycle()) {
            target.backend = backend;
            let mut orders = PrimeOrders::new(&target, u32::MAX.into());
            for (low, high) in [(3, 3), (24, 28), (3, 70_000), ((1 << 32) - 30_000, (1 << 32) - 1)]
            {
                let primes = orders.primes(low, high).into_iter();
                let expected = Vec::from_iter(primes.filter_map(|p| target.multiples_of_prime(p)));
                let found = orders.multiples_of_primes(low, high);
                assert!(found == expected, "{:?} from {low}", target.test);
            }
        }
    }
}

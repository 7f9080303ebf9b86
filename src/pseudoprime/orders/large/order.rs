//! The candidates for a large prime of one order L, and why a search can skip most of them.
//!
//! Such a prime P is 1 modulo L, and so is its cofactor k. (In a Lucas test, either may be -1.) The
//! least k allows the largest P, so the first few cofactors account for most of the candidates.
//!
//! But the primes of k also restrict P. To base 2, let L = 22, so that k is 23, 45, 67 and so on. The
//! prime 67 has order 66, so 67P must be 1 modulo 66, and so must P. That leaves one candidate in three.
//! The cofactor 45 is impossible, because 9 divides no pseudoprime.
//!
//! So each of the first cofactors gets a **cofactor scan** of just the candidates that fit it. Any
//! other P has a later cofactor k, and so is at most stop / k. That bound is the **reach**, and only
//! the candidates up to it must all be covered.
//!
//! Frozen: the slices of one order must agree on all of this.

use crate::arith::{factorize, lcm};
use crate::primality::{Demand, even_step};
use crate::pseudoprime::candidates::characters::SoughtPrimes;
use crate::pseudoprime::candidates::multiples::{Multiples, Progression, least_cofactor};
use crate::pseudoprime::plan::edges::FEW_CANDIDATES;
use crate::pseudoprime::target::Target;

/// One order, in the search for a target's large primes.
#[derive(Clone, Copy)]
pub(super) struct Order<'a> {
    pub(super) target: &'a Target,
    /// Every candidate exceeds this.
    pub(super) boundary: u64,
    /// The order L itself.
    pub(super) value: u64,
}

/// A number that may be the cofactor of a prime of the order.
#[derive(Clone, Copy)]
struct Cofactor {
    value: u64,
    /// Its residue modulo the order's step: 1 or -1.
    sign: i64,
}

impl Order<'_> {
    /// The gap between candidates of one sign. They are odd, so it is lcm(2, L).
    #[inline]
    pub(super) fn stride(self) -> u64 {
        even_step(self.value)
    }

    /// The gap between cofactors of one sign. It is L itself if a pseudoprime may be even.
    #[inline]
    fn step(self) -> u64 {
        self.target.test.step(self.value)
    }

    /// The cofactor at position `number`, counted from 1 in ascending order. For the step 10 they are
    /// 11, 21, 31 and so on, or in a Lucas test 9, 11, 19, 21 and so on.
    #[inline]
    fn cofactor(self, number: usize) -> Cofactor {
        let (multiple, sign) = match number as u64 {
            number if self.target.is_lucas() => (number.div_ceil(2), 1 - 2 * (number % 2) as i64),
            number => (number, 1),
        };
        Cofactor { value: (multiple * self.step()).wrapping_add_signed(sign), sign }
    }

    /// The reach, once the first `scanned` cofactors have scans of their own.
    #[inline]
    pub(super) fn reach(self, scanned: usize) -> u64 {
        self.target.stop / self.cofactor(scanned + 1).value
    }

    /// A bound on the primes that are `sign` modulo the order. It comes from their least cofactor
    /// that [`Target::may_be_cofactor`] does not rule out.
    #[inline]
    pub(super) fn reach_of_sign(self, sign: i64) -> u64 {
        let Target { test, stop, .. } = self.target;
        let step = self.step();
        let cofactor_sign = sign * test.sign();
        let mut cofactor = step.wrapping_add_signed(cofactor_sign);
        while !self.target.may_be_cofactor(cofactor, cofactor_sign) && cofactor <= self.boundary {
            cofactor += step;
        }
        stop / cofactor
    }

    /// Whether the order has so few candidates that it is simply scanned.
    #[inline]
    pub(super) fn has_few_candidates(self) -> bool {
        // Nearly every order passes this first comparison, which needs no division.
        let least_stop_with_many = u128::from(self.stride())
            * u128::from(self.cofactor(1).value)
            * u128::from(FEW_CANDIDATES - 1);
        least_stop_with_many > self.target.stop.into()
            || self.candidates_up_to(1, self.reach(0)).count < FEW_CANDIDATES
    }

    /// The candidates up to `reach` that are `sign` modulo the order.
    #[inline]
    pub(super) fn candidates_up_to(self, sign: i64, reach: u64) -> Progression {
        let Demand { step, residue } = Demand::signed(self.stride(), sign);
        Progression::within(residue, step, self.boundary + 1, reach)
    }

    /// The possible multiples of `cofactor` by a prime of this order, or `None` if there are none.
    fn multiples_of(self, cofactor: Cofactor) -> Option<Multiples> {
        let target = self.target;
        let step = self.step();
        if !target.may_be_cofactor(cofactor.value, cofactor.sign) {
            return None;
        }
        let mut modulus = step;
        for equal_primes in factorize(cofactor.value).chunk_by(|a, b| a == b) {
            let prime = target.multiples_of_prime(equal_primes[0])?;
            let exponent = equal_primes.len();
            let is_of_other_class =
                target.test.is_strong() && prime.step.trailing_zeros() != step.trailing_zeros();
            if is_of_other_class || (exponent > 1 && exponent > target.largest_exponent(prime)) {
                return None;
            }
            modulus = lcm(modulus, prime.step);
        }
        // A large prime is odd.
        let least = least_cofactor(cofactor.value, modulus, target.test.sign())?;
        let least_cofactor = if least % 2 == 1 { least } else { least + modulus };
        Some(Multiples { divisor: cofactor.value, step: even_step(modulus), least_cofactor })
    }
}

/// The scan for the large primes of one cofactor.
pub(super) struct CofactorScan {
    pub(super) sought: SoughtPrimes,
    pub(super) candidates: Progression,
}

/// The first cofactors of an order. If a large prime of that order divides a pseudoprime, it is a
/// candidate of one of their [scans](Self::scans), or is at most the [reach](Self::reach). That holds
/// however many cofactors are taken, so their number affects only the speed.
pub(super) struct FirstCofactors<'a> {
    order: Order<'a>,
    /// The possible multiples of each cofactor, or `None` for an impossible cofactor.
    multiples: Vec<Option<Multiples>>,
}

impl<'a> FirstCofactors<'a> {
    pub(super) fn none(order: Order<'a>) -> Self {
        Self { order, multiples: Vec::new() }
    }

    /// Adds the next cofactor, and returns its possible multiples.
    pub(super) fn add_next(&mut self) -> Option<Multiples> {
        let next = self.order.multiples_of(self.order.cofactor(self.multiples.len() + 1));
        self.multiples.push(next);
        next
    }

    /// Keeps only the first `count` cofactors.
    pub(super) fn truncate(&mut self, count: usize) {
        self.multiples.truncate(count);
    }

    pub(super) fn reach(&self) -> u64 {
        self.order.reach(self.multiples.len())
    }

    /// For each possible cofactor, the scan of its candidates above the reach.
    pub(super) fn scans(&self) -> impl Iterator<Item = CofactorScan> {
        let Target { start, stop, test, .. } = self.order.target;
        let reach = self.reach();
        (1..).zip(&self.multiples).filter_map(move |(number, &cofactor)| {
            let Multiples { divisor, step, least_cofactor } = cofactor?;
            let sign = test.sign() * self.order.cofactor(number).sign;
            let low = (reach + 1).max(start / divisor);
            Some(CofactorScan {
                sought: SoughtPrimes { cofactor, ..SoughtPrimes::of_order(self.order.value, sign) },
                candidates: Progression::within(least_cofactor, step, low, stop / divisor),
            })
        })
    }
}

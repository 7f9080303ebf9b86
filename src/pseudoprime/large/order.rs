//! The numbers that may be large primes of one order L, and why a search can pass over most.
//!
//! Such a prime P is 1 modulo L, and so is its cofactor k. The least k allows the largest P, so
//! the first few k account for most of the candidates. But a given k has a demand of its own. To
//! base 2, let L = 22: then k is 23, 45, 67 and so on. The prime 67 has order 66, so beside it P must
//! be 1 modulo 66, which leaves one candidate in three. And 45 is out altogether, as 9 divides no
//! pseudoprime. So each of the first cofactors gets a thin scan of its own partners, and a search
//! of all candidates need only reach stop / k for the next k.

use super::characters::AtOddIndex;
use crate::arith::{factorize, inverse_mod, lcm};
use crate::primality::{Kind, even_step};
use crate::pseudoprime::multiples::Progression;
use crate::pseudoprime::target::Target;

/// The candidates of one order.
#[derive(Clone, Copy)]
pub(super) struct Order<'a> {
    pub(super) target: &'a Target,
    /// Candidates are above this.
    pub(super) boundary: u64,
    pub(super) order: u64,
}

/// The odd P that can go with one cofactor: those that are `least` modulo `modulus`.
#[derive(Clone, Copy)]
pub(super) struct Partners {
    least: u64,
    pub(super) modulus: u64,
    characters: AtOddIndex,
}

impl Order<'_> {
    /// What the candidates are 1 modulo.
    pub(super) fn stride(self) -> u64 {
        even_step(self.order)
    }

    /// What the cofactors are 1 modulo.
    fn step(self) -> u64 {
        self.target.test.demand_of_order(self.order).step
    }

    /// The cofactors are numbered from 1.
    pub(super) fn cofactor(self, index: usize) -> u64 {
        index as u64 * self.step() + 1
    }

    /// The largest prime that has any cofactor but the first `skipped`.
    pub(super) fn reach(self, skipped: usize) -> u64 {
        self.target.stop / self.cofactor(skipped + 1)
    }

    pub(super) fn candidates_up_to(self, reach: u64) -> Progression {
        Progression::within(1, self.stride(), self.boundary + 1, reach)
    }

    /// `None` if no prime of this order can go with the cofactor.
    fn partners(self, cofactor: u64) -> Option<Partners> {
        let (target, step) = (self.target, self.step());
        let (mut modulus, mut characters) = (step, AtOddIndex::any(target));
        for repeats in factorize(cofactor).chunk_by(|a, b| a == b) {
            let prime = target.multiples_of_prime(repeats[0])?;
            if repeats.len() > 1 && repeats.len() > target.largest_exponent(prime) {
                return None;
            }
            if target.test.kind == Kind::Strong {
                if prime.step.trailing_zeros() != step.trailing_zeros() {
                    return None;
                }
                characters = AtOddIndex::beside(target, prime.divisor, prime.step);
            }
            modulus = lcm(modulus, prime.step);
        }
        let least = if modulus == 1 { 1 } else { inverse_mod(cofactor, modulus)? };
        let least = if least % 2 == 1 { least } else { least + modulus };
        Some(Partners { least, modulus: even_step(modulus), characters })
    }
}

/// The first cofactors of an order. However many there are, every prime that matters is in their
/// [thin scans](Self::thin_scans), or is a candidate up to the [reach](Self::reach).
pub(super) struct FirstCofactors<'a> {
    order: Order<'a>,
    partners: Vec<Option<Partners>>,
}

impl<'a> FirstCofactors<'a> {
    pub(super) fn none(order: Order<'a>) -> Self {
        Self { order, partners: Vec::new() }
    }

    pub(super) fn take_next(&mut self) -> Option<Partners> {
        let next = self.order.partners(self.order.cofactor(self.partners.len() + 1));
        self.partners.push(next);
        next
    }

    pub(super) fn truncate(&mut self, count: usize) {
        self.partners.truncate(count);
    }

    pub(super) fn reach(&self) -> u64 {
        self.order.reach(self.partners.len())
    }

    /// For each cofactor that has any, its partners above the reach.
    pub(super) fn thin_scans(&self) -> impl Iterator<Item = (Progression, AtOddIndex)> {
        let (&Target { start, stop, .. }, reach) = (self.order.target, self.reach());
        (1..).zip(&self.partners).filter_map(move |(index, partners)| {
            let Partners { least, modulus, characters } = (*partners)?;
            let cofactor = self.order.cofactor(index);
            let low = (reach + 1).max(start / cofactor);
            Some((Progression::within(least, modulus, low, stop / cofactor), characters))
        })
    }
}

//! How the primes of one order are best found.
//!
//! A prime P of order L has a cofactor k = j * step + 1, and is at most stop / k. A given k fixes
//! P modulo k's own order too. That seldom helps where k is prime, and elsewhere leaves few
//! candidates or none. So the first cofactors get thin scans of their own, and the scan or the
//! factoring of all candidates reaches only as far as the next cofactor needs.

use super::characters::AtOddIndex;
use super::sweep::Shape;
use crate::arith::{distinct_primes, factorize, inverse_mod, lcm};
use crate::pseudoprime::classify::Kind;
use crate::pseudoprime::costs;
use crate::pseudoprime::multiples::{Progression, even_step};
use crate::pseudoprime::target::Target;

/// The most cofactors for one base, where more would save only a few percent and slow the planning,
/// and for several, where they are looked at only when the order's turn comes.
const MOST_COFACTORS: [u64; 2] = [64, 2048];
/// Nanoseconds of a gcd: its fixed part, and for each product of the numbers' lengths in words.
const GCD: [f64; 2] = [8000.0, 3.0];

/// The work for one order.
pub(super) struct Strategy {
    /// The candidates above `reach`.
    pub(super) thin: Vec<(Progression, AtOddIndex)>,
    pub(super) thin_cost: f64,
    /// Every candidate up to this must be tried.
    pub(super) reach: u64,
    /// Whether that is by factoring, and not by a scan.
    pub(super) factors: bool,
    pub(super) main_cost: f64,
}

/// The candidates of one order.
#[derive(Clone, Copy)]
pub(super) struct Order<'a> {
    pub(super) target: &'a Target,
    /// Candidates are above this.
    pub(super) boundary: u64,
    pub(super) order: u64,
}

impl Order<'_> {
    /// What the candidates are 1 modulo.
    pub(super) fn stride(self) -> u64 {
        even_step(self.order)
    }

    pub(super) fn largest_candidate(self) -> u64 {
        self.target.stop / (self.target.step(self.order) + 1)
    }

    pub(super) fn candidates_up_to(self, reach: u64) -> Progression {
        Progression::within(1, self.stride(), self.boundary + 1, reach)
    }

    pub(super) fn scan_cost(self, reach: u64) -> f64 {
        let count = reach.saturating_sub(self.boundary) as f64 / self.stride() as f64;
        costs::scan_of(costs::scan(self.target, self.order), count)
    }

    /// About the length of the first base's primitive part.
    pub(super) fn bits(self) -> usize {
        let primes = distinct_primes(self.order);
        power_bits(self.target.first_base(), primes.iter().fold(self.order, |n, p| n / p * (p - 1)))
    }

    /// For a primitive part of this length, which matters only for a single base.
    pub(super) fn factoring_cost(self, bits: usize, reach: u64) -> f64 {
        match *self.target.bases() {
            [first, second, ..] => {
                let words = |base| power_bits(base, self.order) as f64 / 64.0;
                GCD[0] + GCD[1] * words(first) * words(second)
            }
            _ if bits <= 64 => costs::WORD_FACTORS,
            _ => Shape::new(bits, reach / self.stride()).cost(),
        }
    }

    /// The cheapest, or the cheapest that only scans.
    pub(super) fn strategy(self, may_factor: bool) -> Strategy {
        let bits = if may_factor && self.target.has_one_base() { self.bits() } else { 0 };
        let up_to = |reach: u64, thin_cost: f64| {
            let scan = self.scan_cost(reach);
            let main_cost =
                if may_factor { scan.min(self.factoring_cost(bits, reach)) } else { scan };
            Strategy { thin: Vec::new(), thin_cost, reach, factors: main_cost < scan, main_cost }
        };
        let (stop, step) = (self.target.stop, self.target.step(self.order));
        let per_candidate = costs::scan(self.target, self.order);
        let (mut best, mut thin, mut best_len) = (up_to(stop / (step + 1), 0.0), Vec::new(), 0);
        // The thin progressions hold `above - reach * density` candidates above a reach.
        let (mut above, mut density) = (0.0, 0.0);
        for j in 1..=MOST_COFACTORS[usize::from(!self.target.has_one_base())] {
            let cofactor = j * step + 1;
            let (high, reach) = (stop / cofactor, stop / (cofactor + step));
            let spared = (high - reach) as f64 / self.stride() as f64 * per_candidate;
            if spared < costs::COFACTOR || reach <= self.boundary {
                break;
            }
            if let Some((least, modulus, known)) = self.partners(cofactor) {
                thin.push((least, modulus, known, cofactor));
                above += high as f64 / modulus as f64;
                density += 1.0 / modulus as f64;
            }
            let thin_cost =
                (above - reach as f64 * density) * per_candidate * self.left_by_characters()
                    + (j + thin.len() as u64) as f64 * costs::COFACTOR / 2.0;
            let (next, least) = (up_to(reach, thin_cost), best.thin_cost + best.main_cost);
            if thin_cost >= least {
                break;
            }
            if thin_cost + next.main_cost < least {
                (best, best_len) = (next, thin.len());
            }
        }
        let candidates = |&(least, modulus, known, cofactor): &(u64, u64, AtOddIndex, u64)| {
            let low = (best.reach + 1).max(self.target.start / cofactor);
            (Progression::within(least, modulus, low, stop / cofactor), known)
        };
        Strategy { thin: thin[..best_len].iter().map(candidates).collect(), ..best }
    }

    /// The least residue and the modulus of the odd P that can go with a cofactor, and their
    /// characters, if any can.
    fn partners(self, cofactor: u64) -> Option<(u64, u64, AtOddIndex)> {
        let (target, step) = (self.target, self.target.step(self.order));
        let (mut modulus, mut known) = (step, AtOddIndex::any(target));
        for repeats in factorize(cofactor).chunk_by(|a, b| a == b) {
            let prime = target.multiples_of_prime(repeats[0])?;
            if repeats.len() > 1 && repeats.len() > target.largest_exponent(prime) {
                return None;
            }
            if target.kind == Kind::Strong {
                if prime.step.trailing_zeros() != step.trailing_zeros() {
                    return None;
                }
                known = AtOddIndex::beside(target, prime.divisor, prime.step);
            }
            modulus = lcm(modulus, prime.step);
        }
        let least = if modulus == 1 { 1 } else { inverse_mod(cofactor, modulus)? };
        Some((if least % 2 == 1 { least } else { least + modulus }, even_step(modulus), known))
    }

    /// The share of a thin scan that the characters of a strong pseudoprime's primes leave.
    pub(super) fn left_by_characters(self) -> f64 {
        let known = self.target.bases().iter().filter(|base| [2, 3, 5, 7].contains(base)).count();
        if self.target.kind == Kind::Strong && known > 1 {
            1.3 / f64::from(1 << known)
        } else {
            1.0
        }
    }
}

/// The length of a power, to an eighth of a bit for each factor.
pub(super) fn power_bits(base: u64, exponent: u64) -> usize {
    let shift = base.ilog2().saturating_sub(15);
    let eighths = u128::from(base >> shift).pow(8).ilog2() + 8 * shift;
    usize::try_from(exponent * u64::from(eighths) / 8 + 1).unwrap_or(usize::MAX)
}

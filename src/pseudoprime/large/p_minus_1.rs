//! Pollard's P-1, run to bounds that make it a proof.
//!
//! A sought prime is P = i * stride + 1 with i at most K. Raise a start to the stride, and to the
//! largest power up to K of each prime of the wheel. Modulo P, the result h has an order that
//! divides i and is coprime to the wheel, and a sweep tries every such number up to K.

use std::ops::Range;

use dashu_int::UBig;
use dashu_int::ops::{BitTest, Gcd};

use super::cyclotomic::without_primes_of;
use super::separate::Separator;
use super::sweep::{Batch, Invertible, Shape, WHEEL, WHEEL_PRIMES, sweep};
use crate::arith::residues::{Ring, TILE};
use crate::arith::{factorize, gcd};
use crate::job::Slice;
use crate::pseudoprime::edges::FROZEN;
use crate::pseudoprime::tuning::TUNED;
use crate::simd::Backend;

/// The start. As a prime above 2^64 it is coprime to every sought prime, and no power of a base,
/// which would have a small order modulo all the primes at once.
const START: u128 = 29_847_458_893_032_750_371;

/// Reports, in some slice, every prime of `n` up to `largest` that is 1 modulo the even `stride`.
/// It may report other primes of `n`.
pub(super) fn find_primes(
    backend: Backend,
    n: UBig,
    (stride, largest): (u64, u64),
    slice: Slice,
    found: &mut dyn FnMut(u64),
) {
    let (start, most) = (UBig::from(START), largest / stride);
    let (n, mut separator) =
        (without_primes_of(n, &start), Separator { start: &start, stride, largest, found });
    let Some((low, high)) = slice.of_range(1, most) else { return };
    if separator.settles(&n) {
        return;
    }
    let ring = Ring::new(backend, &n);
    let powers = WHEEL_PRIMES.iter().map(|&prime| UBig::from(prime.pow(most.ilog(prime))));
    let exponent = powers.product::<UBig>() * stride;
    let value = ring.single(START).pow(&exponent);
    // The start was divided out of n, so this is invertible.
    let Some(inverse) = value.inv() else { return };
    let h = Invertible { value, inverse };
    let mut tracer = Tracer { ring: &ring, h: &h, exponent, left: n.clone(), separator };
    sweep(&ring, &h, low..=high, Shape::new(&TUNED, n.bit_len(), high - low), |batch| {
        tracer.trace(&batch, batch.range.clone());
    });
}

/// Follows a common divisor back to the exponent that revealed it.
struct Tracer<'a, 'b> {
    ring: &'a Ring,
    h: &'a Invertible<'a>,
    /// What the start was raised to.
    exponent: UBig,
    /// The modulus without the primes that are dealt with.
    left: UBig,
    separator: Separator<'b>,
}

impl Tracer<'_, '_> {
    /// Deals with all the primes that a range of values reveals: whole tiles, or one value.
    fn trace(&mut self, batch: &Batch<'_>, range: Range<usize>) {
        let product = match range.len() {
            1 => self.ring.get(batch.values, range.start),
            _ => self.ring.product(batch.values, range.clone()),
        };
        let shared = product.residue().gcd(&self.left);
        if !self.separator.settles(&shared) {
            match range.len() {
                1 => self.walk(shared.clone(), batch.exponents(range.start)),
                TILE => range.for_each(|index| self.trace(batch, index..index + 1)),
                len => {
                    let middle = range.start + len / TILE / 2 * TILE;
                    self.trace(batch, range.start..middle);
                    self.trace(batch, middle..range.end);
                }
            }
        }
        self.left = without_primes_of(std::mem::take(&mut self.left), &shared);
    }

    /// Tries one value's exponents one by one.
    fn walk(&mut self, mut shared: UBig, exponents: Range<i64>) {
        let ring = dashu_int::fast_div::ConstDivisor::new(shared.clone());
        let [mut power, h, one] =
            [self.h.pow(exponents.start).residue(), self.h.value.residue(), UBig::ONE]
                .map(|x| ring.reduce(x));
        for exponent in exponents.map(i64::unsigned_abs) {
            if gcd(exponent, WHEEL) == 1 {
                let revealed = (&power - &one).residue().gcd(&shared);
                if !revealed.is_one() {
                    shared = without_primes_of(shared, &revealed);
                    let mut primes = [
                        factorize(exponent),
                        factorize(self.separator.stride),
                        WHEEL_PRIMES.into(),
                    ]
                    .concat();
                    primes.sort_unstable();
                    primes.dedup();
                    self.separator.separate(revealed, &self.exponent * exponent, &primes);
                    if self.separator.settles(&shared) {
                        return;
                    }
                }
            }
            power *= &h;
        }
    }
}

/// Does a sweep of about `nanos` for a modulus like one of `bits`, and returns its modelled cost.
pub(super) fn rehearse(backend: Backend, bits: usize, nanos: f64) -> f64 {
    // Larger moduli would spend all of the time on the first batch.
    let bits = bits.min(2000);
    let sizes = (20..60).map(|log| (1 << log, Shape::new(&FROZEN, bits, 1 << log)));
    let (exponents, shape) = sizes
        .take_while(|(_, shape)| shape.cost(&FROZEN) < nanos)
        .last()
        .unwrap_or((1, Shape::new(&FROZEN, bits, 1)));
    let modulus = (UBig::ONE << bits) - 1u8;
    let ring = Ring::new(backend, &modulus);
    let h = Invertible { value: ring.single(2u8), inverse: ring.single(UBig::ONE << (bits - 1)) };
    sweep(&ring, &h, 1..=exponents, shape, |batch| drop(ring.product(batch.values, batch.range)));
    shape.cost(&FROZEN)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use rand::RngExt;

    use super::*;
    use crate::arith::is_prime;
    use crate::arith::plain::seeded;

    fn found(backend: Backend, n: &UBig, bounds: (u64, u64), slices: u64) -> BTreeSet<u64> {
        let mut found = BTreeSet::new();
        for slice in Slice::all(slices) {
            find_primes(backend, n.clone(), bounds, slice, &mut |prime| _ = found.insert(prime));
        }
        found
    }

    #[test]
    fn the_start_is_prime() {
        // Lucas's test, with the primes of START - 1.
        let primes: [u128; 6] = [2, 5, 23, 89, 857, 1_701_408_891_803];
        let mut rest = START - 1;
        let ring = dashu_int::fast_div::ConstDivisor::new(START.into());
        let is_one =
            |base: u32, exponent: u128| ring.reduce(base).pow(&exponent.into()) == ring.reduce(1u8);
        for prime in primes {
            assert!(is_prime(prime as u64) && rest.is_multiple_of(prime));
            assert!(
                (2..100).any(|base| is_one(base, START - 1) && !is_one(base, (START - 1) / prime))
            );
            rest /= prime;
        }
        assert_eq!(rest, 1);
    }

    #[test]
    fn planted_primes_are_all_found_up_to_the_very_bound() {
        let (mut rng, backends) = (seeded(), Vec::from_iter(Backend::available()));
        for round in 0..90 {
            let stride = 2 * rng.random_range(1..1 << (1 + round % 32));
            let next_prime =
                |index: u64| (index..).map(|i| i * stride + 1).find(|&n| is_prime(n)).unwrap();
            let largest = next_prime(rng.random_range(1 << 10..1 << (11 + round % 17)));
            // Smooth indices are revealed by the same exponent, and then need separating.
            let smooth =
                (0..400).map(|k| (1 << (k % 20)) * 3u64.pow(k / 20 % 5) * 7u64.pow(k / 100));
            let smooth = smooth
                .filter(|&i| i <= largest / stride)
                .map(|i| i * stride + 1)
                .filter(|&n| is_prime(n));
            let random = [0; 3].map(|_| next_prime(rng.random_range(1..largest / stride)));
            let planted =
                BTreeSet::from_iter(smooth.take(round % 6).chain(random).chain([largest]));
            let n = planted.iter().map(|&p| UBig::from(p)).product::<UBig>()
                * largest
                * START
                * ((UBig::ONE << 89) - 1u8);
            let backend = backends[round % backends.len()];
            assert_eq!(
                found(backend, &n, (stride, largest), 1 + round as u64 % 4),
                planted,
                "{backend}"
            );
        }
    }

    #[test]
    fn a_large_prime_that_is_revealed_too_hides_no_other() {
        // Each is 1 more than a product of the wheel's primes, so every exponent reveals both.
        let stride = 2 * 3u64.pow(15);
        let small = (0..20).map(|k| (stride << k) + 1).find(|&n| is_prime(n)).unwrap();
        let large = (UBig::from(5 * 3u64.pow(29)) << 22) + 1u8;
        let n = large * small * ((UBig::ONE << 107) - 1u8);
        assert_eq!(found(Backend::default(), &n, (stride, 1 << 52), 1), BTreeSet::from([small]));
    }
}

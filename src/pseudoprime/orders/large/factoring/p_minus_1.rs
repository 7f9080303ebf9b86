//! Pollard's P-1, run to bounds that make it a proof.
//!
//! A wanted prime of order L is P = i * stride + 1. The **stride** is lcm(2, L), and the index i is at
//! most some K. **Stage 1** raises a fixed number, the **start**, to the stride. It raises the result to
//! the largest power of 2 that is at most K, and likewise for 3, 5, 7 and 11. Call the result h.
//! Modulo P, the order of h divides i and is coprime to 2310. **Stage 2** tries every exponent up to K
//! that is coprime to 2310, so it cannot miss P.
//!
//! For example, 178481 = 3880 * 46 + 1, and 3880 = 2^3 * 5 * 97. So h^97 = 1 modulo 178481. The
//! exponent 97 is then said to **reveal** that prime.
//!
//! For a Lucas sequence, P is i * stride + (D/P). The start is then x + sqrt(D) divided by its
//! conjugate. The order of that number divides P - (D/P), so one run serves both signs.

use std::ops::Range;

use dashu_int::UBig;
use dashu_int::ops::{BitTest, Gcd};

use super::cyclotomic::without_primes_of;
use super::separate::{Separator, WantedPrimes, report_if_word};
use super::stage_2::{Invertible, Stage2Size, ValueBatch, WHEEL, WHEEL_PRIMES, run_stage_2};
use crate::arith::residues::{Ring, ScalarRing, TILE};
use crate::arith::{factorize, gcd};
use crate::job::Slice;
use crate::pseudoprime::plan::edges::FROZEN;
use crate::pseudoprime::plan::tuning::TUNED;
use crate::run::Run;

/// The start for a test to bases. It is a prime above 2^64, so it is coprime to every wanted prime. Nor
/// is it a power of a base, which would have a small order modulo all the wanted primes at once.
const START: u128 = 29_847_458_893_032_750_371;

/// The x of a Lucas sequence's start. The norm x^2 - D fits 64 bits. It has primes that divide no Q, so
/// the start is not a power of the quotient of the sequence's roots.
const LUCAS_START: i64 = 1_000_000_007;

/// The most bits in the modulus of the short stage 2 that [`rehearse`] runs for an estimate. A larger
/// modulus would spend all the time on its first batch.
const MOST_REHEARSED_BITS: usize = 2000;

/// Reports the wanted primes of `n` whose exponents lie in `slice`. Together the slices find them all.
/// It may report other primes of `n` too, and it gives up once the run is stopped.
///
/// The stride must be even. With a discriminant, `n` must be odd and coprime to it.
pub(crate) fn find_primes(
    n: UBig,
    wanted: WantedPrimes,
    slice: Slice,
    run: Run<'_>,
    found: &mut dyn FnMut(u64),
) {
    let WantedPrimes { stride, largest, discriminant } = wanted;
    let largest_index = largest.saturating_add(discriminant.is_some().into()) / stride;
    let Some((low, high)) = slice.of_range(1, largest_index) else { return };
    // The start is not invertible modulo the primes of `norm`, which is `START` or x^2 - D. So those
    // primes are reported and divided out first.
    let norm = discriminant.map_or(START, |d| (LUCAS_START.pow(2) - d) as u128).into();
    report_if_word(&(&n).gcd(&norm), found);
    let n = without_primes_of(n, &norm);
    if report_if_word(&n, found) {
        return;
    }

    // The norm is now coprime to n, so both of the inverses below exist.
    let ring = Ring::new(run.backend, &n, discriminant);
    let start = if discriminant.is_some() {
        let number = ring.scalars.number(LUCAS_START, 1);
        let Some(over_conjugate) = number.conjugate().inverse() else { return };
        &number * &over_conjugate
    } else {
        ring.scalars.integer(START)
    };
    let powers = WHEEL_PRIMES.iter().map(|&prime| UBig::from(prime.pow(largest_index.ilog(prime))));
    let stage_1_exponent = powers.product::<UBig>() * stride;
    let value = start.pow(stage_1_exponent.clone());
    let Some(inverse) = value.inverse() else { return };
    let h = Invertible { value, inverse };

    let size = Stage2Size::cheapest(&TUNED, n.bit_len(), discriminant.is_some(), high - low);
    let separator = Separator { start: &start, wanted, found };
    let mut tracer =
        Tracer { ring: &ring, h: &h, stage_1_exponent, unfactored: n.clone(), separator };
    run_stage_2(&ring, &h, low..=high, size, run, |batch| {
        tracer.trace(&batch, batch.range.clone())
    });
}

/// Follows a common divisor of the modulus and stage 2's values back to the exponent that revealed it.
struct Tracer<'a, 'b> {
    ring: &'a Ring,
    h: &'a Invertible<'a>,
    /// h is the start raised to this.
    stage_1_exponent: UBig,
    /// The modulus without the primes that have been dealt with.
    unfactored: UBig,
    separator: Separator<'b>,
}

impl Tracer<'_, '_> {
    /// Deals with all the primes that some values of a batch reveal. The `range` is one value, or whole
    /// tiles of [`TILE`] values. It is cut into smaller ranges until it is one value, or until the divisor
    /// that its values share with the modulus fits 64 bits.
    fn trace(&mut self, batch: &ValueBatch<'_>, range: Range<usize>) {
        let product = match range.len() {
            1 => self.ring.get(batch.values, range.start),
            _ => self.ring.product(batch.values, range.clone()),
        };
        let shared = product.divisor_where_zero(&self.unfactored);
        if !self.separator.report_if_word(&shared) {
            match range.len() {
                1 => self.try_exponents(shared.clone(), batch.exponents(range.start)),
                TILE => range.for_each(|index| self.trace(batch, index..index + 1)),
                len => {
                    let middle = range.start + len / TILE / 2 * TILE;
                    self.trace(batch, range.start..middle);
                    self.trace(batch, middle..range.end);
                }
            }
        }
        self.unfactored = without_primes_of(std::mem::take(&mut self.unfactored), &shared);
    }

    /// Tries the exponents of one value one by one, to find which reveals each prime of `shared`.
    fn try_exponents(&mut self, mut shared: UBig, exponents: Range<i64>) {
        let ring = ScalarRing::new(&shared, self.separator.wanted.discriminant);
        let h = ring.reduce(&self.h.value);
        let mut power = ring.reduce(&self.h.pow(exponents.start));
        for exponent in exponents.map(i64::unsigned_abs) {
            if gcd(exponent, WHEEL) == 1 {
                let revealed = power.divisor_where_one(&shared);
                if !revealed.is_one() {
                    shared = without_primes_of(shared, &revealed);
                    self.separate(revealed, exponent);
                    if self.separator.report_if_word(&shared) {
                        return;
                    }
                }
            }
            power = &power * &h;
        }
    }

    /// Reports the wanted primes of `revealed`, modulo all of whose primes h^exponent is 1.
    fn separate(&mut self, revealed: UBig, exponent: u64) {
        let mut period_primes = factorize(exponent);
        period_primes.extend(factorize(self.separator.wanted.stride));
        period_primes.extend(WHEEL_PRIMES);
        period_primes.sort_unstable();
        period_primes.dedup();
        self.separator.separate(revealed, &self.stage_1_exponent * exponent, &period_primes);
    }
}

/// Runs a stage 2 of about `ns` for an estimate to time, and returns its modelled time. The modulus is
/// 2^bits - 1, and h is 2.
pub(crate) fn rehearse(run: Run<'_>, bits: usize, discriminant: Option<i64>, ns: f64) -> f64 {
    let bits = bits.min(MOST_REHEARSED_BITS);
    let size_of =
        |exponents| Stage2Size::cheapest(&FROZEN, bits, discriminant.is_some(), exponents);
    let counts = (20..60).map(|log| 1 << log);
    let exponents = counts.take_while(|&count| size_of(count).ns(&FROZEN) < ns).last().unwrap_or(1);
    let size = size_of(exponents);

    let ring = Ring::new(run.backend, &((UBig::ONE << bits) - 1u8), discriminant);
    let value = ring.scalars.integer(UBig::from(2u8));
    let inverse = ring.scalars.integer(UBig::ONE << (bits - 1));
    let take = |batch: ValueBatch<'_>| drop(ring.product(batch.values, batch.range));
    run_stage_2(&ring, &Invertible { value, inverse }, 1..=exponents, size, run, take);
    size.ns(&FROZEN)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;
    use std::sync::atomic::AtomicU32;
    use std::sync::atomic::Ordering::Relaxed;

    use rand::RngExt;

    use super::*;
    use crate::arith::plain::sampled;
    use crate::arith::plain::seeded;
    use crate::arith::{is_prime, jacobi};
    use crate::simd::Backend;

    fn found(backend: Backend, n: &UBig, wanted: WantedPrimes, slices: u64) -> BTreeSet<u64> {
        let mut found = BTreeSet::new();
        let run = Run::default().with_backend(backend);
        for slice in Slice::all(slices) {
            find_primes(n.clone(), wanted, slice, run, &mut |prime| _ = found.insert(prime));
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
        let mut rng = seeded();
        let backends = Vec::from_iter(Backend::available());
        for round in sampled(7, 0..90) {
            let stride = 2 * rng.random_range(1..1 << (1 + round % 32));
            let discriminant = [None, Some(5), None, Some(-43), Some(437)][round % 5];
            let prime_at = |index: u64| {
                let has_sign = |&(n, sign): &(u64, i32)| {
                    discriminant.map_or(1, |d| jacobi(d, n.into())) == sign
                };
                let both = [(index * stride + 1, 1), (index * stride - 1, -1)];
                both.into_iter().filter(has_sign).map(|(n, _)| n).rfind(|&n| is_prime(n))
            };
            let next_prime = |index: u64| (index..).find_map(prime_at).unwrap();
            let largest = next_prime(rng.random_range(1 << 10..1 << (11 + round % 17)));
            // Smooth indices are revealed by the same exponent, and then need separating.
            let smooth =
                (0..400).map(|k| (1 << (k % 20)) * 3u64.pow(k / 20 % 5) * 7u64.pow(k / 100));
            let smooth = smooth.filter(|&i| i < largest / stride).filter_map(prime_at);
            let random = [0; 3].map(|_| next_prime(rng.random_range(1..largest / stride)));
            let planted =
                BTreeSet::from_iter(smooth.take(round % 6).chain(random).chain([largest]));
            let n = planted.iter().map(|&p| UBig::from(p)).product::<UBig>()
                * largest
                * START
                * ((UBig::ONE << 89) - 1u8);
            let backend = backends[round % backends.len()];
            assert_eq!(
                found(
                    backend,
                    &n,
                    WantedPrimes { stride, largest, discriminant },
                    1 + round as u64 % 4
                ),
                planted,
                "{backend}"
            );
        }
    }

    /// Without the stop, this stage 2 would take hours.
    #[test]
    fn a_stop_ends_stage_2() {
        let n = (UBig::ONE << 127) - 1u8;
        let asked = AtomicU32::new(0);
        let wanted = WantedPrimes { stride: 2, largest: u64::MAX, discriminant: None };
        let work = |run: Run<'_>| {
            find_primes(n, wanted, Slice::WHOLE, run, &mut |_| {});
            Ok(())
        };
        assert!(Run::default().until(|| asked.fetch_add(1, Relaxed) > 8, work).is_err());
    }

    #[test]
    fn a_large_prime_that_is_revealed_too_hides_no_other() {
        // Each prime is 1 more than a product of the wheel's primes, so every exponent reveals both.
        let stride = 2 * 3u64.pow(15);
        let small = (0..20).map(|k| (stride << k) + 1).find(|&n| is_prime(n)).unwrap();
        let large = (UBig::from(5 * 3u64.pow(29)) << 22) + 1u8;
        let n = large * small * ((UBig::ONE << 107) - 1u8);
        assert_eq!(
            found(
                Backend::default(),
                &n,
                WantedPrimes { stride, largest: 1 << 52, discriminant: None },
                1
            ),
            BTreeSet::from([small])
        );
    }
}

//! The second stage of P-1, by Montgomery and Kruppa's method.
//!
//! It tries h^e = 1 for every exponent e of a range that is coprime to 2310. Its time grows only as
//! the square root of the range.
//!
//! Write e = v + uG, where the **giant step** G is 2310 times a power of 2. Take one v from each residue
//! class that is coprime to G, and let F(X) be the product of all the 1 - h^v X. Modulo a prime P, F
//! vanishes at X = h^(uG) just when one of the h^(v + uG) is 1. So with G = 2310, one value of F tries
//! 480 exponents.
//!
//! Two structures make that fast. The v are sums of arithmetic progressions, so F is a product of scaled
//! copies of smaller polynomials. The points form a geometric progression, so one convolution gives a
//! whole **batch** of values (Bluestein's algorithm).

use std::ops::{Range, RangeInclusive};

use crate::arith::factorize;
use crate::arith::residues::{LONGEST_TRANSFORM, ResidueArray, Ring, Scalar, TILE};
use crate::pseudoprime::plan::tuning::Costs;
use crate::run::Run;

/// Stage 1 deals with these primes, so stage 2 leaves out their multiples. Their product is the
/// **wheel**. With this wheel, the degree of F is just below a power of two.
pub(super) const WHEEL_PRIMES: [u64; 5] = [2, 3, 5, 7, 11];
pub(super) const WHEEL: u64 = 2310;
/// The number of residues that are coprime to the wheel.
const WHEEL_RESIDUES: usize = 480;
/// The length of the transform when the giant step is the wheel. It leaves room for 544 values.
const SHORTEST_TRANSFORM: usize = 1024;
/// `build_polynomial` forms each v as a sum, and does not reduce it modulo the giant step G. So a v may
/// exceed G, but it is less than `G + OVERHANG * WHEEL`.
const OVERHANG: u64 = 4;

/// About how many primes of 48 bits a [`Ring`] needs for a modulus of this size. Frozen.
///
/// This is only the model's count, and a ring works out its own. The formula is kept because plans depend
/// on it. It allows for a product of two numbers of the modulus's size, and for sums of many such products.
///
/// The division is in sixteenths of a bit, since each prime has at least 48 - 1/16 bits.
fn modelled_primes(modulus_bits: usize) -> usize {
    let bits = 2 * (modulus_bits + (modulus_bits / 16 + 16).ilog2() as usize) + 122;
    (16 * bits).div_ceil(16 * 48 - 1).next_multiple_of(2)
}

/// The dimensions of one stage 2, and the model of its time and memory. Frozen.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stage2Size {
    /// The giant step is the wheel times 2^doublings.
    doublings: u32,
    /// The primes modulo which each number is held.
    primes: usize,
    /// The coordinates of a number: 2 for a + b sqrt(D) in a Lucas search, and otherwise 1.
    coordinates: f64,
    /// The width of the range of exponents.
    exponents: u64,
}

impl Stage2Size {
    /// The fastest size that fits the limit on memory.
    pub(crate) fn cheapest(
        costs: &Costs,
        modulus_bits: usize,
        is_lucas: bool,
        exponents: u64,
    ) -> Self {
        let primes = modelled_primes(modulus_bits);
        let coordinates = if is_lucas { 2.0 } else { 1.0 };
        let mut size = Self { doublings: 0, primes, coordinates, exponents };
        loop {
            let larger = Self { doublings: size.doublings + 1, ..size };
            if larger.transform_len() > LONGEST_TRANSFORM
                || larger.bytes() > costs.most_stage_2_bytes
                || larger.ns(costs) >= size.ns(costs)
            {
                return size;
            }
            size = larger;
        }
    }

    fn transform_len(self) -> usize {
        SHORTEST_TRANSFORM << self.doublings
    }

    /// The degree of F.
    fn degree(self) -> usize {
        WHEEL_RESIDUES << self.doublings
    }

    fn giant_step(self) -> u64 {
        WHEEL << self.doublings
    }

    /// The number of batches. The last one counts as a fraction if it is not full.
    pub(crate) fn batches(self) -> f64 {
        let points = self.exponents / self.giant_step() + OVERHANG + 3;
        points as f64 / (self.transform_len() - self.degree()) as f64
    }

    /// The memory of two arrays of the transform's length, two of half that, and the reduction's table.
    pub(crate) fn bytes(self) -> f64 {
        8.0 * self.coordinates
            * self.primes as f64
            * (3 * self.transform_len() + self.primes) as f64
    }

    /// The time, from counts of the numbers that are reduced and of those that are transformed. Most are
    /// multiples of the transform's length:
    ///
    /// | Multiple | Work |
    /// |---|---|
    /// | 0.5 reductions a batch | Scaling the coefficients of F, which fill 480/1024 of the length |
    /// | 1.06 reductions a full batch | Its values fill the other 544/1024. Each is reduced, and then multiplied into a product. |
    /// | 2 transforms a batch | The convolution, forward and back |
    /// | 5.5 reductions, 4 transforms | A rough allowance for the work that is done once: building F and the kernel |
    pub(crate) fn ns(self, costs: &Costs) -> f64 {
        let len = self.transform_len() as f64;
        let primes = self.primes as f64;
        let batches = self.batches();
        let reductions = len * (5.5 + 0.5 * batches.ceil() + 1.06 * batches)
            + costs.scalar_work_in_reductions
            + primes * primes / 4.0;
        let transformed = len * (4.0 + 2.0 * batches.ceil());
        let reduction_ns = costs.reduce_residue_ns + costs.reduce_term_ns * primes;
        self.coordinates
            * primes
            * (reductions * reduction_ns + transformed * costs.transform_residue_ns)
    }
}

/// The values of F at consecutive points, reduced modulo N.
pub(super) struct ValueBatch<'a> {
    pub(super) values: &'a ResidueArray,
    /// Where the values lie in the array. It is a whole number of tiles.
    pub(super) range: Range<usize>,
    /// The u of the first value.
    first_point: i64,
    giant_step: u64,
}

impl ValueBatch<'_> {
    /// A range that holds all the exponents that the value at `index` tries.
    pub(super) fn exponents(&self, index: usize) -> Range<i64> {
        let first = (self.first_point + (index - self.range.start) as i64) * self.giant_step as i64;
        first..first + (self.giant_step + OVERHANG * WHEEL) as i64
    }
}

/// A number modulo N and its inverse.
pub(super) struct Invertible<'a> {
    pub(super) value: Scalar<'a>,
    pub(super) inverse: Scalar<'a>,
}

impl<'a> Invertible<'a> {
    pub(super) fn pow(&self, exponent: i64) -> Scalar<'a> {
        if exponent < 0 { &self.inverse } else { &self.value }.pow(exponent.unsigned_abs())
    }
}

/// Calls `take` with each batch of values. It gives up once the run is stopped.
///
/// Suppose that h^e = 1 modulo a prime P, for an e of `exponents` that is coprime to the wheel. Then P
/// divides one of the values. The exponents must be below 2^63.
pub(super) fn run_stage_2<'a>(
    ring: &'a Ring,
    h: &Invertible<'a>,
    exponents: RangeInclusive<u64>,
    size: Stage2Size,
    run: Run<'_>,
    mut take: impl FnMut(ValueBatch<'_>),
) {
    let len = size.transform_len();
    let degree = size.degree();
    let giant_step = size.giant_step();
    let mut point = (exponents.start() / giant_step) as i64 - OVERHANG as i64 - 1;
    let last_point = (exponents.end() / giant_step) as i64;
    let one = ring.one();
    let ratio = h.pow(giant_step as i64);

    // The value at point u is the sum of F's coefficients f(j) times ratio^(uj). Let T(n) = n(n-1)/2, so
    // that uj = T(u) + T(j+1) - T(u-j). The factor ratio^T(u) is invertible and common to the whole sum,
    // so it is left out. Each f(j) is multiplied by ratio^T(j+1). What remains is a convolution with the
    // kernel ratio^-T(n).
    //
    // The cyclic convolution wraps around, so only its entries from index `degree` on are values of F.
    // X is scaled by `shift`, so that the value at the first point lands at that index.
    let shift = &h.pow(point * giant_step as i64) * &h.pow(-(degree as i64) * giant_step as i64);
    let Some(mut polynomial) = build_polynomial(ring, h, shift, size.doublings, run) else {
        return;
    };
    let chirp = ring.chirp(&ratio, &ratio, polynomial.len());
    ring.multiply(&mut polynomial, &chirp);
    drop(chirp);
    if run.is_stopped() {
        return;
    }
    let kernel = ring.spectrum(ring.chirp(&one, &h.pow(-(giant_step as i64)), len));

    let mut values = ring.zeros(len);
    let mut advance = None;
    while !run.is_stopped() {
        let count = (len - degree).min((last_point - point + 1).min(len as i64) as usize);
        let range = degree..degree + count.next_multiple_of(TILE);
        ring.copy(&polynomial, &mut values);
        ring.convolve(&mut values, &kernel);
        ring.reduce(&mut values, range.clone());
        take(ValueBatch { values: &values, range, first_point: point, giant_step });
        point += count as i64;
        if point > last_point {
            return;
        }
        // Scaling X moves the next batch's points to the same indices.
        let powers = || ring.geometric(&one, &ratio.pow(len - degree), degree + 1);
        ring.multiply(&mut polynomial, advance.get_or_insert_with(powers));
    }
}

/// Builds F(shift X), or returns `None` if the run is stopped.
///
/// For each prime p of the wheel, take one term j * 2310/p, with j from 1 to p - 1. By the Chinese
/// remainder theorem, the sums of five such terms are just the residues that are coprime to 2310.
/// Adding each multiple of 2310 below G then gives all the v. So F starts with the least sum as its only
/// v, and each of those progressions multiplies its degree.
fn build_polynomial<'a>(
    ring: &'a Ring,
    h: &Invertible<'a>,
    shift: Scalar<'a>,
    doublings: u32,
    run: Run<'_>,
) -> Option<ResidueArray> {
    let least: u64 = WHEEL_PRIMES.iter().map(|prime| WHEEL / prime).sum();
    let mut polynomial = ring.zeros(2);
    let mut degree = 1;
    ring.fill(&mut polynomial, 0..1, &ring.one());
    ring.fill(&mut polynomial, 1..2, &-(&shift * &h.pow(least as i64)));
    let progressions = WHEEL_PRIMES.iter().rev().map(|prime| (WHEEL / prime, prime - 1));
    for (mut gap, count) in progressions.chain([(WHEEL, 1 << doublings)]) {
        for copies in factorize(count).into_iter().rev() {
            run.go_on().ok()?;
            polynomial = multiply_scaled_copies(
                ring,
                &polynomial,
                degree,
                &h.pow(gap as i64),
                copies as usize,
            );
            gap *= copies;
            degree *= copies as usize;
        }
    }
    Some(polynomial)
}

/// For the polynomial f, the product f(X) f(ratio X) f(ratio^2 X) ... of `copies` factors.
fn multiply_scaled_copies(
    ring: &Ring,
    polynomial: &ResidueArray,
    degree: usize,
    ratio: &Scalar<'_>,
    copies: usize,
) -> ResidueArray {
    let terms = (degree * copies + 1).next_multiple_of(TILE);
    let len = terms.next_power_of_two().max(2 * TILE);
    let mut product = ring.resized(polynomial, len);
    let mut scaled = ring.resized(polynomial, degree + 1);
    let powers = ring.geometric(&ring.one(), ratio, degree + 1);
    for _ in 1..copies {
        ring.multiply(&mut scaled, &powers);
        ring.convolve(&mut product, &ring.spectrum(ring.resized(&scaled, len)));
        ring.reduce(&mut product, 0..terms);
    }
    ring.resized(&product, terms)
}

#[cfg(test)]
mod tests {
    use dashu_int::UBig;

    use super::*;
    use crate::arith::{gcd, is_prime, order_mod_prime, pow_mod};
    use crate::simd::Backend;

    #[test]
    fn a_value_vanishes_just_where_its_exponents_hold_the_order() {
        let mut orders = (1_000_000..).step_by(30_011).filter(|&order| gcd(order, WHEEL) == 1);
        for (backend, doublings) in Backend::available().flat_map(|b| (0..4).map(move |d| (b, d))) {
            let order = orders.next().unwrap() << doublings | 1;
            let order = (order..).find(|&n| is_prime(n)).unwrap();
            let prime = (1..).map(|k| k * order + 1).find(|&n| is_prime(n)).unwrap();
            let h = pow_mod(3, (prime - 1) / order, prime);
            assert_eq!(order_mod_prime(&[h], prime), order);

            let ring = Ring::new(backend, &UBig::from(prime), None);
            let value = ring.scalars.integer(h);
            let h = Invertible { inverse: value.inverse().unwrap(), value };
            let size = Stage2Size { doublings, primes: 0, coordinates: 1.0, exponents: 0 };
            for exponents in [order..=order, 1..=order, order..=12 * order] {
                let mut zeros = Vec::new();
                run_stage_2(&ring, &h, exponents, size, Run::default(), |batch| {
                    let is_zero =
                        |&index: &usize| ring.get(batch.values, index).parts()[0].is_zero();
                    zeros.extend(batch.range.clone().filter(is_zero).map(|i| batch.exponents(i)));
                });
                // The next multiple that is coprime to the wheel is the thirteenth.
                assert!(
                    zeros.len() == 1 && zeros[0].contains(&(order as i64)),
                    "{backend} {order}"
                );
            }
        }
    }
}

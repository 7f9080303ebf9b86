//! Powers of two for many moduli at once.
//!
//! Below 2^50 a residue is a signed double. A fused multiply-add recovers the rounding
//! error of a product, so a modular squaring is exact in six vector operations. Larger
//! moduli, and the portable back end, use interleaved Montgomery arithmetic.

use super::integer::set_bits;
use super::montgomery::pow2_mod_each;
use crate::simd::{Backend, Kernel, Simd, VECTORS, unrolled};

/// With moduli below this, a quotient is off by less than 1 and residues stay in (-n, n).
const DOUBLE_END: u64 = 1 << 50;
/// Scalar powers in flight: more would spill registers.
const SCALARS: usize = 4;
/// Tests in a full queue: 16 KiB, so that they stay in the first-level cache.
const QUEUE_LEN: usize = 1024;
const WIDEST_GROUP: usize = 8 * VECTORS;

/// Collects tests of `2^exponent = 1 (mod modulus)` and runs them in batches.
pub(crate) struct PowerQueue {
    backend: Backend,
    len: usize,
    moduli: Box<[u64; QUEUE_LEN]>,
    exponents: Box<[u64; QUEUE_LEN]>,
}

impl PowerQueue {
    pub(crate) fn new(backend: Backend) -> Self {
        Self { backend, len: 0, moduli: Box::new([0; _]), exponents: Box::new([0; _]) }
    }

    /// Queues a test for an odd modulus above 1. `passed` gets the modulus and exponent
    /// of each test that holds, in order, here or at the next `push` or `flush`.
    #[inline(always)]
    pub(crate) fn push(&mut self, modulus: u64, exponent: u64, passed: impl FnMut(u64, u64)) {
        self.moduli[self.len] = modulus;
        self.exponents[self.len] = exponent;
        self.len += 1;
        if self.len == QUEUE_LEN {
            self.flush(passed);
        }
    }

    #[inline(never)]
    pub(crate) fn flush(&mut self, mut passed: impl FnMut(u64, u64)) {
        let len = std::mem::take(&mut self.len);
        let padded = len.next_multiple_of(WIDEST_GROUP);
        // 2^1 is not 1 modulo 3, so the padding never passes.
        self.moduli[len..padded].fill(3);
        self.exponents[len..padded].fill(1);
        let (moduli, exponents) = (&self.moduli[..padded], &self.exponents[..padded]);
        let passed = &mut |index: usize| passed(moduli[index], exponents[index]);
        self.backend.run(PowerIsOne { moduli, exponents, passed });
    }
}

struct PowerIsOne<'a> {
    moduli: &'a [u64],
    exponents: &'a [u64],
    passed: &'a mut dyn FnMut(usize),
}

impl Kernel for PowerIsOne<'_> {
    #[inline(always)]
    fn portable(self) {
        let groups = self.exponents.as_chunks::<SCALARS>().0.iter().zip(self.moduli.as_chunks().0);
        for (group, (&exponents, &moduli)) in groups.enumerate() {
            for (lane, power) in pow2_mod_each(exponents, moduli).into_iter().enumerate() {
                if power == 1 {
                    (self.passed)(group * SCALARS + lane);
                }
            }
        }
    }

    #[inline(always)]
    fn vector<S: Simd>(self, s: S) {
        let all_bits = |values: &[u64]| values.iter().fold(0, |bits, value| bits | value);
        if all_bits(self.moduli) | all_bits(self.exponents) >= DOUBLE_END {
            return self.portable();
        }
        let group_len = VECTORS * S::LANES;
        let groups =
            self.moduli.chunks_exact(group_len).zip(self.exponents.chunks_exact(group_len));
        for (group, (moduli, exponents)) in groups.enumerate() {
            // The top five bits of the exponent need no squaring.
            let steps = u64::from((64 - all_bits(exponents).leading_zeros()).saturating_sub(5));
            let mut ring = Doubles::new(s, 0, moduli);
            unrolled!(v => {
                let top = s.shr(s.load(&exponents[v * S::LANES..]), s.splat(steps));
                ring.start(v, s.add(s.shl(top, s.splat(52)), s.splat(1f64.to_bits())));
            });
            for bit in (0..steps).rev() {
                unrolled!(v => {
                    let aligned = s.shl(s.load(&exponents[v * S::LANES..]), s.splat(52 - bit));
                    ring.square(v, s.and(aligned, s.splat(DOUBLING)));
                });
            }
            for lane in set_bits(ring.lanes_equal_to(1.0)) {
                (self.passed)(group * group_len + lane);
            }
        }
    }
}

/// Calls `found` with each odd `base + offset` above 1 that divides `2^exponent + 1` if
/// `plus_one`, and `2^exponent - 1` if not. The offsets ascend.
pub(crate) fn divisors_of_power(
    backend: Backend,
    (exponent, plus_one): (u64, bool),
    base: u64,
    offsets: &[u64],
    found: &mut dyn FnMut(u64),
) {
    backend.run(Divisors { exponent, plus_one, base, offsets, found });
}

struct Divisors<'a> {
    exponent: u64,
    plus_one: bool,
    base: u64,
    offsets: &'a [u64],
    found: &'a mut dyn FnMut(u64),
}

impl Kernel for Divisors<'_> {
    #[inline(always)]
    fn portable(self) {
        for offsets in self.offsets.chunks(SCALARS) {
            let moduli: [u64; SCALARS] = padded(offsets).map(|offset| self.base + offset);
            let powers = pow2_mod_each([self.exponent; SCALARS], moduli);
            for (modulus, power) in moduli.into_iter().zip(powers).take(offsets.len()) {
                if power == if self.plus_one { modulus - 1 } else { 1 } {
                    (self.found)(modulus);
                }
            }
        }
    }

    #[inline(always)]
    fn vector<S: Simd>(self, s: S) {
        let (Some(first), Some(last)) = (self.offsets.first(), self.offsets.last()) else {
            return;
        };
        if self.base + last >= DOUBLE_END {
            return self.portable();
        }
        // Start from the largest power of two whose quotients stay below 2^50.
        let largest_top = u64::from(50 + (self.base + first).ilog2());
        let steps = (0..64).find(|&steps| self.exponent >> steps <= largest_top).unwrap_or(0);
        let top = s.splat(1f64.to_bits() + (self.exponent >> steps) * DOUBLING);
        let group_len = VECTORS * S::LANES;
        for offsets in self.offsets.chunks(group_len) {
            let mut ring = if offsets.len() == group_len {
                Doubles::new(s, self.base, offsets)
            } else {
                Doubles::new(s, self.base, &padded::<WIDEST_GROUP>(offsets))
            };
            unrolled!(v => {
                ring.start(v, top);
            });
            for bit in (0..steps).rev() {
                let doubling = s.splat(((self.exponent >> bit) & 1) * DOUBLING);
                unrolled!(v => {
                    ring.square(v, doubling);
                });
            }
            let hits = ring.lanes_equal_to(if self.plus_one { -1.0 } else { 1.0 });
            for offset in set_bits(hits).filter_map(|lane| offsets.get(lane)) {
                (self.found)(self.base + offset);
            }
        }
    }
}

/// The values, filled up with copies of the first.
#[inline(always)]
fn padded<const N: usize>(values: &[u64]) -> [u64; N] {
    let mut full = [values[0]; N];
    full[..values.len()].copy_from_slice(values);
    full
}

/// Added to the bits of a double, this doubles it.
const DOUBLING: u64 = 1 << 52;
/// In a sum with this, a double's last bit is worth 1: adding it rounds to an integer.
const ROUNDER: f64 = (3u64 << 51) as f64;

/// One residue for each of a group of moduli.
struct Doubles<S: Simd> {
    simd: S,
    moduli: [S::Vector; VECTORS],
    reciprocals: [S::Vector; VECTORS],
    residues: [S::Vector; VECTORS],
}

impl<S: Simd> Doubles<S> {
    #[inline(always)]
    fn new(s: S, base: u64, offsets: &[u64]) -> Self {
        let zeros = [s.splat(0); VECTORS];
        let mut ring = Self { simd: s, moduli: zeros, reciprocals: zeros, residues: zeros };
        unrolled!(v => {
            let biased = s.add(s.load(&offsets[v * S::LANES..]), s.splat(ROUNDER.to_bits() + base));
            ring.moduli[v] = s.fsub(biased, s.splat(ROUNDER.to_bits()));
            ring.reciprocals[v] = s.fdiv(s.splat(1f64.to_bits()), ring.moduli[v]);
        });
        ring
    }

    /// Sets vector `v` to `value` less the nearest multiple of the modulus.
    #[inline(always)]
    fn start(&mut self, v: usize, value: S::Vector) {
        let (s, rounder) = (self.simd, self.simd.splat(ROUNDER.to_bits()));
        let quotient = s.fsub(s.fmadd(value, self.reciprocals[v], rounder), rounder);
        self.residues[v] = s.fnmadd(quotient, self.moduli[v], value);
    }

    /// Squares vector `v`, and doubles the lanes where `doubling` is [`DOUBLING`].
    #[inline(always)]
    fn square(&mut self, v: usize, doubling: S::Vector) {
        let (s, residue) = (self.simd, self.residues[v]);
        let factor = s.add(residue, doubling);
        let rounded = s.fmul(residue, factor);
        self.start(v, rounded);
        self.residues[v] = s.fadd(self.residues[v], s.fmsub(residue, factor, rounded));
    }

    /// One bit for each lane whose residue is congruent to `unit`, which is 1 or -1.
    #[inline(always)]
    fn lanes_equal_to(&self, unit: f64) -> u64 {
        let (s, unit) = (self.simd, self.simd.splat(unit.to_bits()));
        let mut lanes = 0;
        unrolled!(v => {
            // The other representative in (-n, n) is unit * (1 - n).
            let other = s.fnmadd(unit, self.moduli[v], unit);
            let equal = s.equal(self.residues[v], unit) | s.equal(self.residues[v], other);
            lanes |= equal << (v * S::LANES);
        });
        lanes
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::arith::factorize;
    use crate::arith::plain::*;

    #[test]
    fn every_back_end_passes_the_tests_that_plain_division_passes() {
        let mut rng = seeded();
        for bits in 2..=64 {
            let top = u64::MAX >> (64 - bits);
            let moduli = (0..1100).map(|i| {
                if i < 400 { top.saturating_sub(2 * i) } else { rng.random::<u64>() & top }
            });
            let tests: Vec<(u64, u64)> =
                moduli.map(|n| n.max(3) | 1).map(|n| (n, (n - 1) >> (n % 7 % 3))).collect();
            let expected: Vec<_> =
                tests.iter().copied().filter(|&(n, e)| pow_mod(2, e, n) == 1).collect();
            assert!(!expected.is_empty());
            for backend in Backend::available() {
                let (mut queue, mut passed) = (PowerQueue::new(backend), Vec::new());
                for &(modulus, exponent) in &tests {
                    queue.push(modulus, exponent, |n, e| passed.push((n, e)));
                }
                queue.flush(|n, e| passed.push((n, e)));
                assert_eq!(passed, expected, "{backend}, {bits} bits");
            }
        }
    }

    #[test]
    fn every_back_end_finds_the_divisors_that_plain_division_finds() {
        let mut rng = seeded();
        for _ in 0..1500 {
            let prime = factorize(any_size(&mut rng) >> 1 | 3).pop().unwrap();
            let order = crate::arith::order_mod_prime(prime);
            let plus_one = order.is_multiple_of(2) && rng.random();
            let exponent = if plus_one { order / 2 } else { order };
            let base = prime.saturating_sub(2 * rng.random_range(0..100)).max(3);
            let offsets: Vec<u64> = (0..rng.random_range(100..200)).map(|i| 2 * i).collect();
            let divides = |&n: &u64| pow_mod(2, exponent, n) == if plus_one { n - 1 } else { 1 };
            let expected: Vec<u64> = offsets.iter().map(|o| base + o).filter(divides).collect();
            assert!(expected.contains(&prime));
            for backend in Backend::available() {
                let mut found = Vec::new();
                divisors_of_power(backend, (exponent, plus_one), base, &offsets, &mut |n| {
                    found.push(n)
                });
                assert_eq!(found, expected, "{backend}");
            }
        }
    }
}

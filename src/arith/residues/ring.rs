//! The operations on arrays of numbers modulo N. They work on tiles, which are groups of [`TILE`]
//! neighbouring numbers, so every index and length is a multiple of that.

use std::ops::Range;

use dashu_int::UBig;
use dashu_int::fast_div::ConstDivisor;
use dashu_int::modular::Reduced;

use super::numbers::{Numbers, TILE};
use super::primes::{Prime, primes_needed};
use super::reduce::{Factors, Multiply, Reducer};
use super::transform::Transform;
use crate::arith::integer::mul_mod;
use crate::simd::Backend;

/// The integers modulo one N above 1.
pub(crate) struct Ring {
    backend: Backend,
    modulus: ConstDivisor,
    reducer: Reducer,
}

/// A transformed array, to convolve others with.
pub(crate) struct Spectrum(Numbers);

impl Ring {
    pub(crate) fn new(backend: Backend, modulus: &UBig) -> Self {
        let primes = Prime::all().take(primes_needed(dashu_int::ops::BitTest::bit_len(modulus)));
        let reducer = Reducer::new(primes.collect(), modulus);
        Self { backend, modulus: ConstDivisor::new(modulus.clone()), reducer }
    }

    /// A single number.
    pub(crate) fn single(&self, value: impl Into<UBig>) -> Reduced<'_> {
        self.modulus.reduce(value.into())
    }

    /// At least `len` zeros.
    pub(crate) fn zeros(&self, len: usize) -> Numbers {
        Numbers::zeros(self.reducer.primes.len(), len)
    }

    /// Sets `target` to the start of `source`, filled up with zeros.
    pub(crate) fn copy(&self, source: &Numbers, target: &mut Numbers) {
        let len = source.len().min(target.len());
        for prime in 0..self.reducer.primes.len() {
            let (head, tail) = target.row_mut(prime).split_at_mut(len);
            head.copy_from_slice(&source.row(prime)[..len]);
            tail.fill(0);
        }
    }

    /// The start of `source`, filled up with zeros to at least `len`.
    pub(crate) fn resized(&self, source: &Numbers, len: usize) -> Numbers {
        let mut target = self.zeros(len);
        self.copy(source, &mut target);
        target
    }

    /// Sets any range of numbers to one value.
    pub(crate) fn fill(&self, numbers: &mut Numbers, range: Range<usize>, value: &Reduced<'_>) {
        let value = value.residue();
        for (index, prime) in self.reducer.primes.iter().enumerate() {
            numbers.row_mut(index)[range.clone()].fill(prime.encode(&value % prime.value));
        }
    }

    /// The number at any index.
    pub(crate) fn get(&self, numbers: &Numbers, index: usize) -> Reduced<'_> {
        let Reducer { primes, inverses, weights, .. } = &self.reducer;
        let (mut sum, mut fraction) = (UBig::ZERO, 0.0);
        for (i, prime) in primes.iter().enumerate() {
            let term = mul_mod(prime.decode(numbers.row(i)[index]), inverses[i], prime.value);
            sum += &weights[i] * term;
            fraction += term as f64 / prime.value as f64;
        }
        self.single(sum + &weights[primes.len()] * fraction.round() as u64)
    }

    fn run(&self, numbers: &mut Numbers, from: usize, to: Range<usize>, factors: Factors<'_>) {
        let (reducer, len, to) = (&self.reducer, to.len(), to.start);
        self.backend.run(Multiply { reducer, numbers, from, to, len, factors, accumulate: false });
    }

    /// Makes the results of a convolution small enough to multiply again.
    pub(crate) fn reduce(&self, numbers: &mut Numbers, range: Range<usize>) {
        self.run(numbers, range.start, range, Factors::One);
    }

    /// Multiplies the first numbers, each by its factor.
    pub(crate) fn multiply(&self, numbers: &mut Numbers, factors: &Numbers) {
        self.run(numbers, 0, 0..factors.len(), Factors::From(factors, 0));
    }

    /// The product of a range.
    pub(crate) fn product(&self, numbers: &Numbers, range: Range<usize>) -> Reduced<'_> {
        let mut tile = self.zeros(TILE);
        self.fill(&mut tile, 0..TILE, &self.single(1u8));
        self.backend.run(Multiply {
            reducer: &self.reducer,
            numbers: &mut tile,
            from: 0,
            to: 0,
            len: range.len(),
            factors: Factors::From(numbers, range.start),
            accumulate: true,
        });
        (1..TILE).fold(self.get(&tile, 0), |product, index| product * self.get(&tile, index))
    }

    /// `first * ratio^j` for at least `len` j from 0.
    pub(crate) fn geometric(
        &self,
        first: &Reduced<'_>,
        ratio: &Reduced<'_>,
        len: usize,
    ) -> Numbers {
        let (mut numbers, mut tile) = (self.zeros(len), self.zeros(TILE));
        let mut term = first.clone();
        for index in 0..TILE {
            self.fill(&mut numbers, index..index + 1, &term);
            term *= ratio;
        }
        let mut leap = ratio.pow(&TILE.into());
        for block in doublings(numbers.len()) {
            self.fill(&mut tile, 0..TILE, &leap);
            self.run(&mut numbers, 0, block, Factors::From(&tile, 0));
            leap = leap.sqr();
        }
        numbers
    }

    /// `ratio^j * growth^(j(j-1)/2)` for at least `len` j from 0.
    pub(crate) fn chirp<'a>(
        &'a self,
        ratio: &Reduced<'a>,
        growth: &Reduced<'a>,
        len: usize,
    ) -> Numbers {
        let term = |j: usize| {
            let triangle = j as u64 * j.saturating_sub(1) as u64 / 2;
            ratio.pow(&j.into()) * growth.pow(&triangle.into())
        };
        let mut numbers = self.zeros(len);
        (0..TILE).for_each(|j| self.fill(&mut numbers, j..j + 1, &term(j)));
        for block in doublings(numbers.len()) {
            // Term n + j is term n, times term j, times growth^(nj).
            let factors =
                self.geometric(&term(block.start), &growth.pow(&block.start.into()), block.len());
            self.run(&mut numbers, 0, block, Factors::From(&factors, 0));
        }
        numbers
    }

    /// For a length that is a power of two, from two tiles to the longest transform.
    pub(crate) fn spectrum(&self, mut numbers: Numbers) -> Spectrum {
        let primes = &self.reducer.primes;
        self.backend.run(Transform { primes, numbers: &mut numbers, spectrum: None });
        Spectrum(numbers)
    }

    /// Convolves cyclically with an array of the same length. The results are not reduced.
    pub(crate) fn convolve(&self, numbers: &mut Numbers, other: &Spectrum) {
        let primes = &self.reducer.primes;
        self.backend.run(Transform { primes, numbers, spectrum: Some(&other.0) });
    }
}

/// The blocks that take a first tile to `len`, each at most as long as all before it.
fn doublings(len: usize) -> impl Iterator<Item = Range<usize>> {
    let starts = std::iter::successors(Some(TILE), |start| Some(2 * start));
    starts.take_while(move |&start| start < len).map(move |start| start..len.min(2 * start))
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::arith::plain::seeded;

    fn random(rng: &mut impl RngExt, bits: usize) -> UBig {
        let bytes: Vec<u8> = (0..bits.div_ceil(8)).map(|_| rng.random()).collect();
        UBig::from_le_bytes(&bytes) % (UBig::ONE << bits)
    }

    /// Around one run of a dot product and several, and as tight as each count of primes gets.
    fn rings() -> impl Iterator<Item = Ring> {
        let tight = (2..1700).filter(|&bits| primes_needed(bits) < primes_needed(bits + 1));
        let sizes = tight.step_by(3).chain([2, 65, 4000]);
        sizes.flat_map(|bits| {
            let modulus = (UBig::ONE << bits) - 1u8 - random(&mut seeded(), bits / 2);
            Backend::available().map(move |backend| Ring::new(backend, &modulus))
        })
    }

    #[test]
    fn sequences_and_products_match_big_integers() {
        let mut rng = seeded();
        for ring in rings() {
            let [first, ratio] = [0, 1].map(|_| ring.single(random(&mut rng, 4000)));
            let (mut numbers, chirp) =
                (ring.geometric(&first, &ratio, 80), ring.chirp(&first, &ratio, 80));
            let geometric = |j: usize| &first * ratio.pow(&j.into());
            assert!((0..80).all(|j| ring.get(&numbers, j) == geometric(j)));
            let chirped =
                |j: usize| (0..j).fold(ring.single(1u8), |product, i| product * geometric(i));
            assert!([0, 1, 15, 16, 33, 79].into_iter().all(|j| ring.get(&chirp, j) == chirped(j)));
            assert!(ring.product(&numbers, 16..64) * chirped(16) == chirped(64));
            ring.multiply(&mut numbers, &chirp);
            assert!(ring.get(&numbers, 70) == chirped(71));
        }
    }

    #[test]
    fn convolutions_match_sums_of_products() {
        let mut rng = seeded();
        for (index, ring) in rings().enumerate() {
            let len = 32 << (index / 3 % 7);
            let [a, b, c] = [0, 1, 2].map(|_| ring.single(random(&mut rng, 4000)));
            let (mut left, right) = (ring.chirp(&a, &b, len), ring.geometric(&b, &c, len));
            let [x, y] =
                [&left, &right].map(|all| Vec::from_iter((0..len).map(|j| ring.get(all, j))));
            ring.convolve(&mut left, &ring.spectrum(right));
            ring.reduce(&mut left, 0..len);
            for k in [0, 1, len / 2, len - 1, rng.random_range(0..len)] {
                let sum =
                    (0..len).fold(ring.single(0u8), |sum, j| sum + &x[j] * &y[(len + k - j) % len]);
                assert!(ring.get(&left, k) == sum, "{} at {k} of {len}", ring.backend);
            }
        }
    }
}

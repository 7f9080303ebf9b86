//! The operations on arrays of numbers modulo N.
//!
//! They work on whole [tiles](TILE) of 16 numbers. So every index and every end of a range must be a
//! multiple of 16, unless a method says otherwise.
//!
//! A number is **reduced** if the integer that its residues spell is at most N in absolute value. Only
//! reduced numbers may be multiplied, convolved or read. Every method leaves its results reduced, except
//! [`Ring::convolve`].
//!
//! Below, M is the product of the first half of the primes. An array stores the number x as xM modulo
//! N, as [`reduce`](super::reduce) explains.

use std::ops::Range;

use dashu_int::ops::BitTest;
use dashu_int::{IBig, UBig};

use super::array::{ResidueArray, TILE};
use super::primes::{Prime, primes_in_half};
use super::reduce::{Multipliers, Multiply, Reducer};
use super::scalar::{Scalar, ScalarRing};
use super::transform::Transform;
use crate::simd::Backend;

/// Arithmetic on arrays modulo one N above 1. With a discriminant D, the numbers are a + b sqrt(D).
pub(crate) struct Ring {
    backend: Backend,
    /// Arithmetic on single numbers, with this ring's N and D.
    pub(crate) scalars: ScalarRing,
    reducer: Reducer,
    /// The prime of each row of an array.
    row_primes: Vec<Prime>,
    /// A square root of D modulo each prime. With no D, it is empty.
    roots: Vec<u64>,
    /// M modulo N.
    scale: UBig,
    decoder: Decoder,
}

/// A transformed array, which other arrays can be convolved with.
pub(crate) struct Spectrum(ResidueArray);

/// Turns the residues of a stored integer xM back into x, by the explicit Chinese remainder theorem
/// of [`extension`](super::extension).
///
/// It reads only the residues modulo the second half of the primes, whose product is called M'. They
/// determine the stored integer, because that is at most N in absolute value and M' is far above 2N.
struct Decoder {
    /// For each prime p of the second half, the inverse of M'/p modulo p.
    inverses: Vec<u64>,
    /// For each such p, M'/p divided by M, modulo N. A last entry is -M' divided by M.
    weights: Vec<UBig>,
}

impl Decoder {
    /// `m` is M, which must be coprime to the modulus of `scalars`.
    fn new(scalars: &ScalarRing, m: &UBig, second_half: &[Prime]) -> Self {
        // M is coprime to N, so its inverse exists and the 0 is never used.
        let inverse_of_m =
            scalars.integer(m.clone()).inverse().unwrap_or_else(|| scalars.integer(0));
        let divided_by_m = |value: IBig| {
            let [quotient, _] = (&scalars.integer(value) * &inverse_of_m).parts();
            quotient
        };
        let product = product_of(second_half);
        let mut inverses = Vec::new();
        let mut weights = Vec::new();
        for prime in second_half {
            let others = &product / prime.value;
            inverses.push(prime.inverse(&others % prime.value));
            weights.push(divided_by_m(others.into()));
        }
        weights.push(divided_by_m(-IBig::from(product)));
        Self { inverses, weights }
    }

    /// An integer that is congruent to x modulo N. `primes` are both halves, and `residue(i)` is xM
    /// modulo `primes[i]`.
    fn decode(&self, primes: &[Prime], residue: &dyn Fn(usize) -> u64) -> UBig {
        let half = self.inverses.len();
        let mut sum = UBig::ZERO;
        let mut fraction = 0.0;
        for (i, prime) in primes[half..].iter().enumerate() {
            let term = prime.mul(residue(half + i), self.inverses[i]);
            sum += &self.weights[i] * term;
            fraction += term as f64 / prime.value as f64;
        }
        sum + &self.weights[half] * fraction.round() as u64
    }
}

fn product_of(primes: &[Prime]) -> UBig {
    primes.iter().map(|prime| UBig::from(prime.value)).product()
}

impl Ring {
    /// The ring modulo `modulus`. With a `discriminant`, the modulus must be odd.
    pub(crate) fn new(backend: Backend, modulus: &UBig, discriminant: Option<i64>) -> Self {
        let half = primes_in_half(modulus.bit_len(), discriminant);
        let mut primes = Vec::new();
        let mut roots = Vec::new();
        for prime in Prime::all().filter(|prime| modulus % prime.value != 0) {
            if let Some(d) = discriminant {
                let Some(root) = prime.square_root(d) else { continue };
                roots.push(root);
            }
            primes.push(prime);
            if primes.len() == 2 * half {
                break;
            }
        }
        let m = product_of(&primes[..half]);
        let scalars = ScalarRing::new(modulus, discriminant);
        let decoder = Decoder::new(&scalars, &m, &primes[half..]);
        let row_primes = primes.repeat(if discriminant.is_some() { 2 } else { 1 });
        let reducer = Reducer::new(primes, &roots, modulus);
        Self { backend, scalars, reducer, row_primes, roots, scale: m % modulus, decoder }
    }

    pub(crate) fn one(&self) -> Scalar<'_> {
        self.scalars.integer(1)
    }

    /// An array of zeros. Its length is `len`, rounded up to whole tiles.
    pub(crate) fn zeros(&self, len: usize) -> ResidueArray {
        ResidueArray::zeros(self.row_primes.len(), len)
    }

    /// Copies as much of `source` as fits into `target`, and sets the rest of `target` to zero.
    pub(crate) fn copy(&self, source: &ResidueArray, target: &mut ResidueArray) {
        let len = source.len().min(target.len());
        for row in 0..self.row_primes.len() {
            let (head, tail) = target.row_mut(row).split_at_mut(len);
            head.copy_from_slice(&source.row(row)[..len]);
            tail.fill(0);
        }
    }

    /// A copy of `source`, cut or padded with zeros. Its length is `len`, rounded up to whole tiles.
    pub(crate) fn resized(&self, source: &ResidueArray, len: usize) -> ResidueArray {
        let mut target = self.zeros(len);
        self.copy(source, &mut target);
        target
    }

    /// Sets every number of `range` to `value`. The range need not be whole tiles.
    pub(crate) fn fill(&self, numbers: &mut ResidueArray, range: Range<usize>, value: &Scalar<'_>) {
        let [a, b] = (value * &self.scalars.integer(self.scale.clone())).parts();
        let primes = &self.reducer.primes;
        for (i, prime) in primes.iter().enumerate() {
            let p = prime.value;
            let mut fill_row = |row: usize, residue: u64| {
                numbers.row_mut(row)[range.clone()].fill(prime.encode(residue % p));
            };
            let a = &a % p;
            match self.roots.get(i) {
                None => fill_row(i, a),
                Some(&root) => {
                    let surd = prime.mul(&b % p, root);
                    fill_row(i, a + surd);
                    fill_row(i + primes.len(), a + p - surd);
                }
            }
        }
    }

    /// The number at `index`, which need not be the start of a tile.
    pub(crate) fn get(&self, numbers: &ResidueArray, index: usize) -> Scalar<'_> {
        let primes = &self.reducer.primes;
        let residue = |row: usize| self.row_primes[row].decode(numbers.row(row)[index]);
        if self.roots.is_empty() {
            return self.scalars.integer(self.decoder.decode(primes, &residue));
        }
        // The two rows of a prime hold a + br and a - br.
        let a = |i: usize| {
            let sum = residue(i) + residue(i + primes.len());
            primes[i].mul(sum, primes[i].inverse(2))
        };
        let b = |i: usize| {
            let difference = residue(i) + primes[i].value - residue(i + primes.len());
            primes[i].mul(difference, primes[i].inverse(2 * self.roots[i]))
        };
        self.scalars.number(self.decoder.decode(primes, &a), self.decoder.decode(primes, &b))
    }

    /// Sets the numbers of the range `to` to the numbers from the index `from` on, times their
    /// multipliers.
    fn multiply_into(
        &self,
        numbers: &mut ResidueArray,
        from: usize,
        to: Range<usize>,
        multipliers: Multipliers<'_>,
    ) {
        self.backend.run(Multiply {
            reducer: &self.reducer,
            numbers,
            from,
            to: to.start,
            len: to.len(),
            multipliers,
            accumulate: false,
        });
    }

    /// Reduces the numbers of `range`, which are results of [`convolve`](Self::convolve). Each result
    /// must be reduced exactly once, because it has one factor M too many and a reduction divides by M.
    pub(crate) fn reduce(&self, numbers: &mut ResidueArray, range: Range<usize>) {
        self.multiply_into(numbers, range.start, range, Multipliers::None);
    }

    /// Multiplies number j of `numbers` by number j of `factors`, for every j that `factors` has.
    pub(crate) fn multiply(&self, numbers: &mut ResidueArray, factors: &ResidueArray) {
        let multipliers = Multipliers::Array { array: factors, first: 0 };
        self.multiply_into(numbers, 0, 0..factors.len(), multipliers);
    }

    /// The product of the numbers of `range`.
    pub(crate) fn product(&self, numbers: &ResidueArray, range: Range<usize>) -> Scalar<'_> {
        // Every tile of the range is multiplied into one tile, which leaves 16 numbers to multiply.
        let mut tile = self.zeros(TILE);
        self.fill(&mut tile, 0..TILE, &self.one());
        self.backend.run(Multiply {
            reducer: &self.reducer,
            numbers: &mut tile,
            from: 0,
            to: 0,
            len: range.len(),
            multipliers: Multipliers::Array { array: numbers, first: range.start },
            accumulate: true,
        });
        (1..TILE).fold(self.get(&tile, 0), |product, index| &product * &self.get(&tile, index))
    }

    /// The array whose number j is `first * ratio^j`. Its length is `len`, rounded up to whole tiles.
    pub(crate) fn geometric(
        &self,
        first: &Scalar<'_>,
        ratio: &Scalar<'_>,
        len: usize,
    ) -> ResidueArray {
        let mut numbers = self.zeros(len);
        let mut term = first.clone();
        for index in 0..TILE {
            self.fill(&mut numbers, index..index + 1, &term);
            term = &term * ratio;
        }
        // Number n + j is number j times `leap`, which is ratio^n for the start n of each block.
        let mut tile = self.zeros(TILE);
        let mut leap = ratio.pow(TILE);
        for block in doublings(numbers.len()) {
            self.fill(&mut tile, 0..TILE, &leap);
            let multipliers = Multipliers::Array { array: &tile, first: 0 };
            self.multiply_into(&mut numbers, 0, block, multipliers);
            leap = &leap * &leap;
        }
        numbers
    }

    /// The array whose number j is `ratio^j * growth^(j(j-1)/2)`, as the chirp z-transform needs. Its
    /// length is `len`, rounded up to whole tiles.
    pub(crate) fn chirp<'a>(
        &'a self,
        ratio: &Scalar<'a>,
        growth: &Scalar<'a>,
        len: usize,
    ) -> ResidueArray {
        let term = |j: usize| {
            let triangle = j as u64 * j.saturating_sub(1) as u64 / 2;
            &ratio.pow(j) * &growth.pow(triangle)
        };
        let mut numbers = self.zeros(len);
        for j in 0..TILE {
            self.fill(&mut numbers, j..j + 1, &term(j));
        }
        for block in doublings(numbers.len()) {
            // Number n + j is number j, times number n, times growth^(nj).
            let factors = self.geometric(&term(block.start), &growth.pow(block.start), block.len());
            let multipliers = Multipliers::Array { array: &factors, first: 0 };
            self.multiply_into(&mut numbers, 0, block, multipliers);
        }
        numbers
    }

    /// Transforms `numbers` for use in [`convolve`](Self::convolve). Their length must be a power of
    /// two, from two tiles to [`LONGEST_TRANSFORM`](super::LONGEST_TRANSFORM).
    pub(crate) fn spectrum(&self, mut numbers: ResidueArray) -> Spectrum {
        let primes = &self.row_primes;
        self.backend.run(Transform { primes, numbers: &mut numbers, spectrum: None });
        Spectrum(numbers)
    }

    /// Replaces `numbers` by their cyclic convolution with `other`, which has the same length. A result
    /// must go through [`reduce`](Self::reduce) before it is used.
    pub(crate) fn convolve(&self, numbers: &mut ResidueArray, other: &Spectrum) {
        let primes = &self.row_primes;
        self.backend.run(Transform { primes, numbers, spectrum: Some(&other.0) });
    }
}

/// The blocks that extend an array from one tile to `len` numbers, each of which doubles the array.
/// For 80 they are 16..32, 32..64 and 64..80.
fn doublings(len: usize) -> impl Iterator<Item = Range<usize>> {
    let starts = std::iter::successors(Some(TILE), |start| Some(2 * start));
    starts.take_while(move |&start| start < len).map(move |start| start..len.min(2 * start))
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::arith::plain::sampled;
    use crate::arith::plain::seeded;

    fn random(rng: &mut impl RngExt, bits: usize) -> UBig {
        let bytes: Vec<u8> = (0..bits.div_ceil(8)).map(|_| rng.random()).collect();
        UBig::from_le_bytes(&bytes) % (UBig::ONE << bits)
    }

    fn random_scalar<'a>(ring: &'a Ring, rng: &mut impl RngExt) -> Scalar<'a> {
        ring.scalars.number(random(rng, 4000), random(rng, 4000))
    }

    /// Rings with a surd and without. Each item is one ring, made once for every back end.
    ///
    /// Most moduli are the longest that their count of primes allows. Their base extensions have dot
    /// products both shorter and longer than `PRODUCTS_PER_SUM`. The longest modulus is divisible by
    /// three of the primes.
    fn rings() -> impl Iterator<Item = Vec<Ring>> {
        let kinds = [None, Some(5), Some(-524_287)].into_iter().zip([3, 7, 7]);
        let sizes = kinds.flat_map(|(discriminant, gap)| {
            let count = move |bits| primes_in_half(bits, discriminant);
            let tight = (3..3000).filter(move |&bits| count(bits) < count(bits + 1));
            tight.step_by(gap).chain([3, 65, 4000]).map(move |bits| (bits, discriminant))
        });
        sizes.map(|(bits, discriminant)| {
            let mut modulus = (UBig::ONE << bits) - 1u8 - 2u8 * random(&mut seeded(), bits / 2 - 1);
            if bits == 4000 {
                modulus *=
                    Prime::all().take(3).map(|prime| UBig::from(prime.value)).product::<UBig>();
            }
            Backend::available().map(|backend| Ring::new(backend, &modulus, discriminant)).collect()
        })
    }

    #[test]
    fn sequences_and_products_match_big_integers() {
        let mut rng = seeded();
        for ring in sampled(4, rings().flatten()) {
            let [first, ratio] = [0, 1].map(|_| random_scalar(&ring, &mut rng));
            let mut numbers = ring.geometric(&first, &ratio, 80);
            let chirp = ring.chirp(&first, &ratio, 80);
            let geometric = |j: usize| &first * &ratio.pow(j);
            assert!((0..80).all(|j| ring.get(&numbers, j) == geometric(j)));
            let chirped = |j: usize| (0..j).fold(ring.one(), |product, i| &product * &geometric(i));
            assert!([0, 1, 15, 16, 33, 79].into_iter().all(|j| ring.get(&chirp, j) == chirped(j)));
            assert!(&ring.product(&numbers, 16..64) * &chirped(16) == chirped(64));
            ring.multiply(&mut numbers, &chirp);
            assert!(ring.get(&numbers, 70) == chirped(71));
        }
    }

    #[test]
    fn convolutions_match_sums_of_products() {
        let mut rng = seeded();
        for (index, rings) in sampled(3, rings().enumerate()) {
            let len = 32 << (index % 7);
            let [a, b, c] = [0, 1, 2].map(|_| random_scalar(&rings[0], &mut rng));
            // The two arrays in big integers. `step` is a * b^j, the ratio of x[j + 1] to x[j].
            let mut x = vec![rings[0].one()];
            let mut y = vec![b.clone()];
            let mut step = a.clone();
            for j in 0..len - 1 {
                x.push(&x[j] * &step);
                y.push(&y[j] * &c);
                step = &step * &b;
            }
            let expected = [0, 1, len / 2, len - 1, rng.random_range(0..len)].map(|k| {
                let terms =
                    Vec::from_iter((0..len).map(|j| (&x[j] * &y[(len + k - j) % len]).parts()));
                let [a_sum, b_sum] =
                    [0, 1].map(|part| terms.iter().map(|term| &term[part]).sum::<UBig>());
                (k, rings[0].scalars.number(a_sum, b_sum).parts())
            });

            for ring in &rings {
                let [a, b, c] = [&a, &b, &c].map(|number| ring.scalars.reduce(number));
                let mut left = ring.chirp(&a, &b, len);
                ring.convolve(&mut left, &ring.spectrum(ring.geometric(&b, &c, len)));
                ring.reduce(&mut left, 0..len);
                for (k, sum) in &expected {
                    assert!(
                        ring.get(&left, *k).parts() == *sum,
                        "{} at {k} of {len}",
                        ring.backend
                    );
                }
            }
        }
    }
}

//! Cyclic convolution modulo each prime, by the number-theoretic transform.
//!
//! A **block** of n entries is a polynomial modulo x^n - w^2, where w is the block's root. One **level**
//! of the transform splits each block into its remainders modulo x^(n/2) - w and x^(n/2) + w. Modulo 17,
//! the first level splits x^4 - 1 into x^2 - 1 and x^2 + 1, with w = 1. The second splits those two,
//! with w = 1 and w = 4.
//!
//! Number the blocks of each level from 0. A block's w then depends on its number and not on its level:
//! above, block 0 has w = 1 at both levels. So one table, `roots`, serves all levels. Here it is 1, 4.
//!
//! Most levels are done two at a time. In the last levels, both halves of a block lie in one vector. So
//! two vectors are first interleaved, which puts the low halves of their blocks in one vector and the
//! high halves in the other. That leaves the result, the **spectrum**, in an order that only the inverse
//! transform has to know.

use super::array::ResidueArray;
use super::primes::{LONGEST_TRANSFORM, Prime};
use crate::arith::doubles::Modulus;
use crate::simd::{Kernel, Simd, unrolled};

/// The kernel that transforms `numbers` in place. Their length must be a power of two.
///
/// With no `spectrum`, it turns `numbers` into a spectrum. With one, it goes on to multiply by that
/// spectrum and to transform back, which leaves the convolution.
pub(super) struct Transform<'a> {
    /// The prime of each row.
    pub(super) primes: &'a [Prime],
    pub(super) numbers: &'a mut ResidueArray,
    pub(super) spectrum: Option<&'a ResidueArray>,
}

impl Kernel for Transform<'_> {
    #[inline(always)]
    fn vector<S: Simd>(self, s: S) {
        let len = self.numbers.len();
        let mut roots = ResidueArray::zeros(1, len / 2);
        let roots = roots.row_mut(0);
        for (index, &prime) in self.primes.iter().enumerate() {
            let modulus = Modulus::splat(s, prime.value as f64);
            let row = self.numbers.row_mut(index);
            list_roots(modulus, prime, prime.root, roots);
            forward(modulus, row, roots);
            if let Some(spectrum) = self.spectrum {
                let factors = spectrum.row(index).chunks_exact(S::LANES);
                for (x, factor) in row.chunks_exact_mut(S::LANES).zip(factors) {
                    s.store(modulus.mul(s.load(x), s.load(factor)), x);
                }
                list_roots(modulus, prime, prime.inverse(prime.root), roots);
                inverse(modulus, row, roots);
            } else {
                // The inverse transform multiplies by `len`. A spectrum is used many times, so it is
                // cheapest to divide by `len` here. The prime p is 1 modulo `len`, so the inverse of
                // `len` is -(p - 1) / len.
                let scale = s.splat(prime.encode(prime.value - prime.value / len as u64));
                for x in row.chunks_exact_mut(S::LANES) {
                    s.store(modulus.reduce(modulus.mul(s.load(x), scale)), x);
                }
            }
        }
    }
}

/// Fills `roots` with powers of `root` in bit-reversed order. `root` has the order
/// [`LONGEST_TRANSFORM`], and `roots[2^k]` becomes a root of unity of the order 2^(k+2).
#[inline(always)]
fn list_roots<S: Simd>(modulus: Modulus<S>, prime: Prime, mut root: u64, roots: &mut [u64]) {
    // `firsts[k]` is entry 2^k. The entries after it are the entries before it, times `firsts[k]`.
    let mut firsts = [0; LONGEST_TRANSFORM.ilog2() as usize - 1];
    for first in firsts.iter_mut().rev() {
        *first = prime.encode(root);
        root = prime.mul(root, root);
    }
    let s = modulus.simd;
    roots[..S::LANES].fill(1f64.to_bits());
    for (level, &first) in firsts[..roots.len().ilog2() as usize].iter().enumerate() {
        let known = 1 << level;
        for from in (0..known).step_by(S::LANES) {
            let product = modulus.reduce(modulus.mul(s.load(&roots[from..]), s.splat(first)));
            // If `known` is less than the lanes of a vector, this writes too many entries. Later rounds
            // overwrite them.
            s.store(product, &mut roots[known + from..]);
        }
    }
}

/// x + wy and x - wy, where w is `root`. In absolute value, each exceeds x by at most the prime.
#[inline(always)]
fn butterfly<S: Simd>(
    modulus: Modulus<S>,
    x: S::Vector,
    y: S::Vector,
    root: S::Vector,
) -> (S::Vector, S::Vector) {
    let product = modulus.mul(y, root);
    (modulus.simd.fadd(x, product), modulus.simd.fsub(x, product))
}

/// Undoes a [`butterfly`], given the inverse of its root, but leaves both results doubled. The first
/// result is not reduced.
#[inline(always)]
fn inverse_butterfly<S: Simd>(
    modulus: Modulus<S>,
    x: S::Vector,
    y: S::Vector,
    root: S::Vector,
) -> (S::Vector, S::Vector) {
    (modulus.simd.fadd(x, y), modulus.mul(modulus.simd.fsub(x, y), root))
}

/// A vector of the first `count` roots, repeated until they fill it.
#[inline(always)]
fn repeated_roots<S: Simd>(s: S, roots: &[u64], count: usize) -> S::Vector {
    let roots = &roots[..count];
    s.load(&std::array::from_fn::<u64, 8, _>(|lane| roots[lane % count]))
}

/// The sizes of the blocks that are split into quarters by two levels at once, ascending.
#[inline(always)]
fn double_levels<S: Simd>(len: usize) -> impl DoubleEndedIterator<Item = usize> {
    (1..=(len / S::LANES).ilog2() / 2).map(|level| S::LANES << (2 * level))
}

/// Walks the four quarters of `block` side by side, a vector at a time.
#[inline(always)]
fn quarters<S: Simd>(block: &mut [u64]) -> impl Iterator<Item = [&mut [u64]; 4]> {
    let (low, high) = block.split_at_mut(block.len() / 2);
    let (a, b) = low.split_at_mut(low.len() / 2);
    let (c, d) = high.split_at_mut(high.len() / 2);
    let [a, b, c, d] = [a, b, c, d].map(|quarter| quarter.chunks_exact_mut(S::LANES));
    a.zip(b).zip(c.zip(d)).map(|((a, b), (c, d))| [a, b, c, d])
}

/// The levels that split blocks longer than a vector are done two at a time. If their number is odd,
/// this does the first level alone. That level has w = 1, so the inverse transform uses this code too.
#[inline(always)]
fn unpaired_level<S: Simd>(modulus: Modulus<S>, row: &mut [u64]) {
    if (row.len() / S::LANES).ilog2() % 2 == 1 {
        let s = modulus.simd;
        let (low, high) = row.split_at_mut(row.len() / 2);
        for (a, b) in low.chunks_exact_mut(S::LANES).zip(high.chunks_exact_mut(S::LANES)) {
            let x = s.load(a);
            let y = s.load(b);
            s.store(modulus.reduce(s.fadd(x, y)), a);
            s.store(modulus.reduce(s.fsub(x, y)), b);
        }
    }
}

/// Transforms one row. Each result is at most six times the prime in absolute value.
#[inline(always)]
fn forward<S: Simd>(modulus: Modulus<S>, row: &mut [u64], roots: &[u64]) {
    let s = modulus.simd;
    unpaired_level(modulus, row);
    for size in double_levels::<S>(row.len()).rev() {
        for (index, block) in row.chunks_exact_mut(size).enumerate() {
            // The roots of the block and of its two halves.
            let outer = s.splat(roots[index]);
            let left = s.splat(roots[2 * index]);
            let right = s.splat(roots[2 * index + 1]);
            for [a, b, c, d] in quarters::<S>(block) {
                let (x0, x2) = butterfly(modulus, modulus.reduce(s.load(a)), s.load(c), outer);
                let (x1, x3) = butterfly(modulus, s.load(b), s.load(d), outer);
                let (x0, x1) = butterfly(modulus, x0, x1, left);
                let (x2, x3) = butterfly(modulus, x2, x3, right);
                s.store(x0, a);
                s.store(x1, b);
                s.store(x2, c);
                s.store(x3, d);
            }
        }
    }
    for (index, pair) in row.chunks_exact_mut(2 * S::LANES).enumerate() {
        let mut x = s.load(pair);
        let mut y = s.load(&pair[S::LANES..]);
        // The last levels. The two vectors hold 2 blocks, then 4, and then 8.
        unrolled!(blocks in [2 4 8] => {
            if blocks <= S::LANES {
                (x, y) = s.zip(x, y);
                (x, y) = butterfly(modulus, x, y, repeated_roots(s, &roots[blocks * index..], blocks));
            }
        });
        s.store(x, pair);
        s.store(y, &mut pair[S::LANES..]);
    }
}

/// Undoes [`forward`], given the inverse roots, but leaves the row multiplied by its length. In
/// absolute value, the inputs must be at most the prime, and the results are at most twice the prime.
#[inline(always)]
fn inverse<S: Simd>(modulus: Modulus<S>, row: &mut [u64], roots: &[u64]) {
    let s = modulus.simd;
    for (index, pair) in row.chunks_exact_mut(2 * S::LANES).enumerate() {
        let mut x = s.load(pair);
        let mut y = s.load(&pair[S::LANES..]);
        unrolled!(blocks in [8 4 2] => {
            if blocks <= S::LANES {
                (x, y) = inverse_butterfly(modulus, x, y, repeated_roots(s, &roots[blocks * index..], blocks));
                (x, y) = s.unzip(x, y);
            }
        });
        s.store(modulus.reduce(x), pair);
        s.store(modulus.reduce(y), &mut pair[S::LANES..]);
    }
    for size in double_levels::<S>(row.len()) {
        for (index, block) in row.chunks_exact_mut(size).enumerate() {
            // The roots of the block and of its two halves.
            let outer = s.splat(roots[index]);
            let left = s.splat(roots[2 * index]);
            let right = s.splat(roots[2 * index + 1]);
            for [a, b, c, d] in quarters::<S>(block) {
                let (x0, x1) = inverse_butterfly(modulus, s.load(a), s.load(b), left);
                let (x2, x3) = inverse_butterfly(modulus, s.load(c), s.load(d), right);
                let (x0, x2) = inverse_butterfly(modulus, x0, x2, outer);
                let (x1, x3) = inverse_butterfly(modulus, x1, x3, outer);
                s.store(modulus.reduce(x0), a);
                s.store(x1, b);
                s.store(x2, c);
                s.store(x3, d);
            }
        }
    }
    unpaired_level(modulus, row);
}

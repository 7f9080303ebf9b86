//! Counts the pairs of an opening and an ending that fit.

use crate::mousetrap::counting::frozen::LONGEST_ENDING;
use crate::simd::{Kernel, Simd};

/// The words of a plane: two AVX-512 registers, so that the planes in use fit the first-level cache.
pub(super) const WORDS: usize = 16;
pub(super) const PAIRS: usize = LONGEST_ENDING / 2;

/// One bit for each opening of a batch.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Lanes(pub(super) [u64; WORDS]);

impl Lanes {
    pub(super) const NONE: Self = Self([0; _]);
    pub(super) const ALL: Self = Self([u64::MAX; _]);
}

/// For each pair of places and each two cards there, the openings that allow them.
pub(super) type Planes = [[Lanes; 256]; PAIRS];
/// For each pair of places, the index of its cards.
pub(super) type Ending = [u8; 8];

/// Adds to `sum` how many openings each ending fits.
pub(super) struct Fits<'a> {
    pub(super) planes: &'a Planes,
    pub(super) endings: &'a [Ending],
    pub(super) ending_len: usize,
    pub(super) sum: &'a mut u64,
}

impl Kernel for Fits<'_> {
    #[inline(always)]
    fn vector<S: Simd>(self, s: S) {
        for first in (0..WORDS).step_by(2 * S::LANES) {
            *self.sum += match self.ending_len {
                ..=8 => Strip::<S, 4> { s, planes: self.planes, first }.count(self.endings),
                9..=10 => Strip::<S, 5> { s, planes: self.planes, first }.count(self.endings),
                _ => Strip::<S, PAIRS> { s, planes: self.planes, first }.count(self.endings),
            };
        }
    }
}

/// Two vectors of each plane, from word `first`, for endings of up to `USED` pairs.
#[derive(Clone, Copy)]
struct Strip<'a, S, const USED: usize> {
    s: S,
    planes: &'a Planes,
    first: usize,
}

type Two<S> = [<S as Simd>::Vector; 2];

impl<S: Simd, const USED: usize> Strip<'_, S, USED> {
    /// Harley and Seal's method: a binary counter in each lane, so that bits are counted only
    /// once in 16 endings.
    #[inline(always)]
    fn count(self, endings: &[Ending]) -> u64 {
        let (s, zero) = (self.s, self.s.splat(0));
        let ([mut ones, mut twos, mut fours, mut eights], mut sum) = ([[zero; 2]; 4], zero);
        let (blocks, rest) = endings.as_chunks::<16>();
        for block in blocks {
            let low = self.add_eight(&block[..8], [&mut ones, &mut twos, &mut fours]);
            let high = self.add_eight(&block[8..], [&mut ones, &mut twos, &mut fours]);
            sum = s.add(sum, self.bits(self.carry(&mut eights, low, high)));
        }
        for digit in [eights, fours, twos, ones] {
            sum = s.add(s.add(sum, sum), self.bits(digit));
        }
        for ending in rest {
            sum = s.add(sum, self.bits(self.fitted(ending)));
        }
        let mut sums = [0; WORDS];
        s.store(sum, &mut sums);
        sums.iter().sum()
    }

    #[inline(always)]
    fn add_eight(self, endings: &[Ending], [ones, twos, fours]: [&mut Two<S>; 3]) -> Two<S> {
        let low = self.add_four(&endings[..4], ones, twos);
        let high = self.add_four(&endings[4..], ones, twos);
        self.carry(fours, low, high)
    }

    #[inline(always)]
    fn add_four(self, endings: &[Ending], ones: &mut Two<S>, twos: &mut Two<S>) -> Two<S> {
        let low = self.carry(ones, self.fitted(&endings[0]), self.fitted(&endings[1]));
        let high = self.carry(ones, self.fitted(&endings[2]), self.fitted(&endings[3]));
        self.carry(twos, low, high)
    }

    #[inline(always)]
    fn fitted(self, ending: &Ending) -> Two<S> {
        let (s, mut both) = (self.s, [self.s.splat(u64::MAX); 2]);
        for (planes, &cards) in self.planes[..USED].iter().zip(ending) {
            let words = &planes[usize::from(cards)].0[self.first..];
            both = [s.and(both[0], s.load(words)), s.and(both[1], s.load(&words[S::LANES..]))];
        }
        both
    }

    /// Adds two bits to a digit, and returns the carry.
    #[inline(always)]
    fn carry(self, digit: &mut Two<S>, a: Two<S>, b: Two<S>) -> Two<S> {
        let (s, mut carry) = (self.s, a);
        for half in 0..2 {
            (digit[half], carry[half]) = s.full_add(digit[half], a[half], b[half]);
        }
        carry
    }

    #[inline(always)]
    fn bits(self, [low, high]: Two<S>) -> S::Vector {
        self.s.add(self.s.count_ones(low), self.s.count_ones(high))
    }
}

//! A deck of 16 or 32 bytes as one vector: finding its first hit, and moving its cards.

/// In a shuffle, this source gives a zero.
pub(super) const NO_CARD: u8 = 0x80;

/// `WIDTH` is 16 or 32 throughout.
pub(super) trait Shuffler: Copy {
    /// The position, from 0, of the first card that equals its count, or `WIDTH`.
    fn first_hit<const WIDTH: usize>(self, deck: &[u8; WIDTH]) -> usize;

    /// The card at each of `sources`.
    fn shuffle<const WIDTH: usize>(self, deck: &[u8; WIDTH], sources: &[u8; WIDTH]) -> [u8; WIDTH];

    /// Two parts of a deck, each zero where the other has cards.
    #[inline(always)]
    fn join<const WIDTH: usize>(self, top: &[u8; WIDTH], bottom: &[u8; WIDTH]) -> [u8; WIDTH] {
        std::array::from_fn(|position| top[position] | bottom[position])
    }
}

#[derive(Clone, Copy)]
pub(super) struct Portable;

impl Shuffler for Portable {
    fn first_hit<const WIDTH: usize>(self, deck: &[u8; WIDTH]) -> usize {
        (1..).zip(deck).position(|(count, &card)| card == count).unwrap_or(WIDTH)
    }

    fn shuffle<const WIDTH: usize>(self, deck: &[u8; WIDTH], sources: &[u8; WIDTH]) -> [u8; WIDTH] {
        sources.map(|source| deck.get(usize::from(source)).copied().unwrap_or(0))
    }
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;

    use super::Shuffler;
    use crate::simd::Avx2;

    impl Shuffler for Avx2 {
        #[inline(always)]
        fn first_hit<const WIDTH: usize>(self, deck: &[u8; WIDTH]) -> usize {
            const { assert!(WIDTH == 16 || WIDTH == 32) };
            let counts: [u8; WIDTH] = const { counts() };
            let (deck, counts) = (deck.as_ptr(), counts.as_ptr());
            // SAFETY: `self` proves AVX2, and each load is of WIDTH bytes.
            let hits = unsafe {
                if WIDTH == 16 {
                    _mm_movemask_epi8(_mm_cmpeq_epi8(
                        _mm_loadu_si128(deck.cast()),
                        _mm_loadu_si128(counts.cast()),
                    )) | (1 << 16)
                } else {
                    _mm256_movemask_epi8(_mm256_cmpeq_epi8(
                        _mm256_loadu_si256(deck.cast()),
                        _mm256_loadu_si256(counts.cast()),
                    ))
                }
            };
            hits.trailing_zeros() as usize
        }

        #[inline(always)]
        fn shuffle<const WIDTH: usize>(
            self,
            deck: &[u8; WIDTH],
            sources: &[u8; WIDTH],
        ) -> [u8; WIDTH] {
            const { assert!(WIDTH == 16 || WIDTH == 32) };
            let mut shuffled = [0; WIDTH];
            let (deck, sources, out) = (deck.as_ptr(), sources.as_ptr(), shuffled.as_mut_ptr());
            // SAFETY: `self` proves AVX2, and each load and store is within WIDTH bytes.
            unsafe {
                let top = _mm_loadu_si128(deck.cast());
                if WIDTH == 16 {
                    _mm_storeu_si128(
                        out.cast(),
                        _mm_shuffle_epi8(top, _mm_loadu_si128(sources.cast())),
                    );
                } else {
                    // A byte shuffle stays within its half, so both halves are tried and bit 4 chooses.
                    let (bottom, sources) =
                        (_mm_loadu_si128(deck.add(16).cast()), _mm256_loadu_si256(sources.cast()));
                    let from_top = _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(top), sources);
                    let from_bottom =
                        _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(bottom), sources);
                    _mm256_storeu_si256(
                        out.cast(),
                        _mm256_blendv_epi8(from_top, from_bottom, _mm256_slli_epi16::<3>(sources)),
                    );
                }
            }
            shuffled
        }
    }

    const fn counts<const WIDTH: usize>() -> [u8; WIDTH] {
        let (mut counts, mut position) = ([0; WIDTH], 0);
        while position < WIDTH {
            counts[position] = position as u8 + 1;
            position += 1;
        }
        counts
    }
}

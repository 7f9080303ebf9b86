//! A deck of 16 or 32 bytes as one vector: finding its first hit, and moving its cards.

use super::portable::Portable;

/// In a shuffle, this source gives a zero.
pub(crate) const NO_CARD: u8 = 0x80;

/// `WIDTH` is 16 or 32 throughout.
pub(crate) trait Shuffler: Copy {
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

impl Shuffler for Portable {
    fn first_hit<const WIDTH: usize>(self, deck: &[u8; WIDTH]) -> usize {
        (1..).zip(deck).position(|(count, &card)| card == count).unwrap_or(WIDTH)
    }

    fn shuffle<const WIDTH: usize>(self, deck: &[u8; WIDTH], sources: &[u8; WIDTH]) -> [u8; WIDTH] {
        sources.map(|source| deck.get(usize::from(source)).copied().unwrap_or(0))
    }
}

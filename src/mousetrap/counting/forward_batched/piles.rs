//! A face-down pile as one vector, and what a hit does to it.
//!
//! A pile has a word for each column. Bit p of that word is set if the card at place p can still
//! have that column's rank. The column is then *open* at that place. A hit closes the places where
//! a call missed, drops the hit card's bit, and rotates the missed cards to the bottom.
//!
//! For example, in a pile of four unknown cards every word is 1111. A hit on 2 first closes place 0
//! for rank 1. That card then goes to the bottom of three cards, which is place 2. So rank 1's word
//! becomes 011 in binary, with place 0 on the right.

use crate::mousetrap::counting::fingerprinted::{LONGEST_FORWARD_ENDING, MOST_FORWARD_RANKS};

/// One hit in a face-down pile.
#[derive(Clone, Copy)]
pub(super) struct Hit {
    /// The number of cards in the pile before the hit.
    pub(super) len: u32,
    /// The place of the card that is hit.
    pub(super) place: u32,
    /// The column of the rank that the card turns out to have.
    pub(super) column: usize,
}

/// For each column, one bit for each place.
pub(super) type PlacesByColumn = [u32; MOST_FORWARD_RANKS];

/// What is known of the cards in a face-down pile.
///
/// A *mask* has the same type as a pile. ANDing a pile with a mask closes every place that is closed in
/// the mask.
pub(super) trait FaceDownPile: Copy {
    /// The pile in which each column is open at just these places.
    fn open_at(places: &PlacesByColumn) -> Self;

    /// The mask that is open at every place, in just the columns whose bits are set in `columns`.
    fn open_in(columns: u32) -> Self;

    /// Whether the card that `hit` names can have the rank that it names.
    fn allows(&self, hit: Hit) -> bool;

    /// A quick test for a pile that no deck can leave. If it returns false, there is no way to give
    /// the cards their ranks.
    ///
    /// Each of the `len` cards must be open in some column that still has cards, and each such
    /// column must be open at some place.
    /// `columns_left` is the [`open_in`](Self::open_in) mask of those columns.
    fn is_possible(&self, len: usize, columns_left: &Self) -> bool;

    /// The pile after `hit`. The mask `not_missed` is closed wherever a call missed before the hit.
    fn after(&self, hit: Hit, not_missed: &Self) -> Self;
}

/// A face-down pile with one `Word` for each of `WIDTH` columns.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct ColumnWords<Word, const WIDTH: usize>([Word; WIDTH]);

/// The most cards of a [`NarrowPile`].
pub(super) const NARROW_CARDS: usize = 16;
/// A pile of up to 16 cards, in one AVX2 register.
pub(super) type NarrowPile = ColumnWords<u16, 16>;
/// A pile of up to 32 cards, in three AVX2 registers.
pub(super) type WidePile = ColumnWords<u32, MOST_FORWARD_RANKS>;

/// The number of 64-bit words that hold an ending's columns, at 16 bits for each column.
pub(super) const ENDING_WORDS: usize = LONGEST_FORWARD_ENDING / 4;

/// A pile that an opening can leave, and that a batch can take.
pub(super) trait OpenedPile: FaceDownPile {
    /// The first 12 columns, which include all of the ending's, at four columns to a word.
    fn words(&self) -> [u64; ENDING_WORDS];
}

// The loops over columns use indices. With `zip`, the tests' build does not vectorise them, and a
// count there takes ten times as long.
macro_rules! implement_piles {
    ($($pile:ty: $word:ty),+) => {$(
        impl FaceDownPile for $pile {
            #[inline]
            fn open_at(places: &PlacesByColumn) -> Self {
                let mut pile = Self([0; _]);
                for column in 0..pile.0.len() {
                    pile.0[column] = places[column] as $word;
                }
                pile
            }

            #[inline]
            fn open_in(columns: u32) -> Self {
                let mut mask = Self([0; _]);
                for column in 0..mask.0.len() {
                    mask.0[column] = ((columns >> column) & 1) as $word * <$word>::MAX;
                }
                mask
            }

            #[inline(always)]
            fn allows(&self, hit: Hit) -> bool {
                (self.0[hit.column] >> hit.place) & 1 == 1
            }

            #[inline(always)]
            fn is_possible(&self, len: usize, columns_left: &Self) -> bool {
                let mut open_places = 0;
                // This becomes 0 if a column that still has cards is open nowhere.
                let mut least_word = <$word>::MAX;
                for column in 0..self.0.len() {
                    let open = self.0[column];
                    let left = columns_left.0[column];
                    open_places |= open & left;
                    least_word = least_word.min(open | !left);
                }
                let every_place = <$word>::MAX >> (<$word>::BITS - len as u32);
                (open_places == every_place) & (least_word != 0)
            }

            #[inline(always)]
            fn after(&self, Hit { len, place, .. }: Hit, not_missed: &Self) -> Self {
                let places_above = (1 << place) - 1;
                let cards_below = len - 1 - place;
                let mut words = self.0;
                for column in 0..words.len() {
                    let still_open = words[column] & not_missed.0[column];
                    let below_hit = still_open >> place >> 1;
                    let above_hit = still_open & places_above;
                    words[column] = below_hit | (above_hit << cards_below);
                }
                Self(words)
            }
        }

        impl OpenedPile for $pile {
            #[inline(always)]
            fn words(&self) -> [u64; ENDING_WORDS] {
                let column = |word: usize, at: usize| u64::from(self.0[4 * word + at]) << (16 * at);
                let word = |i| column(i, 0) | column(i, 1) | column(i, 2) | column(i, 3);
                [word(0), word(1), word(2)]
            }
        }
    )+};
}

implement_piles!(NarrowPile: u16, WidePile: u32);

/// A face-down pile that records each hit card's column at the place where that card began. Once
/// every card is hit, the record spells out a won ending.
#[derive(Clone, Copy)]
pub(super) struct RecordingPile {
    open: NarrowPile,
    /// Four bits for each card of the present pile: the place where that card began.
    first_places: u64,
    /// Four bits for each place of the first pile: the column of its card, once that card is hit.
    pub(super) cards: u64,
}

impl RecordingPile {
    #[inline]
    fn new(open: NarrowPile) -> Self {
        Self { open, first_places: 0xfedc_ba98_7654_3210, cards: 0 }
    }
}

impl FaceDownPile for RecordingPile {
    #[inline]
    fn open_at(places: &PlacesByColumn) -> Self {
        Self::new(NarrowPile::open_at(places))
    }

    #[inline]
    fn open_in(columns: u32) -> Self {
        Self::new(NarrowPile::open_in(columns))
    }

    #[inline(always)]
    fn allows(&self, hit: Hit) -> bool {
        self.open.allows(hit)
    }

    #[inline(always)]
    fn is_possible(&self, len: usize, columns_left: &Self) -> bool {
        self.open.is_possible(len, &columns_left.open)
    }

    #[inline(always)]
    fn after(&self, hit: Hit, not_missed: &Self) -> Self {
        let bits_above = 4 * hit.place;
        let bits_below = 4 * (hit.len - 1 - hit.place);
        let from_hit = self.first_places >> bits_above;
        let above_hit = self.first_places & ((1 << bits_above) - 1);
        Self {
            open: self.open.after(hit, &not_missed.open),
            first_places: ((from_hit >> 4) & ((1 << bits_below) - 1)) | (above_hit << bits_below),
            cards: self.cards | ((hit.column as u64) << (4 * (from_hit & 15))),
        }
    }
}

//! A face-down pile as one vector, and what a hit does to it.

use crate::mousetrap::counting::frozen::{LONGEST_ENDING, MOST_RANKS};

/// Which card of how many is hit, from 0 at the top, and as which column's rank.
#[derive(Clone, Copy)]
pub(super) struct Hit {
    pub(super) len: u32,
    pub(super) place: u32,
    pub(super) column: usize,
}

pub(super) trait Pile: Copy {
    /// The pile whose cards can be each column's rank at the places that `places` gives.
    fn open_at(places: impl Iterator<Item = u32>) -> Self;

    fn allows(&self, hit: Hit) -> bool;

    /// Whether each of its `len` cards can be some rank that is left, and each such rank some
    /// card. `left` is open in just those columns.
    fn is_possible(&self, len: usize, left: &Self) -> bool;

    /// The pile after the hit. `spared` is open where the count called nothing before it.
    fn after(&self, hit: Hit, spared: &Self) -> Self;
}

/// For each column, one bit for each place whose card can still be that rank.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Columns<Word, const WIDTH: usize>([Word; WIDTH]);

/// The most cards of a [`Narrow`] pile.
pub(super) const NARROW_CARDS: usize = 16;
pub(super) type Narrow = Columns<u16, 16>;
pub(super) type Wide = Columns<u32, MOST_RANKS>;

/// A pile at the end of an opening.
pub(super) trait Opened: Pile {
    /// The columns of the ending, four to a word.
    fn words(&self) -> [u64; LONGEST_ENDING / 4];
}

macro_rules! piles {
    ($($pile:ty: $word:ty),+) => {$(
        impl Pile for $pile {
            fn open_at(places: impl Iterator<Item = u32>) -> Self {
                let mut columns = [0; _];
                columns.iter_mut().zip(places).for_each(|(open, places)| *open = places as $word);
                Self(columns)
            }

            #[inline(always)]
            fn allows(&self, hit: Hit) -> bool {
                (self.0[hit.column] >> hit.place) & 1 == 1
            }

            #[inline(always)]
            fn is_possible(&self, len: usize, left: &Self) -> bool {
                let (mut places, mut fewest) = (0, <$word>::MAX);
                for (open, left) in self.0.into_iter().zip(left.0) {
                    (places, fewest) = (places | (open & left), fewest.min(open | !left));
                }
                (places == <$word>::MAX >> (<$word>::BITS - len as u32)) & (fewest != 0)
            }

            #[inline(always)]
            fn after(&self, Hit { len, place, .. }: Hit, spared: &Self) -> Self {
                let mut turned = self.0;
                for (open, spared) in turned.iter_mut().zip(spared.0) {
                    let kept = *open & spared;
                    *open = (kept >> place >> 1) | ((kept & ((1 << place) - 1)) << (len - 1 - place));
                }
                Self(turned)
            }
        }

        impl Opened for $pile {
            #[inline(always)]
            fn words(&self) -> [u64; LONGEST_ENDING / 4] {
                let column = |word: usize, at: usize| u64::from(self.0[4 * word + at]) << (16 * at);
                let word = |word| column(word, 0) | column(word, 1) | column(word, 2) | column(word, 3);
                [word(0), word(1), word(2)]
            }
        }
    )+};
}

piles!(Narrow: u16, Wide: u32);

/// A pile that notes each hit card's rank at the place where it began, and so spells out an ending.
#[derive(Clone, Copy)]
pub(super) struct Tracked {
    open: Narrow,
    /// For each card, four bits: its place when the ending began.
    first_places: u64,
    /// For each of those places, four bits: the column of its card, once that is hit.
    pub(super) cards: u64,
}

impl Pile for Tracked {
    fn open_at(places: impl Iterator<Item = u32>) -> Self {
        Self { open: Narrow::open_at(places), first_places: 0xfedc_ba98_7654_3210, cards: 0 }
    }

    #[inline(always)]
    fn allows(&self, hit: Hit) -> bool {
        self.open.allows(hit)
    }

    #[inline(always)]
    fn is_possible(&self, len: usize, left: &Self) -> bool {
        self.open.is_possible(len, &left.open)
    }

    #[inline(always)]
    fn after(&self, hit: Hit, spared: &Self) -> Self {
        let (above, below) = (4 * hit.place, 4 * (hit.len - 1 - hit.place));
        let from_hit = self.first_places >> above;
        let counted = self.first_places & ((1 << above) - 1);
        Self {
            open: self.open.after(hit, &spared.open),
            first_places: ((from_hit >> 4) & ((1 << below) - 1)) | (counted << below),
            cards: self.cards | ((hit.column as u64) << (4 * (from_hit & 15))),
        }
    }
}

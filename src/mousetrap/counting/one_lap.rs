//! A faster backward count for where no count goes round the deck: in He Loves Me, He Loves Me
//! Not, and in the classic game once there are as many cards as ranks.
//!
//! Undoing a hit on k then takes k - 1 cards from the bottom, and puts k and those on top. So the
//! pile is a queue, and a whole path of the search shares one array that is only added to.

use crate::limits::MAX_CARDS;
use crate::mousetrap::backward::Ending;

/// A rank plus its place is then below 64, so a set of such sums fits one word.
const MOST_RANKS: usize = 32;

struct Counter {
    ranks: usize,
    cards: usize,
    /// How many of each rank are still to be added.
    unused: [u8; MOST_RANKS + 1],
    queue: [u8; (MAX_CARDS + 2) * MOST_RANKS],
}

pub(super) fn serves(ending: &Ending) -> bool {
    ending.has_one_lap() && ending.unused().len() <= MOST_RANKS
}

/// The same as [`Ending::count_decks`], for an ending that it [`serves`].
pub(super) fn count_decks(ending: &Ending) -> u64 {
    let (ranks, len) = (ending.unused().len(), ending.ranks().len());
    let mut counter =
        Counter { ranks, cards: len + ending.cards_to_add(), unused: [0; _], queue: [0; _] };
    counter.unused[1..=ranks].copy_from_slice(ending.unused());
    counter.queue[..len].copy_from_slice(ending.ranks());
    let left = (1..=ranks).map(|rank| u64::from(counter.unused[rank] > 0) << rank).sum();
    if ending.is_whole() { 1 } else { counter.count(0, len, left) }
}

impl Counter {
    /// For the pile of `len` cards from `bottom`, with one bit in `left` for each unused rank.
    fn count(&mut self, bottom: usize, len: usize, left: u64) -> u64 {
        let counted = &self.queue[bottom..][..len.min(self.ranks - 1)];
        let barred = (1..)
            .zip(counted)
            .fold(0, |barred, (place, &rank): (u8, _)| barred | (1 << (place + rank)));
        let mut hits = left & !barred & (u64::MAX >> (62 - counted.len()));
        if len + 1 == self.cards || hits == 0 {
            return hits.count_ones().into();
        }
        let (top, mut decks) = (bottom + len, 0);
        self.queue.copy_within(bottom..bottom + MOST_RANKS, top + 1);
        // The highest first: its search writes only past the cards that a lower one needs.
        while hits != 0 {
            let rank = hits.ilog2() as usize;
            hits ^= 1 << rank;
            self.queue[top] = rank as u8;
            self.unused[rank] -= 1;
            decks += self.count(
                bottom + rank - 1,
                len + 1,
                left ^ (u64::from(self.unused[rank] == 0) << rank),
            );
            self.unused[rank] += 1;
        }
        decks
    }
}

//! Builds the endings of one set of ranks, and stores them in batches of bit planes.

use super::copies::Copies;
use super::shape::BackwardBatched;
use crate::arith::set_bits;
use crate::job::Slice;
use crate::mousetrap::counting::frozen::LONGEST_PART;

/// Endings in a batch. A plane is eight AVX2 registers, and all planes fit the first-level cache.
pub(super) const LANES: usize = 2048;

/// One bit for each ending of a batch.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Lanes(pub(super) [u64; LANES / 64]);

impl Lanes {
    pub(super) const NONE: Self = Self([0; _]);
}

pub(super) struct Batch {
    ending_len: usize,
    ranks: u64,
    /// Where each rank's planes begin.
    first_plane: [u8; 256],
    /// Each plane's bits for the last endings, until there are 64. Here they share cache lines.
    words: [u64; 256],
    /// For each rank and place, the endings that hold that rank there.
    pub(super) planes: Vec<Lanes>,
    /// Each ending's hits, the first in the lowest byte.
    pub(super) hits: Vec<u128>,
}

impl Default for Batch {
    fn default() -> Self {
        let (planes, hits) = (Vec::new(), Vec::new());
        Self { ending_len: 0, ranks: 0, first_plane: [0; _], words: [0; _], planes, hits }
    }
}

impl Batch {
    /// Empties it, for endings of these ranks.
    pub(super) fn lay_out(&mut self, ranks: Copies, ending_len: usize) {
        (self.ending_len, self.ranks) = (ending_len, ranks.ranks);
        for (index, rank) in set_bits(ranks.ranks).enumerate() {
            self.first_plane[rank] = (index * ending_len) as u8;
        }
        self.planes.resize(ranks.ranks.count_ones() as usize * ending_len, Lanes::NONE);
        self.clear();
    }

    fn clear(&mut self) {
        self.planes.fill(Lanes::NONE);
        self.hits.clear();
    }

    pub(super) fn ending_len(&self) -> usize {
        self.ending_len
    }

    /// One bit for each rank of the endings.
    pub(super) fn ranks(&self) -> u64 {
        self.ranks
    }

    /// The plane of a rank of the endings, at a place from the bottom.
    pub(super) fn plane(&self, rank: usize, place: u8) -> u8 {
        self.first_plane[rank].wrapping_add(place)
    }

    /// The lanes that hold an ending.
    pub(super) fn occupied(&self) -> Lanes {
        Lanes(std::array::from_fn(|word| {
            !u64::MAX.unbounded_shl(self.hits.len().saturating_sub(64 * word) as u32)
        }))
    }

    #[inline(always)]
    fn push(&mut self, cards: u128, hits: u128) {
        let lane = self.hits.len();
        for (place, &rank) in (0..).zip(&cards.to_le_bytes()[..self.ending_len]) {
            let plane = self.plane(rank.into(), place);
            self.words[usize::from(plane)] |= 1 << (lane % 64);
        }
        self.hits.push(hits);
        if lane % 64 == 63 {
            self.store_words();
        }
    }

    /// Moves the words into the planes, for the last ending and those before it.
    fn store_words(&mut self) {
        let index = (self.hits.len() - 1) / 64 % (LANES / 64);
        for (plane, word) in self.planes.iter_mut().zip(&mut self.words) {
            plane.0[index] |= std::mem::take(word);
        }
    }
}

/// Calls `each` with batches that together hold this slice of the endings of these ranks.
pub(super) fn for_each_batch(
    search: BackwardBatched,
    unused: Copies,
    slice: Slice,
    batch: &mut Batch,
    each: &mut dyn FnMut(&Batch),
) {
    let allowed = allowed_ranks(search, unused, slice);
    let mut builder = Builder { allowed, unused, batch, each };
    builder.undo_each(unused.ranks & allowed[1], 0, 0, 0);
    if !batch.hits.is_empty() {
        batch.store_words();
        each(batch);
    }
}

/// For each length, the ranks that may bring an ending of this slice to it. A slice fixes the
/// last few hits of the game, and leaves a choice of some ranks for the hit before those.
pub(super) fn allowed_ranks(
    search: BackwardBatched,
    mut unused: Copies,
    mut slice: Slice,
) -> [u64; LONGEST_PART + 1] {
    let (mut allowed, mut cards) = (std::array::from_fn(|len| search.ranks_in_reach(len)), 0);
    // The card that a won game leaves is no ace.
    allowed[1] = !(u64::from(search.game.leaves_a_card(search.pack)) << 1);
    for len in 0..search.ending_len() {
        if slice.is_whole() {
            return allowed;
        }
        let open = unused.ranks & allowed[len + 1] & !clashes(cards, len);
        let ranks: Vec<usize> = set_bits(open).collect();
        let chosen: Vec<(usize, Slice)> = slice.among(ranks.len()).collect();
        allowed[len + 1] = chosen.iter().map(|&(at, _)| 1 << ranks[at]).sum();
        let [(at, inner)] = chosen[..] else { return allowed };
        (cards, slice) = (undone(cards, len, ranks[at]), inner);
        unused.remove(ranks[at] as u8);
    }
    if slice.is_first() { allowed } else { [0; _] }
}

/// An ending of `len` cards, bottom first, before a hit on `rank`.
#[inline(always)]
fn undone(cards: u128, len: usize, rank: usize) -> u128 {
    let (ring, bits) = (cards | ((rank as u128) << (8 * len)), 8 * (len as u32 + 1));
    let turn = 8 * u32::from(TURNS[len + 1][rank]);
    (ring >> turn) | (ring.unbounded_shl(bits - turn) & (u128::MAX >> (128 - bits)))
}

struct Builder<'a> {
    /// For each length, the ranks that may bring an ending to it.
    allowed: [u64; LONGEST_PART + 1],
    unused: Copies,
    batch: &'a mut Batch,
    each: &'a mut dyn FnMut(&Batch),
}

/// For each length, the byte that a hit on each rank brings to the bottom.
static TURNS: [[u8; 64]; LONGEST_PART + 1] = {
    let mut turns = [[0; 64]; LONGEST_PART + 1];
    let mut index = 64;
    while index < 64 * turns.len() {
        let (len, rank) = (index / 64, index % 64);
        turns[len][rank] = ((rank + len - 1) % len) as u8;
        index += 1;
    }
    turns
};

impl Builder<'_> {
    /// Lengthens an ending of `len` cards, bottom first, by a hit on each of `ranks`.
    fn undo_each(&mut self, ranks: u64, cards: u128, hits: u128, len: usize) {
        let longer = len + 1;
        for rank in set_bits(ranks) {
            let cards = undone(cards, len, rank);
            let hits = (hits << 8) | rank as u128;
            if longer == self.batch.ending_len {
                self.finish(cards, hits);
                continue;
            }
            self.unused.remove(rank as u8);
            let next = self.unused.ranks & self.allowed[longer + 1] & !clashes(cards, longer);
            if longer + 1 == self.batch.ending_len {
                // At most one rank is left, and a call would cost as much as its hit.
                for last in set_bits(next) {
                    self.finish(undone(cards, longer, last), (hits << 8) | last as u128);
                }
            } else if next != 0 {
                self.undo_each(next, cards, hits, longer);
            }
            self.unused.add(rank as u8);
        }
    }

    #[inline(always)]
    fn finish(&mut self, cards: u128, hits: u128) {
        self.batch.push(cards, hits);
        if self.batch.hits.len() == LANES {
            (self.each)(self.batch);
            self.batch.clear();
        }
    }
}

/// The ranks that cannot be hit just before this ending: rank v at place j from the
/// bottom bars v + j, and that plus whole turns of the longer deck.
fn clashes(cards: u128, len: usize) -> u64 {
    let places = (1..)
        .zip(&cards.to_le_bytes()[..len])
        .fold(0u64, |barred, (place, &rank): (u8, _)| barred | (1 << (place + rank)));
    (0..4).fold(places, |barred, doublings| {
        barred | barred.unbounded_shl((len as u32 + 1) << doublings)
    })
}

#[inline(always)]
pub(super) fn count_lanes(lanes: &Lanes) -> u64 {
    lanes.0.iter().map(|word| u64::from(word.count_ones())).sum()
}

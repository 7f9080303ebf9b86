//! Builds the endings of one unit by undoing hits, and stores them in batches of bit planes.
//!
//! While an ending is built it is a `u128` with one byte for each card. The bottom card is the
//! lowest byte, and *places* count from 0 at the bottom. So the pile 1 3 4, top first, is 0x010304.
//! To undo a hit is to add a byte and rotate: before a hit on 2, that pile was 0x04020103.

use super::shape::{BackwardBatched, UnusedCards};
use crate::arith::set_bits;
use crate::job::Slice;
use crate::mousetrap::counting::fingerprinted::LONGEST_BACKWARD_PART;

/// The number of endings in a full batch. A plane then takes 256 bytes, or eight AVX2 registers, and
/// a batch's planes together fit the first-level cache.
pub(super) const LANES: usize = 2048;

/// A set of a batch's endings, with one bit for each lane. A plane is such a set.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct EndingSet(pub(super) [u64; LANES / 64]);

impl EndingSet {
    pub(super) const EMPTY: Self = Self([0; _]);

    #[inline(always)]
    pub(super) fn count(&self) -> u64 {
        self.0.iter().map(|word| u64::from(word.count_ones())).sum()
    }
}

/// Up to [`LANES`] endings that hold the same cards.
pub(super) struct EndingBatch {
    ending_len: usize,
    /// One bit for each rank that the endings hold.
    ranks: u64,
    /// For each of those ranks, the index of its plane for place 0. Its other places follow.
    first_plane: [u8; 256],
    /// For each plane, the bits of the newest endings, until there are 64 of them. Adding an
    /// ending sets one bit for each of its cards. Here those bits lie in a few cache lines, whereas
    /// in the planes each would lie in a different one.
    pending_words: [u64; 256],
    /// For each rank and place, the endings that hold that rank there.
    pub(super) planes: Vec<EndingSet>,
    /// For each lane, its ending's hits in the order of play. The first is the lowest byte.
    pub(super) hits: Vec<u128>,
}

impl Default for EndingBatch {
    fn default() -> Self {
        Self {
            ending_len: 0,
            ranks: 0,
            first_plane: [0; _],
            pending_words: [0; _],
            planes: Vec::new(),
            hits: Vec::new(),
        }
    }
}

impl EndingBatch {
    /// Empties the batch, and gives it planes for the ranks whose bits are set in `ranks`.
    pub(super) fn lay_out(&mut self, ranks: u64, ending_len: usize) {
        self.ending_len = ending_len;
        self.ranks = ranks;
        for (index, rank) in set_bits(ranks).enumerate() {
            self.first_plane[rank] = (index * ending_len) as u8;
        }
        self.planes.resize(ranks.count_ones() as usize * ending_len, EndingSet::EMPTY);
        self.clear();
    }

    fn clear(&mut self) {
        self.planes.fill(EndingSet::EMPTY);
        self.hits.clear();
    }

    #[inline]
    pub(super) fn ending_len(&self) -> usize {
        self.ending_len
    }

    /// One bit for each rank that the endings hold.
    #[inline]
    pub(super) fn ranks(&self) -> u64 {
        self.ranks
    }

    /// The index of the plane for `rank` at `place`.
    #[inline]
    pub(super) fn plane_index(&self, rank: usize, place: u8) -> u8 {
        self.first_plane[rank].wrapping_add(place)
    }

    /// The lanes that hold an ending.
    #[inline]
    pub(super) fn occupied(&self) -> EndingSet {
        EndingSet(std::array::from_fn(|word| {
            !u64::MAX.unbounded_shl(self.hits.len().saturating_sub(64 * word) as u32)
        }))
    }

    /// Puts an ending into the next lane.
    #[inline(always)]
    fn push(&mut self, cards: u128, hits: u128) {
        let lane = self.hits.len();
        for (place, &rank) in (0..).zip(&cards.to_le_bytes()[..self.ending_len]) {
            let plane = self.plane_index(rank.into(), place);
            self.pending_words[usize::from(plane)] |= 1 << (lane % 64);
        }
        self.hits.push(hits);
        if lane % 64 == 63 {
            self.store_pending_words();
        }
    }

    /// Moves the pending words into the planes. The batch must not be empty.
    fn store_pending_words(&mut self) {
        let index = (self.hits.len() - 1) / 64 % (LANES / 64);
        for (plane, word) in self.planes.iter_mut().zip(&mut self.pending_words) {
            plane.0[index] |= std::mem::take(word);
        }
    }
}

/// Calls `each` with batches that together hold one slice of the endings of the cards `unused`.
/// `batch` must be laid out for those cards.
pub(super) fn for_each_batch(
    search: BackwardBatched,
    unused: UnusedCards,
    slice: Slice,
    batch: &mut EndingBatch,
    each: &mut dyn FnMut(&EndingBatch),
) {
    let allowed = allowed_ranks(search, unused, slice);
    let mut builder = EndingBuilder { allowed, unused, batch, each };
    builder.undo_each(unused.ranks & allowed[1], 0, 0, 0);
    if !batch.hits.is_empty() {
        batch.store_pending_words();
        each(batch);
    }
}

/// Bit r of entry `len` is set if the hit that is made with `len` cards left may be on rank r.
type AllowedRanks = [u64; LONGEST_BACKWARD_PART + 1];

/// The hits that the endings of one slice may undo. Fingerprints depend on this function, so what
/// it returns must not change.
///
/// A slice fixes the last few hits of the game, and leaves a choice of some ranks for the hit
/// before those. Earlier hits are limited only by the rules.
pub(super) fn allowed_ranks(
    search: BackwardBatched,
    mut unused: UnusedCards,
    mut slice: Slice,
) -> AllowedRanks {
    let mut allowed: AllowedRanks = std::array::from_fn(|len| search.ranks_in_reach(len));
    // The last card may have any rank, with one exception. A won game of He Loves Me, He Loves Me Not
    // leaves its last card unhit. That card is no ace, since the first call would hit an ace.
    allowed[1] = !(u64::from(search.game.leaves_a_card(search.pack)) << 1);
    let mut cards = 0;
    for len in 0..search.ending_len() {
        if slice.is_whole() {
            return allowed;
        }
        let possible = unused.ranks & allowed[len + 1] & !barred_ranks(cards, len);
        let ranks: Vec<usize> = set_bits(possible).collect();
        let chosen: Vec<(usize, Slice)> = slice.among(ranks.len()).collect();
        allowed[len + 1] = chosen.iter().map(|&(index, _)| 1 << ranks[index]).sum();
        // A slice that gets several ranks takes all their endings. A slice that gets one rank may share
        // it with other slices, so the loop goes on to divide the choices for the hit before.
        let [(index, part)] = chosen[..] else { return allowed };
        cards = before_hit(cards, len, ranks[index]);
        slice = part;
        unused.remove(ranks[index] as u8);
    }
    // One ending is left. It cannot be divided, so the first slice keeps it.
    if slice.is_first() { allowed } else { [0; _] }
}

/// The pile that a hit on `rank` turns into the pile `cards`, which has `len` cards.
#[inline(always)]
fn before_hit(cards: u128, len: usize, rank: usize) -> u128 {
    let with_hit = cards | ((rank as u128) << (8 * len));
    let bits = 8 * (len as u32 + 1);
    let moved_bits = 8 * u32::from(MOVED_CARDS[len + 1][rank]);
    (with_hit >> moved_bits)
        | (with_hit.unbounded_shl(bits - moved_bits) & (u128::MAX >> (128 - bits)))
}

/// `MOVED_CARDS[len][rank]` is (rank - 1) mod len. A hit on `rank` in a pile of `len` cards moves
/// that many cards to the bottom, not counting whole laps. The table spares a division.
static MOVED_CARDS: [[u8; 64]; LONGEST_BACKWARD_PART + 1] = {
    let mut moved = [[0; 64]; LONGEST_BACKWARD_PART + 1];
    let mut len = 1;
    while len < moved.len() {
        let mut rank = 0;
        while rank < 64 {
            moved[len][rank] = ((rank + len - 1) % len) as u8;
            rank += 1;
        }
        len += 1;
    }
    moved
};

/// One bit for each rank that cannot have been hit just before the pile `cards` of `len` cards.
///
/// In a hit on k, the j-th card from the bottom was missed by the call k - j. So if that card has
/// rank v, it bars a hit on v + j. The pile had `len` + 1 cards before the hit, so the calls may also
/// have met that card on earlier laps. It therefore bars v + j plus every multiple of `len` + 1.
fn barred_ranks(cards: u128, len: usize) -> u64 {
    // From the top card down, each card sets the bit of its rank, and all the bits then move up by one.
    // So the bit of the j-th card from the bottom moves up by j.
    let mut on_last_lap = 0u64;
    for &rank in cards.to_le_bytes()[..len].iter().rev() {
        on_last_lap = (on_last_lap | 1 << rank) << 1;
    }
    // Shifts by 1, 2, 4 and 8 laps together give every number of laps up to 15.
    (0..4).fold(on_last_lap, |barred, doublings| {
        barred | barred.unbounded_shl((len as u32 + 1) << doublings)
    })
}

/// A depth-first search that fills a batch with endings, and hands over each full batch.
struct EndingBuilder<'a> {
    allowed: AllowedRanks,
    unused: UnusedCards,
    batch: &'a mut EndingBatch,
    each: &'a mut dyn FnMut(&EndingBatch),
}

impl EndingBuilder<'_> {
    /// Undoes a hit on each of `ranks` from the pile `cards`, and builds all the endings that
    /// follow from each. The pile has `len` cards, and playing it makes the hits `hits`.
    fn undo_each(&mut self, ranks: u64, cards: u128, hits: u128, len: usize) {
        let longer = len + 1;
        for rank in set_bits(ranks) {
            let cards = before_hit(cards, len, rank);
            let hits = (hits << 8) | rank as u128;
            if longer == self.batch.ending_len {
                self.add_ending(cards, hits);
                continue;
            }
            self.unused.remove(rank as u8);
            let next = self.unused.ranks & self.allowed[longer + 1] & !barred_ranks(cards, longer);
            if longer + 1 == self.batch.ending_len {
                // At most one rank is left. Recursing would cost as much as undoing its hit.
                for last in set_bits(next) {
                    self.add_ending(before_hit(cards, longer, last), (hits << 8) | last as u128);
                }
            } else if next != 0 {
                self.undo_each(next, cards, hits, longer);
            }
            self.unused.add(rank as u8);
        }
    }

    #[inline(always)]
    fn add_ending(&mut self, cards: u128, hits: u128) {
        self.batch.push(cards, hits);
        if self.batch.hits.len() == LANES {
            (self.each)(self.batch);
            self.batch.clear();
        }
    }
}

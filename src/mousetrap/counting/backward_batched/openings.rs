//! Lists the openings of one unit, as steps that can be run on any batch of its endings.
//!
//! Each hit of an opening is undone only once, for all endings together. This is done on a
//! *symbolic* pile, in which a card of the ending is known only by its place. Undoing a hit on 3
//! makes two misses, and there are two cases for each missed card:
//!
//! - It belongs to the opening, so its rank is known. If the call would have hit it, then this
//!   order of hits is impossible, and it is dropped.
//! - It belongs to the ending, so its rank differs from lane to lane. The step then names the plane
//!   of the endings in which the call would have hit it.

use super::endings::{EndingBatch, EndingSet};
use super::shape::{BackwardBatched, UnusedCards};
use crate::arith::set_bits;
use crate::mousetrap::counting::fingerprinted::{LONGEST_BACKWARD_PART, MOST_BATCHED_CARDS};

/// The pile after some hits have been undone on an unknown ending. Place 0 is the bottom.
struct SymbolicPile {
    len: usize,
    /// For a card of the opening, its rank. For a card of the ending, its place in the ending.
    cards: [u8; MOST_BATCHED_CARDS],
    /// One bit for each place that holds a card of the opening.
    known: u64,
    /// The undone hits in the order of play. The first is the lowest byte.
    hits: u128,
}

/// One undone hit.
#[derive(Clone, Copy)]
struct UndoStep {
    /// How many hits were undone before this one.
    depth: u8,
    /// How many entries of [`Openings::planes`] belong to this step. An ending that is in any of
    /// those planes cannot follow this hit.
    planes: u8,
}

/// All the openings of one unit.
#[derive(Default)]
pub(super) struct Openings {
    /// The number of hits in an opening.
    len: usize,
    /// The tree of undone hits, depth first. Each leaf is a whole opening.
    steps: Vec<UndoStep>,
    /// The indices of each step's planes, in the order of the steps.
    planes: Vec<u8>,
    /// The hits of each whole opening, in the order of play: `len` bytes for each. Once the list is
    /// made, 16 bytes of padding follow, so that any opening can be read by one 16-byte load.
    hits: Vec<u8>,
}

impl SymbolicPile {
    /// One bit for each rank that cannot have been hit just before this pile, whatever the ending.
    ///
    /// In a hit on k, the card at place j was missed by the call k - j - 1. So a known card of
    /// rank v bars a hit on v + j + 1. The calls may also have met that card one lap earlier, so
    /// it bars a hit on v + j + 1 + n too, where n is the pile's length before the hit.
    fn barred_ranks(&self) -> u64 {
        let barred_by =
            |place: usize| 2 << (place + usize::from(self.cards[place % MOST_BATCHED_CARDS]));
        let barred = set_bits(self.known).map(barred_by).fold(0, |barred, rank| barred | rank);
        barred | (barred << (self.len + 1))
    }
}

/// A symbolic pile with the hit card put back on top, and written out twice, so that no index has
/// to wrap. Twice is enough: the pile is over half of the pack, so the calls make under two laps.
struct DoubledPile {
    /// The number of cards in one copy, with the hit card.
    len: usize,
    cards: [u8; 2 * MOST_BATCHED_CARDS],
    known: u64,
}

impl DoubledPile {
    fn new(pile: &SymbolicPile) -> Self {
        let len = pile.len + 1;
        let mut cards = [0; 2 * MOST_BATCHED_CARDS];
        cards[..MOST_BATCHED_CARDS].copy_from_slice(&pile.cards);
        cards[len..][..MOST_BATCHED_CARDS].copy_from_slice(&pile.cards);
        let known = pile.known | (1 << pile.len);
        Self { len, cards, known: known | (known << len) }
    }

    /// Appends the planes of the endings that cannot follow a hit on `rank`. For each call below
    /// `rank`, these are the endings in which that call would have hit its card.
    #[inline(always)]
    fn add_failing_planes(&self, rank: usize, batch: &EndingBatch, list: &mut Vec<u8>) {
        let mut planes = [0; MOST_BATCHED_CARDS];
        let mut count = 0;
        for called in set_bits(batch.ranks() & ((1 << rank) - 1)) {
            let place = rank - called - 1;
            // To spare a branch, the index is always written. It is kept only if the card belongs
            // to the ending.
            planes[count % MOST_BATCHED_CARDS] = batch.plane_index(called, self.cards[place]);
            count += usize::from((self.known >> place) & 1 == 0);
        }
        // A copy of fixed length is quicker than a copy of `count` bytes.
        let end = list.len() + count;
        list.extend_from_slice(&planes);
        list.truncate(end);
    }

    /// The pile before a hit on `rank`: the `rank - 1` missed cards go back on top. `hits` must
    /// include that hit.
    #[inline(always)]
    fn before_hit(&self, rank: usize, hits: u128) -> SymbolicPile {
        let len = self.len;
        let moved = if rank > len { rank - 1 - len } else { rank - 1 };
        let known = (self.known >> moved) & ((1 << len) - 1);
        let mut pile = SymbolicPile { len, cards: [0; _], known, hits };
        pile.cards.copy_from_slice(&self.cards[moved..][..MOST_BATCHED_CARDS]);
        pile.cards[len - 1 - moved] = rank as u8;
        pile
    }
}

impl Openings {
    /// Lists every order of the cards `unused` that some ending might follow. `batch` gives only
    /// the layout of the planes.
    pub(super) fn list(
        &mut self,
        search: BackwardBatched,
        mut unused: UnusedCards,
        batch: &EndingBatch,
    ) {
        self.len = search.opening_len;
        self.steps.clear();
        self.planes.clear();
        self.hits.clear();
        let cards = std::array::from_fn(|place| place as u8);
        let ending = SymbolicPile { len: batch.ending_len(), cards, known: 0, hits: 0 };
        self.add_steps_before(search, &mut unused, batch, &ending);
        self.hits.extend([0; size_of::<u128>()]);
    }

    pub(super) fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }

    /// The hits of the opening at `index`, in the order of play. The first is the lowest byte.
    #[inline(always)]
    pub(super) fn hits_of(&self, index: usize) -> u128 {
        let bytes = self.hits[index * self.len..].first_chunk().copied().unwrap_or_default();
        u128::from_le_bytes(bytes) & !u128::MAX.unbounded_shl(8 * self.len as u32)
    }

    /// Adds a step for each hit that could come just before `pile`, and all the steps under each.
    fn add_steps_before(
        &mut self,
        search: BackwardBatched,
        unused: &mut UnusedCards,
        batch: &EndingBatch,
        pile: &SymbolicPile,
    ) {
        let ranks = unused.ranks & search.ranks_in_reach(pile.len + 1) & !pile.barred_ranks();
        if ranks == 0 {
            return;
        }
        let doubled = DoubledPile::new(pile);
        let depth = pile.len - batch.ending_len();
        for rank in set_bits(ranks) {
            let steps_before = self.steps.len();
            let planes_before = self.planes.len();
            let hits_before = self.hits.len();
            doubled.add_failing_planes(rank, batch, &mut self.planes);
            let planes = (self.planes.len() - planes_before) as u8;
            self.steps.push(UndoStep { depth: depth as u8, planes });
            let hits = (pile.hits << 8) | rank as u128;
            if depth + 1 == self.len {
                self.hits.extend_from_slice(&hits.to_le_bytes());
                self.hits.truncate(hits_before + self.len);
                continue;
            }
            unused.remove(rank as u8);
            self.add_steps_before(search, unused, batch, &doubled.before_hit(rank, hits));
            unused.add(rank as u8);
            // A step that leads to no whole opening would be run for nothing.
            if self.hits.len() == hits_before {
                self.steps.truncate(steps_before);
                self.planes.truncate(planes_before);
            }
        }
    }

    /// Undoes every opening on the batch. Calls `each` with the opening's index, and with the
    /// endings that can follow it. Each such pair of an opening and an ending is one won deck.
    #[inline(always)]
    pub(super) fn undo_each(&self, batch: &EndingBatch, mut each: impl FnMut(usize, &EndingSet)) {
        // For each depth of the present path, the endings that have survived that many steps.
        let mut survivors = [EndingSet::EMPTY; LONGEST_BACKWARD_PART + 1];
        survivors[0] = batch.occupied();
        let mut later_planes = &self.planes[..];
        let mut opening = 0;
        for step in &self.steps {
            let step_planes = &later_planes[..step.planes.into()];
            let depth = usize::from(step.depth);
            later_planes = &later_planes[step_planes.len()..];
            let mut lanes = survivors[depth];
            for &plane in step_planes {
                for (word, failed) in lanes.0.iter_mut().zip(&batch.planes[usize::from(plane)].0) {
                    *word &= !failed;
                }
            }
            survivors[depth + 1] = lanes;
            if depth + 1 == self.len {
                each(opening, &survivors[depth + 1]);
                opening += 1;
            }
        }
    }
}

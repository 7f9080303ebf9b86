//! The openings of one set of ranks, as a list of steps to run on each batch of endings.
//!
//! Hits are undone once for all endings, on a pile in which the ending's cards are known only by
//! their places. If a card of the opening would be hit too soon, that order is dropped. If a card
//! of the ending might be, the step names the plane of the endings in which it is.

use super::copies::Copies;
use super::endings::{Batch, Lanes};
use super::shape::BackwardBatched;
use crate::arith::set_bits;
use crate::mousetrap::counting::frozen::{LONGEST_PART, MOST_BATCHED_CARDS as MOST_CARDS};

/// The cards after some undone hits, bottom first.
struct Pile {
    len: usize,
    /// A card of the opening is its rank. A card of the ending, which differs from lane
    /// to lane, is its first place there.
    cards: [u8; MOST_CARDS],
    /// One bit for each place that holds a card of the opening.
    known: u64,
    /// The undone hits, the first in the lowest byte.
    hits: u128,
}

/// One undone hit.
#[derive(Clone, Copy)]
struct Step {
    /// How many were undone before it.
    depth: u8,
    /// How many planes it takes from the list: an ending in any of them fails the step.
    planes: u8,
}

#[derive(Default)]
pub(super) struct Openings {
    len: usize,
    /// The tree of undone hits, depth first.
    steps: Vec<Step>,
    planes: Vec<u8>,
    /// Each whole opening's hits, the first in the lowest byte.
    pub(super) hits: Vec<u128>,
}

impl Pile {
    /// The ranks that cannot be hit just before, whatever the ending. A hit on k counts the
    /// card at place j, from 0, as k - j - 1, or as that less a whole turn of the deck.
    fn barred_ranks(&self) -> u64 {
        let clash = |place: usize| 2 << (place + usize::from(self.cards[place % MOST_CARDS]));
        let barred = set_bits(self.known).map(clash).fold(0, |barred, clash| barred | clash);
        barred | (barred << (self.len + 1))
    }
}

/// A pile with the card that was hit put back on top. It is written out twice, so that no
/// place has to wrap: it is over half of the pack, so no count goes round it twice.
struct Ring {
    len: usize,
    cards: [u8; 2 * MOST_CARDS],
    known: u64,
}

impl Ring {
    fn new(pile: &Pile) -> Self {
        let (len, mut cards) = (pile.len + 1, [0; 2 * MOST_CARDS]);
        (0..2).for_each(|turn| cards[turn * len..][..MOST_CARDS].copy_from_slice(&pile.cards));
        let known = pile.known | (1 << pile.len);
        Self { len, cards, known: known | (known << len) }
    }

    /// Appends the planes of the endings in which a hit on `rank` is forestalled: for each
    /// lower count, those that hold that rank in the card then counted.
    #[inline(always)]
    fn add_forestalling_planes(&self, rank: usize, batch: &Batch, list: &mut Vec<u8>) {
        let (mut planes, mut count) = ([0; MOST_CARDS], 0);
        for called in set_bits(batch.ranks() & ((1 << rank) - 1)) {
            let place = rank - called - 1;
            // Written in any case and kept only for a card of the ending, to spare a branch.
            planes[count % MOST_CARDS] = batch.plane(called, self.cards[place]);
            count += usize::from((self.known >> place) & 1 == 0);
        }
        // A copy of fixed length is quicker than one of `count` bytes.
        let end = list.len() + count;
        list.extend_from_slice(&planes);
        list.truncate(end);
    }

    /// The pile before the hit: the `rank - 1` cards that were counted go back on top.
    #[inline(always)]
    fn before_hit(&self, rank: usize, hits: u128) -> Pile {
        let len = self.len;
        let moved = if rank > len { rank - 1 - len } else { rank - 1 };
        let known = (self.known >> moved) & ((1 << len) - 1);
        let mut pile = Pile { len, cards: [0; _], known, hits };
        pile.cards.copy_from_slice(&self.cards[moved..][..MOST_CARDS]);
        pile.cards[len - 1 - moved] = rank as u8;
        pile
    }
}

impl Openings {
    /// Lists the orders of `ranks` that some ending laid out as in `batch` might follow.
    pub(super) fn list(&mut self, search: BackwardBatched, mut ranks: Copies, batch: &Batch) {
        self.len = search.opening_len;
        self.steps.clear();
        self.planes.clear();
        self.hits.clear();
        let cards = std::array::from_fn(|place| place as u8);
        let ending = Pile { len: batch.ending_len(), cards, known: 0, hits: 0 };
        self.undo_each(search, &mut ranks, batch, &ending);
    }

    /// Adds a step for each hit that could come just before `pile`, and the steps under it.
    fn undo_each(
        &mut self,
        search: BackwardBatched,
        unused: &mut Copies,
        batch: &Batch,
        pile: &Pile,
    ) {
        let ranks = unused.ranks & search.ranks_in_reach(pile.len + 1) & !pile.barred_ranks();
        if ranks == 0 {
            return;
        }
        let (ring, depth) = (Ring::new(pile), pile.len - batch.ending_len());
        for rank in set_bits(ranks) {
            let (steps_before, planes_before, openings_before) =
                (self.steps.len(), self.planes.len(), self.hits.len());
            ring.add_forestalling_planes(rank, batch, &mut self.planes);
            let planes = (self.planes.len() - planes_before) as u8;
            self.steps.push(Step { depth: depth as u8, planes });
            let hits = (pile.hits << 8) | rank as u128;
            if depth + 1 == self.len {
                self.hits.push(hits);
                continue;
            }
            unused.remove(rank as u8);
            self.undo_each(search, unused, batch, &ring.before_hit(rank, hits));
            unused.add(rank as u8);
            // A step that leads to no whole opening would be run for nothing.
            if self.hits.len() == openings_before {
                self.steps.truncate(steps_before);
                self.planes.truncate(planes_before);
            }
        }
    }

    /// Calls `each` with the index of every opening, and the endings that can follow it.
    #[inline(always)]
    pub(super) fn for_each_fit(&self, batch: &Batch, mut each: impl FnMut(usize, &Lanes)) {
        let mut alive = [Lanes::NONE; LONGEST_PART + 1];
        alive[0] = batch.occupied();
        let (mut planes, mut opening) = (&self.planes[..], 0);
        for step in &self.steps {
            let (own, depth) = (&planes[..step.planes.into()], usize::from(step.depth));
            planes = &planes[own.len()..];
            let mut lanes = alive[depth];
            for &plane in own {
                for (word, failed) in lanes.0.iter_mut().zip(&batch.planes[usize::from(plane)].0) {
                    *word &= !failed;
                }
            }
            alive[depth + 1] = lanes;
            if depth + 1 == self.len {
                each(opening, &alive[depth + 1]);
                opening += 1;
            }
        }
    }
}

//! The openings of one set of ranks, as a program of steps to run on each batch of endings.

use super::copies::Copies;
use super::endings::{Batch, Lanes};
use super::shape::{LONGEST_OPENING, MOST_CARDS, Sliced};
use crate::arith::set_bits;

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

impl Openings {
    /// Lists the orders of `ranks` that some ending laid out as in `batch` might follow,
    /// and says whether there are any.
    pub(super) fn list(&mut self, search: Sliced, mut ranks: Copies, batch: &Batch) -> bool {
        self.len = search.opening_len;
        self.steps.clear();
        self.planes.clear();
        self.hits.clear();
        let cards = std::array::from_fn(|place| place as u8);
        self.undo_each(
            search,
            &mut ranks,
            batch,
            &Pile { len: batch.ending_len(), cards, known: 0, hits: 0 },
        );
        !self.hits.is_empty()
    }

    fn undo_each(&mut self, search: Sliced, unused: &mut Copies, batch: &Batch, pile: &Pile) {
        let (len, depth) = (pile.len + 1, pile.len - batch.ending_len());
        // A card of the opening that is called by its rank bars the hit for every ending.
        let clash = |place: usize| 2 << (place + usize::from(pile.cards[place % MOST_CARDS]));
        let barred = set_bits(pile.known).map(clash).fold(0, |barred, clash| barred | clash);
        let ranks = unused.ranks & search.ranks_in_reach(len) & !(barred | (barred << len));
        if ranks == 0 {
            return;
        }
        // The pile with the hit card on top, twice, so that no index has to wrap.
        // It is over half of the pack, so no count goes around it twice.
        let mut ring = [0; 2 * MOST_CARDS];
        (0..2).for_each(|turn| ring[turn * len..][..MOST_CARDS].copy_from_slice(&pile.cards));
        let known = pile.known | (1 << pile.len);
        let known_ring = known | (known << len);

        for rank in set_bits(ranks) {
            let (steps_before, planes_before, hits_before) =
                (self.steps.len(), self.planes.len(), self.hits.len());
            let (mut planes, mut count) = ([0; MOST_CARDS], 0);
            for called in set_bits(batch.ranks() & ((1 << rank) - 1)) {
                let place = rank - called - 1;
                planes[count % MOST_CARDS] = batch.plane(called, ring[place]);
                count += usize::from((known_ring >> place) & 1 == 0);
            }
            self.planes.extend_from_slice(&planes);
            self.planes.truncate(planes_before + count);
            self.steps.push(Step { depth: depth as u8, planes: count as u8 });
            let hits = (pile.hits << 8) | rank as u128;
            if depth + 1 == self.len {
                self.hits.push(hits);
                continue;
            }
            let turn = if rank > len { rank - 1 - len } else { rank - 1 };
            let known = (known_ring >> turn) & ((1 << len) - 1);
            let mut longer = Pile { len, cards: [0; _], known, hits };
            longer.cards.copy_from_slice(&ring[turn..][..MOST_CARDS]);
            longer.cards[pile.len - turn] = rank as u8;
            unused.remove(rank as u8);
            self.undo_each(search, unused, batch, &longer);
            unused.add(rank as u8);
            if self.hits.len() == hits_before {
                self.steps.truncate(steps_before);
                self.planes.truncate(planes_before);
            }
        }
    }

    /// Calls `each` with the index of every opening, and the endings that can follow it.
    #[inline(always)]
    pub(super) fn for_each_fit(&self, batch: &Batch, mut each: impl FnMut(usize, &Lanes)) {
        let mut alive = [Lanes::NONE; LONGEST_OPENING + 1];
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

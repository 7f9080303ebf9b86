//! The openings of one set of ranks, as a program of steps to run on each batch of endings.

use super::endings::{Batch, Lanes};
use super::{Copies, MOST_CARDS, Sliced};
use crate::arith::set_bits;

/// An opening is the bytes of one `u128`.
pub(super) const LONGEST_OPENING: usize = 16;

/// A pile, bottom first. A card of the opening is its rank; a card of the ending, which
/// differs from lane to lane, is its first place there plus this.
const ENDING_CARD: u8 = 128;
type Pile = [u8; MOST_CARDS];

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
        let pile = std::array::from_fn(|place| ENDING_CARD + place as u8);
        self.undo_each(search, &mut ranks, batch, &pile, 0, 0);
        !self.hits.is_empty()
    }

    fn undo_each(
        &mut self,
        search: Sliced,
        unused: &mut Copies,
        batch: &Batch,
        pile: &Pile,
        hits: u128,
        depth: usize,
    ) {
        let len = batch.ending_len() + depth + 1;
        // The pile with the hit card on top, repeated, so that no index has to wrap.
        let mut ring = [0; 3 * MOST_CARDS];
        for start in (0..2 * MOST_CARDS).step_by(len) {
            ring[start..start + MOST_CARDS].copy_from_slice(pile);
            ring[start + len - 1] = 0;
        }
        // A card of the opening that is called by its rank bars the hit for every ending.
        let known = (1..)
            .zip(&ring[..search.pack.ranks()])
            .filter(|&(_, &card)| (1..ENDING_CARD).contains(&card));
        let barred = known.fold(0u64, |barred, (place, &card): (u32, _)| {
            barred | 1u64.unbounded_shl(place + u32::from(card))
        });

        for rank in set_bits(unused.ranks & search.ranks_in_reach(len) & !barred) {
            let (steps_before, planes_before, hits_before) =
                (self.steps.len(), self.planes.len(), self.hits.len());
            for called in set_bits(batch.ranks() & ((1 << rank) - 1)) {
                if let Some(place) = ring[rank - called - 1].checked_sub(ENDING_CARD) {
                    self.planes.push(batch.plane(called, place));
                }
            }
            self.steps.push(Step {
                depth: depth as u8,
                planes: (self.planes.len() - planes_before) as u8,
            });
            let hits = (hits << 8) | rank as u128;
            if depth + 1 == self.len {
                self.hits.push(hits);
                continue;
            }
            let longer = std::array::from_fn(|place| match ring[rank - 1 + place] {
                0 => rank as u8,
                card => card,
            });
            unused.remove(rank as u8);
            self.undo_each(search, unused, batch, &longer, hits, depth + 1);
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

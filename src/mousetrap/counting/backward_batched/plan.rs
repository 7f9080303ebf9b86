//! The plan of the batched backward algorithm. It has one unit for each choice of the ending's
//! cards. A slice of a unit takes some of its endings, and all of its openings.

use super::endings::{EndingBatch, allowed_ranks, for_each_batch};
use super::openings::Openings;
use super::replay::Replay;
use super::shape::{BackwardBatched, UnusedCards};
use crate::job::{Fingerprint, Plan, Slice, Worker};
use crate::mousetrap::counting::backward_size::estimate_tree;
use crate::mousetrap::counting::distribution::{By, DeckCounts};
use crate::mousetrap::counting::fingerprinted::{
    MOST_BACKWARD_OPENINGS, Multiset, most_backward_openings, multisets, sample_slices,
};
use crate::mousetrap::goal::Goal;
use crate::run::Run;
use crate::simd::Backend;

/// The rough time of a count, for each ending that the plain backward algorithm would visit.
const COUNT_SECONDS: f64 = 0.4e-9;
/// The rough time of a distribution, which plays the reformed decks too, for each such ending.
const REPLAY_SECONDS: f64 = 4e-9;
/// The rough memory of a unit's list of openings, for each possible order of an opening's cards.
const BYTES_PER_OPENING: u64 = 10;

impl BackwardBatched {
    /// Plans a count of won decks, or with `by` a distribution of trajectories.
    pub(crate) fn plan(self, by: Option<By>, backend: Backend) -> impl Plan<DeckCounts> {
        let ending_cards = multisets(self.pack, self.ending_len());
        let seconds_per_ending = if by.is_some() { REPLAY_SECONDS } else { COUNT_SECONDS };
        let seconds = estimate_tree(Goal::won(self.game, self.pack)) * seconds_per_ending;
        let unit_seconds = seconds / ending_cards.len() as f64;
        BackwardBatchedPlan { search: self, by, backend, ending_cards, unit_seconds }
    }
}

struct BackwardBatchedPlan {
    search: BackwardBatched,
    by: Option<By>,
    backend: Backend,
    /// For each unit, the cards that its endings hold.
    ending_cards: Vec<Multiset>,
    /// The modelled time of each unit. All are taken to be equal.
    unit_seconds: f64,
}

impl Plan<DeckCounts> for BackwardBatchedPlan {
    fn units(&self) -> usize {
        self.ending_cards.len()
    }

    fn describe(&self, fingerprint: &mut Fingerprint) {
        let search = self.search;
        fingerprint.add_name("backward, batched");
        for cards in &self.ending_cards {
            for &copies in &cards[..search.pack.ranks()] {
                fingerprint.add([copies.into()]);
            }
        }
        fingerprint.add([MOST_BACKWARD_OPENINGS]);
        for (unit, slice) in sample_slices(self.units()) {
            let in_ending = UnusedCards::of(&self.ending_cards[unit]);
            for ranks in &allowed_ranks(search, in_ending, slice)[1..=search.ending_len()] {
                fingerprint.add([ranks & in_ending.ranks]);
            }
        }
    }

    fn cost(&self, _unit: usize) -> f64 {
        self.unit_seconds
    }

    fn memory(&self, threads: usize, _share: f64) -> f64 {
        let openings = most_backward_openings(self.search.pack, self.search.opening_len);
        let thread_bytes = (BYTES_PER_OPENING * openings) as usize;
        (2 * size_of_val(&self.ending_cards[..]) + threads * thread_bytes) as f64
    }

    fn worker<'a>(&'a self, _run: Run<'a>) -> Worker<'a, DeckCounts> {
        match self.by {
            None => self.counting_worker(),
            Some(by) if self.search.pack.cards() <= 16 => self.replaying_worker::<16>(by),
            Some(by) => self.replaying_worker::<32>(by),
        }
    }
}

impl BackwardBatchedPlan {
    /// A worker that counts the won decks.
    fn counting_worker(&self) -> Worker<'_, DeckCounts> {
        let mut buffers = UnitBuffers::default();
        Box::new(move |unit, slice| {
            let mut won = 0;
            let cards = &self.ending_cards[unit];
            buffers.for_each_batch(self.search, cards, slice, &mut |openings, batch| {
                won += self.backend.compiled(
                    #[inline(always)]
                    || {
                        let mut won_in_batch = 0;
                        openings.undo_each(
                            batch,
                            #[inline(always)]
                            |_, survivors| won_in_batch += survivors.count(),
                        );
                        won_in_batch
                    },
                );
            });
            DeckCounts::Won(won.into())
        })
    }

    /// A worker that makes a distribution of trajectories. A deck must fit `WIDTH` bytes.
    fn replaying_worker<const WIDTH: usize>(&self, by: By) -> Worker<'_, DeckCounts> {
        let mut buffers = UnitBuffers::default();
        let mut replay = Replay::<WIDTH>::new(self.search, by);
        Box::new(move |unit, slice| {
            let cards = &self.ending_cards[unit];
            buffers.for_each_batch(self.search, cards, slice, &mut |openings, batch| {
                replay.count(self.backend, openings, batch);
            });
            replay.fates.take()
        })
    }
}

/// The memory that one worker keeps from slice to slice.
#[derive(Default)]
struct UnitBuffers {
    /// The ending's cards in the unit that `openings` belong to. Another slice of that unit does
    /// not list the openings again.
    listed_for: Multiset,
    openings: Openings,
    batch: EndingBatch,
}

impl UnitBuffers {
    /// Calls `each` with a unit's openings, and with each batch of endings in one slice of it.
    fn for_each_batch(
        &mut self,
        search: BackwardBatched,
        ending_cards: &Multiset,
        slice: Slice,
        each: &mut dyn FnMut(&Openings, &EndingBatch),
    ) {
        let Self { listed_for, openings, batch } = self;
        let in_ending = UnusedCards::of(ending_cards);
        batch.lay_out(in_ending.ranks, search.ending_len());
        if listed_for != ending_cards {
            *listed_for = *ending_cards;
            openings.list(search, search.opening_cards(ending_cards), batch);
        }
        if !openings.is_empty() {
            for_each_batch(search, in_ending, slice, batch, &mut |batch| each(openings, batch));
        }
    }
}

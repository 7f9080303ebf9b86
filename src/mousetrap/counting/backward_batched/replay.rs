//! Plays the reformed deck of every won deck of a batch, for a distribution of trajectories.
//!
//! A won deck's reformed deck is its opening's hits followed by its ending's hits. Nearly all
//! reformed decks are lost within a few hits, and then the won deck is reformed exactly once. Only
//! the few others are followed one by one.
//!
//! A deck in play is one vector, with a byte for each card and the top card first. Comparing it with
//! 1, 2, 3, ... finds the next hit, and one byte shuffle makes that hit. Hundreds of decks are
//! played together in *passes*. A pass makes one hit in each deck and drops the lost decks, with no
//! branch to mispredict.

use super::endings::{EndingBatch, EndingSet, LANES};
use super::openings::Openings;
use super::shape::BackwardBatched;
use crate::mousetrap::counting::distribution::By;
use crate::mousetrap::counting::fates::FateCounter;
use crate::mousetrap::deck::SmallDeck;
use crate::mousetrap::game::Game;
use crate::mousetrap::reform::origin;
use crate::simd::{Backend, ByteKernel, NO_CARD, Shuffler};

/// The waiting decks are played once there are this many, so that they stay in the first-level
/// cache.
const ENOUGH_DECKS: usize = 512;
/// The room for waiting decks. It is a power of two that holds [`ENOUGH_DECKS`] and all the lanes
/// of one more opening.
const CAPACITY: usize = 2 * LANES;

/// For each length of a deck and each position of a hit, the byte shuffle that makes the hit.
///
/// A deck in play lists its cards in the order in which they will be called. In the classic game
/// the calls go round a short deck, so its cards are repeated: 3 4 is held as 3 4 3 4 and so on.
/// The position `WIDTH` stands for no hit. Each length has 64 entries, so that a position can be taken
/// modulo 64 to spare a bounds check.
struct HitShuffles<const WIDTH: usize>(Vec<[[u8; WIDTH]; 64]>);

impl<const WIDTH: usize> HitShuffles<WIDTH> {
    fn new(game: Game) -> Self {
        let mut shuffles = vec![[[NO_CARD; WIDTH]; 64]; WIDTH + 1];
        for (len, of_len) in shuffles.iter_mut().enumerate().skip(2) {
            let positions = if game == Game::Classic { WIDTH } else { len - 1 };
            for (hit, sources) in of_len.iter_mut().enumerate() {
                // The card after the hit comes to the top.
                for (position, source) in sources[..positions].iter_mut().enumerate() {
                    *source = ((hit + 1 + position % (len - 1)) % len) as u8;
                }
            }
        }
        Self(shuffles)
    }

    /// The reformed deck of `deck`, which has `len` cards, if `deck` is won.
    #[inline(always)]
    fn reform(
        &self,
        shuffler: impl Shuffler,
        mut deck: [u8; WIDTH],
        len: usize,
    ) -> Option<[u8; WIDTH]> {
        let mut hits = [0; WIDTH];
        for (cards_left, slot) in (2..=len).rev().zip(&mut hits) {
            let hit = shuffler.first_hit(&deck);
            if hit == WIDTH {
                return None;
            }
            *slot = hit as u8 + 1;
            deck = shuffler.shuffle(&deck, &self.0[cards_left][hit % 64]);
        }
        // The last card needs no calls. It is always hit, or is the card that a won game leaves.
        hits[len - 1] = deck[0];
        Some(hits)
    }
}

/// One worker's buffers for playing reformed decks of up to `WIDTH` cards.
pub(super) struct Replay<const WIDTH: usize> {
    search: BackwardBatched,
    shuffles: HitShuffles<WIDTH>,
    /// For each lane, its ending's hits at the positions that they have in a reformed deck. The
    /// opening's positions hold 0.
    endings: Box<[[u8; WIDTH]; LANES]>,
    /// The reformed decks that are in play.
    decks: Box<[[u8; WIDTH]; CAPACITY]>,
    /// Where each deck in play came from: its opening's index times `LANES`, plus its lane.
    sources: Box<[u32; CAPACITY]>,
    pub(super) fates: FateCounter,
}

impl<const WIDTH: usize> Replay<WIDTH> {
    pub(super) fn new(search: BackwardBatched, by: By) -> Self {
        Self {
            search,
            shuffles: HitShuffles::new(search.game),
            endings: Box::new([[0; WIDTH]; _]),
            decks: Box::new([[0; WIDTH]; _]),
            sources: Box::new([0; _]),
            fates: FateCounter::new(search.game, by),
        }
    }

    /// Adds every won deck of these openings and endings to `self.fates`.
    pub(super) fn count(&mut self, backend: Backend, openings: &Openings, batch: &EndingBatch) {
        backend.run_on_bytes(ReplayKernel { replay: self, openings, batch });
    }

    #[inline(always)]
    fn count_with(&mut self, shuffler: impl Shuffler, openings: &Openings, batch: &EndingBatch) {
        // The lanes whose ending puts some rank k at the k-th position of the reformed deck. The call
        // k hits that card, unless an earlier card is hit first.
        let mut with_a_hit = EndingSet::EMPTY;
        for (lane, (ending, &hits)) in self.endings.iter_mut().zip(&batch.hits).enumerate() {
            *ending = placed(hits, self.search.opening_len);
            with_a_hit.0[lane / 64] |= u64::from(shuffler.first_hit(ending) < WIDTH) << (lane % 64);
        }
        let mut won = 0;
        let mut won_twice = 0;
        let mut waiting = 0;
        openings.undo_each(
            batch,
            #[inline(always)]
            |index, lanes| {
                won += lanes.count();
                let opening = placed(openings.hits_of(index), 0);
                // A reformed deck with no hit in either part is lost at once, so its lane is dropped.
                let mut lanes = *lanes;
                if shuffler.first_hit(&opening) == WIDTH {
                    for (word, with_a_hit) in lanes.0.iter_mut().zip(with_a_hit.0) {
                        *word &= with_a_hit;
                    }
                }
                waiting = self.deal(shuffler, &opening, (index * LANES) as u32, &lanes, waiting);
                if waiting >= ENOUGH_DECKS {
                    won_twice += self.play_out(shuffler, openings, std::mem::take(&mut waiting));
                }
            },
        );
        won_twice += self.play_out(shuffler, openings, waiting);
        self.fates.add_lost(1, won - won_twice);
    }

    /// Joins `opening` to the ending of each of `lanes`, and puts those reformed decks after the
    /// `waiting` ones. Each must have a first hit, which is made here. `first_source` is the source
    /// of lane 0. Returns the new number of waiting decks.
    #[inline(always)]
    fn deal(
        &mut self,
        shuffler: impl Shuffler,
        opening: &[u8; WIDTH],
        first_source: u32,
        lanes: &EndingSet,
        waiting: usize,
    ) -> usize {
        // Entries of `self.sources` are written this many at a time. That writes a few too many, which
        // costs less than a mispredicted exit from the loop.
        const BURST: usize = 4;
        let sources = &mut *self.sources;
        let mut end = waiting;
        for (first_of_word, &word) in (first_source..).step_by(64).zip(&lanes.0) {
            let mut bits = word;
            let mut at = end;
            end += word.count_ones() as usize;
            loop {
                for slot in &mut sources[at..at + BURST] {
                    *slot = first_of_word + bits.trailing_zeros();
                    bits &= bits.wrapping_sub(1);
                }
                at += BURST;
                if at >= end {
                    break;
                }
            }
        }
        let shuffles = &self.shuffles.0[self.search.pack.cards()];
        let endings = &*self.endings;
        for (slot, &source) in self.decks[waiting..end].iter_mut().zip(&sources[waiting..end]) {
            let deck = shuffler.join(opening, &endings[source as usize % LANES]);
            *slot = shuffler.shuffle(&deck, &shuffles[shuffler.first_hit(&deck) % 64]);
        }
        end
    }

    /// Plays the first `in_play` decks to their ends. Each that is won is passed to `record`.
    /// Returns how many were won.
    #[inline(always)]
    fn play_out(
        &mut self,
        shuffler: impl Shuffler,
        openings: &Openings,
        mut in_play: usize,
    ) -> u64 {
        let len = self.search.pack.cards();
        let decks = &mut *self.decks;
        let sources = &mut *self.sources;
        // One pass for each length. Every deck is written, and is kept only if it had a hit.
        for shuffles in self.shuffles.0[2..len].iter().rev() {
            let mut kept = 0;
            for index in 0..in_play.min(CAPACITY) {
                let hit = shuffler.first_hit(&decks[index]);
                decks[kept % CAPACITY] = shuffler.shuffle(&decks[index], &shuffles[hit % 64]);
                sources[kept % CAPACITY] = sources[index];
                kept += usize::from(hit < WIDTH);
            }
            in_play = kept;
        }
        for index in 0..in_play {
            let source = self.sources[index] as usize;
            let opening = placed(openings.hits_of(source / LANES), 0);
            let reformed = shuffler.join(&opening, &self.endings[source % LANES]);
            let reformed_thrice = self.shuffles.reform(shuffler, reformed, len).and_then(
                #[inline(always)]
                |reformed_twice| self.shuffles.reform(shuffler, reformed_twice, len),
            );
            self.record(&reformed, reformed_thrice.is_some());
        }
        in_play as u64
    }

    /// Counts the won deck that reforms into `reformed`, where `reformed` is won too. So that deck
    /// is reformed at least twice. `is_reformed_thrice` says whether it is reformed a third time.
    #[inline(never)]
    fn record(&mut self, reformed: &[u8; WIDTH], is_reformed_thrice: bool) {
        // The distribution's example is a deck with the most reforms. Once a deck with three or more
        // has been met, a deck with two is only counted. That spares rebuilding it from `reformed`.
        if self.fates.most_reforms > 2 && !is_reformed_thrice {
            self.fates.add_lost(2, 1);
        } else if let Some(deck) =
            origin(self.search.game, &SmallDeck::from_ranks(self.search.pack, *reformed))
        {
            self.fates.follow(&deck);
        }
    }
}

/// The arguments of [`Replay::count_with`], so that each back end can compile its own copy.
struct ReplayKernel<'a, const WIDTH: usize> {
    replay: &'a mut Replay<WIDTH>,
    openings: &'a Openings,
    batch: &'a EndingBatch,
}

impl<const WIDTH: usize> ByteKernel for ReplayKernel<'_, WIDTH> {
    type Output = ();

    #[inline(always)]
    fn run(self, shuffler: impl Shuffler) {
        self.replay.count_with(shuffler, self.openings, self.batch);
    }
}

/// A deck that has the bytes of `hits` from position `start` on, and 0 at its other positions.
#[inline(always)]
fn placed<const WIDTH: usize>(hits: u128, start: usize) -> [u8; WIDTH] {
    let shift = 8 * start as u32;
    let halves =
        [hits.unbounded_shl(shift).to_le_bytes(), hits.unbounded_shr(128 - shift).to_le_bytes()];
    std::array::from_fn(|position| halves.as_flattened()[position])
}

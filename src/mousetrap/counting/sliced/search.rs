//! The plan of the sliced count: one unit for each set of opening ranks.

use super::copies::Copies;
use super::endings::{Batch, count_lanes, for_each_batch};
use super::openings::Openings;
use super::replay::Replay;
use super::shape::{LONGEST_OPENING, Sliced};
use crate::job::{Plan, Slice, Worker};
use crate::mousetrap::counting::distribution::By;
use crate::mousetrap::counting::tally::Tally;
use crate::simd::Backend;

/// Rough times for each ending of the plain search's tree: to count, and to replay too.
const COUNT_SECONDS: f64 = 0.4e-9;
const REPLAY_SECONDS: f64 = 4e-9;
/// About what the list of openings takes for each order of their ranks.
const BYTES_PER_OPENING: u64 = 12;

/// The ranks of an opening in ascending order, then zeros.
type RankSet = [u8; LONGEST_OPENING];

impl Sliced {
    /// `by` is one of the distributions of fates, and `tree` the plain search's size.
    pub(crate) fn plan(self, by: Option<By>, tree: f64, backend: Backend) -> impl Plan<Tally> {
        let sets = self.rank_sets();
        let cost = tree * if by.is_some() { REPLAY_SECONDS } else { COUNT_SECONDS };
        SlicedPlan { search: self, by, backend, unit_cost: cost / sets.len() as f64, sets }
    }

    /// Every choice of an opening's ranks.
    fn rank_sets(self) -> Vec<RankSet> {
        let (ranks, suits) = (self.pack.ranks() as u8, self.pack.suits());
        (0..self.opening_len).fold(vec![RankSet::default()], |sets, len| {
            let longer = |set: RankSet| {
                let lowest = if len == 0 { 1 } else { set[len - 1] };
                let unspent =
                    (lowest..=ranks).filter(move |&rank| len < suits || set[len - suits] != rank);
                unspent
                    .map(move |rank| std::array::from_fn(|i| if i == len { rank } else { set[i] }))
            };
            sets.into_iter().flat_map(longer).collect()
        })
    }
}

struct SlicedPlan {
    search: Sliced,
    by: Option<By>,
    backend: Backend,
    sets: Vec<RankSet>,
    unit_cost: f64,
}

impl Plan<Tally> for SlicedPlan {
    fn units(&self) -> usize {
        self.sets.len()
    }

    fn cost(&self, _unit: usize) -> f64 {
        self.unit_cost
    }

    fn memory(&self, threads: usize, _share: f64) -> f64 {
        let openings =
            BYTES_PER_OPENING * Sliced::orders(self.search.pack, self.search.opening_len);
        (2 * size_of_val(&self.sets[..]) + threads * openings as usize) as f64
    }

    fn worker(&self) -> Worker<'_, Tally> {
        match self.by {
            None => self.counter(),
            Some(by) if self.search.pack.cards() <= 16 => self.replayer::<16>(by),
            Some(by) => self.replayer::<32>(by),
        }
    }
}

impl SlicedPlan {
    fn counter(&self) -> Worker<'_, Tally> {
        let mut space = Workspace::default();
        Box::new(move |unit, slice| {
            let mut won = 0;
            space.for_each_batch(self.search, &self.sets[unit], slice, |openings, batch| {
                won += self.backend.compiled(
                    #[inline(always)]
                    || {
                        let mut fits = 0;
                        openings.for_each_fit(
                            batch,
                            #[inline(always)]
                            |_, lanes| fits += count_lanes(lanes),
                        );
                        fits
                    },
                );
            });
            Tally::Won(won.into())
        })
    }

    fn replayer<const WIDTH: usize>(&self, by: By) -> Worker<'_, Tally> {
        let (mut space, mut replay) = (Workspace::default(), Replay::<WIDTH>::new(self.search));
        Box::new(move |unit, slice| {
            replay.fates.clear_counts();
            space.for_each_batch(self.search, &self.sets[unit], slice, |openings, batch| {
                replay.tally(self.backend, openings, batch);
            });
            Tally::By(replay.fates.distribution(by))
        })
    }
}

/// One worker's memory.
#[derive(Default)]
struct Workspace {
    /// The ranks that `openings` are of, so that the next slice of a unit need not list them.
    listed: RankSet,
    openings: Openings,
    batch: Batch,
}

impl Workspace {
    fn for_each_batch(
        &mut self,
        search: Sliced,
        ranks: &RankSet,
        slice: Slice,
        mut each: impl FnMut(&Openings, &Batch),
    ) {
        let Self { listed, openings, batch } = self;
        let (mut in_opening, mut in_ending) = (Copies::default(), Copies::default());
        search.pack.sorted().cards().iter().for_each(|&rank| in_ending.add(rank));
        for &rank in &ranks[..search.opening_len] {
            in_opening.add(rank);
            in_ending.remove(rank);
        }
        batch.lay_out(in_ending, search.pack.cards() - search.opening_len);
        if std::mem::replace(listed, *ranks) != *ranks {
            openings.list(search, in_opening, batch);
        }
        if !openings.hits.is_empty() {
            for_each_batch(search, in_ending, slice, batch, &mut |batch| each(openings, batch));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow::Continue;

    use super::*;
    use crate::mousetrap::backward::Ending;
    use crate::mousetrap::counting::fates::Fates;
    use crate::mousetrap::{Game, Pack};

    /// The plain search, held to the games whose opening has these ranks.
    fn plain_fates(search: Sliced, opening: &[u8]) -> Fates {
        let (ending_len, mut fates) =
            (search.pack.cards() - opening.len(), Fates::new(search.game));
        let allowed = |len: usize, rank: u8| opening.contains(&rank) == (len > ending_len);
        for ending in Ending::shortest(search.game, search.pack, allowed) {
            _ = ending.walk(&allowed, &mut |ending| {
                ending.is_whole().then(|| fates.follow(&ending.deck()));
                Continue::<()>(())
            });
        }
        fates
    }

    /// Whole packs of this size are beyond the plain search, but single units are not.
    #[test]
    fn units_of_large_packs_match_the_plain_search_on_every_back_end() {
        let cases: [(Game, u64, &[u8]); 5] = [
            (Game::Classic, 14, &[2, 3, 5, 8, 13, 14]),
            (Game::Classic, 16, &[1, 4, 6, 9, 11, 15, 16]),
            (Game::Classic, 17, &[3, 5, 7, 10, 12, 14, 16, 17]),
            (Game::Classic, 17, &[9, 10, 11, 12, 13, 14, 15, 16]),
            (Game::Hlm, 17, &[10, 11, 12, 13, 14, 15, 16, 17]),
        ];
        let mut decks = 0;
        for (game, ranks, opening) in cases {
            let search = Sliced::new(game, Pack::new(ranks, 1).unwrap()).unwrap();
            let expected = Tally::By(plain_fates(search, opening).distribution(By::Reforms));
            let sets = vec![std::array::from_fn(|at| opening.get(at).copied().unwrap_or(0))];
            for backend in Backend::available() {
                let plan =
                    |by| SlicedPlan { search, by, backend, sets: sets.clone(), unit_cost: 1.0 };
                let (counting, replaying) = (plan(None), plan(Some(By::Reforms)));
                let won =
                    Slice::all(11).map(|slice| counting.worker()(0, slice).total()).sum::<u128>();
                assert_eq!(won, expected.total(), "{ranks} {backend}");
                assert_eq!(replaying.worker()(0, Slice::WHOLE), expected, "{ranks} {backend}");
            }
            decks += expected.total();
        }
        assert!(decks > 1_000_000, "{decks}");
    }

    #[test]
    fn it_covers_every_one_suit_pack_that_could_be_counted() {
        assert!(
            (3..=25)
                .all(|ranks| Sliced::new(Game::Classic, Pack::new(ranks, 1).unwrap()).is_some())
        );
    }
}

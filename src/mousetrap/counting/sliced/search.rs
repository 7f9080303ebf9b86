//! The sliced count of a pack, one set of opening ranks at a time.

use super::copies::Copies;
use super::endings::{Batch, count_lanes, for_each_batch};
use super::openings::Openings;
use super::replay::Replay;
use super::shape::{LONGEST_OPENING, Sliced};
use crate::job::{Run, Shard};
use crate::mousetrap::counting::fates::Fates;
use crate::simd::Backend;

/// The ranks of an opening in ascending order, then zeros: one unit of work.
type RankSet = [u8; LONGEST_OPENING];

/// One worker's memory.
struct Worker {
    backend: Backend,
    openings: Openings,
    batch: Batch,
}

impl Sliced {
    pub(crate) fn count(self, shard: Shard, run: Run<'_>) -> u64 {
        let count = |(worker, decks): &mut (Worker, u64), ranks: &RankSet| {
            self.for_each_batch(worker, ranks, |backend, openings, batch| {
                *decks += backend.compiled(
                    #[inline(always)]
                    || {
                        let mut won = 0;
                        openings.for_each_fit(
                            batch,
                            #[inline(always)]
                            |_, lanes| won += count_lanes(lanes),
                        );
                        won
                    },
                );
            });
        };
        let workers = run.work_through(
            &shard.deal(self.rank_sets()),
            || (Worker::new(run.backend), 0),
            count,
        );
        workers.into_iter().map(|(_, decks)| decks).sum()
    }

    pub(crate) fn fates(self, shard: Shard, run: Run<'_>) -> Vec<Fates> {
        if self.pack.cards() <= 16 {
            self.fates_in::<16>(shard, run)
        } else {
            self.fates_in::<32>(shard, run)
        }
    }

    fn fates_in<const WIDTH: usize>(self, shard: Shard, run: Run<'_>) -> Vec<Fates> {
        let new_worker = || (Worker::new(run.backend), Replay::<WIDTH>::new(self));
        let tally = |(worker, replay): &mut (Worker, Replay<WIDTH>), ranks: &RankSet| {
            self.for_each_batch(worker, ranks, |backend, openings, batch| {
                replay.tally(backend, openings, batch)
            });
        };
        let workers = run.work_through(&shard.deal(self.rank_sets()), new_worker, tally);
        workers.into_iter().map(|(_, replay)| replay.into_fates()).collect()
    }

    fn for_each_batch(
        self,
        worker: &mut Worker,
        ranks: &RankSet,
        mut each: impl FnMut(Backend, &Openings, &Batch),
    ) {
        let Worker { backend, openings, batch } = worker;
        let mut in_opening = Copies::default();
        ranks[..self.opening_len].iter().for_each(|&rank| in_opening.add(rank));
        let mut in_ending = Copies::default();
        self.pack.sorted().cards().iter().for_each(|&rank| in_ending.add(rank));
        ranks[..self.opening_len].iter().for_each(|&rank| in_ending.remove(rank));

        batch.lay_out(in_ending, self.pack.cards() - self.opening_len);
        if openings.list(self, in_opening, batch) {
            for_each_batch(self, in_ending, batch, &mut |batch| each(*backend, openings, batch));
        }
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

impl Worker {
    fn new(backend: Backend) -> Self {
        Self { backend, openings: Openings::default(), batch: Batch::default() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mousetrap::counting::distribution::of_fates;
    use crate::mousetrap::counting::won::plain_fates;
    use crate::mousetrap::{By, Game, Pack};

    #[test]
    fn every_back_end_and_width_matches_the_plain_search() {
        let packs = [(3, 1), (6, 1), (11, 1), (1, 7), (2, 2), (2, 9), (3, 4), (4, 3), (5, 2)];
        for (game, (ranks, suits)) in
            [Game::Classic, Game::Hlm].into_iter().flat_map(|game| packs.map(|p| (game, p)))
        {
            let pack = Pack::new(ranks, suits).unwrap();
            let both = |fates: Vec<Fates>| [By::Reforms, By::Cycles].map(|by| of_fates(by, &fates));
            let expected = both(plain_fates(game, pack, Shard::WHOLE, Run::default()));
            let sliced = Sliced::new(game, pack).unwrap();
            for backend in Backend::available() {
                let (run, case) =
                    (Run::default().with_backend(backend), format!("{game:?} {pack:?} {backend}"));
                assert_eq!(
                    u128::from(sliced.count(Shard::WHOLE, run)),
                    expected[0].rows.values().sum(),
                    "{case}"
                );
                assert_eq!(both(sliced.fates(Shard::WHOLE, run)), expected, "{case}");
                assert_eq!(both(sliced.fates_in::<32>(Shard::WHOLE, run)), expected, "{case}");
            }
        }
    }

    #[test]
    fn it_covers_every_one_suit_pack_that_could_be_counted() {
        assert!(
            (3..=25)
                .all(|ranks| Sliced::new(Game::Classic, Pack::new(ranks, 1).unwrap()).is_some())
        );
    }
}

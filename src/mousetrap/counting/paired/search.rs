//! The plan of the forward count: one unit for each choice of the ending's cards.

use super::costs;
use super::endings::{self, Groups};
use super::fits::Fits;
use super::openings::Batch;
use super::paths::{Counts, Paths, Start};
use super::piles::{NARROW_CARDS, Narrow, Opened, Wide};
use super::shape::{MOST_RANKS, Paired};
use crate::job::{Plan, Worker};
use crate::mousetrap::counting::distribution::{By, Distribution, Key};
use crate::mousetrap::counting::tally::Tally;
use crate::mousetrap::game::Game;
use crate::simd::Backend;

impl Paired {
    /// The count of won decks, where `size` is that of the backward tree. With `by`, the
    /// distribution of the decks whose opening has no failed count, where it is that of the pack.
    pub(crate) fn plan(self, by: Option<By>, size: f64, backend: Backend) -> impl Plan<Tally> {
        let (choices, counts) = (self.choices(), Counts::new(self.goal));
        let unit_cost = costs::seconds(self.goal, by, size) / choices.len() as f64;
        PairedPlan { search: self, by, backend, choices, counts, unit_cost }
    }
}

struct PairedPlan {
    search: Paired,
    by: Option<By>,
    backend: Backend,
    choices: Vec<[u8; MOST_RANKS]>,
    counts: Counts,
    unit_cost: f64,
}

impl Plan<Tally> for PairedPlan {
    fn units(&self) -> usize {
        self.choices.len()
    }

    fn cost(&self, unit: usize) -> f64 {
        match (self.by, self.search.goal.game) {
            (None, Game::Hlm) => costs::hlm_unit_seconds(self.search, &self.choices[unit]),
            _ => self.unit_cost,
        }
    }

    fn memory(&self, threads: usize, _share: f64) -> f64 {
        let each_thread = costs::thread_bytes(self.search, &self.choices);
        2.0 * size_of_val(&self.choices[..]) as f64 + threads as f64 * each_thread
    }

    fn worker(&self) -> Worker<'_, Tally> {
        match self.search.goal.pack.cards() {
            ..=NARROW_CARDS => self.worker_on::<Narrow>(),
            _ => self.worker_on::<Wide>(),
        }
    }
}

impl PairedPlan {
    fn worker_on<P: Opened + 'static>(&self) -> Worker<'_, Tally> {
        let Self { search, backend, .. } = *self;
        let (mut opening_paths, mut ending_paths) = (Paths::<P>::new(backend), Paths::new(backend));
        let (mut batch, mut listed, mut groups) =
            (Batch::new(search.ending_len), None, Groups::new());
        Box::new(move |unit, slice| {
            let division = search.divide(&self.choices[unit]);
            // The next slice of a unit need not list its endings again.
            if listed.replace(unit) != Some(unit) {
                groups = match self.by {
                    None => endings::won(search, &division, &self.counts, &mut ending_paths),
                    Some(by) => endings::all(search, &division, by),
                };
            }
            let mut sums = vec![0; groups.len()];
            if !groups.is_empty() {
                let kept_columns = division.in_ending.len();
                batch.lay_out(kept_columns);
                let (len, ranks) = (search.goal.pack.cards(), &division.ranks[..]);
                let start = Start { len, ranks, wanted: &division.in_opening, kept_columns };
                opening_paths.play(&self.counts, start, slice, &mut |piles| {
                    self.add(piles, &mut batch, &groups, &mut sums);
                });
                self.count(&mut batch, &groups, &mut sums);
            }
            let rows = groups.keys().zip(sums).filter(|&(_, decks)| decks > 0);
            let rows = rows.map(|(&key, decks)| (Key::Number(key), u128::from(decks)));
            match self.by {
                None => Tally::Won(rows.map(|(_, decks)| decks).sum()),
                Some(_) => Tally::By(Distribution { rows: rows.collect(), longest: None }),
            }
        })
    }

    fn add<P: Opened>(
        &self,
        mut piles: &[P],
        batch: &mut Batch,
        groups: &Groups,
        sums: &mut [u64],
    ) {
        while !piles.is_empty() {
            piles = self.backend.compiled(
                #[inline(always)]
                || batch.fill(piles),
            );
            if batch.is_full() {
                self.count(batch, groups, sums);
            }
        }
    }

    fn count(&self, batch: &mut Batch, groups: &Groups, sums: &mut [u64]) {
        if batch.is_empty() {
            return;
        }
        let planes = self.backend.compiled(
            #[inline(always)]
            || batch.take_planes(),
        );
        for (endings, sum) in groups.values().zip(sums) {
            self.backend.run(Fits { planes, endings, ending_len: self.search.ending_len, sum });
        }
    }
}

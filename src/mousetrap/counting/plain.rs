//! The plan of the plain backward count, for any game and pack.

use std::ops::ControlFlow::Continue;

use super::distribution::By;
use super::fates::Fates;
use super::one_lap;
use super::tally::Tally;
use super::tree::sample_tree;
use crate::job::{Plan, Slice, Worker};
use crate::mousetrap::backward::Ending;
use crate::mousetrap::game::Game;
use crate::mousetrap::goal::Goal;
use crate::mousetrap::reform::{Fate, follow};

/// The tree is cut into at least this many units, where it has them.
const LEAST_UNITS: usize = 2048;
/// Rough times: to visit an ending, the same in the count for one lap, and to play a deck.
const ENDING_SECONDS: f64 = 60e-9;
const ONE_LAP_SECONDS: f64 = 15e-9;
const REFORM_SECONDS: f64 = 400e-9;

pub(super) struct PlainPlan {
    game: Game,
    by: Option<By>,
    has_one_lap: bool,
    endings: Vec<Ending>,
    unit_cost: f64,
}

impl PlainPlan {
    /// `by` is one of the distributions of fates, and `tree` the number of endings.
    pub(super) fn new(goal: Goal, by: Option<By>, tree: f64) -> Self {
        let mut endings = goal.roots();
        while endings.len() < LEAST_UNITS
            && endings.first().is_some_and(|ending| !ending.is_whole())
        {
            endings = endings.iter().flat_map(Ending::longer).collect();
        }
        let reforms = by.map_or(0.0, |_| mean_reforms(goal));
        let has_one_lap =
            goal.game == Game::Hlm && by.is_none() && goal.pack.ranks() <= one_lap::MOST_RANKS;
        let visit = if has_one_lap { ONE_LAP_SECONDS } else { ENDING_SECONDS };
        let unit_cost = tree * (visit + reforms * REFORM_SECONDS) / endings.len() as f64;
        Self { game: goal.game, by, has_one_lap, endings, unit_cost }
    }
}

/// Modular trajectories of a prime number of cards are thousands of times as long as others.
fn mean_reforms(goal: Goal) -> f64 {
    const DECKS: usize = 8;
    const MOST_STEPS: u64 = 5000;
    let steps = |deck| match follow(goal.game, deck, MOST_STEPS) {
        Fate::Lost { reforms, .. } => reforms,
        Fate::Cycle { preperiod, length } => 4 * (preperiod + length),
        Fate::Unknown => 20 * MOST_STEPS,
    };
    sample_tree(goal).1.iter().take(DECKS).map(steps).sum::<u64>() as f64 / DECKS as f64
}

/// Calls `each` with endings whose won decks together are this slice of `ending`'s.
fn for_each_in_slice(ending: &Ending, slice: Slice, each: &mut impl FnMut(&Ending)) {
    if !slice.is_whole() && !ending.is_whole() {
        let longer = ending.longer();
        slice
            .among(longer.len())
            .for_each(|(at, inner)| for_each_in_slice(&longer[at], inner, each));
    } else if slice.is_first() {
        each(ending);
    }
}

impl Plan<Tally> for PlainPlan {
    fn units(&self) -> usize {
        self.endings.len()
    }

    fn cost(&self, _unit: usize) -> f64 {
        self.unit_cost
    }

    fn memory(&self, _threads: usize, _share: f64) -> f64 {
        2.0 * size_of_val(&self.endings[..]) as f64
    }

    fn worker(&self) -> Worker<'_, Tally> {
        Box::new(|unit, slice| {
            let (mut won, mut fates) = (0, Fates::new(self.game));
            for_each_in_slice(&self.endings[unit], slice, &mut |ending| match self.by {
                None if self.has_one_lap => won += u128::from(one_lap::count_decks(ending)),
                None => won += u128::from(ending.count_decks()),
                Some(_) => {
                    _ = ending.for_each_deck(&mut |deck| {
                        fates.follow(deck);
                        Continue::<()>(())
                    });
                }
            });
            self.by.map_or(Tally::Won(won), |by| Tally::By(fates.distribution(by)))
        })
    }
}

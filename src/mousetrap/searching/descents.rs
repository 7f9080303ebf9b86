//! Estimates the chance of a win that is too rare to meet, by Knuth's estimator of a tree's size.
//!
//! The won decks are the deepest nodes of the backward search. A *descent* walks from the root towards
//! them, undoing one random hit at each step. Suppose that it chose evenly among 3 hits, then 2, and
//! then 4. It met its deck with probability 1/24, so it estimates that there are 24 won decks. A
//! descent that meets a dead end estimates 0. The expected value of the estimate is the true number.
//!
//! The descents here favour some hits over others. A descent's estimate is still the reciprocal of
//! the probability of its path. That estimate, divided by the number of all decks, is the descent's
//! *weight*. The mean weight estimates the chance of a win.

use std::ops::ControlFlow::Continue;

use rand::{Rng, RngExt};
use serde::{Serialize, Serializer};

use super::interval::CONFIDENCE;
use super::trials::Trials;
use crate::error::Result;
use crate::mousetrap::backward::Ending;
use crate::mousetrap::deck::{Deck, SmallDeck};
use crate::mousetrap::goal::Goal;
use crate::run::{Run, in_order};

/// How many descents are drawn from one random generator. Changing this changes every seed's result.
const DESCENTS_PER_BATCH: u64 = 1 << 10;
/// The batches that each thread is given between two merges of the results.
const BATCHES_PER_THREAD: usize = 16;
/// The half-width of a 95% interval of the normal distribution, in standard deviations.
const DEVIATIONS: f64 = 1.96;
/// If the [effective sample size](Descents::effective) is below this, the true chance is often outside
/// the interval.
const FEWEST_EFFECTIVE: f64 = 1000.0;

/// The result of [`Goal::descend`].
///
/// serde also writes the chance, its interval and the effective number of descents.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Descents {
    /// The number of descents.
    pub trials: u64,
    /// The number of descents that reached a whole deck.
    pub reached: u64,
    /// The first deck that was reached.
    pub example: Option<Deck>,
    /// The sum of the weights.
    sum: f64,
    /// The square root of the sum of the squared weights. The squares themselves could underflow.
    norm: f64,
}

impl Descents {
    /// The estimated share of all decks that belong to the goal. It is 0 only if no descent reached
    /// a deck.
    pub fn chance(&self) -> f64 {
        (self.sum / self.trials as f64).min(1.0)
    }

    /// The low and high ends of an approximate 95% interval for the chance. It assumes that the
    /// logarithm of the estimate is normally distributed.
    ///
    /// A few rare descents can carry most of the weight. Until the sample holds some of those, the
    /// interval is too narrow and too low.
    pub fn interval(&self) -> (f64, f64) {
        if self.reached == 0 {
            return (0.0, 1.0);
        }
        // The relative variance of the mean weight is its variance divided by the mean's square. For n
        // weights w, it is estimated as sum(w^2) / sum(w)^2 - 1/n. The variance of the mean's
        // logarithm is about equal to it.
        let relative_variance = 1.0 / self.effective() - 1.0 / self.trials as f64;
        let factor = (DEVIATIONS * relative_variance.max(0.0).sqrt()).exp();
        (self.chance() / factor, (self.chance() * factor).min(1.0))
    }

    /// Kish's effective sample size: the number of descents of equal weight that would give an
    /// equally precise estimate.
    pub fn effective(&self) -> f64 {
        if self.reached == 0 { 0.0 } else { (self.sum / self.norm).powi(2) }
    }

    /// Whether so few descents carry the weight that the interval should not be trusted. That is so
    /// if the effective number is below 1,000 and below a third of the trials. The second condition
    /// exempts a small sample whose weights are nearly equal.
    pub fn is_lopsided(&self) -> bool {
        self.reached > 0 && self.effective() < FEWEST_EFFECTIVE.min(self.trials as f64 / 3.0)
    }

    fn add_reached(&mut self, deck: SmallDeck, weight: f64) {
        self.reached += 1;
        self.example.get_or_insert_with(|| deck.to_deck());
        self.sum += weight;
        self.norm = self.norm.hypot(weight);
    }

    fn add_batch(&mut self, batch: Self) {
        self.trials += batch.trials;
        self.reached += batch.reached;
        self.example = self.example.take().or(batch.example);
        self.sum += batch.sum;
        self.norm = self.norm.hypot(batch.norm);
    }
}

impl Serialize for Descents {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a> {
            trials: u64,
            reached: u64,
            chance: f64,
            interval: (f64, f64),
            confidence: f64,
            approximate: bool,
            effective: f64,
            example: Option<&'a Deck>,
        }
        let fields = Fields {
            trials: self.trials,
            reached: self.reached,
            chance: self.chance(),
            interval: self.interval(),
            confidence: CONFIDENCE,
            approximate: true,
            effective: self.effective(),
            example: self.example.as_ref(),
        };
        fields.serialize(serializer)
    }
}

/// A hit that a descent could undo next.
#[derive(Clone, Copy)]
struct Branch {
    rank: u8,
    /// The number of cards that were counted for the hit.
    time: usize,
    /// The branch is chosen with a probability in proportion to this.
    odds: usize,
}

impl Goal {
    /// Estimates the chance of a goal that is too rare to meet by playing. It makes 1 to 10^15
    /// descents. Each descent tries to build a random deck of the goal, starting from its last hit.
    ///
    /// ```
    /// use jimmy::{Run, mousetrap::{Goal, Pack}};
    ///
    /// let found = Goal::at_bound(Pack::new(5, 4)?).descend(100_000, 0, Run::default())?;
    /// let exact = 10_568.0 / 305_540_235_000.0;
    /// assert!((found.chance() / exact - 1.0).abs() < 0.2);
    /// # Ok::<(), jimmy::Error>(())
    /// ```
    pub fn descend(self, trials: u64, seed: u64, run: Run<'_>) -> Result<Descents> {
        let plan = Trials::new(trials, DESCENTS_PER_BATCH, seed)?;
        let roots = self.roots();
        let meter = run.meter(plan.batches());
        let run_batch = |batch: u64| {
            let mut rng = plan.generator_of(batch);
            let mut found = Descents { trials: plan.trials_in(batch), ..Descents::default() };
            let mut branches = Vec::new();
            for _ in 0..found.trials {
                if let Some((deck, weight)) = self.descend_once(&roots, &mut branches, &mut rng) {
                    found.add_reached(deck, weight);
                }
            }
            found
        };
        // The rounding of a sum depends on its order, so the batches are added in order.
        let mut all = Descents::default();
        in_order(0..plan.batches(), BATCHES_PER_THREAD, run_batch, |batch| {
            all.add_batch(batch);
            meter.step()
        })?;
        Ok(all)
    }

    /// Makes one descent, and returns its deck and its weight. Returns `None` at a dead end.
    /// `branches` is scratch space.
    fn descend_once(
        self,
        roots: &[Ending],
        branches: &mut Vec<Branch>,
        rng: &mut impl Rng,
    ) -> Option<(SmallDeck, f64)> {
        let mut ending = roots[rng.random_range(0..roots.len() as u32) as usize].clone();
        let mut weight = roots.len() as f64;
        for placed in 2..=self.pack.cards() {
            list_branches(&ending, branches);
            let total_odds: usize = branches.iter().map(|branch| branch.odds).sum();
            let drawn = rng.random_range(0..total_odds.max(1) as u32) as usize;
            let branch = branch_at(branches, drawn)?;
            // With n cards of m ranks in s suits, there are n! / (s!)^m decks. That is the product of
            // `placed / copy`, as `placed` runs from 1 to n and `copy` runs m times from 1 to s.
            // Dividing by one factor at each step keeps the weight small.
            let copy = (placed - 1) % self.pack.suits() + 1;
            weight *= total_odds as f64 / branch.odds as f64 * copy as f64 / placed as f64;
            ending = ending.undo(branch.rank, branch.time);
        }
        Some((ending.deck(), weight))
    }
}

/// Fills `branches` with the hits that could have come just before `ending`.
///
/// The variance is least when each branch's odds are in proportion to the won decks below it. The
/// odds here are a guess at that. A rank with more copies left leads to more decks. A high rank is
/// hard to place, because its hit needs many misses before it. So placing a high rank now leaves easier
/// cards for the rest of the descent, and leads to more decks too. The factor `ranks + 2 * rank` makes
/// the highest rank up to three times as likely as the ace. Any positive odds would keep the estimate
/// unbiased.
fn list_branches(ending: &Ending, branches: &mut Vec<Branch>) {
    let ranks = ending.unused().len();
    branches.clear();
    _ = ending.for_each_hit(|rank, time| {
        let copies_left = usize::from(ending.unused()[usize::from(rank) - 1]);
        branches.push(Branch { rank, time, odds: copies_left * (ranks + 2 * usize::from(rank)) });
        Continue::<()>(())
    });
}

/// The branch that covers the point `drawn`, when the odds of all branches are laid end to end.
fn branch_at(branches: &[Branch], mut drawn: usize) -> Option<Branch> {
    for &branch in branches {
        if drawn < branch.odds {
            return Some(branch);
        }
        drawn -= branch.odds;
    }
    None
}

//! The chance of an event too rare to meet: Knuth's estimator on the backward search.
//!
//! A *descent* undoes random hits until the deck is whole. If it chose evenly among 3, then 2, then
//! 4 hits, it estimates that there are 3 * 2 * 4 such decks; at a dead end it estimates 0. The mean
//! of these estimates is the true number.

use std::ops::ControlFlow::Continue;

use rand::{Rng, RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::sample::{MOST_TRIALS, Sample, sample};
use crate::error::{Error, Result};
use crate::mousetrap::backward::Ending;
use crate::mousetrap::deck::Deck;
use crate::mousetrap::goal::Goal;
use crate::run::{Run, in_order};

/// Descents on one generator. Batches are added in order, so the threads change nothing.
const BATCH: u64 = 1 << 10;
/// The normal distribution's 97.5% point.
const DEVIATIONS: f64 = 1.96;
/// With fewer effective descents than this, the estimate is often outside its interval.
const FEWEST_EFFECTIVE: f64 = 1000.0;

/// What [`Goal::descend`] found.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Descents {
    /// How many there were.
    pub trials: u64,
    /// How many reached a whole deck.
    pub reached: u64,
    /// The first of those.
    pub example: Option<Deck>,
    /// The sum of the descents' estimates, and the root of the sum of their squares. The squares
    /// themselves would underflow.
    sum: f64,
    root_of_squares: f64,
}

impl Descents {
    /// The estimated share of all decks that reach the goal. It is 0 only if no descent reached one.
    pub fn chance(&self) -> f64 {
        (self.sum / self.trials as f64).min(1.0)
    }

    /// An approximate 95% interval, taking the chance's logarithm to be normal. A few descents can
    /// carry most of the weight, and until those are met it is too narrow and too low.
    pub fn interval(&self) -> (f64, f64) {
        if self.reached == 0 {
            return (0.0, 1.0);
        }
        let relative_variance = 1.0 / self.effective() - 1.0 / self.trials as f64;
        let factor = (DEVIATIONS * relative_variance.max(0.0).sqrt()).exp();
        (self.chance() / factor, (self.chance() * factor).min(1.0))
    }

    /// How many descents of equal weight would be as good: Kish's effective sample size.
    pub fn effective(&self) -> f64 {
        if self.reached == 0 { 0.0 } else { (self.sum / self.root_of_squares).powi(2) }
    }

    /// Whether so few carry the weight that the interval means little.
    pub fn is_lopsided(&self) -> bool {
        self.reached > 0 && self.effective() < FEWEST_EFFECTIVE.min(self.trials as f64 / 3.0)
    }

    fn add(&mut self, other: Self) {
        (self.trials, self.reached) = (self.trials + other.trials, self.reached + other.reached);
        (self.sum, self.example) = (self.sum + other.sum, self.example.or(other.example));
        self.root_of_squares = self.root_of_squares.hypot(other.root_of_squares);
    }
}

impl Goal {
    /// As [`sample`](crate::mousetrap::sample()), but only the decks of this goal count as wins.
    ///
    /// ```
    /// use jimmy::{Run, mousetrap::{Goal, Pack}};
    ///
    /// let met = Goal::at_bound(Pack::new(2, 2)?).sample(10_000, 0, Run::default())?;
    /// assert!((met.chance() - 3.0 / 6.0).abs() < 0.02);
    /// # Ok::<(), jimmy::Error>(())
    /// ```
    pub fn sample(self, trials: u64, seed: u64, run: Run<'_>) -> Result<Sample> {
        let played = sample(self.game, self.pack, trials, seed, run)?;
        let at_bound = played.scores.get(self.bound() as usize).copied().filter(|_| self.at_bound);
        Ok(Sample { wins: at_bound.unwrap_or(played.wins), ..played })
    }

    /// Estimates the chance of a goal that is too rare to meet by playing. It makes 1 to 10^15
    /// descents, each of which tries to build a random deck of the goal from its last hit.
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
        Error::check_range("the number of trials", trials, 1..=MOST_TRIALS)?;
        let first_batch: u64 = Xoshiro256PlusPlus::seed_from_u64(seed).random();
        let (roots, meter) = (self.roots(), run.meter(trials.div_ceil(BATCH)));
        let batch = |batch: u64| {
            let mut rng = Xoshiro256PlusPlus::seed_from_u64(first_batch.wrapping_add(batch));
            let (mut sum, mut hits) = (Descents::default(), Vec::new());
            for _ in 0..BATCH.min(trials - batch * BATCH) {
                sum.trials += 1;
                if let Some((deck, chance)) = self.descend_once(&roots, &mut hits, &mut rng) {
                    let example = Some(deck);
                    sum.add(Descents {
                        trials: 0,
                        reached: 1,
                        example,
                        sum: chance,
                        root_of_squares: chance,
                    });
                }
            }
            sum
        };
        let mut all = Descents::default();
        in_order(0..trials.div_ceil(BATCH), 16, batch, |part| {
            all.add(part);
            meter.step()
        })?;
        Ok(all)
    }

    /// A deck and its estimate of the chance, unless the descent meets a dead end.
    fn descend_once(
        self,
        roots: &[Ending],
        hits: &mut Vec<(u8, usize, usize)>,
        rng: &mut impl Rng,
    ) -> Option<(Deck, f64)> {
        let (ranks, suits) = (self.pack.ranks(), self.pack.suits());
        let (mut ending, mut chance) =
            (roots[rng.random_range(0..roots.len() as u32) as usize].clone(), roots.len() as f64);
        for placed in 2..=self.pack.cards() {
            let mut total = 0;
            hits.clear();
            _ = ending.for_each_hit(|rank, time| {
                // Near to the share of the decks below it, which keeps the variance low: a rank with
                // more copies left has more orders, and a high one is best placed while it can be.
                let weight = usize::from(ending.unused()[usize::from(rank) - 1])
                    * (ranks + 2 * usize::from(rank));
                hits.push((rank, time, weight));
                total += weight;
                Continue::<()>(())
            });
            let mut drawn = rng.random_range(0..total.max(1) as u32) as usize;
            let &(rank, time, weight) = hits.iter().find(|&&(.., weight)| {
                drawn.checked_sub(weight).map(|rest| drawn = rest).is_none()
            })?;
            // The number of decks is divided out card by card, as it may be far too large to hold.
            chance *=
                total as f64 / weight as f64 * ((placed - 1) % suits + 1) as f64 / placed as f64;
            ending = ending.undo(rank, time);
        }
        Some((ending.deck(), chance))
    }
}

//! Monte Carlo: plays random decks.

use std::cmp::Reverse;

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use rayon::prelude::*;

use super::interval::clopper_pearson;
use crate::error::{Error, Result};
use crate::mousetrap::deck::{Deck, Pack};
use crate::mousetrap::game::Game;
use crate::mousetrap::play::Player;
use crate::run::Run;

/// Trials on one generator. Threads take whole batches, so their number changes nothing.
const BATCH: u64 = 1 << 13;
pub(super) const MOST_TRIALS: u64 = 1_000_000_000_000_000;

/// What random decks scored.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sample {
    /// How many decks were played.
    pub trials: u64,
    /// How many were won.
    pub wins: u64,
    /// How many had each score, from 0.
    pub scores: Vec<u64>,
    /// The highest score met.
    pub best_score: u32,
    /// The least deck met that has it.
    pub best_deck: Deck,
}

impl Sample {
    /// The share of decks won.
    pub fn chance(&self) -> f64 {
        self.wins as f64 / self.trials as f64
    }

    /// The exact (Clopper-Pearson) 95% confidence interval for the chance of a win.
    /// It holds however rare wins are, even if there were none.
    pub fn interval(&self) -> (f64, f64) {
        clopper_pearson(self.wins, self.trials)
    }

    /// The mean score.
    pub fn mean_score(&self) -> f64 {
        let total: u128 =
            (0..).zip(&self.scores).map(|(score, &decks)| score * u128::from(decks)).sum();
        total as f64 / self.trials as f64
    }

    fn consider(&mut self, score: u32, deck: &Deck) {
        if self.trials == 0 || (score, Reverse(deck)) > (self.best_score, Reverse(&self.best_deck))
        {
            (self.best_score, self.best_deck) = (score, *deck);
        }
    }

    fn merge(mut self, other: Self) -> Self {
        if other.trials > 0 {
            self.consider(other.best_score, &other.best_deck);
        }
        (self.trials, self.wins) = (self.trials + other.trials, self.wins + other.wins);
        self.scores.iter_mut().zip(other.scores).for_each(|(decks, more)| *decks += more);
        self
    }
}

/// Plays 1 to 10^15 random decks in parallel. A seed gives the same sample on any machine.
///
/// ```
/// use jimmy::{Run, mousetrap::{Game, Pack, sample}};
///
/// let met = sample(Game::Classic, Pack::new(4, 1)?, 10_000, 0, Run::default())?;
/// assert!((met.chance() - 6.0 / 24.0).abs() < 0.02);
/// # Ok::<(), jimmy::Error>(())
/// ```
pub fn sample(game: Game, pack: Pack, trials: u64, seed: u64, run: Run<'_>) -> Result<Sample> {
    Error::check_range("the number of trials", trials, 1..=MOST_TRIALS)?;
    // Mixed first, so that neighbouring seeds share no batches.
    let first_batch: u64 = Xoshiro256PlusPlus::seed_from_u64(seed).random();
    let empty = || {
        let scores = vec![0; pack.total() as usize + 1];
        Sample { trials: 0, wins: 0, scores, best_score: 0, best_deck: pack.sorted() }
    };
    let meter = run.meter(trials.div_ceil(BATCH));
    let play_batch = |mut sample: Sample, batch: u64| {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(first_batch.wrapping_add(batch));
        let (mut player, mut deck) = (Player::new(game), pack.sorted());
        for _ in 0..BATCH.min(trials - batch * BATCH) {
            deck.cards_mut().shuffle(&mut rng);
            sample.wins += u64::from(player.play(&deck, |_| {}));
            let score = player.score();
            sample.scores[score as usize] += 1;
            sample.consider(score, &deck);
            sample.trials += 1;
        }
        meter.step().map(|()| sample)
    };
    let parts = (0..trials.div_ceil(BATCH)).into_par_iter().try_fold(empty, play_batch);
    parts.try_reduce(empty, |first, second| Ok(first.merge(second)))
}

//! Orders cases so that each one exposes as much as it can that the earlier ones do not.
//!
//! Each [`Mistake`] has a weight, and a chance that one case which aims at it exposes it. A case's
//! *gain* is the sum of weight times chance over its mistakes. When a case is taken, the weight of
//! each of its mistakes shrinks to the part that may still be unexposed. With a weight of 8 and a
//! chance of 1/4, the first case gains 2, the second 1.5, and the third 1.125.
//!
//! The cases are visited in a random order, in passes. A pass takes each case whose gain is near the
//! best gain at the start of that pass. So the seed chooses among near equals.

use std::collections::HashMap;

use rand::seq::SliceRandom;

use super::lists::Random;
use super::mistakes::Mistake;

/// A case is a near equal of the best one if its gain is at least this part of the best gain.
const NEAR_EQUAL: f64 = 0.8;
/// The very first case is drawn from this many of the best. One famous number is often far ahead of
/// the rest, and it would otherwise be the first for every seed.
const CHOICES_FOR_FIRST: usize = 40;
/// A gain below this counts as none, and the cases that are left stay in their random order.
const LEAST_GAIN: f64 = 1e-9;

/// The gain that each distinct mistake still offers to a case.
struct Gains {
    /// For each mistake, its remaining weight times its chance.
    offered: Vec<f64>,
    chances: Vec<f64>,
    /// For each case, the indices of its mistakes.
    mistakes_of_case: Vec<Vec<usize>>,
    /// For each case, its gain when that was last computed. Gains only fall, so this is an upper bound.
    last_gains: Vec<f64>,
}

impl Gains {
    fn new(exposed: &[Vec<Mistake>]) -> Self {
        let mut gains = Self {
            offered: Vec::new(),
            chances: Vec::new(),
            mistakes_of_case: Vec::new(),
            last_gains: vec![f64::INFINITY; exposed.len()],
        };
        let mut indices = HashMap::new();
        for mistakes in exposed {
            let mut own = Vec::with_capacity(mistakes.len());
            for &mistake in mistakes {
                own.push(*indices.entry(mistake).or_insert_with(|| {
                    let odds = mistake.odds();
                    gains.offered.push(odds.weight * odds.chance);
                    gains.chances.push(odds.chance);
                    gains.offered.len() - 1
                }));
            }
            gains.mistakes_of_case.push(own);
        }
        gains
    }

    fn of(&self, case: usize) -> f64 {
        self.mistakes_of_case[case].iter().map(|&mistake| self.offered[mistake]).sum()
    }

    /// The gain of `case`, if it is at least `least`. Most cases are ruled out by their last gain.
    fn if_at_least(&mut self, least: f64, case: usize) -> Option<f64> {
        if self.last_gains[case] >= least {
            self.last_gains[case] = self.of(case);
        }
        Some(self.last_gains[case]).filter(|&gain| gain >= least)
    }

    fn take(&mut self, case: usize) {
        for &mistake in &self.mistakes_of_case[case] {
            let offered = self.offered[mistake] * (1.0 - self.chances[mistake]);
            // Doubles that are close to 0 are slow to compute with.
            self.offered[mistake] = if offered < LEAST_GAIN { 0.0 } else { offered };
        }
    }
}

/// The indices of the `wanted` strongest cases, strongest first. `exposed` has the mistakes of each
/// case. The order for a smaller `wanted` is the beginning of the order for a larger one.
pub(super) fn strongest_first(
    exposed: &[Vec<Mistake>],
    wanted: usize,
    rng: &mut Random,
) -> Vec<usize> {
    let mut gains = Gains::new(exposed);
    let mut waiting = Vec::from_iter(0..exposed.len());
    waiting.shuffle(rng);
    let mut order = Vec::with_capacity(wanted);
    if let Some(place) = place_of_first(&gains, &waiting) {
        order.push(waiting.remove(place));
        gains.take(order[0]);
    }
    while order.len() < wanted && !waiting.is_empty() {
        let mut best = 0.0;
        for &case in &waiting {
            best = gains.if_at_least(best, case).unwrap_or(best);
        }
        waiting.retain(|&case| {
            let is_taken = gains.if_at_least(NEAR_EQUAL * best, case).is_some();
            if is_taken {
                gains.take(case);
                order.push(case);
            }
            !is_taken
        });
    }
    order.truncate(wanted);
    order
}

/// The first place in `waiting` that holds one of the [`CHOICES_FOR_FIRST`] best cases.
fn place_of_first(gains: &Gains, waiting: &[usize]) -> Option<usize> {
    // Doubles that are not negative have the same order as their bits.
    let bits_of_gain = |&case: &usize| gains.of(case).to_bits();
    let mut ascending = Vec::from_iter(waiting.iter().map(bits_of_gain));
    ascending.sort_unstable();
    let least_allowed = *ascending.get(ascending.len().saturating_sub(CHOICES_FOR_FIRST))?;
    waiting.iter().position(|case| bits_of_gain(case) >= least_allowed)
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    /// The order of [`strongest_first`], with every gain computed afresh each time.
    fn plain_order(exposed: &[Vec<Mistake>], rng: &mut Random) -> Vec<usize> {
        let mut gains = Gains::new(exposed);
        let mut waiting = Vec::from_iter(0..exposed.len());
        waiting.shuffle(rng);
        let mut order = vec![waiting.remove(place_of_first(&gains, &waiting).unwrap())];
        gains.take(order[0]);
        while !waiting.is_empty() {
            let best = waiting.iter().map(|&case| gains.of(case)).fold(0.0, f64::max);
            for case in std::mem::take(&mut waiting) {
                if gains.of(case) >= NEAR_EQUAL * best {
                    gains.take(case);
                    order.push(case);
                } else {
                    waiting.push(case);
                }
            }
        }
        order
    }

    #[test]
    fn the_bounds_on_gains_do_not_change_the_order() {
        for seed in 0..5 {
            let mut rng = Random::seed_from_u64(seed);
            let mut exposed = vec![Vec::new(); 300];
            for _ in 0..1500 {
                let mistake = match rng.random_range(0..3) {
                    0 => Mistake::SmallNumber(rng.random_range(0..100)),
                    1 => Mistake::RandomBases(rng.random_range(1..5)),
                    _ => Mistake::MadeUpSet(rng.random_range(1..200)),
                };
                exposed[rng.random_range(0..300)].push(mistake);
            }
            let order = strongest_first(&exposed, 300, &mut rng.clone());
            assert_eq!(order, plain_order(&exposed, &mut rng), "{seed}");
        }
    }

    #[test]
    fn a_case_that_adds_nothing_comes_after_a_weaker_one_that_does() {
        let mut exposed = vec![vec![Mistake::SmallNumber(1), Mistake::SmallNumber(2)]; 60];
        exposed.push(vec![Mistake::SmallNumber(90)]);
        for seed in 0..5 {
            let order = strongest_first(&exposed, 61, &mut Random::seed_from_u64(seed));
            assert_eq!((order[1], order.len()), (60, 61));
        }
    }
}

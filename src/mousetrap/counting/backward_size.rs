//! Estimates how many endings the plain backward search would visit.
//!
//! The estimate is used to model a count's time, and to refuse a count that could never finish. No
//! fingerprint depends on it.

use super::tree::{self, SampledTree, Sampling};
use crate::mousetrap::backward::Ending;
use crate::mousetrap::goal::Goal;

/// A pack's tree is sampled if the pack has at most this many cards, or at most four suits. The size
/// of any other tree is projected from smaller packs.
const SAMPLED_CARDS: usize = 24;

/// Estimates the number of endings from `roots` on, with the roots included.
pub(super) fn sample_endings(roots: Vec<Ending>, sampling: Sampling) -> SampledTree<Ending> {
    tree::sample(roots, sampling, &mut Ending::add_longer, &|_| 1.0)
}

/// Samples the goal's whole tree. The deepest endings of the sample are usually won decks.
pub(super) fn sample_tree(goal: Goal) -> SampledTree<Ending> {
    sample_endings(goal.roots(), Sampling { width: 256, seed: 0 })
}

/// About how many endings the goal's tree has.
///
/// With many suits, a few short endings lead to most of the decks, and any sample misses them.
/// But the tree grows by a steady factor with each suit. So two packs of fewer suits are sampled,
/// and their growth is projected: 3 ranks in 20 suits are estimated from 4 suits and 8 suits.
pub(super) fn estimate_tree(goal: Goal) -> f64 {
    let size_with = |suits| sample_tree(Goal { pack: goal.pack.with_suits(suits), ..goal }).size;
    let suits = goal.pack.suits();
    // The two sampled packs have `step` suits and twice as many.
    let step = (SAMPLED_CARDS / 2 / goal.pack.ranks()).max(2);
    if suits <= 2 * step {
        return size_with(suits);
    }
    let small = size_with(step);
    let large = size_with(2 * step);
    let growth_per_step = (large / small).max(1.0);
    large * libm::pow(growth_per_step, suits as f64 / step as f64 - 2.0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arith::plain::sampled;
    use crate::mousetrap::{Game, Pack};

    #[test]
    fn the_estimate_is_near_the_size_of_wide_and_of_narrow_trees() {
        for game in [Game::Classic, Game::Modular, Game::Hlm] {
            for (ranks, suits) in sampled(2, [(1, 9), (4, 1), (10, 1), (4, 3), (3, 5), (2, 13)]) {
                let goal = Goal::won(game, Pack::new(ranks, suits).unwrap());
                let size = Ending::depth_first(goal.roots(), |_, _| true).count();
                let ratio = estimate_tree(goal) / size as f64;
                assert!((0.5..2.0).contains(&ratio), "{goal:?}: {ratio}");
            }
        }
    }
}

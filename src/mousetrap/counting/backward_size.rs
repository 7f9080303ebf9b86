//! The size of the backward search's tree. It prices counts and refuses hopeless ones, and
//! moves no edge of a plan.

use super::tree;
use crate::mousetrap::backward::Ending;
use crate::mousetrap::goal::Goal;

/// About how many endings there are, and some of the longest.
pub(super) fn sample_tree(goal: Goal) -> (f64, Vec<Ending>) {
    tree::size(goal.roots(), (256, 0), &mut Ending::add_longer)
}

/// About how many endings there are. With many suits, the few short endings that lead to most of
/// the decks slip through any sample, so the steady growth is projected from fewer suits.
pub(super) fn estimate_tree(goal: Goal) -> f64 {
    const SAMPLED_CARDS: usize = 24;
    let (suits, half) = (goal.pack.suits(), (SAMPLED_CARDS / 2 / goal.pack.ranks()).max(2));
    let size = |suits| sample_tree(Goal { pack: goal.pack.with_suits(suits), ..goal }).0;
    if suits <= 2 * half {
        return size(suits);
    }
    let (small, large) = (size(half), size(2 * half));
    large * libm::pow((large / small).max(1.0), suits as f64 / half as f64 - 2.0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mousetrap::{Game, Pack};

    #[test]
    fn the_estimate_is_near_the_size_of_wide_and_of_narrow_trees() {
        for game in [Game::Classic, Game::Modular, Game::Hlm] {
            for (ranks, suits) in [(1, 9), (4, 1), (10, 1), (4, 3), (3, 5), (2, 13)] {
                let goal = Goal::won(game, Pack::new(ranks, suits).unwrap());
                let size = Ending::depth_first(goal.roots(), |_, _| true).count();
                let ratio = estimate_tree(goal) / size as f64;
                assert!((0.5..2.0).contains(&ratio), "{goal:?}: {ratio}");
            }
        }
    }
}

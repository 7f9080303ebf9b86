//! The size of the backward search's tree, from a random sample of each level.

use std::ops::ControlFlow::Continue;

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::error::Result;
use crate::mousetrap::backward::Ending;
use crate::mousetrap::deck::{Deck, Pack};
use crate::mousetrap::goal::Goal;

/// Sampling stops at this many endings, which no search could visit.
pub(super) const LARGEST_TREE: f64 = 1e18;

/// About how many endings the search visits. With many suits, the few endings that go on to
/// fill the tree slip through any sample, so its steady growth is projected from fewer suits.
pub(super) fn estimate_tree(goal: Goal) -> Result<f64> {
    let pack = goal.pack;
    const SAMPLED_CARDS: usize = 24;
    let half = (SAMPLED_CARDS / 2 / pack.ranks()).max(2);
    let size = |suits: usize| {
        Ok(sample_tree(Goal { pack: Pack::new(pack.ranks() as u64, suits as u64)?, ..goal }).0)
    };
    if pack.suits() <= 2 * half {
        return size(pack.suits());
    }
    let (small, large) = (size(half)?, size(2 * half)?);
    Ok(large * (large / small).max(1.0).powf(pack.suits() as f64 / half as f64 - 2.0))
}

/// Follows a random sample of each level, whose mean branching is the growth to the next.
/// The seed is fixed, so every shard of a job decides alike. Also returns some won decks.
pub(super) fn sample_tree(goal: Goal) -> (f64, Vec<Deck>) {
    const SAMPLE: usize = 256;
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
    let mut sample = goal.roots();
    let (mut level, mut total) = (sample.len() as f64, 0.0);
    while !sample.is_empty() && total <= LARGEST_TREE {
        total += level;
        if sample[0].is_whole() {
            return (total, sample.iter().map(Ending::deck).collect());
        }
        let mut hits = Vec::new();
        for ending in &sample {
            _ = ending.for_each_hit(|rank, time| {
                hits.push((ending, rank, time));
                Continue::<()>(())
            });
        }
        level *= hits.len() as f64 / sample.len() as f64;
        let chosen = hits.sample(&mut rng, SAMPLE);
        sample = chosen.map(|&(ending, rank, time)| ending.undo(rank, time)).collect();
    }
    (total, Vec::new())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mousetrap::Game;
    use crate::mousetrap::backward::any_rank;

    #[test]
    fn the_estimate_is_near_the_size_of_wide_and_of_narrow_trees() {
        for game in [Game::Classic, Game::Modular, Game::Hlm] {
            for (ranks, suits) in [(1, 9), (4, 1), (10, 1), (4, 3), (3, 5), (2, 13)] {
                let (pack, mut size) = (Pack::new(ranks, suits).unwrap(), 0.0);
                for ending in Ending::shortest(game, pack, any_rank) {
                    _ = ending.walk(&any_rank, &mut |_| {
                        size += 1.0;
                        Continue::<()>(())
                    });
                }
                let ratio = estimate_tree(Goal::won(game, pack)).unwrap() / size;
                assert!((0.5..2.0).contains(&ratio), "{game:?} {pack:?}: {ratio}");
            }
        }
    }
}

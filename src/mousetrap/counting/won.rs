//! Exact counts of won decks and of their fates, by the backward construction.

use std::io;
use std::ops::ControlFlow::{Break, Continue};

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::fates::Fates;
use super::sliced::Sliced;
use crate::error::{Error, Result};
use crate::job::{Run, Shard};
use crate::mousetrap::backward::{Ending, any_rank, for_each_won_deck};
use crate::mousetrap::deck::{Deck, Pack};
use crate::mousetrap::game::Game;

/// Trees of more endings than these are years of work for the plain and the sliced search.
const LARGEST_PLAIN_TREE: f64 = 1e15;
const LARGEST_SLICED_TREE: f64 = 1e18;
/// Below this, setting up the sliced search costs more than it saves.
const SMALLEST_SLICED_TREE: f64 = 1e5;
/// The plain search is cut into at least this many units, where it has them.
const LEAST_UNITS: usize = 2048;

/// How many of the pack's decks are won; with a shard, its share of them.
///
/// A pack too large for any machine is refused at once.
pub fn count(game: Game, pack: Pack, shard: Shard, run: Run<'_>) -> Result<u64> {
    if let Some(sliced) = fast_search(game, pack)? {
        return Ok(sliced.count(shard, run));
    }
    let add = |decks: &mut u64, ending: &Ending| *decks += ending.count_decks();
    Ok(run.work_through(&shard.deal(units(game, pack)), || 0, add).into_iter().sum())
}

/// Calls `each` with every won deck, in constant memory.
pub fn list(game: Game, pack: Pack, mut each: impl FnMut(&Deck) -> io::Result<()>) -> Result<()> {
    fast_search(game, pack)?;
    let failure = for_each_won_deck(game, pack, |deck| each(deck).map_or_else(Break, Continue));
    failure.break_value().map_or(Ok(()), |error| Err(Error::Output(error)))
}

/// The fates of all won decks, one tally for each worker.
pub(super) fn fates(game: Game, pack: Pack, shard: Shard, run: Run<'_>) -> Result<Vec<Fates>> {
    Ok(match fast_search(game, pack)? {
        Some(sliced) => sliced.fates(shard, run),
        None => plain_fates(game, pack, shard, run),
    })
}

pub(super) fn plain_fates(game: Game, pack: Pack, shard: Shard, run: Run<'_>) -> Vec<Fates> {
    let tally = |fates: &mut Fates, ending: &Ending| {
        _ = ending.for_each_deck(&mut |deck| {
            fates.follow(deck);
            Continue::<()>(())
        });
    };
    run.work_through(&shard.deal(units(game, pack)), || Fates::new(game), tally)
}

/// The sliced search if it suits the pack, or an error if no search could finish.
fn fast_search(game: Game, pack: Pack) -> Result<Option<Sliced>> {
    let size = estimate_tree(game, pack)?;
    let sliced = Sliced::new(game, pack).filter(|_| size >= SMALLEST_SLICED_TREE);
    if size > if sliced.is_some() { LARGEST_SLICED_TREE } else { LARGEST_PLAIN_TREE } {
        return Err(too_many_decks(pack));
    }
    Ok(sliced)
}

pub(super) fn too_many_decks(pack: Pack) -> Error {
    Error::TooLarge(format!(
        "going through the decks of {} cards could never finish; `mousetrap sample` estimates the chance of a win",
        pack.cards()
    ))
}

/// About how many endings the search visits. With many suits, the few endings that go on to
/// fill the tree slip through any sample, so its steady growth is projected from fewer suits.
fn estimate_tree(game: Game, pack: Pack) -> Result<f64> {
    const SAMPLED_CARDS: usize = 24;
    let half = (SAMPLED_CARDS / 2 / pack.ranks()).max(2);
    let size = |suits: usize| Ok(sample_tree(game, Pack::new(pack.ranks() as u64, suits as u64)?));
    if pack.suits() <= 2 * half {
        return size(pack.suits());
    }
    let (small, large) = (size(half)?, size(2 * half)?);
    Ok(large * (large / small).max(1.0).powf(pack.suits() as f64 / half as f64 - 2.0))
}

/// Follows a random sample of each level, whose mean branching is the growth to the next.
/// The seed is fixed, so every shard of a job decides alike.
fn sample_tree(game: Game, pack: Pack) -> f64 {
    const SAMPLE: usize = 256;
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
    let mut sample = Ending::shortest(game, pack, any_rank);
    let (mut level, mut total) = (sample.len() as f64, 0.0);
    while !sample.is_empty() && total <= LARGEST_SLICED_TREE {
        total += level;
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
    total
}

fn units(game: Game, pack: Pack) -> Vec<Ending> {
    let mut endings = Ending::shortest(game, pack, any_rank);
    while endings.len() < LEAST_UNITS && endings.first().is_some_and(|ending| !ending.is_whole()) {
        endings = endings.iter().flat_map(Ending::longer).collect();
    }
    endings
}

#[cfg(test)]
mod tests {
    use super::*;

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
                let ratio = estimate_tree(game, pack).unwrap() / size;
                assert!((0.5..2.0).contains(&ratio), "{game:?} {pack:?}: {ratio}");
            }
        }
    }

    #[test]
    fn more_suits_are_never_accepted_after_fewer_were_refused() {
        for game in [Game::Classic, Game::Modular, Game::Hlm] {
            for ranks in 2..=6 {
                let is_refused =
                    |suits| fast_search(game, Pack::new(ranks, suits).unwrap()).is_err();
                let refused: Vec<bool> = (1..=120 / ranks).step_by(2).map(is_refused).collect();
                assert!(refused.is_sorted() && refused.contains(&true), "{game:?} {ranks}");
            }
        }
    }
}

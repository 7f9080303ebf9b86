//! The counts as plain functions.

use std::io;
use std::ops::ControlFlow::{Break, Continue};

use super::distribution::{By, Distribution};
use super::job::Count;
use super::tally::Tally;
use crate::error::{Error, Result};
use crate::job::{Run, Shard, complete};
use crate::mousetrap::backward::for_each_won_deck;
use crate::mousetrap::deck::{Deck, Pack};
use crate::mousetrap::game::Game;

/// How many of the pack's decks are won; with a shard, its share of them.
///
/// A pack too large for any machine is refused at once.
pub fn count(game: Game, pack: Pack, shard: Shard, run: Run<'_>) -> Result<u64> {
    Ok(complete(&Count::new(game, pack, None)?, shard, run).total() as u64)
}

/// The exact distribution; with a shard, its share of it.
///
/// A pack too large for any machine is refused at once.
pub fn distribution(
    game: Game,
    pack: Pack,
    by: By,
    shard: Shard,
    run: Run<'_>,
) -> Result<Distribution> {
    Ok(match complete(&Count::new(game, pack, Some(by))?, shard, run) {
        Tally::By(found) => found,
        Tally::Won(_) => Distribution::default(),
    })
}

/// Calls `each` with every won deck, in constant memory.
pub fn list(game: Game, pack: Pack, mut each: impl FnMut(&Deck) -> io::Result<()>) -> Result<()> {
    Count::new(game, pack, None)?;
    let failure = for_each_won_deck(game, pack, |deck| each(deck).map_or_else(Break, Continue));
    failure.break_value().map_or(Ok(()), |error| Err(Error::Output(error)))
}

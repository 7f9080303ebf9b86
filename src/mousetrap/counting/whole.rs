//! The counts as plain functions.

use std::io;
use std::ops::ControlFlow::{Break, Continue};

use super::distribution::{By, Distribution};
use super::job::Count;
use super::tally::Tally;
use super::way::Method;
use crate::error::{Error, Result};
use crate::job::{Shard, complete};
use crate::mousetrap::backward::Ending;
use crate::mousetrap::deck::{Deck, Pack};
use crate::mousetrap::game::Game;
use crate::mousetrap::goal::Goal;
use crate::run::Run;

/// How many of the pack's decks are won; with a shard, its share of them.
///
/// A pack too large for any machine is refused at once.
pub fn count(game: Game, pack: Pack, shard: Shard, run: Run<'_>) -> Result<u64> {
    Ok(tally(Count::new(Goal::won(game, pack), None)?, shard, run)?.total() as u64)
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
    Ok(match tally(Count::distribution(game, pack, by, None)?, shard, run)? {
        Tally::By(found) => found,
        Tally::Won(_) => Distribution::default(),
    })
}

fn tally(count: Count, shard: Shard, run: Run<'_>) -> Result<Tally> {
    let found = complete(&count, shard, run);
    run.go_on().map(|()| found)
}

/// The decks that [`list`] visits, as an iterator.
///
/// ```
/// use jimmy::mousetrap::{Game, Pack, won_decks};
///
/// let least = won_decks(Game::Classic, Pack::new(4, 1)?)?.min();
/// assert_eq!(least, Some("1 2 4 3".parse()?));
/// # Ok::<(), jimmy::Error>(())
/// ```
pub fn won_decks(game: Game, pack: Pack) -> Result<impl Iterator<Item = Deck>> {
    Goal::won(game, pack).decks()
}

/// Calls `each` with every won deck, in constant memory.
pub fn list(game: Game, pack: Pack, each: impl FnMut(&Deck) -> io::Result<()>) -> Result<()> {
    Goal::won(game, pack).list(each)
}

impl Goal {
    /// Its decks as an iterator, as [`won_decks`] gives them.
    pub fn decks(self) -> Result<impl Iterator<Item = Deck>> {
        Count::new(self, Some(Method::Backward))?;
        let endings = Ending::depth_first(self.roots(), |_, _| true);
        Ok(endings.filter(Ending::is_whole).map(|ending| ending.deck()))
    }

    /// Calls `each` with every deck of it, in constant memory. A pack that is too large for any
    /// machine is refused at once.
    ///
    /// ```
    /// use jimmy::mousetrap::{Goal, Pack};
    ///
    /// let mut decks = Vec::new();
    /// Goal::at_bound(Pack::new(3, 3)?).list(|deck| Ok(decks.push(*deck)))?;
    /// assert_eq!(decks.len(), 4);
    /// # Ok::<(), jimmy::Error>(())
    /// ```
    pub fn list(self, mut each: impl FnMut(&Deck) -> io::Result<()>) -> Result<()> {
        Count::new(self, Some(Method::Backward))?;
        let failure = self.for_each_deck(|deck| each(deck).map_or_else(Break, Continue));
        failure.break_value().map_or(Ok(()), |error| Err(Error::Output(error)))
    }
}

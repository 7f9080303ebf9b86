//! The set of decks that a question is about.
//!
//! That is usually the won decks of a pack. In He Loves Me, He Loves Me Not it may be only the decks
//! that score the *bound*, the best conceivable score.
//!
//! In that game a count never goes round the deck. So a card of rank 2 or more cannot be hit if all the
//! other cards in play are aces. The aces on top of it are hit one by one, and then the call 1 misses it.
//! That count meets only aces afterwards, so it fails, and the card is discarded or the game ends.
//!
//! If every card of rank 2 or more were hit, the last of them would be hit among aces alone. So one of
//! those cards is never hit. At best it is a 2, and the bound is the sum of every card but one 2.
//! For 10 ranks in 4 suits that is 4 * 55 - 2 = 218.

use std::ops::ControlFlow;

use super::backward::Ending;
use super::deck::{Pack, SmallDeck};
use super::game::Game;
use crate::choice::Choice;
use crate::error::{MousetrapError, Result};

/// The decks to count, list or sample: the won decks of a pack, or only those with the best
/// conceivable score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Goal {
    /// The game that is played.
    pub game: Game,
    /// The cards that the decks are made of.
    pub pack: Pack,
    /// Whether only the decks with the best conceivable score belong to the goal.
    pub at_bound: bool,
}

impl Goal {
    /// The goal that a user's arguments name: [`at_bound`](Self::at_bound()) if `at_bound` is true,
    /// and otherwise [`won`](Self::won).
    ///
    /// `at_bound` is refused outside [`Game::Hlm`], because in the other games every won deck
    /// scores the bound.
    pub fn new(game: Game, pack: Pack, at_bound: bool) -> Result<Self> {
        if at_bound && game != Game::Hlm {
            return Err(MousetrapError::BoundNeedsHlm { game: game.name() }.into());
        }
        Ok(Self { game, pack, at_bound })
    }

    /// The decks of `pack` that win `game`.
    pub fn won(game: Game, pack: Pack) -> Self {
        Self { game, pack, at_bound: false }
    }

    /// The decks of [`Game::Hlm`] in which every card is hit but one 2. No deck can score more.
    ///
    /// ```
    /// use jimmy::mousetrap::{Goal, Pack};
    ///
    /// assert_eq!(Goal::at_bound(Pack::new(10, 2)?).decks()?.count(), 656);
    /// # Ok::<(), jimmy::Error>(())
    /// ```
    pub fn at_bound(pack: Pack) -> Self {
        Self { game: Game::Hlm, pack, at_bound: true }
    }

    /// Calls `each` with every deck of the goal, until `each` breaks.
    pub(super) fn for_each_deck<B>(
        self,
        mut each: impl FnMut(&SmallDeck) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.roots().iter().try_for_each(|root| root.for_each_deck(&mut each))
    }

    /// The roots of the backward search: a pile of one card for each rank that can be the last card
    /// in a game of this goal.
    pub(super) fn roots(self) -> Vec<Ending> {
        let must_be_two = self.at_bound && self.game.leaves_a_card(self.pack);
        Ending::shortest(self.game, self.pack, |_, rank| rank == 2 || !must_be_two)
    }

    /// The best conceivable score: the sum of every card, less 2 if a won game leaves a card.
    pub(super) fn bound(self) -> u32 {
        self.pack.total() - if self.game.leaves_a_card(self.pack) { 2 } else { 0 }
    }
}

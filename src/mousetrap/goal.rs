//! Which decks a backward search builds.

use std::ops::ControlFlow;

use super::backward::Ending;
use super::deck::{Deck, Pack};
use super::game::Game;

/// The won decks of a pack, or those of them that make the best conceivable score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Goal {
    /// Which game.
    pub game: Game,
    /// Which cards.
    pub pack: Pack,
    /// Whether the card that a won deck leaves must be a 2. Where none is left, that asks nothing more.
    pub at_bound: bool,
}

impl Goal {
    /// The decks that are won.
    pub fn won(game: Game, pack: Pack) -> Self {
        Self { game, pack, at_bound: false }
    }

    /// The decks of [`Game::Hlm`] in which every card is hit but one 2. None can score more, as a
    /// last ace would be hit too. In the other games every won deck has the best score.
    ///
    /// ```
    /// use jimmy::mousetrap::{Count, Goal, Pack};
    /// use jimmy::{Run, job::Job};
    ///
    /// let job = Count::new(Goal::at_bound(Pack::new(10, 2)?), None)?;
    /// assert_eq!(job.solve(None, Run::default())?.total(), 656);
    /// # Ok::<(), jimmy::Error>(())
    /// ```
    pub fn at_bound(pack: Pack) -> Self {
        Self { game: Game::Hlm, pack, at_bound: true }
    }

    pub(super) fn for_each_deck<B>(
        self,
        mut each: impl FnMut(&Deck) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.roots().iter().try_for_each(|root| root.for_each_deck(&mut each))
    }

    /// The endings of one card.
    pub(super) fn roots(self) -> Vec<Ending> {
        let must_be_two = self.at_bound && self.game.leaves_a_card(self.pack);
        Ending::shortest(self.game, self.pack, |_, rank| rank == 2 || !must_be_two)
    }

    /// The highest conceivable score: every card, or all but one 2.
    pub(super) fn bound(self) -> u32 {
        self.pack.total() - if self.game.leaves_a_card(self.pack) { 2 } else { 0 }
    }
}

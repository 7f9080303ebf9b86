//! Which decks a backward search builds.

use super::backward::Ending;
use super::deck::Pack;
use super::game::Game;

/// The won decks of a pack, or those of them that make the best conceivable score.
#[derive(Clone, Copy, Debug)]
pub struct Goal {
    /// Which game.
    pub game: Game,
    /// Which cards.
    pub pack: Pack,
    /// Whether the card that a won deck leaves must be a 2. Where none is left, that asks nothing more.
    pub at_bound: bool,
}

impl Goal {
    pub(super) fn won(game: Game, pack: Pack) -> Self {
        Self { game, pack, at_bound: false }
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

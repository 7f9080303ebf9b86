//! Where a game is cut into its opening and its ending.

use crate::mousetrap::counting::frozen::{LONGEST_PART, MOST_BATCHED_CARDS, MOST_OPENINGS};
use crate::mousetrap::deck::Pack;
use crate::mousetrap::game::Game;

#[derive(Clone, Copy, Debug)]
pub(crate) struct BackwardBatched {
    pub(super) game: Game,
    pub(super) pack: Pack,
    pub(super) opening_len: usize,
}

impl BackwardBatched {
    /// The search, if the pack fits it. Modular hits have too many laps to list as openings.
    pub(crate) fn new(game: Game, pack: Pack) -> Option<Self> {
        // Just under half: an opening costs about as much to list as an ending, and is used for longer.
        let longest = ((pack.cards() - 1) / 2).min(LONGEST_PART);
        let opening_len =
            (1..=longest).rev().find(|&len| Self::orders(pack, len) <= MOST_OPENINGS)?;
        let fits = pack.cards() <= MOST_BATCHED_CARDS && pack.cards() - opening_len <= LONGEST_PART;
        (fits && game != Game::Modular).then_some(Self { game, pack, opening_len })
    }

    pub(super) fn ending_len(self) -> usize {
        self.pack.cards() - self.opening_len
    }

    /// At most how many orders `len` ranks have.
    pub(super) fn orders(pack: Pack, len: usize) -> u64 {
        (1..=len as u64).product::<u64>().min((pack.ranks() as u64).saturating_pow(len as u32))
    }

    /// One bit for each rank that can be hit with `len` cards left.
    pub(super) fn ranks_in_reach(self, len: usize) -> u64 {
        (2 << self.game.horizon(len, self.pack.ranks())) - 2
    }
}

//! Where the batched forward count cuts a game, and how a unit divides the cards.

use super::paths::Start;
use crate::mousetrap::counting::frozen::{
    Choice, LONGEST_ENDING, MOST_BATCHED_CARDS, MOST_ENDINGS, MOST_RANKS,
};
use crate::mousetrap::game::Game;
use crate::mousetrap::goal::Goal;

#[derive(Clone, Copy, Debug)]
pub(crate) struct ForwardBatched {
    pub(super) goal: Goal,
    pub(super) ending_len: usize,
}

/// How the pack's cards are divided between the two parts of a game. Ranks are renumbered as
/// *columns*, from 0 and with those of the ending first.
pub(super) struct Division {
    /// The rank of each column.
    pub(super) ranks: Vec<u8>,
    /// The copies of each column in the ending, for the columns that it has.
    pub(super) in_ending: Vec<u8>,
    pub(super) in_opening: Vec<u8>,
}

impl Division {
    /// Where the openings start: with the whole pack, of which the ending's cards are kept.
    pub(super) fn opening(&self, len: usize) -> Start<'_> {
        Start {
            len,
            ranks: &self.ranks,
            wanted: &self.in_opening,
            kept_columns: self.in_ending.len(),
        }
    }
}

impl ForwardBatched {
    /// The search, if the pack fits it.
    pub(crate) fn new(goal: Goal) -> Option<Self> {
        let (cards, ranks) = (goal.pack.cards(), goal.pack.ranks());
        // Both parts cost about as much to list at the half. A modular hit can come on many
        // laps, and an opening has a path for each.
        let half = if goal.game == Game::Modular { cards / 2 + 1 } else { cards.div_ceil(2) };
        let longest = half.min(LONGEST_ENDING).min(cards - 1);
        let orders = |len: usize| (1..=len).map(|cards| cards.min(ranks) as u64).product::<u64>();
        let ending_len = (2..=longest).rev().find(|&len| orders(len) <= MOST_ENDINGS)?;
        (cards <= MOST_BATCHED_CARDS && ranks <= MOST_RANKS).then_some(Self { goal, ending_len })
    }

    pub(crate) fn opening_len(self) -> usize {
        self.goal.pack.cards() - self.ending_len
    }

    pub(super) fn divide(self, choice: &Choice) -> Division {
        let (pack, copies) = (self.goal.pack, |&rank: &u8| choice[usize::from(rank) - 1]);
        let mut ranks = Vec::from_iter(1..=pack.ranks() as u8);
        ranks.sort_by_key(|rank| copies(rank) == 0);
        Division {
            in_ending: ranks.iter().map(copies).filter(|&copies| copies > 0).collect(),
            in_opening: ranks.iter().map(|rank| pack.suits() as u8 - copies(rank)).collect(),
            ranks,
        }
    }
}

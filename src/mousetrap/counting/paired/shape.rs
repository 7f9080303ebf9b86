//! Where the forward count cuts a game, and the sets of ranks that are its units.

use crate::mousetrap::game::Game;
use crate::mousetrap::goal::Goal;

/// A place is a bit of a `u32`.
const MOST_CARDS: usize = 32;
/// More than any count that could finish.
pub(super) const MOST_RANKS: usize = 24;
/// An ending is six pairs of cards.
pub(super) const LONGEST_ENDING: usize = 12;
/// The most orders of an ending's cards: listed, they take 30 MB.
const MOST_ORDERS: u64 = 4_000_000;

#[derive(Clone, Copy)]
pub(crate) struct Paired {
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

impl Paired {
    /// The search, if the pack fits it.
    pub(crate) fn new(goal: Goal) -> Option<Self> {
        let (cards, ranks) = (goal.pack.cards(), goal.pack.ranks());
        // Both parts cost about as much to list at the half. A modular hit can come on many
        // laps, and an opening has a path for each.
        let half = if goal.game == Game::Modular { cards / 2 + 1 } else { cards.div_ceil(2) };
        let longest = half.min(LONGEST_ENDING).min(cards - 1);
        let orders = |len: usize| (1..=len).map(|cards| cards.min(ranks) as u64).product::<u64>();
        let ending_len = (2..=longest).rev().find(|&len| orders(len) <= MOST_ORDERS)?;
        (cards <= MOST_CARDS && ranks <= MOST_RANKS).then_some(Self { goal, ending_len })
    }

    pub(crate) fn opening_len(self) -> usize {
        self.goal.pack.cards() - self.ending_len
    }

    /// Every choice of an ending's cards, as the copies of each rank.
    pub(super) fn choices(self) -> Vec<[u8; MOST_RANKS]> {
        let (ranks, suits) = (self.goal.pack.ranks(), self.goal.pack.suits());
        let mut choices = vec![([0; MOST_RANKS], self.ending_len)];
        for rank in 0..ranks {
            let room_after = (ranks - 1 - rank) * suits;
            let with_rank = |(mut copies, lacking): ([u8; MOST_RANKS], usize)| {
                (lacking.saturating_sub(room_after)..=lacking.min(suits)).map(move |taken| {
                    copies[rank] = taken as u8;
                    (copies, lacking - taken)
                })
            };
            choices = choices.into_iter().flat_map(with_rank).collect();
        }
        choices.into_iter().map(|(copies, _)| copies).collect()
    }

    pub(super) fn divide(self, choice: &[u8; MOST_RANKS]) -> Division {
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

//! Every number that decides which work a unit or a slice stands for. None of this is tuning.
//!
//! A change here changes fingerprints, and strands the checkpoints that were begun before it. So
//! add a split, and keep the old value for the old one. The costs, which may be tuned freely,
//! stand beside each plan. All here is in whole numbers, so that every machine decides alike.

use crate::mousetrap::deck::Pack;
use crate::mousetrap::game::Game;
use crate::mousetrap::goal::Goal;

/// The plain searches go deeper until they have this many units: backward, and forward.
pub(super) const LEAST_ENDINGS: usize = 2048;
pub(super) const LEAST_PATHS: usize = 4096;
/// The most cards of a batched search: a deck fits one AVX2 register, and a place is a bit of a `u32`.
pub(super) const MOST_BATCHED_CARDS: usize = 32;
/// The batched backward search: the most cards of an opening or an ending, which are the bytes of
/// a `u128`, and the most orders of an opening's ranks, which take about 10 MB.
pub(super) const LONGEST_PART: usize = 16;
pub(super) const MOST_OPENINGS: u64 = 400_000;
/// The batched forward search: the most ranks, the most cards of an ending, and the most orders
/// of those, which take 30 MB.
pub(super) const MOST_RANKS: usize = 24;
pub(super) const LONGEST_ENDING: usize = 12;
pub(super) const MOST_ENDINGS: u64 = 4_000_000;
/// With fewer decks than this, a distribution of all decks is not worth batches.
pub(super) const LEAST_BATCHED_DECKS: u128 = 100_000;
/// A unit of the table of successors is the decks that differ only in this many last cards.
pub(super) const UNIT_CARDS: usize = 8;
/// Split 2 is for packs of several suits and more cards than this, whose trees are lopsided.
pub(super) const MOST_EVEN_CARDS: usize = 16;

/// How many nodes make a hand when a tree is sliced; see `tree::slice`.
pub(super) fn hand_len(split: u32) -> usize {
    if split == 1 { 1 } else { 512 }
}

/// The same for the plain forward search, in which a node takes far longer to reach.
pub(super) fn path_hand_len(split: u32) -> usize {
    if split == 1 { 1 } else { 64 }
}

/// Some of a pack's cards, as the copies of each rank from 1.
pub(super) type Choice = [u8; MOST_BATCHED_CARDS];

/// Every choice of `len` cards, in dictionary order. These are the units of a batched search.
pub(super) fn choices(pack: Pack, len: usize) -> Vec<Choice> {
    let mut choices = vec![(Choice::default(), len as u8)];
    for rank in 0..pack.ranks() {
        let (suits, room_after) = (pack.suits() as u8, (pack.ranks() - 1 - rank) * pack.suits());
        let with_rank = |(mut copies, lacking): (Choice, u8)| {
            (lacking.saturating_sub(room_after as u8)..=lacking.min(suits)).map(move |taken| {
                copies[rank] = taken;
                (copies, lacking - taken)
            })
        };
        choices = choices.into_iter().flat_map(with_rank).collect();
    }
    choices.into_iter().map(|(copies, _)| copies).collect()
}

/// Whether the won decks are enough to repay the set-up of batches: about 10^5 backward steps.
pub(super) fn repays_batches(Goal { game, pack, .. }: Goal) -> bool {
    // The least suits for 1, 2, 3, ... ranks. The last entry holds for all further ranks.
    let least: &[usize] = match game {
        Game::Classic => &[usize::MAX, 12, 6, 4, 3, 2, 2, 2, 2, 1],
        Game::Modular => &[usize::MAX, 9, 5, 3, 2, 2, 2, 2, 1],
        Game::Hlm => &[usize::MAX, 12, 7, 5, 4, 3, 3, 3, 2],
    };
    pack.suits() >= least[pack.ranks().min(least.len()) - 1]
}

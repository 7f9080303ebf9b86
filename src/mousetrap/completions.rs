//! Counts the decks that a face-down game stands for, or finds one of them.
//!
//! A face-down game (see `forward`) fixes the ranks of its hits. Of the other cards it says only
//! which ranks are *barred*. A *completion* gives the remaining ranks to those cards, with no card
//! getting a barred rank. Each completion is one deck.
//!
//! For example, suppose that three cards are left for the ranks 1, 1 and 3, and that the 3 is barred
//! from the first card. Then the completions are 1 1 3 and 1 3 1.

use super::deck::{Pack, SmallDeck};
use super::forward::{Explorer, FaceDown};
use crate::arith::set_bits;

/// The most states that a [`Counter`] may be asked to hold. At 16 bytes each, they take 16 MiB.
pub(super) const MOST_STATES: u64 = 1 << 20;

/// Counts completions by dynamic programming, giving a rank to one card at a time.
///
/// A *state* says how many copies of each rank the cards so far have used. Those numbers are the
/// digits of the state's index, in mixed radix. With two 1s and one 3 to give out, there are 3 * 2
/// states. The buffers are kept from one game to the next.
#[derive(Default)]
pub(super) struct Counter {
    /// For each state, the number of ways to reach it.
    ways: Vec<u128>,
    /// The digit of each rank in the current state's index.
    digits: [Digit; RankSet::BITS as usize],
    /// For each face-down card, its barred ranks.
    barred: Vec<RankSet>,
}

/// Bit r stands for the rank r. Each rank at least doubles the number of states, so a pack within
/// [`MOST_STATES`] has at most 20 ranks.
type RankSet = u32;

/// One rank's digit of a state's index.
#[derive(Clone, Copy, Default)]
struct Digit {
    /// The digit's value: how many copies of the rank the current state has used.
    used: u8,
    /// The digit's greatest value: how many copies of the rank there are to give out.
    copies: u8,
    /// The digit's place value: what using one more copy adds to the index.
    stride: usize,
}

impl Counter {
    /// The number of completions of `game`. Its pack must need at most [`MOST_STATES`] states.
    pub(super) fn count(&mut self, game: &Explorer) -> u128 {
        self.barred.clear();
        self.barred.extend(game.face_down().map(|card| card.barred as RankSet));
        let ranks = game.unseen_ranks as RankSet;
        let mut states = 1;
        for rank in set_bits(ranks.into()) {
            let copies = game.unseen[rank];
            self.digits[rank] = Digit { used: 0, copies, stride: states };
            states *= usize::from(copies) + 1;
        }
        self.ways.clear();
        self.ways.resize(states, 0);
        self.ways[0] = 1;
        // The sum of the digits, which is the number of cards that have a rank in this state.
        let mut placed = 0;
        // The ranks of which this state has a copy left.
        let mut available = ranks;
        for state in 0..states - 1 {
            // The next card takes any available rank that is not barred from it.
            let ways = self.ways[state];
            if ways != 0 {
                for rank in set_bits((available & !self.barred[placed]).into()) {
                    self.ways[state + self.digits[rank].stride] += ways;
                }
            }
            // Add 1 to the digits, to match the next index. The lowest available rank takes the 1, and
            // the digits below it carry.
            let lowest = available.trailing_zeros() as usize;
            let carried = ranks & ((1 << lowest) - 1);
            for rank in set_bits(carried.into()) {
                placed -= usize::from(std::mem::take(&mut self.digits[rank].used));
            }
            let digit = &mut self.digits[lowest];
            digit.used += 1;
            placed += 1;
            available |= carried;
            available &= !(RankSet::from(digit.used == digit.copies) << lowest);
        }
        self.ways[states - 1]
    }
}

/// One deck that plays as `game` did, if there is any.
///
/// This is a bipartite matching between the face-down cards and the remaining copies of the ranks.
pub(super) fn any_completion(game: &Explorer, pack: Pack) -> Option<SmallDeck> {
    let mut copies = Vec::new();
    for rank in 1..=pack.ranks() as u8 {
        for _ in 0..game.unseen[usize::from(rank)] {
            copies.push(RankCopy { rank, holder: None });
        }
    }
    for card in game.face_down() {
        let mut is_tried = vec![false; copies.len()];
        if !match_card(card, &mut copies, &mut is_tried) {
            return None;
        }
    }
    let mut deck = pack.sorted();
    for copy in copies {
        deck.cards_mut()[usize::from(copy.holder?.dealt_at)] = copy.rank;
    }
    for hit in &game.hits {
        deck.cards_mut()[usize::from(hit.dealt_at)] = hit.rank;
    }
    Some(deck)
}

/// One remaining copy of a rank, and the card that is matched with it so far.
struct RankCopy {
    rank: u8,
    holder: Option<FaceDown>,
}

/// Matches `card` with one of the `copies`, and returns whether that was possible. It may move
/// earlier cards to other copies, along an augmenting path. `is_tried` marks the copies that this
/// search has already visited.
fn match_card(card: FaceDown, copies: &mut [RankCopy], is_tried: &mut [bool]) -> bool {
    for index in 0..copies.len() {
        if card.barred & (1 << copies[index].rank) != 0 || is_tried[index] {
            continue;
        }
        is_tried[index] = true;
        if copies[index].holder.is_none_or(|holder| match_card(holder, copies, is_tried)) {
            copies[index].holder = Some(card);
            return true;
        }
    }
    false
}

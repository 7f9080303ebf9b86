//! The backward construction: won decks are built by undoing hits, so each is met once.
//!
//! This is the plain form, for any game and pack. `sliced` is the fast one.

use std::ops::ControlFlow::{self, Continue};

use super::deck::{Deck, Pack};
use super::game::Game;
use crate::limits::MAX_CARDS;

/// The last part of a won game: the cards that are left just after a hit.
#[derive(Clone)]
pub(super) struct Ending {
    game: Game,
    pack: Pack,
    len: usize,
    bottom_first: [u8; MAX_CARDS],
    /// How many of each rank were hit earlier in the game; rank 1 is first.
    unused: [u8; MAX_CARDS],
}

/// Allows every rank at every length.
pub(super) fn any_rank(_len: usize, _rank: u8) -> bool {
    true
}

impl Ending {
    /// The endings of one card. Here and below, `allowed` says which rank may lengthen
    /// an ending to a given length.
    pub(super) fn shortest(
        game: Game,
        pack: Pack,
        allowed: impl Fn(usize, u8) -> bool,
    ) -> Vec<Self> {
        let unused = [pack.suits() as u8; MAX_CARDS];
        let empty = Self { game, pack, len: 0, bottom_first: [0; MAX_CARDS], unused };
        let lowest = 1 + u8::from(game.leaves_a_card(pack));
        (lowest..=pack.ranks() as u8)
            .rev()
            .filter(|&rank| allowed(1, rank))
            .map(|rank| empty.undo(rank, 1))
            .collect()
    }

    pub(super) fn is_whole(&self) -> bool {
        self.cards_to_add() == 0
    }

    pub(super) fn cards_to_add(&self) -> usize {
        self.pack.cards() - self.len
    }

    /// Its cards, bottom first.
    pub(super) fn ranks(&self) -> &[u8] {
        &self.bottom_first[..self.len]
    }

    /// How many of each rank are still to be added, from rank 1.
    pub(super) fn unused(&self) -> &[u8] {
        &self.unused[..self.pack.ranks()]
    }

    /// The won deck, once the ending is whole.
    pub(super) fn deck(&self) -> Deck {
        Deck::from_ranks(self.pack, self.ranks().iter().rev().copied())
    }

    /// Calls `each` with the rank and time of every hit that could have come just before,
    /// the highest rank first. A hit's time is how many cards were counted for it.
    pub(super) fn for_each_hit<B>(
        &self,
        mut each: impl FnMut(u8, usize) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let (len, ranks) = (self.len + 1, self.pack.ranks());
        // The card of rank v at place j from the bottom is called v, and so hit too soon,
        // if the time is v + j, or that plus whole turns of the deck or laps of the count.
        let mut soonest_clash = [u16::MAX; MAX_CARDS + 1];
        for (place, &rank) in (1..).zip(self.ranks()) {
            let time = place + u16::from(rank);
            let soonest = &mut soonest_clash[usize::from(time % len as u16)];
            *soonest = time.min(*soonest);
        }
        let horizon = self.game.horizon(len, ranks);
        for rank in (1..=ranks).rev().filter(|rank| self.unused[rank - 1] > 0) {
            let mut time = rank;
            while time <= horizon
                && time < soonest_clash[usize::from(time as u16 % len as u16)].into()
            {
                each(rank as u8, time)?;
                time += ranks;
            }
        }
        Continue(())
    }

    /// The ending before that hit.
    pub(super) fn undo(&self, rank: u8, time: usize) -> Self {
        let mut longer = self.clone();
        longer.len += 1;
        longer.unused[usize::from(rank) - 1] -= 1;
        // The hit card goes back on top, and then each card counted before it.
        let moved = (time - 1) % longer.len;
        let stayed = self.len - moved;
        longer.bottom_first[..stayed].copy_from_slice(&self.bottom_first[moved..self.len]);
        longer.bottom_first[stayed] = rank;
        longer.bottom_first[stayed + 1..longer.len].copy_from_slice(&self.bottom_first[..moved]);
        longer
    }

    /// The endings that are one hit longer.
    pub(super) fn longer(&self) -> Vec<Self> {
        let mut longer = Vec::new();
        _ = self.for_each_hit(|rank, time| {
            longer.push(self.undo(rank, time));
            Continue::<()>(())
        });
        longer
    }

    /// Visits this ending and, depth first, all that lead to it.
    pub(super) fn walk<B>(
        &self,
        allowed: &impl Fn(usize, u8) -> bool,
        visit: &mut impl FnMut(&Self) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        visit(self)?;
        if self.is_whole() {
            return Continue(());
        }
        self.for_each_hit(|rank, time| {
            if allowed(self.len + 1, rank) {
                self.undo(rank, time).walk(allowed, visit)
            } else {
                Continue(())
            }
        })
    }

    /// What [`walk`](Self::walk) visits from each of `roots`, as an iterator.
    pub(super) fn depth_first(
        roots: Vec<Self>,
        allowed: impl Fn(usize, u8) -> bool,
    ) -> impl Iterator<Item = Self> {
        let mut stack = Vec::from_iter(roots.into_iter().rev());
        std::iter::from_fn(move || {
            let (ending, older) = (stack.pop()?, stack.len());
            if !ending.is_whole() {
                _ = ending.for_each_hit(|rank, time| {
                    stack.extend(allowed(ending.len + 1, rank).then(|| ending.undo(rank, time)));
                    Continue::<()>(())
                });
            }
            stack[older..].reverse();
            Some(ending)
        })
    }

    /// Visits the won decks that end this way.
    pub(super) fn for_each_deck<B>(
        &self,
        each: &mut impl FnMut(&Deck) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.walk(&any_rank, &mut |ending| {
            if ending.is_whole() { each(&ending.deck()) } else { Continue(()) }
        })
    }

    /// How many won decks end this way.
    pub(super) fn count_decks(&self) -> u64 {
        let mut decks = u64::from(self.is_whole());
        _ = self.for_each_hit(|rank, time| {
            decks += if self.cards_to_add() == 1 { 1 } else { self.undo(rank, time).count_decks() };
            Continue::<()>(())
        });
        decks
    }
}

/// Visits every won deck.
pub(super) fn for_each_won_deck<B>(
    game: Game,
    pack: Pack,
    mut each: impl FnMut(&Deck) -> ControlFlow<B>,
) -> ControlFlow<B> {
    Ending::shortest(game, pack, any_rank)
        .iter()
        .try_for_each(|ending| ending.for_each_deck(&mut each))
}

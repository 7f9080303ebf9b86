//! A sequence of shuffles, done any number of times.
//!
//! Many sequences have a [formula](super::formula). The others are answered from the cycles of
//! their permutation. When 7 cards are riffled with 2 in the top packet, cards move round the
//! positions 1, 5, 3 and round 2, 7, 6, 4. So the deck is restored after lcm(3, 4) = 12 shuffles.

use std::fmt;

use bitvec::prelude::*;
use dashu_int::UBig;

use super::formula::Formula;
use super::moves::Move;
use super::names::{MOST_CARDS_IN_MEMORY, Names};
use super::perfect::Shuffle;
use crate::arith::gcd;
use crate::error::{Error, Result, ShuffleError};

/// The most single moves through which a card is followed, in a deck that is too large to hold in
/// memory. A smaller deck needs no limit. In a deck of N cards, a card is back at its start within N
/// sequences. If it is back after t sequences, the number of sequences left is reduced modulo t.
const MOST_MOVES_FOLLOWED: u128 = 100_000_000;

/// A sequence of moves on a deck of one size. In every method, `times` counts whole sequences, and
/// a negative count undoes them.
///
/// A [`Cut`](Move::Cut) has no formula, and nor have most mixed sequences of an even deck. Without a
/// formula, a deck of more than 5 * 10^7 cards has three limits. Its [`order`](Self::order) is
/// refused, its [`deck`](Self::deck) is given only for `times` from -1 to 1, and
/// [`position`](Self::position) follows a card through at most 10^8 moves.
///
/// ```
/// use jimmy::shuffle::{Move, Routine};
///
/// let cut = Routine::new(7, [Move::Cut(2)])?;
/// assert_eq!(Vec::from_iter(cut.deck(1)?), [3, 4, 5, 6, 1, 7, 2]);
/// let mixed = Routine::new(52, Move::sequence("IIOI")?)?;
/// assert_eq!(mixed.position(1, 1)?, 14);
/// # Ok::<(), jimmy::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Routine {
    pub(super) cards: u64,
    pub(super) moves: Vec<Move>,
    formula: Option<Formula>,
}

impl Routine {
    /// The `moves` on a deck of `cards`, which must be at least 1. An empty sequence moves no card.
    pub fn new(cards: u64, moves: impl Into<Vec<Move>>) -> Result<Self> {
        Error::check_range("the number of cards", cards, 1..=u64::MAX)?;
        let moves = moves.into();
        for one_move in &moves {
            if let Move::Cut(top) | Move::StraightCut(top) = *one_move {
                Error::check_range("the cut", top, 0..=cards)?;
            }
        }
        Ok(Self { cards, formula: Formula::of(cards, &moves), moves })
    }

    /// The moves of the sequence, in order.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// How many times the sequence must be done to restore the deck.
    ///
    /// ```
    /// # use jimmy::shuffle::{Move, Routine};
    /// let order = Routine::new(1002, [Move::Cut(101)])?.order()?;
    /// assert_eq!(order.to_i128(), Some(5_812_104_600));
    /// # Ok::<(), jimmy::Error>(())
    /// ```
    pub fn order(&self) -> Result<Order> {
        if let Some(formula) = self.formula {
            return Ok(Order(formula.order().into()));
        }
        self.check_fits_in_memory()?;
        // The distinct lengths, ascending. They add up to at most the number of cards, so they are few.
        let mut lengths = Vec::new();
        let mut is_visited = bitvec![0; self.cards as usize];
        for start in 0..self.cards {
            let mut length = 0;
            self.walk_cycle(start, &mut is_visited, |_| length += 1);
            if length > 0
                && let Err(place) = lengths.binary_search(&length)
            {
                lengths.insert(place, length);
            }
        }
        let lcm = |order: UBig, length: u64| &order * (length / gcd(&order % length, length));
        Ok(Order(lengths.into_iter().fold(UBig::ONE, lcm)))
    }

    /// Where `card` lies after the sequence is done `times` times.
    pub fn position(&self, card: u64, times: i128) -> Result<u64> {
        Error::check_range("the card", card, 1..=self.cards)?;
        if let Some(formula) = self.formula {
            return Ok(formula.position(card, times));
        }
        let mut times_left = times.unsigned_abs();
        let shuffles = times_left.saturating_mul(self.moves.len() as u128);
        if shuffles > MOST_MOVES_FOLLOWED && self.cards > MOST_CARDS_IN_MEMORY {
            return Err(Error::Shuffle(ShuffleError::TooManyShuffles {
                shuffles,
                most_shuffles: MOST_MOVES_FOLLOWED,
                most_cards: MOST_CARDS_IN_MEMORY,
            }));
        }
        let mut position = card - 1;
        let mut times_done = 0;
        while times_left > 0 {
            position = self.once(position, times > 0);
            times_left -= 1;
            times_done += 1;
            if position == card - 1 {
                // The card is back where it began, so whole trips round its cycle can be skipped.
                times_left %= times_done;
            }
        }
        Ok(position + 1)
    }

    /// Where `card` lies after `count` single moves, as the sequence is done over and over. A
    /// negative count undoes the moves, the sequence's last move first.
    ///
    /// ```
    /// # use jimmy::shuffle::{Move, Routine};
    /// let routine = Routine::new(52, Move::sequence("in in out")?)?;
    /// assert_eq!(routine.position_after_moves(1, 4)?, 14);
    /// # Ok::<(), jimmy::Error>(())
    /// ```
    pub fn position_after_moves(&self, card: u64, count: i128) -> Result<u64> {
        let length = self.moves.len().max(1) as i128;
        let mut position = self.position(card, count.div_euclid(length))? - 1;
        for one_move in &self.moves[..count.rem_euclid(length) as usize] {
            position = one_move.forward(self.cards, position);
        }
        Ok(position + 1)
    }

    /// The cards from the top after the sequence is done `times` times.
    pub fn deck(&self, times: i128) -> Result<impl Iterator<Item = u64>> {
        self.check_can_deal(times)?;
        Ok(self.deal(times))
    }

    /// Each step's number and deck, from step 0 to `times`. If `times` is `None`, the steps go on
    /// until the deck is restored.
    ///
    /// ```
    /// # use jimmy::shuffle::{Move, Routine};
    /// let routine = Routine::new(4, [Move::Out])?;
    /// let decks = routine.steps(None)?.map(|(_, deck)| Vec::from_iter(deck));
    /// assert_eq!(Vec::from_iter(decks), [[1, 2, 3, 4], [1, 3, 2, 4], [1, 2, 3, 4]]);
    /// # Ok::<(), jimmy::Error>(())
    /// ```
    pub fn steps(
        &self,
        times: Option<i128>,
    ) -> Result<impl Iterator<Item = (i128, impl Iterator<Item = u64>)>> {
        let last = self.last_step(times)?;
        self.check_can_deal(last)?;
        Ok(steps_to(last).map(|step| (step, self.deal(step))))
    }

    /// Each step's number and the position of `card`, for the steps that [`steps`](Self::steps) gives.
    ///
    /// ```
    /// # use jimmy::shuffle::{Move, Routine};
    /// let routine = Routine::new(7, [Move::Cut(2)])?;
    /// assert_eq!(Vec::from_iter(routine.journey(1, Some(2))?), [(0, 1), (1, 5), (2, 3)]);
    /// # Ok::<(), jimmy::Error>(())
    /// ```
    pub fn journey(
        &self,
        card: u64,
        times: Option<i128>,
    ) -> Result<impl Iterator<Item = (i128, u64)>> {
        Error::check_range("the card", card, 1..=self.cards)?;
        let last = self.last_step(times)?;
        let next = move |&position: &u64| Some(self.once(position - 1, last > 0) + 1);
        Ok(steps_to(last).zip(std::iter::successors(Some(card), next)))
    }

    /// Where `card` lies after each move of the sequence, done once.
    ///
    /// ```
    /// # use jimmy::shuffle::{Move, Routine};
    /// let routine = Routine::new(52, Move::sequence("in in out")?)?;
    /// assert_eq!(Vec::from_iter(routine.trail(1)?), [2, 4, 7]);
    /// # Ok::<(), jimmy::Error>(())
    /// ```
    pub fn trail(&self, card: u64) -> Result<impl Iterator<Item = u64>> {
        Error::check_range("the card", card, 1..=self.cards)?;
        Ok(self.moves.iter().scan(card, |position, one_move| {
            *position = one_move.forward(self.cards, *position - 1) + 1;
            Some(*position)
        }))
    }

    /// The last step to show: `times` if it is given, and otherwise the step that restores the deck.
    pub(super) fn last_step(&self, times: Option<i128>) -> Result<i128> {
        match times {
            Some(times) => Ok(times),
            None => Ok(self.order()?.to_i128().unwrap_or(i128::MAX)),
        }
    }

    /// Fails if there are names, but not one for each card.
    pub(super) fn check_names(&self, names: Option<&Names>) -> Result<()> {
        let count = names.map_or(self.cards, Names::cards);
        Error::check_range("the number of names", count, self.cards..=self.cards)
    }

    fn check_fits_in_memory(&self) -> Result<()> {
        if self.cards > MOST_CARDS_IN_MEMORY {
            let most_cards = MOST_CARDS_IN_MEMORY;
            return Err(ShuffleError::DeckTooLarge { cards: self.cards, most_cards }.into());
        }
        Ok(())
    }

    /// Fails unless the deck can be dealt at every step from 0 to `times`.
    pub(super) fn check_can_deal(&self, times: i128) -> Result<()> {
        let needs_cycles = self.formula.is_none() && times.unsigned_abs() > 1;
        if needs_cycles { self.check_fits_in_memory() } else { Ok(()) }
    }

    /// Where the whole sequence takes a position, or where undoing it does if `forward` is false.
    /// Both positions count from 0.
    #[inline]
    fn once(&self, position: u64, forward: bool) -> u64 {
        if forward {
            self.moves.iter().fold(position, |position, it| it.forward(self.cards, position))
        } else {
            self.moves.iter().rfold(position, |position, it| it.backward(self.cards, position))
        }
    }

    /// Calls `visit` with each position of the cycle through `start`, and marks it as visited. If `start`
    /// is marked already, it does nothing.
    #[inline]
    fn walk_cycle(&self, start: u64, is_visited: &mut BitSlice, mut visit: impl FnMut(u64)) {
        let mut position = start;
        while !is_visited.replace(position as usize, true) {
            visit(position);
            position = self.once(position, true);
        }
    }

    /// Calls `each` with every cycle: the positions, from 0, in the order in which a card visits them.
    fn for_each_cycle(&self, mut each: impl FnMut(&[u32])) {
        let mut is_visited = bitvec![0; self.cards as usize];
        let mut cycle = Vec::new();
        for start in 0..self.cards {
            cycle.clear();
            self.walk_cycle(start, &mut is_visited, |position| cycle.push(position as u32));
            if !cycle.is_empty() {
                each(&cycle);
            }
        }
    }

    /// The cards from the top after `times` sequences. [`Self::check_can_deal`] must have passed.
    pub(super) fn deal(&self, times: i128) -> Box<dyn Iterator<Item = u64> + Send + '_> {
        if let Some(formula) = self.formula {
            return formula.deck(self.cards, times);
        }
        if times.unsigned_abs() <= 1 {
            // Running the sequence the other way takes a position to the card that is there.
            let card_at = move |at| if times == 0 { at } else { self.once(at, times < 0) };
            return Box::new((0..self.cards).map(move |position| card_at(position) + 1));
        }
        let mut deck = vec![0; self.cards as usize];
        self.for_each_cycle(|cycle| {
            // Each card moves `times` places along its cycle.
            let (earlier, later) = cycle.split_at(times.rem_euclid(cycle.len() as i128) as usize);
            for (&position, &card) in later.iter().chain(earlier).zip(cycle) {
                deck[position as usize] = card;
            }
        });
        Box::new(deck.into_iter().map(|card| u64::from(card) + 1))
    }
}

/// 0, 1, 2, ... or 0, -1, -2, ... as far as `last`.
pub(super) fn steps_to(last: i128) -> impl Iterator<Item = i128> {
    (0..=last.saturating_abs()).map(move |step| step * last.signum())
}

impl From<Shuffle> for Routine {
    fn from(Shuffle { cards, only_move, .. }: Shuffle) -> Self {
        Self { cards, formula: Formula::of(cards, &[only_move]), moves: vec![only_move] }
    }
}

/// How many times a [`Routine`] must be done to restore the deck. It can exceed 128 bits, and is
/// displayed exactly, in decimal.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Order(UBig);

impl Order {
    /// The order, if it fits in an `i128`, which is the type of `times`.
    pub fn to_i128(&self) -> Option<i128> {
        i128::try_from(&self.0).ok()
    }
}

impl fmt::Display for Order {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

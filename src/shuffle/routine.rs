//! A sequence of shuffles of one deck, done any number of times.

use std::collections::BTreeSet;

use bitvec::prelude::*;
use dashu_int::UBig;

use super::affine::Affine;
use super::moves::Move;
use super::perfect::{Kind, Shuffle};
use crate::arith::gcd;
use crate::error::{Error, Result};

/// The largest deck that is followed card by card: 400 MB at most.
pub const MOST_CARDS: u64 = 50_000_000;
/// In a larger deck, one card is followed through at most so many shuffles.
const MOST_MOVES: u128 = 100_000_000;

/// Cards and positions count from 1 at the top.
pub struct Routine {
    pub(super) cards: u64,
    pub(super) moves: Vec<Move>,
    affine: Option<Affine>,
}

impl Routine {
    /// For a deck of 1 or more cards. No moves at all leave it as it is.
    pub fn new(cards: u64, moves: Vec<Move>) -> Result<Self> {
        Error::check_range("the number of cards", cards, 1..=u64::MAX)?;
        for kind in &moves {
            if let Move::Cut(top) = *kind {
                Error::check_range("the cut", top, 0..=cards)?;
            }
        }
        Ok(Self { cards, affine: Affine::of(cards, &moves), moves })
    }

    /// One perfect shuffle.
    pub fn perfect(cards: u64, kind: Kind) -> Result<Self> {
        Ok(Shuffle::new(cards, kind)?.into())
    }

    /// How many there are.
    pub fn cards(&self) -> u64 {
        self.cards
    }

    /// Refuses a deck that is too large for its cards to be followed one by one.
    fn check_size(&self) -> Result<()> {
        let refusal =
            || format!("that needs the whole deck, which may then have up to {MOST_CARDS} cards");
        if self.cards <= MOST_CARDS { Ok(()) } else { Err(Error::TooLarge(refusal())) }
    }

    /// Where it takes a position, or where a position's card came from. From 0.
    fn once(&self, position: u64, forward: bool) -> u64 {
        if forward {
            self.moves.iter().fold(position, |position, kind| kind.forward(self.cards, position))
        } else {
            self.moves.iter().rfold(position, |position, kind| kind.backward(self.cards, position))
        }
    }

    fn for_each_cycle(&self, mut each: impl FnMut(&[u32])) -> Result<()> {
        self.check_size()?;
        let (mut is_met, mut cycle) = (bitvec![0; self.cards as usize], Vec::new());
        for first in 0..self.cards {
            let mut position = first;
            cycle.clear();
            while !is_met.replace(position as usize, true) {
                cycle.push(position as u32);
                position = self.once(position, true);
            }
            if !cycle.is_empty() {
                each(&cycle);
            }
        }
        Ok(())
    }

    /// How often it must be done to restore the deck. That may be far past 64 bits.
    pub fn order(&self) -> Result<UBig> {
        if let Some(affine) = self.affine {
            return Ok(affine.order(self.moves.len() as u64).into());
        }
        let mut lengths = BTreeSet::new();
        self.for_each_cycle(|cycle| _ = lengths.insert(cycle.len() as u64))?;
        Ok(lengths
            .into_iter()
            .fold(UBig::ONE, |order, length| &order * (length / gcd(&order % length, length))))
    }

    /// Where `card` lies after `times` of it; a negative count undoes it.
    pub fn position(&self, card: u64, times: i128) -> Result<u64> {
        Error::check_range("the card", card, 1..=self.cards)?;
        if let Some(affine) = self.affine {
            return Ok(affine.power(times).apply(card - 1) + 1);
        }
        let (mut position, mut left) = (card - 1, times.unsigned_abs());
        if left.saturating_mul(self.moves.len() as u128) > MOST_MOVES {
            self.check_size()?;
        }
        let mut done = 0;
        while left > 0 {
            (position, left, done) = (self.once(position, times > 0), left - 1, done + 1);
            if position == card - 1 {
                left %= done;
            }
        }
        Ok(position + 1)
    }

    /// The cards from the top after `times` of it.
    pub fn deck(&self, times: i128) -> Result<Box<dyn Iterator<Item = u64> + '_>> {
        let positions = 0..self.cards;
        if let Some(back) = self.affine.map(|affine| affine.power(times).power(-1)) {
            return Ok(Box::new(positions.map(move |position| back.apply(position) + 1)));
        }
        if times.unsigned_abs() <= 1 {
            return Ok(Box::new(positions.map(move |position| {
                1 + if times == 0 { position } else { self.once(position, times < 0) }
            })));
        }
        self.check_size()?;
        let mut deck = vec![0; self.cards as usize];
        self.for_each_cycle(|cycle| {
            let (earlier, later) = cycle.split_at(times.rem_euclid(cycle.len() as i128) as usize);
            later
                .iter()
                .chain(earlier)
                .zip(cycle)
                .for_each(|(&position, &card)| deck[position as usize] = card);
        })?;
        Ok(Box::new(deck.into_iter().map(|card| u64::from(card) + 1)))
    }
}

impl From<Shuffle> for Routine {
    fn from(Shuffle { cards, fixed_on_top, .. }: Shuffle) -> Self {
        let moves = vec![if fixed_on_top == 1 { Move::Out } else { Move::In }];
        Self { cards, affine: Affine::of(cards, &moves), moves }
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::arith::plain::seeded;

    /// With the cards in hand.
    fn deal(deck: &[u64], kind: Move) -> Vec<u64> {
        let top_first = |top: &[u64], other: &[u64]| {
            Vec::from_iter((0..deck.len()).map(|at| [top, other][at % 2][at / 2]))
        };
        match kind {
            Move::Out => {
                top_first(&deck[..deck.len().div_ceil(2)], &deck[deck.len().div_ceil(2)..])
            }
            Move::In => top_first(&deck[deck.len() / 2..], &deck[..deck.len() / 2]),
            Move::Cut(top) => {
                let (mut top, mut rest, mut pile) =
                    (deck[..top as usize].to_vec(), deck[top as usize..].to_vec(), Vec::new());
                while pile.len() < deck.len() {
                    pile.extend(top.pop().into_iter().chain(rest.pop()));
                }
                pile.into_iter().rev().collect()
            }
        }
    }

    #[test]
    fn every_answer_matches_dealing_the_cards() {
        let mut rng = seeded();
        for round in 0..1500 {
            let cards = 1 + round % 25;
            let moves = match round % 3 {
                0 => vec![Move::Cut(rng.random_range(0..=cards))],
                _ => Vec::from_iter(
                    (0..rng.random_range(0..5))
                        .map(|_| if rng.random() { Move::In } else { Move::Out }),
                ),
            };
            let (routine, mut decks) =
                (Routine::new(cards, moves.clone()).unwrap(), vec![Vec::from_iter(1..=cards)]);
            while decks.len() == 1 || decks[decks.len() - 1] != decks[0] {
                decks.push(
                    moves
                        .iter()
                        .fold(decks[decks.len() - 1].clone(), |deck, &kind| deal(&deck, kind)),
                );
            }
            let order = decks.len() - 1;
            assert_eq!(routine.order().unwrap(), order.into(), "{cards} {moves:?}");
            for times in [0, 1, -1, 2, -7, u64::MAX.into()] {
                let expected = &decks[i128::rem_euclid(times, order as i128) as usize];
                assert_eq!(
                    &Vec::from_iter(routine.deck(times).unwrap()),
                    expected,
                    "{cards} {moves:?} {times}"
                );
                assert!(
                    (1..)
                        .zip(expected)
                        .all(|(at, &card)| routine.position(card, times).unwrap() == at)
                );
            }
        }
    }
}

//! One kind of perfect shuffle, repeated. A formula answers every question, for any deck.

use super::affine::Affine;
use super::moves::{Kind, Move};
use crate::error::{Error, Result};

/// One kind of shuffle on a deck of one size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shuffle {
    pub(super) cards: u64,
    pub(super) kind: Move,
    affine: Affine,
}

impl Shuffle {
    /// For a deck of 1 or more cards.
    pub fn new(cards: u64, kind: Kind) -> Result<Self> {
        Error::check_range("the number of cards", cards, 1..=u64::MAX)?;
        let kind = Move::perfect(kind, cards);
        Ok(Self { cards, kind, affine: Affine::perfect(cards, kind == Move::In) })
    }

    /// How many shuffles first restore the deck: 1 if no card moves.
    pub fn order(self) -> u64 {
        self.affine.order_of_one()
    }

    /// Where `card` lies after `times` shuffles; a negative count unshuffles.
    pub fn position(self, card: u64, times: i128) -> Result<u64> {
        Error::check_range("the card", card, 1..=self.cards)?;
        Ok(self.affine.position(card, times))
    }

    /// The cards from the top after `times` shuffles, in constant memory.
    pub fn deck(self, times: i128) -> impl Iterator<Item = u64> {
        self.affine.deck(self.cards, times)
    }
}

//! The three perfect shuffles.

use crate::arith::{Montgomery, mul_mod, order_of_two, pow2_mod};
use crate::error::{Error, Result};

/// Which perfect shuffle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Kind {
    /// The statement's: out if N is even, in if odd. 6 cards: 1 4 2 5 3 6. 5 cards: 3 1 4 2 5
    #[default]
    Jimmy,
    /// The top card goes second. 6 cards: 4 1 5 2 6 3. 5 cards: 3 1 4 2 5
    In,
    /// The top card stays on top. 6 cards: 1 4 2 5 3 6. 5 cards: 1 4 2 5 3
    Out,
}

impl Kind {
    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Jimmy => "jimmy",
            Self::In => "in",
            Self::Out => "out",
        }
    }
}

/// One kind of shuffle on a deck of one size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shuffle {
    pub(super) cards: u64,
    /// How many cards stay on top: 1 in an out-shuffle.
    pub(super) fixed_on_top: u64,
    /// The cards below those are numbered from 1, and doubled modulo this odd number.
    /// One that it numbers is the bottom card, which stays.
    modulus: u64,
}

impl Shuffle {
    /// For a deck of 1 or more cards.
    pub fn new(cards: u64, kind: Kind) -> Result<Self> {
        Error::check_range("the number of cards", cards, 1..=u64::MAX)?;
        let is_out = kind == Kind::Out || (kind == Kind::Jimmy && cards.is_multiple_of(2));
        let fixed_on_top = u64::from(is_out);
        Ok(Self { cards, fixed_on_top, modulus: (cards - fixed_on_top) | 1 })
    }

    /// How many shuffles first restore the deck: 1 if no card moves.
    pub fn order(self) -> u64 {
        order_of_two(self.modulus)
    }

    /// Where `card` lies after `times` shuffles; a negative count unshuffles.
    pub fn position(self, card: u64, times: i128) -> Result<u64> {
        Error::check_range("the card", card, 1..=self.cards)?;
        Ok(self.multiply(card, self.power_of_two(times.unsigned_abs(), times < 0)))
    }

    /// The cards from the top after `times` shuffles, in constant memory.
    pub fn deck(self, times: i128) -> impl Iterator<Item = u64> {
        let factor = self.power_of_two(times.unsigned_abs(), times > 0);
        (1..=self.cards).map(move |position| self.multiply(position, factor))
    }

    fn multiply(self, position: u64, factor: u64) -> u64 {
        match position - self.fixed_on_top {
            number if number == self.modulus => position,
            number => mul_mod(number, factor, self.modulus) + self.fixed_on_top,
        }
    }

    /// 2^exponent, or its inverse.
    fn power_of_two(self, exponent: u128, inverse: bool) -> u64 {
        let exponent = u64::try_from(exponent)
            .unwrap_or_else(|_| (exponent % u128::from(self.order())) as u64);
        if !inverse || exponent == 0 {
            return pow2_mod(exponent, self.modulus);
        }
        let ring = Montgomery::new(self.modulus);
        ring.decode(ring.pow(ring.encode(self.modulus / 2 + 1), exponent))
    }
}

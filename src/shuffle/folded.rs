//! The milk shuffle and Monge's shuffle, as doubling and halving up to sign.
//!
//! A card's *height* is the number of cards under it. With 6 cards, the milk shuffle doubles each
//! height modulo 11, and *folds* a result h above 5 back to 11 - h. So the heights 0 1 2 3 4 5 go to
//! 0 2 4 5 3 1.
//!
//! Monge's shuffle multiplies each height by the inverse of 2, and folds the result. In an odd deck
//! of N cards its modulus is 2N - 1, like the milk shuffle's. In an even deck it moves the bottom card
//! too, so there the heights start at 1 and the modulus is 2N + 1.

use super::moves::Move;
use crate::arith::{Factors, Montgomery, gcd, order_of_two, pow_mod_wide};
use crate::number::wide_order;

/// The map that multiplies each height by 2^`doublings`, and folds the result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Folded {
    /// Twice the number of cards, plus or minus 1. It may have 65 bits.
    modulus: u128,
    /// The number of milk shuffles minus the number of Monge shuffles.
    doublings: i64,
}

impl Folded {
    /// The moves as one map, if all are milk or Monge shuffles with one modulus.
    pub(super) fn of(cards: u64, moves: &[Move]) -> Option<Self> {
        let twice = 2 * u128::from(cards);
        let map_of = |one_move: Move| match one_move {
            Move::Milk => Some(Self { modulus: twice - 1, doublings: 1 }),
            Move::Monge if cards % 2 == 1 => Some(Self { modulus: twice - 1, doublings: -1 }),
            Move::Monge => Some(Self { modulus: twice + 1, doublings: -1 }),
            _ => None,
        };
        let (&first, rest) = moves.split_first()?;
        let mut composed = map_of(first)?;
        for &next in rest {
            let next = map_of(next).filter(|map| map.modulus == composed.modulus)?;
            composed.doublings += next.doublings;
        }
        Some(composed)
    }

    /// Where `card` is after this map is done `times` times. The card and the result count from 1.
    pub(super) fn position(self, card: u64, times: i128) -> u64 {
        let ring = Montgomery::new(self.modulus);
        let factor = self.factor(times.unsigned_abs(), times < 0);
        // Only the height is put in Montgomery form. Its Montgomery product with the ordinary number
        // `factor` is then an ordinary number.
        self.position_of(ring.mul(ring.encode(self.height(card)), factor))
    }

    /// The cards from the top, numbered from 1, after this map is done `times` times.
    pub(super) fn deck(self, cards: u64, times: i128) -> impl Iterator<Item = u64> {
        let ring = Montgomery::new(self.modulus);
        // `factor` is that of the inverse map, so the card now at height h began at h * `factor`, before
        // folding. The card under it began at (h - 1) * `factor`, so each card takes one subtraction.
        let factor = self.factor(times.unsigned_abs(), times > 0);
        let top = ring.mul(ring.encode(self.height(1)), factor);
        let heights = std::iter::successors(Some(top), move |&above| Some(ring.sub(above, factor)));
        (0..cards).zip(heights).map(move |(_, height)| self.position_of(height))
    }

    /// How often this map must be done to restore the deck. Folding ignores signs, so a factor of
    /// -1 restores the deck just as 1 does.
    pub(super) fn order(self) -> u64 {
        let order_of_2 = self.order_of_two();
        let reaches_minus_one =
            order_of_2.is_multiple_of(2) && is_minus_one(order_of_2 / 2, self.modulus);
        // The order of one shuffle is less than half the modulus, so it fits in 64 bits.
        let order_of_shuffle = if reaches_minus_one { order_of_2 / 2 } else { order_of_2 } as u64;
        order_of_shuffle / gcd(order_of_shuffle, self.doublings.unsigned_abs())
    }

    fn order_of_two(self) -> u128 {
        if let Ok(modulus) = u64::try_from(self.modulus) {
            return order_of_two(modulus).into();
        }
        // `wide_order` returns `None` if it cannot factor p - 1 for some prime p of the modulus. This
        // modulus has only 65 bits, and at that size the factoring always succeeds.
        wide_order(&Factors::of(self.modulus).primes).unwrap_or(0)
    }

    /// What a height is multiplied by when this map is done `times` times, or undone as often.
    fn factor(self, times: u128, is_undone: bool) -> u128 {
        if self.modulus == 1 || times == 0 || self.doublings == 0 {
            return 1 % self.modulus;
        }
        let ring = Montgomery::new(self.modulus);
        let half = self.modulus / 2 + 1;
        let two_or_half = if (self.doublings < 0) == is_undone { 2 } else { half };
        let once = ring.pow(ring.encode(two_or_half), self.doublings.unsigned_abs().into());
        ring.decode(ring.pow(once, times))
    }

    /// The height of a position that counts from 1 at the top.
    fn height(self, position: u64) -> u128 {
        self.modulus / 2 + 1 - u128::from(position)
    }

    /// Folds a height, and gives its position from 1 at the top.
    #[inline]
    fn position_of(self, height: u128) -> u64 {
        (self.modulus / 2 + 1 - height.min(self.modulus - height)) as u64
    }
}

/// Whether 2^`exponent` is -1 modulo `modulus`.
pub(super) fn is_minus_one(exponent: u128, modulus: u128) -> bool {
    pow_mod_wide(2, exponent, modulus) == modulus - 1
}

//! Perfect shuffles and straight cuts, as affine maps p -> a p + b modulo a number near the deck's
//! size. Here a position p counts from 0.
//!
//! With 6 cards, an out-shuffle is p -> 2p modulo 5, and an in-shuffle is p -> 2p + 1 modulo 7.
//! Two maps with one modulus compose to another such map, so k shuffles take about log k products.

use super::moves::Move;
use crate::arith::{gcd, inverse_mod, mul_mod, order_of_two, pow_mod, pow2_mod};

/// The map p -> `factor` * p + `offset`. A position that equals the modulus does not move: an
/// out-shuffle of 6 cards has the modulus 5, and leaves the bottom card at position 5.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Affine {
    modulus: u64,
    factor: u64,
    offset: u64,
}

impl Affine {
    /// An in-shuffle if `is_in`, and otherwise an out-shuffle. The modulus is always odd.
    pub(super) fn perfect(cards: u64, is_in: bool) -> Self {
        if is_in { Self::new(cards | 1, 2, 1) } else { Self::new((cards - 1) | 1, 2, 0) }
    }

    /// The moves as one map, if all are perfect shuffles or straight cuts with one modulus.
    ///
    /// In an odd deck of N cards, all such moves have the modulus N. In an even deck, an in-shuffle
    /// has N + 1, an out-shuffle has N - 1, and a straight cut has N.
    pub(super) fn of(cards: u64, moves: &[Move]) -> Option<Self> {
        let map_of = |one_move: Move| match one_move {
            Move::In | Move::Out => Some(Self::perfect(cards, one_move == Move::In)),
            Move::StraightCut(top) => Some(Self::new(cards, 1, cards - top)),
            _ => None,
        };
        // An empty sequence gets the modulus 1, with which no position moves.
        let Some((&first, rest)) = moves.split_first() else { return Some(Self::new(1, 0, 0)) };
        let mut composed = map_of(first)?;
        for &next in rest {
            composed = composed.then(map_of(next).filter(|map| map.modulus == composed.modulus)?);
        }
        Some(composed)
    }

    fn new(modulus: u64, factor: u64, offset: u64) -> Self {
        Self { modulus, factor: factor % modulus, offset: offset % modulus }
    }

    fn apply(self, position: u64) -> u64 {
        let moved = (u128::from(position) * u128::from(self.factor) + u128::from(self.offset))
            % u128::from(self.modulus);
        if position < self.modulus { moved as u64 } else { position }
    }

    /// The cards from the top, numbered from 1, after this map is done `times` times.
    pub(super) fn deck(self, cards: u64, times: i128) -> impl Iterator<Item = u64> {
        // The inverse map takes a position to the card that is there.
        let Self { modulus, factor, offset } = self.repeated(times.unsigned_abs(), times > 0);
        // The card at position p + 1 is the card at p plus `factor`, modulo `modulus`. So each card
        // takes one addition, and no division.
        let wraps_from = modulus - factor;
        let mut next_card = offset;
        (0..cards).map(move |position| {
            let card = next_card;
            next_card = if card >= wraps_from { card - wraps_from } else { card + factor };
            1 + if position < modulus { card } else { position }
        })
    }

    /// Where `card` is after this map is done `times` times. The card and the result count from 1.
    pub(super) fn position(self, card: u64, times: i128) -> u64 {
        self.repeated(times.unsigned_abs(), times < 0).apply(card - 1) + 1
    }

    /// This map, followed by `next`.
    fn then(self, next: Self) -> Self {
        let factor = mul_mod(self.factor, next.factor, self.modulus);
        Self { factor, offset: next.apply(self.offset), ..self }
    }

    /// This map done `times` times, or the inverse of that if `is_undone`.
    fn repeated(self, times: u128, is_undone: bool) -> Self {
        let modulus = self.modulus;
        if let (2, Ok(times)) = (self.factor, u64::try_from(times)) {
            // If p goes to 2p + b, then p + b goes to 2(p + b). So after k steps p is at
            // 2^k p + (2^k - 1) b. That also holds for k < 0.
            let half = modulus / 2 + 1;
            let factor =
                if is_undone { pow_mod(half, times, modulus) } else { pow2_mod(times, modulus) };
            return Self { modulus, factor, offset: mul_mod(factor - 1, self.offset, modulus) };
        }
        let mut power = Self::new(modulus, 1, 0);
        for bit in (0..u128::BITS - times.leading_zeros()).rev() {
            power = power.then(power);
            if (times >> bit) & 1 == 1 {
                power = power.then(self);
            }
        }
        if !is_undone {
            return power;
        }
        // The factor is a power of 2 modulo an odd number, or is 1 for straight cuts alone. So it has
        // an inverse unless the modulus is 1.
        let factor = inverse_mod(power.factor, modulus).unwrap_or(0);
        Self { modulus, factor, offset: mul_mod(factor, modulus - power.offset, modulus) }
    }

    /// The order of a single perfect shuffle with this modulus.
    pub(super) fn order_of_one_shuffle(self) -> u64 {
        order_of_two(self.modulus)
    }

    /// The order of this map, whose factor is 2^`perfect_shuffles`.
    ///
    /// Let k be the order of the factor. The map done k times has the factor 1, so it is a shift
    /// p -> p + c. That shift restores the deck when it is done modulus / gcd(modulus, c) times. The
    /// map's order is k times that number.
    pub(super) fn order(self, perfect_shuffles: u64) -> u128 {
        // Straight cuts alone may have an even modulus, modulo which 2 has no order.
        let order_of_2 = if perfect_shuffles == 0 { 1 } else { self.order_of_one_shuffle() };
        let order_of_factor = u128::from(order_of_2 / gcd(order_of_2, perfect_shuffles));
        let shift = self.repeated(order_of_factor, false).offset;
        order_of_factor * u128::from(self.modulus / gcd(self.modulus, shift))
    }
}

//! Shuffles that take position p to a p + b, so that any number of them is one power.

use super::moves::Move;
use crate::arith::{gcd, inverse_mod, mul_mod, order_of_two};

/// Positions count from 0, and those from the modulus on stay where they are.
#[derive(Clone, Copy)]
pub(super) struct Affine {
    modulus: u64,
    factor: u64,
    offset: u64,
}

impl Affine {
    /// Perfect shuffles of an odd deck are all of this kind, and those of an even deck unless
    /// they are mixed.
    pub(super) fn of(cards: u64, moves: &[Move]) -> Option<Self> {
        let single = |kind: &Move| match kind {
            Move::In => Some(Self::new(cards | 1, 2, 1)),
            Move::Out => Some(Self::new((cards - 1) | 1, 2, 0)),
            Move::Cut(_) => None,
        };
        let identity =
            Self::new(moves.first().map_or(Some(1), |kind| Some(single(kind)?.modulus))?, 1, 0);
        moves.iter().try_fold(identity, |all, kind| {
            single(kind).filter(|next| next.modulus == all.modulus).map(|next| all.then(next))
        })
    }

    fn new(modulus: u64, factor: u64, offset: u64) -> Self {
        Self { modulus, factor: factor % modulus, offset: offset % modulus }
    }

    pub(super) fn apply(self, position: u64) -> u64 {
        let moved = (u128::from(position) * u128::from(self.factor) + u128::from(self.offset))
            % u128::from(self.modulus);
        if position < self.modulus { moved as u64 } else { position }
    }

    fn then(self, next: Self) -> Self {
        Self {
            factor: mul_mod(self.factor, next.factor, self.modulus),
            offset: next.apply(self.offset),
            ..self
        }
    }

    pub(super) fn power(self, times: i128) -> Self {
        let Self { modulus, factor, offset } = self;
        // Only modulo 1 has a power of 2 no inverse.
        let inverse = inverse_mod(factor, modulus).unwrap_or(0);
        let once = if times < 0 {
            Self::new(modulus, inverse, mul_mod(inverse, modulus - offset, modulus))
        } else {
            self
        };
        let times = times.unsigned_abs();
        (0..128 - times.leading_zeros()).rev().fold(Self::new(modulus, 1, 0), |power, bit| {
            if (times >> bit) & 1 == 1 { power.then(power).then(once) } else { power.then(power) }
        })
    }

    /// For the product of so many shuffles. Once the factor is back at 1, a shift is left.
    pub(super) fn order(self, shuffles: u64) -> u128 {
        let of_two = order_of_two(self.modulus);
        let of_factor = of_two / gcd(of_two, shuffles);
        u128::from(of_factor)
            * u128::from(self.modulus / gcd(self.modulus, self.power(of_factor.into()).offset))
    }
}

//! Why a number is or is not a Jimmy number.

use crate::arith::{factorize, order_of_two, pow2_mod};
use crate::error::{Error, Result};
use crate::pseudoprime::{Kind, Pseudoprime};

/// What decides the verdict.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reason {
    /// A single card is always in order.
    One,
    /// Fermat's little theorem applies; a shuffle of 2 cards moves neither.
    Prime,
    /// It is composite, and passes the tests of these kinds all the same.
    Pseudoprime(Vec<Kind>),
    /// It shuffles like a deck of m = N - 1 cards, and no m > 1 divides 2^m - 1.
    Even,
    /// 2^(N-1) leaves this, and not 1: the top card ends at this position.
    Residue(u64),
}

/// A verdict and what lies behind it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// Whether it is a Jimmy number.
    pub is_jimmy: bool,
    /// Why.
    pub reason: Reason,
    /// Its prime factors in ascending order, each as often as it divides.
    pub factors: Vec<u64>,
    /// How many shuffles first restore the deck.
    pub order: u64,
}

/// Explains the verdict on a deck of 1 or more cards, in milliseconds at worst.
pub fn explain(cards: u64) -> Result<Explanation> {
    Error::check_range("the number of cards", cards, 1..=u64::MAX)?;
    // An even deck shuffles like the odd one below it.
    let order = order_of_two((cards - 1) | 1);
    let factors = factorize(cards);
    let reason = match factors[..] {
        [] => Reason::One,
        [_] => Reason::Prime,
        [2, ..] => Reason::Even,
        _ => match pow2_mod(cards - 1, cards) {
            1 => Reason::Pseudoprime(Pseudoprime::known(cards).kinds()),
            residue => Reason::Residue(residue),
        },
    };
    let is_jimmy = !matches!(reason, Reason::Even | Reason::Residue(_));
    Ok(Explanation { is_jimmy, reason, factors, order })
}

//! The shortest way to carry a card to a position by in- and out-shuffles.

use super::moves::Kind;
use crate::error::{Error, Result};

/// A shortest sequence of [`Kind::In`] and [`Kind::Out`] that carries the card at
/// position `from` to position `to`. It has at most 64 shuffles.
///
/// ```
/// # use jimmy::shuffle::{Kind, route};
/// assert_eq!(route(52, 1, 7)?, [Kind::In, Kind::In, Kind::Out]);
/// # Ok::<(), jimmy::Error>(())
/// ```
pub fn route(cards: u64, from: u64, to: u64) -> Result<Vec<Kind>> {
    Error::check_range("the number of cards", cards, 1..=u64::MAX)?;
    Error::check_range("the position to move from", from, 1..=cards)?;
    Error::check_range("the position to move to", to, 1..=cards)?;
    let (cards, to) = (u128::from(cards), u128::from(to - 1));
    let mut position = u128::from(from - 1);

    // With positions from 0, one shuffle takes p to 2p modulo N and the other to 2p + 1. So k of
    // them reach 2^k p + w for each w below 2^k, and the bits of w say which to do: from 0 to
    // 6 = 110 in binary is in, in, out. Find the least k for which such a w exists.
    let (mut length, mut doubled) = (0, position);
    while (to + cards - doubled) % cards >= 1 << length {
        (length, doubled) = (length + 1, 2 * doubled % cards);
    }
    let choices = (to + cards - doubled) % cards;
    let shuffle = |bit: u32| {
        let adds_one = (choices >> bit) & 1 == 1;
        // In the bottom half of an even deck, it is the out-shuffle that adds 1.
        let reversed = cards % 2 == 0 && 2 * position >= cards;
        position = (2 * position + u128::from(adds_one)) % cards;
        if adds_one != reversed { Kind::In } else { Kind::Out }
    };
    Ok((0..length).rev().map(shuffle).collect())
}

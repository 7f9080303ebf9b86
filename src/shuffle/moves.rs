//! One shuffle, as where it takes each position. Positions count from 0 here.

use crate::error::{Error, Result};
use crate::text::quoted;

/// A riffle of two packets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// The perfect shuffle in which the top card goes second.
    In,
    /// The one in which it stays on top.
    Out,
    /// So many top cards and the rest are dropped in turn from their bottoms, the top packet
    /// first. What is left of the longer goes on top.
    Cut(u64),
}

impl Move {
    /// Letters such as `IOOI`, or the words that `jimmy route` prints, in plain or in JSON.
    pub fn sequence(text: &str) -> Result<Vec<Self>> {
        let of_word = |word: &str| match &*word.to_ascii_lowercase() {
            "in" => Some(vec![Self::In]),
            "out" => Some(vec![Self::Out]),
            letters => letters
                .bytes()
                .map(|letter| {
                    [(b'i', Self::In), (b'o', Self::Out)]
                        .into_iter()
                        .find(|&(name, _)| name == letter)
                        .map(|(_, kind)| kind)
                })
                .collect(),
        };
        let text = text.trim();
        let words = text
            .strip_prefix(r#"{"route":"#)
            .unwrap_or(text)
            .split(|c: char| c.is_whitespace() || ",[]}\"".contains(c));
        let refusal = |word| {
            Error::BadText(format!(
                "{} is not a shuffle; write letters such as IOOI, or the words in and out",
                quoted(word)
            ))
        };
        Ok(words
            .map(|word| of_word(word).ok_or_else(|| refusal(word)))
            .collect::<Result<Vec<_>>>()?
            .concat())
    }

    /// The top packet's size, and whether the other packet drops first.
    fn packets(self, cards: u64) -> (u64, bool) {
        let is_odd = cards % 2 == 1;
        match self {
            Self::In => (cards / 2, is_odd),
            Self::Out => (cards.div_ceil(2), !is_odd),
            Self::Cut(top) => (top, false),
        }
    }

    pub(super) fn forward(self, cards: u64, position: u64) -> u64 {
        let (top, bottom_first) = self.packets(cards);
        let (shorter, is_top) = (top.min(cards - top), position < top);
        let height = if is_top { top } else { cards } - 1 - position;
        cards
            - 1
            - if height < shorter {
                2 * height + u64::from(is_top == bottom_first)
            } else {
                shorter + height
            }
    }

    pub(super) fn backward(self, cards: u64, position: u64) -> u64 {
        let (top, bottom_first) = self.packets(cards);
        let (shorter, height) = (top.min(cards - top), cards - 1 - position);
        let (is_top, height) = if height < 2 * shorter {
            ((height % 2 == 1) == bottom_first, height / 2)
        } else {
            (top > shorter, height - shorter)
        };
        (if is_top { top } else { cards }) - 1 - height
    }
}

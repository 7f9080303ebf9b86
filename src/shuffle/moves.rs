//! The kinds of shuffle, and where each takes a position.

use crate::error::{Error, Result};
use crate::text::quoted;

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

/// One shuffle, which cuts the deck into two packets and interleaves them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Move {
    /// The perfect shuffle in which the top card goes second.
    In,
    /// The perfect shuffle in which the top card stays on top.
    Out,
    /// Cuts off so many top cards. The packets drop their bottom cards in turn onto a pile, the
    /// top packet first, and what is left of the longer goes on top. 7 cards at 2: 3 4 5 6 1 7 2
    Cut(u64),
}

impl Move {
    /// The move that `kind` means for a deck of this size.
    pub fn perfect(kind: Kind, cards: u64) -> Self {
        let is_out = kind == Kind::Out || (kind == Kind::Jimmy && cards.is_multiple_of(2));
        if is_out { Self::Out } else { Self::In }
    }

    /// Reads letters such as `IOOI`, or the words that `jimmy route` prints, in plain or in JSON.
    pub fn sequence(text: &str) -> Result<Vec<Self>> {
        let text = text.trim();
        let text = text.strip_prefix(r#"{"route":"#).unwrap_or(text);
        let mut moves = Vec::new();
        for word in text.split(|c: char| c.is_whitespace() || ",[]}\"".contains(c)) {
            let is_whole = ["in", "out"].iter().any(|name| word.eq_ignore_ascii_case(name));
            for letter in if is_whole { &word[..1] } else { word }.bytes() {
                moves.push(match letter {
                    b'i' | b'I' => Self::In,
                    b'o' | b'O' => Self::Out,
                    _ => {
                        let advice = "write letters such as IOOI, or the words in and out";
                        let word = quoted(word);
                        return Err(Error::BadText(format!("{word} is not a shuffle; {advice}")));
                    }
                });
            }
        }
        Ok(moves)
    }

    /// The top packet's size, and whether the bottom packet drops the first card.
    fn packets(self, cards: u64) -> (u64, bool) {
        let is_odd = cards % 2 == 1;
        match self {
            Self::In => (cards / 2, is_odd),
            Self::Out => (cards.div_ceil(2), !is_odd),
            Self::Cut(top) => (top, false),
        }
    }

    /// Where the card at `position`, counted from 0, goes. Its height is the number of cards under
    /// it in its packet; the other packet drops as many before it, or one more, until it runs out.
    pub(super) fn forward(self, cards: u64, position: u64) -> u64 {
        let (top, bottom_first) = self.packets(cards);
        let (shorter, is_top) = (top.min(cards - top), position < top);
        let height = if is_top { top } else { cards } - 1 - position;
        let from_other = shorter.min(height + u64::from(is_top == bottom_first));
        cards - 1 - (height + from_other)
    }

    /// The inverse of [`Self::forward`]: where the card at `position` came from.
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

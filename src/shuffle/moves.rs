//! The shuffles that have names, and where each single move takes a position.

use std::fmt;

use serde::Serialize;
use strum::{EnumMessage, IntoStaticStr, VariantArray};

/// A kind of perfect shuffle. It is a [`Choice`](crate::Choice).
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    IntoStaticStr,
    VariantArray,
    EnumMessage,
)]
#[strum(serialize_all = "kebab-case")]
#[serde(into = "&'static str")]
pub enum Kind {
    /// The contest problem's shuffle: an out-shuffle of an even deck, and an in-shuffle of an odd one.
    #[default]
    Jimmy,
    /// The in-shuffle, after which the top card is second.
    In,
    /// The out-shuffle, after which the top card is still on top.
    Out,
}

/// A shuffle that its name alone describes, for a deck of any size: each [`Kind`] of perfect
/// shuffle, and two others. It is a [`Choice`](crate::Choice).
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, IntoStaticStr, VariantArray, EnumMessage,
)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Technique {
    /// The contest problem's: out if N is even, in if odd. 6 cards: 1 4 2 5 3 6. 5 cards: 3 1 4 2 5.
    #[default]
    Jimmy,
    /// The top card goes second. 6 cards: 4 1 5 2 6 3. 5 cards: 3 1 4 2 5.
    In,
    /// The top card stays on top. 6 cards: 1 4 2 5 3 6. 5 cards: 1 4 2 5 3.
    Out,
    /// Each card goes over the pile or under it, in turn. 6 cards: 6 4 2 1 3 5.
    Monge,
    /// The top and bottom cards drop together on a pile. 6 cards: 3 4 2 5 1 6.
    Milk,
}

impl Technique {
    /// The move that this technique means for a deck of `cards`.
    pub fn for_deck(self, cards: u64) -> Move {
        self.fixed_move().unwrap_or(if cards.is_multiple_of(2) { Move::Out } else { Move::In })
    }

    /// The move that this technique means, if that does not depend on the deck.
    pub(super) fn fixed_move(self) -> Option<Move> {
        match self {
            Self::Jimmy => None,
            Self::In => Some(Move::In),
            Self::Out => Some(Move::Out),
            Self::Monge => Some(Move::Monge),
            Self::Milk => Some(Move::Milk),
        }
    }
}

impl From<Kind> for Technique {
    fn from(kind: Kind) -> Self {
        match kind {
            Kind::Jimmy => Self::Jimmy,
            Kind::In => Self::In,
            Kind::Out => Self::Out,
        }
    }
}

/// One shuffle or cut. It is displayed as a label, such as `in-shuffle` or `riffle at 10`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Move {
    /// The perfect shuffle in which the top card goes second.
    In,
    /// The perfect shuffle in which the top card stays on top.
    Out,
    /// A riffle with this many cards in the top packet. The two packets drop their bottom cards in
    /// turn onto a pile, the top packet first. The rest of the longer packet goes on top. With 2, a
    /// deck of 7 becomes 3 4 5 6 1 7 2.
    Cut(u64),
    /// Deals the cards to one pile: the second card on top, the third beneath, and so on. A deck of
    /// 6 becomes 6 4 2 1 3 5.
    Monge,
    /// Slides the top and bottom cards off together, and drops each pair on a pile. A deck of 6
    /// becomes 3 4 2 5 1 6.
    Milk,
    /// Moves this many cards from the top to the bottom. With 2, a deck of 6 becomes 3 4 5 6 1 2.
    StraightCut(u64),
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.label(""))
    }
}

impl Move {
    /// The move's name, with `ending` after its noun. The ending "s" gives `riffles at 10`.
    pub(super) fn label(self, ending: &str) -> String {
        match self {
            Self::In => format!("in-shuffle{ending}"),
            Self::Out => format!("out-shuffle{ending}"),
            Self::Monge => format!("Monge shuffle{ending}"),
            Self::Milk => format!("milk shuffle{ending}"),
            Self::Cut(top) => format!("riffle{ending} at {top}"),
            Self::StraightCut(top) => format!("straight cut{ending} at {top}"),
        }
    }

    /// The move that `kind` means for a deck of `cards`.
    pub fn perfect(kind: Kind, cards: u64) -> Self {
        Technique::from(kind).for_deck(cards)
    }

    /// Where this move takes the card at `position`. Both positions count from 0.
    #[inline]
    pub(super) fn forward(self, cards: u64, position: u64) -> u64 {
        let cards_below = cards - 1 - position;
        match self {
            Self::In | Self::Out | Self::Cut(_) => self.riffle(cards).forward(position),
            Self::Monge if position % 2 == 1 => cards / 2 - position.div_ceil(2),
            Self::Monge => cards / 2 + position / 2,
            // A card lies on all the pairs that were dropped before its own pair. A card from the
            // top half also lies on the other card of its pair.
            Self::Milk if position < cards_below => cards - 2 - 2 * position,
            Self::Milk => cards - 1 - 2 * cards_below,
            Self::StraightCut(top) => {
                position.checked_sub(top).unwrap_or_else(|| cards - top + position)
            }
        }
    }

    /// The inverse of [`Self::forward`]: where the card at `position` was before this move.
    #[inline]
    pub(super) fn backward(self, cards: u64, position: u64) -> u64 {
        let cards_below = cards - 1 - position;
        match self {
            Self::In | Self::Out | Self::Cut(_) => self.riffle(cards).backward(position),
            Self::Monge if position < cards / 2 => 2 * (cards / 2 - position) - 1,
            Self::Monge => 2 * (position - cards / 2),
            Self::Milk if cards_below % 2 == 1 => cards_below / 2,
            Self::Milk => cards - 1 - cards_below / 2,
            Self::StraightCut(top) => Self::StraightCut(cards - top).forward(cards, position),
        }
    }

    /// The packets of this move, which must be `In`, `Out` or `Cut`.
    #[inline]
    fn riffle(self, cards: u64) -> Riffle {
        let is_odd = cards % 2 == 1;
        match self {
            Self::Cut(top) => Riffle { cards, top, bottom_drops_first: false },
            Self::In => Riffle { cards, top: cards / 2, bottom_drops_first: is_odd },
            _ => Riffle { cards, top: cards.div_ceil(2), bottom_drops_first: !is_odd },
        }
    }
}

/// Two packets that drop their bottom cards in turn onto a pile. A card's *height*, in its packet
/// or in the pile, is the number of cards under it there.
struct Riffle {
    cards: u64,
    /// The number of cards in the top packet.
    top: u64,
    /// Whether the bottom packet drops the first card.
    bottom_drops_first: bool,
}

impl Riffle {
    /// Before a card of height h drops, the other packet drops h cards, or h + 1 if that packet
    /// goes first. The other packet drops fewer if it runs out.
    #[inline]
    fn forward(self, position: u64) -> u64 {
        let Self { cards, top, bottom_drops_first } = self;
        let shorter = top.min(cards - top);
        let is_in_top = position < top;
        let packet_end = if is_in_top { top } else { cards };
        let height = packet_end - 1 - position;
        let from_other_packet = shorter.min(height + u64::from(is_in_top == bottom_drops_first));
        cards - 1 - (height + from_other_packet)
    }

    /// The packets alternate at the bottom of the pile. Above that lies the rest of the longer packet.
    #[inline]
    fn backward(self, position: u64) -> u64 {
        let Self { cards, top, bottom_drops_first } = self;
        let shorter = top.min(cards - top);
        let height_in_pile = cards - 1 - position;
        let (is_from_top, height) = if height_in_pile < 2 * shorter {
            ((height_in_pile % 2 == 1) == bottom_drops_first, height_in_pile / 2)
        } else {
            (top > shorter, height_in_pile - shorter)
        };
        let packet_end = if is_from_top { top } else { cards };
        packet_end - 1 - height
    }
}

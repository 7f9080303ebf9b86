//! How the three games differ.

use serde::{Deserialize, Serialize};

use super::deck::Pack;
use crate::arith::lcm;

/// What happens when the count passes the highest rank, m, with no hit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Game {
    /// Cayley's game: it is lost
    #[default]
    Classic,
    /// The count starts again at 1, until no hit can ever come
    Modular,
    /// He Loves Me, He Loves Me Not: the m cards just counted are discarded
    Hlm,
}

impl Game {
    /// How many cards are counted, with `len` left, before the count has failed.
    pub(super) fn horizon(self, len: usize, ranks: usize) -> usize {
        match self {
            _ if len == 0 => 0,
            Self::Classic => ranks,
            Self::Modular => lcm(len as u64, ranks as u64) as usize,
            Self::Hlm => len.min(ranks),
        }
    }

    /// Whether a failed count, with `len` cards left, discards them and goes on.
    pub(super) fn discards(self, len: usize, ranks: usize) -> bool {
        self == Self::Hlm && len >= ranks
    }

    /// Whether a won deck ends with a card that is not hit. A pack of aces alone leaves none.
    pub(super) fn leaves_a_card(self, pack: Pack) -> bool {
        self == Self::Hlm && pack.ranks() > 1
    }
}

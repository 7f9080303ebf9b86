//! Cayley's Mousetrap and two of its generalisations. docs/mousetrap.md has the rules.
//!
//! ```
//! use jimmy::mousetrap::{self, Deck, Game, Pack};
//! use jimmy::{Run, Shard};
//!
//! let deck: Deck = "4 2 1 3".parse()?;
//! assert_eq!(mousetrap::play(Game::Classic, &deck).hits, [2, 1, 3, 4]);
//! assert_eq!(mousetrap::count(Game::Classic, Pack::new(8, 1)?, Shard::WHOLE, Run::default())?, 1812);
//! # Ok::<(), jimmy::Error>(())
//! ```

mod backward;
mod best;
mod completions;
mod count;
mod deck;
mod distribution;
mod forward;
mod interval;
mod play;
mod reform;
mod rook;
mod sample;
mod sliced;

pub use best::{Best, best};
pub use count::{count, list};
pub use deck::{Deck, MAX_CARDS, Pack};
pub use distribution::{By, Distribution, Key, distribution};
pub use play::{Event, Play, play, trace};
pub use reform::{Fate, follow, reform, unreform};
pub use sample::{Sample, sample};

use crate::arith::lcm;

/// What happens when the count passes the highest rank, m, with no hit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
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
    fn horizon(self, len: usize, ranks: usize) -> usize {
        match self {
            _ if len == 0 => 0,
            Self::Classic => ranks,
            Self::Modular => lcm(len as u64, ranks as u64) as usize,
            Self::Hlm => len.min(ranks),
        }
    }

    /// Whether a failed count, with `len` cards left, discards them and goes on.
    fn discards(self, len: usize, ranks: usize) -> bool {
        self == Self::Hlm && len >= ranks
    }

    /// Whether a won deck ends with a card that is not hit. An ace always is.
    fn leaves_a_card(self, pack: Pack) -> bool {
        self == Self::Hlm && pack.ranks() > 1
    }
}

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
mod completions;
pub(crate) mod counting;
mod deck;
pub(crate) mod deck_text;
mod forward;
mod game;
pub(crate) mod goal;
mod play;
mod reform;
pub(crate) mod searching;

pub use crate::limits::MAX_CARDS;
pub use counting::job::Count;
pub use counting::{By, Distribution, Key, count, distribution, list, won_decks};
pub use deck::{Deck, Pack};
pub use game::Game;
pub use play::{Event, Play, play, trace};
pub use reform::{Fate, follow, origins, reform, unreform};
pub use searching::{Best, Sample, best, sample};

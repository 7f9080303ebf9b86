//! Searches for decks: the best one, and random ones.

mod best;
#[cfg(feature = "cli")]
pub(crate) mod descents;
mod interval;
mod sample;

pub use best::{Best, best};
pub use sample::{Sample, sample};

//! Searches for decks: the best one, and random ones.

mod best;
mod descents;
mod interval;
mod sample;

pub use best::{Best, best};
pub use descents::Descents;
pub use sample::{Sample, sample};

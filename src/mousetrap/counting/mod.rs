//! Exact counts of decks.

mod distribution;
mod fates;
mod rook;
mod sliced;
mod won;

pub use distribution::{By, Distribution, Key, distribution};
pub use won::{count, list};

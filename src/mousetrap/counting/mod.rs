//! Exact counts of decks.

mod distribution;
mod face_down;
mod fates;
pub(crate) mod job;
mod one_lap;
mod plain;
mod rook;
mod sliced;
pub(crate) mod tally;
mod tree;
mod whole;

pub use distribution::{By, Distribution, Key};
pub use whole::{count, distribution, list};

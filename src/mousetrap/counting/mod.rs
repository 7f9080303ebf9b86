//! Exact counts of decks.

mod distribution;
mod face_down;
mod fates;
pub(crate) mod job;
pub(crate) mod method;
mod one_lap;
mod packed;
mod paired;
mod plain;
mod rook;
mod sliced;
mod stored;
mod successors;
pub(crate) mod tally;
mod tree;
mod whole;

pub use distribution::{By, Distribution, Key};
pub use whole::{count, distribution, list, won_decks};

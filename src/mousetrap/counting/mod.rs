//! Exact counts of decks. `way` has the table of which search answers which question.

mod backward_batched;
mod backward_plain;
mod backward_size;
mod distribution;
mod fates;
mod forward_batched;
mod forward_plain;
mod frozen;
mod job;
mod one_lap;
mod packed;
mod rook;
mod stored;
mod successors;
mod tally;
mod tree;
mod way;
mod whole;

pub use distribution::{By, Distribution, Key};
pub use job::Count;
pub use tally::Tally;
pub use way::Method;
pub use whole::{count, distribution, list, won_decks};

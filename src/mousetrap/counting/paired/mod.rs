//! The forward count, a thousand games at a time.
//!
//! The first hits of a game, its *opening*, are played face down. All that they leave behind is
//! which ranks each remaining card can still be. An *ending* gives those cards their ranks, and
//! plays on alone. So for each set of ranks, the openings are stored as one bit plane for each
//! place and rank, and the openings that an ending fits are the AND of its cards' planes.
//!
//! It shares the rules with the backward count and nothing else, so each checks the other.

mod costs;
mod endings;
mod fits;
mod openings;
mod paths;
mod piles;
mod search;
mod shape;

pub(super) use costs::least_seconds;
pub(super) use shape::Paired;

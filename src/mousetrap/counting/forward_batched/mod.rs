//! The batched forward count, 1,024 games at a time.
//!
//! The first hits of a game, its *opening*, are played face down. All that they leave behind is
//! which ranks each remaining card can still be. An *ending* gives those cards their ranks, and
//! plays on alone. A *batch* of openings is stored as a *plane* for each place and rank, with one
//! bit for each opening that allows that rank there. So the ending 3 1 2 fits the openings in the
//! AND of the planes "3 on top", "1 second" and "2 third", and each such pair is one deck.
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

pub(super) use shape::ForwardBatched;

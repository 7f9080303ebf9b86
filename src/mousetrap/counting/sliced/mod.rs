//! The backward count, thousands of decks at a time.
//!
//! A won game is an *opening*, its first hits, and an *ending*. Undoing one opening moves
//! the cards of every ending in the same way, and fails just when the ending holds certain
//! ranks at certain places. So for each set of ranks, the endings are stored as one bit
//! plane for each place and rank, and an undone hit is a few ORs of whole planes.

mod copies;
mod endings;
mod openings;
mod replay;
mod search;
mod shape;

pub(super) use shape::Sliced;

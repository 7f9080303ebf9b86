//! The batched backward count, 2,048 decks at a time.
//!
//! A won game is an *opening*, its first hits, and an *ending*. Undoing one opening moves the cards
//! of every ending in the same way, and fails just when the ending holds certain ranks at certain
//! places: a hit on 3 cannot come before a pile with a 2 at the bottom. So a *batch* of endings is
//! stored as a *plane* for each place and rank, with one bit, or *lane*, for each ending. Undoing
//! that hit then clears the lanes that are set in the plane "2 at the bottom", and in a few more.

mod copies;
mod endings;
mod openings;
mod replay;
mod search;
mod shape;

pub(super) use shape::BackwardBatched;

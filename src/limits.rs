//! The stated limits that errors quote.

/// The statement's least deck.
pub(crate) const LEAST_DECK: u64 = 54;
/// The statement's largest deck.
pub const DEFAULT_LIMIT: u64 = 2_000_000_000;

/// The largest limit: a file of 33.5 GB.
pub const MAX_LIMIT: u64 = 1_000_000_000_000;
/// The most cards in a deck. Two French decks have 104.
pub const MAX_CARDS: usize = 120;

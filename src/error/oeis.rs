//! Why the terms of an OEIS sequence cannot be given.

use super::kind::ErrorKind;
use crate::text::{counted, quoted};

/// The terms of an OEIS sequence cannot be given.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say what each field is")]
pub enum OeisError {
    /// The text is not the A-number of one of Jimmy's sequences.
    #[error("{} is not the A-number of a sequence that Jimmy computes", quoted(name))]
    Unknown { name: String },

    /// More than `reach` terms were asked for. `offset` is the index of the first term. `sharded` is the
    /// job that goes further on many machines, if there is one.
    #[error(
        "{id} is in reach up to a({}), which is {}; a({}) {}",
        (offset + reach).saturating_sub(1),
        counted(*reach, "term"),
        offset + reach,
        if sharded.is_some() { "is too far for one run, but shards can reach it" } else { "is past Jimmy's limits" }
    )]
    OutOfReach { id: &'static str, offset: u64, reach: u64, sharded: Option<Box<ShardedJob>> },
}

/// A job that can be run in shards, and that gives terms which are too far for one machine.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ShardedJob {
    /// A search for pseudoprimes.
    #[non_exhaustive]
    Search {
        /// The search goes up to 10^`digits`, or up to 2^64-1 if that is less.
        digits: u32,
        /// The name of the kind of test.
        kind: &'static str,
        /// The bases. The list is empty if they are the kind's usual ones.
        bases: Vec<u64>,
        /// Whether only even numbers are sought.
        is_even_only: bool,
        /// The number of prime factors, if only one is wanted.
        factor_count: Option<u64>,
    },
    /// A count of the decks of classic Mousetrap with one suit.
    #[non_exhaustive]
    Decks {
        /// The number of cards.
        cards: u64,
        /// The name of the distribution, or `None` for the number of won decks.
        by: Option<&'static str>,
    },
}

impl OeisError {
    pub(super) fn kind(&self) -> ErrorKind {
        match self {
            Self::Unknown { .. } => ErrorKind::InvalidArgument,
            Self::OutOfReach { .. } => ErrorKind::OutOfReach,
        }
    }
}

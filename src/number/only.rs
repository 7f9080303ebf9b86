//! The subsets of the Jimmy numbers.

/// A subset of the Jimmy numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Only {
    /// The primes
    Primes,
    /// The composite ones: 341, 561, 645, ...
    Pseudoprimes,
    /// Decks of 3 or more cards that need all N-1 shuffles: 3, 5, 11, 13, 19, ...
    FullPeriod,
}

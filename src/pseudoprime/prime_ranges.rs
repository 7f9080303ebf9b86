//! Units of primes to sieve.

/// Cuts `low..=high` into ranges to sieve. Small primes have the most multiples to test,
/// so their ranges are the narrowest.
pub(super) fn prime_ranges(low: u64, high: u64) -> impl Iterator<Item = (u64, u64)> {
    let width = |first: u64| (first / 128).clamp(64, 1 << 21);
    std::iter::successors(Some(low), move |&first| Some(first + width(first)))
        .take_while(move |&first| first <= high)
        .map(move |first| (first, high.min(first + width(first) - 1)))
}

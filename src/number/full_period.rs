//! The decks that need all N - 1 shuffles: the primes of which 2 is a primitive root.

use crate::arith::{PowerQueue, distinct_primes};
use crate::simd::Backend;

/// Keeps those of the ascending `primes` p with 2^((p-1)/q) != 1 for every prime q of p - 1.
pub(crate) fn keep_full_period(backend: Backend, primes: &mut Vec<u64>) {
    // That settles q = 2: 2 is a square modulo the other odd primes.
    primes.retain(|prime| matches!(prime % 8, 3 | 5));
    let (mut queue, mut short) = (PowerQueue::new(backend, 2), Vec::new());
    for &prime in primes.iter() {
        for factor in distinct_primes(prime - 1).into_iter().skip(1) {
            queue.push(prime, (prime - 1) / factor, |prime, _| short.push(prime));
        }
    }
    queue.flush(|prime, _| short.push(prime));
    primes.retain(|prime| short.binary_search(prime).is_err());
}

//! The odd base-2 Fermat pseudoprimes: the composite Jimmy numbers.
//!
//! If the prime p divides one, n, then the order of 2 modulo p divides n - 1. Both searches
//! use that to test only a few progressions; docs/pseudoprimes.md proves that none is missed.
//!
//! ```
//! assert_eq!(jimmy::pseudoprime::between(1..=1000, jimmy::Run::default()), [341, 561, 645]);
//! ```

mod classify;
mod factored_orders;
mod large_primes;
mod order_search;
mod prime_ranges;
mod products;
pub(crate) mod search;
mod tester;
mod window;

pub use classify::{Kind, Pseudoprime};
pub use search::{between, in_shard};

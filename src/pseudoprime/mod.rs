//! Finds the pseudoprimes to any [test](crate::primality::Test) in a 64-bit range. The odd ones to
//! Fermat's test to base 2 are the composite *Jimmy numbers*: the composite N for which N - 1 perfect
//! shuffles restore a deck of N cards.
//!
//! | To | Use |
//! |---|---|
//! | List the pseudoprimes of a range | [`Search`] |
//! | Find where a set of Miller-Rabin bases fails | [`Witness`], or [`first_failure`] |
//! | Pick the pseudoprimes out of a list | [`filter`] |
//! | Write them, or count them by size | [`Format`], [`Counts`] |
//!
//! A search does not test every number. If a prime p divides a pseudoprime n, then the order of
//! each base modulo p divides n - 1. The order of 2 modulo 11 is 10, so only 11 times 11, 21, 31 and
//! so on need a test. docs/internals/search.md proves that the searches miss none.
//!
//! ```
//! use jimmy::Run;
//! use jimmy::primality::{Bases, Test};
//! use jimmy::pseudoprime::Search;
//!
//! assert_eq!(Search::new(1..=1000).run(Run::default())?, [341, 561, 645]);
//!
//! let search = Search::new(1..=2_000_000).with_test(Test::strong(Bases::new(&[2, 3])?));
//! assert_eq!(search.run(Run::default())?, [1_373_653, 1_530_787, 1_987_021]);
//! # Ok::<(), jimmy::Error>(())
//! ```

// docs/internals/search.md defines the terms of these modules, such as order, step, cofactor and class.
// `target.rs` defines a target and its elements, and `plan/mod.rs` introduces units and slices.
// A comment that says "Frozen" marks what stored shards and checkpoints depend on: see `plan/mod.rs`.
mod candidates;
mod direct;
mod first;
mod found;
mod list;
mod lucas;
mod method;
mod orders;
mod plan;
mod search;
mod stage;
mod target;
#[cfg(test)]
mod tests;
mod window;
mod witness;

pub(crate) use first::{FIRST_WIDTH, next_stop};
pub(crate) use found::Found;
pub(crate) use list::read_list;
pub use list::{CountRow, Counts, FilterSummary, Format, Grouping, filter};
pub(crate) use orders::large::primes_of_order;
pub use search::Search;
pub use witness::{Witness, WitnessFinding, first_failure};

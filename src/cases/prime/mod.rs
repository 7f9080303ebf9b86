//! Hard cases for any primality test, in rounds. A full round has 10,000 numbers.
//!
//! Programs change their method, or overflow, at powers of 2 and of 10. So the range is cut into
//! *bands* at every such power, and each *family* of hard numbers is sought in every band from 2^14 on.
//! Lists cover the smaller numbers. The range from 50,000 to 120,000 has the bands 50,000-65,535,
//! 65,536-99,999 and 100,000-120,000.
//!
//! From the top down:
//!
//! - `rounds` mixes the fixed lists of `listed` with numbers of each family, and drops repeats.
//! - `family` has the table of families, and spreads a family's share of a round over the bands.
//! - `stream` gives the numbers of one family in one band.
//! - `products` and `primes` construct the numbers, with the help of `residue_sieve`.

mod family;
mod listed;
mod primes;
mod products;
mod residue_sieve;
mod rounds;
mod small_primes;
mod stream;

pub(crate) use family::OPENING_ROUNDS;
pub(super) use listed::{
    DIVISORS_OF_GIVEN_BASES, GIVEN_FAILURES, KNOWN_FAILURES, SMALL_PSEUDOPRIMES,
};
pub(crate) use rounds::ROUND_LEN;
pub(super) use rounds::RoundMaker;

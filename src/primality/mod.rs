//! Primality tests, and what it means to pass one. A composite that passes a test is a
//! *pseudoprime* to that test, and is said to *fool* it.
//!
//! A [`Test`] is a [`Kind`] of test together with its [`Bases`]. [`Chain`] shows the steps of one
//! strong test. [`Primality`] says whether a number really is prime, with a proof.

// `kind` defines each test, with `korselt` for Carmichael numbers. `test` joins a kind to its `bases`.
// `batch` runs a test over many numbers at once, and `chain` and `proof` examine a single number.
// The searches use `demand`, which says what a test demands of a pseudoprime's primes, and
// `parameter`, which splits a Lucas test by its sequences.

mod bases;
mod batch;
mod chain;
mod demand;
mod kind;
mod korselt;
mod parameter;
mod proof;
mod test;

pub use crate::arith::LucasParameters;
pub use bases::Bases;
pub use chain::Chain;
pub(crate) use demand::{Demand, even_step};
pub use kind::Kind;
pub use proof::Primality;
pub(crate) use proof::proved_primes;
pub(crate) use test::Parity;
pub use test::Test;

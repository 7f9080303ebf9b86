//! Jimmy numbers: the deck sizes N that N - 1 perfect shuffles restore (UVa 10710).
//! In an odd deck, such a shuffle moves the card at position i to 2i modulo N.
//! The Jimmy numbers are 1, the primes and the odd base-2 Fermat pseudoprimes.
//!
//! ```
//! use jimmy::{Run, table::{self, Table}};
//!
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("jimmy.table");
//! table::generate(&path, 1_000_000, Run::default())?;
//! let table = Table::open(&path)?;
//! assert!(table.contains(341)?);
//! assert!(jimmy::is_jimmy(341)); // computed directly, with no table
//!
//! let report = table.diff(1..=table.limit(), Run::default(), |_difference| Ok(()))?;
//! assert!(report.is_clean());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Ranges are inclusive. Long computations run on the current rayon pool and take a
//! [`Run`]. Nothing here prints, exits or panics on bad input: it returns an [`Error`].

mod arith;
mod cases;
mod choice;
mod limits;
mod number;
mod run;
mod sieve;
mod simd;
mod sorting;

pub mod check;
pub mod error;
pub mod fast_prime;
pub mod files;
pub mod job;
pub mod json;
pub mod judge;
pub mod make_test;
pub mod mousetrap;
pub mod notation;
pub mod oeis;
pub mod primality;
pub mod pseudoprime;
pub mod shuffle;
pub mod table;
pub mod text;

// Public only because the programs are separate crates; it may change in any release.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

pub use arith::{Factors, factorize, is_jimmy, is_jimmy_wide};
pub use cases::{Case, Cases, cases};
pub use choice::Choice;
pub use error::{Error, ErrorKind, NumberFault, Result, TableFault};
pub use fast_prime::{is_prime, is_prime_each};
pub use job::Shard;
pub use number::{BaseOutcome, Doubts, Explanation, Reason, TestOutcome, explain, explain_wide};
pub use primality::Primality;
pub use run::{Notice, Pace, Run};
pub use simd::Backend;
pub use table::numbers::Numbers;

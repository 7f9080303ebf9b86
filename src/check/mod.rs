//! Judges a program or a function on hard cases.
//!
//! ```
//! use jimmy::Run;
//! use jimmy::check::{Check, Problem};
//!
//! // The usual wrong solution takes the Jimmy numbers for the primes.
//! let is_prime = |n| jimmy::factorize(n).len() == 1;
//! let verdict = Check::new(Problem::Jimmy).function(is_prime, Run::default())?;
//! assert_eq!(verdict.failure.and_then(|failure| failure.n), Some(341));
//! # Ok::<(), jimmy::Error>(())
//! ```

mod exam;
mod function;
mod problem;
#[cfg(not(target_family = "wasm"))]
mod program;
mod questions;
mod request;
mod round;
mod source;
mod summary;
mod trial;
mod verdict;

pub use exam::{Exam, Paper};
pub use problem::Problem;
#[cfg(not(target_family = "wasm"))]
pub use program::Program;
pub use questions::{Answers, Questions};
pub use request::{Check, Event};
pub use summary::Tally;
pub use verdict::{Failure, Fault, Proof, Verdict};

//! Writes a primality test for a range, with its proof.
//!
//! The written test divides by small primes, and then runs a few strong (Miller-Rabin) tests. All
//! its bases but the last are fixed. A hash of n picks the last base from a small table.
//!
//! Up to 10^9, for example, an exhaustive search finds 1,240 composites that have no factor up to 7
//! and pass base 2. A table of 16 bytes can give each of those a second base that it fails. So two
//! strong tests decide every number up to 10^9.
//!
//! | Step | Files |
//! |---|---|
//! | Check the request | `request`, `limits` |
//! | Choose a stored test or a search, by a model of their costs | `strategy`, `model`, `stored` |
//! | List the composites that could fool the test | `finding`, `base_lists`, `given_list`, `list_checks` |
//! | Find bases that reject them all | `one_test`, `several_tests`, `fill`, `sizing`, `design` |
//! | Run the finished test on the whole list | `proof`, `proved`, `census` |
//! | Write the test in a programming language, or its verifier | `code` |
//!
//! docs/make-test.md is the manual, and docs/internals/make-test.md describes the method.
//!
//! ```
//! use jimmy::Run;
//! use jimmy::make_test::{Language, Request};
//!
//! let test = Request::new(1_000_000_000).with_tests(2).with_bytes(32).make(None, Run::default())?;
//! assert!(test.tests() <= 2 && test.table_bytes() <= 32);
//! assert!(test.code(Language::Rust).contains("pub fn is_prime(n: u64) -> bool"));
//! # Ok::<(), jimmy::Error>(())
//! ```

mod base_lists;
mod census;
mod code;
mod design;
mod fill;
mod finding;
mod given_list;
mod limits;
mod list_checks;
mod model;
mod one_test;
mod proof;
mod proved;
mod request;
mod several_tests;
mod sizing;
mod stored;
mod strategy;

pub use crate::error::AskedLimits;
pub use code::{Language, Style, WrittenTest};
pub use proved::ProvedTest;
pub use request::{Basis, Request, RequestFiles};

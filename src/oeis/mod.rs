//! Sequences of the On-Line Encyclopedia of Integer Sequences (OEIS), by their A-numbers.
//!
//! The terms come from the library's searches, counts and shuffles. This module adds the OEIS's
//! conventions, such as the index of the first term. docs/oeis.md is the manual.
//!
//! ```
//! use jimmy::Run;
//! use jimmy::oeis::{Request, Sequence};
//!
//! let sequence = Sequence::named("A001567")?; // the pseudoprimes to base 2
//! let terms = Request::new(sequence, Some(3))?.solve(Run::default())?;
//! assert_eq!(terms.values, [341, 561, 645]);
//! # Ok::<(), jimmy::Error>(())
//! ```

// A sequence is computed in *steps*, such as one decade of a search or the decks of 9 cards. Each step
// runs as a job, and adds some terms. If the terms are to be confirmed, further steps then compute them
// again by a second method.
//
// | File | Job |
// |---|---|
// | `catalogue` | The table of sequences |
// | `rule` | What a kind of sequence must provide: its steps, and how their results become terms |
// | `pseudoprimes`, `shuffles`, `mousetrap` | The rules of each subject |
// | `task` | The computation of one step, as a job's plan |
// | `request`, `stage` | Running the steps, with one checkpoint for them all |
// | `confirmation` | Comparing the two methods |
//
// To add a sequence of a known kind, add a row to `catalogue`, and its published terms to
// tests/library/oeis.rs.
mod catalogue;
mod confirmation;
mod mousetrap;
mod pseudoprimes;
mod request;
mod rule;
mod shuffles;
mod stage;
mod task;

pub use catalogue::Sequence;
pub use confirmation::{Confirmation, Disagreement};
pub use request::{Request, Terms};

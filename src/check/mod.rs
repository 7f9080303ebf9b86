//! Judges a program or a function on hard cases, and writes test sets.
//!
//! A [`Check`] asks for the answers to many numbers, and returns a [`Verdict`]. A [`TestSet`] or a
//! [`TestFolder`] only writes such numbers and their answers, for a judge of your own. All three take
//! their numbers from [`Cases`].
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

// A check takes its numbers in *rounds* of 10,000. The files, in the order in which it uses them:
//
// - `request` has the settings.
// - `stages` makes the rounds, `user_list` reads the user's numbers, and `round` holds one round.
// - `function` and `questions` put a round to a function, and `program` puts it to a program.
// - `marking` compares lines of output, and `format_guess` finds a format that they would fit.
// - `findings` is what came of one round. `checker` collects those, and decides when the check ends.
// - `verdict`, `failure`, `hint` and `summary` are what the caller gets.
//
// `test_set`, `test_folder`, `folder_on_disk` and `kill` serve `jimmy cases`.

mod checker;
mod failure;
mod findings;
#[cfg(not(target_family = "wasm"))]
mod folder_on_disk;
mod format_guess;
mod function;
mod hint;
mod kill;
mod marking;
#[cfg(not(target_family = "wasm"))]
mod program;
mod questions;
mod request;
mod round;
mod stages;
mod summary;
mod test_folder;
mod test_set;
mod user_list;
mod verdict;

pub use crate::cases::Cases;
pub use crate::judge::{FormatOptions, Problem, TextFormat};
pub use failure::{Failure, Fault};
pub use hint::{FormatChange, FormatHint};
pub use kill::Kill;
#[cfg(not(target_family = "wasm"))]
pub use program::Program;
pub use questions::{Answers, Questions, Reply};
pub use request::{Check, Event, seconds};
pub use summary::SummaryRow;
pub use test_folder::TestFolder;
pub use test_set::TestSet;
pub use user_list::OwnNumbers;
pub use verdict::{Cut, Proof, Verdict};

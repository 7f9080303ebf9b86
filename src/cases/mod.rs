//! Hard cases: inputs that are chosen to break wrong programs.
//!
//! [`Cases`] says which numbers are wanted. docs/internals/hard-cases.md says how they are made.
//!
//! | Files | Job |
//! |---|---|
//! | `request` | [`Cases`] itself, and its limits |
//! | `sequence` | Puts the numbers of all the sources below in one order |
//! | `greedy`, `mistakes` | Order the first numbers by the mistakes that they expose, strongest first |
//! | `prime` | Makes numbers that are hard for a primality test, with the lists of `edges`, `liars` and `witnesses` |
//! | `contest` | Makes numbers that are hard for the contest problem |
//! | `factoring`, `rho_cycles` | Make numbers that are hard to factor |
//! | `case`, `why` | Describe one number |
//! | `lists` | Has the helpers that the other files share |
//!
//! A *failure* of a set of Miller-Rabin bases is a composite that passes them all.
//!
//! A seed must give the same cases on every machine. So the order in which this code draws random
//! numbers, and the order of every list, are part of its behaviour.

mod case;
mod contest;
mod edges;
mod factoring;
mod greedy;
mod liars;
mod lists;
mod mistakes;
mod prime;
mod request;
mod rho_cycles;
mod sequence;
mod why;
mod witnesses;

pub use case::Case;
pub use contest::cases;
pub(crate) use contest::contest_numbers;
pub(crate) use lists::{MAX_CASES, Random, check_count};
pub(crate) use prime::{OPENING_ROUNDS, ROUND_LEN};
pub use request::Cases;
pub(crate) use sequence::{Order, Sequence, WHOLE_LIST_LEN};

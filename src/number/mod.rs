//! Why a number is or is not a Jimmy number, and which Jimmy numbers a range holds. The answers are
//! computed, and not read from a [table](crate::table).
//!
//! N is a *Jimmy number* if N - 1 [perfect shuffles](crate::shuffle::Kind::Jimmy) restore a deck of N
//! cards.
//!
//! | File | Job |
//! |---|---|
//! | `explain.rs` | Gives one number's verdict, with its reason, factors and order |
//! | `computed.rs` | Lists and counts the Jimmy numbers of a range |
//! | `prime_count.rs` | Counts the primes up to a bound without listing them |
//! | `subset.rs` | Names the subsets, and finds the primes of which 2 is a primitive root |

pub(crate) mod computed;
mod explain;
mod prime_count;
mod subset;

pub(crate) use explain::wide_order;
pub use explain::{BaseOutcome, Doubts, Explanation, Reason, TestOutcome, explain, explain_wide};
pub use subset::Only;
pub(crate) use subset::keep_full_period;

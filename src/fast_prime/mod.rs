//! The fastest primality test that [`make_test`](crate::make_test) writes, for one number or for many.
//!
//! The test is proved by Jimmy's own searches, and it is judged by [`check`](crate::check). If those used
//! it, the proof would be circular. So they decide primality by other code, and tests/library/layout.rs
//! fails if one of them imports this folder.
//!
//! ```
//! assert!(jimmy::is_prime(u64::MAX - 58));
//! assert_eq!(jimmy::is_prime_each(&[1, 2, 2047, 65_537]), [false, true, false, true]);
//! ```

mod batch;
mod judge;
// This file is the output of the command in its first lines. A test compares the two.
#[rustfmt::skip]
mod written;

pub use batch::{LONGEST_SERIAL_BATCH, is_prime_each};
pub use judge::answer;
pub use written::is_prime;

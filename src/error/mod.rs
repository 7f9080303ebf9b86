//! Everything that can go wrong, with its cause.
//!
//! [`Error`] nests one enum for each domain, and [`Error::kind`] gives an error's broad class.
//! A message names no flag and no command. A front end, such as a program or the Python package, can
//! match on the variant and add advice in its own terms.

mod any;
mod check;
mod count;
mod job;
mod judge;
mod kind;
mod make_test;
mod mousetrap;
mod notation;
mod number;
mod oeis;
mod search;
mod shuffle;
mod table;

pub use any::{Error, Result};
pub use check::*;
pub use count::*;
pub use job::*;
pub use judge::*;
pub use kind::ErrorKind;
pub use make_test::*;
pub use mousetrap::*;
pub use notation::*;
pub use number::*;
pub use oeis::*;
pub use search::*;
pub use shuffle::*;
pub use table::*;

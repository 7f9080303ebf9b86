//! Perfect shuffles. Cards and positions count from 1 at the top.
//!
//! Every kind doubles positions modulo an odd number, so any number of shuffles is one
//! modular power.
//!
//! ```
//! use jimmy::shuffle::{Kind, Shuffle};
//!
//! let shuffle = Shuffle::new(9, Kind::Jimmy)?;
//! assert_eq!(shuffle.deck(1).collect::<Vec<_>>(), [5, 1, 6, 2, 7, 3, 8, 4, 9]);
//! assert_eq!(shuffle.order(), 6);
//! # Ok::<(), jimmy::Error>(())
//! ```

// Without the programs, only pictures use these.
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
mod affine;
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) mod moves;
mod perfect;
mod route;
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) mod routine;
mod svg;

pub use perfect::{Kind, Shuffle};
pub use route::route;

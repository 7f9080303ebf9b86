//! Questions about numbers that need no table.

mod cases;
#[cfg(feature = "cli")]
pub(crate) mod chain;
#[cfg(feature = "cli")]
pub(crate) mod computed;
mod explain;
mod full_period;
#[cfg(feature = "cli")]
pub(crate) mod hard;
mod only;
#[cfg(feature = "cli")]
mod prime_count;

pub use cases::cases;
pub use explain::{Explanation, Reason, explain};
pub(crate) use full_period::keep_full_period;
pub use only::Only;

//! Questions about numbers that need no table.

pub(crate) mod computed;
mod explain;
mod full_period;
mod only;
mod prime_count;

pub use explain::{Explanation, Reason, explain};
pub(crate) use full_period::keep_full_period;
pub use only::Only;

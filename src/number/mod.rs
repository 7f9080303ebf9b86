//! Questions about numbers that need no table.

mod cases;
mod explain;

pub use cases::cases;
pub use explain::{Explanation, Reason, explain};

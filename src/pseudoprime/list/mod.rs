//! Lists of pseudoprimes: their formats, filtering one, and counting one by size.

mod counts;
mod filter;
mod format;
mod parse;

pub use counts::{Counts, Grouping};
pub use filter::filter;
pub use format::Format;

//! The table of Jimmy numbers: a checksummed bitmap file. docs/table-format.md specifies it.

mod block;
mod decimal;
mod diff;
mod format;
mod full_period;
mod generate;
mod lookup;
pub(crate) mod neighbour;
mod open;
mod query;

pub use crate::limits::{DEFAULT_LIMIT, MAX_LIMIT};
pub use diff::{DiffReport, Difference};
pub use format::Info;
pub use generate::generate;
pub(crate) use lookup::{Probe, Prober, look_up};
pub use open::Table;
pub use query::Only;

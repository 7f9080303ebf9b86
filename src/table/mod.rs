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
mod stamp;
mod verify;

pub use crate::limits::{DEFAULT_LIMIT, MAX_LIMIT};
pub use diff::{DiffReport, Difference};
pub use format::Info;
pub use generate::generate;
#[cfg(feature = "cli")]
pub(crate) use generate::write_table;
pub(crate) use lookup::{Probe, Prober, guarded, look_up};
pub use open::Table;
pub use query::Only;
